import { crawlers } from "../../data/crawlers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import { composeMessage } from "../../util/line-references.ts";
import { formatList } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { createAllowPathsFixes, formatBlockedPaths } from "../indexing/blocked-paths-by-line.ts";
import { getMatcherNames } from "../indexing/user-agent-matchers.ts";
import { describeOverriddenAllow, findBlockedSubresources } from "./blocked-subresources.ts";

export const blockedPreviewImage: FileCheck = {
  code: "blocked-preview-image",
  severity: "warning",
  doc: {
    what: "Finds a rule that blocks a page's `og:image` or `twitter:image` for the crawlers that build link previews. Images on other hosts, and those of pages that are blocked themselves, are left out.",
    why: "A shared link to the page then shows no picture.",
    bad: "User-agent: *\nDisallow: /media/",
    good: "User-agent: *\nDisallow: /media/\nAllow: /media/card.png",
    badPath: "public/robots.txt",
    files: { "public/index.html": '<head>\n  <meta property="og:image" content="/media/card.png">\n</head>' },
  },
  *checkFile(context) {
    const { document, scan } = context;
    if (!scan) return;
    const previewMatchers = crawlers
      .filter(({ purpose, obeys }) => purpose === "preview" && obeys !== "no")
      .map(({ token }) => createMatcher(document, createCrawlerProfile(token)));
    const blockedByLine = yield* findBlockedSubresources(context, previewMatchers, ({ role }) => role === "preview");
    for (const [line, blocked] of blockedByLine) {
      yield {
        line,
        span: document.getLine(line).value,
        message: composeMessage`Link previews lose their picture: this rule blocks the preview image ${formatBlockedPaths(blocked, "image")} for ${formatList(getMatcherNames(blocked.matchers), 2)}.${describeOverriddenAllow(blocked)} Allow ${blocked.paths.size > 1 ? "them" : "it"}.`,
        related: blocked.related,
        createFixes: (edit) => createAllowPathsFixes(edit, blocked, "image"),
      };
    }
  },
};
