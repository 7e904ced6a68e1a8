import { isStagingVariant } from "../../data/file-names.ts";
import { findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import type { Site } from "../../site/site.ts";
import { findPrefixRange, includesSorted } from "../../util/sorted.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { formatCount, formatList, quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { SEARCH_ENGINES } from "../messages.ts";
import { createCommentPathFixes } from "../rules/comment-path-fixes.ts";
import { findBlockingRule } from "../verdicts.ts";

interface BlockedUrlSummary {
  count: number;
  readonly example: string;
}

export const sitemapListsBlocked: FileCheck = {
  code: "sitemap-lists-blocked",
  severity: "warning",
  doc: {
    what: "Finds rules that keep Googlebot or bingbot from URLs that the site's own sitemap lists.",
    why: "A sitemap asks search engines to crawl its URLs, so either the rule or the sitemap is wrong. Such a URL may be indexed without its content.",
    files: {
      "public/sitemap.xml":
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://example.com/cartoons/</loc></url>\n</urlset>',
    },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /cart",
    good: "User-agent: *\nDisallow: /cart/",
  },
  *checkFile({ document, site, path }) {
    if (!site?.sitemapListedUrls.length || isStagingVariant(path)) return;
    const byLine = new Map<number, BlockedUrlSummary & { readonly crawlers: string[] }>();
    for (const profile of SEARCH_ENGINES) {
      const matcher = createMatcher(document, profile);
      // A rule that disallows everything is either intentional or reported by `everything-blocked`.
      if (findDisallowAllRule(matcher)) continue;
      for (const [line, blocked] of yield* countBlockedByLine(site, matcher)) {
        const existing = byLine.get(line);
        if (!existing) byLine.set(line, { ...blocked, crawlers: [profile.name] });
        else if (existing.count === blocked.count) existing.crawlers.push(profile.name);
      }
    }
    for (const [line, { count, example, crawlers }] of byLine) {
      const urlSource = site.urlSources.find(
        ({ isSitemap, pages, assets }) =>
          isSitemap && (includesSorted(pages, example) || includesSorted(assets, example)),
      );
      // A sitemap that code generates has no `UrlSource`.
      const sitemapName = urlSource?.name ?? "the sitemap";
      const isOnlySitemap = site.urlSources.filter(({ isSitemap, file }) => isSitemap && file.urlCount > 0).length <= 1;
      const subject =
        count === 1
          ? `${quoteText(example)}, which ${sitemapName} lists`
          : isOnlySitemap
            ? `${formatCount(count, "URL")} that ${sitemapName} lists, such as ${quoteText(example)}`
            : `${formatCount(count, "URL")} that the sitemaps list, such as ${quoteText(example)} in ${sitemapName}`;
      yield {
        line,
        span: document.getLine(line).value,
        message: `${formatList(crawlers)} cannot fetch ${subject}. Narrow this rule, or take ${count === 1 ? "the URL" : "them"} out of the sitemap.`,
        createFixes: (edit) => [
          ...createCommentPathFixes(edit, (prefix) => site.sitemapListedUrls.some((url) => url.startsWith(prefix))),
          {
            title: "Remove this rule, so that all it blocks is crawled",
            edits: [edit.removeRule()],
            isPreferred: false,
          },
        ],
      };
    }
  },
};

/** Recent results, keyed by the rules that match a known URL. Most edits do not change those few rules. */
const resultCache = new WeakMap<Site, Map<string, ReadonlyMap<string, BlockedUrlSummary>>>();
const MAX_CACHE_ENTRY_COUNT = 8;

function* countBlockedByLine(site: Site, matcher: CrawlerMatcher): Task<Map<number, BlockedUrlSummary>> {
  const { rules } = matcher.ruleSet;
  const indexes = [site.pages, site.nonPageUrls];
  for (const index of indexes) yield* index.warmCache(rules.map((rule) => rule.pattern));
  const matchingRules: Rule[] = [];
  yield* forEachWithYield(rules, (rule) => {
    if (indexes.some((index) => index.findMatches(rule.pattern)?.count)) matchingRules.push(rule);
  });
  const key = matchingRules.map(({ allow, pattern }) => `${allow}${pattern.text}`).join("\n");
  const siteCache = resultCache.get(site) ?? new Map();
  resultCache.set(site, siteCache);
  const disallows = matchingRules.filter((rule) => !rule.allow);
  // The cache key does not include holes, so a matcher with holes bypasses the cache.
  const byPattern = new Map<string, BlockedUrlSummary>(
    (matcher.hasUncertainty ? undefined : siteCache.get(key)) ??
      (yield* countBlockedByPattern(site, matcher, disallows)),
  );
  if (siteCache.size === MAX_CACHE_ENTRY_COUNT) siteCache.clear();
  if (!matcher.hasUncertainty) siteCache.set(key, new Map(byPattern));

  const byLine = new Map<number, BlockedUrlSummary>();
  for (const { line, pattern } of disallows) {
    const blocked = byPattern.get(pattern.text);
    if (blocked) byLine.set(line, blocked);
    // Of two equal rules, the first decides.
    byPattern.delete(pattern.text);
  }
  return byLine;
}

function* countBlockedByPattern(
  { sitemapListedUrls }: Site,
  matcher: CrawlerMatcher,
  rules: readonly Rule[],
): Task<Map<string, BlockedUrlSummary>> {
  const byPattern = new Map<string, BlockedUrlSummary>();
  let next = 0;
  for (const head of rules.map((rule) => rule.pattern.head).sort()) {
    const [from, to] = findPrefixRange(sitemapListedUrls, head);
    for (next = Math.max(next, from); next < to; next++) {
      if (next % 64 === 0) yield;
      const page = sitemapListedUrls[next] as string;
      const winner = findBlockingRule(matcher.getVerdictForNormalizedPath(page));
      if (!winner) continue;
      const blocked = byPattern.get(winner.pattern.text) ?? { count: 0, example: page };
      if (blocked.count++ === 0) byPattern.set(winner.pattern.text, blocked);
    }
    yield;
  }
  return byPattern;
}
