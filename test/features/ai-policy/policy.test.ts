import assert from "node:assert/strict";
import * as fc from "fast-check";
import { aiPurposes } from "../../../server/src/data/ai-purposes.ts";
import { crawlers } from "../../../server/src/data/crawlers.ts";
import { applyAiPolicy } from "../../../server/src/features/ai-policy/policy.ts";
import { getCrawlersForPurpose, getPolicyState } from "../../../server/src/features/ai-policy/state.ts";
import { createMatcher } from "../../../server/src/robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../../server/src/robots/matching/crawler-profile.ts";
import { Document } from "../../../server/src/robots/syntax/document.ts";
import { EMPTY_SETTINGS } from "../../../server/src/settings/settings.ts";
import { parseTextSource } from "../../../server/src/site/sources/source.ts";
import { runToCompletion } from "../../../server/src/util/task.ts";
import { UserError } from "../../../server/src/util/user-error.ts";
import { describeWithData, listConformanceSites, readConformanceSite } from "../../support/conformance.ts";
import { forAll } from "../../support/property.ts";

const SITE = "# Ours\nUser-agent: *\nDisallow: /admin/\n\nSitemap: https://example.com/sitemap.xml\n";

const TRAINING_CRAWLER_COUNT = getCrawlersForPurpose("ai-training").length;

function applyPolicy(text: string, purposes = ["ai-training"], settings = EMPTY_SETTINGS) {
  const change = runToCompletion(
    applyAiPolicy(parseTextSource(undefined, Document.parse(text)), purposes, { path: "", settings }),
  );
  return { ...change, document: change.sourceDocument, text: change.sourceDocument.text };
}

const getBlockedCounts = (text: string) => getPolicyState(Document.parse(text)).map(({ blocked }) => blocked);

const mayFetch = (document: Document, agent: string, path = "/") =>
  createMatcher(document, createCrawlerProfile(agent)).getVerdict(path).allowed;

/** Applies the policy and asserts its invariants by comparing verdicts. */
function assertInvariants(text: string, purposes, paths: string[]) {
  const before = Document.parse(text);
  const { document, caveats } = applyPolicy(text, purposes);
  const selectedCrawlers = purposes.flatMap(getCrawlersForPurpose);
  for (const crawler of [...crawlers, { token: "SomeBot" }]) {
    const getVerdicts = (file: Document) => paths.map((path) => mayFetch(file, crawler.token, path));
    if (!selectedCrawlers.includes(crawler))
      assert.deepEqual(getVerdicts(document), getVerdicts(before), crawler.token);
    else if (getVerdicts(document).includes(true))
      assert.match(caveats.join(), /Still let in|Not blocked/, crawler.token);
  }
  const originalLines = before.lines.map((line) => line.text).filter((line) => line.replace("\ufeff", "").trim());
  assert.equal(
    document.lines.reduce((count, line) => count + Number(line.text === originalLines[count]), 0),
    originalLines.length,
  );
  assert.equal(applyPolicy(document.text, purposes).text, document.text);
  return document;
}

describe("the AI policy", () => {
  it("appends one group for each purpose", () => {
    const { text, document, summary, caveats } = applyPolicy(SITE, ["ai-search", "ai-training"]);
    assert.ok(text.startsWith(`${SITE}\n# Robots Lens: no AI training\nUser-agent: GPTBot\n`));
    assert.deepEqual(
      ["GPTBot", "AI2Bot", "OAI-SearchBot", "ChatGPT-User", "Googlebot", "Applebot"].map((name) =>
        mayFetch(document, name),
      ),
      [false, false, false, true, true, true],
    );
    assert.match(summary, /^Blocks \d+ AI crawlers\. No other crawler is affected\.$/);
    assert.deepEqual(getBlockedCounts(text), [TRAINING_CRAWLER_COUNT, getCrawlersForPurpose("ai-search").length, 0]);
    assert.match(caveats.join("\n"), /^Google-Extended also governs Gemini's answers.*$/);
  });

  it("removes generated sections that are no longer selected", () => {
    const all = applyPolicy(SITE, aiPurposes).text;
    assert.equal(applyPolicy(all, ["ai-search"]).text, applyPolicy(SITE, ["ai-search"]).text);
    assert.equal(applyPolicy(all, []).text, SITE);
    assert.equal(applyPolicy(applyPolicy("").text, []).text, "");
  });

  it("adds a missing name to its own group", () => {
    const { text } = applyPolicy(applyPolicy(SITE).text.replace("User-agent: CCBot\n", ""));
    assert.match(text, /User-agent: CCBot\nDisallow: \/\n$/);
    assert.equal(text.match(/Robots Lens/g).length, 1);
  });

  it("keeps the names and comments that the user added to its group", () => {
    const edited = applyPolicy(SITE).text.replace("GPTBot\n", "GPTBot # asked by legal\nUser-agent: BadBot\n");
    assert.equal(applyPolicy(edited, []).text, `${SITE}\n# asked by legal\nUser-agent: BadBot\nDisallow: /\n`);
  });

  const manualEdits = {
    "an Allow": ["Disallow: /\n", "Allow: /blog/\nDisallow: /\n"],
    "an Allow at the end": ["Disallow: /\n", "Disallow: /\nAllow: /blog/\n"],
    "a Crawl-delay": ["Disallow: /\n", "Crawl-delay: 5\nDisallow: /\n"],
    "a comment below the heading": ["training\n", "training\n# Asked by legal\n\n"],
    "words in the heading": ["training\n", "training (asked by legal)\n"],
    "a retired name": ["GPTBot\n", "GPTBot\nUser-agent: anthropic-ai\n"],
    "a name above the heading": ["# Robots", "User-agent: MyBadBot\n# Robots"],
  };
  for (const [description, [from, to]] of Object.entries(manualEdits)) {
    it(`recognizes its group after the user adds ${description}`, () => {
      const edited = applyPolicy(SITE).text.replace(from, to);
      assert.deepEqual([getBlockedCounts(edited), applyPolicy(edited).text], [[TRAINING_CRAWLER_COUNT, 0, 0], edited]);
      const { text, summary, caveats } = applyPolicy(edited, []);
      assert.deepEqual([getBlockedCounts(text), caveats], [[0, 0, 0], []]);
      assert.equal(summary, `Lifts the block on ${TRAINING_CRAWLER_COUNT} AI crawlers. No other crawler is affected.`);
    });
  }

  it("recognizes both parts of a group that the user's rule has split", () => {
    const edited = applyPolicy(SITE).text.replace("GPTBot\n", "GPTBot\nAllow: /\n");
    assert.deepEqual(getBlockedCounts(edited), [TRAINING_CRAWLER_COUNT - 1, 0, 0]);
    const { summary, caveats } = applyPolicy(edited);
    assert.deepEqual([summary, caveats], ["Nothing is changed.", ["Still let in by your Allow on line 9: GPTBot."]]);
    assert.deepEqual(getBlockedCounts(applyPolicy(edited, []).text), [0, 0, 0]);
  });

  const narrowRule = (text: string) => text.replace("Disallow: /\n", "Disallow: /private/\n");
  for (const ban of [
    "User-agent: GPTBot\nDisallow: /\n",
    "# Legal\nUser-agent: CCBot\nUser-agent: BadBot\nDisallow: /\n",
  ]) {
    it(`keeps ${JSON.stringify(ban)} directly below its section`, () => {
      const { text } = applyPolicy(SITE);
      for (const section of [text, narrowRule(text)])
        assert.equal(applyPolicy(section + ban, []).text, `${SITE}\n${ban}`);
    });
  }

  it("keeps a ban directly below its section, of a name that the section lacks", () => {
    const agentLine = `User-agent: ${getCrawlersForPurpose("ai-training").at(-1).token}\n`;
    const ban = `${agentLine}Disallow: /\n`;
    assert.equal(applyPolicy(applyPolicy(SITE).text.replace(agentLine, "") + ban, []).text, `${SITE}\n${ban}`);
  });

  for (const rule of ["Disallow: /private/", "Disallow:", "Allow: /"]) {
    it(`keeps a ban of later names directly below a section whose rule is ${rule}`, () => {
      const agentLines = getCrawlersForPurpose("ai-training").map(({ token }) => `User-agent: ${token}\n`);
      for (const count of [1, 2, 3]) {
        const ban = `${agentLines.slice(-count).join("")}Disallow: /\n`;
        const text = `${SITE}\n# Robots Lens: no AI training\n${agentLines.slice(0, -count).join("")}${rule}\n${ban}`;
        const lifted = applyPolicy(text, []);
        assert.equal(lifted.text, `${SITE}\n# ${rule}\n${ban}`);
        assert.match(lifted.caveats.join(), /Your own rules still block/);
        assert.ok(applyPolicy(applyPolicy(text).text, []).text.endsWith(ban));
      }
    });
  }

  it("adds no name to the user's ban directly below a narrowed section", () => {
    const { text } = applyPolicy(SITE);
    const ban = "User-agent: BadBot\nDisallow: /\n";
    assert.equal(applyPolicy(narrowRule(text) + ban).text, `${text}Disallow: /private/\n${ban}`);
  });

  it("lifts a narrowed section, and widens it without a second copy", () => {
    const { text } = applyPolicy(SITE);
    assert.equal(applyPolicy(narrowRule(text), []).text, SITE);
    assert.equal(applyPolicy(narrowRule(text)).text, `${text}Disallow: /private/\n`);
  });

  it("moves its names out of a narrowed group that has the user's name", () => {
    const { text } = applyPolicy(
      narrowRule(applyPolicy(SITE).text).replace("GPTBot\n", "GPTBot\nUser-agent: BadBot\n"),
    );
    assert.equal(text, applyPolicy(`${SITE}\nUser-agent: BadBot\nDisallow: /private/\n`).text);
  });

  it("keeps the user's rules and heading note as comments when it removes their group", () => {
    const edited = `${applyPolicy(SITE).text.replace("training\n", "training (asked by legal)\n")}Disallow: /secret/\n`;
    assert.equal(applyPolicy(edited, []).text, `${SITE}\n# (asked by legal)\n# Disallow: /secret/\n`);
  });

  it("loses none of the user's text, and writes no second section, after edits in and next to its section", () => {
    const tokens = getCrawlersForPurpose("ai-training").map(({ token }) => token);
    const ban = fc.option(
      fc
        .tuple(
          fc.constantFrom("", "\n", "# Ours too\n"),
          fc.constantFrom(...tokens, "BadBot"),
          fc.constantFrom("/", "/own/"),
        )
        .map(([prefix, token, path]) => `${prefix}User-agent: ${token}\nDisallow: ${path}\n`),
      { nil: "" },
    );
    const insertion = fc.tuple(
      fc.nat(),
      fc.constantFrom("User-agent: OtherBot", "Allow: /blog/", "Disallow: /a/", "Crawl-delay: 1", "# note"),
    );
    const rule = fc.constantFrom("Disallow: /", "Disallow: /private/", "Disallow: /*.pdf$", "Disallow:");
    return forAll(
      fc.tuple(ban, ban, rule, fc.option(insertion), fc.boolean()),
      ([above, below, sectionRule, inserted, isReapplied]) => {
        const lines = tokens.map((token) => `User-agent: ${token}`);
        // In the second half of the list, a Disallow ends the section.
        const maxIndex = inserted?.[1].startsWith("Disallow") ? (lines.length - 1) >> 1 : lines.length - 1;
        if (inserted) lines.splice(1 + (inserted[0] % maxIndex), 0, inserted[1]);
        let text = `${SITE}${above}# Robots Lens: no AI training\n${lines.join("\n")}\n${sectionRule}\n${below}`;
        if (isReapplied) {
          text = applyPolicy(text).text;
          assert.deepEqual([text.match(/Robots Lens/g).length, getBlockedCounts(text)[0]], [1, tokens.length]);
        }
        const lifted = applyPolicy(text, []).text;
        assert.ok(
          lifted.startsWith(SITE + above) && lifted.includes(below.trimStart()) && lifted.includes(inserted?.[1] ?? ""),
          lifted,
        );
        const remainingTokens = Array.from(lifted.matchAll(/^User-agent: (.*)/gm), ([, token]) => token).filter(
          (token) => tokens.includes(token),
        );
        assert.ok(
          remainingTokens.every((token) => (above + below).includes(`: ${token}\n`)) && !lifted.includes("Robots Lens"),
          lifted,
        );
      },
      150,
    );
  });

  it("keeps a user-written Disallow, and reports its line", () => {
    const { summary, caveats } = applyPolicy("User-agent: GPTBot\nDisallow: /\n", []);
    assert.deepEqual(
      [summary, caveats],
      ["Nothing is changed.", ["Your own rules still block AI training: GPTBot. To lift that, edit line 2."]],
    );
  });

  it("counts only the crawlers whose verdict changes", () => {
    assert.match(
      applyPolicy("User-agent: GPTBot\nDisallow: /\n").summary,
      new RegExp(`^Blocks ${TRAINING_CRAWLER_COUNT - 1} AI`),
    );
    // The draft's shared token ignores `*`.
    assert.match(applyPolicy("User-agent: *\nDisallow: /\n").summary, /^Blocks 1 AI crawler\./);
    assert.match(
      applyPolicy("User-agent: *\nDisallow: /\n", ["ai-search"]).summary,
      /^Changes the names .* not who is/,
    );
  });

  it("names a pin that would break", () => {
    const expect = [
      { agent: "GPTBot", allowed: ["/docs/", "/admin/"] },
      { agent: "Googlebot", allowed: ["/docs/"] },
    ];
    assert.equal(
      applyPolicy(SITE, ["ai-training"], { ...EMPTY_SETTINGS, expect }).caveats[0],
      'This breaks a pin: robots-lens.json expects "/docs/" to be allowed for GPTBot.',
    );
  });

  it("keeps the BOM, the line ends and the letter case", () => {
    const { text } = applyPolicy("\ufeffuser-agent: *\r\ndisallow: /a");
    assert.ok(text.startsWith("\ufeffuser-agent: *\r\ndisallow: /a\r\n\r\n#"));
    assert.doesNotMatch(text, /[^\r]\n|User-agent|Disallow/);
  });

  it("closes a last group that has no rule", () => {
    const { text, document } = applyPolicy("User-agent: *\nCrawl-delay: 5\n\n# The end\n");
    assert.ok(text.startsWith("User-agent: *\nCrawl-delay: 5\nDisallow:\n\n# The end\n\n#"));
    assert.ok(mayFetch(document, "Googlebot"));
  });

  it("does not duplicate a block, and completes a partial one", () => {
    const { text, document } = applyPolicy("User-agent: gptbot\nDisallow: /\n\nUser-agent: CCBot\nDisallow: /a/\n");
    assert.deepEqual([text.match(/gptbot/gi).length, mayFetch(document, "CCBot")], [1, false]);
  });

  it("names the user's Allow that lets a crawler in", () => {
    const { document, caveats } = applyPolicy("User-agent: GPTBot\nAllow: /\n\nUser-agent: CCBot\nAllow: /blog/\n");
    assert.deepEqual(caveats.slice(0, -1), [
      "Still let in by your Allow on line 2: GPTBot.",
      "Still let in by your Allow on line 5: CCBot.",
    ]);
    assert.equal(mayFetch(document, "CCBot"), false);
  });

  it("leaves out a name that Google's parser would truncate to another crawler's", () => {
    const { text, caveats } = applyPolicy("User-agent: AI21Bot\nDisallow: /a/\n");
    assert.doesNotMatch(text, /AI2Bot/i);
    assert.match(caveats.join(), /line 1: AI2Bot and Ai2Bot-Dolma/);
  });

  it("rejects a template with unresolved rules", () => {
    assert.throws(() => applyPolicy("User-agent: *\n{{ rules }}\n"), /the served rules are unknown/);
    assert.match(applyPolicy("User-agent: *\nDisallow:\nSitemap: {{ url }}").text, /\{\{ url \}\}\n\n#.*\n.*GPTBot/);
  });

  it("refuses to push the file past the size at which Yandex drops it", () => {
    const nearlyFull = `User-agent: *\nDisallow: /a/\n${`#${"-".repeat(998)}\n`.repeat(511)}#${"-".repeat(900)}\n`;
    assert.throws(() => applyPolicy(nearlyFull), /rules for "Yandex\w*", since the file would pass 500 KiB/);
  });

  it("maintains its invariants on any file, and is reversible", () => {
    const names = [
      "*",
      "*",
      "Googlebot",
      "GPTBot",
      "gptbot/1.0",
      "Google-Extended",
      "Applebot",
      "AI2Bot",
      "AI",
      "Slurp",
      "Claude-User",
    ];
    const line = fc.constantFrom(
      ...names.map((name) => `User-agent: ${name}`),
      ...[
        "Disallow: /",
        "Disallow: /a",
        "Disallow:",
        "Allow: /",
        "Allow: /a",
        "Allow: /*.b$",
        "Dissallow: /a",
        "Useragent: bingbot",
      ],
      ...["", " ", "# note", "Crawl-delay: 1", "Sitemap: https://example.com/s.xml"],
    );
    const file = fc
      .tuple(fc.array(line, { maxLength: 8 }), fc.constantFrom("\n", "\r\n", "\r"))
      .map(([lines, eol]) => lines.join(eol));
    const choice = fc.subarray([...aiPurposes]);
    const paths = ["/", "/a", "/a.b", "/x"];
    return forAll(fc.tuple(file, choice, choice), ([text, first, second]) => {
      const getVerdicts = (document: Document) =>
        crawlers.map(({ token }) => paths.map((path) => mayFetch(document, token, path)));
      const changed = assertInvariants(text, first, paths).text;
      assert.deepEqual(
        getVerdicts(applyPolicy(changed, second).document),
        getVerdicts(applyPolicy(text, second).document),
      );
    });
  });

  it("agrees with the verdicts and affects no one else, whatever is edited by hand between runs", () => {
    const line = fc.constantFrom(
      ...["anthropic-ai", "MyBadBot", "GPTBot", "OAI-SearchBot", "Googlebot", "*"].map((name) => `User-agent: ${name}`),
      ...["Allow: /", "Allow: /a", "Disallow: /", "Disallow: /a", "Disallow:", "Crawl-delay: 1", "# note", ""],
    );
    // Half of the edits fall on a heading, a rule or a blank line, or just below one.
    const manualEdit = fc.record({ at: fc.nat(), isAtBoundary: fc.boolean(), line: fc.option(line, { freq: 4 }) });
    const round = fc.tuple(fc.subarray([...aiPurposes]), fc.array(manualEdit, { maxLength: 4 }));
    const paths = ["/", "/a", "/x"];
    return forAll(
      fc.array(round, { minLength: 2, maxLength: 4 }),
      (rounds) => {
        let text = SITE;
        for (const [purposes, edits] of rounds) {
          const [before, { document, summary, caveats }] = [Document.parse(text), applyPolicy(text, purposes)];
          const aiCrawlers = aiPurposes.flatMap(getCrawlersForPurpose);
          for (const { token } of [
            ...crawlers.filter((crawler) => !aiCrawlers.includes(crawler)),
            { token: "MyBadBot" },
          ]) {
            const getVerdicts = (file: Document) => paths.map((path) => mayFetch(file, token, path));
            assert.deepEqual(getVerdicts(document), getVerdicts(before), token);
          }
          const unblocked = aiCrawlers.filter(
            ({ token }) => !mayFetch(before, token, "/x") && mayFetch(document, token, "/x"),
          );
          assert.equal(Number(/Lifts the block on (\d+)/.exec(summary)?.[1] ?? 0), unblocked.length);
          for (const { purpose, blocked, total } of getPolicyState(document)) {
            const matchesRequest = blocked === (purposes.includes(purpose) ? total : 0);
            assert.ok(matchesRequest || /Still let in|still block/.test(caveats.join()), purpose);
          }
          assert.equal(applyPolicy(document.text, purposes).text, document.text);

          const lines = document.text.split("\n");
          for (const { at, isAtBoundary, line } of edits) {
            const isBoundary = (index: number) =>
              [index - 1, index].some((adjacentIndex) => !lines[adjacentIndex]?.startsWith("User"));
            const indexes = [...lines.keys()].filter((index) => !isAtBoundary || isBoundary(index));
            lines.splice(indexes[at % indexes.length], line === null ? 1 : 0, ...(line === null ? [] : [line]));
          }
          text = lines.join("\n");
          const edited = Document.parse(text);
          const isDisallowed = ({ token }) => !mayFetch(edited, token, "/x");
          assert.deepEqual(
            getBlockedCounts(text),
            aiPurposes.map((purpose) => getCrawlersForPurpose(purpose).filter(isDisallowed).length),
          );
        }
      },
      100,
    );
  });
});

describeWithData("the AI policy on real sites", () => {
  it("maintains its invariants, or rejects a file that is not a plain robots.txt", function () {
    this.timeout(300_000);
    for (const name of listConformanceSites()) {
      try {
        assertInvariants(readConformanceSite(name), aiPurposes, ["/", "/search"]);
      } catch (error) {
        const isExpectedError =
          error instanceof UserError && /cannot be read|served rules are unknown/.test(error.message);
        if (!isExpectedError) throw new Error(`${name}: ${error.message}`);
      }
    }
  });
});
