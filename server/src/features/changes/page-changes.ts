import { formatCause, formatLostUrls, getCauseKey } from "../../checks/indexing/indexing-regression.ts";
import type { UrlLoss } from "../../site/compare-sites.ts";
import { formatLineReference } from "../../util/line-references.ts";
import { formatCount, formatList } from "../../util/text-format.ts";
import { formatCrawlerList, formatUrl } from "./change-messages.ts";
import { type ChangeReport, type ChangeRow, createUndeterminedReport } from "./changes.ts";

/**
 * Adds to the report on a robots.txt what its rules do not show: pages that gain or lose a `noindex`, pages that move,
 * and changes under an unknown condition. `gains` are the losses of the reverse change.
 */
export function addPageChanges(
  report: ChangeReport,
  losses: readonly UrlLoss[],
  gains: readonly UrlLoss[],
): ChangeReport {
  const getPageKey = (url: string, line: number | undefined): string => `${line} ${url}`;
  // A gain's cause is in the base, so only a loss is matched by its line.
  const reportedKeys = new Set(
    report.rows.flatMap(({ urls, after, line }) => urls.map((url) => getPageKey(url, after ? undefined : line))),
  );
  const isUnreported = (change: UrlLoss, isGain: boolean): boolean => {
    const { cause, url, baseUrl, uncertainty } = change;
    const isReported = url === baseUrl && reportedKeys.has(getPageKey(url, isGain ? undefined : cause.line));
    return uncertainty === undefined && (cause.kind === "noindex" || (isKnownPage(change) && !isReported));
  };
  const createRows = (changes: readonly UrlLoss[], isGain: boolean): ChangeRow[] => {
    const unreported = changes.filter((change) => isUnreported(change, isGain));
    return Array.from(Map.groupBy(unreported, getRowKey).values(), (group) => createRow(group, isGain));
  };
  const reversedGains = gains.map((gain) => ({ ...gain, url: gain.baseUrl, baseUrl: gain.url }));
  const [lossRows, gainRows] = [createRows(losses, false), createRows(reversedGains, true)];
  const uncertainties = new Set(losses.flatMap(({ uncertainty }) => uncertainty ?? []));
  const notes = [...report.notes, ...[...uncertainties].map((reason) => `Pages may be lost: ${reason}.`)];
  const rows = lossRows.length > 0 || report.rows.length > 0 ? lossRows : gainRows;
  const allRows = [...lossRows, ...report.rows, ...gainRows];
  if (!rows[0]) {
    const isNewlyUnknown = report.result === "same" && uncertainties.size > 0;
    return { ...(isNewlyUnknown ? createUndeterminedReport() : report), rows: allRows, notes };
  }
  const { after, agents } = rows[0];
  const summarized = (after ? reversedGains : losses).filter(
    (change) =>
      change.uncertainty === undefined && isKnownPage(change) && change.crawlers.some(({ name }) => name === agents[0]),
  );
  const urls = new Set(summarized.map(({ url }) => url));
  const pages = urls.size > 0 ? formatCount(urls.size, "page") : "more URLs";
  const isSummarized = (row: ChangeRow): boolean =>
    row.after === after && (rows.includes(row) || row.urls.some((url) => urls.has(url)));
  const otherChanges = allRows.every(isSummarized) ? "" : ", with other changes";
  const summary = `${after ? `Returns ${pages} to` : `Takes ${pages} out of`} search for ${agents[0]}${otherChanges}`;
  const headline = urls.size > 0 ? `${summary}: ${formatList([...urls].map(formatUrl))}` : summary;
  return { result: "different", summary, headline, rows: allRows, notes };
}

const isKnownPage = ({ subject }: UrlLoss): boolean => subject === "page" || subject === "private";

const getRowKey = ({ cause, crawlers, subject }: UrlLoss): string =>
  `${getCauseKey(cause)} ${subject} ${crawlers.map(({ name }) => name)}`;

function createRow(changes: readonly UrlLoss[], isGain: boolean): ChangeRow {
  const { cause, crawlers, url, isConditional } = changes[0] as UrlLoss;
  const isNoindex = cause.kind === "noindex";
  const agents = crawlers.map(({ name }) => name);
  const urls = changes.map((change) => change.url);
  const ruleLine = isNoindex ? null : (cause.rule?.line ?? null);
  const verb = isNoindex ? (isGain ? "Removes noindex from" : "Sets noindex on") : isGain ? "Allows" : "Blocks";
  const condition = isConditional ? ", for some values of its condition" : "";
  return {
    url,
    urls,
    pages: urls.length,
    agents,
    before: !isGain,
    after: isGain,
    beforeLine: isGain ? ruleLine : null,
    afterLine: isGain ? null : ruleLine,
    isNoindex,
    uri: cause.uri,
    line: cause.line,
    effect: `${verb} ${formatLostUrls(changes).replace(/,$/, "")}`,
    audience: formatCrawlerList(agents),
    cause: `${isGain ? "Before," : "Now"} ${formatCause(cause)} on ${formatLineReference(cause)}${condition}`,
  };
}
