import { readFileSync } from "node:fs";
import { URI } from "vscode-uri";
import { mergeDiagnostics } from "../service/diagnostics.ts";
import type { UncheckedSite } from "../service/discovery.ts";
import {
  assertNotUnsupportedCode,
  createUnsupportedCodeError,
  findProseLine,
  hasRobotsMetaTags,
  type Input,
  isCodeInput,
  isPageInput,
  STDIN,
} from "../service/input.ts";
import { describePageCoverage, type PageCoverage } from "../service/live-reports.ts";
import { findImportRepeats } from "../service/source-reports.ts";
import type { Site } from "../service/types.ts";
import { escapeUnprintable, formatCount } from "../util/text-format.ts";
import { UserError } from "../util/user-error.ts";
import { fixTargets } from "./fix.ts";
import { readInput } from "./input.ts";
import { createNoSourcesError, forEachInput, listDirectoryFiles, resolveTargets } from "./input-targets.ts";
import { batchService, readPathKind, toDisplayPath, toFileUri } from "./paths.ts";
import { reporters } from "./reporters/index.ts";
import { type FileResult, hasDiagnosticAtLevel, type SeverityLevel } from "./reporters/result.ts";
import { ExitCode, printLines, printWarning } from "./terminal.ts";

export interface CheckOptions {
  readonly format: keyof typeof reporters;
  readonly failOn: SeverityLevel;
  readonly hints?: boolean;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
}

export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<ExitCode> {
  const { format, failOn, fix, unsafeFixes = false } = options;
  const targets = await resolveTargets(paths, true);
  const fixResult = fix || unsafeFixes ? await fixTargets(targets, unsafeFixes) : undefined;
  const results: FileResult[] = [];
  const checkedSources: URI[] = [];
  const pageCoverages: PageCoverage[] = [];
  /** Diagnostics in files that are not targets, such as the settings file, keyed by URI. */
  const otherDiagnostics = new Map<string, FileResult["diagnostics"]>();

  const addOtherDiagnostics = (diagnosticsByUri: typeof otherDiagnostics): void => {
    for (const [uri, diagnostics] of diagnosticsByUri)
      otherDiagnostics.set(uri, mergeDiagnostics(otherDiagnostics.get(uri) ?? [], diagnostics));
  };

  const checkInput = async (input: Input, isExplicit: boolean): Promise<void> => {
    assertNotUnsupportedCode(input);
    if (!isExplicit && !input.usage && findProseLine(input) !== undefined && !/^\W*user-agent\s*:/im.test(input.text))
      return printWarning(`${input.name} was skipped: it contains prose, and no User-agent line.`);
    if (isPageInput(input) && !hasRobotsMetaTags(input)) {
      if (isExplicit && isCodeInput(input)) throw createUnsupportedCodeError(input);
      if (isExplicit && !looksLikeHtml(input))
        throw new UserError(`${input.name} is neither HTML nor a robots source.`);
      if (isExplicit) results.push({ file: input.name, diagnostics: [], source: "" });
      return;
    }
    const {
      diagnostics: inputDiagnostics,
      siteDiagnosticsByUri,
      context,
      notes,
      isPartlyRead,
      sample,
    } = await batchService.checkInput(input);
    if (input.file && !isPageInput(input)) checkedSources.push(input.file);
    results.push({
      isPartlyRead,
      file: input.name,
      diagnostics: inputDiagnostics,
      source: inputDiagnostics.length > 0 ? input.text : "",
      scopeDescription: isPageInput(input) ? undefined : [describeCheckScope(context.site), ...notes].join(" "),
    });
    if (input.live && sample) pageCoverages.push(describePageCoverage(input.live, sample));
    for (const [uri, { url, text }] of sample?.resourcesByUri ?? []) {
      const diagnostics = siteDiagnosticsByUri.get(uri);
      if (diagnostics) results.push({ file: url, diagnostics, source: text });
      siteDiagnosticsByUri.delete(uri);
    }
    addOtherDiagnostics(siteDiagnosticsByUri);
  };
  const isComplete = await forEachInput(
    targets.filter(({ name }) => !fixResult?.rejectedNames.has(name)),
    (input, { directory }) => checkInput(input, directory === undefined),
    async (name) => fixResult?.inputs.get(name) ?? readInput(name),
  );
  const uncheckedSites = await findUncheckedSitesIn(paths, checkedSources);
  const hasInput = results.length > 0 || uncheckedSites.some(({ isRecognised }) => isRecognised);
  const siteNotes = [...formatSiteNotes(uncheckedSites), ...pageCoverages.flatMap(({ notes }) => notes)];
  if (isComplete && fixResult?.isComplete !== false && !hasInput)
    throw siteNotes[0] ? new UserError(siteNotes[0]) : createNoSourcesError(paths);
  for (const { directory } of uncheckedSites) addOtherDiagnostics(await batchService.checkSite(directory));
  for (const [uri, diagnostics] of otherDiagnostics) {
    const file = URI.parse(uri);
    const index = results.findIndex((result) => toFileUri(result.file).toString() === uri);
    const checked = results[index];
    if (!checked) results.push(createFileResult(file, diagnostics));
    else {
      const { source } = createFileResult(file, diagnostics);
      results[index] = { ...checked, source, diagnostics: mergeDiagnostics(checked.diagnostics, diagnostics) };
    }
  }
  const repeats = findImportRepeats(results.map(({ file, diagnostics }) => [toFileUri(file).toString(), diagnostics]));
  for (const [index, result] of results.entries())
    results[index] = { ...result, diagnostics: result.diagnostics.filter((diagnostic) => !repeats.has(diagnostic)) };

  // If standard output carries the fixed text or machine-readable output, the report goes to standard error.
  const output = fixResult && paths.includes(STDIN) ? process.stderr : process.stdout;
  const coverage = {
    siteNotes,
    isComplete: isComplete && uncheckedSites.every(({ isKnown }) => isKnown),
    hasUnreadPages: pageCoverages.some(({ hasUnreadPages }) => hasUnreadPages),
  };
  if (results.length > 0 || (hasInput && isComplete))
    printLines(
      reporters[format](results, options.hints || failOn === "hint" ? "hint" : "information", coverage),
      output,
    );
  if (format !== "text") printLines(siteNotes, process.stderr);
  printLines(fixResult?.report ?? [], format === "text" ? output : process.stderr);
  if (!isComplete || fixResult?.isComplete === false) return ExitCode.failure;
  return hasDiagnosticAtLevel(results, failOn) ? ExitCode.findings : ExitCode.clean;
}

/** A template that extends a layout or includes a partial may have no element of its own. */
const looksLikeHtml = ({ name, text }: Input): boolean =>
  /\.x?html?\b/i.test(name) || /<[a-z!]|\b(?:extends|layout)\b/i.test(text);

async function findUncheckedSitesIn(
  paths: readonly string[],
  checkedSources: readonly URI[],
): Promise<UncheckedSite[]> {
  const sites = new Map<string, UncheckedSite>();
  for (const path of paths.length > 0 ? paths : ["."]) {
    if (readPathKind(path) !== "folder") continue;
    for (const site of await batchService.findUncheckedSites(
      toFileUri(path),
      await listDirectoryFiles(path),
      checkedSources,
    ))
      sites.set(site.directory.toString(), site);
  }
  return [...sites.values()];
}

const MAX_SITE_NOTE_COUNT = 10;

function formatSiteNotes(sites: readonly UncheckedSite[]): string[] {
  const notes = sites
    .toSorted((a, b) => Number(a.isKnown) - Number(b.isKnown))
    .map(({ directory, reason, isKnown }) => {
      const name = toDisplayPath(directory);
      const site = name === "." ? "this directory" : name;
      return escapeUnprintable(
        isKnown
          ? `No robots source is published from ${site}. ${reason}`
          : `The robots.txt of the site in ${site} could not be read. ${reason} Check its URL instead: robots-lens check https://example.com`,
      );
    });
  const omittedCount = notes.length - MAX_SITE_NOTE_COUNT;
  return omittedCount > 0
    ? [
        ...notes.slice(0, MAX_SITE_NOTE_COUNT),
        `No robots source was read for ${formatCount(omittedCount, "more site")}.`,
      ]
    : notes;
}

function describeCheckScope(site: Site | undefined): string {
  const patternCount = site?.patterns.filter(({ kind }) => kind === "page").length ?? 0;
  const note = site?.missingPagesNote ? ` ${site.missingPagesNote}` : "";
  if (!site || site.urls.length + patternCount === 0) return `on its own: no pages are known.${note}`;
  const routes = patternCount > 0 ? ` and ${formatCount(patternCount, "dynamic route")}` : "";
  return `against ${site.isPartial ? "at least " : ""}${formatCount(site.pages.urls.length, "page")}${routes}, from ${site.sourcesDescription}.${note}`;
}

const createFileResult = (file: URI, diagnostics: FileResult["diagnostics"]): FileResult => ({
  file: toDisplayPath(file),
  diagnostics,
  source: readFileSync(file.fsPath, "utf8"),
});
