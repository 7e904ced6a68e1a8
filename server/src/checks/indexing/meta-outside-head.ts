import type { HtmlPage, RobotsTag } from "../../directives/page.ts";
import type { Fix, PageCheck } from "../check.ts";
import type { PageEditor } from "../page-editor.ts";
import { formatRobotsTag } from "./meta-tag-examples.ts";

export const metaOutsideHead: PageCheck = {
  code: "meta-outside-head",
  severity: "information",
  doc: {
    what: "Finds a robots META tag below the end of `<head>`. An element such as `<div>` or `<img>` ends the head too.",
    why: "Google obeys the tag anywhere in the page. The other crawlers document it only in the head, and may miss it.",
    bad: `<head>\n</head>\n<body>\n  ${formatRobotsTag("noindex")}\n</body>`,
    good: `<head>\n  ${formatRobotsTag("noindex")}\n</head>\n<body>\n</body>`,
    badPath: "page.html",
  },
  *checkPage({ page }) {
    for (const tag of page.tags) {
      const { headEndToken } = tag;
      if (!headEndToken) continue;
      const isExplicitHeadEnd = headEndToken.text === "</head>" || headEndToken.text === "<body>";
      yield {
        span: { start: tag.start, end: tag.end },
        message: isExplicitHeadEnd
          ? "Google obeys this tag, but other crawlers may miss it, since it is outside <head>. Move it there."
          : `Google obeys this tag, but other crawlers may miss it, since the ${headEndToken.text} above it ends <head>. Move the tag above that.`,
        related: [
          { line: page.source.positionAt(headEndToken.start).line, span: headEndToken, message: "The head ends here." },
        ],
        createFixes: (edit) => createMoveIntoHeadFixes(edit, page, tag),
      };
    }
  },
};

function createMoveIntoHeadFixes(edit: PageEditor, { text, headEnd }: HtmlPage, tag: RobotsTag): Fix[] {
  // A move could take the tag out of a template's condition.
  if (headEnd === undefined || tag.branch !== 0) return [];
  const added = edit.insertBefore(headEnd, text.slice(tag.start, tag.end), edit.findIndentBefore(tag.start));
  return [{ title: "Move the tag into <head>", edits: [added, edit.removeTag(tag)] }];
}
