import { createComparison, createFixedComparison, type SourceComparison } from "../service/comparison.ts";
import { inheritGeneratorPath, STDIN } from "../service/input.ts";
import type { ReadingName } from "../service/types.ts";
import { escapeUnprintable } from "../util/text-format.ts";
import { UserError } from "../util/user-error.ts";
import { loadInputSource, readInput } from "./input.ts";
import { batchService } from "./paths.ts";
import {
  formatChangesAsAnnotations,
  formatChangesAsJson,
  formatChangesAsMarkdown,
  formatChangesAsText,
} from "./reporters/changes.ts";
import { diffSince } from "./since.ts";
import { colors, ExitCode, printJson, printLines } from "./terminal.ts";

export const DIFF_FORMATS = ["text", "json", "github", "markdown"] as const;

export interface DiffCommandOptions {
  readonly since?: string;
  readonly reading?: ReadingName;
  readonly format: (typeof DIFF_FORMATS)[number];
  /** `error` fails only where `check --since` reports a lost page as an error. */
  readonly failOn: "error" | "warning";
}

export async function runDiff(
  names: readonly string[],
  { since, reading, format, failOn }: DiffCommandOptions,
): Promise<ExitCode> {
  const comparisons =
    since === undefined ? [await compareTwoInputs(names, reading)] : await diffSince(since, names, reading);
  if (format === "json") {
    const all = comparisons.map(({ file, report }) => ({
      ...(since !== undefined && { file }),
      ...formatChangesAsJson(report),
    }));
    printJson(since === undefined ? all[0] : all);
  } else if (format === "text") {
    const formatHeading = (file: string, index: number): string[] => [
      ...(index > 0 ? [""] : []),
      colors.underline(escapeUnprintable(file)),
    ];
    printLines(
      comparisons.flatMap(({ file, report }, index) => [
        ...(since === undefined ? [] : formatHeading(file, index)),
        ...formatChangesAsText(report),
      ]),
    );
  } else {
    printLines(comparisons.flatMap(format === "github" ? formatChangesAsAnnotations : formatChangesAsMarkdown));
  }
  const isFailure = ({ report, regressions }: SourceComparison): boolean =>
    failOn === "error" ? regressions.some(({ severity }) => severity === "error") : report.result !== "same";
  return comparisons.some(isFailure) ? ExitCode.findings : ExitCode.clean;
}

async function compareTwoInputs(names: readonly string[], reading: ReadingName | undefined): Promise<SourceComparison> {
  const [oldName, newName] = names;
  if (oldName === undefined || newName === undefined || names.length > 2) {
    throw new UserError("Give two files to compare, or a git revision: diff --since REV.");
  }
  if (oldName === STDIN && newName === STDIN) throw new UserError("Only one of the two files can be standard input.");
  const [oldInput, newInput] = [await readInput(oldName), await readInput(newName)];
  const [before, after] = [
    await loadInputSource(inheritGeneratorPath(oldInput, newInput)),
    await loadInputSource(inheritGeneratorPath(newInput, oldInput)),
  ];
  // After a server error, each crawler uses its cached copy, which is unknown.
  const unreachableFile = [oldInput, newInput].find(({ live }) => live?.outcome === "unreachable")?.live;
  if (unreachableFile) return createFixedComparison(newInput, unreachableFile.summary);
  // The output of a template or generator also depends on the files around it.
  const mayRenderDifferently = (before.kind !== "plain" || after.kind !== "plain") && oldName !== newName;
  if (Buffer.compare(oldInput.bytes, newInput.bytes) === 0 && !mayRenderDifferently)
    return createFixedComparison(newInput);
  return createComparison(
    batchService,
    newInput,
    [before, after],
    (await batchService.loadSite(newInput)) ?? (await batchService.loadSite(oldInput)),
    reading,
  );
}
