import { type Crawler, purposes } from "../../data/crawlers.ts";
import type { Field } from "../../data/fields.ts";
import { getAgentDisplayName } from "../../robots/analysis/group-matchers.ts";
import { coversEverything } from "../../robots/analysis/witness.ts";
import type { Group } from "../../robots/matching/groups.ts";
import type { Pattern } from "../../robots/matching/pattern.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { formatLineReference, type LineReference } from "../../util/line-references.ts";
import { formatCount, formatList, formatNumber, truncateText } from "../../util/text-format.ts";
import type { FeatureContext } from "../context.ts";
import { escapeMarkdown, formatCodeSpan, formatCommandLink, formatMarkdownLink } from "../markdown.ts";

export const formatShortCode = (text: string): string => formatCodeSpan(truncateText(text));
export const formatShortText = (text: string): string => escapeMarkdown(truncateText(text, 40));

/** Formats a link to the source line of `servedLine`. */
export const formatLineLink = (servedLine: number, context: FeatureContext): string =>
  formatFileLineLink(context.mapLine?.(servedLine) ?? { line: servedLine }, context);

export function formatFileLineLink(reference: LineReference, context: FeatureContext): string {
  const { uri = context.uri, line } = reference;
  const label = escapeMarkdown(formatLineReference({ line, uri: uri === context.uri ? undefined : uri }));
  return context.hasCommands
    ? formatCommandLink(label, "robotsLens.goToLine", uri, line)
    : formatMarkdownLink(label, `${uri}#L${line + 1}`);
}

/** Returns the first paragraph of a hover on a line that production does not serve, and otherwise "". */
export const formatEnvironmentNote = ({ nonProductionCondition: condition }: FeatureContext): string =>
  condition === undefined
    ? ""
    : `**Not served in production**: ${formatShortCode(condition)} selects this line only in other environments.`;

/** Formats a list, calling `formatItem` only for the displayed items, since a file can have 100,000. */
export function formatTruncatedList<Item>(
  items: readonly Item[],
  formatItem: (item: Item) => string,
  maxCount = 3,
): string {
  if (items.length <= maxCount + 1) return formatList(items.map(formatItem), maxCount);
  return `${items.slice(0, maxCount).map(formatItem).join(", ")} and ${formatNumber(items.length - maxCount)} more`;
}

/** The names of a group's crawlers, as plain text. */
export const formatGroupAgents = (document: Document, group: Group): string =>
  formatTruncatedList(group.agents, (agent) => truncateText(getAgentDisplayName(document, agent), 40) || "(no name)");

const MAX_LITERAL_COUNT = 4;

/** Describes `pattern` in English, as the object of "Blocks" or "Allows". */
export function describePattern(pattern: Pattern): string {
  const { head, tail, anchored } = pattern;
  if (coversEverything(pattern)) return "the whole site";
  if (anchored && tail.length === 0)
    return head === "/" ? "only the home page" : `only the URL ${formatShortCode(head)}`;
  if (tail.length > MAX_LITERAL_COUNT) return `every URL that fits ${formatShortCode(pattern.text)}`;

  const ending = anchored ? tail.at(-1) : undefined;
  const inner = (anchored ? tail.slice(0, -1) : tail).filter(Boolean);
  const clauses: string[] = [];
  if (head.length > 1) clauses.push(`starts with ${formatShortCode(head)}`);
  if (inner.length > 0)
    clauses.push(`${head.length > 1 ? "later " : ""}contains ${inner.map(formatShortCode).join(" followed by ")}`);
  if (ending) clauses.push(`ends with ${formatShortCode(ending)}`);
  const skipsRootSegment = head === "/" && tail[0]?.startsWith("/");
  return `every URL that ${skipsRootSegment ? "after its first slash " : ""}${formatList(clauses)}`;
}

export const describeField = ({ summary, supportedBy, link: source }: Field): string =>
  `${summary}\n\nHonoured by ${supportedBy}.${source ? ` ${formatMarkdownLink("Source", source)}` : ""}`;

export const formatCrawlerRole = ({ operator, purpose }: Crawler): string => `${operator}, ${purposes[purpose]}`;

const SERVER_ONLY_CLAUSE = "only the web server can keep it out.";
const COMPLIANCE_MESSAGES: Readonly<Record<Crawler["obeys"], string>> = {
  yes: "",
  partly: `It does not always obey robots.txt, so ${SERVER_ONLY_CLAUSE}`,
  no: `It does not obey robots.txt, so ${SERVER_ONLY_CLAUSE}`,
  unknown: `It is not known to obey robots.txt. If it does not, ${SERVER_ONLY_CLAUSE}`,
};

/** Describes the properties of `crawler` that do not depend on the file. */
export function describeCrawler(crawler: Crawler | undefined): string {
  if (!crawler) return COMPLIANCE_MESSAGES.unknown;
  const { note, retired, successor, sendsNoRequests, obeys } = crawler;
  return [
    retired && `This name is retired${successor ? `; its successor is ${successor}` : ""}.`,
    note,
    sendsNoRequests ? "No requests are sent under this name." : COMPLIANCE_MESSAGES[obeys],
  ]
    .filter(Boolean)
    .join(" ");
}

export const formatRequestCount = (count: number): string => `${formatCount(count, "request")} in the access logs`;
