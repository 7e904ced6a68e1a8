import { preconditionChecks } from "../../checks/registry.ts";
import { type AiPurpose, aiPurposes } from "../../data/ai-purposes.ts";
import type { Crawler } from "../../data/crawlers.ts";
import { isAllowAllRule, precompileDirectives } from "../../robots/analysis/group-matchers.ts";
import { google, rfc9309 } from "../../robots/matching/readings.ts";
import type { Document } from "../../robots/syntax/document.ts";
import type { DocumentContext } from "../../site/document-context.ts";
import { parseTextSource, type RobotsSource } from "../../site/sources/source.ts";
import type { Task } from "../../util/task.ts";
import { quoteText } from "../../util/text-format.ts";
import { UserError } from "../../util/user-error.ts";
import { describeSideEffects, describeUnmetGoals, summarizePolicyChange } from "./caveats.ts";
import { blockPurpose, unblockPurpose } from "./edits.ts";
import { assertOnlyAffectedChange } from "./proof.ts";
import { findTokenConflictLine, getCrawlerMatcher, getCrawlersForPurpose, getDefaultVerdict } from "./state.ts";

export interface PolicyChange {
  /** The source document after the change. */
  readonly sourceDocument: Document;
  readonly summary: string;
  /** How the result differs from the requested policy. */
  readonly caveats: readonly string[];
}

/** Throws unless the source's verdicts are known, and lines can be added to it. */
export function assertPolicyEditable({ kind, document }: RobotsSource, context: DocumentContext): void {
  const throwNotEditable = (reason: string): never => {
    throw new UserError(`The policy cannot be set here: ${reason}.`);
  };
  if (kind === "generator") throwNotEditable("this file is code. Add the crawlers' names to it by hand");
  if (preconditionChecks.some((check) => check.checkPrecondition(document, context))) {
    throwNotEditable("this file cannot be read as a robots.txt. Fix its error first");
  }
  if (document.unresolvedExpression !== undefined)
    throwNotEditable(`${quoteText(document.unresolvedExpression)} cannot be resolved, so the served rules are unknown`);
}

/** Blocks `purposes`, and removes the generated sections of the other purposes. */
export function* applyAiPolicy(
  source: RobotsSource,
  purposes: readonly AiPurpose[],
  context: DocumentContext,
): Task<PolicyChange> {
  assertPolicyEditable(source, context);
  const before = source.document;
  for (const reading of [google, rfc9309]) yield* precompileDirectives(before, reading);

  const selectedPurposes = aiPurposes.filter((purpose) => purposes.includes(purpose));
  const affectedCrawlers: Crawler[] = [];
  let result = source;
  // Unblock first, since that may remove the last group of the file before new groups are appended.
  for (const purpose of new Set([
    ...aiPurposes.filter((candidate) => !selectedPurposes.includes(candidate)),
    ...selectedPurposes,
  ])) {
    yield;
    const { sourceDocument, document } = result;
    const edited = selectedPurposes.includes(purpose)
      ? blockPurpose(sourceDocument, purpose, getCrawlersToAdd(document, purpose))
      : unblockPurpose(sourceDocument, purpose);
    if (edited.text === sourceDocument.text) continue;
    result = parseTextSource(context.location, edited, result.usage);
    affectedCrawlers.push(...getCrawlersForPurpose(purpose));
  }

  const { sourceDocument, document: after } = result;
  const unmetGoals = describeUnmetGoals(result, selectedPurposes);
  const summary = unmetGoals.length > 0 ? "Nothing is changed." : "The file needs no change.";
  if (result === source) return { sourceDocument, summary, caveats: unmetGoals };
  yield* assertOnlyAffectedChange(before, after, affectedCrawlers);
  return {
    sourceDocument,
    summary: summarizePolicyChange(before, after),
    caveats: [...unmetGoals, ...describeSideEffects(before, after, context)],
  };
}

/** A block inherited from `*` or a fallback group does not count, since it ends when that group is relaxed. */
const getCrawlersToAdd = (document: Document, purpose: AiPurpose): Crawler[] =>
  getCrawlersForPurpose(purpose).filter((crawler) => {
    const matcher = getCrawlerMatcher(document, crawler);
    if (findTokenConflictLine(document, crawler) !== undefined) return false;
    if (matcher.token !== matcher.profile.tokens[0]) return true;
    return getDefaultVerdict(matcher).allowed && !matcher.ruleSet.rules.some(isAllowAllRule);
  });
