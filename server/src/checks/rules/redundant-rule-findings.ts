import { isDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { findRedundantRules, type RedundantRule } from "../../robots/analysis/redundant-rules.ts";
import { findGroupAtLine, type Rule } from "../../robots/matching/groups.ts";
import type { Document } from "../../robots/syntax/document.ts";
import type { Message } from "../../util/line-references.ts";
import type { FileContext, FileFinding, Finding } from "../check.ts";

const redundantRulesCache = new WeakMap<Document, RedundantRule[]>();

/** Reports the redundant rules of one `kind`. Three checks share the cached analysis. */
export function* reportRedundantRules(
  { document, grouping }: FileContext,
  kind: RedundantRule["kind"],
  createFinding: (redundantRule: RedundantRule) => Finding,
): Iterable<FileFinding | undefined> {
  const redundantRules = redundantRulesCache.get(document) ?? (yield* findRedundantRules(document));
  redundantRulesCache.set(document, redundantRules);
  for (const redundantRule of redundantRules) {
    if (redundantRule.kind !== kind) continue;
    const { line } = redundantRule.rule;
    // Without its only rule, a group would merge into the next.
    const isNeeded = kind !== "cancelled" && findGroupAtLine(grouping, line)?.ruleLines.length === 1;
    yield isNeeded ? undefined : { line, ...createFinding(redundantRule) };
  }
}

/** A rule covered by `Disallow: /` is needed again if that rule is removed, so its removal is not marked `safe`. */
export const createRedundancyFinding = (by: Rule, message: Message, relatedMessage: string): Finding => ({
  message,
  isFaded: true,
  related: [{ line: by.line, message: relatedMessage }],
  createFixes(edit) {
    const fix = { title: "Remove the rule", edits: [edit.remove()] };
    return [isDisallowAllRule(by) ? { ...fix, isPreferred: false } : { ...fix, kind: "safe" }];
  },
});
