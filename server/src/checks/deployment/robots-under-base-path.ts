import type { Document } from "../../robots/syntax/document.ts";
import type { Site } from "../../site/site.ts";
import { quoteText } from "../../util/text-format.ts";
import { isSameUri } from "../../util/uris.ts";
import type { FileCheck } from "../check.ts";
import { getSitemapLines } from "../sitemaps/sitemap-lines.ts";

/** The base path of a site with no config: a prefix shared by a local sitemap's Sitemap line and all of its URLs. */
export function inferBasePathFromSitemaps(document: Document, { urlSources, sitemaps }: Site): string | undefined {
  for (const { path } of getSitemapLines(document)) {
    const prefix = path.slice(0, path.lastIndexOf("/"));
    if (!prefix || sitemaps.includes(path)) continue;
    const { pages = [] } = urlSources.find(({ name, isSitemap }) => isSitemap && `${prefix}/${name}` === path) ?? {};
    const isBelow = (url: string | undefined): boolean => `${url}/`.startsWith(`${prefix}/`);
    // The URLs are sorted, so checking the first and the last is sufficient.
    if (isBelow(pages[0]) && isBelow(pages.at(-1))) return prefix;
  }
  return undefined;
}

export const robotsUnderBasePath: FileCheck = {
  code: "robots-under-base-path",
  severity: "warning",
  doc: {
    what: "Finds a robots.txt of a site that is published under a path, such as `/docs/`.",
    why: "Crawlers ask only for `/robots.txt` at the top of a host, so they never read this one.",
    files: {
      "manual/mkdocs.yml": "site_url: https://example.com/manual/",
      "home/public/index.html": "<title>Home</title>",
    },
    badPath: "manual/docs/robots.txt",
    goodPath: "home/public/robots.txt",
    bad: "User-agent: *\nDisallow: /manual/drafts/",
    good: "User-agent: *\nDisallow: /manual/drafts/",
  },
  *checkFile({ document, site, location }) {
    if (!location || !site?.robots.some((source) => isSameUri(source, location))) return;
    const base = site.config.basePath ?? inferBasePathFromSitemaps(document, site);
    if (!base) return;
    yield {
      message: `The site is published under ${quoteText(`${base}/`)}, so this file is served as ${quoteText(`${base}/robots.txt`)}, which no crawler reads. Put its rules in the robots.txt at the top of the host, or have the server answer /robots.txt with it.`,
    };
  },
};
