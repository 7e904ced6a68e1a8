import type { TextEdit } from "vscode-languageserver-types";
import type { CheckInfo } from "../checks/check.ts";
import { createFixVerifier, type FixClaim } from "../checks/fix-verifier.ts";
import { type CheckedFile, getLanguageAdapter } from "../checks/language-adapter.ts";
import { getRawFixes } from "../checks/offered-fixes.ts";
import { allChecks } from "../checks/registry.ts";
import { checkAll } from "../checks/runner.ts";
import { CRAWLER_SIZE_LIMIT } from "../data/limits.ts";
import { comparePositions, Document } from "../robots/syntax/document.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { forEachWithYield, type Task } from "../util/task.ts";

/** Edits that are applied atomically. */
type EditStep = readonly TextEdit[];
type EditVerifier = (edits: readonly TextEdit[]) => Task<boolean>;

export const MAX_FIX_ROUND_COUNT = 100;
/** Each verification processes the whole file, so the search for the fixes that fail it is bounded. */
const MAX_VERIFICATION_COUNT = 40;

/**
 * Applies safe fixes, and repairs if `withRepairs` is set, until none remains. It skips fixes that need the author's
 * decision.
 */
export function* fixAll<File extends CheckedFile>(
  original: File,
  context: DocumentContext,
  withRepairs = false,
): Task<File> {
  let file = original;
  for (let round = 0; round < MAX_FIX_ROUND_COUNT; round++) {
    const edits = yield* computeNextEdits(file, context, withRepairs);
    if (edits.length === 0) break;
    file = getLanguageAdapter(file).applyEdits(file, edits);
  }
  return file;
}

/** Returns the edits of one check at a time, because they change what later checks report. */
export function* computeNextEdits<File extends CheckedFile>(
  file: File,
  context: DocumentContext,
  withRepairs: boolean,
  isStepAllowed: (step: EditStep) => boolean = () => true,
): Task<TextEdit[]> {
  // Any edit to an oversized file moves the offset at which Google truncates it, and so may change its verdicts.
  if (file instanceof Document && file.bytes > CRAWLER_SIZE_LIMIT) return [];
  const reports = yield* checkAll(file, context);
  const prover = createFixVerifier(file, reports);
  const batches = new Map<CheckInfo, Record<FixClaim, EditStep[]>>(
    allChecks.map((check) => [check, { safe: [], blocks: [], opens: [] }]),
  );
  yield* forEachWithYield(reports, (report) => {
    const [fix] = report.finding.sourceSpan ? [] : getRawFixes(file, report);
    if (!fix?.kind || (fix.kind === "repair" && !withRepairs)) return;
    for (const step of fix.kind === "safe" ? fix.edits.map((edit) => [edit]) : [fix.edits]) {
      const claim = isStepAllowed(step) && prover.getClaim(report, fix.kind, step);
      if (claim) batches.get(report.check)?.[claim].push(step);
    }
  });
  for (const byClaim of batches.values()) {
    for (const [claim, steps] of Object.entries(byClaim) as [FixClaim, EditStep[]][]) {
      const edits = yield* selectVerifiedEdits(steps, (edits) =>
        prover.verifyClaim(claim, getLanguageAdapter(file).applyEdits(file, edits)),
      );
      if (edits.length > 0) return edits;
    }
  }
  return [];
}

/** Returns the edits of as many `steps` as pass `verifyEdits` together. Bisection isolates those that fail. */
function* selectVerifiedEdits(steps: readonly EditStep[], verifyEdits: EditVerifier): Task<TextEdit[]> {
  let accepted: TextEdit[] = [];
  const batches = [filterOverlappingSteps(steps)];
  for (
    let attempts = 0, batch = batches.pop();
    batch?.length && attempts < MAX_VERIFICATION_COUNT;
    attempts++, batch = batches.pop()
  ) {
    const edits = accepted.concat(batch.flat());
    if (yield* verifyEdits(edits)) accepted = edits;
    else if (batch.length > 1) batches.push(batch.slice(batch.length >> 1), batch.slice(0, batch.length >> 1));
  }
  return accepted;
}

/** Keeps the `steps`, given in file order, that overlap no earlier step. The others are retried in the next round. */
function filterOverlappingSteps(steps: readonly EditStep[]): EditStep[] {
  let previousEnd = { line: 0, character: 0 };
  return steps.filter((step) => {
    if (step.some(({ range }) => comparePositions(range.start, previousEnd) < 0)) return false;
    previousEnd = step.at(-1)?.range.end ?? previousEnd;
    return true;
  });
}

/** Returns a single edit that transforms `before` into `after`. */
export function createDiffEdit(before: Document, after: Document): TextEdit {
  const { head, tail } = after.countCommonLines(before);
  const changed = after.lines.slice(head, after.lines.length - tail);
  const last = before.lines.length - 1;
  const end =
    tail > 0 ? { line: last + 1 - tail, character: 0 } : { line: last, character: before.getLine(last).text.length };
  return { range: { start: { line: head, character: 0 }, end }, newText: Document.fromLines(changed).text };
}
