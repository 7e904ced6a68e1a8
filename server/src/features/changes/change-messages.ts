import { googlebot } from "../../robots/matching/crawler-profile.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { escapeUnprintable, formatCount, formatList, formatNumber, truncateText } from "../../util/text-format.ts";
import { type CrawlerChanges, getProminenceRank, type SiteChange } from "./crawler-changes.ts";

const URL_KINDS = ["page", "endpoint", "asset"] as const;
const MAX_LISTED_URL_COUNT = 3;

export const formatUrl = (url: string): string => escapeUnprintable(truncateText(url));

/** Some of the site's URLs, all of one kind. */
interface UrlsOfKind {
  readonly kind: (typeof URL_KINDS)[number];
  readonly urls: readonly string[];
}

/** Returns the pages that `changes` affect, or if there are none the endpoints, or else the assets. */
function findPrimaryUrls(changes: readonly SiteChange[]): UrlsOfKind | undefined {
  const kind = URL_KINDS.find((urlKind) => changes.some((change) => change[`${urlKind}s`].length > 0));
  return kind && { kind, urls: [...new Set(changes.flatMap((change) => change[`${kind}s`]))] };
}

export function formatChangeEffect(change: SiteChange): string {
  const verb = change.after ? "Allows" : "Blocks";
  const { kind, urls: [first, ...rest] = [] } = findPrimaryUrls([change]) ?? {};
  if (first === undefined) return `${verb} URLs such as ${formatUrl(change.url)}`;
  return `${verb} ${formatUrl(first)}${rest.length > 0 ? ` and ${formatCount(rest.length, `more ${kind}`)}` : ""}`;
}

/**
 * Lists up to `maxCount` crawlers and counts the rest. `*` represents any number of crawlers, so it is never counted.
 */
export function formatCrawlerList(agents: readonly string[], isMinor = false, maxCount = 3): string {
  if (isMinor) return `${formatCount(agents.length, "small crawler")} that the file does not name`;
  const names = agents
    .filter((agent) => agent !== "*")
    .sort((a, b) => getProminenceRank(a) - getProminenceRank(b))
    .map((agent) => escapeUnprintable(truncateText(agent, 40)));
  const listed =
    names.length > maxCount + 1
      ? [...names.slice(0, maxCount), `${formatNumber(names.length - maxCount)} more`]
      : names;
  return formatList(agents.includes("*") ? [...listed, "unnamed crawlers"] : listed, Infinity);
}

/** Text that summarizes one `CrawlerChanges`. */
interface ChangeDescription {
  /** Such as `Blocks 14 more pages`. */
  readonly brief: string;
  /** Such as `Blocks 14 pages`; `examples` lists some of them. */
  readonly counted: string;
  readonly examples: string;
}

function describeCrawlerChanges({ changes, blocksWholeSite }: CrawlerChanges): ChangeDescription {
  const parts = [false, true].flatMap((isAllowed) => {
    const matchingChanges = changes.filter(({ after }) => after === isAllowed);
    return matchingChanges.length > 0
      ? [{ verb: isAllowed ? "allows" : "blocks", found: findPrimaryUrls(matchingChanges) }]
      : [];
  });
  const formatPhrase = (more: string): string =>
    parts
      .map(({ verb, found: affectedUrls }) => {
        if (blocksWholeSite && verb === "blocks") return "blocks the whole site";
        return `${verb} ${affectedUrls ? formatCount(affectedUrls.urls.length, more + affectedUrls.kind) : "more URLs"}`;
      })
      .join(" and ")
      .replace(/^./, (letter) => letter.toUpperCase());
  const lists = parts.flatMap(({ verb, found: affectedUrls }) => {
    if (!affectedUrls) return [];
    const listed = affectedUrls.urls.slice(0, MAX_LISTED_URL_COUNT).map(formatUrl);
    if (affectedUrls.urls.length > listed.length) listed.push("…");
    return `${parts.length > 1 ? `${verb} ` : ""}${listed.join(", ")}`;
  });
  return { brief: formatPhrase("more "), counted: formatPhrase(""), examples: lists.join("; ") };
}

/** Summarizes the first entry, together with all others that have the same description. */
export function* summarizeCrawlerChanges(
  crawlerChanges: readonly CrawlerChanges[],
): Task<{ summary: string; headline: string }> {
  const [first] = crawlerChanges as [CrawlerChanges];
  const { brief, counted, examples } = describeCrawlerChanges(first);
  const sameAgents: (readonly string[])[] = [];
  const otherAgents: (readonly string[])[] = [];
  yield* forEachWithYield(crawlerChanges, (entry) => {
    const description = describeCrawlerChanges(entry);
    (description.brief === brief && description.examples === examples ? sameAgents : otherAgents).push(entry.agents);
  });
  const agents = sameAgents.flat();
  // If the change affects every crawler, only Googlebot is named.
  const isForAll = agents.includes("*") && agents.includes(googlebot.name);
  const agentText = isForAll ? googlebot.name : formatCrawlerList(agents, first.isMinor, 1);
  const rest =
    otherAgents.length > 0 ? `with other changes for ${formatCrawlerList(otherAgents.flat(), first.isMinor, 1)}` : "";
  return {
    summary: `${brief} for ${agentText}${rest && `, ${rest}`}`,
    headline: `${counted} for ${agentText}${rest && ` (${rest})`}${examples && `: ${examples}`}`,
  };
}
