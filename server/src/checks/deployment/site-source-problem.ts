import type { Problem } from "../../frameworks/framework.ts";
import { formatNumber } from "../../util/text-format.ts";
import type { FileCheck, SiteCheck } from "../check.ts";
import { getSitemapValues } from "../sitemaps/sitemap-lines.ts";

const MAX_REPORTED_PROBLEM_COUNT = 20;

export const siteSourceProblem: FileCheck & SiteCheck = {
  code: "site-source-problem",
  severity: "warning",
  doc: {
    what: "Reports a sitemap, URL list, host config, layout, log or directory that is missing, broken or past a limit.",
    why: "Counts and the checks against the site's pages leave out what cannot be read. Search engines reject a broken sitemap too.",
    files: {
      "public/pages.xml": "<urlset>\n  <url><loc>https://example.com/</loc></url>\n</urlset>",
      "public/posts.xml": "<urlset>\n  <url><loc>https://example.com/blog/</loc></url>",
    },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow:\n\nSitemap: https://example.com/posts.xml",
    good: "User-agent: *\nDisallow:\n\nSitemap: https://example.com/pages.xml",
  },
  *checkFile({ document, site, logProblem, settingsFile }) {
    const problems: readonly Problem[] = [
      ...(logProblem ? [{ message: logProblem, uri: settingsFile, isHarmless: true }] : []),
      ...(site?.problems ?? []),
    ];
    for (const { message, uri, sitemapUrl, isHarmless } of problems.slice(0, MAX_REPORTED_PROBLEM_COUNT)) {
      const sitemapLine = getSitemapValues(document).find(({ value }) => value.text === sitemapUrl);
      yield {
        line: sitemapLine?.line,
        span: sitemapLine?.value,
        message,
        severity: isHarmless ? "information" : undefined,
        related: uri && [{ uri: uri.toString(), line: 0, message: "The problem is in this file." }],
      };
    }
    const omittedCount = problems.length - MAX_REPORTED_PROBLEM_COUNT;
    if (omittedCount > 0)
      yield { message: `${formatNumber(omittedCount)} more of the site's files cannot be used in full.` };
  },
  *checkSite({ snapshot }) {
    if (!snapshot) return;
    // `checkFile` reports the site's own problems, if there is a robots source to report them in.
    const reportedUris = new Set(
      snapshot.robots.kind === "source" ? snapshot.site.problems.map(({ uri }) => String(uri)) : [],
    );
    const problems = snapshot.directives.problems
      .filter(({ uri }) => uri && !reportedUris.has(String(uri)))
      // The limit must not leave only information where there is a warning.
      .sort((a, b) => Number(a.isHarmless ?? false) - Number(b.isHarmless ?? false));
    for (const { message, uri, isHarmless } of problems.slice(0, MAX_REPORTED_PROBLEM_COUNT))
      yield { uri: String(uri), message, severity: isHarmless ? "information" : undefined };
  },
};
