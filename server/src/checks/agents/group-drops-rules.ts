import { findCrawlerByName } from "../../data/crawlers.ts";
import { crawlDelay } from "../../data/fields.ts";
import { createAgentMatcher, findDisallowAllRule, isAllowAllRule } from "../../robots/analysis/group-matchers.ts";
import { findMissingRules } from "../../robots/analysis/verdict-changes.ts";
import { getWitnesses } from "../../robots/analysis/witness.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { anyCrawler } from "../../robots/matching/crawler-profile.ts";
import {
  type Group,
  type GroupAgent,
  getLastGroupLine,
  hasWildcardAgent,
  type Rule,
} from "../../robots/matching/groups.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { Budget, forEachWithYield } from "../../util/task.ts";
import { formatList } from "../../util/text-format.ts";
import type { FileCheck, FileFinding } from "../check.ts";
import { formatAgents, formatRuleCount, formatRulePath } from "../messages.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";

/** Ad and link-preview crawlers are commonly allowed on the whole site. */
const USUALLY_UNRESTRICTED =
  /^ads|adsbot|mediapartners|preview|twitter|facebo|linkedin|slack|pinterest|whatsapp|telegram|grapeshot|proximic/;
const MIN_SHARED_RULE_RATIO = 0.6;
const MAX_STEP_COUNT = 500_000;

function isUsuallyUnrestricted({ name }: GroupAgent): boolean {
  const crawler = findCrawlerByName(name);
  return crawler
    ? crawler.purpose === "ads" || crawler.purpose === "preview" || crawler.ignoresStar === true
    : USUALLY_UNRESTRICTED.test(name);
}

/** Groups that lack the same rules of `*`, with one crawler of each. */
interface IncompleteGroups {
  readonly dropped: readonly Rule[];
  readonly groups: Group[];
  readonly agents: GroupAgent[];
}

export const groupDropsRules: FileCheck = {
  code: "group-drops-rules",
  severity: "information",
  doc: {
    what: "Finds a named group that looks meant to add to the rules of `*`: a lone `Allow: /`, a lone `Crawl-delay`, one extra rule, or a copy that has drifted.",
    why: "A crawler with a group of its own ignores `*` altogether, so it may fetch all that `*` blocks.",
    bad: "User-agent: *\nDisallow: /admin/\n\nUser-agent: OAI-SearchBot\nAllow: /",
    good: "User-agent: *\nDisallow: /admin/\n\nUser-agent: OAI-SearchBot\nAllow: /\nDisallow: /admin/",
  },
  *checkFile({ document, grouping, isSuppressed }) {
    if (grouping.byName.size < 2) return;
    const starMatcher = createMatcher(document, anyCrawler);
    yield;
    if (starMatcher.ruleSet.rules.length === 0 || findDisallowAllRule(starMatcher)) return;
    const budget = new Budget(MAX_STEP_COUNT);
    const groupsByDroppedLines = new Map<string, IncompleteGroups>();
    for (const group of grouping.groups) {
      yield;
      if (hasWildcardAgent(group) || group.agents.some(({ line }) => isSuppressed(line))) continue;
      const agent = group.agents.find((candidate) => candidate.name && !isUsuallyUnrestricted(candidate));
      if (!agent || grouping.byName.get(agent.name)?.[0] !== group) continue;
      const agentMatcher = createAgentMatcher(document, agent);
      if (!budget.spend(1 + agentMatcher.ruleSet.rules.length)) break;
      if (
        findDisallowAllRule(agentMatcher) ||
        agentMatcher.groups.some(({ ruleLines }) => ruleLines.some(isSuppressed))
      )
        continue;
      if (!budget.spend(starMatcher.ruleSet.rules.length)) break;

      const missing = yield* findMissingRules(agentMatcher.ruleSet.rules, starMatcher.ruleSet.rules);
      if (!isLikelyAdditive(document, agentMatcher, 1 - missing.length / starMatcher.ruleSet.rules.length)) continue;
      const dropped: Rule[] = [];
      yield* forEachWithYield(missing, (rule) => {
        if (!isSuppressed(rule.line) && isDropped(rule, starMatcher, agentMatcher)) dropped.push(rule);
      });
      if (dropped.every((rule) => rule.allow)) continue;
      const key = dropped.map(({ line }) => line).join();
      const entry = groupsByDroppedLines.get(key) ?? { dropped, groups: [], agents: [] };
      entry.groups.push(group);
      entry.agents.push(agent);
      groupsByDroppedLines.set(key, entry);
    }
    for (const entry of groupsByDroppedLines.values()) yield createFinding(document, entry);
  },
};

function isLikelyAdditive(
  document: Document,
  { ruleSet: { rules }, groups }: CrawlerMatcher,
  sharedRuleRatio: number,
): boolean {
  if (rules.length > 0)
    return sharedRuleRatio >= MIN_SHARED_RULE_RATIO || rules.filter((rule) => !isAllowAllRule(rule)).length <= 1;
  // A lone empty Disallow is the usual way to allow a crawler everything.
  return groups.some((group) => group.ruleLines.length === 0 || hasDelay(document, group));
}

function hasDelay(document: Document, group: Group): boolean {
  const end = (group.ruleLines.at(-1) as number) + 2;
  return document.lines.slice(group.line, end).some(({ field }) => field === crawlDelay);
}

/**
 * Whether `rule` decides its URLs for `*`, and the named group has no specific rule for them. Allow rules count too.
 */
function isDropped(rule: Rule, starMatcher: CrawlerMatcher, agentMatcher: CrawlerMatcher): boolean {
  const witness = getWitnesses(rule.pattern)[0] as string;
  const verdict = agentMatcher.getVerdictForNormalizedPath(witness);
  const isUndecided = isDefinitelyAllowed(verdict) && (!verdict.rule || isAllowAllRule(verdict.rule));
  return isUndecided && !isAllowAllRule(rule) && starMatcher.getVerdictForNormalizedPath(witness).rule === rule;
}

function createFinding(document: Document, { dropped, groups, agents }: IncompleteGroups): FileFinding {
  const disallowRules = dropped.filter((rule) => !rule.allow);
  const target = groups.length > 1 ? `each of these ${groups.length} groups` : "this group";
  return {
    line: (agents[0] as GroupAgent).line,
    message: `${formatAgents(document, agents)} may fetch ${formatList(disallowRules.map(({ line }) => formatRulePath(document, line)))}: a crawler's own group replaces the rules of *. Repeat them in ${target}.`,
    related: [{ line: (disallowRules[0] as Rule).line, message: "The first missing rule" }],
    createFixes(edit) {
      const texts = [...new Set(dropped.map(({ line }) => document.getLine(line).content.text))];
      const edits = groups.map((group) => edit.forLine(getLastGroupLine(group)).insertBelow(texts));
      return [{ title: `Copy ${formatRuleCount(texts.length)} of * into ${target}`, edits }];
    },
  };
}
