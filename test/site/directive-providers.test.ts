import assert from "node:assert/strict";
import { limits } from "../../server/src/data/limits.ts";
import {
  checkTestProject,
  createManifest,
  getNoindexByPage,
  NEXT_SITE,
  STATIC_SITE,
  summarizeTestProject,
} from "./directive-support.ts";
import { createSitemapXml } from "./support.ts";

const COMPONENT = "export default () => null;";
const NUXT_SITE = {
  ...createManifest("nuxt"),
  "nuxt.config.ts": "export default defineNuxtConfig({});",
  "app/pages/index.vue": "",
  "app/pages/offer.vue": "",
};
const REACT_ROUTER_SITE = {
  ...createManifest("@react-router/dev"),
  "app/root.tsx": COMPONENT,
  "app/routes/_index.tsx": COMPONENT,
  "app/routes/offer.tsx": COMPONENT,
};
const DOCUSAURUS_CONFIG = "module.exports = { url: 'https://example.com', baseUrl: '/',\n};";
const DOCUSAURUS_SITE = {
  "docusaurus.config.js": DOCUSAURUS_CONFIG,
  "src/pages/index.md": "",
  "src/pages/offer.md": "",
};

const createHeaderRule = (source: string) => ({ source, headers: [{ key: "X-Robots-Tag", value: "noindex" }] });
const formatJson = (value: unknown) => JSON.stringify(value, undefined, 2);
const createVueScript = (code: string) => `<template><p /></template>\n<script setup>\n${code}\n</script>`;
const META_EXPORT = `${COMPONENT}\nexport const meta = () => [{ title: "a" }, { name: "robots", content: "noindex" }];`;
const NEXT_METADATA = "export const metadata = {\n  robots: { index: false, googleBot: { index: false } },\n};";

type FileEntry = [path: string, text: string];

interface ProviderCase {
  readonly site: Record<string, string>;
  /** The file that sets noindex on all pages, and the file that sets it on the offer page alone. */
  readonly all: FileEntry;
  readonly offer: FileEntry;
  /** The directory whose files are served. */
  readonly webRoot?: string;
  /** The text that the diagnostics underline. */
  readonly text?: string;
  /** An ignore comment in the file's syntax, with CODE for the check code. */
  readonly comment?: string;
}

const createCase = (site, path: string, format: (isAll: boolean) => string, options = {}): ProviderCase => ({
  site,
  all: [path, format(true)],
  offer: [path, format(false)],
  ...options,
});
const SLASH_COMMENT = { comment: "// robots-lens-ignore: CODE" };
const HASH_COMMENT = { comment: "# robots-lens-ignore: CODE -- private site" };

const TAG = '<meta name="robots" content="noindex" />';
const HEAD = `<head>\n${TAG}\n</head>`;
const JSX_HEAD = `export default () => (\n<head>\n${TAG}\n</head>\n);`;
const HTML_COMMENT = { comment: "<!-- robots-lens-ignore: CODE -->" };
const JSX_COMMENT = { comment: "{/* robots-lens-ignore: CODE */}" };
const ASTRO_PAGE = '---\nimport Base from "../Base.astro";\n---\n<Base />';

/** A site whose two pages use the layout at `allPath`, and whose offer page also uses the file at `offerPath`. */
const createLayoutCase = (site, allPath: string, offerPath: string, text = HEAD, options = {}): ProviderCase => ({
  site: { [allPath]: "", [offerPath]: "", ...site },
  all: [allPath, text],
  offer: [offerPath, text],
  ...HTML_COMMENT,
  ...options,
});

const PROVIDERS: Record<string, ProviderCase> = {
  "a Hugo partial": createLayoutCase(
    {
      "hugo.toml": 'disableKinds = ["taxonomy", "term", "sitemap"]',
      "layouts/all.html": '{{ partial "head.html" . }}{{ if .Params.unlisted }}{{ partial "offer" . }}{{ end }}',
      "content/offer.md": "---\nunlisted: true\n---\n",
    },
    "layouts/_partials/head.html",
    "layouts/_partials/offer.html",
    HEAD,
    { webRoot: "static", comment: "{{/* robots-lens-ignore: CODE */}}" },
  ),
  "a Jekyll layout": createLayoutCase(
    {
      "_config.yml": "defaults: [{ values: { layout: default } }]",
      "_layouts/offer.html": "---\nlayout: default\n---\n{% include offer.html %}",
      "index.md": "---\n---\n",
      "offer.md": "---\nlayout: offer\n---\n",
    },
    "_layouts/default.html",
    "_includes/offer.html",
    HEAD,
    { webRoot: "" },
  ),
  "an Eleventy layout": createLayoutCase(
    {
      "eleventy.config.js": 'export default (config) => { config.addPassthroughCopy({ public: "/" }); };',
      "_includes/offer.njk": '---\nlayout: base\n---\n{% include "tag.njk" %}',
      "index.md": "---\nlayout: base.njk\n---\n",
      "offer.md": "---\nlayout: offer\n---\n",
    },
    "_includes/base.njk",
    "_includes/tag.njk",
    HEAD,
    { comment: "{# robots-lens-ignore: CODE #}" },
  ),
  "an Astro component": createLayoutCase(
    { ...createManifest("astro"), "src/pages/index.astro": ASTRO_PAGE, "src/pages/offer.astro": ASTRO_PAGE },
    "src/Base.astro",
    "src/pages/offer.astro",
  ),
  "SvelteKit's app.html and pages": createLayoutCase(
    { ...createManifest("@sveltejs/kit"), "src/routes/+page.svelte": "" },
    "src/app.html",
    "src/routes/offer/+page.svelte",
    HEAD,
    { webRoot: "static" },
  ),
  "the JSX of Next.js's App Router": createLayoutCase(
    NEXT_SITE,
    "app/layout.tsx",
    "app/offer/page.tsx",
    JSX_HEAD,
    JSX_COMMENT,
  ),
  "the JSX of Next.js's Pages Router": createLayoutCase(
    { ...createManifest("next"), "pages/index.tsx": "" },
    "pages/_document.tsx",
    "pages/offer.tsx",
    JSX_HEAD,
    JSX_COMMENT,
  ),
  "React Router's JSX": createLayoutCase(
    REACT_ROUTER_SITE,
    "app/root.tsx",
    "app/routes/offer.tsx",
    JSX_HEAD,
    JSX_COMMENT,
  ),
  "Gatsby's html.js and pages": createLayoutCase(
    { ...createManifest("gatsby"), "gatsby-config.js": "module.exports = {};", "src/pages/index.js": "" },
    "src/html.js",
    "src/pages/offer.js",
    JSX_HEAD,
    { ...JSX_COMMENT, webRoot: "static" },
  ),
  "a Nuxt template": createLayoutCase(
    NUXT_SITE,
    "app/app.vue",
    "app/pages/offer.vue",
    `<template>\n${TAG.replace("meta", "Meta")}\n</template>`,
  ),
  "an HTML file": {
    site: STATIC_SITE,
    all: ["public/index.html", '<head>\n<meta name="robots" content="noindex">\n</head>'],
    offer: ["public/offer/index.html", '<head>\n<meta name="robots" content="noindex">\n</head>'],
    comment: "<!-- robots-lens-ignore: CODE -->",
  },
  _headers: createCase(
    STATIC_SITE,
    "public/_headers",
    (isAll) => `${isAll ? "/*" : "/offer/*"}\n  X-Robots-Tag: noindex`,
    HASH_COMMENT,
  ),
  "netlify.toml": createCase(
    STATIC_SITE,
    "netlify.toml",
    (isAll) =>
      `# X-Robots-Tag = "noindex"\n[[headers]]\nfor = "${isAll ? "/*" : "/offer"}"\n[headers.values]\nx-robots-tag = "nofollow, noindex"`,
    HASH_COMMENT,
  ),
  "vercel.json": createCase(STATIC_SITE, "vercel.json", (isAll) =>
    formatJson({ headers: [createHeaderRule(isAll ? "/(.*)" : "/offer(.*)")] }),
  ),
  "vercel.ts": createCase(
    STATIC_SITE,
    "vercel.ts",
    (isAll) => `export const config = ${formatJson({ headers: [createHeaderRule(isAll ? "/(.*)" : "/offer(.*)")] })};`,
    SLASH_COMMENT,
  ),
  "firebase.json": createCase(STATIC_SITE, "firebase.json", (isAll) =>
    formatJson({ hosting: { public: "public", headers: [createHeaderRule(isAll ? "**" : "/offer/**")] } }),
  ),
  ".htaccess": {
    site: { "package.json": "{}", "public/index.html": "", "public/offer.html": "" },
    all: ["public/.htaccess", '<IfModule mod_headers.c>\nHeader always set X-Robots-Tag "noindex"\n</IfModule>'],
    offer: ["public/.htaccess", '<FilesMatch "^offer">\nHeader set X-Robots-Tag noindex\n</FilesMatch>'],
    ...HASH_COMMENT,
  },
  "next.config": createCase(
    NEXT_SITE,
    "next.config.mjs",
    (isAll) =>
      `export default { async headers() { return ${formatJson([createHeaderRule(isAll ? "/:path*" : "/offer")])}; } };`,
    SLASH_COMMENT,
  ),
  "Next.js metadata": {
    site: NEXT_SITE,
    all: ["app/layout.tsx", NEXT_METADATA],
    offer: ["app/offer/page.tsx", NEXT_METADATA],
    text: "index",
    ...SLASH_COMMENT,
  },
  "React Router's meta": {
    site: REACT_ROUTER_SITE,
    all: ["app/root.tsx", META_EXPORT],
    offer: ["app/routes/offer.tsx", META_EXPORT],
    ...SLASH_COMMENT,
  },
  "Nuxt's useSeoMeta and useHead": {
    site: NUXT_SITE,
    all: ["app/layouts/default.vue", createVueScript('useHead({ meta: [{ name: "robots", content: "noindex" }] });')],
    offer: ["app/pages/offer.vue", createVueScript('useSeoMeta({ robots: "noindex, follow" });')],
    ...SLASH_COMMENT,
  },
  "Nuxt's routeRules": createCase(
    NUXT_SITE,
    "nuxt.config.ts",
    (isAll) =>
      `export default defineNuxtConfig({ routeRules: {\n"${isAll ? "/**" : "/offer/**"}": { headers: { "X-Robots-Tag": "noindex" } } } });`,
    SLASH_COMMENT,
  ),
  Docusaurus: {
    site: DOCUSAURUS_SITE,
    webRoot: "static",
    all: ["docusaurus.config.js", DOCUSAURUS_CONFIG.replace("\n", "\nnoIndex: true,\n")],
    offer: [
      "src/pages/offer.md",
      '```html\n<meta name="robots" content="none">\n```\n<head>\n<meta name="robots" content="noindex">\n</head>',
    ],
  },
};

for (const [name, { site, all, offer, text = "noindex", comment, webRoot = "public" }] of Object.entries(PROVIDERS)) {
  describe(`a noindex in ${name}`, () => {
    const servedPrefix = webRoot && `${webRoot}/`;
    const allFiles = { ...site, ...(name === "an HTML file" && { [offer[0]]: offer[1] }), [all[0]]: all[1] };
    const offerFiles = { ...site, [offer[0]]: offer[1] };
    const getUnderlinedText = (source: string, { start, end }) =>
      source.split(/\r?\n/)[start.line].slice(start.character, end.character).toLowerCase();

    it("gives site-noindex at its text if it covers the site, with no robots.txt or sitemap", async () => {
      const findings = await checkTestProject(allFiles);
      assert.deepEqual(
        findings.map(({ file, code, severity, range }) => [file, code, severity, getUnderlinedText(all[1], range)]),
        [[all[0], "site-noindex", "warning", text]],
      );
    });

    it("has the same location with a byte order mark and CRLF", async () => {
      const findings = await checkTestProject({ ...allFiles, [all[0]]: `\ufeff${all[1].replaceAll("\n", "\r\n")}` });
      assert.deepEqual(findings, await checkTestProject(allFiles));
    });

    it("gives nothing on one page, and is that page's state", async () => {
      assert.deepEqual(await summarizeTestProject(offerFiles), []);
      assert.deepEqual(Object.values(await getNoindexByPage(offerFiles)), [false, true]);
    });

    it("gives noindex-in-sitemap if a sitemap lists the page", async () => {
      const urls = Object.keys(await getNoindexByPage(site));
      const files = { ...offerFiles, [`${servedPrefix}sitemap.xml`]: createSitemapXml(...urls) };
      assert.deepEqual(await summarizeTestProject(files), [`${offer[0]} noindex-in-sitemap warning`]);
    });

    it("gives hidden-noindex if robots.txt blocks the page", async () => {
      const summaries = await summarizeTestProject({
        ...offerFiles,
        [`${servedPrefix}robots.txt`]: "User-agent: *\nDisallow: /offer",
      });
      assert.deepEqual(
        summaries.filter((summary) => !summary.startsWith(offer[0])),
        [`${servedPrefix}robots.txt hidden-noindex warning`],
      );
    });

    it("gives only information if robots.txt blocks the site too", async () => {
      const findings = await checkTestProject({
        ...allFiles,
        [`${servedPrefix}robots.txt`]: "User-agent: *\nDisallow: /",
      });
      assert.deepEqual(
        new Set(findings.map(({ code, severity }) => `${code} ${severity}`)),
        new Set(["hidden-noindex information"]),
      );
    });

    it("satisfies a noindex expectation, which silences site-noindex", async () => {
      const settings = { "robots-lens.json": '{ "expect": [{ "agent": "*", "noindex": ["/"] }] }' };
      assert.deepEqual(await summarizeTestProject({ ...allFiles, ...settings }), []);
      assert.deepEqual(await summarizeTestProject({ ...site, ...settings }), [
        "robots-lens.json broken-expectation error",
      ]);
    });

    if (comment)
      it("takes an ignore comment", async () => {
        const [{ range }] = await checkTestProject(allFiles);
        const lines = all[1].split("\n").toSpliced(range.start.line, 0, comment.replace("CODE", "site-noindex"));
        assert.deepEqual(await summarizeTestProject({ ...allFiles, [all[0]]: lines.join("\n") }), []);
      });
  });
}

describe("a template above the size limit", () => {
  const template = '<meta name="robots" content="noindex">'.padEnd(limits.codeBytes + 1);
  const cases = {
    layout: { "_layouts/default.html": template },
    include: { "_layouts/default.html": "{% include head.html %}", "_includes/head.html": template },
  };
  for (const [name, files] of Object.entries(cases))
    it(`makes noindex unknown if it is the page's ${name}`, async () => {
      const site = { "_config.yml": "", "index.md": "---\nlayout: default\n---\n", ...files };
      assert.deepEqual(await getNoindexByPage(site), { "/": undefined });
    });

  const sitesByHookPath = {
    "gatsby-ssr.js": { ...createManifest("gatsby"), "gatsby-config.js": "", "src/pages/index.js": COMPONENT },
    "middleware.ts": NEXT_SITE,
  };
  for (const [path, site] of Object.entries(sitesByHookPath))
    it(`makes noindex unknown if it is ${path}`, async () => {
      assert.equal((await getNoindexByPage({ ...site, [path]: "" }))["/"], false);
      const pages = await getNoindexByPage({ ...site, [path]: "".padEnd(limits.codeBytes + 1) });
      assert.ok("/" in pages);
      assert.equal(pages["/"], undefined);
    });

  it("makes noindex unknown if it is a script of a single-page application", async () => {
    const site = {
      "package.json": JSON.stringify({ dependencies: { vite: "*", "vue-router": "*" } }),
      "vite.config.ts": "export default {};",
      "index.html": "<head></head>",
      "src/router.ts":
        'import { createRouter } from "vue-router"; export default createRouter({ routes: [{ path: "/a", component: {} }] });',
    };
    assert.equal((await getNoindexByPage({ ...site, "src/main.ts": "" }))["/a"], false);
    assert.equal((await getNoindexByPage({ ...site, "src/main.ts": template }))["/a"], undefined);
  });
});

describe("framework metadata", () => {
  const withLayout = (robots: string) => ({
    ...NEXT_SITE,
    "app/layout.tsx": `export const metadata = { robots: ${robots} };`,
  });
  const withOffer = (code: string) => ({ ...withLayout("{ index: false }"), "app/offer/page.tsx": code });
  const NUXT_MODULE = 'export default defineNuxtConfig({ modules: ["@nuxtjs/robots"], routeRules: RULES });';
  const withRouteRules = (rules: string) => ({ ...NUXT_SITE, "nuxt.config.ts": NUXT_MODULE.replace("RULES", rules) });

  // The expected values are those of the home page and the offer page.
  const cases: Record<string, [Record<string, string>, (boolean | undefined)[]]> = {
    "a production condition": [withLayout('{ index: process.env.VERCEL_ENV === "production" }'), [false, false]],
    "a swapped production condition": [withLayout('{ index: process.env.VERCEL_ENV !== "production" }'), [true, true]],
    "an unknown condition": [withLayout('process.env.HIDE ? "noindex" : "all"'), [undefined, undefined]],
    "a condition that site.env resolves": [
      {
        ...withLayout('process.env.HIDE ? "noindex" : "all"'),
        "robots-lens.json": '{ "site": { "env": { "HIDE": "1" } } }',
      },
      [true, true],
    ],
    "noindex in both branches": [withLayout('process.env.HIDE ? "noindex" : "none"'), [true, true]],
    "an unknown value": [withLayout("process.env.ROBOTS"), [undefined, undefined]],
    "a layout above the size limit": [withLayout('"noindex"'.padEnd(limits.codeBytes)), [undefined, undefined]],
    "an unknown argument": [withLayout("`max-snippet:${process.env.SIZE}`"), [false, false]],
    "max-image-preview:none": [withLayout('"max-image-preview:none"'), [false, false]],
    "a page that replaces the layout's value": [
      withOffer("export const metadata = { robots: { follow: true } };"),
      [true, false],
    ],
    "a page with other metadata": [withOffer('export const metadata = { title: "Offer" };'), [true, true]],
    "a page that replaces it through an import": [
      {
        ...withOffer('export { metadata } from "../../lib/seo";'),
        "lib/seo.ts": "export const metadata = { robots: {} };",
      },
      [true, false],
    ],
    "a page that replaces it through a helper": [
      {
        ...withOffer(
          'import { create } from "../../lib/seo";\nexport async function generateMetadata() { return create(); }',
        ),
        "lib/seo.ts": "export const create = ({ hide = false } = {}) => ({ robots: { index: !hide } });",
      },
      [true, false],
    ],
    "a page whose metadata an imported function mutates": [
      {
        ...withOffer(
          'import { create } from "../../lib/seo";\nimport { show } from "../../lib/show";\n' +
            "export function generateMetadata() { const result = create(); show(); return result; }",
        ),
        "lib/seo.ts": "export const shared = {};\nexport const create = () => shared;",
        "lib/show.ts": 'import { shared } from "./seo";\nexport function show() { shared.robots = {}; }',
      },
      [true, false],
    ],
    "a page whose title needs more imports than the limit": [
      {
        ...withOffer('import { a } from "../../lib/0";\nexport function generateMetadata() { return { title: a() }; }'),
        ...Object.fromEntries(
          Array.from({ length: 12 }, (_, index) => [`lib/${index}.ts`, `export { a } from "./${index + 1}";`]),
        ),
      },
      [true, true],
    ],
    "a page that may replace it": [
      withOffer("export async function generateMetadata({ params }) { return params.id ? { robots: {} } : {}; }"),
      [true, undefined],
    ],
    "middleware that sets the header": [
      { ...NEXT_SITE, "proxy.ts": 'headers.set("X-Robots-Tag", value);' },
      [undefined, undefined],
    ],
    "middleware with a custom page extension that sets the header": [
      { ...NEXT_SITE, "middleware.page.ts": 'headers.set("X-Robots-Tag", value);' },
      [undefined, undefined],
    ],
    "a Nuxt head under $production": [
      {
        ...NUXT_SITE,
        "nuxt.config.ts":
          'export default { $production: { app: { head: { meta: [{ name: "robots", content: "noindex" }] } } } };',
      },
      [true, true],
    ],
    "a Nuxt site that is not indexable under $production": [
      {
        ...NUXT_SITE,
        "nuxt.config.ts":
          'export default { modules: ["@nuxtjs/robots"], $production: { site: { indexable: false } } };',
      },
      [undefined, undefined],
    ],
    "a page that does not parse": [withOffer("export const metadata = { robots: "), [true, undefined]],
    "a React Router page whose meta replaces the root's": [
      {
        ...REACT_ROUTER_SITE,
        "app/root.tsx": META_EXPORT,
        "app/routes/offer.tsx": `${COMPONENT}\nexport const meta = () => [];`,
      },
      [true, false],
    ],
    "a React Router layout in routes.ts": [
      {
        ...REACT_ROUTER_SITE,
        "app/routes.ts": `import { index, layout, route } from "@react-router/dev/routes";
          export default [index("routes/_index.tsx"), layout("./shell.tsx", [route("offer", "routes/offer.tsx")])];`,
        "app/shell.tsx": META_EXPORT,
      },
      [false, true],
    ],
    "a more specific Nuxt route rule": [
      withRouteRules('{ "/offer": { robots: true }, "/**": { robots: false } }'),
      [true, false],
    ],
    "Nuxt's definePageMeta": [
      { ...withRouteRules("{}"), "app/pages/offer.vue": createVueScript("definePageMeta({ robots: false });") },
      [false, true],
    ],
    "a Nuxt composable that is not evaluated": [
      { ...NUXT_SITE, "app/pages/offer.vue": createVueScript("usePageSeo({ noindex: true });") },
      [false, undefined],
    ],
    "an unlisted Docusaurus page": [
      { ...DOCUSAURUS_SITE, "src/pages/offer.md": "---\nunlisted: true\n---\n" },
      [false, true],
    ],
  };
  for (const [name, [files, expected]] of Object.entries(cases))
    it(`gives the state for ${name}`, async () =>
      assert.deepEqual(Object.values(await getNoindexByPage(files)), expected));

  it("reports nothing under an unknown condition", async () => {
    assert.deepEqual(await summarizeTestProject(cases["an unknown condition"][0]), []);
  });

  it("names a page that does not parse, and still reports the layout", async () => {
    const files = { ...cases["a page that does not parse"][0], "app/about/page.tsx": "" };
    assert.deepEqual(await summarizeTestProject(files), [
      "app/offer/page.tsx site-source-problem information",
      "app/layout.tsx site-noindex warning",
    ]);
  });
});
