import type { MarkupContent } from "vscode-languageserver-types";
import { findCrawlerByName } from "../../data/crawlers.ts";
import { allow } from "../../data/fields.ts";
import { CRAWLER_SIZE_LIMIT, GOOGLE_LINE_LIMIT } from "../../data/limits.ts";
import { getAgentDisplayName } from "../../robots/analysis/group-matchers.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import { type GroupAgent, getGrouping, hasWildcardAgent, type Rule } from "../../robots/matching/groups.ts";
import type { Pattern } from "../../robots/matching/pattern.ts";
import { google } from "../../robots/matching/readings.ts";
import { splitUrl } from "../../robots/matching/url.ts";
import { type Document, findLineAtByte } from "../../robots/syntax/document.ts";
import type { Line } from "../../robots/syntax/line.ts";
import type { Site } from "../../site/site.ts";
import { formatCount, formatNumber } from "../../util/text-format.ts";
import type { FeatureContext } from "../context.ts";
import { createMarkdown, escapeMarkdown, formatCommandLink } from "../markdown.ts";
import { formatLongCounts, getSiteMatches, type SiteMatches } from "../site-matches.ts";
import { formatExampleTable } from "./example-table.ts";
import { estimateAvailableHeight, estimateParagraphHeight } from "./height.ts";
import {
  describePattern,
  formatEnvironmentNote,
  formatGroupAgents,
  formatLineLink,
  formatShortCode,
  formatShortText,
  formatTruncatedList,
} from "./messages.ts";
import { findRuleContext } from "./rule-context.ts";

export function getRuleHover(document: Document, number: number, context: FeatureContext): MarkupContent {
  const maxHeight =
    estimateAvailableHeight(context.diagnostics) - estimateParagraphHeight(formatEnvironmentNote(context));
  const line = document.getLine(number);
  const verb = line.googleField === allow ? "Allows" : "Blocks";
  const directive = google.parseDirective(line);
  const [rawPattern, directoryPattern] = directive?.kind === "rule" ? directive.patterns : [];
  if (!rawPattern) return createMarkdown(`**${verb} nothing**: ${explainUnmatchablePath(line)}`);

  const ruleContext = findRuleContext(document, number);
  if (!ruleContext) {
    const skippedMessage = `**${verb} nothing**: no \`User-agent\` line comes before it, so crawlers skip it.`;
    return createMarkdown(document.mayHaveMoreLines ? `**${verb} ${describePattern(rawPattern)}**.` : skippedMessage);
  }

  const { group, matcher } = ruleContext;
  const rule = ruleContext.rule ?? { line: number, allow: verb === "Allows", pattern: rawPattern, rank: Infinity };
  const siteMatches = context.site && getSiteMatches(context.site, rawPattern);
  const createHover = (sentence: string, ...remarks: (string | false | undefined)[]): MarkupContent => {
    const notes = remarks.filter(Boolean).join(" ");
    // The notes qualify the table's verdicts, so they take precedence.
    const tableHeight = maxHeight - estimateParagraphHeight(sentence) - estimateParagraphHeight(notes);
    if (tableHeight < 0 && context.diagnostics?.length) return createMarkdown(sentence);
    return createMarkdown(sentence, formatExampleTable(rule, matcher, siteMatches, tableHeight, context), notes);
  };
  if (rawPattern.text.includes(" ")) {
    return createHover(`**${verb} nothing**: a request spells a space as \`%20\`, and this path does not.`);
  }
  const name = formatShortText(matcher.profile.name);
  if (!ruleContext.rule) {
    const reason = explainSkippedRule(document, number, matcher, context);
    return createHover(`**${verb} nothing for ${name || "any crawler"}**: ${reason}`);
  }
  const isWildcardGroup = hasWildcardAgent(group);
  const agentClause = isWildcardGroup ? "" : ` for ${escapeMarkdown(formatGroupAgents(document, group))}`;
  return createHover(
    `**${verb} ${describePattern(rule.pattern)}**${agentClause}${formatSiteCounts(siteMatches, rawPattern, number, context)}`,
    !isWildcardGroup && group.agents.length > 1 && `The verdicts are those of ${name}.`,
    directoryPattern &&
      matcher.profile.reading === google &&
      `Google also takes it as ${formatShortCode(`Allow: ${directoryPattern.text}`)}.`,
    formatLimitWarning(document, number, matcher),
    isWildcardGroup && formatExemptCrawlers(document, rule, context),
    context.site?.missingPagesNote,
  );
}

/** Returns the end of the hover's first sentence: the match counts, if any, and the full stop. */
function formatSiteCounts(
  siteMatches: SiteMatches | undefined,
  pattern: Pattern,
  line: number,
  context: FeatureContext,
): string {
  const { site, uri, hasCommands } = context;
  if (!site || !siteMatches) return ".";
  const counts = formatLongCounts(siteMatches, site);
  const hasPages = siteMatches.pages.count + siteMatches.dynamicPages.length > 0;
  const noPages = !hasPages && formatNoMatchingPages(pattern, site);
  if (!counts) return noPages ? `: ${noPages}, though other URLs may match.` : ".";
  const link = hasCommands ? ` ${formatCommandLink("Show all", "robotsLens.openTester", { uri, line })}` : "";
  return `: ${counts}${noPages ? `, and ${noPages}` : ""}.${link}`;
}

/**
 * A wildcard can match pages by accident, so it is worth saying that it does not. For a literal path or a query,
 * which the page list rarely covers, that would suggest that the rule is unused.
 */
function formatNoMatchingPages({ text, tail }: Pattern, { pages, patterns, isPartial }: Site): string | undefined {
  if (!tail.some(Boolean) || /[?&=;]/.test(text)) return undefined;
  // A dynamic page has URLs that are not known.
  if (patterns.some(({ kind }) => kind === "page") || pages.urls.length === 1) return "no known page";
  if (pages.urls.length === 0) return undefined;
  return `none of your ${isPartial ? "first " : ""}${formatCount(pages.urls.length, "page")}`;
}

function explainUnmatchablePath({ value }: Line): string {
  if (!value?.text) return "its path is empty.";
  if (splitUrl(value.text)?.origin) return "crawlers compare it with a URL's path, which has no scheme or host.";
  return "every URL's path starts with `/`, and this one does not.";
}

const isPastSizeLimit = (document: Document, line: number): boolean =>
  line >= (findLineAtByte(document, CRAWLER_SIZE_LIMIT)?.line ?? Infinity);

function explainSkippedRule(
  document: Document,
  line: number,
  { profile, groups }: CrawlerMatcher,
  context: FeatureContext,
): string {
  if (profile.oversize === "allows-all" && document.bytes > CRAWLER_SIZE_LIMIT) {
    return "it ignores a file larger than 500 KiB.";
  }
  if (profile.oversize && isPastSizeLimit(document, line)) return "the line lies past the 500 KiB that Google reads.";
  if (profile.quirk === "no-allow" && document.getLine(line).field === allow) return "it ignores `Allow`.";
  const [first] = groups;
  if (profile.quirk === "first-group-containing-name" && first && !first.ruleLines.includes(line)) {
    return `it obeys only the first group that contains its name (${formatLineLink(first.line, context)}).`;
  }
  return "this line or its `User-agent` does not follow the standard, and only Google is known to accept that.";
}

function formatLimitWarning(document: Document, line: number, { profile }: CrawlerMatcher): string | false {
  if (isPastSizeLimit(document, line))
    return "Google does not read all of this rule: it stops after 500 KiB of a file.";
  return (
    profile.reading === google &&
    document.getLine(line).content.end > GOOGLE_LINE_LIMIT &&
    `Google reads only the first ${formatNumber(GOOGLE_LINE_LIMIT)} bytes of this line.`
  );
}

/** Lists the crawlers that ignore this `*` rule because they have a group that does not repeat it. */
function formatExemptCrawlers(document: Document, rule: Rule, context: FeatureContext): string | false {
  const { groups, byName } = getGrouping(document, google);
  if (byName.size === 1) return false;
  const isSameRule = (other: Rule): boolean => other.allow === rule.allow && other.pattern.text === rule.pattern.text;
  const agents = new Map<string, GroupAgent>();
  const coveredNames = new Set(["", "*"]);
  for (const group of groups) {
    const hasSameRule = group.rules.some(isSameRule);
    for (const agent of group.agents) {
      if (hasSameRule) coveredNames.add(agent.name);
      else if (!agents.has(agent.name)) agents.set(agent.name, agent);
    }
  }
  for (const name of coveredNames) agents.delete(name);
  const isMajor = ({ name }: GroupAgent): boolean => Boolean(findCrawlerByName(name)?.major);
  const exemptAgents = [...agents.values()];
  const sortedAgents = exemptAgents.filter(isMajor).concat(exemptAgents.filter((agent) => !isMajor(agent)));
  const formatName = (agent: GroupAgent): string => formatShortText(getAgentDisplayName(document, agent));
  const formatGroupLink = (agent: GroupAgent): string => formatLineLink(agent.line, context);
  const [firstAgent] = sortedAgents;
  if (!firstAgent) return false;
  if (sortedAgents.length === 1)
    return `${formatName(firstAgent)} ignores this rule: it has its own group (${formatGroupLink(firstAgent)}).`;
  return `${formatTruncatedList(sortedAgents, (agent) => `${formatName(agent)} (${formatGroupLink(agent)})`)} ignore this rule: they have their own groups.`;
}
