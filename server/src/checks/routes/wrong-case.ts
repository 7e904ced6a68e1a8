import type { Verdict } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import { createWildcardPattern, matchesPattern, type Pattern } from "../../robots/matching/pattern.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { checkEachRule } from "../each-rule.ts";

export const wrongCase: FileCheck = {
  code: "wrong-case",
  severity: "warning",
  doc: {
    what: "Finds rules that miss one of the site's pages only by letter case.",
    why: "Crawlers compare paths letter for letter, even where the web server does not.",
    files: { "public/Drafts/plan.html": "<title>Plan</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /drafts/",
    good: "User-agent: *\nDisallow: /Drafts/",
  },
  *checkFile(context) {
    const { grouping, site } = context;
    if (!site?.urls.length) return;
    const patterns = grouping.groups.flatMap(({ rules }) => rules.map((rule) => rule.pattern));
    const [missedPages, missedOthers] = [
      yield* site.pages.findCaseMismatches(patterns),
      yield* site.nonPageUrls.findCaseMismatches(patterns),
    ];
    yield* checkEachRule(context, (rule, text, getMatcher) => {
      for (const page of [...missedPages(rule.pattern), ...missedOthers(rule.pattern)]) {
        const isMissed = canOverrideVerdict(rule, getMatcher().getVerdictForNormalizedPath(page));
        const suggestion = isMissed && convertToPageCase(rule.pattern, page);
        if (!suggestion) continue;
        const matchesOtherUrls = [site.pages, site.nonPageUrls].some((urls) => urls.findMatches(rule.pattern)?.count);
        const title = `Add a rule for ${quoteText(suggestion)}`;
        const remedy = matchesOtherUrls ? title : `Change it to ${quoteText(suggestion)}`;
        return {
          message: `The page ${quoteText(page)} stays ${rule.allow ? "blocked" : "open"}, since letter case counts in ${quoteText(text)}. ${remedy}.`,
          createFixes(edit) {
            const addRuleFix = { ...edit.changeValue(text, suggestion), title };
            return matchesOtherUrls ? [addRuleFix] : [edit.changeValue(suggestion), addRuleFix];
          },
        };
      }
    });
  },
};

const canOverrideVerdict = (rule: Rule, { allowed, unresolvedExpression, rule: winner }: Verdict): boolean =>
  unresolvedExpression === undefined && allowed !== rule.allow && (!winner || rule.rank > winner.rank);

/**
 * The pattern in the letter case of `page`. Undefined if the match is a coincidence, as with `/cart` and `/Cartoons`.
 */
function convertToPageCase({ head, tail, anchored }: Pattern, page: string): string | undefined {
  const lowerCasePage = page.toLowerCase();
  let end = head.length;
  const literals = [page.slice(0, end)];
  for (const [index, literal] of tail.entries()) {
    const isLast = anchored && index === tail.length - 1;
    const start = isLast ? page.length - literal.length : lowerCasePage.indexOf(literal.toLowerCase(), end);
    end = start + literal.length;
    literals.push(page.slice(start, end));
  }
  if (/^[a-z]{2}|^[a-z]-/i.test(page.slice(end - 1))) return undefined;
  // Google converts a rule's percent-escapes to upper case, so no rule can match a page's lower-case escapes.
  const text = (literals.join("*") + (anchored ? "$" : "")).replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase());
  return matchesPattern(createWildcardPattern(text), page) ? text : undefined;
}
