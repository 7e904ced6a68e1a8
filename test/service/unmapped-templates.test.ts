import assert from "node:assert/strict";
import { runMemoryGate } from "../support/revisions.ts";

const TAG = '<meta name="robots" content="noindex">\n';
const TITLE = "<title>Shop</title>\n";
const RAILS = {
  Gemfile: 'gem "rails"\n',
  "config/application.rb": "",
  "config/routes.rb": 'Rails.application.routes.draw do\n  get "pricing", to: "pages#pricing"\nend\n',
  "app/views/layouts/application.html.erb": TITLE,
};
const DJANGO = { "manage.py": "import django\n", "shop/settings.py": "", "shop/urls.py": "urlpatterns = []\n" };
const LARAVEL = { artisan: "", "composer.json": '{ "require": { "laravel/framework": "12" } }', "routes/web.php": "" };
const THEME = { "style.css": "", "functions.php": "<?php", "single.php": "<?php", "header.php": TITLE };
const HUGO = { "hugo.toml": 'theme = "remote"\n', "content/a.md": "---\n---\n" };
const PARTIAL = "app/views/shared/_head.html.erb";
const WORDPRESS_HEADER = "wp-content/themes/shop/header.php";

type Files = Record<string, string>;
const CASES: Record<string, [base: Files, change: Record<string, string | null>, locations: string[]]> = {
  "a Rails partial": [{ ...RAILS, [PARTIAL]: TITLE }, { [PARTIAL]: TITLE + TAG }, [`${PARTIAL}:2`]],
  "a Rails helper call": [RAILS, { [PARTIAL]: '<%= tag.meta name: "robots", content: "noindex" %>' }, [`${PARTIAL}:1`]],
  "a Haml layout": [
    RAILS,
    { "app/views/layouts/shop.html.haml": "%head\n  %meta{ name: 'robots', content: 'noindex' }\n" },
    ["app/views/layouts/shop.html.haml:2"],
  ],
  "a Django template": [
    DJANGO,
    { "shop/templates/shop/parts/head.html": TAG },
    ["shop/templates/shop/parts/head.html:1"],
  ],
  "a Blade partial": [LARAVEL, { "resources/views/head.blade.php": TAG }, ["resources/views/head.blade.php:1"]],
  "a WordPress theme": [THEME, { "header.php": TITLE + TAG }, ["header.php:2"]],
  "a WordPress site": [
    { "wp-config.php": "", "index.php": "" },
    { [WORDPRESS_HEADER]: TAG },
    [`${WORDPRESS_HEADER}:1`],
  ],
  "a removed condition": [
    { ...RAILS, [PARTIAL]: `<% if @draft %>\n${TAG}<% end %>` },
    { [PARTIAL]: TAG },
    [`${PARTIAL}:1`],
  ],
  "an added condition": [{ ...RAILS, [PARTIAL]: TAG }, { [PARTIAL]: `<% if @draft %>\n${TAG}<% end %>` }, []],
  "a moved line": [{ ...RAILS, [PARTIAL]: TAG }, { [PARTIAL]: TITLE + TAG }, []],
  "a renamed file": [{ ...RAILS, [PARTIAL]: TAG }, { [PARTIAL]: null, "app/views/shared/_seo.html.erb": TAG }, []],
  "a tag outside production": [RAILS, { [PARTIAL]: `<% unless Rails.env.production? %>\n${TAG}<% end %>` }, []],
  "a comment": [RAILS, { [PARTIAL]: `<!-- ${TAG} -->` }, []],
  "a tag that allows indexing": [RAILS, { [PARTIAL]: '<meta name="robots" content="index, follow">' }, []],
  "an acknowledged tag": [RAILS, { [PARTIAL]: `<%# robots-lens-ignore: indexing-regression %>\n${TAG}` }, []],
  "an acknowledged Haml tag": [
    RAILS,
    {
      "app/views/_head.haml": "-# robots-lens-ignore: indexing-regression\n%meta{ name: 'robots', content: 'noindex' }",
    },
    [],
  ],
  "a test fixture": [RAILS, { "spec/fixtures/views/page.html.erb": TAG }, []],
  "an HTML file that is no template": [RAILS, { "doc/report.html": TAG }, []],
  "a new page": [RAILS, { "public/thanks.html": TAG }, []],
  "a site whose pages are all read": [{ "public/index.html": TITLE }, { "templates/head.njk": TAG }, []],
  "a layout whose condition no page meets": [
    HUGO,
    { "layouts/partials/extend_head.html": `{{ if .Params.hidden }}${TAG}{{ end }}` },
    [],
  ],
};

describe("a noindex in a template that renders no known page", () => {
  for (const [title, [base, change, locations]] of Object.entries(CASES)) {
    it(`gives ${locations.length > 0 ? "information" : "nothing"} for ${title}`, async () => {
      const diagnostics = (await runMemoryGate(base, change)).filter(({ code }) => code === "indexing-regression");
      assert.deepEqual(
        diagnostics.map(({ summary }) => summary),
        locations.map((location) => `information indexing-regression ${location}`),
      );
    });
  }
});
