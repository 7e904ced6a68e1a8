import assert from "node:assert/strict";
import * as fc from "fast-check";
import { getHover } from "../../server/src/features/hover/hover.ts";
import { getSourceHover as hoverInSource } from "../../server/src/features/source-mapping.ts";
import { createUrlTester } from "../../server/src/features/test-urls.ts";
import { Document } from "../../server/src/robots/syntax/document.ts";
import { parseTextSource } from "../../server/src/site/sources/source.ts";
import { createEmptyFiles, loadTestSite } from "../site/support.ts";
import {
  createFeatureContext,
  createTestSite,
  parseExampleRows,
  parseWithCursor,
  ROBOTS_URI,
  ROUTE_SOURCE_URI,
} from "../support/features.ts";
import { forAll } from "../support/property.ts";
import { createRuleLineArbitrary, realisticPattern, smallAlphabetPattern } from "../support/robots-arbitraries.ts";

function getHoverTextWithContext(context, ...lines) {
  const { document, position } = parseWithCursor(...lines);
  return hoverInSource(parseTextSource(undefined, document), position, createFeatureContext(context))?.contents.value;
}
const getHoverText = (...lines) => getHoverTextWithContext({}, ...lines);
const getDisallowHoverText = (path) => getHoverText("User-agent: *", `Disallow: $0${path}`);
const getVerdicts = (text) => parseExampleRows(text).map(({ verdict, url }) => `${verdict} ${url}`);
const assertHasRows = (text, ...rows) =>
  assert.deepEqual(
    rows.filter((row) => !getVerdicts(text).includes(row)),
    [],
    text,
  );

describe("hover on a rule", () => {
  const bob = ["User-agent: *", "Disallow: /b$0ob", "Allow: /bob/cv/", "", "User-agent: Googlebot", "Disallow: /tmp/"];

  it("describes the rule, gives examples, and names who ignores it", () => {
    assert.equal(
      getHoverText(...bob),
      [
        "**Blocks every URL that starts with `/bob`**.",
        "",
        "| Verdict | URL | Why |",
        "| :-- | :-- | :-- |",
        "| ⛔ blocked | `/bob` |  |",
        `| ✅ allowed | \`/bob/cv/\` | [line 3](${ROBOTS_URI}#L3) is longer and wins |`,
        "| ⛔ blocked | `/bob-news` | a prefix, not a folder |",
        "| ✅ allowed | `/Bob` | letter case counts |",
        "| ✅ allowed | `/archive/bob` | matching starts at the first slash |",
        "",
        `Googlebot ignores this rule: it has its own group ([line 5](${ROBOTS_URI}#L5)).`,
      ].join("\n"),
    );
  });

  for (const [path, description] of [
    ["/", "the whole site"],
    ["*", "the whole site"],
    ["/$", "only the home page"],
    ["/a$", "only the URL `/a`"],
    ["/*.pdf$", "every URL that ends with `.pdf`"],
    ["/*?sort=", "every URL that contains `?sort=`"],
    ["/a*b*c$", "every URL that starts with `/a`, later contains `b` and ends with `c`"],
    ["", "nothing"],
    ["drafts/", "nothing"],
    ["https://example.com/a", "nothing"],
    ["/a b", "nothing"],
  ]) {
    it(`says that "${path}" blocks ${description}`, () =>
      assert.equal(getDisallowHoverText(path).split("**")[1], `Blocks ${description}`));
  }

  it("shows the surprising URLs", () => {
    assertHasRows(getDisallowHoverText("/*.pdf$"), "blocked /docs/file.pdf", "allowed /file.pdf?v=2");
    assertHasRows(getDisallowHoverText("/*?sort="), "blocked /page?sort=1&b=2", "allowed /page?a=1&sort=1");
    assertHasRows(getDisallowHoverText("/*&sort="), "blocked /page?a=1&sort=1", "allowed /page?sort=1");
    assertHasRows(getDisallowHoverText("/*sort="), "blocked /page?mysort=1");
    assertHasRows(getDisallowHoverText("/*?page=1"), "blocked /page?page=10");
    assertHasRows(getDisallowHoverText("/*/print/"), "blocked /blog/print/", "allowed /print/");
    assertHasRows(getDisallowHoverText("/a b"), "allowed /a%20b");
  });

  it("shows what an Allow is an exception to", () => {
    assertHasRows(
      getHoverText("User-agent: *", "Disallow: /admin/", "Allow: $0/admin/ajax"),
      "allowed /admin/ajax",
      "blocked /admin/",
    );
  });

  it("explains a tie", () => {
    assert.match(getHoverText("User-agent: *", "Disallow: $0/a", "Allow: /a"), /allowed \| `\/a` \|.*Allow wins a tie/);
  });

  it("does not say that a crawler ignores a rule that its own group repeats", () => {
    assert.doesNotMatch(
      getHoverText("User-agent: *", "Disallow: $0/a", "User-agent: bingbot", "Disallow: /a"),
      /ignore/,
    );
  });

  it("includes the crawler's other groups", () => {
    const text = getHoverText("User-agent: MJ12bot", "Disallow: $0/a", "User-agent: MJ12bot", "Allow: /a/b");
    assert.match(text, / for MJ12bot\./);
    assertHasRows(text, "blocked /a", "allowed /a/b");
  });

  it("says why a rule has no effect", () => {
    const padding = "#".repeat(512_000);
    assert.match(getHoverText("Disallow: $0/a", "User-agent: *"), /nothing\*\*: no `User-agent`/);
    assert.match(getHoverText("User-agent: bingbot", "Dissallow: $0/a"), /nothing for bingbot\*\*.*only Google/);
    assert.match(getHoverText("User-agent: Diffbot", "Allow: $0/a"), /it ignores `Allow`/);
    assert.match(getHoverText("User-agent: Googlebot", padding, "Disallow: $0/a"), /nothing for Googlebot.*500 KiB/);
    assert.match(getHoverText("User-agent: *", padding, "Disallow: $0/a"), /Google .*500 KiB/);
  });

  it("gives no verdict that template code could change, and nothing on that code", () => {
    const text = getHoverText("User-agent: *", "Disallow: $0/a", "{% if x %}", "Allow: /a", "{% endif %}");
    assert.match(text, /undetermined \| `\/a` \| it depends on `\{% if x %\}`/);
    assert.doesNotMatch(text, /blocked/);
    assert.equal(getDisallowHoverText("/{{ path }}"), undefined);
  });

  const getSiteRows = (urls, ...lines) =>
    parseExampleRows(getHoverTextWithContext({ site: createTestSite(urls) }, "User-agent: *", ...lines)).map(
      ({ verdict, url, why }) => `${verdict} ${url} ${why.replace(/\[(.*?)\]\(.*?\)/g, "$1")}`,
    );
  const album = Array.from({ length: 30 }, (_, index) => `/bob/album-${index}`);

  it("links a route to the line that declares it", () => {
    const route = { url: "/bob", kind: "page", source: ROUTE_SOURCE_URI, line: 4 };
    const site = createTestSite(["/bob"], { findRouteByUrl: () => route });
    assert.ok(getHoverTextWithContext({ site }, ...bob).includes(`(${ROUTE_SOURCE_URI}#L5)`));
  });

  it("leads with the site's own pages, the surprising ones first, and links each to its file", () => {
    const urls = ["/", ...album, "/bob/cv/", "/bob/me.png", "/bobsleigh"];
    assert.deepEqual(getSiteRows(urls, ...bob.slice(1)), [
      "blocked /bobsleigh your page: a prefix, not a folder",
      "allowed /bob/cv/ your page: line 3 is longer and wins",
      "blocked /bob/album-0 your page",
      "blocked /bob/album-1 your page",
      "blocked /bob/album-10 your page",
    ]);
    const text = getHoverTextWithContext({ site: createTestSite(urls) }, ...bob);
    assert.match(text, /^\*\*Blocks every URL that starts with `\/bob`\*\*: 32 of your 33 pages and 1 asset\.\n/);
    assert.ok(text.includes(`[your page](${ROUTE_SOURCE_URI})`));
  });

  it("keeps a row for the other verdict, and shows the page that a directory rule does not match", () => {
    assert.equal(getSiteRows(album, "Disallow: $0/bob/").at(-1), "allowed /bob it lacks the final slash");
    assert.equal(
      getSiteRows([...album, "/bob"], "Disallow: $0/bob/")[0],
      "allowed /bob your page: it lacks the final slash",
    );
  });

  it("tells dynamic pages, endpoints and assets apart", () => {
    const urls = ["/a.png", "/api/cart", "/api/user/:id", "/:page", "/blog/:slug", "/:locale/help"];
    assert.equal(getSiteRows(urls, "Disallow: $0/blog/")[0], "blocked /blog/:slug your dynamic page");
    assert.equal(getSiteRows(urls, "Disallow: $0/en/help")[0], "blocked /en/help your dynamic page");
    assert.deepEqual(getSiteRows(urls, "Disallow: $0/a").slice(0, 3), [
      "blocked /api/cart your endpoint: a prefix, not a folder",
      "blocked /a.png your asset",
      "blocked /api/user/:id your dynamic endpoint: a prefix, not a folder",
    ]);
  });

  it("gives no count where no known URL matches", () => {
    const site = createTestSite(["/", "/blog/:slug"]);
    for (const path of ["/*?a=", "/search", "/*.pdf$"]) {
      assert.doesNotMatch(getHoverTextWithContext({ site }, "User-agent: *", `Disallow: $0${path}`), /your/);
    }
  });

  it("says that a wildcard matches no page, and does not call the rule unused", () => {
    const getSentence = (urls) =>
      getHoverTextWithContext({ site: createTestSite(urls) }, "User-agent: *", "Disallow: $0/*.pdf$").split("\n")[0];
    assert.match(getSentence(["/", "/a"]), /: none of your 2 pages, though other URLs may match\.$/);
    assert.match(getSentence(["/", "/a", "/a.pdf"]), /: 1 asset, and none of your 2 pages\.$/);
    assert.match(getSentence(["/", "/blog/:slug"]), /: no known page, though other URLs may match\.$/);
    assert.match(getSentence(["/a.png"]), /\*\*\.$/);
  });

  it("does not contradict the verdict of a URL that another line decides", () => {
    const text = getHoverText("User-agent: *", "Disallow: $0/*.pdf$", "Disallow: /*?");
    assert.match(text, /blocked \| `\/file.pdf\?v=2` \| `\$` does not match a query, but \[line 3\]\S* blocks it/);
  });

  it("has fewer rows for each diagnostic above it, and then only its first sentence", () => {
    const diagnostic = { message: "word ".repeat(25), source: "robots-lens", code: "a-check" };
    const texts = [0, 1, 2, 3, 4].map((length) =>
      getHoverTextWithContext({ diagnostics: Array.from({ length }, () => diagnostic) }, ...bob),
    );
    assert.deepEqual(
      texts.map((text) => parseExampleRows(text).length),
      [5, 4, 2, 0, 0],
    );
    assert.equal(texts.at(-1), "**Blocks every URL that starts with `/bob`**.");
  });

  it("says first that production does not serve a line", () => {
    const getFirstParagraph = (productionPath, otherPath) =>
      getHoverText(
        "User-agent: *",
        '{% if jekyll.environment == "production" %}',
        `Disallow: ${productionPath}`,
        "{% else %}",
        `Disallow: ${otherPath}`,
        "{% endif %}",
      ).split("\n")[0];
    assert.match(getFirstParagraph("/admin/", "$0/"), /^\*\*Not served in production\*\*.*jekyll\.environment/);
    assert.match(getFirstParagraph("$0/admin/", "/"), /^\*\*Blocks/);
  });

  it("names the file of a line that is in another one", () => {
    const { document, position } = parseWithCursor(...bob);
    const mapLine = (line) => ({ uri: "file:///site/_rules_.ts", line });
    const { value } = getHover(document, position, createFeatureContext({ mapLine })).contents;
    assert.ok(value.includes("[line 3 of \\_rules\\_.ts](file:///site/_rules_.ts#L3)"), value);
  });

  it("has fewer rows where long URLs would not fit", () => {
    assert.equal(parseExampleRows(getDisallowHoverText(`/${"long-".repeat(20)}/`)).length, 4);
  });

  it("links to commands in our own client", () => {
    const uri = "file:///my%20site%20(old)/robots.txt";
    const text = getHoverTextWithContext({ uri, hasCommands: true, site: createTestSite(["/bob"]) }, ...bob);
    const getCommandArguments = (command) =>
      JSON.parse(decodeURIComponent(text.split(`(command:${command}?`)[1].split(")")[0]));
    assert.deepEqual(getCommandArguments("robotsLens.goToLine"), [uri, 2]);
    assert.deepEqual(getCommandArguments("robotsLens.openTester"), [{ uri, line: 1 }]);
  });

  it("gives each example the verdict that it shows", () => {
    const rules = fc.array(createRuleLineArbitrary(fc.oneof(realisticPattern, smallAlphabetPattern)), {
      minLength: 1,
      maxLength: 6,
    });
    return forAll(fc.tuple(fc.constantFrom("*", "Googlebot", "bingbot", "Diffbot"), rules), ([agent, lines]) => {
      const document = Document.parse([`User-agent: ${agent}`, ...lines].join("\n"));
      const test = createUrlTester(document, { agent, reading: agent === "*" ? "google" : undefined });
      const text = getHover(document, { line: 1, character: lines[0].indexOf(" ") + 1 }, createFeatureContext())
        .contents.value;
      const rows = parseExampleRows(text);
      assert.ok(rows.length <= 5 && (rows.length > 0 || /\\\**\|/.test(lines[0])), text);
      for (const { url, verdict } of rows)
        assert.equal(test(`https://example.com${url}`).allowed, verdict === "allowed", `${url}\n${text}`);
    });
  });
});

describe("hover elsewhere", () => {
  it("explains a field", () => {
    assert.match(
      getHoverText("Dis$0allow: /a"),
      /stay in search results.*`noindex`.*Honoured by Google.*\[Source\]\(https:/s,
    );
    assert.match(getHoverText("Dis$0sallow: /a"), /Google reads `Dissallow`/);
  });

  it("describes a crawler, its groups and its visits", () => {
    const context = { visits: new Map([["gptbot", 1204]]) };
    const text = getHoverTextWithContext(
      context,
      "User-agent: gpt$0bot",
      "Disallow: /a",
      "User-agent: GPTBot",
      "Disallow: /b",
    );
    assert.match(text, /GPTBot\*\*: OpenAI, AI training.*line 1.*line 3.*1,204 requests.*openai\.com/s);
    assert.doesNotMatch(text, /web server/);
  });

  it("says where only the web server can keep a crawler out", () => {
    for (const name of ["Bytespider", "EmailSiphon", "FooBot"]) {
      assert.match(getHoverText(`User-agent: $0${name}`), /only the web server can keep it out/);
    }
  });

  it("keeps a crawler's name as text", () => {
    assert.match(getHoverText("User-agent: $0[a](command:b)<img>"), /^\*\*\\\[a\\\]\(command:b\)\\<img\\>\*\*/);
  });

  it("lists who falls to * and who ignores it", () => {
    const [, wildcardParagraph, namedParagraph, ignoringParagraph] = getHoverText(
      "User-agent: $0*",
      "Allow: /",
      "User-agent: Googlebot",
    ).split("\n\n");
    assert.match(wildcardParagraph, /^Fall to this group: bingbot/);
    assert.match(namedParagraph, /: Googlebot and Applebot\.$/);
    assert.match(ignoringParagraph, /AdsBot-Google/);
  });

  it("turns a delay into requests a day", () => {
    assert.match(getHoverText("Crawl-delay: 1$00"), /At most 8,640 requests a day.*Bing.*not Google/s);
    assert.match(getHoverText("Crawl-delay: $0.5"), /172,800/);
    assert.match(getHoverText("Crawl-delay: $0ten"), /Not a plain number/);
  });

  it("is silent in a comment, in front matter, on an unknown field and outside the text", () => {
    assert.equal(getHoverText("Disallow: /a # no$0te"), undefined);
    assert.equal(getHoverText("---", "site$0map: false", "---"), undefined);
    assert.equal(getHoverText("Ban$0ana: 1"), undefined);
    assert.equal(getHover(Document.parse("Allow: /"), { line: 9, character: 0 }, createFeatureContext()), undefined);
  });
});

describe("hover on a site whose pages are in a database", () => {
  it("says that its pages are not known, whether or not the rule matches a known one", async () => {
    const site = await loadTestSite(createEmptyFiles("index.php wp-config.php"), "robots.txt");
    for (const path of ["/", "/blog/"])
      assert.match(getHoverTextWithContext({ site }, "User-agent: *", `Disallow: $0${path}`), /WordPress.* database/);
  });
});
