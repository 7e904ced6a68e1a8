/** Runs in the extension host and measures each file of a `ProbePlan`. */
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { commands, languages, Position, Range, Uri, window } from "vscode";
import { measureDuration } from "../row.ts";

export interface ProbePlan {
  /** `open` requires files whose first line is `TYPO_LINE`. The hover actions measure only the hover request. */
  readonly action: "open" | "edit" | "hover-after-edit" | "hover-after-squiggle";
  readonly files: readonly string[];
  /** JSON file that receives one array of samples per file, in milliseconds. */
  readonly outputPath: string;
}

/** Set when this module is bundled. */
declare const PLAN: ProbePlan;

const TYPO_LINE = "Dissallow: /typed\n";
const ROUND_COUNT = 6;
const EDITS_PER_ROUND = 5;
const TIMEOUT_MS = 60_000;
/** Lets the editor finish its own startup before the first measurement. */
const STARTUP_DELAY_MS = 3000;
/** Longer than the editor's debounce of diagnostic events, so that the events of two edits are never merged. */
const PAUSE_MS = 200;

/** Resolves at the first diagnostics event after which the typo's presence on `line` equals `isExpected`. */
function waitForDiagnostic(uri: Uri, line: number, isExpected: boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No change on line ${line + 1} of ${uri.path}`)), TIMEOUT_MS);
    const listener = languages.onDidChangeDiagnostics(() => {
      const onLine = languages.getDiagnostics(uri).filter(({ range }) => range.start.line === line);
      if (onLine.some(({ message }) => message.includes("Dissallow")) !== isExpected) return;
      clearTimeout(timer);
      listener.dispose();
      resolve();
    });
  });
}

async function measureOpen(uri: Uri): Promise<number[]> {
  const diagnosticShown = waitForDiagnostic(uri, 0, true);
  void window.showTextDocument(uri);
  return [await measureDuration(() => diagnosticShown)];
}

async function measureEdits(uri: Uri): Promise<number[]> {
  const editor = await window.showTextDocument(uri, { preview: false });
  await sleep(5 * PAUSE_MS);
  const line = Math.min(editor.document.lineCount >> 1, 1000);
  editor.revealRange(new Range(line, 0, line, 0));

  const samples: number[] = [];
  for (let count = 0; count < EDITS_PER_ROUND; count++) {
    await sleep(PAUSE_MS);
    const diagnosticShown = waitForDiagnostic(uri, line, true);
    const editDuration = await measureDuration(async () => {
      await editor.edit((edit) => edit.insert(new Position(line, 0), TYPO_LINE));
      if (PLAN.action !== "hover-after-edit") await diagnosticShown;
    });
    const requestHover = async (): Promise<unknown> =>
      commands.executeCommand("vscode.executeHoverProvider", uri, new Position(line + 1, 12));
    samples.push(PLAN.action === "edit" ? editDuration : await measureDuration(requestHover));
    await diagnosticShown;
    await Promise.all([
      waitForDiagnostic(uri, line, false),
      editor.edit((edit) => edit.delete(new Range(line, 0, line + 1, 0))),
    ]);
  }
  return samples;
}

export async function run(): Promise<void> {
  await sleep(STARTUP_DELAY_MS);
  const files = PLAN.files.map((file) => ({ uri: Uri.file(file), samples: [] as number[] }));
  if (PLAN.action === "open") {
    for (const { uri, samples } of files) samples.push(...(await measureOpen(uri)));
  } else {
    // Files are interleaved so that system load affects all equally. Round 0 starts the servers and is discarded.
    for (let round = 0; round <= ROUND_COUNT; round++) {
      for (const { uri, samples } of files) {
        const durations = await measureEdits(uri);
        if (round > 0) samples.push(...durations);
      }
    }
  }
  writeFileSync(PLAN.outputPath, JSON.stringify(files.map(({ samples }) => samples)));
}
