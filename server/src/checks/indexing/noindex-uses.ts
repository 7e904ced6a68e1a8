import { isHtmlFileName } from "../../data/file-names.ts";
import type { NoindexDirective } from "../../directives/noindex-directive.ts";
import { findTagAtOffset, getTagDirective } from "../../directives/page.ts";
import type { CrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import type { Span } from "../../robots/syntax/text.ts";
import { getHomePath, type NoindexUse } from "../../site/directives.ts";
import { findServedUrl } from "../../site/sites.ts";
import { getUrlState, type SiteSnapshot } from "../../site/url-state.ts";
import { memoizeByObject } from "../../util/memo.ts";
import type { PageContext } from "../check.ts";
import { getCrawlersForUserAgent } from "./user-agent-matchers.ts";

export const getUsesByUri = memoizeByObject((uses: readonly NoindexUse[]) =>
  Map.groupBy(uses, ({ directive }) => directive.uri),
);

/** Returns the directives in the current text of a page or a layout, each with its span in that text. */
export function getPageUses({ page, snapshot, location }: PageContext): (NoindexUse & { readonly span: Span })[] {
  if (!snapshot || !location) return [];
  const getPageSpan = ({ line, span }: NoindexDirective): Span => {
    const lineStart = page.source.offsetAt({ line, character: 0 });
    return { start: lineStart + span.start, end: lineStart + span.end };
  };
  const savedUses = getUsesByUri(snapshot.directives.uses).get(location.toString()) ?? [];
  const unchangedUses = savedUses
    .map((use) => ({ ...use, span: getPageSpan(use.directive) }))
    .filter(
      ({ directive, span }) =>
        page.text.slice(span.start, span.end) === directive.text &&
        (!isHtmlFileName(location.path) || findTagAtOffset(page, span.start)),
    );
  // No provider has read a tag that was typed or moved since the file was saved.
  const pageUrl = findServedUrl(snapshot.site, location);
  const urls = pageUrl ? [pageUrl] : [...new Set(savedUses.flatMap((use) => use.urls))];
  const unchangedTags = new Set(unchangedUses.map(({ span }) => findTagAtOffset(page, span.start)));
  const editedUses = page.tags.flatMap((tag) => {
    const directive = unchangedTags.has(tag) ? undefined : getTagDirective(page, tag, location);
    return directive?.conditions.length === 0 ? { directive, urls, samplePaths: [], span: getPageSpan(directive) } : [];
  });
  return [...unchangedUses, ...editedUses];
}

export const appliesToHomePage = ({ site }: SiteSnapshot, { urls, samplePaths }: NoindexUse): boolean =>
  urls.includes(getHomePath(site)) || samplePaths.includes(getHomePath(site));

/**
 * Whether `use` is a header on arbitrary paths, or applies to the home page and most other pages, or to the home page
 * of a site whose pages all say `noindex`.
 */
export function isSiteWide(snapshot: SiteSnapshot, use: NoindexUse): boolean {
  const { site } = snapshot;
  const { kind, uri, line, userAgent } = use.directive;
  const crawler = getCrawlersForUserAgent(userAgent)[0] as CrawlerProfile;
  if (kind === "header")
    return ["/~", "/~/~"].every((path) =>
      getUrlState(snapshot, (site.config.basePath ?? "") + path, crawler).directives.some(
        (directive) => directive.uri === uri && directive.line === line,
      ),
    );
  if (!appliesToHomePage(snapshot, use)) return false;
  const pages = site.pages.urls.concat(site.patterns.flatMap(({ kind, url }) => (kind === "page" ? url : [])));
  return (
    use.urls.length > pages.length / 2 ||
    pages.every((url) => use.urls.includes(url) || getUrlState(snapshot, url, crawler).noindex)
  );
}
