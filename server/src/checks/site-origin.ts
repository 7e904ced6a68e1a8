import { isLocalHost, parseUrl } from "../robots/matching/url.ts";
import { memoizeByDocument } from "../robots/syntax/document.ts";
import type { FileContext } from "./check.ts";
import { getSitemapValues } from "./sitemaps/sitemap-lines.ts";

const STORAGE_HOST = /(?:^|[./-])(?:s3|cdn|static|storage|assets?|media|blob|cloudfront|amazonaws)\d*[.-]/;

/** The origin that a file applies to. If none is fetched or configured, the most common one in its Sitemap lines. */
export const inferSiteOrigin = ({ document, site, live, settings }: FileContext): string | undefined =>
  live?.origin ?? site?.origin ?? settings.site?.origin ?? findCommonSitemapOrigin(document);

const findCommonSitemapOrigin = memoizeByDocument((document) => {
  const origins = getSitemapValues(document).flatMap(({ value }) => {
    const url = /^https?:\/\//i.test(value.text) && parseUrl(value.text);
    return url && !STORAGE_HOST.test(url.origin) && !isLocalHost(url.hostname) ? url.origin : [];
  });
  return [...Map.groupBy(origins, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
});
