import assert from "node:assert/strict";
import { Project } from "../../server/src/frameworks/project.ts";
import { detectFramework } from "../../server/src/frameworks/registry.ts";
import { Cache } from "../../server/src/workspace/cache.ts";
import { createEmptyFiles, loadTestSite } from "../site/support.ts";
import { type FileContents, getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";
import { createContentFile } from "./support.ts";

const formatPageUrls = ({ pages, patterns }) => [...pages.urls, ...patterns.map(({ url }) => url)].join(" ");
const NO_TAXONOMIES = "disableKinds: [taxonomy, term]";

describe("a content or server framework", () => {
  it("is not Hugo for a CI workflow named hugo.yaml", async () => {
    const detectName = async (files: FileContents) =>
      new Cache(new MemoryWorkspace(files)).read(
        async (context) => (await detectFramework(await Project.load(context, getProjectUri())))?.name,
      );
    assert.equal(await detectName({ "hugo.yaml": "jobs: {}", "lint.yaml": "" }), undefined);
    assert.equal(await detectName({ "hugo.yaml": "", "content/a.md": "" }), "Hugo");
  });

  // Each case has the framework name, the robots.txt path, the other files and the expected pages.
  const projects: Record<string, [string, string, FileContents, string]> = {
    "Hugo with config.yaml": [
      "Hugo",
      "static/robots.txt",
      { "config.yaml": NO_TAXONOMIES, ...createEmptyFiles("content/a.md public/b/index.html public/index.html") },
      "/ /a/ /b/",
    ],
    "Hugo with a config directory": [
      "Hugo",
      "layouts/robots.txt",
      { "config/_default/config.yml": NO_TAXONOMIES, "content/a.md": "" },
      "/ /a/",
    ],
    "Hugo with slugs on sections": [
      "Hugo",
      "static/robots.txt",
      {
        "hugo.yaml": NO_TAXONOMIES,
        "content/products/_index.md": createContentFile("slug: shop"),
        "content/products/tv/_index.md": createContentFile("slug: screens"),
        ...createEmptyFiles("content/products/tv/large/a.md"),
      },
      "/ /shop/ /shop/screens/ /shop/screens/large/a/",
    ],
    "Docusaurus with a URL for each locale": [
      "Docusaurus",
      "static/robots.txt",
      {
        "docusaurus.config.js": `export default { url: "https://example.com", presets: [["classic", { blog: false }]],
          i18n: { defaultLocale: "en", locales: ["en", "fr", "de", "es"],
            localeConfigs: { fr: { url: "https://fr.example.com", baseUrl: "/" }, de: { baseUrl: "/deutsch/" } } } };`,
        "docs/a.md": "",
      },
      "/deutsch/docs/a /docs/a /es/docs/a",
    ],
    "VitePress with its sources above its config": [
      "VitePress",
      "public/robots.txt",
      { "docs/.vitepress/config.js": 'export default { srcDir: ".." };', ...createEmptyFiles("index.md guide/a.md") },
      "/ /guide/a.html",
    ],
    "a Hugo theme's template": [
      "Hugo",
      "themes/t/layouts/robots.txt",
      { "hugo.yaml": `theme: t\n${NO_TAXONOMIES}`, ...createEmptyFiles("themes/t/theme.toml themes/t/hugo.toml") },
      "/",
    ],
    "unbuilt Jekyll": [
      "Jekyll",
      "robots.txt",
      {
        ...createEmptyFiles("_config.yml index.html notes.md"),
        "a.html": createContentFile("permalink: /b/"),
        "c.html": createContentFile("published: false"),
      },
      "/ /b/",
    ],
    "built Jekyll": [
      "Jekyll",
      "robots.txt",
      {
        ...createEmptyFiles("_config.yml _site/index.html _site/b/index.html"),
        "a.html": createContentFile("permalink: /b/"),
      },
      "/ /b/",
    ],
    "Jekyll on GitHub Pages": [
      "Jekyll",
      "robots.txt",
      createEmptyFiles("_config.yml CNAME README.md LICENSE.md notes.md"),
      "/ /notes.html",
    ],
    "Jekyll with archives": [
      "Jekyll",
      "robots.txt",
      {
        "_config.yml": "permalink: none\nplugins: [jekyll-archives]\njekyll-archives: { enabled: [year, tags] }",
        "_posts/2020-01-02-a.md": createContentFile("tags: [Big News]"),
      },
      "/2020/ /a.html /tag/big-news/",
    ],
    "Eleventy with public/": [
      "Eleventy",
      "public/robots.txt",
      {
        "eleventy.config.js":
          'module.exports = (c) => { c.addPassthroughCopy({ public: "." }); return { dir: { input: "src" } }; };',
        ...createEmptyFiles("src/a.md _site/index.html"),
      },
      "/ /a/",
    ],
    "Eleventy with a computed permalink": [
      "Eleventy",
      "robots.txt",
      {
        ".eleventy.js": "",
        "a/a.11tydata.js":
          "module.exports = { eleventyComputed: { permalink: (data) => (data.draft ? false : data.lang ? '/' + data.lang + '/' + data.page.fileSlug + '/' : data.permalink) } };",
        "a/x.md": createContentFile("lang: fr", "draft: false"),
        "a/y.md": createContentFile("draft: true"),
        "a/z.md": "",
      },
      "/a/z/ /fr/x/",
    ],
    "Eleventy with a template": [
      "Eleventy",
      "src/meta/robots.njk",
      {
        ...createEmptyFiles(".eleventy.js src/index.md"),
        "src/meta/robots.njk": createContentFile("permalink: /robots.txt"),
      },
      "/",
    ],
    "Docusaurus with its default slashes": [
      "Docusaurus",
      "static/robots.txt",
      {
        "docusaurus.config.ts":
          'export default { presets: [["classic", { docs: { routeBasePath: "/" } }]], themes: [require.resolve("@easyops-cn/docusaurus-search-local")] };',
        ...createEmptyFiles("docs/a.md docs/b/index.md src/pages/c.tsx"),
      },
      "/a /b/ /c /search",
    ],
    VitePress: [
      "VitePress",
      "docs/public/robots.txt",
      createEmptyFiles("docs/.vitepress/config.mts docs/index.md docs/a.md"),
      "/ /a.html",
    ],
    "MkDocs with files for URLs": [
      "MkDocs",
      "docs/robots.txt",
      {
        "mkdocs.yml": "use_directory_urls: false\nexclude_docs: |\n  drafts/\n",
        ...createEmptyFiles("docs/a.md docs/drafts/b.md docs/drafts/c.html"),
      },
      "/a.html",
    ],
    "MkDocs with translations": [
      "MkDocs",
      "docs/robots.txt",
      {
        "mkdocs.yml": "plugins:\n- i18n:\n    languages: [{ locale: en, default: true }, { locale: fr }]",
        ...createEmptyFiles("docs/a.md docs/b.fr.md"),
      },
      "/a/ /fr/a/ /fr/b/",
    ],
    "MkDocs with a blog": [
      "MkDocs",
      "docs/robots.txt",
      {
        "mkdocs.yml": "plugins: [blog]",
        "docs/blog/posts/a.md": "---\ndate: 2024-01-02\ncategories: [News]\n---\n# Hello, you!",
      },
      "/blog/ /blog/2024/01/02/hello-you/ /blog/archive/2024/ /blog/category/news/",
    ],
    Hexo: [
      "Hexo",
      "source/robots.txt",
      createEmptyFiles("_config.yml scaffolds/post.md source/_posts/a.html public/index.html"),
      "/",
    ],
    Zola: [
      "Zola",
      "templates/robots.txt",
      { "config.toml": 'base_url = "https://example.com"', ...createEmptyFiles("content/a.md public/index.html") },
      "/",
    ],
    Rails: ["Rails", "app/views/pages/robots.text.erb", createEmptyFiles("config/routes.rb public/500.html"), ""],
    Laravel: [
      "Laravel",
      "public/robots.txt",
      createEmptyFiles("artisan public/index.php resources/views/robots.blade.php"),
      "/",
    ],
    Django: ["Django", "shop/templates/robots.txt", createEmptyFiles("manage.py shop/templates/base.html"), ""],
    Flask: ["Flask", "static/robots.txt", createEmptyFiles("app.py static/a.html"), ""],
  };
  for (const [name, [framework, robots, files, pages]] of Object.entries(projects)) {
    it(`is detected as ${name}`, async () => {
      const site = await loadTestSite(files, robots);
      assert.deepEqual(
        [site.framework?.name, site.robotsFiles[0]?.uri.path, formatPageUrls(site), site.problems],
        [framework, `/project/${robots}`, pages, []],
      );
    });
  }

  const invalidFileCases: [string, FileContents, string][] = [
    ["hugo.toml", { "hugo.toml": "baseURL = ", "content/ok.md": "" }, "/ok/"],
    [
      "content/bad.md",
      { "hugo.toml": "", "content/bad.md": createContentFile("title: [open"), "content/ok.md": "" },
      "/ok/",
    ],
    ["hugo.yaml", { "hugo.yaml": "a: &a { b: *a }", "content/ok.md": "" }, "/ok/"],
    ["_config.yml", { "_config.yml": "a: b: c", "ok.md": createContentFile() }, "/ok.html"],
    ["mkdocs.yml", { "mkdocs.yml": "nav: [", "docs/ok.md": "" }, "/ok/"],
    ["docusaurus.config.js", { "docusaurus.config.js": "module.exports = {", "docs/ok.md": "" }, "/docs/ok"],
    [".vitepress/config.ts", { ".vitepress/config.ts": "export default {", "ok.md": "" }, "/ok.html"],
    ["a/a.json", { ".eleventy.js": "", "a/a.json": "{", "a/ok.md": "" }, "/a/ok/"],
  ];
  for (const [path, files, url] of invalidFileCases) {
    it(`reports an invalid ${path}, and uses the other files`, async () => {
      const site = await loadTestSite(files, "robots.txt");
      assert.deepEqual(
        site.problems.map(({ uri, message }) => [uri?.path, message.includes(`${path} is not used: `)]),
        [[`/project/${path}`, true]],
      );
      assert.deepEqual([site.pages.urls.includes(url), site.isComplete], [true, false]);
    });
  }

  const incompleteCases: [string, string, FileContents][] = [
    ["hugo.toml", "", { "hugo.toml": 'theme = "elsewhere"' }],
    ["hugo.toml", "", { "content/books/_content.gotmpl": "" }],
    ["_config.yml", "plugins: [jekyll-seo-tag]", { "_plugins/pages.rb": "" }],
    ["_config.yml", "", { Gemfile: 'gem "jekyll-polyglot"' }],
    ["mkdocs.yml", "plugins: [search]", { "mkdocs.yml": "plugins: [gen-files]" }],
    [
      ".vitepress/config.js",
      "export default {}",
      { ".vitepress/config.js": "export default { rewrites: (id) => id }" },
    ],
    [
      "docusaurus.config.js",
      'export default { presets: ["classic"] }',
      { "docusaurus.config.js": 'export default { plugins: ["./own"] }' },
    ],
    [
      ".eleventy.js",
      "module.exports = (c) => {};",
      { ".eleventy.js": 'module.exports = (c) => { c.addPlugin(require("other")); };' },
    ],
  ];
  for (const [path, config] of Object.entries({
    "mkdocs.yml": "docs_dir: missing",
    ".vitepress/config.js": 'export default { srcDir: "missing" };',
  })) {
    it(`reports a missing source directory in ${path}`, async () => {
      const { problems, isComplete } = await loadTestSite({ [path]: config }, "robots.txt");
      assert.deepEqual([problems.map(({ uri }) => uri?.path), isComplete], [[`/project/${path}`], false]);
    });
  }

  for (const [path, config, extraFiles] of incompleteCases) {
    it(`has a complete page list with ${path}, but not with ${JSON.stringify(extraFiles)}`, async () => {
      assert.equal(
        (await loadTestSite({ [path]: config, "docs/a.md": createContentFile() }, "robots.txt")).isComplete,
        true,
      );
      assert.equal(
        (await loadTestSite({ [path]: config, "docs/a.md": createContentFile(), ...extraFiles }, "robots.txt"))
          .isComplete,
        false,
      );
    });
  }
});
