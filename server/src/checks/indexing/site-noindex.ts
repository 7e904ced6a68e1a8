import { splitUrl } from "../../robots/matching/url.ts";
import { getHomePath } from "../../site/directives.ts";
import { getSitemapValues } from "../sitemaps/sitemap-lines.ts";
import { defineNoindexCheck } from "./define-noindex-check.ts";
import { appliesToHomePage, isSiteWide } from "./noindex-uses.ts";

export const siteNoindex = defineNoindexCheck(
  {
    code: "site-noindex",
    severity: "warning",
    doc: {
      what: "Finds a `noindex` that applies to the whole site in production, or to its home page, in a META tag, a framework's metadata or a host's headers. On the home page alone it is information, unless a sitemap invites crawlers. It is quiet where `robots-lens.json` expects `/` to be `noindex`.",
      why: "A setting that was meant for previews takes the live site out of search.",
      bad: '<head>\n  <meta name="robots" content="noindex">\n</head>',
      good: "<head>\n</head>",
      badPath: "public/index.html",
      files: { "public/robots.txt": "User-agent: *\nDisallow:\n\nSitemap: https://example.com/sitemap.xml" },
    },
  },
  ({ use, snapshot, isVisible }, { settings, live }) => {
    const { site, robots } = snapshot;
    const homePath = getHomePath(site);
    const isWholeSite = isSiteWide(snapshot, use);
    if (!(isWholeSite || appliesToHomePage(snapshot, use)) || !isVisible(homePath)) return undefined;
    if (settings.expect?.some(({ noindex }) => noindex?.some((url) => splitUrl(url)?.path === homePath)))
      return undefined;
    const hasSitemap =
      site.sitemapListedUrls.length > 0 || (robots.source && getSitemapValues(robots.source.document).length > 0);
    // A directory with one HTML file and nothing else may be a fixture or an error page.
    const isSite = site.isCertain || robots.kind !== "none" || site.pages.urls.length > 1;
    // Only a sample of a live site's pages is read.
    const scope =
      isWholeSite && !live ? "the whole site" : use.urls.length > 1 ? "the home page and others" : "the home page";
    return {
      severity: hasSitemap || live || (isWholeSite && isSite) ? undefined : "information",
      message: `This "noindex" takes ${scope} out of search${hasSitemap ? ", although a sitemap invites crawlers" : ""}. Remove it, or set it for previews only. If it is intended, list "${homePath}" under "noindex" in the "expect" setting.`,
    };
  },
);
