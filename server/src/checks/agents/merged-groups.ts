import type { TextEdit } from "vscode-languageserver-types";
import { findCrawlerByName } from "../../data/crawlers.ts";
import { crawlDelay, disallow } from "../../data/fields.ts";
import { createAgentMatcher, createGroupMatcher, findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import type { Group, GroupAgent, Rule } from "../../robots/matching/groups.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { findComment, isBlankLine } from "../../robots/syntax/line.ts";
import { suggestField } from "../../robots/syntax/spelling.ts";
import { composeMessage } from "../../util/line-references.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import type { FileCheck, FileContext, FileFinding } from "../check.ts";
import { MAX_COPIED_LINE_COUNT } from "../line-editor.ts";
import {
  capitalizeAgentLabel,
  formatAgent,
  formatAgents,
  formatRuleCount,
  formatRuleLine,
  isStarOrMajorSearchEngine,
} from "../messages.ts";

/** Consecutive User-agent lines, and the kind of gap that separates them from the next run. */
interface AgentRun {
  readonly agents: GroupAgent[];
  gap?: "field" | "blank" | "comment";
  /** The run's last non-comment line. */
  end: number;
}

export const mergedGroups: FileCheck = {
  code: "merged-groups",
  severity: "warning",
  doc: {
    what: "Finds a group without `Allow` or `Disallow`, which runs into the next group. It is information where that only adds the ordinary rules of `*`.",
    why: "Only a rule ends the list of crawlers. Blank lines, comments, `Crawl-delay` and `Sitemap` do not, so a ban meant for one crawler can block all.",
    bad: "User-agent: *\nCrawl-delay: 5\n\nUser-agent: SemrushBot\nDisallow: /",
    good: "User-agent: *\nCrawl-delay: 5\nDisallow:\n\nUser-agent: SemrushBot\nDisallow: /",
  },
  *checkFile(context) {
    for (const group of context.grouping.groups) {
      yield;
      if (group.agents.length < 2 || group.rules.length === 0) continue;
      const runs = yield* splitIntoAgentRuns(group, context);
      const owner = runs.pop() as AgentRun;
      if (runs.length === 0) continue;
      const disallowAllRule = findDisallowAllRule(createGroupMatcher(context.document, group).withRules(group.rules));
      const hasDisallow = group.rules.some((rule) => !rule.allow);
      const ownerNames = new Set(owner.agents.map(({ name }) => name));
      const mergedRuns: AgentRun[] = [];
      for (const run of runs) {
        yield;
        const agents = run.agents.filter(({ name, line }) => !ownerNames.has(name) && !context.isSuppressed(line));
        // An Allow matters only beside a Disallow, which may be in another group of the same crawler.
        const affectsVerdicts =
          hasDisallow || agents.some(({ name }) => (context.grouping.byName.get(name)?.length ?? 0) > 1);
        if (
          agents.length === 0 ||
          !affectsVerdicts ||
          !isLikelySeparateGroup(run, owner, ownerNames, disallowAllRule, context.document)
        )
          continue;
        mergedRuns.push({ ...run, agents });
      }
      if (mergedRuns.length > 0)
        yield createFinding(context.document, group, mergedRuns, owner, ownerNames.has("*"), disallowAllRule);
    }
  },
};

function* splitIntoAgentRuns({ agents }: Group, { document, isSuppressed }: FileContext): Task<AgentRun[]> {
  const runs: AgentRun[] = [];
  yield* forEachWithYield(agents, (agent, index) => {
    if (!runs.at(-1) || runs.at(-1)?.gap) runs.push({ agents: [], end: agent.line });
    const run = runs.at(-1) as AgentRun;
    run.agents.push(agent);
    run.end = agent.line;
    for (let lineIndex = agent.line + 1; lineIndex < (agents[index + 1]?.line ?? 0); lineIndex++) {
      const line = document.getLine(lineIndex);
      // The cause is a rule that crawlers cannot parse, which has its own finding.
      if (!line.field && line.name && isSuppressed(lineIndex) && suggestField(line.name.text)) run.agents.length = 0;
      if (line.field?.scope === "group") run.end = lineIndex;
      if (line.field || /^#+\s*(?:dis)?allow\s*:/i.test(findComment(line)?.text ?? "")) run.gap = "field";
      else if (run.gap !== "field") run.gap = isBlankLine(line) ? "blank" : (run.gap ?? "comment");
    }
  });
  return runs;
}

/** Crawler lists often contain blank lines and comments, so such gaps count only if the merge has a severe effect. */
function isLikelySeparateGroup(
  run: AgentRun,
  owner: AgentRun,
  ownerNames: ReadonlySet<string>,
  disallowAllRule: Rule | undefined,
  document: Document,
): boolean {
  if (run.gap === "field") return true;
  const hasStar = run.agents.some(({ name }) => name === "*");
  if (disallowAllRule)
    return run.agents.some(isStarOrMajorSearchEngine) || (run.gap === "blank" && ownerNames.has("*"));
  const isDoubleSpaced = isBlankLine(document.getLine(owner.end + 1));
  if (run.gap === "comment" || isDoubleSpaced) return false;
  return (
    hasStar || ownerNames.has("*") || (run.agents.some(isStarOrMajorSearchEngine) && !owner.agents.some(isSearchEngine))
  );
}

const isSearchEngine = ({ name }: GroupAgent): boolean => findCrawlerByName(name)?.purpose === "search";

function createFinding(
  document: Document,
  group: Group,
  runs: readonly AgentRun[],
  owner: AgentRun,
  joinsStar: boolean,
  disallowAllRule: Rule | undefined,
): FileFinding {
  const agents = runs.flatMap((run) => run.agents);
  const agent = agents.find(isStarOrMajorSearchEngine) ?? (agents[0] as GroupAgent);
  const others = runs.flatMap((run) => (run.agents.includes(agent) ? [] : run.agents));
  const othersNote =
    others.length > 0 ? ` So ${others.length > 1 ? "do" : "does"} ${formatAgents(document, others)}.` : "";
  const ownerLine = (owner.agents[0] as GroupAgent).line;
  const sample = group.rules.find((rule) => !rule.allow) ?? (group.rules[0] as Rule);
  // Another group of the same crawler may open a part of the site.
  const isFullyBlocked =
    disallowAllRule &&
    createAgentMatcher(document, agent).groups.every(
      (agentGroup) => agentGroup === group || !agentGroup.rules.some(({ allow }) => allow),
    );
  const effect = isFullyBlocked
    ? "is blocked from the whole site"
    : `also obeys ${formatRuleLine(document, sample.line)}`;
  const isLowSeverity = joinsStar && !disallowAllRule;
  return {
    line: agent.line,
    severity: isLowSeverity ? "information" : undefined,
    message: composeMessage`${capitalizeAgentLabel(formatAgent(document, agent))} ${effect}: its group has no rule, so it joins the group on ${{ line: ownerLine }}.${othersNote} ${isLowSeverity ? 'Give it its own rules, or an empty "Disallow:".' : 'Add an empty "Disallow:".'}`,
    related: [{ line: ownerLine, message: "The group that it joins" }],
    suppressedLines: [
      agent.line,
      ...others.map(({ line }) => line),
      ...(disallowAllRule && isStarOrMajorSearchEngine(agent) ? [disallowAllRule.line] : []),
    ],
    createFixes(edit) {
      const target = runs.length > 1 ? `each of these ${runs.length} groups` : "this group";
      const insertIntoRuns = (lines: string[]): TextEdit[] =>
        runs.map(({ end }) => edit.forLine(end).insertBelow(lines));
      const closeGroupFix = {
        title: `End ${target} with an empty "Disallow:"`,
        edits: insertIntoRuns([edit.formatLine(disallow, "")]),
      };
      if (!isLowSeverity || runs.length * group.ruleLines.length > MAX_COPIED_LINE_COUNT) return [closeGroupFix];
      const rules = group.ruleLines.map((line) => document.getLine(line).content.text);
      const copyRulesFix = {
        title: `Copy ${formatRuleCount(rules.length)} of * into ${target}`,
        edits: insertIntoRuns(rules),
      };
      // An author who sets only a Crawl-delay does not intend to allow that crawler everything.
      return runs.some(({ end }) => document.getLine(end).field === crawlDelay)
        ? [copyRulesFix, closeGroupFix]
        : [closeGroupFix, copyRulesFix];
    },
  };
}
