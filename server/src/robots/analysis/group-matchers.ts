import { findCrawlerByName } from "../../data/crawlers.ts";
import { allow } from "../../data/fields.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { type CrawlerMatcher, createMatcher } from "../matching/crawler-matcher.ts";
import { anyCrawler, type CrawlerProfile, createCrawlerProfile } from "../matching/crawler-profile.ts";
import { type Group, type GroupAgent, hasWildcardAgent, type Rule } from "../matching/groups.ts";
import { google } from "../matching/readings.ts";
import type { Document } from "../syntax/document.ts";
import { coversEverything, getWitnesses, WILDCARD_CHARACTER } from "./witness.ts";

/** Returns the name in a User-agent line: the canonical token of a known crawler, or else the raw value. */
export function getAgentDisplayName(document: Document, agent: GroupAgent): string {
  const rawValue = document.getLine(agent.line).value?.text ?? "";
  if (agent.name === "*") return "*";
  const crawlerByToken = findCrawlerByName(agent.name);
  return findCrawlerByName(rawValue)?.token ?? (crawlerByToken?.reading ? crawlerByToken.token : rawValue);
}

/** Returns the profile of the crawler that represents `group`. */
export function getGroupProfile(document: Document, group: Group): CrawlerProfile {
  return hasWildcardAgent(group)
    ? anyCrawler
    : createCrawlerProfile(getAgentDisplayName(document, group.agents[0] as GroupAgent));
}

/** Uses the `google` reading, with the name truncated as Google's parser does. */
export const createAgentMatcher = (document: Document, agent: GroupAgent): CrawlerMatcher =>
  createMatcher(document, createCrawlerProfile(agent.name, "google"));

/** The matcher of the first crawler that `group` names. */
export const createGroupMatcher = (document: Document, group: Group): CrawlerMatcher =>
  createAgentMatcher(document, group.agents[0] as GroupAgent);

/** Finds the Disallow that blocks the whole site. Undefined if an Allow or a hole could allow any part of it. */
export function findDisallowAllRule(matcher: CrawlerMatcher): Rule | undefined {
  const {
    allowed,
    rule: disallowRule,
    unresolvedExpression,
  } = matcher.getVerdictForNormalizedPath(`/${WILDCARD_CHARACTER}`);
  const { document, groups } = matcher;
  const isUnknownAllow = (line: number): boolean =>
    document.getLine(line).googleField === allow && document.getLine(line).hole !== undefined;
  if (
    allowed ||
    unresolvedExpression ||
    (matcher.hasUncertainty && groups.some(({ ruleLines }) => ruleLines.some(isUnknownAllow)))
  )
    return undefined;
  const allowsSomePath = (rule: Rule): boolean =>
    getWitnesses(rule.pattern).some((path) => matcher.getVerdictForNormalizedPath(path).allowed);
  return matcher.ruleSet.rules.some((rule) => rule.allow && allowsSomePath(rule)) ? undefined : disallowRule;
}

/** Compiles each line's patterns in time slices, so that the synchronous `getGrouping` that follows is fast. */
export const precompileDirectives = (document: Document, reading = google): Task<void> =>
  forEachWithYield(document.lines, reading.parseDirective);

export const isAllowAllRule = (rule: Rule): boolean => rule.allow && coversEverything(rule.pattern);

export const isDisallowAllRule = (rule: Rule): boolean => !rule.allow && coversEverything(rule.pattern);
