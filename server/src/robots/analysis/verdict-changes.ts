import { type Budget, forEachWithYield, type Task } from "../../util/task.ts";
import type { CrawlerMatcher } from "../matching/crawler-matcher.ts";
import type { Rule } from "../matching/groups.ts";
import { RuleSet } from "../matching/rule-set.ts";
import {
  findOverlapWitnesses,
  findWitnessInstance,
  getWitnesses,
  hasInnerWildcard,
  MAX_PAIR_STEP_COUNT,
  mayOverlap,
  WILDCARD_CHARACTER,
} from "./witness.ts";

/** The URLs whose verdict changes with the same pair of deciding lines. */
export interface VerdictChange {
  readonly url: string;
  /** True if allowed. */
  readonly before: boolean;
  readonly after: boolean;
  readonly beforeLine: number | null;
  readonly afterLine: number | null;
  /** The real pages that change in this way. If there is any, `url` is one of them. */
  readonly urls: string[];
}

export interface VerdictChanges {
  readonly changes: readonly VerdictChange[];
  readonly isComplete: boolean;
}

/** Longer than any line that Google reads and any URL that a server accepts. */
const MAX_EXAMPLE_LENGTH = 64_000;
const EXAMPLE_STEPS = 20;

/**
 * A verdict changes where a Disallow wins in one file and an Allow, or no rule, in the other, and one of those rules
 * is in only one file. So the witnesses of the rules, and of the overlaps of such pairs, reveal every change.
 */
export function* compareMatchers(
  oldMatcher: CrawlerMatcher,
  newMatcher: CrawlerMatcher,
  pages: readonly string[],
  budget: Budget,
): Task<VerdictChanges> {
  const [removed, added] = yield* diffRules(oldMatcher, newMatcher);
  if (removed.length + added.length === 0) return { changes: [], isComplete: true };

  const changedRules = new RuleSet(removed.concat(added));
  const changesByKey = new Map<string, VerdictChange>();
  let isComplete = true;

  /**
   * Returns the old and new deciding lines as a key, or undefined if the verdict on `normalizedPath` is not known to
   * change.
   */
  const getChangeKey = (normalizedPath: string): string | undefined => {
    if (!changedRules.matchesAny(normalizedPath)) return undefined;
    const [before, after] = [
      oldMatcher.getVerdictForNormalizedPath(normalizedPath),
      newMatcher.getVerdictForNormalizedPath(normalizedPath),
    ];
    return before.allowed === after.allowed || before.unresolvedExpression || after.unresolvedExpression
      ? undefined
      : `${before.line} ${after.line}`;
  };
  const recordChange = (changeKey: string, url: string): VerdictChange => {
    const [before, after] = [oldMatcher.getVerdict(url), newMatcher.getVerdict(url)];
    const change = {
      url,
      before: before.allowed,
      after: after.allowed,
      beforeLine: before.line,
      afterLine: after.line,
      urls: [],
    };
    changesByKey.set(changeKey, change);
    return change;
  };
  const probeWitness = (witness: string): void => {
    if (!budget.spend(changedRules.estimateCost(witness)) || !changedRules.matchesAny(witness)) return;
    const cost = oldMatcher.ruleSet.estimateCost(witness) + newMatcher.ruleSet.estimateCost(witness);
    const changeKey = budget.spend(cost) && getChangeKey(witness);
    if (!changeKey || changesByKey.has(changeKey)) return;
    if (witness.length > MAX_EXAMPLE_LENGTH) {
      isComplete = false;
      return;
    }
    budget.spend(EXAMPLE_STEPS + 2 * cost);
    const url = findWitnessInstance(witness, (path) => getChangeKey(oldMatcher.normalizePath(path)) === changeKey);
    const plainPath = witness.replaceAll(WILDCARD_CHARACTER, "x");
    if (url) recordChange(changeKey, url);
    // Some witnesses, such as those with a space, cannot occur in a request, so they need no example.
    else if (oldMatcher.normalizePath(plainPath) === plainPath) isComplete = false;
  };

  yield* forEachWithYield(pages, (page) => {
    const changeKey = getChangeKey(oldMatcher.normalizePath(page));
    if (changeKey) (changesByKey.get(changeKey) ?? recordChange(changeKey, page)).urls.push(page);
  });
  // Each rule of the new file is either added or also in the old file.
  for (const rules of [added, removed, oldMatcher.ruleSet.rules]) {
    for (const rule of rules) {
      if (budget.isExhausted) break;
      getWitnesses(rule.pattern).forEach(probeWitness);
      yield;
    }
  }
  const hasAllRemoved = yield* probeOverlaps(removed, newMatcher.ruleSet.rules, new Set(added), probeWitness, budget);
  const hasAllAdded = yield* probeOverlaps(added, oldMatcher.ruleSet.rules, new Set(removed), probeWitness, budget);
  return {
    changes: [...changesByKey.values()].sort((a, b) => b.urls.length - a.urls.length),
    isComplete: isComplete && hasAllRemoved && hasAllAdded && !budget.isExhausted,
  };
}

function* diffRules(oldMatcher: CrawlerMatcher, newMatcher: CrawlerMatcher): Task<[readonly Rule[], readonly Rule[]]> {
  const [before, after] = [oldMatcher.ruleSet.rules, newMatcher.ruleSet.rules];
  const isSame = (a: Rule, b: Rule | undefined): boolean => a.allow === b?.allow && a.pattern.text === b.pattern.text;
  if (before.length === after.length && before.every((rule, index) => isSame(rule, after[index]))) return [[], []];
  // Under a first-match reading, a rule that only moved also counts as changed.
  if (oldMatcher.profile.reading.isFirstMatch) return [before, after];
  return [yield* findMissingRules(after, before), yield* findMissingRules(before, after)];
}

/** Returns the `rules` that have no equal in `others`. */
export function* findMissingRules(others: readonly Rule[], rules: readonly Rule[]): Task<Rule[]> {
  const [allowed, blocked] = [new Set<string>(), new Set<string>()];
  yield* forEachWithYield(others, ({ allow, pattern }) => (allow ? allowed : blocked).add(pattern.text));
  const missing: Rule[] = [];
  yield* forEachWithYield(rules, (rule) => {
    if (!(rule.allow ? allowed : blocked).has(rule.pattern.text)) missing.push(rule);
  });
  return missing;
}

/** Returns false if the budget did not cover all overlaps. */
function* probeOverlaps(
  changed: readonly Rule[],
  others: readonly Rule[],
  changedOthers: ReadonlySet<Rule>,
  probeWitness: (witness: string) => void,
  budget: Budget,
): Task<boolean> {
  let isComplete = true;
  for (const allow of [true, false]) {
    const competingRules = others.filter((other) => other.allow !== allow);
    const wildcardCompetingRules = competingRules.filter((other) => hasInnerWildcard(other.pattern));
    for (const rule of changed) {
      if (rule.allow !== allow) continue;
      for (const competingRule of hasInnerWildcard(rule.pattern) ? competingRules : wildcardCompetingRules) {
        if (!budget.spend()) return false;
        // A competing rule that is in both files and outranks `rule` wins in both.
        if (
          (competingRule.rank > rule.rank && !changedOthers.has(competingRule)) ||
          !mayOverlap(rule.pattern, competingRule.pattern)
        )
          continue;
        const pairBudget = budget.createSubBudget(MAX_PAIR_STEP_COUNT);
        for (const witness of findOverlapWitnesses(rule.pattern, competingRule.pattern, pairBudget)) {
          probeWitness(witness);
          yield;
        }
        isComplete &&= !pairBudget.isExhausted;
        yield;
      }
      yield;
    }
  }
  return isComplete;
}
