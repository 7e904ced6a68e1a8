import type { Route } from "../../frameworks/framework.ts";
import { createExample, EXAMPLE_EXPLANATIONS, type Example, type Override } from "../../robots/analysis/examples.ts";
import { WILDCARD_CHARACTER } from "../../robots/analysis/witness.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import { createWildcardPattern, matchesPattern, type Pattern } from "../../robots/matching/pattern.ts";
import type { Site } from "../../site/site.ts";
import { createProbePaths, matchesRoute } from "../../site/urls/route-pattern.ts";
import { deduplicateBy } from "../../util/groups.ts";
import { findPrefixRange } from "../../util/sorted.ts";
import type { SiteMatches } from "../site-matches.ts";

/** An example whose URL exists on the site. */
export interface SiteExample extends Example {
  readonly route: Route;
}

/** Enough to fill a hover. */
const MAX_ROUTE_COUNT = 5;

/** Returns site URLs that illustrate `rule`: counterintuitive cases first, then pages, endpoints and assets. */
export function getSiteExamples(
  site: Site,
  siteMatches: SiteMatches,
  rule: Rule,
  matcher: CrawlerMatcher,
  overrides: readonly Override[],
): SiteExample[] {
  const { pattern } = rule;
  const createSiteExample = (url: string, route: Route | undefined, explanation = ""): SiteExample[] =>
    route ? [{ ...createExample(url, rule, matcher, explanation), route }] : [];
  const getUrlExamples = (url: string): SiteExample[] =>
    createSiteExample(url, site.findRouteByUrl(url), explainSiblingMatch(url, pattern));
  const getRouteExamples = (route: Route): SiteExample[] => {
    const url = route.isPattern ? findRouteInstance(route.url, pattern, matcher) : route.url;
    return url ? createSiteExample(url, route, explainSiblingMatch(url, pattern)) : [];
  };

  const overridden = overrides.flatMap(
    ({ witness }) => site.pages.findMatches(createWitnessPattern(witness))?.urls ?? [],
  );
  const matchingExamples = [
    ...[...siteMatches.pages.urls, ...getLastSiblingUrls(site, pattern), ...overridden].flatMap(getUrlExamples),
    ...siteMatches.dynamicPages.slice(0, MAX_ROUTE_COUNT).flatMap(getRouteExamples),
    ...siteMatches.endpoints.slice(0, MAX_ROUTE_COUNT).flatMap(getRouteExamples),
    ...siteMatches.assets.urls.flatMap(getUrlExamples),
  ].filter(({ isMatch }) => isMatch);
  const pathWithoutSlash = pattern.text.endsWith("/") ? pattern.text.slice(0, -1) : "";
  const allExamples = [
    ...matchingExamples,
    ...createSiteExample(pathWithoutSlash, site.findRouteByUrl(pathWithoutSlash), EXAMPLE_EXPLANATIONS.lacksSlash),
  ];

  const pages = allExamples.filter(({ route }) => route.kind === "page");
  const notableExamples = (pages.length > 0 ? pages : allExamples).filter(
    (example) =>
      example.explanation !== "" || example.allowed !== rule.allow || example.unresolvedExpression !== undefined,
  );
  const categories = Map.groupBy(notableExamples, ({ explanation, line }) => `${explanation} ${line}`);
  const firstPerCategory = [...categories.values()].flatMap((examples) => examples.slice(0, 1));
  const ordinaryExamples = allExamples.filter((example) => !notableExamples.includes(example));
  return deduplicateBy([...firstPerCategory, ...ordinaryExamples, ...notableExamples], ({ url }) => url);
}

const createWitnessPattern = (witness: string): Pattern =>
  createWildcardPattern(`${witness.replaceAll(WILDCARD_CHARACTER, "*")}$`);

/** A pattern that ends inside a segment also matches longer sibling names: `/bob` matches `/bobsleigh`. */
function explainSiblingMatch(url: string, { head, tail }: Pattern): string {
  const isSibling = tail.length === 0 && /[a-z\d]$/i.test(head) && /^[\w%-]/.test(url.slice(head.length));
  return isSibling ? EXAMPLE_EXPLANATIONS.sibling : "";
}

/** In sorted order, siblings can precede or follow the pages in the directory that the pattern names. */
function getLastSiblingUrls({ pages: { urls } }: Site, pattern: Pattern): string[] {
  const [from, to] = findPrefixRange(urls, pattern.key);
  return urls.slice(Math.max(from, to - 1), to).filter((url) => explainSiblingMatch(url, pattern));
}

/** Returns a URL of `route` that `pattern` matches, keeping the route's parameter names if possible. */
function findRouteInstance(route: string, pattern: Pattern, matcher: CrawlerMatcher): string | undefined {
  const matchesRuleAndRoute = (url: string): boolean => matchesPattern(pattern, url) && matchesRoute(route, url);
  const urlWithParameterNames = route.replace(/(:\w+)[?+*]/g, "$1");
  return (
    [urlWithParameterNames, pattern.head].find(matchesRuleAndRoute) ??
    createProbePaths(route, matcher).find(matchesRuleAndRoute)
  );
}
