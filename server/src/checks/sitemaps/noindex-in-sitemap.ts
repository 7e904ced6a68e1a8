import { googlebot } from "../../robots/matching/crawler-profile.ts";
import { getUrlState } from "../../site/url-state.ts";
import { formatCount, quoteText } from "../../util/text-format.ts";
import { defineNoindexCheck } from "../indexing/define-noindex-check.ts";
import { appliesToHomePage, isSiteWide } from "../indexing/noindex-uses.ts";

export const noindexInSitemap = defineNoindexCheck(
  {
    code: "noindex-in-sitemap",
    severity: "warning",
    doc: {
      what: "Finds a page that says `noindex`, and that the site's sitemap lists.",
      why: "A sitemap asks search engines to index its URLs, so one of the two is wrong.",
      bad: '<head>\n  <meta name="robots" content="noindex">\n</head>',
      good: "<head>\n</head>",
      badPath: "public/pricing/index.html",
      files: {
        "public/robots.txt": "User-agent: *\nDisallow:",
        "public/sitemap.xml": "<urlset>\n  <url><loc>https://example.com/pricing/</loc></url>\n</urlset>",
      },
    },
  },
  ({ use, snapshot, isVisible }) => {
    // `site-noindex` reports these.
    if (appliesToHomePage(snapshot, use) || isSiteWide(snapshot, use)) return undefined;
    const [first, ...others] = use.urls.filter(
      (url) => getUrlState(snapshot, url, googlebot).isInSitemap && isVisible(url),
    );
    if (!first) return undefined;
    const more = others.length > 0 ? ` and ${formatCount(others.length, "more page")}` : "";
    return {
      message: `The sitemap lists ${quoteText(first)}${more}, which this "noindex" keeps out of search. Remove the "noindex", or the sitemap's entry.`,
    };
  },
);
