import assert from "node:assert/strict";
import { createManifest, getNoindexByPage } from "../site/directive-support.ts";
import type { FileContents } from "../support/memory-workspace.ts";
import { createContentFile } from "./support.ts";

type NoindexByPage = Record<string, boolean | undefined>;

/** Each case adds files to `site`, and lists the pages whose `noindex` it asserts. */
function describeCases(name: string, site: FileContents, cases: Record<string, [FileContents, NoindexByPage]>): void {
  describe(`noindex in ${name}`, () => {
    for (const [title, [files, expected]] of Object.entries(cases))
      it(`with ${title}`, async () => {
        const actual = Object.entries(await getNoindexByPage({ ...site, ...files }));
        assert.deepEqual(Object.fromEntries(actual.filter(([url]) => url in expected)), expected);
      });
  });
}

const TAG_SCRIPT = 'if (isPrivate()) meta.setAttribute("content", "noindex");';
const HEADER_SCRIPT = 'response.headers.set("X-Robots-Tag", value);';
const HTML = "<head></head>";

describeCases(
  "Vite",
  { ...createManifest("vite"), "index.html": HTML, "public/legal.html": HTML },
  {
    "no script that mentions it": [{ "src/main.ts": "", "src/main.test.ts": TAG_SCRIPT }, { "/": false }],
    "a script that may set it": [{ "src/main.ts": TAG_SCRIPT }, { "/": undefined, "/legal.html": false }],
    "such a script and no src": [{ "main.ts": TAG_SCRIPT }, { "/": undefined }],
    "such a script and a build": [{ "src/main.ts": TAG_SCRIPT, "dist/index.html": HTML }, { "/": undefined }],
    "such a script and a tag in the shell": [
      { "src/main.ts": TAG_SCRIPT, "index.html": '<meta name="robots" content="noindex">' },
      { "/": true },
    ],
  },
);

describeCases(
  "Create React App",
  { ...createManifest("react-scripts"), "public/index.html": HTML },
  {
    "no script that mentions it": [{ "src/index.js": "" }, { "/": false }],
    "a script that may set it": [{ "src/index.js": TAG_SCRIPT }, { "/": undefined }],
  },
);

describeCases(
  "SvelteKit",
  {
    ...createManifest("@sveltejs/kit"),
    "src/app.html": HTML,
    "src/routes/+page.svelte": "",
    "src/routes/a/+page.svelte": "",
    "src/routes/a/b/+page.svelte": "",
  },
  {
    "a header in a server hook": [{ "src/hooks.server.ts": HEADER_SCRIPT }, { "/": undefined }],
    "a header in a page's load": [
      { "src/routes/a/+page.server.ts": HEADER_SCRIPT },
      { "/": false, "/a": undefined, "/a/b": false },
    ],
    "a header in a layout's load": [
      { "src/routes/a/+layout.ts": HEADER_SCRIPT },
      { "/": false, "/a": undefined, "/a/b": undefined },
    ],
    "a header in an edge function": [{ "netlify/edge-functions/seo.ts": HEADER_SCRIPT }, { "/": undefined }],
  },
);

const createNuxtConfig = (options: string) => ({
  "nuxt.config.ts": `export default defineNuxtConfig({ ${options} });`,
});
const createVueScript = (code: string) => `<script setup>\n${code}\n</script>`;
const NOINDEX_COMPONENT = createVueScript('useSeoMeta({ robots: "noindex" });');

describeCases(
  "Nuxt",
  { ...createManifest("nuxt"), ...createNuxtConfig(""), "app/pages/index.vue": "" },
  {
    "no directive": [{}, { "/": false }],
    "a header in server middleware": [{ "server/middleware/seo.ts": HEADER_SCRIPT }, { "/": undefined }],
    "a tag in route middleware": [{ "app/middleware/seo.global.ts": TAG_SCRIPT }, { "/": undefined }],
    "an imported head": [
      {
        "nuxt.config.ts": 'import head from "./head";\nexport default defineNuxtConfig({ app: { head } });',
        "head.ts": 'export default { meta: [{ name: "robots", content: "noindex" }] };',
      },
      { "/": true },
    ],
    "a layout in a local layer": [{ "layers/base/app/layouts/default.vue": NOINDEX_COMPONENT }, { "/": true }],
    "an external layer": [createNuxtConfig('extends: ["docus"]'), { "/": undefined }],
    "a site.env other than production": [
      createNuxtConfig('modules: ["@nuxtjs/robots"], site: { env: "staging" }'),
      { "/": undefined },
    ],
    "layouts that a page names": [
      {
        "app/layouts/private.vue": NOINDEX_COMPONENT,
        "app/pages/a.vue": createVueScript('definePageMeta({ layout: "private" });'),
        "app/pages/b.vue": createVueScript("definePageMeta({ layout: false });"),
        "app/pages/c.vue": createVueScript("definePageMeta({ layout: selectLayout() });"),
      },
      { "/": false, "/a": true, "/b": false, "/c": undefined },
    ],
  },
);

const createDocusaurusConfig = (options: string) => ({
  "docusaurus.config.js": `export default { baseUrl: "/", presets: [["classic", { docs: { ${options} } }]] };`,
});

describeCases(
  "Docusaurus",
  { ...createDocusaurusConfig(""), "docs/intro.md": createContentFile("tags: [a]") },
  {
    "an unlisted document whose path resembles a list": [
      { "docs/archive/old.md": createContentFile("unlisted: true", "tags: [a]") },
      { "/docs/intro": false, "/docs/archive/old": true, "/docs/tags/a": false },
    ],
    "noIndex for one version": [
      {
        ...createDocusaurusConfig("versions: { current: { noIndex: true } }"),
        "versions.json": '["1.0"]',
        "versioned_docs/version-1.0/intro.md": "",
      },
      { "/docs/intro": false, "/docs/next/intro": true, "/docs/next/tags/a": true },
    ],
    "a theme component that may set it": [{ "src/theme/Root.js": TAG_SCRIPT }, { "/docs/intro": undefined }],
  },
);

describeCases(
  "Eleventy",
  {
    "eleventy.config.js": 'export default () => ({ pathPrefix: "docs" });',
    "_includes/base.liquid": '{% if page.url == "/a/" %}<meta name="robots" content="noindex">{% endif %}',
    "a.md": createContentFile("layout: base"),
    "b.md": createContentFile("layout: base"),
  },
  { "a pathPrefix without slashes": [{}, { "/docs/a/": true, "/docs/b/": false }] },
);

describeCases(
  "Nuxt without pages",
  { ...createManifest("nuxt"), ...createNuxtConfig("") },
  {
    "a tag in app.vue": [{ "app/app.vue": NOINDEX_COMPONENT }, { "/": true }],
  },
);
