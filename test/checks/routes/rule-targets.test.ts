import assert from "node:assert/strict";
import { getOfferedFixes } from "../../../server/src/checks/offered-fixes.ts";
import { Document } from "../../../server/src/robots/syntax/document.ts";
import { createEmptyFiles, createSitemapXml, getCheckReports } from "../../site/support.ts";
import { assertQuotes } from "../../support/fixture.ts";
import type { FileContents } from "../../support/memory-workspace.ts";

const createPageFiles = (directory: string, names: string, fileName: string) =>
  createEmptyFiles(names.replace(/\S+/g, (name) => `${directory}${name.replace(/\/$/, "")}/${fileName}`));

/** Creates a static site, whose page URLs have a trailing slash. */
const createStaticSite = (paths: string): FileContents => createPageFiles("public", `/ ${paths}`, "index.html");
/** Creates a Next.js project, whose page URLs have no trailing slash. */
const createNextSite = (paths: string): FileContents => ({
  "next.config.js": "module.exports = {};",
  ...createPageFiles("app", `/ ${paths}`, "page.js"),
});

/** The severity, then the paths that the message must quote. */
type ExpectedReport = [severity: string, ...paths: string[]];
type TestCase = [name: string, rules: string, files: FileContents, expected?: ExpectedReport, fixed?: string];

/** `expected` describes the only finding. If it is omitted, there must be no finding. */
function describeCheck(code: string, cases: TestCase[]) {
  describe(code, () => {
    for (const [name, rules, files, expected, fixed] of cases) {
      it(name, async () => {
        const text = `User-agent: *\n${rules}\n`;
        const reports = await getCheckReports(code, text, files);
        assert.deepEqual(
          reports.map(({ severity }) => severity),
          expected?.slice(0, 1) ?? [],
        );
        if (!expected) return;
        assertQuotes(reports[0].finding.message, expected.slice(1));
        const document = Document.parse(text);
        const after = document.applyEdits(getOfferedFixes(document, reports[0])[0].edits).text;
        if (fixed) assert.equal(after, `User-agent: *\n${fixed}\n`);
        assert.deepEqual(await getCheckReports(code, after, files), []);
      });
    }
  });
}

describeCheck("open-section-page", [
  [
    "warns of the page itself",
    "Disallow: /admin/",
    createNextSite("/admin /admin/users"),
    ["warning", "/admin"],
    "Disallow: /admin/\nDisallow: /admin$",
  ],
  [
    "handles a trailing wildcard and a general Allow",
    "Allow: /\nDisallow: /thanks/*",
    createNextSite("/thanks"),
    ["warning", "/thanks$"],
  ],
  [
    "recognises an optional catch-all",
    "Disallow: /studio/",
    createNextSite("/studio/[[...tool]]"),
    ["warning", "/studio"],
  ],
  [
    "names a dynamic route as it is",
    "Disallow: /*/admin/",
    createNextSite("/[team]/admin"),
    ["warning", "/:team/admin"],
  ],
  [
    "reports only information for what may be a public index",
    "Disallow: /people/",
    createNextSite("/people /people/[id]"),
    ["information"],
  ],
  [
    "ignores an index that the sitemap lists",
    "Disallow: /people/",
    { ...createNextSite("/people /people/[id]"), "public/sitemap.xml": createSitemapXml("/people") },
  ],
  ["ignores a page that is allowed by name", "Allow: /admin$\nDisallow: /admin/", createNextSite("/admin")],
  ["ignores a site that serves the slash", "Disallow: /admin/", createStaticSite("/admin")],
  ["ignores a section without a page of its own", "Disallow: /admin/", createNextSite("/admin/users")],
  [
    "ignores a page with noindex",
    "Disallow: /admin/",
    { ...createNextSite(""), "app/admin/page.js": 'export const metadata = { robots: "noindex" };' },
  ],
]);

describeCheck("missed-locale", [
  [
    "adds a rule for each language",
    "Disallow: /settings/",
    createStaticSite("/en/settings /pt-BR/settings"),
    ["warning", "/en/settings/"],
    "Disallow: /settings/\nDisallow: /en/settings/\nDisallow: /pt-BR/settings/",
  ],
  [
    "finds the one that is left",
    "Disallow: /cart/\nDisallow: /en/cart/",
    createStaticSite("/cart /en/cart /fr/cart"),
    ["warning", "/fr/cart/"],
  ],
  [
    "recognises a placeholder for the language",
    "Disallow: /settings/",
    createNextSite("/[lang]/settings"),
    ["warning", "/:lang/settings"],
    "Disallow: /settings/\nDisallow: /*/settings",
  ],
  [
    "finds an HTML file",
    "Disallow: /cart/",
    { ...createStaticSite(""), ...createEmptyFiles("public/de/cart.html") },
    ["warning", "/de/cart.html"],
  ],
  [
    "ignores a placeholder after an optional language",
    "Disallow: /orders",
    { "remix.config.js": "", "app/routes/($locale).$shop.orders.tsx": "export default 1;" },
  ],
  ["ignores other placeholders", "Disallow: /settings/", createNextSite("/[team]/settings")],
  ["ignores rules that list the languages", "Disallow: /cart\nDisallow: /en/cart", createNextSite("/[lang]/cart")],
  ["ignores other directories", "Disallow: /settings/", createStaticSite("/docs/settings /go/settings")],
  [
    "ignores a rule for endpoints",
    "Disallow: /api/",
    { ...createNextSite("/en/api"), ...createEmptyFiles("app/api/items/route.js") },
  ],
]);

describeCheck("near-miss", [
  [
    "finds a route group's name taken for a segment",
    "Disallow: /auth/login",
    createNextSite("/(auth)/login"),
    ["warning", "/login"],
  ],
  ["ignores a rule for a route group itself", "Disallow: /(auth)/", createNextSite("/(auth)/login")],
  [
    "finds a missing hyphen",
    "Disallow: /thankyou/",
    createStaticSite("/thank-you"),
    ["warning", "/thankyou/"],
    "Disallow: /thank-you/",
  ],
  [
    "finds a plural",
    "Disallow: /shop/orders/",
    createStaticSite("/shop/order/1"),
    ["warning"],
    "Disallow: /shop/order/",
  ],
  [
    "finds swapped letters",
    "Disallow: /dashbaord",
    createNextSite("/dashboard/[id]"),
    ["warning", "/dashboard/:id"],
    "Disallow: /dashboard",
  ],
  [
    "finds an extension",
    "Disallow: /signin/",
    { ...createStaticSite(""), ...createEmptyFiles("public/signin.html") },
    ["warning"],
    "Disallow: /signin.html",
  ],
  ["finds a route group", "Disallow: /(shop)/cart", createNextSite("/(shop)/cart"), ["warning"], "Disallow: /cart"],
  ["finds an Allow that unblocks nothing", "Allow: /princing/\nDisallow: /", createStaticSite("/pricing"), ["warning"]],
  ["ignores another word", "Disallow: /login", createNextSite("/sign-in")],
  ["ignores another parent path", "Disallow: /login", createNextSite("/auth/login")],
  [
    "is silent beside middleware",
    "Disallow: /signin",
    { ...createNextSite("/sign-in"), ...createEmptyFiles("middleware.js") },
  ],
  ["is silent beside a dynamic route", "Disallow: /signin", createNextSite("/sign-in /[slug]")],
  ["ignores a rule that has a page", "Disallow: /order/", createStaticSite("/order /orders")],
  [
    "ignores different words and numbers",
    "Disallow: /store/\nDisallow: /news/\nDisallow: /archive2/",
    createStaticSite("/story /new /archive"),
  ],
  ["ignores a page that another rule blocks", "Disallow: /signin/\nDisallow: /sign-in/", createStaticSite("/sign-in")],
]);

describeCheck("caught-sibling", [
  [
    "warns of another word",
    "Disallow: /auth",
    createNextSite("/auth/login /authors /authors/ada"),
    ["warning", "/authors"],
    "Disallow: /auth/\nDisallow: /auth$",
  ],
  [
    "reports only information for a related name",
    "Disallow: /api",
    { ...createNextSite("/api-docs"), ...createEmptyFiles("app/api/items/route.js") },
    ["information"],
  ],
  [
    "reports only information when the rule has no page of its own",
    "Disallow: /cart",
    createStaticSite("/cartoons"),
    ["information"],
  ],
  [
    "ignores an intentional prefix",
    "Disallow: /draft-\nDisallow: /admin",
    createStaticSite("/draft-one /admin /admin-panel"),
  ],
  ["ignores a sibling with a rule of its own", "Disallow: /auth\nAllow: /authors", createStaticSite("/auth /authors")],
]);

describeCheck("short-prefix", [
  [
    "names real pages",
    "Disallow: /p",
    createStaticSite("/p/1 /press"),
    ["warning", "/press/"],
    "Disallow: /p/\nDisallow: /p$",
  ],
  ["names no page if none is known", "Disallow: /c*", {}, ["information", "/c"], "Disallow: /c/\nDisallow: /c$"],
  [
    "ignores patterns that are not short word prefixes",
    "Disallow: /wp\nDisallow: /p/\nDisallow: /p$\nDisallow: /api\nAllow: /a",
    {},
  ],
]);

describeCheck("allow-only", [
  [
    "names a page that is still allowed",
    "Allow: /new/",
    createStaticSite("/new /old"),
    ["information", "/old/"],
    "Allow: /new/\nDisallow: /",
  ],
  ["ignores a group that allows everything", "Allow: /\nAllow: /new/", createStaticSite("/new /old")],
  ["ignores a group with a Disallow", "Allow: /new/\nDisallow:", createStaticSite("/new /old")],
  ["ignores a list of every page", "Allow: /$\nAllow: /new/", createStaticSite("/new")],
]);

describeCheck("home-not-allowed", [
  [
    "names an allowed page",
    "Allow: /team/\nDisallow: /",
    createStaticSite("/team"),
    ["information", "/team/"],
    "Allow: /team/\nAllow: /$\nDisallow: /",
  ],
  ["needs no page list", "Allow: /team/\nDisallow: /", {}, ["information", "/team/"]],
  ["warns of a rule for the home page alone", "Disallow: /$", {}, ["warning"]],
  ["ignores a site whose pages are all blocked", "Allow: /ads.txt\nDisallow: /", createStaticSite("/team")],
]);

const createRailsSite = (...paths: string[]): FileContents => ({
  "config/routes.rb": `Rails.application.routes.draw do\n${paths.map((path) => `get ${path}, to: "a#b"\n`).join("")}end`,
});

describeCheck("caught-route", [
  [
    "reports a wildcard rule that reaches a parameter",
    "Disallow: */tor*",
    createRailsSite('"tor"', '"body/:name"'),
    ["information", "/body/:name", "/body/tor-example"],
    "Disallow: */tor/\nDisallow: */tor$",
  ],
  [
    "reports a short route beside a parameter, in any framework",
    "Disallow: /users/new",
    createNextSite("/users/new /users/[name]"),
    ["information", "/users/new-example"],
  ],
  ["accepts an anchored rule", "Disallow: */tor$\nDisallow: */tor/", createRailsSite('"tor"', '"body/:name"')],
  ["accepts a rule that is meant for the parameter", "Disallow: /*/draft", createRailsSite('"blog/:slug"')],
  ["accepts a route that is blocked anyway", "Disallow: */tor\nDisallow: /b/", createRailsSite('"tor"', '"b/:name"')],
  ["accepts an identifier", "Disallow: /*/edit", createRailsSite('"a/:id"', '"a/:id/edit"')],
  ["accepts a constraint", "Disallow: */tor", createRailsSite('"tor"', String.raw`"a/:name", name: /\d+/`)],
  [
    "accepts a word that starts no name",
    "Disallow: /admin\nDisallow: /api\nDisallow: */signin",
    createRailsSite('"admin"', '"api"', '"signin"', '":slug"'),
  ],
]);

describeCheck("missing-sitemap", [
  ["accepts one that a server may write", "Sitemap: https://example.com/sitemap.xml", createRailsSite('"a"')],
]);
