import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { findCheckByCode } from "../../checks/registry.ts";
import { getUriKey } from "../../util/uris.ts";
import { UserError } from "../../util/user-error.ts";
import type { BatchService } from "../batch.ts";
import { mergeDiagnostics } from "../diagnostics.ts";
import { hasRobotsMetaTags, isPageInput } from "../input.ts";
import { findImportRepeats } from "../source-reports.ts";
import type { Subject } from "./subjects.ts";

export interface LocatedDiagnostic {
  readonly file: URI;
  readonly diagnostic: Diagnostic;
  /** The text of its first line, without white space. */
  readonly lineText: string;
  /** The text of its range in that line, also without quotes, so that it is equal in a robots.txt and in code. */
  readonly markedText: string;
}

export interface RevisionDiagnostics {
  readonly diagnostics: readonly LocatedDiagnostic[];
  /** The lines of the files that could not be checked, such as code that does not parse, without white space. */
  readonly uncheckedLines: ReadonlySet<string>;
}

export type LineReader = (file: URI) => Promise<readonly string[]>;

const removeSpaces = (text = ""): string => text.replace(/\s+/g, "");

/** Returns what `check` reports for those of `files` that exist, and for the sites among `subjects`. */
export async function collectDiagnostics(
  service: BatchService,
  files: readonly URI[],
  subjects: readonly Subject[],
  readLines: LineReader,
): Promise<RevisionDiagnostics> {
  const diagnosticsByUri = new Map<string, Diagnostic[]>();
  const uncheckedLines = new Set<string>();
  const addDiagnostics = (entries: Iterable<[string, Diagnostic[]]>): void => {
    for (const [uri, diagnostics] of entries)
      diagnosticsByUri.set(uri, mergeDiagnostics(diagnosticsByUri.get(uri) ?? [], diagnostics));
  };
  for (const file of files) {
    try {
      const input = await service.readInput(file, file.path);
      if (!input || (isPageInput(input) && !hasRobotsMetaTags(input))) continue;
      const { diagnostics, siteDiagnosticsByUri } = await service.checkInput(input);
      addDiagnostics([[file.toString(), diagnostics], ...siteDiagnosticsByUri]);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      for (const line of await readLines(file)) uncheckedLines.add(removeSpaces(line));
    }
  }
  for (const { isSite, uri, snapshot } of subjects) {
    const isChecked = diagnosticsByUri.has(String(snapshot.robots.uri)) && snapshot.robots.kind === "source";
    if (isSite && !isChecked) addDiagnostics(await service.checkSite(uri));
  }
  const repeats = findImportRepeats(diagnosticsByUri);
  const located: LocatedDiagnostic[] = [];
  for (const [uri, diagnostics] of diagnosticsByUri) {
    const file = URI.parse(uri);
    const lines = diagnostics.length > 0 ? await readLines(file) : [];
    for (const diagnostic of diagnostics) {
      if (repeats.has(diagnostic)) continue;
      const { start, end } = diagnostic.range;
      const line = lines[start.line] ?? "";
      const markedText = removeSpaces(line.slice(start.character, end.line > start.line ? undefined : end.character));
      located.push({ file, diagnostic, lineText: removeSpaces(line), markedText: markedText.replace(/["'`]/g, "") });
    }
  }
  return { diagnostics: located, uncheckedLines };
}

/** Removes the line numbers and counts, which change when other lines or pages do. Quoted text is kept. */
const normalizeMessage = ({ message }: Diagnostic): string =>
  (message as string).replace(/("[^"]*")|\bline \d+(?: of \S+\w)?|\b\d[\d,]*\b/g, "$1");

/** The message of a line check may be the same for any line. That of another check names what it is about. */
const isLineDiagnostic = ({ code }: Diagnostic): boolean => "checkLine" in (findCheckByCode(String(code)) ?? {});

/** The ways in which two diagnostics of one check are the same one, the most exact first. */
const IDENTITY_KEYS: readonly ((located: LocatedDiagnostic) => string | undefined)[] = [
  ({ file, diagnostic, lineText }) => `${getUriKey(file)} ${lineText} ${normalizeMessage(diagnostic)}`,
  ({ file, diagnostic, markedText }) => `${getUriKey(file)} ${markedText} ${normalizeMessage(diagnostic)}`,
  ({ file, lineText }) => `${getUriKey(file)} ${lineText}`,
  ({ diagnostic, markedText }) => `${markedText} ${normalizeMessage(diagnostic)}`,
  ({ lineText }) => lineText,
  ({ diagnostic }) => (isLineDiagnostic(diagnostic) ? undefined : normalizeMessage(diagnostic)),
];

/** Returns the diagnostics of `head` that have no counterpart in `base`, in whichever line or file. */
export function findNewDiagnostics(base: RevisionDiagnostics, head: RevisionDiagnostics): LocatedDiagnostic[] {
  const getSeverity = ({ diagnostic }: LocatedDiagnostic): number => diagnostic.severity ?? DiagnosticSeverity.Error;
  const unmatchedBase = new Set(base.diagnostics);
  let unmatched = head.diagnostics.filter(({ lineText }) => !base.uncheckedLines.has(lineText));
  for (const getIdentityKey of IDENTITY_KEYS) {
    const getKey = (located: LocatedDiagnostic): string | undefined =>
      getIdentityKey(located)?.concat(` ${located.diagnostic.code}`);
    const baseByKey = Map.groupBy(unmatchedBase, getKey);
    baseByKey.delete(undefined);
    unmatched = unmatched.filter((located) => {
      const candidates = baseByKey.get(getKey(located)) ?? [];
      // A diagnostic that has become more severe is new.
      const index = candidates.findIndex((candidate) => getSeverity(candidate) <= getSeverity(located));
      return index < 0 || !unmatchedBase.delete(candidates.splice(index, 1)[0] as LocatedDiagnostic);
    });
  }
  return unmatched;
}
