import { type Crawler, findCrawlerByName, findCrawlerInHeader } from "../../data/crawlers.ts";
import { isDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { findGroupAtLine, type Group } from "../../robots/matching/groups.ts";
import { forEachWithYield } from "../../util/task.ts";
import { formatList, formatNumber, quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { agentHeader } from "./agent-header.ts";
import { agentVersion } from "./agent-version.ts";
import { agentWildcard } from "./agent-wildcard.ts";

const MIN_NAME_COUNT = 3;

export const oldBotList: FileCheck = {
  code: "old-bot-list",
  severity: "information",
  doc: {
    what: "Finds three or more banned bots whose names contain a version, a wildcard or a whole HTTP header. A current crawler that the ban misses keeps its own finding. Switch this check off to see each line.",
    why: "Such lists were copied from server rules long ago. Few of these programs are left, and fewer read robots.txt.",
    bad: "User-agent: WebZip/4.0\nUser-agent: Wget/1.6\nUser-agent: moget/2.1\nDisallow: /",
    good: "User-agent: WebZip\nUser-agent: Wget\nDisallow: /",
  },
  *checkFile({ document, grouping, getLinesFlaggedBy }) {
    const flagged = [agentHeader, agentWildcard, agentVersion].flatMap(getLinesFlaggedBy).sort((a, b) => a - b);
    if (flagged.length < MIN_NAME_COUNT) return;
    const bans = new Set<Group | undefined>(grouping.groups.filter(({ rules }) => rules.some(isDisallowAllRule)));
    const getAgentName = (line: number): string => document.getLine(line).value?.text ?? "";
    const namedCrawlers = new Set(
      grouping.groups.flatMap(({ agents }) => agents.map(({ line }) => findCrawlerByName(getAgentName(line)))),
    );
    const lines: number[] = [];
    yield* forEachWithYield(flagged, (line) => {
      const crawler = findIntendedCrawler(getAgentName(line));
      if (bans.has(findGroupAtLine(grouping, line)) && (!crawler || namedCrawlers.has(crawler))) lines.push(line);
    });
    const [first] = lines;
    if (first === undefined || lines.length < MIN_NAME_COUNT) return;
    const examples = lines.slice(0, 2).map((line) => quoteText(getAgentName(line)));
    yield {
      line: first,
      message: `${formatNumber(lines.length)} banned names, such as ${formatList(examples)}, contain more than a crawler's name, so few bots will recognise theirs. This looks like an old list: remove the ones that you do not need.`,
      suppressedLines: lines,
    };
  },
};

/** The non-retired crawler that a malformed `name` refers to. */
function findIntendedCrawler(name: string): Crawler | undefined {
  const crawler = findCrawlerInHeader(name) ?? findCrawlerByName(name.replace(/^\*|[*/ ].*/g, ""));
  return crawler?.retired ? undefined : crawler;
}
