import type { Task } from "../../util/task.ts";
import { createRowTester, type TesterCell } from "./cells.ts";
import { OUTCOME_LABELS } from "./outcomes.ts";
import {
  forEachTesterEntry,
  getEntryUrl,
  type TesterColumns,
  type TesterEntry,
  type TestTarget,
} from "./test-target.ts";

type CsvRow = (string | number)[];

/** Matches values that a spreadsheet evaluates as formulas. Papa Parse's default misses those with a line separator. */
const FORMULA = /^[=+\-@\t\r]/;
const BATCH_SIZE = 64;

/** Each crawler has two columns: the verdict and its line, counted from 1. */
export async function createCsvTask(
  target: TestTarget,
  columns: TesterColumns,
  entries: readonly TesterEntry[],
): Promise<Task<string>> {
  const { default: papa } = await import("papaparse");
  const unparse = (rows: CsvRow[]): string => `${papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
  const toCsvValues = ({ outcome, line }: TesterCell): CsvRow => [
    OUTCOME_LABELS[outcome],
    line === null ? "" : target.source.locate(line).range.start.line + 1,
  ];
  return (function* () {
    const test = yield* createRowTester(target, columns);
    const parts = [unparse([["URL", ...columns.agents.flatMap((agent) => [agent, `${agent} line`])]])];
    const batch: CsvRow[] = [];
    yield* forEachTesterEntry(entries, (entry, index) => {
      batch.push([getEntryUrl(entry), ...test(entry).flatMap(toCsvValues)]);
      if (batch.length === BATCH_SIZE || index === entries.length - 1) parts.push(unparse(batch.splice(0)));
    });
    return parts.join("");
  })();
}
