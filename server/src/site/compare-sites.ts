import { isAlwaysMet } from "../directives/conditions.ts";
import { normalizeExpression } from "../evaluator/unknown-keys.ts";
import { UNREAD_CONDITION } from "../frameworks/toolkit/layouts/page-groups.ts";
import { findMissingRules } from "../robots/analysis/verdict-changes.ts";
import { getWitnesses, toRealisticPath } from "../robots/analysis/witness.ts";
import type { CrawlerMatcher } from "../robots/matching/crawler-matcher.ts";
import { type CrawlerProfile, createCrawlerProfile } from "../robots/matching/crawler-profile.ts";
import type { Rule } from "../robots/matching/groups.ts";
import type { ReadingName } from "../robots/matching/readings.ts";
import type { Document } from "../robots/syntax/document.ts";
import { deduplicateBy } from "../util/groups.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import { formatList, quoteText } from "../util/text-format.ts";
import { type Assignment, type Exclusion, type ExclusionCause, findAddedExclusion } from "./compare-exclusions.ts";
import { pairPages, type Renames } from "./compare-pages.ts";
import { getUrlDirectives } from "./directives.ts";
import { isPrivatePage } from "./private-pages.ts";
import { findServingRoute } from "./serving-route.ts";
import type { SourceLocation } from "./sources/render-variant.ts";
import { getCachedMatcher, getUrlState, type SiteSnapshot } from "./url-state.ts";
import { createProbePaths } from "./urls/route-pattern.ts";

export const SEARCH_ENGINE_NAMES = ["Googlebot", "bingbot", "YandexBot", "Baiduspider", "DuckDuckBot", "Applebot"];

/** A URL that a search engine may index in the base, and may not in the head. */
export interface UrlLoss {
  /** The URL or route pattern in the head. */
  readonly url: string;
  readonly baseUrl: string;
  /**
   * `private` is a sign-in, account, admin or error page. `partial` is a part of a dynamic route. `unlisted` is an
   * example URL of a site whose page list is incomplete.
   */
  readonly subject: "page" | "private" | "partial" | "unlisted";
  readonly crawlers: CrawlerProfile[];
  readonly cause: ExclusionCause;
  /** Whether `cause` applies only for some values of the unknowns. */
  readonly isConditional: boolean;
  /** Set if the loss is not certain: a clause that says what is unknown. */
  readonly uncertainty?: string;
}

export interface SiteComparisonOptions {
  readonly renames?: Renames;
  readonly reading?: ReadingName;
}

/** The robots.txt for one value of its unknown conditions. */
interface RobotsVariant {
  readonly conditions: Assignment;
  readonly document: Document;
  locateLine(line: number): SourceLocation;
}

/** A snapshot, with what the comparison derives from it once. */
interface ComparedSite extends SiteSnapshot {
  readonly variants: readonly RobotsVariant[];
  readonly holeKeys: ReadonlySet<string>;
  readonly matchers: readonly CrawlerMatcher[];
}

function prepareSnapshot(snapshot: SiteSnapshot, crawlers: readonly CrawlerProfile[]): ComparedSite {
  const { source } = snapshot.robots;
  const variants: RobotsVariant[] =
    source?.rendered?.variants.map((variant) => ({
      conditions: variant.branches,
      document: variant.document.withAlternatives([]),
      locateLine: (line) => variant.locateLine(line),
    })) ?? (source ? [{ conditions: new Map(), document: source.document, locateLine: source.locate }] : []);
  const holeKeys = variants.flatMap(({ document }) =>
    document.holes.map((line) => normalizeExpression(document.getLine(line).hole?.expression ?? "")),
  );
  const matchers = variants.flatMap(({ document }) => crawlers.map((crawler) => getCachedMatcher(document, crawler)));
  return { ...snapshot, variants, holeKeys: new Set(holeKeys), matchers };
}

const ERROR_PAGE = /\/(?:40[134]|410|50[03]|not-found)(?:\.html?|\/)?$/;

/** Finds the URLs that search engines lose between two revisions of a site. */
export function* compareSites(
  baseSnapshot: SiteSnapshot,
  headSnapshot: SiteSnapshot,
  { renames = new Map(), reading }: SiteComparisonOptions = {},
): Task<UrlLoss[]> {
  if (baseSnapshot === headSnapshot) return [];
  const crawlers = SEARCH_ENGINE_NAMES.map((name) => createCrawlerProfile(name, reading));
  const [base, head] = [prepareSnapshot(baseSnapshot, crawlers), prepareSnapshot(headSnapshot, crawlers)];
  const findLosses = createLossFinder(base, head, crawlers);
  const losses: UrlLoss[] = [];
  const changedMatchers = base.robots === head.robots ? [] : [...base.matchers, ...head.matchers];
  const distinctMatchers = deduplicateBy(changedMatchers, ({ ruleSet }) => ruleSet);

  yield* forEachWithYield(yield* pairPages(base.site, head.site, renames), ([baseUrl, url]) => {
    const isPattern = head.site.findRouteByUrl(url)?.isPattern;
    const [path = url, ...otherPaths] = isPattern ? createProbePaths(url, ...distinctMatchers) : [];
    const isBasePattern = baseUrl !== url && base.site.findRouteByUrl(baseUrl)?.isPattern;
    const basePath = baseUrl === url ? path : isBasePattern ? (createProbePaths(baseUrl)[0] as string) : baseUrl;
    const pageLosses = findLosses({ url: baseUrl, path: basePath }, { url, path });
    if (pageLosses.length > 0) {
      const isPrivate =
        ERROR_PAGE.test(baseUrl) || isPrivatePage(base.site, baseUrl, findServingRoute(base.site, baseUrl));
      for (const loss of pageLosses) losses.push({ ...loss, subject: isPrivate ? "private" : "page" });
      return;
    }
    for (const otherPath of baseUrl === url ? otherPaths : []) {
      // Another route, or a known page, may serve this path.
      if (head.site.findRouteByUrl(otherPath)) continue;
      for (const loss of findLosses({ url, path: otherPath }, { url, path: otherPath }))
        if (loss.cause.kind === "rule" && namesRoute(loss.cause.rule, url))
          losses.push({ ...loss, subject: "partial" });
    }
  });

  yield* forEachWithYield(head.site.isComplete ? [] : yield* listSamplePaths(base, head), (path) => {
    if (head.site.findRouteByUrl(path)) return;
    for (const loss of findLosses({ url: path, path }, { url: path, path }))
      losses.push({ ...loss, subject: "unlisted" });
  });
  return losses;
}

/** `/*.json$` matches some possible URL of every dynamic route, so a wildcard rule must name one of its segments. */
const namesRoute = (rule: Rule | undefined, route: string): boolean =>
  !rule?.pattern.text.includes("*") ||
  rule.pattern.text.split(/[/*$]/).some((segment) => segment !== "" && route.split("/").includes(segment));

/** Returns one path for each rule and each header that can exclude more URLs in `head`. */
function* listSamplePaths(base: ComparedSite, head: ComparedSite): Task<string[]> {
  const listRules = ({ matchers }: ComparedSite, allow: boolean): Rule[] =>
    [...new Set(matchers.map(({ ruleSet }) => ruleSet))].flatMap(({ rules }) =>
      rules.filter((rule) => rule.allow === allow),
    );
  const isStatic = ({ variants, holeKeys }: ComparedSite): boolean => variants.length === 1 && holeKeys.size === 0;
  const rules =
    base.robots === head.robots
      ? []
      : isStatic(base) && isStatic(head)
        ? yield* findRestrictingRules(base, head)
        : [...listRules(head, false), ...listRules(base, true)];
  const rulePaths = [...new Set(rules)].flatMap(({ pattern }) => getWitnesses(pattern).map(toRealisticPath));
  return [...new Set([...rulePaths, ...head.directives.uses.flatMap(({ samplePaths }) => samplePaths)])];
}

/** Returns the added Disallow rules and the removed Allow rules. If an Allow is removed, every Disallow counts. */
function* findRestrictingRules(base: ComparedSite, head: ComparedSite): Task<Rule[]> {
  const ruleLists: Rule[][] = [];
  for (const [index, { ruleSet }] of head.matchers.entries()) {
    const baseRuleSet = base.matchers[index]?.ruleSet;
    // Most crawlers follow the same group.
    if (
      head.matchers
        .slice(0, index)
        .some((other, at) => other.ruleSet === ruleSet && base.matchers[at]?.ruleSet === baseRuleSet)
    )
      continue;
    const [before, after] = [baseRuleSet?.rules ?? [], ruleSet.rules];
    const removed = (yield* findMissingRules(after, before)).filter(({ allow }) => allow);
    const added = removed.length > 0 ? after : yield* findMissingRules(before, after);
    ruleLists.push(
      added.filter(({ allow }) => !allow),
      removed,
    );
  }
  return ruleLists.flat();
}

/** A known URL or route pattern, and a request path of it. */
interface UrlProbe {
  readonly url: string;
  readonly path: string;
}

function createLossFinder(
  base: ComparedSite,
  head: ComparedSite,
  crawlers: readonly CrawlerProfile[],
): (baseProbe: UrlProbe, headProbe: UrlProbe) => Omit<UrlLoss, "subject">[] {
  const baseKeys = [...new Set(base.variants.flatMap(({ conditions }) => [...conditions.keys()]))];
  const addedHole = [...head.holeKeys].find((key) => !base.holeKeys.has(key));
  const unreadableBaseUris = new Set(base.directives.problems.map(({ uri }) => uri?.toString()));

  function findAddedExclusionFor(crawler: CrawlerProfile, baseProbe: UrlProbe, { url, path }: UrlProbe) {
    const baseVerdicts = base.variants.map(({ document }) =>
      getCachedMatcher(document, crawler).getVerdict(baseProbe.path),
    );
    const baseHoles = baseVerdicts.flatMap(({ unresolvedExpression }) => unresolvedExpression ?? []);
    const isBaseUnknown =
      base.robots.kind === "unknown" || baseHoles.some((hole) => !head.holeKeys.has(normalizeExpression(hole)));
    const baseExclusions = [
      ...base.variants.filter((_, index) => !baseVerdicts[index]?.allowed),
      ...listNoindexExclusions(base, baseProbe.url, crawler),
    ];
    const headExclusions = head.variants.flatMap((variant): Exclusion[] => {
      // A hole that both revisions have is read as its placeholder text, which is one of its possible values.
      const { allowed, rule, unresolvedExpression } = getCachedMatcher(variant.document, crawler).getVerdict(path);
      const isNewlyUnresolved =
        unresolvedExpression !== undefined && (addedHole !== undefined || baseHoles.length === 0);
      if (allowed && !isNewlyUnresolved) return [];
      const uncertainty = isNewlyUnresolved
        ? `the value of ${quoteText(unresolvedExpression)} is not known`
        : isBaseUnknown
          ? "the earlier rules could not be evaluated"
          : undefined;
      const getCause = (): ExclusionCause => locateRule(head, variant, allowed ? undefined : rule);
      return [{ conditions: variant.conditions, uncertainty, getCause }];
    });
    for (const exclusion of listNoindexExclusions(head, url, crawler)) {
      const cause = exclusion.getCause();
      const isMarkup = cause.kind === "noindex" && cause.directive.kind === "meta";
      const wasUnread = unreadableBaseUris.has(cause.uri) || (isMarkup && baseExclusions.some(isUnread));
      const uncertainty = isUnread(exclusion)
        ? "a template of the page could not be read"
        : wasUnread
          ? "the earlier file could not be read"
          : undefined;
      headExclusions.push({ ...exclusion, uncertainty });
    }
    const added = findAddedExclusion(baseExclusions, headExclusions, baseKeys);
    const conditionLists = headExclusions.map(({ conditions }) =>
      [...conditions].map(([key, value]) => ({ key, value, expression: key })),
    );
    return added && { ...added, isConditional: !isAlwaysMet(conditionLists) };
  }

  return (baseProbe, headProbe) => {
    // Most URLs are indexable for every crawler, which one lookup of their directives shows.
    const isIndexable =
      head.matchers.every((matcher) => !matcher.hasUncertainty && matcher.getVerdict(headProbe.path).allowed) &&
      getUrlDirectives(head.site, head.directives.providers, headProbe.url).directives.length === 0;
    const lossesByCause = new Map<string, Omit<UrlLoss, "subject">>();
    for (const crawler of isIndexable ? [] : crawlers) {
      const added = findAddedExclusionFor(crawler, baseProbe, headProbe);
      if (!added) continue;
      const { exclusion, addedKeys, isConditional } = added;
      const cause = exclusion.getCause();
      const uncertainty = exclusion.uncertainty ?? formatAddedKeys(addedKeys, cause);
      const key = `${cause.kind} ${cause.line} ${cause.uri} ${uncertainty}`;
      const loss = lossesByCause.get(key) ?? {
        url: headProbe.url,
        baseUrl: baseProbe.url,
        crawlers: [],
        cause,
        isConditional,
        uncertainty,
      };
      loss.crawlers.push(crawler);
      lossesByCause.set(key, loss);
    }
    return [...lossesByCause.values()];
  };
}

const isUnread = ({ conditions }: Pick<Exclusion, "conditions">): boolean => conditions.has(UNREAD_CONDITION.key);

function formatAddedKeys(keys: readonly string[], cause: ExclusionCause): string | undefined {
  const conditions = cause.kind === "noindex" ? cause.directive.conditions : [];
  const expressions = keys.map(
    (key) =>
      conditions.find((condition) => condition.key === key)?.expression ??
      key.replace(/ (?:truthy|nullish|undefined)$/, ""),
  );
  return keys.length > 0 ? `the value of ${formatList(expressions.map(quoteText))} is not known` : undefined;
}

const listNoindexExclusions = (snapshot: SiteSnapshot, url: string, crawler: CrawlerProfile): Exclusion[] =>
  getUrlState(snapshot, url, crawler).directives.map((directive) => ({
    conditions: new Map(directive.conditions.map(({ key, value }) => [key, value])),
    getCause: () => ({ kind: "noindex", uri: directive.uri, line: directive.line, directive }),
  }));

function locateRule({ robots }: SiteSnapshot, variant: RobotsVariant, rule: Rule | undefined): ExclusionCause {
  const { document } = variant;
  const uri = String(robots.uri);
  // The lines of a framework's built-in text are in no file.
  const location = robots.kind === "source" ? variant.locateLine(rule?.line ?? document.holes[0] ?? 0) : undefined;
  const sourceLine = { uri, line: location?.range.start.line ?? 0 };
  const imported = location?.imported && { uri: location.imported.uri, line: location.imported.range.start.line };
  return { kind: "rule", ...(imported ?? sourceLine), document, rule, sourceLine };
}
