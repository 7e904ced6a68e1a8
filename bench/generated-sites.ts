export type SiteFiles = Record<string, string>;

export const RULES = "User-agent: *\nDisallow: /admin/\n";
const PARAGRAPH = '<p class="text">Some <a href="/about/">words</a> in a paragraph of the café.</p>\n';

const generateFiles = (count: number, file: (n: number) => [string, string]): SiteFiles =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

/** Each page has 16 KB, and `tag` in its head. */
export const createStaticSite = (tag = '<meta name="robots" content="index, follow">'): SiteFiles => ({
  "public/robots.txt": RULES,
  "public/site.css": "",
  ...generateFiles(10_000, (n) => [
    `public/section-${n % 50}/page-${n}/index.html`,
    `<head>\n${tag}\n<link rel="stylesheet" href="/site.css">\n</head>\n<body>\n${PARAGRAPH.repeat(195)}</body>`,
  ]),
});

export const createSitemapSite = (): SiteFiles => ({
  "public/robots.txt": RULES,
  "public/site.css": "",
  "public/sitemap.xml": `<urlset>${Array.from({ length: 200_000 }, (_, n) => `<url><loc>https://example.com/section-${n % 50}/page-${n}/</loc></url>`).join("\n")}</urlset>`,
});

export const GENERATOR = 'export default () => ({\n  rules: { userAgent: "*", disallow: ["/admin/"] },\n});\n';
export const createNextSite = (routeCount: number): SiteFiles => ({
  "package.json": '{ "dependencies": { "next": "*" } }',
  "app/robots.ts": GENERATOR,
  ...generateFiles(routeCount, (n) => [
    `app/section-${n % 50}/page-${n}/page.tsx`,
    "export default () => <h1>A page</h1>;\n",
  ]),
});

export const createHugoSite = (routeCount: number): SiteFiles => ({
  "hugo.toml": 'baseURL = "https://example.com/"\n',
  "static/robots.txt": RULES,
  ...generateFiles(routeCount, (n) => [
    `content/section-${n % 50}/page-${n}.md`,
    `---\ntitle: Page ${n}\ndate: 2026-05-01\n---\nText.\n`,
  ]),
});

const generateLines = (count: number, createLine: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${createLine(n)}\n`).join("");

export const createRailsSite = (routeCount: number): SiteFiles => ({
  Gemfile: 'gem "rails"\n',
  "public/robots.txt": RULES,
  "config/routes.rb": `Rails.application.routes.draw do\n${generateLines(routeCount, (n) => `  get "section-${n % 50}/page-${n}", to: "pages#show_${n}"`)}end\n`,
});

export const createDjangoSite = (routeCount: number): SiteFiles => ({
  "manage.py": "",
  "templates/robots.txt": RULES,
  "settings.py": 'ROOT_URLCONF = "urls"\n',
  "urls.py": `urlpatterns = [\n    path("robots.txt", TemplateView.as_view(template_name="robots.txt")),\n${generateLines(routeCount, (n) => `    path("section-${n % 50}/page-${n}/", views.page_${n}),`)}]\n`,
});

export const createLaravelSite = (routeCount: number): SiteFiles => ({
  artisan: "",
  "public/robots.txt": RULES,
  "routes/web.php": `<?php\n${generateLines(routeCount, (n) => `Route::get('section-${n % 50}/page-${n}', [PageController::class, 'show${n}']);`)}`,
});

/** A Hugo site whose layout includes a partial that makes one page in a hundred noindex. */
export const createLayoutSite = (routeCount: number): SiteFiles => ({
  ...createHugoSite(routeCount),
  ...generateFiles(routeCount / 100, (n) => [
    `content/section-0/page-${n * 100}.md`,
    `---\ntitle: Page ${n}\nnoindex: true\n---\nText.\n`,
  ]),
  "layouts/_default/baseof.html":
    '<html><head>{{ partial "head.html" . }}</head><body>{{ block "main" . }}{{ end }}</body></html>',
  "layouts/_default/single.html": '{{ define "main" }}{{ .Content }}{{ end }}',
  "layouts/partials/head.html": '{{ if .Params.noindex }}<meta name="robots" content="noindex">{{ end }}',
});

const SERVICE_COUNT = 40;

/**
 * An unbuilt Next.js application with four files per route. One page in 25 computes its metadata through shared
 * modules, which import packages, and the generator imports some of those modules dynamically.
 */
export const createNextApplication = (routeCount: number): SiteFiles => ({
  "package.json": '{ "dependencies": { "next": "*", "orm": "*" } }',
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
  "next.config.ts": "export default { reactStrictMode: true };\n",
  "app/layout.tsx":
    'export const metadata = { metadataBase: new URL("https://example.com") };\nexport default ({ children }) => <html>{children}</html>;\n',
  "app/robots.ts": `${GENERATOR.replace("admin", "section-7")}export const report = async () => (await import("@/lib/service-0")).load();\n`,
  ...generateFiles(SERVICE_COUNT, (n) => [
    `lib/service-${n}.ts`,
    `import { table } from "orm";\nimport { load as loadNext } from "./service-${(n + 1) % SERVICE_COUNT}";\n` +
      generateLines(
        40,
        (index) => `export const find${index} = (id: string) => table("t${index}").where({ id }).first();`,
      ) +
      'export const load = async () => (await find0("a")) ?? loadNext();\n',
  ]),
  ...generateFiles(routeCount, (n) => [
    `app/section-${n % 50}/page-${n}/page.tsx`,
    (n % 25
      ? 'export const metadata = { title: "A page" };\n'
      : `import { load } from "@/lib/service-${n % SERVICE_COUNT}";\nexport const generateMetadata = async () => ({ openGraph: { title: await load() } });\n`) +
      "export default () => <h1>A page</h1>;\n",
  ]),
  ...generateFiles(routeCount * 3, (n) => [
    `components/group-${n % 100}/part-${n}.tsx`,
    "export default () => <p />;\n",
  ]),
});

/** Sitemaps of 100,000 URLs each. */
export const createMillionUrlSite = (): SiteFiles => ({
  "public/robots.txt": RULES,
  ...generateFiles(10, (index) => [
    `public/sitemap-${index}.xml`,
    `<urlset>${generateLines(100_000, (n) => `<url><loc>https://example.com/section-${index}/topic-${n % 53}/item-${n}-blue-widget</loc></url>`)}</urlset>`,
  ]),
});
