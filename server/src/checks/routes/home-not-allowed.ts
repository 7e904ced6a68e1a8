import { allow } from "../../data/fields.ts";
import { isStagingVariant } from "../../data/file-names.ts";
import { coversEverything } from "../../robots/analysis/witness.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { includesSorted } from "../../util/sorted.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { SEARCH_ENGINES } from "../messages.ts";
import { findRuleBlockingAllPages, getExpectedBlockingLines, NON_PAGE_FILE } from "../rules/everything-blocked.ts";
import { findBlockingRule, isDefinitelyAllowed } from "../verdicts.ts";
import { findPage } from "./rule-target.ts";

const CONSEQUENCE = "Search results then show the site with no description or icon.";

export const homeNotAllowed: FileCheck = {
  code: "home-not-allowed",
  severity: "warning",
  doc: {
    what: "Finds a rule that blocks the home page alone, such as `Disallow: /$`. It also finds a list of allowed pages that leaves out the home page, which is information.",
    why: "Search engines take a site's name and icon from its home page. Where they may not fetch it, they list it with no description.",
    files: { "public/index.html": "<title>Home</title>", "public/team/index.html": "<title>Team</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nAllow: /team/\nDisallow: /",
    good: "User-agent: *\nAllow: /team/\nAllow: /$\nDisallow: /",
  },
  *checkFile({ document, site, settings, path }) {
    if (isStagingVariant(path)) return;
    const reportedLines = new Set(getExpectedBlockingLines(document, settings));
    for (const engine of SEARCH_ENGINES) {
      const matcher = createMatcher(document, engine);
      const rule = findBlockingRule(matcher.getVerdict("/"));
      // `everything-blocked` reports a file that allows no page.
      if (!rule || reportedLines.has(rule.line) || findRuleBlockingAllPages(matcher)) continue;
      reportedLines.add(rule.line);
      if (!coversEverything(rule.pattern)) {
        yield {
          line: rule.line,
          message: `This blocks the home page. ${CONSEQUENCE} Remove the rule.`,
          createFixes: (edit) => [{ title: "Remove the rule", edits: [edit.removeRule()], isPreferred: false }],
        };
        continue;
      }
      // A site whose pages are all known may have none at the root.
      if (site?.isComplete && !includesSorted(site.pages.urls, "/")) continue;
      const page = site && (yield* findPage(site, (url) => isDefinitelyAllowed(matcher.getVerdict(url))));
      const allowedPath =
        page ??
        matcher.ruleSet.rules.find(({ allow, pattern }) => allow && !NON_PAGE_FILE.test(pattern.text.slice(-60)))
          ?.pattern.text;
      if (!allowedPath) continue;
      yield {
        line: rule.line,
        severity: "information",
        message: `This blocks the home page, while ${page ? "pages" : "paths"} such as ${quoteText(allowedPath)} are allowed. ${CONSEQUENCE} To open the home page alone, add "Allow: /$".`,
        createFixes: (edit) => [
          { title: "Allow the home page", edits: [edit.insertAbove([edit.formatLine(allow, "/$")])] },
        ],
      };
    }
  },
};
