import { URI } from "vscode-uri";
import { createRegressions, type Regression } from "../checks/indexing/indexing-regression.ts";
import { isStagingVariant } from "../data/file-names.ts";
import {
  type ChangeReport,
  createUndeterminedReport,
  describeChanges,
  NO_CHANGES_REPORT,
} from "../features/changes/changes.ts";
import { addPageChanges } from "../features/changes/page-changes.ts";
import type { ReadingName } from "../robots/matching/readings.ts";
import { compareSites } from "../site/compare-sites.ts";
import type { Site } from "../site/site.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import { type LineMapper, splitLines, toLineReference } from "../util/line-references.ts";
import { runToCompletion, type Task } from "../util/task.ts";
import { quoteText } from "../util/text-format.ts";
import { isSameUri } from "../util/uris.ts";
import type { BatchService } from "./batch.ts";
import type { Input } from "./input.ts";
import { createLineReader } from "./revisions/comparer.ts";
import type { SubjectComparison } from "./revisions/subject-comparison.ts";
import { createRobotsSnapshot, loadEmptySite } from "./revisions/subjects.ts";

/** What has changed in one robots source, or in its site. A row without `uri` is located in `file`. */
export interface SourceComparison {
  readonly file: string;
  readonly report: ChangeReport;
  readonly regressions: readonly Regression[];
}

/** Describes how the served texts differ. Each row is located in the source of `after`, or in a file that it imports. */
export function* describeSourceChanges(
  before: Pick<RobotsSource, "document">,
  after: RobotsSource,
  site: Site | undefined,
  reading?: ReadingName,
): Task<ChangeReport> {
  const mapLine: LineMapper = (line) => toLineReference(after.locate(line));
  const report = yield* describeChanges(before.document, after.document, { reading, site, mapLine });
  return { ...report, rows: report.rows.map((row) => ({ ...row, ...mapLine(row.line) })) };
}

export const compareSources = (before: RobotsSource, after: RobotsSource, site: Site | undefined): ChangeReport =>
  runToCompletion(describeSourceChanges(before, after, site));

/** Describes every change of a site: its rules for all crawlers, and its pages for the search engines. */
export function* describeSubjectChanges(
  { base, head, renames, losses, unknownReason }: SubjectComparison,
  reading?: ReadingName,
): Task<ChangeReport> {
  const [before, after] = [base.robots.source, head.robots.source];
  const report =
    unknownReason !== undefined
      ? createUndeterminedReport(unknownReason)
      : before && after && before !== after
        ? yield* describeSourceChanges(before, after, head.site, reading)
        : NO_CHANGES_REPORT;
  const reversedRenames = new Map([...renames].map(([from, to]) => [to, from]));
  return addPageChanges(report, losses, yield* compareSites(head, base, { renames: reversedRenames, reading }));
}

/** Compares two sources that may differ, in their text or in a file that they read. `input` is that of `after`. */
export async function createComparison(
  service: BatchService,
  input: Input,
  [before, after]: readonly [RobotsSource, RobotsSource],
  knownSite: Site | undefined,
  reading?: ReadingName,
): Promise<SourceComparison> {
  const uri = input.file ?? URI.from({ scheme: "untitled", path: "robots.txt" });
  const site = knownSite ?? (await loadEmptySite(service.projects, uri));
  const createSnapshot = (source: RobotsSource) => createRobotsSnapshot(site, { kind: "source", uri, source });
  const losses = isStagingVariant(uri.path)
    ? []
    : runToCompletion(compareSites(createSnapshot(before), createSnapshot(after), { reading }));
  const readFileLines = createLineReader(service.workspace);
  const inputLines = splitLines(input.text);
  const regressions = await createRegressions(losses, {
    site,
    settings: (await service.loadContext(input, [])).settings,
    readLines: async (file) => (isSameUri(file, uri) ? inputLines : readFileLines(file)),
  });
  const computed = runToCompletion(describeSourceChanges(before, after, knownSite, reading));
  // In two files, two holes may have the same source text while the code that computes their values differs.
  const unresolvedExpression =
    computed.result === "same" && after.kind === "generator" ? after.document.unresolvedExpression : undefined;
  const report =
    unresolvedExpression === undefined
      ? addPageChanges(computed, computed.result === "different" ? [] : losses, [])
      : createUndeterminedReport(
          `The code has changed, and ${quoteText(unresolvedExpression)} hides some of the rules.`,
        );
  return { file: input.name, report, regressions };
}

/** Creates a comparison without comparing the rules: unchanged, or undetermined if `unknownReason` is given. */
export const createFixedComparison = ({ name }: Input, unknownReason?: string): SourceComparison => ({
  file: name,
  report: unknownReason === undefined ? NO_CHANGES_REPORT : createUndeterminedReport(unknownReason),
  regressions: [],
});
