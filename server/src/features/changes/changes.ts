import { formatRuleLine } from "../../checks/messages.ts";
import { limits } from "../../data/limits.ts";
import { type Diff, diffDocuments, isTooLargeToCompare, MAX_COMPARED_LINE_COUNT } from "../../robots/analysis/diff.ts";
import type { VerdictChange } from "../../robots/analysis/verdict-changes.ts";
import type { ReadingName } from "../../robots/matching/readings.ts";
import type { Document } from "../../robots/syntax/document.ts";
import type { Site } from "../../site/site.ts";
import { formatLineReference, type LineMapper } from "../../util/line-references.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { formatCount, formatMegabytes, quoteText } from "../../util/text-format.ts";
import { formatChangeEffect, formatCrawlerList, summarizeCrawlerChanges } from "./change-messages.ts";
import { type CrawlerChanges, groupChangesByCrawler, type SiteChange } from "./crawler-changes.ts";
import { computeLineMap } from "./line-map.ts";

/** One change, for crawlers that it affects identically. `effect`, `audience` and `cause` are safe to print. */
export interface ChangeRow extends Pick<VerdictChange, "url" | "before" | "after" | "beforeLine" | "afterLine"> {
  /** `*` stands for the crawlers that no group names. */
  readonly agents: readonly string[];
  /** The site's pages that the change affects. A dynamic page is listed as its pattern. */
  readonly urls: readonly string[];
  /** The length of `urls`. */
  readonly pages: number;
  /** In the new text: the deciding line, or the position of the removed rule. */
  readonly line: number;
  /** Set if `line` is a line of a project file instead. */
  readonly uri?: string;
  /** Whether a `noindex` changes. `before` and `after` then say whether the pages may be indexed. */
  readonly isNoindex?: boolean;
  /** Such as `Blocks /blog/a and 13 more pages`. */
  readonly effect: string;
  /** Such as `Googlebot and unnamed crawlers`. */
  readonly audience: string;
  /** The deciding lines, now and before. */
  readonly cause: string;
}

export interface ChangeReport {
  readonly result: Diff["result"];
  /** Short enough for a status bar, such as `Blocks 14 more pages for Googlebot`. */
  readonly summary: string;
  /** Names the pages, such as `Blocks 14 pages for Googlebot: /blog/, /blog/a, /blog/b, …`. */
  readonly headline: string;
  /** Sorted by crawler prominence, then by the number of affected pages. */
  readonly rows: readonly ChangeRow[];
  /** Notes on the source of the counts, and on what may be missing. */
  readonly notes: readonly string[];
}

export interface ChangeOptions {
  readonly reading?: ReadingName;
  readonly site?: Site;
  /** Maps a served line of the new text to its source line, for a template or generator. */
  readonly mapLine?: LineMapper;
}

const createEmptyReport = (result: Diff["result"], summary: string, ...notes: string[]): ChangeReport => ({
  result,
  summary,
  headline: summary,
  rows: [],
  notes,
});

export const NO_CHANGES_REPORT = createEmptyReport("same", "No crawler's access changes");

export const createUndeterminedReport = (...notes: string[]): ChangeReport =>
  createEmptyReport("undetermined", "Cannot tell what changes for crawlers", ...notes);

const explainIncompleteDiff = ({ unresolvedExpression }: Diff): string =>
  unresolvedExpression === undefined
    ? "The wildcards are too complex to compare in full."
    : `Some verdicts depend on ${quoteText(unresolvedExpression)}, whose value is not known.`;

/** Describes how crawler access differs between the served texts `before` and `after`. */
export function* describeChanges(before: Document, after: Document, options: ChangeOptions = {}): Task<ChangeReport> {
  const { reading, site, mapLine = (line) => ({ line }) } = options;
  if ([before, after].some(isTooLargeToCompare)) {
    const limitText = `${formatMegabytes(limits.fileBytes)} or ${formatCount(MAX_COMPARED_LINE_COUNT, "line")}`;
    return createUndeterminedReport(`A file is larger than the limit of ${limitText}.`);
  }
  const diffResult = yield* diffDocuments(before, after, {
    reading,
    pages: site?.pages.urls.concat(site.nonPageUrls.urls),
  });
  if (diffResult.result === "same") return NO_CHANGES_REPORT;
  if (diffResult.result === "undetermined") return createUndeterminedReport(explainIncompleteDiff(diffResult));

  const crawlerChanges = yield* groupChangesByCrawler(diffResult, before, after, site, reading);
  const lineMap = yield* computeLineMap(before, after);
  const rows: ChangeRow[] = [];
  yield* forEachWithYield(yield* mergeEqualChanges(crawlerChanges), ({ change, agents }) => {
    const { pages, endpoints, assets, ...verdictChange } = change;
    const { beforeLine, afterLine } = change;
    rows.push({
      ...verdictChange,
      agents,
      urls: pages,
      pages: pages.length,
      line: afterLine ?? (beforeLine === null ? 0 : (lineMap[beforeLine] ?? 0)),
      effect: formatChangeEffect(change),
      audience: formatCrawlerList(agents, crawlerChanges[0]?.isMinor),
      cause: formatCause(change, before, after, mapLine),
    });
  });
  const notes: string[] = [];
  if (site && rows.some(({ pages }) => pages > 0)) {
    notes.push(
      `Pages are counted in ${site.sourcesDescription}${site.isPartial ? ", which could be read only in part" : ""}.`,
    );
  }
  if (!diffResult.isComplete) notes.push(`There may be more changes. ${explainIncompleteDiff(diffResult)}`);
  return { result: "different", ...(yield* summarizeCrawlerChanges(crawlerChanges)), rows, notes };
}

interface SharedChange {
  readonly change: SiteChange;
  readonly agents: string[];
}

/** Crawlers with different readings or groups are compared separately, but often share a change. */
function* mergeEqualChanges(crawlerChanges: readonly CrawlerChanges[]): Task<SharedChange[]> {
  const merged = new Map<string, SharedChange>();
  for (const { agents, changes } of crawlerChanges) {
    for (const change of changes) {
      const key = `${change.beforeLine} ${change.afterLine} ${change.pages.length} ${change.url}`;
      const shared = merged.get(key) ?? { change, agents: [] };
      merged.set(key, shared);
      yield* forEachWithYield(agents, (agent) => shared.agents.push(agent));
      yield;
    }
  }
  return [...merged.values()];
}

function formatCause(
  { beforeLine, afterLine }: SiteChange,
  before: Document,
  after: Document,
  mapLine: LineMapper,
): string {
  const currentCause =
    afterLine === null
      ? "No rule applies now"
      : `Now ${formatRuleLine(after, afterLine)} on ${formatLineReference(mapLine(afterLine))}`;
  return `${currentCause}; before, ${beforeLine === null ? "no rule applied" : `${formatRuleLine(before, beforeLine)} decided`}`;
}
