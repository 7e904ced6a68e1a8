import assert from "node:assert/strict";
import { getRobotsLocation } from "../../server/src/features/init/new-robots.ts";
import { createMatcher } from "../../server/src/robots/matching/crawler-matcher.ts";
import { googlebot } from "../../server/src/robots/matching/crawler-profile.ts";
import { BatchService } from "../../server/src/service/batch.ts";
import { ProjectManager } from "../../server/src/service/projects.ts";
import { getServedRobots } from "../../server/src/site/served-robots.ts";
import { NoRobotsOutputError } from "../../server/src/site/sources/source.ts";
import { getRelativePath } from "../../server/src/util/uris.ts";
import { type FileContents, getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";

const RULES = "User-agent: *\nDisallow: /admin/\n";
const TEXT = JSON.stringify(RULES);
const OPEN = "User-agent: *\nDisallow:\n";
const GET = `export const GET = () => new Response(${TEXT});`;
const LOADER = `export const loader = () => new Response(${TEXT});`;
const METADATA = 'export default () => ({ rules: { userAgent: "*", disallow: "/admin/" } });';
const TANSTACK_ROUTE = `import { createFileRoute } from "@tanstack/react-router";
  export const Route = createFileRoute("/robots.txt")({ server: { handlers: { GET: async () => new Response(${TEXT}) } } });`;

const createManifest = (names: string, scripts = {}): FileContents => ({
  "package.json": JSON.stringify({
    scripts,
    dependencies: Object.fromEntries(names.split(" ").map((name) => [name, "*"])),
  }),
});
const addFrontMatter = (fields: string, text = RULES): string => `---\n${fields}\n---\n${text}`;

const NEXT = createManifest("next");
const createNextRewrite = (rewrites: string): FileContents => ({
  "next.config.js": `module.exports = { async rewrites() { return ${rewrites}; } };`,
});
const API_REWRITE = '[{ source: "/robots.txt", destination: "/api/crawl" }]';
const createNextSitemap = (scripts: Record<string, string>): FileContents => ({
  ...createManifest("next next-sitemap", { build: "next build", ...scripts }),
  "next-sitemap.config.js": `module.exports = { siteUrl: "https://example.com", generateRobotsTxt: true,
    robotsTxtOptions: { policies: [{ userAgent: "*", disallow: "/admin/" }] } };`,
});
const createNuxt = (config: string, modules = '["@nuxtjs/robots"]'): FileContents => ({
  "nuxt.config.ts": `export default defineNuxtConfig({ modules: ${modules}, ${config} });`,
});
const NUXT_RULES = 'robots: { disallow: ["/admin/"] }';
const createSvelteKit = (options: string): FileContents => ({
  ...createManifest("@sveltejs/kit"),
  "vite.config.ts": `import { sveltekit } from "@sveltejs/kit/vite"; export default { plugins: [sveltekit(${options})] };`,
});
const createReactRouter = (routes: string): FileContents => ({
  ...createManifest("@react-router/dev"),
  "app/routes.ts": `import { index, layout, route } from "@react-router/dev/routes"; export default [${routes}];`,
});
const createGatsby = (options: string): FileContents => ({
  "gatsby-config.js": `const open = { policy: [{ userAgent: "*", allow: "/" }] };
    const closed = { policy: [{ userAgent: "*", disallow: "/" }] };
    module.exports = { plugins: [{ resolve: "gatsby-plugin-robots-txt", options: { ${options} } }] };`,
});
const TANSTACK = { ...createManifest("@tanstack/react-start"), "vite.config.ts": "export default {};" };
const HUGO = { "hugo.toml": "enableRobotsTXT = true" };
const ELEVENTY = { "eleventy.config.js": 'export default () => ({ dir: { input: "src" } });' };
const JEKYLL_DEFAULT_LAYOUT = {
  "_config.yml": "defaults:\n  - scope: { path: '' }\n    values: { layout: page }",
  "_layouts/page.html": "<html><body>{{ content }}</body></html>",
};
const STATIC_SITE = { "public/index.html": "<title>Home</title>", "go.mod": "" };

/** `served` is the kind, the file, and the verdict on `/admin/`. `unpublished` lists the files that get a diagnostic. */
const CASES: Record<string, [files: FileContents, served: string, unpublished?: string]> = {
  "a static file": [{ ...NEXT, "public/robots.txt": RULES }, "source public/robots.txt blocked"],
  "no source": [NEXT, "none allowed"],
  "a syntax error": [{ ...NEXT, "app/robots.ts": "export default (" }, "unknown app/robots.ts"],
  "a base path": [{ "next.config.js": 'module.exports = { basePath: "/a" };', "public/robots.txt": RULES }, "unknown"],
  "an unsupported plugin": [
    { ...createManifest("vite vite-plugin-robots"), "vite.config.js": "" },
    "unknown package.json",
  ],
  "a Go handler": [{ ...STATIC_SITE, "cmd/web.go": 'mux.HandleFunc("GET /robots.txt", serve)' }, "unknown cmd/web.go"],
  "a route table after 5,000 other files": [
    {
      ...STATIC_SITE,
      ...Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`app/model${index}.rb`, ""])),
      "config/routes.rb": 'get "/robots.txt", to: "texts#show"',
    },
    "unknown config/routes.rb",
  ],
  "a PHP handler": [{ ...STATIC_SITE, "src/Robots.php": 'echo "User-agent: *";' }, "unknown src/Robots.php"],
  "an Express handler": [{ ...STATIC_SITE, "server.js": "app.get('/robots.txt', serve);" }, "unknown server.js"],
  "a PHP front controller": [{ "public/index.php": "<?php" }, "unknown public/index.php"],
  "a client that fetches robots.txt": [{ ...STATIC_SITE, "a.go": 'http.Get(host + "/robots.txt")' }, "none allowed"],

  "a Next.js route group": [
    { ...NEXT, "app/(a)/(b)/robots.txt/route.ts": GET },
    "source app/(a)/(b)/robots.txt/route.ts blocked",
  ],
  "Next.js metadata in a group": [{ ...NEXT, "app/(a)/robots.ts": METADATA }, "none allowed", "app/(a)/robots.ts"],
  "Next.js metadata in a .mjs file": [{ ...NEXT, "app/robots.mjs": METADATA }, "none allowed", "app/robots.mjs"],
  "Next.js pageExtensions": [
    {
      "next.config.js": 'module.exports = { pageExtensions: ["page.ts"] };',
      "app/robots.ts": METADATA,
      "app/robots.page.ts": METADATA,
    },
    "source app/robots.page.ts blocked",
    "app/robots.ts",
  ],
  "src/app beside app": [
    { ...NEXT, "app/page.tsx": "", "src/app/robots.ts": METADATA },
    "none allowed",
    "src/app/robots.ts",
  ],
  "a Next.js page": [
    {
      ...NEXT,
      "src/pages/robots.txt.tsx": `export const getServerSideProps = async ({ res }) => { res.setHeader("a", "b"); res.write(${TEXT}); res.end(); };`,
    },
    "source src/pages/robots.txt.tsx blocked",
  ],
  "a Next.js rewrite": [
    {
      ...createNextRewrite(API_REWRITE),
      "pages/api/crawl.ts": `export default (_, res) => res.status(200).send(${TEXT});`,
    },
    "source pages/api/crawl.ts blocked",
  ],
  "a response under an unknown condition": [
    {
      ...createNextRewrite(API_REWRITE),
      "pages/api/crawl.ts": `export default (req, res) => { if (req.a) res.send(""); else res.send(${TEXT}); };`,
    },
    "source pages/api/crawl.ts undetermined",
  ],
  "a Next.js rewrite to another host": [
    {
      ...createNextRewrite('{ beforeFiles: [{ source: "/robots.txt", destination: "https://a.example/r" }] }'),
      "public/robots.txt": RULES,
    },
    "unknown next.config.js",
  ],
  "a Next.js rewrite for a secondary host": [
    {
      ...createNextRewrite(
        '{ beforeFiles: [{ source: "/robots.txt", destination: "/404", has: [{ type: "host", value: "a" }] }] }',
      ),
      "app/robots.txt": RULES,
    },
    "source app/robots.txt blocked",
  ],
  "next-sitemap in postbuild": [
    createNextSitemap({ postbuild: "npm run map", map: "next-sitemap" }),
    "source next-sitemap.config.js blocked",
  ],
  "next-sitemap in a workflow": [
    { ...createNextSitemap({ map: "next-sitemap" }), ".github/workflows/a.yml": "- run: pnpm map" },
    "source next-sitemap.config.js blocked",
  ],
  "next-sitemap that nothing runs": [
    createNextSitemap({ map: "next-sitemap" }),
    "none allowed",
    "next-sitemap.config.js",
  ],

  "Astro's srcDir": [
    {
      "astro.config.mjs": 'export default { srcDir: "./site" };',
      "site/pages/robots.txt.ts": GET,
      "src/pages/robots.txt.ts": GET,
    },
    "source site/pages/robots.txt.ts blocked",
    "src/pages/robots.txt.ts",
  ],
  "SvelteKit's files.src": [
    { ...createSvelteKit('{ files: { src: "web" } }'), "web/routes/(a)/robots.txt/+server.ts": GET },
    "source web/routes/(a)/robots.txt/+server.ts blocked",
  ],
  "SvelteKit's hash router": [
    { ...createSvelteKit('{ router: { type: "hash" } }'), "src/routes/robots.txt/+server.ts": GET },
    "none allowed",
    "src/routes/robots.txt/+server.ts",
  ],
  "React Router's route table": [
    {
      ...createReactRouter('route("robots.txt", "./seo/crawl.ts")'),
      "app/seo/crawl.ts": LOADER,
      "app/routes/robots[.]txt.ts": LOADER,
    },
    "source app/seo/crawl.ts blocked",
    "app/routes/robots[.]txt.ts",
  ],
  "a loader that uses seo-tools": [
    {
      ...createManifest("@remix-run/dev"),
      "app/routes/robots[.]txt.ts": `import { generateRobotsTxt } from "@forge42/seo-tools/robots";
      export const loader = () => new Response(generateRobotsTxt([{ userAgent: "*", disallow: ["/admin/"] }]));`,
    },
    "source app/routes/robots[.]txt.ts blocked",
  ],
  "a pathless Remix layout": [
    { ...createManifest("@remix-run/dev"), "app/routes/_a.[robots.txt].tsx": LOADER },
    "source app/routes/_a.[robots.txt].tsx blocked",
  ],
  "a TanStack Start route": [
    { ...TANSTACK, "src/routes/(a)/robots[.]txt.ts": TANSTACK_ROUTE },
    "source src/routes/(a)/robots[.]txt.ts blocked",
  ],

  "Nuxt's site.env": [createNuxt('site: { env: "staging" }'), "source nuxt.config.ts blocked"],
  "Nuxt's site.indexable over site.env": [
    createNuxt('site: { env: "staging", indexable: true }'),
    "source nuxt.config.ts allowed",
  ],
  "an unknown site.env": [createNuxt("site: { env: process.env.TIER }"), "source nuxt.config.ts undetermined"],
  "NUXT_SITE_ENV in the settings": [
    { ...createNuxt(""), "robots-lens.json": '{ "site": { "env": { "NUXT_SITE_ENV": "staging" } } }' },
    "source nuxt.config.ts blocked",
  ],
  "Nuxt's $production arrays": [
    createNuxt(`${NUXT_RULES}, $production: { robots: { disallow: ["/a"] } }`),
    "source nuxt.config.ts blocked",
  ],
  "Nuxt's $env.production": [
    createNuxt("site: { indexable: false }, $env: { production: { site: { indexable: true } } }"),
    "source nuxt.config.ts allowed",
  ],
  "Nuxt's inline options": [
    createNuxt(NUXT_RULES, '[["@nuxtjs/robots", { disallow: ["/a"] }]]'),
    "source nuxt.config.ts blocked",
  ],
  "Nuxt's app.baseURL": [createNuxt(`${NUXT_RULES}, app: { baseURL: "/a/" }`), "unknown", "nuxt.config.ts"],
  "Nuxt options without the module": [createNuxt(NUXT_RULES, "[]"), "none allowed", "nuxt.config.ts"],
  "a Nuxt hook": [
    { ...createNuxt(""), "server/plugins/a.ts": 'export default (app) => app.hooks.hook("robots:config", edit);' },
    "source nuxt.config.ts undetermined",
  ],
  "a Nuxt layer with options": [
    { ...createNuxt("", "[]"), "layers/a/nuxt.config.ts": `export default { ${NUXT_RULES} };` },
    "source nuxt.config.ts undetermined",
  ],
  "a file that Nuxt merges": [{ ...createNuxt(""), "robots.txt": RULES }, "source nuxt.config.ts blocked"],
  "a file that Nuxt does not merge": [
    { ...createNuxt(""), "assets/_robots.txt": RULES },
    "source nuxt.config.ts allowed",
    "assets/_robots.txt",
  ],

  "Gatsby's resolveEnv by a variable's name": [
    createGatsby("env: { development: closed, prod: open }, resolveEnv: () => process.env.GATSBY_ENV"),
    "source gatsby-config.js allowed",
  ],
  "an unknown resolveEnv": [
    createGatsby("env: { development: closed, main: open }, resolveEnv: () => process.env.BRANCH"),
    "source gatsby-config.js undetermined",
  ],

  "Hugo's built-in file": [{ ...HUGO, "static/robots.txt": RULES }, "built-in hugo.toml allowed", "static/robots.txt"],
  "a Hugo theme that is not checked out": [{ "hugo.toml": 'enableRobotsTXT = true\ntheme = "a"' }, "unknown hugo.toml"],
  "Hugo's _default template": [
    { ...HUGO, "layouts/robots.txt": OPEN, "layouts/_default/robots.txt": RULES },
    "source layouts/_default/robots.txt blocked",
  ],
  "a Hugo template without enableRobotsTXT": [
    { "hugo.toml": "", "layouts/robots.txt": RULES },
    "none allowed",
    "layouts/robots.txt",
  ],
  "tags in a file that Hugo copies": [
    { "hugo.toml": "", "static/robots.txt": "User-agent: *\n{{ if false }}\nDisallow: /admin/\n{{ end }}" },
    "source static/robots.txt blocked",
  ],

  "jekyll-sitemap's built-in file": [{ "_config.yml": "plugins: [jekyll-sitemap]" }, "built-in _config.yml allowed"],
  "a Jekyll permalink": [
    { "_config.yml": "plugins: [jekyll-sitemap]", "seo/crawl.html": addFrontMatter("permalink: /robots.txt") },
    "source seo/crawl.html blocked",
  ],
  "Jekyll's default layout": [
    { ...JEKYLL_DEFAULT_LAYOUT, "robots.txt": addFrontMatter("") },
    "source robots.txt undetermined",
    "robots.txt",
  ],
  "a null layout over Jekyll's default": [
    { ...JEKYLL_DEFAULT_LAYOUT, "robots.txt": addFrontMatter("layout: null") },
    "source robots.txt blocked",
  ],
  "a static file beside Jekyll's default layout": [
    { ...JEKYLL_DEFAULT_LAYOUT, "robots.txt": RULES },
    "source robots.txt blocked",
  ],

  "an Eleventy permalink": [
    { ...ELEVENTY, "src/a/b/crawl.njk": addFrontMatter("permalink: robots.txt") },
    "source src/a/b/crawl.njk blocked",
  ],
  "an Eleventy script template": [
    {
      ...ELEVENTY,
      "src/crawl.11ty.js": `export const data = { permalink: "/robots.txt" }; export const render = () => ${TEXT};`,
    },
    "source src/crawl.11ty.js blocked",
  ],
  "a Rails view": [
    { "config/routes.rb": "get '/robots.txt' => 'robots#show'", "app/views/robots/show.text.erb": RULES },
    "source app/views/robots/show.text.erb blocked",
  ],
};

async function describeServedRobots(workspace: MemoryWorkspace): Promise<string> {
  const projects = new ProjectManager({ workspace });
  const layout = await projects.findLayout(getProjectUri());
  assert.ok(layout, "no site was found");
  const { kind, uri, source } = await projects.cache.read((files) => files.memoize(getServedRobots, layout));
  const verdict = source && createMatcher(source.document, googlebot).getVerdict("/admin/");
  const verdictName =
    verdict && (verdict.unresolvedExpression ? "undetermined" : verdict.allowed ? "allowed" : "blocked");
  return [kind, uri && getRelativePath(getProjectUri(), uri), verdictName].filter(Boolean).join(" ");
}

describe("getServedRobots", () => {
  for (const [name, [files, expected, unpublished = ""]] of Object.entries(CASES)) {
    it(`handles ${name}`, async () => {
      const workspace = new MemoryWorkspace(files);
      assert.equal(await describeServedRobots(workspace), expected);

      const service = new BatchService(workspace, getProjectUri());
      const sourcePaths = await service.filterRobotsSources(getProjectUri(), Object.keys(files));
      const [kind, servedPath = ""] = expected.split(" ");
      if (kind === "source") assert.ok(sourcePaths.includes(servedPath), `the search found ${sourcePaths}`);
      const flaggedPaths: string[] = [];
      for (const path of kind === "unknown" && !unpublished ? [] : sourcePaths) {
        const input = await service.readInput(getProjectUri(path), path);
        assert.ok(input);
        const { diagnostics } = await service.checkInput(input).catch((error) => {
          assert.ok(error instanceof NoRobotsOutputError && path !== servedPath, error);
          return { diagnostics: [] };
        });
        if (diagnostics.some(({ code }) => code === "robots-not-published")) flaggedPaths.push(path);
      }
      assert.equal(flaggedPaths.join(" "), unpublished);
    });
  }
});

describe("the location of a new robots.txt", () => {
  for (const [config, expected] of [
    ["enableRobotsTXT = true", "layouts/robots.txt"],
    ["", "static/robots.txt"],
  ] as const) {
    it(`is ${expected} for Hugo with "${config}"`, async () => {
      const service = new BatchService(
        new MemoryWorkspace({ "hugo.toml": config, "static/a.png": "" }),
        getProjectUri(),
      );
      const locations = (await service.loadSites([getProjectUri()])).map(getRobotsLocation);
      assert.deepEqual(
        locations.map(({ uri }) => uri),
        [getProjectUri(expected).toString()],
      );
    });
  }
});
