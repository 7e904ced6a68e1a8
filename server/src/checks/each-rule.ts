import { createGroupMatcher } from "../robots/analysis/group-matchers.ts";
import type { CrawlerMatcher } from "../robots/matching/crawler-matcher.ts";
import type { Rule } from "../robots/matching/groups.ts";
import type { FileContext, FileFinding, Finding } from "./check.ts";

/** `text` is the rule's raw value. `getMatcher` returns one object per group, for a crawler that obeys the rule. */
type RuleChecker = (rule: Rule, text: string, getMatcher: () => CrawlerMatcher) => Finding | undefined;

/** Calls `checkRule` once per rule line, and reports its finding on the line's value. */
export function* checkEachRule(
  { document, grouping }: FileContext,
  checkRule: RuleChecker,
): Iterable<FileFinding | undefined> {
  for (const group of grouping.groups) {
    let matcher: CrawlerMatcher | undefined;
    const getMatcher = (): CrawlerMatcher => (matcher ??= createGroupMatcher(document, group));
    for (const [index, rule] of group.rules.entries()) {
      const { value } = document.getLine(rule.line);
      // An Allow of `index.html` compiles to two rules on one line.
      if (!value || group.rules[index - 1]?.line === rule.line) continue;
      const finding = checkRule(rule, value.text, getMatcher);
      yield finding && { line: rule.line, span: value, ...finding };
    }
  }
}
