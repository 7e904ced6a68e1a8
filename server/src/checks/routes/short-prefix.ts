import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { checkEachRule } from "../each-rule.ts";
import { createNarrowingFix, formatExamplePages, formatNarrowingRemedy } from "./caught-sibling.ts";
import { KnownPages } from "./known-pages.ts";
import { filterDecidedByRule } from "./rule-target.ts";

const SHORT_PREFIX = /^\/[a-z]{1,2}(?=\*?$)/i;
/** No word starts like `/wp` or `/js`. */
const COMMON_WORD_PREFIX = /^\/(?:.$|.?[aeiouy]|[bcfgp][lr]|[dt]r|[cpstw]h|s[cklmnptw])/i;

export const shortPrefix: FileCheck = {
  code: "short-prefix",
  severity: "warning",
  doc: {
    what: "Finds a `Disallow` of one or two letters without a final slash. It is information unless it blocks a known page by accident.",
    why: "A rule matches every path that starts with it, so `/p` also blocks `/pricing` and `/products`.",
    files: { "public/pricing/index.html": "<title>Pricing</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /p",
    good: "User-agent: *\nDisallow: /p/\nDisallow: /p$",
  },
  *checkFile(context) {
    const { site, isSuppressed } = context;
    const pages = site && (yield* KnownPages.forSite(site));
    yield* checkEachRule(context, (rule, _text, getMatcher) => {
      const name = rule.allow ? undefined : SHORT_PREFIX.exec(rule.pattern.text)?.[0];
      if (!name || isSuppressed(rule.line)) return;
      // `/en` for `/en-us/`, or `/v` for `/v2/`, is intentional.
      const siblings = pages?.findPrefixSiblings(name).filter((path) => /[a-z]/.test(path.charAt(name.length)));
      const blockedSiblings = filterDecidedByRule({ rule, matcher: getMatcher() }, siblings ?? []);
      if (blockedSiblings.length === 0 && !COMMON_WORD_PREFIX.test(name)) return;
      const examples =
        pages && blockedSiblings.length > 0 ? `, such as ${formatExamplePages(pages, blockedSiblings)}` : "";
      return {
        // The rules that it covers will be needed once it is narrowed.
        suppressedLines: [rule.line],
        severity: examples ? undefined : "information",
        message: `This blocks every path that starts with ${quoteText(name)}${examples}. ${formatNarrowingRemedy(name)}`,
        createFixes: (edit) => [createNarrowingFix(name, edit)],
      };
    });
  },
};
