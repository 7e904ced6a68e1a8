import type { URI } from "vscode-uri";
import {
  createRegressions,
  createUnmappedRegressions,
  indexingRegression,
  type Regression,
  UNMAPPED_REASON,
} from "../../checks/indexing/indexing-regression.ts";
import type { NoindexDirective } from "../../directives/noindex-directive.ts";
import type { ReadingName } from "../../robots/matching/readings.ts";
import { groupUnmatchedPages, type Renames } from "../../site/compare-pages.ts";
import { compareSites, type UrlLoss } from "../../site/compare-sites.ts";
import type { DocumentContext } from "../../site/document-context.ts";
import type { Site } from "../../site/site.ts";
import { findUnmappedDirectives, isTemplateFile, type TemplateChange } from "../../site/unmapped-templates.ts";
import type { SiteSnapshot } from "../../site/url-state.ts";
import type { Task } from "../../util/task.ts";
import { getBasename, getParentUri, isSameUri, joinUri } from "../../util/uris.ts";
import { findRenames } from "../../workspace/renames.ts";
import type { RevisionPair } from "../../workspace/revision.ts";
import type { ProjectManager } from "../projects.ts";
import type { LineReader } from "./new-diagnostics.ts";
import { createRobotsSnapshot, NO_ROBOTS, type Subject } from "./subjects.ts";

/** How one site, or one robots source, differs between two revisions. */
export interface SubjectComparison {
  /** The robots source in the head, else in the base, else the site's directory. */
  readonly file: URI;
  /** A revision that lacks the subject has the other's pages, and no robots.txt. */
  readonly base: SiteSnapshot;
  readonly head: SiteSnapshot;
  readonly renames: Renames;
  /** Includes the acknowledged ones. */
  readonly losses: readonly UrlLoss[];
  /** Set if the robots.txt may have changed, and cannot be evaluated, or if the only change is an unmapped `noindex`. */
  readonly unknownReason?: string;
  readonly regressions: readonly Regression[];
  /** The settings of the head. */
  readonly context: DocumentContext;
}

interface ComparisonContext {
  readonly pair: RevisionPair;
  /** Reads the head. */
  readonly projects: ProjectManager;
  readonly reading?: ReadingName;
  readonly readBaseLines: LineReader;
  readonly readHeadLines: LineReader;
}

/** One of `baseSubject` and `headSubject` is undefined for a subject that is new or deleted, which loses no page. */
export async function compareSubjects(
  baseSubject: Subject | undefined,
  headSubject: Subject | undefined,
  comparisonContext: ComparisonContext,
): Promise<SubjectComparison> {
  const { pair, projects, reading, readHeadLines } = comparisonContext;
  const runTask = <Result>(task: Task<Result>): Promise<Result> => projects.cache.read((files) => files.runTask(task));
  const { uri, isSite, snapshot, isPublished } = (headSubject ?? baseSubject) as Subject;
  const emptySnapshot = { ...snapshot, robots: NO_ROBOTS };
  const head = headSubject?.snapshot ?? emptySnapshot;
  // A file that may be copied into a site is compared with the earlier file alone.
  const earlier = baseSubject?.snapshot ?? emptySnapshot;
  const base = isSite ? earlier : createRobotsSnapshot(earlier.site, earlier.robots);
  const listSources = async (site: Site, other: Site): Promise<URI[]> =>
    [...(await runTask(groupUnmatchedPages(site, other))).values()].map(({ source }) => source);
  const renames = await findRenames(
    pair,
    await listSources(base.site, head.site),
    await listSources(head.site, base.site),
  );

  const isJudged = isPublished && headSubject !== undefined && (baseSubject !== undefined || !isSite);
  const allLosses = isJudged ? await runTask(compareSites(base, head, { renames, reading })) : [];
  const losses = baseSubject ? allLosses : allLosses.map((loss) => ({ ...loss, uncertainty: UNKNOWN_SITE }));
  const context = await projects.loadContext(isSite ? (head.site.robots[0] ?? joinUri(uri, "robots.txt")) : uri, []);
  const { settings } = context;
  const regressions = await createRegressions(losses, { site: head.site, settings, readLines: readHeadLines });
  const unknownReason = await findUnknownReason(base, head, comparisonContext);
  const getSourceUri = ({ robots, site }: SiteSnapshot): URI | undefined =>
    robots.kind === "source" ? robots.uri : site.robots[0];
  const file = isSite ? (getSourceUri(head) ?? getSourceUri(base) ?? uri) : uri;
  const unknownFile = head.robots.kind === "unknown" && (head.robots.uri ?? head.site.robots[0]);
  if (isJudged && unknownReason && unknownFile && settings.checks[indexingRegression.code] !== "off") {
    const message = `It is not known whether this change blocks pages. ${unknownReason}`;
    regressions.push({ uri: unknownFile.toString(), line: 0, severity: "information", message, losses: [] });
  }
  const unmapped = isJudged && isSite ? await readUnmappedDirectives(head, comparisonContext) : [];
  regressions.push(...createUnmappedRegressions(unmapped, settings));
  const isOnlyUnmapped = unmapped.length > 0 && losses.length === 0 && base.robots.source === head.robots.source;
  const reason = unknownReason ?? (isOnlyUnmapped ? UNMAPPED_REASON : undefined);
  return { file, base, head, renames, losses, unknownReason: reason, regressions, context };
}

async function readUnmappedDirectives(
  head: SiteSnapshot,
  { pair, projects, readBaseLines, readHeadLines }: ComparisonContext,
): Promise<NoindexDirective[]> {
  const changes: TemplateChange[] = [];
  for (const file of pair.changedPaths.filter((path) => isTemplateFile(head.site, path))) {
    // The site's directory may contain another site.
    const layout = await projects.findLayout(getParentUri(file));
    if (layout?.isCertain && !isSameUri(layout.directory, head.site.directory)) continue;
    const [baseText, headText] = [(await readBaseLines(file)).join("\n"), (await readHeadLines(file)).join("\n")];
    changes.push({ file, baseText, headText });
  }
  return projects.cache.read((files) => findUnmappedDirectives(files, head, changes));
}

const UNKNOWN_SITE = "the file is new, and no known site serves it";
const ROBOTS_LINE = /robots|allow|user-agent/i;

async function findUnknownReason(
  { robots: base }: SiteSnapshot,
  { robots: head }: SiteSnapshot,
  { readBaseLines, readHeadLines }: ComparisonContext,
): Promise<string | undefined> {
  if (head.kind !== "unknown") return base.kind === "unknown" ? `Before the change: ${base.reason}` : undefined;
  if (base.kind !== "unknown" || base.reason !== head.reason) return head.reason;
  // Only some lines of a server's entry point or a config file concern the robots.txt.
  const readRelevantText = async (readLines: LineReader, file: URI | undefined): Promise<string> =>
    (file ? await readLines(file) : [])
      .filter((line) => ROBOTS_LINE.test(`${getBasename(file as URI)} ${line}`))
      .join("\n");
  const isUnchanged =
    (await readRelevantText(readBaseLines, base.uri)) === (await readRelevantText(readHeadLines, head.uri));
  return isUnchanged ? undefined : head.reason;
}
