import { coversEverything } from "../../robots/analysis/witness.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import type { Site } from "../../site/site.ts";
import { isNoindexPage, type SiteSnapshot } from "../../site/url-state.ts";
import { Budget, type Task } from "../../util/task.ts";
import type { CheckInfo, FileCheck, Finding } from "../check.ts";
import { checkEachRule } from "../each-rule.ts";
import { KnownPages } from "./known-pages.ts";

/** A rule that names a part of the site, such as `/admin`, `/admin/` or `/admin/*`. */
export interface RuleTarget {
  readonly rule: Rule;
  /** The rule's raw value. */
  readonly text: string;
  /** The pattern without its final slash, `*` and `$`. */
  readonly stem: string;
  /** What follows the stem. */
  readonly suffix: string;
  /** The matcher of a crawler that obeys the rule. */
  readonly matcher: CrawlerMatcher;
  readonly snapshot: SiteSnapshot | undefined;
}

interface RuleTargetCheck extends CheckInfo {
  /** The finding's `span` is the rule's value. */
  checkTarget(target: RuleTarget, pages: KnownPages): Finding | undefined;
}

/** Defines a check that compares one rule at a time with the site's pages. */
export function defineRuleTargetCheck({ checkTarget, ...info }: RuleTargetCheck): FileCheck {
  return {
    ...info,
    *checkFile(context) {
      const { site, snapshot } = context;
      if (!site || site.pages.urls.length + site.patterns.length === 0) return;
      const pages = yield* KnownPages.forSite(site);
      const scanBudget = new Budget(MAX_SCAN_COUNT);
      // `/admin` and `/admin/*` often appear together in a group, and miss the same pages.
      const matchersByReportedStem = new Map<string, CrawlerMatcher>();
      yield* checkEachRule(context, (rule, text, getMatcher) => {
        const [, stem, suffix = ""] = STEM_AND_SUFFIX.exec(rule.pattern.text) ?? [];
        const matcher = getMatcher();
        if (!stem || matchersByReportedStem.get(stem) === matcher || (stem.includes("*") && !scanBudget.spend()))
          return;
        const finding = checkTarget({ rule, text, stem, suffix, matcher, snapshot }, pages);
        if (finding) matchersByReportedStem.set(stem, matcher);
        return finding;
      });
    },
  };
}

/** A rule with a wildcard inside costs a pass over all pages, so only this many are examined. */
const MAX_SCAN_COUNT = 100;
const STEM_AND_SUFFIX = /^(\/[^?$]*[^/?$*])(\/?\*?\$?)$/;

/**
 * Whether `path` has the opposite verdict to the rule's, and no specific rule causes that. A Disallow never misses a
 * page that says `noindex`, which must stay open so that crawlers see it.
 */
export function isMissedByRule({ rule, matcher, snapshot }: RuleTarget, path: string): boolean {
  const verdict = matcher.getVerdict(path);
  if (verdict.unresolvedExpression || verdict.allowed === rule.allow) return false;
  return (!verdict.rule || coversEverything(verdict.rule.pattern)) && (rule.allow || !isNoindexPage(snapshot, path));
}

/** The `paths` whose verdict the rule decides. */
export const filterDecidedByRule = (
  { rule, matcher }: Pick<RuleTarget, "rule" | "matcher">,
  paths: readonly string[],
): string[] =>
  paths.filter((path) => {
    const { line, unresolvedExpression } = matcher.getVerdict(path);
    return line === rule.line && !unresolvedExpression;
  });

/** The last path segments of sections that are normally kept out of search. */
export const PRIVATE_SECTION =
  /\/(?:admin\w*|dashboard|account|my-?account|settings|private|internal|log-?in|sign-?in|sign-?up|register|auth|checkout|cart|onboarding|studio|panel|portal)$/i;

/** The first page that satisfies `predicate`. */
export function* findPage(site: Site, predicate: (path: string) => boolean): Task<string | undefined> {
  for (const path of site.pages.urls) {
    if (predicate(path)) return path;
    yield;
  }
  return undefined;
}
