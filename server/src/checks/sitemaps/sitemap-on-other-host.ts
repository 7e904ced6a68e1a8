import type { Document } from "../../robots/syntax/document.ts";
import type { Site } from "../../site/site.ts";
import { getSiteSitemapPaths } from "../../site/sitemap-paths.ts";
import { getBareHost } from "../../site/urls/url-sources.ts";
import { formatList, quoteText } from "../../util/text-format.ts";
import type { FileCheck, FileFinding } from "../check.ts";
import { collectOriginEvidence, getOriginHost } from "./origin-evidence.ts";
import { formatRobotsExample, getSitemapLines, getSitemapValues } from "./sitemap-lines.ts";

/** What a starter kit or a hosting service puts in a config. The deployment often sets the real host. */
const PLACEHOLDER_HOST =
  /(?:^|\.)(?:example\.\w+|(?:your|my)-?(?:domain|site|website)[\w-]*\.\w+|github\.io|gitlab\.io|(?:netlify|vercel|web)\.app|pages\.dev)$/;

const isSameOrSubdomain = (inner: string, outer: string): boolean =>
  `.${getBareHost(inner)}`.endsWith(`.${getBareHost(outer)}`);

/** A Sitemap value whose origin is a hole that names a hosted database. */
const DATABASE_HOLE_AND_PATH = /^(?:https?:\/\/)?⟨([^⟨⟩]*(?:supabase|database|postgres|redis|mongo)[^⟨⟩]*)⟩(\/.*)$/i;

/** Finds a line that joins a database's URL to the path of the site's own sitemap. */
function* checkDatabaseHosts(document: Document, site: Site): Generator<FileFinding> {
  for (const { line, value } of getSitemapValues(document)) {
    const [, expression, path = ""] = DATABASE_HOLE_AND_PATH.exec(value.text) ?? [];
    if (!expression || !getSiteSitemapPaths(site).includes(path)) continue;
    yield {
      line,
      span: value,
      suppressedLines: [line],
      message: `This line takes its host from ${quoteText(expression)}, which names a database, but the site itself serves ${quoteText(path)}. Use the site's URL.`,
    };
  }
}

export const sitemapOnOtherHost: FileCheck = {
  code: "sitemap-on-other-host",
  severity: "warning",
  doc: {
    what: "Finds a `Sitemap` on another host than the site's config, CNAME file, canonical links and own sitemaps name.",
    why: "After a move, or in a copied file, the line leads to another site's sitemap or to none. A sitemap may be hosted elsewhere on purpose, so this is a warning only where the site has that very sitemap itself.",
    files: { "public/CNAME": "example.com", "public/index.html": "<title>Home</title>" },
    bad: formatRobotsExample("https://old.example.org/sitemap.xml"),
    good: formatRobotsExample("https://example.com/sitemap.xml"),
  },
  *checkFile({ document, site, scan, live }) {
    if (!site || live) return;
    yield* checkDatabaseHosts(document, site);
    const lines = getSitemapLines(document);
    if (lines.length === 0) return;
    const evidence = collectOriginEvidence(site, scan);
    const hosts = new Set(evidence.map(({ origin }) => getOriginHost(origin)));
    const siteOrigin = evidence[0]?.origin;
    if (!siteOrigin) return;
    const siteHost = getOriginHost(siteOrigin);
    const agreeing = evidence.filter(({ origin }) => getOriginHost(origin) === siteHost);
    const evidenceDescriptions = formatList([...new Set(agreeing.map(({ description }) => description))]);
    const siteSitemaps = new Set(getSiteSitemapPaths(site));
    const referencesSiteHost = lines.some(({ origin }) => hosts.has(getOriginHost(origin)));

    for (const { line, span, url, origin, path } of lines) {
      const host = getOriginHost(origin);
      const isRelatedDomain = isSameOrSubdomain(origin, siteOrigin) || isSameOrSubdomain(siteOrigin, origin);
      const isSameBareHost = getBareHost(origin) === getBareHost(siteOrigin);
      // A site's blog or shop is often a subdomain with a sitemap of its own.
      if (hosts.has(host) || (referencesSiteHost && isRelatedDomain && !isSameBareHost)) continue;
      const isSiteHostUncertain =
        PLACEHOLDER_HOST.test(siteHost) && !PLACEHOLDER_HOST.test(host) && agreeing.length === 1;
      const isCertain = siteSitemaps.has(path) && !referencesSiteHost && !isRelatedDomain && !isSiteHostUncertain;
      yield {
        line,
        span,
        severity: isCertain ? undefined : "information",
        message: `This line sends search engines to ${quoteText(host)}, but the site is on ${quoteText(siteHost)}, going by ${evidenceDescriptions}. Unless that host serves this site's sitemap, they miss it. Use one host throughout.`,
        related: agreeing
          .flatMap(({ uri }) => (uri ? { uri: uri.toString(), line: 0, message: `This names ${siteHost}.` } : []))
          .slice(0, 3),
        createFixes: (edit) => [edit.changeValue(url.replace(/^\w+:\/\/[^/?#]*/, () => siteOrigin))],
      };
    }
  },
};
