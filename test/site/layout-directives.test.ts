import assert from "node:assert/strict";
import { limits } from "../../server/src/data/limits.ts";
import { createNoindexDirective } from "../../server/src/directives/noindex-directive.ts";
import { UNKNOWN } from "../../server/src/frameworks/toolkit/data.ts";
import { PageDirectiveTable } from "../../server/src/frameworks/toolkit/layouts/page-groups.ts";
import { getProjectUri } from "../support/memory-workspace.ts";
import {
  checkTestProject,
  createManifest,
  getNoindexByPage,
  loadTestSnapshot,
  NEXT_SITE,
  summarizeTestProject,
} from "./directive-support.ts";

const TAG = '<meta name="robots" content="noindex" />';
type Files = Record<string, string>;

/** Each row has a title, a template, the home page's expected `noindex`, and any further files. */
type Row = [title: string, template: string, expected: boolean | undefined, files?: Files];

function describeLayout(name: string, site: Files, path: string, rows: Row[]): void {
  describe(`the home page's noindex in ${name}`, () => {
    for (const [title, template, expected, files] of rows)
      it(`is ${expected ?? "unknown"} with ${title}`, async () => {
        const project = { ...site, [path]: template, ...files };
        const states = await getNoindexByPage(project);
        assert.ok("/" in states, JSON.stringify(states));
        assert.equal(states["/"], expected);
        const hasFinding = (await checkTestProject(project)).some(({ code }) => code === "site-noindex");
        assert.equal(hasFinding, expected === true);
      });
  });
}

const HUGO_SITE = { "hugo.toml": "", "layouts/all.html": '{{ partial "head.html" . }}', "content/a.md": "" };
const HUGO_HEAD = "layouts/partials/head.html";
describeLayout("Hugo", HUGO_SITE, HUGO_HEAD, [
  ["no tag", "<title></title>", false],
  ["an inverted production check", `{{ if hugo.IsProduction }}${TAG}{{ end }}`, true],
  ["a tag for previews", `{{ if ne (getenv "HUGO_ENV") "production" }}${TAG}{{ end }}`, false],
  ["an unknown variable", `{{ if getenv "HIDE" }}${TAG}{{ end }}`, undefined],
  [
    "that variable in site.env",
    `{{ if getenv "HIDE" }}${TAG}{{ end }}`,
    true,
    { "robots-lens.json": '{"site":{"env":{"HIDE":"1"}}}' },
  ],
  [
    "a site parameter",
    `{{ if .Site.Params.private }}${TAG}{{ end }}`,
    true,
    { "hugo.toml": "[params]\nprivate = true" },
  ],
  ["an opt-in that nothing sets", `{{ if not site.Params.index }}${TAG}{{ end }}`, true],
  [
    "a number in .Page.Params",
    `{{ if .Page.Params.hide }}${TAG}{{ end }}`,
    true,
    { "content/_index.md": "---\nhide: 1\n---\n" },
  ],
  ["a tag for the 404 page", `{{ if eq .Kind "404" }}${TAG}{{ end }}`, false],
  ["a default value", '<meta name=robots content="{{ .Params.robots | default "noindex" }}">', true],
  [
    "a context in a dict",
    '{{ partial "a" (dict "page" .) }}',
    false,
    { "layouts/partials/a.html": `{{ if .page.Params.x }}${TAG}{{ end }}` },
  ],
  [
    "a computed partial name",
    '{{ partial (printf "%s.html" .Lang) . }}',
    undefined,
    { "layouts/partials/en.html": TAG },
  ],
  ["a partial in a missing theme", '{{ partial "seo.html" . }}', undefined, { "hugo.toml": 'theme = "remote"' }],
  ["a tag in a script", `<script>document.write('${TAG}')</script>`, false],
]);

const JEKYLL_SITE = { "_config.yml": "", "index.md": "---\nlayout: default\n---\n" };
const JEKYLL_LAYOUT = "_layouts/default.html";
describeLayout("Jekyll", JEKYLL_SITE, JEKYLL_LAYOUT, [
  ["plugin tags", `{% seo %}{% feed_meta %}{% if page.hide %}${TAG}{% endif %}`, false],
  ["a tag for other environments", `{% unless jekyll.environment == "production" %}${TAG}{% endunless %}`, false],
  ["a plugin's block in a condition", `{% if page.hide %}{% box %}{% endbox %}${TAG}{% endif %}`, false],
  [
    "a quoted false, whose type is not kept",
    `{% if page.hide %}${TAG}{% endif %}`,
    undefined,
    { "index.md": '---\nlayout: default\nhide: "false"\n---\n' },
  ],
  [
    "nested front matter that is skipped",
    `{% if page.seo.hide %}${TAG}{% endif %}`,
    undefined,
    { "index.md": "---\nlayout: default\nseo:\n  hide: true\n---\n" },
  ],
  ["a layout that includes itself", `---\nlayout: default\n---\n${TAG}`, true],
  ["a captured tag behind a filter", `{% capture head %}${TAG}{% endcapture %}{{ head | minify }}`, undefined],
  ["a layout in a gem", "", undefined, { "_config.yml": "theme: minima", "index.md": "---\nlayout: home\n---\n" }],
  [
    "a gem's head hook",
    "",
    true,
    { "_config.yml": "theme: minima", "index.md": "---\nlayout: home\n---\n", "_includes/custom-head.html": TAG },
  ],
]);

const ELEVENTY_SITE = { ".eleventy.js": "module.exports = () => ({});", "index.md": "---\nlayout: base\n---\n" };
describeLayout("Eleventy", ELEVENTY_SITE, "_includes/base.njk", [
  ["global data", `{% if site.hide %}${TAG}{% endif %}`, true, { "_data/site.json": '{"hide":true}' }],
  [
    "data from an unknown variable",
    `{% if hide %}${TAG}{% endif %}`,
    undefined,
    { "_data/hide.js": "module.exports = process.env.HIDE;" },
  ],
  [
    "computed global data",
    `{% if not isOpen %}${TAG}{% endif %}`,
    undefined,
    { "_data/eleventyComputed.js": "module.exports = { isOpen: (data) => data.a };" },
  ],
  [
    "a macro",
    '{% import "m.njk" as m %}{{ m.head() }}',
    undefined,
    { "_includes/m.njk": `{% macro head() %}${TAG}{% endmacro %}` },
  ],
  [
    "a Pug layout",
    "",
    undefined,
    { "index.md": "---\nlayout: a.pug\n---\n", "_includes/a.pug": 'meta(name="robots" content="noindex")' },
  ],
]);

const createAstroFile = (script: string, markup: string) => `---\n${script}\n---\n${markup}`;
const ASTRO_SITE = {
  ...createManifest("astro"),
  "src/pages/index.astro": createAstroFile('import Base from "../Base.astro";', '<Base title="a">Text</Base>'),
};
describeLayout("Astro", ASTRO_SITE, "src/Base.astro", [
  ["a default prop", createAstroFile("const { noindex = true } = Astro.props;", `{noindex && ${TAG}}`), true],
  ["a prop that is not passed", `{!Astro.props.index && (\n<!-- a -->\n${TAG}\n<link>\n)}`, true],
  ["a script in an expression", `{a && <script>if (a < b) {}</script>}${TAG}`, true],
  ["an unquoted value", "<meta name=robots content=noindex>", true],
  ["a template literal", "<meta name='robots' content={`${Astro.props.title ? 'index' : 'noindex'}, follow`}>", false],
  ["a condition on the request", `{Astro.url.search && ${TAG}}`, undefined],
  ["a slot's fallback", `<slot name="robots">${TAG}</slot>`, undefined],
  ["astro-seo", createAstroFile('import { SEO } from "astro-seo";', "<SEO noindex={true} />"), true],
  ["a tag in a noscript element", `<noscript>${TAG}</noscript>`, false],
  [
    "a component that drops its children",
    createAstroFile('import A from "./A.astro";', `<A>${TAG}</A>`),
    undefined,
    { "src/A.astro": "<p />" },
  ],
]);

const SVELTE_SITE = { ...createManifest("@sveltejs/kit"), "src/app.html": "", "src/routes/+page.svelte": "" };
const SVELTE_LAYOUT = "src/routes/+layout.svelte";
describeLayout("SvelteKit", SVELTE_SITE, SVELTE_LAYOUT, [
  ["an inverted dev check", `<script>import { dev } from "$app/environment";</script>{#if !dev}${TAG}{/if}`, true],
  ["loaded data", `<script>export let data;</script>{#if data.isPrivate}${TAG}{/if}`, undefined],
  ["a rune", `<script>const isHidden = $derived(\n1 < 2,\n);</script>{#if isHidden}${TAG}{/if}`, true],
  ["a loop", `{#each tags as { name }}${TAG}{:else}{/each}`, undefined],
]);

const createJsx = (markup: string, imports = "") => `${imports}\nexport default ({ children }) => ${markup};`;
const HEAD_FILE = { "ui/Head.tsx": createJsx(TAG) };
const BARREL_FILES = {
  ...HEAD_FILE,
  "ui/Button.tsx": createJsx("<button />"),
  "ui/Shell.tsx": createJsx("<UI.Seo />", 'import * as UI from ".";'),
  "ui/all.ts": 'export * from ".";',
  "ui/index.ts": `export { default as Seo } from "./Head";
    export { default as Button } from "./Button";
    export { default as Shell } from "./Shell";`,
};
const BARREL_IMPORT = 'import * as UI from "../ui";';
describeLayout("Next.js, with a barrel file", { ...NEXT_SITE, ...BARREL_FILES }, "app/layout.tsx", [
  ["a renamed import", createJsx("<Tags />", 'import { Button, Seo as Tags } from "../ui";'), true],
  ["a member of a namespace", createJsx("<><UI.Button /><UI.Seo /></>", BARREL_IMPORT), true],
  ["a destructured namespace", createJsx("<Seo />", `${BARREL_IMPORT} const { Seo } = UI;`), true],
  ["a component that imports the barrel file", createJsx("<UI.Shell />", BARREL_IMPORT), true],
  ["export *", createJsx("<Seo />", 'import { Seo } from "../ui/all";'), true],
  ["only another component", createJsx("<UI.Button />", BARREL_IMPORT), false],
  [
    "another component that does not parse",
    createJsx("<Button />", 'import { Button, Seo } from "../ui";'),
    false,
    { "ui/Button.tsx": "export default () => <p>" },
  ],
]);

describeLayout("Next.js", NEXT_SITE, "app/layout.tsx", [
  ["a file that is too large to read", createJsx(TAG) + " ".repeat(limits.codeBytes), undefined],
  [
    "a component that is too large to read",
    createJsx("<Head />", 'import Head from "../ui/Head";'),
    undefined,
    { "ui/Head.tsx": createJsx(TAG) + " ".repeat(limits.codeBytes) },
  ],
  [
    "destructured metadata",
    createJsx("<html />", 'import { seo } from "../seo"; export const { metadata } = seo;'),
    true,
    { "seo.ts": "export const seo = { metadata: { robots: { index: false } } };" },
  ],
  ["a component behind an alias", createJsx("<html><Head /></html>", 'import Head from "@/ui/Head";'), true, HEAD_FILE],
  ["an alias that is not resolved", createJsx("<Head />", 'import Head from "@ui/Head";'), undefined, HEAD_FILE],
  [
    "a helper that uses up the steps",
    createJsx(`<head title={spin()}>${TAG}</head>`, 'import { spin } from "../spin";'),
    true,
    { "spin.ts": "export function spin() { for (let index = 0; ; index++); }" },
  ],
  ["a component that is not used", createJsx("<html />"), false, HEAD_FILE],
  [
    "a lazy component",
    createJsx("<Head />", 'import dynamic from "next/dynamic"; const Head = dynamic(() => import("../ui/Head"));'),
    undefined,
    HEAD_FILE,
  ],
  ["a tag for previews", createJsx(`process.env.VERCEL_ENV === "preview" ? ${TAG} : null`), false],
  ["an early return", `export default async (props) => { if (await check()) return null; return ${TAG}; };`, undefined],
  [
    "a library's conditional wrapper",
    createJsx(`<SignedIn>${TAG}</SignedIn>`, 'import { SignedIn } from "auth";'),
    undefined,
  ],
  ["a tag in a library's prop", createJsx(`<Shell head={${TAG}} />`, 'import { Shell } from "ui-kit";'), undefined],
  [
    "next-seo",
    createJsx("<DefaultSeo dangerouslySetAllPagesToNoIndex />", 'import { DefaultSeo } from "next-seo";'),
    true,
  ],
  ["a wrapped export", `import { memo } from "react";\nexport default memo(() => ${TAG});`, true],
  ["a syntax error", `export default () => <p>${TAG}`, undefined],
]);

const NUXT_SITE = { ...createManifest("nuxt"), "nuxt.config.ts": "export default {};", "app/pages/index.vue": "" };
describeLayout("Nuxt", NUXT_SITE, "app/app.vue", [
  ["v-if on a parent", `<template><Head v-if="a">${TAG}</Head></template>`, undefined],
  [
    "a tag in a component",
    "<template><Seo /></template>",
    undefined,
    { "app/components/Seo.vue": `<template>${TAG}</template>` },
  ],
]);

const ROUTER =
  'import { createBrowserRouter } from "react-router-dom";\ncreateBrowserRouter([{ path: "/" }, { path: "/a" }]);';
const VITE_SITE = {
  ...createManifest("vite", "react-router-dom"),
  "vite.config.js": "export default {};",
  "src/main.jsx": ROUTER,
};
describeLayout("Vite", VITE_SITE, "index.html", [
  ["no tag", "<head></head>", false],
  ["a tag", TAG, true],
  ["a placeholder", '<meta name="robots" content="%VITE_ROBOTS%">', true, { ".env.production": "VITE_ROBOTS=noindex" }],
  [
    "Helmet in App",
    "",
    true,
    { "src/App.jsx": createJsx(`<Helmet>${TAG}</Helmet>`, 'import { Helmet } from "react-helmet";') },
  ],
]);
describeLayout(
  "Create React App",
  { ...createManifest("react-scripts"), "src/index.js": ROUTER },
  "public/index.html",
  [["a tag", TAG, true]],
);

describeLayout(
  "PHP",
  { "robots.txt": "", "index.php": "<?php $hide = true; require_once __DIR__ . '/inc/head.php'; ?>" },
  "inc/head.php",
  [
    ["an included tag", TAG, true],
    ["a variable of the page", `<?php if ($hide): ?>${TAG}<?php endif; ?>`, true],
    ["an unknown condition", `<?php if ($_GET['a']) { ?>${TAG}<?php } ?>`, undefined],
  ],
);

const RAILS_SITE = {
  "config/routes.rb": 'Rails.application.routes.draw do\n  root "pages#home"\nend',
  "app/controllers/pages_controller.rb": "",
};
describeLayout("Rails", RAILS_SITE, "app/views/layouts/application.html.erb", [
  ["a partial", '<%= render "shared/head" %>', true, { "app/views/shared/_head.html.erb": TAG }],
  ...[
    [
      "mutates a local",
      '<% value = "noindex" %><%= render "shared/head", text: value %>',
      "<% text.clear %>",
      undefined,
    ],
    ["ignores a local", '<% value = "noindex" %><%= render "shared/head", text: value %>', "<% value = 1 %>", true],
    [
      "assigns an instance variable",
      '<% @a = "index" %><%= render "shared/head" %><% value = @a %>',
      '<% @a = "noindex" %>',
      true,
    ],
  ].map(([title, code, partial, expected]) => [
    `a partial that ${title}`,
    `${code}<meta name="robots" content="<%= value %>">`,
    expected,
    { "app/views/shared/_head.html.erb": partial },
  ]),
  ["a tag for staging", `<% unless Rails.env.production? %>${TAG}<% end %>`, undefined],
  ["another layout", TAG, undefined, { "app/controllers/pages_controller.rb": '  layout "marketing"' }],
  ...[
    ["only: %i[terms privacy]", true],
    ["except: :home", true],
    ["only: [:terms, :home]", undefined],
    ["except: :terms", undefined],
    ["only: ACTIONS", undefined],
  ].map(([option, expected]) => [
    `another layout with ${option}`,
    TAG,
    expected,
    { "app/controllers/pages_controller.rb": `  layout "marketing", ${option}\n` },
  ]),
]);

const LARAVEL_SITE = {
  artisan: "",
  "routes/web.php": "<?php Route::get('/', fn () => view('home'));",
  "resources/views/home.blade.php": "@extends('layouts.app')\n@section('content')\n@endsection",
};
describeLayout("Laravel", LARAVEL_SITE, "resources/views/layouts/app.blade.php", [
  ["an include", "@include('parts.head')", true, { "resources/views/parts/head.blade.php": TAG }],
  ["a section that a view may replace", `@section('robots')${TAG}@show`, undefined],
]);

const DJANGO_SITE = {
  "manage.py": "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'app.settings')",
  "app/settings.py": "ROOT_URLCONF = 'app.urls'",
  "app/urls.py": "urlpatterns = [path('', TemplateView.as_view(template_name='home.html'))]",
  "templates/home.html": '{% extends "base.html" %}{% block robots %}{% endblock %}',
};
describeLayout("Django", DJANGO_SITE, "templates/base.html", [
  ["a tag in the base template", `${TAG}{% block body-class %}{% endblock %}`, true],
  ["a block that the page empties", `{% block robots %}${TAG}{% endblock %}`, undefined],
]);

describe("a layout's noindex", () => {
  it("applies to each route of a single-page application, with one diagnostic", async () => {
    const files = { ...VITE_SITE, "index.html": TAG };
    assert.deepEqual(await getNoindexByPage(files), { "/": true, "/a": true });
    assert.deepEqual(await summarizeTestProject(files), ["index.html site-noindex warning"]);
  });

  for (const [path, text, files] of [
    [HUGO_HEAD, `\n{{ if .IsHome }}${TAG}`, { ...HUGO_SITE, "layouts/page.html": TAG }],
    [JEKYLL_LAYOUT, `\n{% if page.a %}${TAG}`, { ...JEKYLL_SITE, "a.html": `---\npermalink: /a/\n---\n${TAG}` }],
    ["src/Base.astro", `\n{a && && ${TAG}}`, { ...ASTRO_SITE, "src/pages/a.astro": TAG }],
  ] as const)
    it(`is unknown in a broken ${path}, which is named, and other pages still count`, async () => {
      const project = { ...files, [path]: text };
      const states = await getNoindexByPage(project);
      assert.deepEqual([states["/"], states["/a/"] ?? states["/a"]], [undefined, true]);
      const { problems } = (await loadTestSnapshot(project)).directives;
      assert.deepEqual(
        problems.map(({ uri, message }) => [uri?.path, message.includes(path) && message.includes("line 2")]),
        [[`/project/${path}`, true]],
      );
    });

  it("takes one rendering for each value of the variables that its condition names", async () => {
    const pages = Array.from({ length: 50_000 }, (_, index) => ({
      url: `/${index}`,
      source: getProjectUri("a.md"),
      values: { title: String(index), hide: index % 100 === 0 },
    }));
    const directive = createNoindexDirective({ file: getProjectUri("a.html"), source: TAG, start: 0, end: 1 }, "meta");
    const conditions = [{ key: "page.hide truthy", expression: "{% if page.hide %}", value: true }];
    const table = new PageDirectiveTable();
    let renderCount = 0;
    await table.renderGroup(pages, async ({ hide }) => {
      renderCount++;
      return hide ? [{ ...directive, conditions: hide === UNKNOWN ? conditions : [] }] : [];
    });
    const { getDirectives } = table.toProvidedDirectives();
    const noindexPages = pages.filter(
      ({ url, source }) => getDirectives({ path: url, route: { url, source, kind: "page", isPattern: false } })?.length,
    );
    assert.deepEqual([renderCount, noindexPages.length], [3, 500]);
  });
});
