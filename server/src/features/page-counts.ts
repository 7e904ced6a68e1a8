import type { InlayHint, Range } from "vscode-languageserver-types";
import { getGrouping } from "../robots/matching/groups.ts";
import type { Pattern } from "../robots/matching/pattern.ts";
import { google } from "../robots/matching/readings.ts";
import type { Document } from "../robots/syntax/document.ts";
import type { Task } from "../util/task.ts";
import { escapeUnprintable } from "../util/text-format.ts";
import type { FeatureContext } from "./context.ts";
import { formatLongCounts, formatShortCounts, getSiteMatches } from "./site-matches.ts";

/** Some editors request hints for the whole file, not only for the visible range. */
const MAX_RULE_COUNT = 5000;

/** Returns inlay hints with the number of the site's pages, endpoints and assets that each rule matches. */
export function* getPageCountHints(document: Document, range: Range, { site }: FeatureContext): Task<InlayHint[]> {
  const [firstGroup] = site ? getGrouping(document, google).groups : [];
  if (!site || !firstGroup) return [];
  const patterns = new Map<number, Pattern>();
  const lastLine = Math.min(range.end.line, document.lines.length - 1);
  for (
    let line = Math.max(range.start.line, firstGroup.line);
    line <= lastLine && patterns.size < MAX_RULE_COUNT;
    line++
  ) {
    const directive = google.parseDirective(document.getLine(line));
    const [pattern] = directive?.kind === "rule" ? directive.patterns : [];
    if (pattern && !document.getLine(line).isTemplate) patterns.set(line, pattern);
  }
  for (const index of [site.pages, site.nonPageUrls]) yield* index.warmCache([...patterns.values()]);

  const hints: InlayHint[] = [];
  for (const [line, pattern] of patterns) {
    const siteMatches = getSiteMatches(site, pattern);
    const counts = formatShortCounts(siteMatches);
    yield;
    if (!counts) continue;
    hints.push({
      position: { line, character: document.getLine(line).content.end },
      label: `${site.isPartial ? "at least " : ""}${counts}`,
      tooltip:
        `Matches ${formatLongCounts(siteMatches, site)}, from ${escapeUnprintable(site.sourcesDescription)}. Another rule may override it, and the site may have other URLs. ${site.missingPagesNote ?? ""}`.trim(),
      paddingLeft: true,
    });
  }
  return hints;
}
