import { sitemap } from "../../data/fields.ts";
import { composeMessage } from "../../util/line-references.ts";
import type { FileCheck } from "../check.ts";
import { getSitemapValues } from "./sitemap-lines.ts";

export const duplicateSitemap: FileCheck = {
  code: "duplicate-sitemap",
  severity: "information",
  doc: {
    what: "Finds a sitemap that is listed twice.",
    why: "A `Sitemap` line applies to all crawlers, wherever it is. The second was often meant to name another file.",
    bad: "Sitemap: https://example.com/sitemap.xml\nSitemap: https://example.com/sitemap.xml",
    good: "Sitemap: https://example.com/sitemap.xml",
  },
  *checkFile({ document }) {
    const firstLines = new Map<string, number>();
    for (const { line, value } of getSitemapValues(document)) {
      if (document.getLine(line).field !== sitemap) continue;
      const first = firstLines.get(value.text) ?? line;
      firstLines.set(value.text, first);
      if (first === line) continue;
      yield {
        line,
        isFaded: true,
        message: composeMessage`This sitemap is already listed on ${{ line: first }}, for all crawlers.`,
        related: [{ line: first, message: "The same sitemap" }],
        createFixes: (edit) => [{ title: "Remove the line", edits: [edit.remove()], kind: "safe" }],
      };
    }
  },
};
