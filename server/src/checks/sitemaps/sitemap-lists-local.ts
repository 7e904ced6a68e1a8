import { isInBuildOutput } from "../../site/layout.ts";
import { isLocalOrigin, type UrlSource } from "../../site/urls/url-sources.ts";
import { memoizeByObject } from "../../util/memo.ts";
import { escapeUnprintable } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { formatRobotsExample, formatUrlSetExample, getSitemapLines } from "./sitemap-lines.ts";

const findLocalUrl = memoizeByObject(({ file }: UrlSource) =>
  [...file.byOrigin.keys(), ...file.sitemaps].find(isLocalOrigin),
);

export const sitemapListsLocal: FileCheck = {
  code: "sitemap-lists-local",
  severity: "warning",
  doc: {
    what: "Finds a `Sitemap` whose file lists URLs on localhost or a private network.",
    why: "Search engines can use none of them. In a build's output this is information, since a development server may have written the file.",
    files: {
      "public/dev.xml": formatUrlSetExample("http://localhost:8080/"),
      "public/pages.xml": formatUrlSetExample("https://example.com/"),
    },
    bad: formatRobotsExample("https://example.com/dev.xml"),
    good: formatRobotsExample("https://example.com/pages.xml"),
  },
  *checkFile({ document, site }) {
    if (!site) return;
    const sourcesBySitemapUrl = Map.groupBy(site.urlSources, ({ sitemapUrl }) => sitemapUrl);
    for (const { line, span, url } of getSitemapLines(document)) {
      const localSitemap = sourcesBySitemapUrl.get(url)?.find(findLocalUrl);
      if (!localSitemap) continue;
      const { origin } = new URL(findLocalUrl(localSitemap) as string);
      yield {
        line,
        span,
        severity: isInBuildOutput(site, localSitemap.uri) ? "information" : undefined,
        message: `${localSitemap.name} lists URLs on ${escapeUnprintable(origin)}, which search engines cannot reach. Generate it with the site's public address before it is published.`,
        related: [{ uri: localSitemap.uri.toString(), line: 0, message: "This is the sitemap." }],
      };
    }
  },
};
