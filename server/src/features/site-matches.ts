import type { Route } from "../frameworks/framework.ts";
import { matchesPattern, type Pattern } from "../robots/matching/pattern.ts";
import type { Site } from "../site/site.ts";
import { getRouteCoverage } from "../site/urls/route-pattern.ts";
import type { UrlMatches } from "../site/urls/url-index.ts";
import { deduplicateBy } from "../util/groups.ts";
import { formatCount, formatList, formatNumber } from "../util/text-format.ts";

/** What a rule's pattern matches on a site, by kind of URL. */
export interface SiteMatches {
  /** Pages with a static URL. */
  readonly pages: UrlMatches;
  /** Routes with parameters. Each counts as one page. */
  readonly dynamicPages: readonly Route[];
  readonly endpoints: readonly Route[];
  readonly assets: UrlMatches;
}

const NO_MATCHES: UrlMatches = { count: 0, urls: [] };

export function getSiteMatches(site: Site, pattern: Pattern): SiteMatches {
  const dynamicRoutes = site.patterns.filter(({ url }) => targetsRoute(pattern, url));
  const nonPageMatches = site.nonPageUrls.findMatches(pattern) ?? NO_MATCHES;
  const staticEndpoints =
    nonPageMatches.count > 0 ? getStaticEndpoints(site).filter(({ url }) => matchesPattern(pattern, url)) : [];
  return {
    pages: site.pages.findMatches(pattern) ?? NO_MATCHES,
    dynamicPages: dynamicRoutes.filter(({ kind }) => kind === "page"),
    endpoints: [...staticEndpoints, ...dynamicRoutes.filter(({ kind }) => kind === "endpoint")],
    assets: {
      count: nonPageMatches.count - staticEndpoints.length,
      urls: nonPageMatches.urls.filter((url) => !isEndpoint(site, url)),
    },
  };
}

const isEndpoint = (site: Site, url: string): boolean => site.findRouteByUrl(url)?.kind === "endpoint";

function getStaticEndpoints(site: Site): Route[] {
  const routes = site.routes.filter(({ kind, isPattern }) => kind === "endpoint" && !isPattern);
  return deduplicateBy(routes, ({ url }) => url).filter(({ url }) => isEndpoint(site, url));
}

/**
 * `/*.pdf$` matches some possible URL of every route, so a partial match counts only if `pattern` names a segment of
 * `route`.
 */
export function targetsRoute(pattern: Pattern, route: string): boolean {
  const staticPrefix = route.slice(0, route.search(/\/?(?<!\\):/));
  // Fast path: the static prefix decides most routes.
  if (pattern.text === pattern.key && (staticPrefix || "/").startsWith(pattern.key)) return true;
  if (!staticPrefix.startsWith(pattern.key) && !pattern.key.startsWith(staticPrefix)) return false;
  const coverage = getRouteCoverage(pattern, route);
  if (coverage !== "some") return coverage === "all";
  const patternSegments = pattern.text.split(/[/*$]/);
  return route.split("/").some((segment) => segment !== "" && patternSegments.includes(segment));
}

const countPages = ({ pages, dynamicPages }: SiteMatches): number => pages.count + dynamicPages.length;

/** Returns a suffix for a page count, such as `(1 dynamic)`. */
const formatDynamicCount = ({ dynamicPages }: SiteMatches): string =>
  dynamicPages.length > 0 ? ` (${formatNumber(dynamicPages.length)} dynamic)` : "";

const formatNonPageCounts = ({ endpoints, assets }: SiteMatches): string[] => [
  ...(endpoints.length > 0 ? [formatCount(endpoints.length, "endpoint")] : []),
  ...(assets.count > 0 ? [formatCount(assets.count, "asset")] : []),
];

/** Such as `3 pages, 2 assets`. Empty if nothing matches, since a zero would suggest that the rule is unused. */
export function formatShortCounts(siteMatches: SiteMatches): string {
  const pages =
    countPages(siteMatches) > 0 ? [formatCount(countPages(siteMatches), "page") + formatDynamicCount(siteMatches)] : [];
  return [...pages, ...formatNonPageCounts(siteMatches)].join(", ");
}

/** Such as `3 of your 40 pages and 2 assets`. Empty where nothing matches. */
export function formatLongCounts(siteMatches: SiteMatches, { isPartial, pages, patterns }: Site): string {
  const total = pages.urls.length + patterns.filter(({ kind }) => kind === "page").length;
  const pageCountText = `${formatNumber(countPages(siteMatches))} of your ${isPartial ? "first " : ""}${formatCount(total, "page")}`;
  return formatList([
    ...(countPages(siteMatches) > 0 ? [pageCountText + formatDynamicCount(siteMatches)] : []),
    ...formatNonPageCounts(siteMatches),
  ]);
}
