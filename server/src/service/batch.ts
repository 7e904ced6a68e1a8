import type { Diagnostic } from "vscode-languageserver-types";
import type { URI } from "vscode-uri";
import { preconditionChecks } from "../checks/registry.ts";
import { checkAll } from "../checks/runner.ts";
import { describeExceededLimit } from "../checks/syntax/over-limit.ts";
import { limits } from "../data/limits.ts";
import { hasRobotsMeta } from "../directives/meta-pattern.ts";
import { isPageFile } from "../directives/page-files.ts";
import { readPageMetadata } from "../directives/page-metadata.ts";
import { loadPageParser } from "../directives/page-parser.ts";
import { formatDocument } from "../features/format.ts";
import { type InitPlan, type InitScope, planInit } from "../features/init/plan.ts";
import { splitUrl } from "../robots/matching/url.ts";
import { Document } from "../robots/syntax/document.ts";
import { inspectEncoding, isUtf8 } from "../robots/syntax/saved-file.ts";
import { encodeUtf8 } from "../robots/syntax/text.ts";
import { EMPTY_SETTINGS } from "../settings/settings.ts";
import { describeBasePathAssumption } from "../site/base-path-assumption.ts";
import { loadSiteContext, loadSnapshotContext } from "../site/context-loaders.ts";
import type { DocumentContext } from "../site/document-context.ts";
import type { LiveSample } from "../site/live-pages.ts";
import type { Site } from "../site/site.ts";
import {
  createPlainSource,
  findFrameworkUsage,
  NoRobotsOutputError,
  type RobotsSource,
  readRobotsSource,
} from "../site/sources/source.ts";
import { loadSiteSnapshot, type SiteSnapshot } from "../site/url-state.ts";
import { renderMessage } from "../util/line-references.ts";
import { runToCompletion } from "../util/task.ts";
import { joinUri } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import { readBytes } from "../workspace/query-context.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { computeFixedText, computeSourceDiagnostics } from "./check-robots.ts";
import { computeSiteDiagnostics, toDiagnostic } from "./diagnostics.ts";
import { filterRobotsSources, findUncheckedSites, type UncheckedSite } from "./discovery.ts";
import { fixAll } from "./fix-all.ts";
import {
  assertNotUnsupportedCode,
  assertRewritable,
  createInput,
  createUnsupportedCodeError,
  getInputDisplayName,
  type Input,
  isCodeInput,
  isPageInput,
} from "./input.ts";
import { ProjectManager, toSettingsDiagnostics } from "./projects.ts";
import { computeRelatedSiteDiagnostics } from "./site-diagnostics.ts";

export interface InputCheckResult {
  readonly diagnostics: Diagnostic[];
  /** Diagnostics in the site's other files, such as `_headers` and the settings, that are reported with this input. */
  readonly siteDiagnosticsByUri: Map<string, Diagnostic[]>;
  readonly context: DocumentContext;
  /** Notes on how the source was interpreted. */
  readonly notes: readonly string[];
  /** Whether the source may serve lines that could not be read. */
  readonly isPartlyRead?: boolean;
  /** For a live file: the pages that were requested. */
  readonly sample?: LiveSample;
}

/** A document over the limits is parsed as empty, so no result about it would be true. */
function assertWithinLimits(input: Input, document: Document): void {
  const excess = describeExceededLimit(document);
  if (excess) throw new UserError(`${getInputDisplayName(input)} ${excess}, so it cannot be analysed.`);
}

/** The service for a single run over saved files, as used by the CLI. */
export class BatchService {
  readonly workspace: Workspace;
  /** An input without a file, such as standard input, uses the settings of this directory. */
  private readonly workingDirectory: URI;
  readonly projects: ProjectManager;

  constructor(workspace: Workspace, workingDirectory: URI, projects = new ProjectManager({ workspace })) {
    this.workspace = workspace;
    this.workingDirectory = workingDirectory;
    this.projects = projects;
  }

  /** Returns undefined if `file` does not exist. */
  async readInput(file: URI, name: string): Promise<Input | undefined> {
    const bytes = await readBytes(this.workspace, file, limits.fileBytes);
    return bytes && this.createFileInput(name, bytes, file);
  }

  async createFileInput(name: string, bytes: Uint8Array, file: URI): Promise<Input> {
    const usage = await this.projects.cache.read((files) => findFrameworkUsage(files, file));
    return { ...createInput(name, bytes, file), usage };
  }

  /** If `loaders` is omitted, loads everything that the checks need. */
  async loadContext(
    input: Input,
    loaders = isPageInput(input) ? [loadSnapshotContext] : undefined,
  ): Promise<DocumentContext> {
    const { file, live, bytes } = input;
    const saved = isPageInput(input) ? undefined : inspectEncoding(bytes);
    if (file) return { ...(await this.projects.loadContext(file, loaders)), saved };
    const baseContext = await this.projects.loadContext(joinUri(this.workingDirectory, "robots.txt"), []);
    const site = loaders?.length === 0 ? undefined : await input.fetchSite?.();
    return { ...baseContext, path: "", location: undefined, saved, live, site };
  }

  async loadSite(input: Input): Promise<Site | undefined> {
    return (await this.loadContext(input, [loadSiteContext])).site;
  }

  /** Renders the input into the robots.txt that crawlers receive. */
  async loadSource(input: Input): Promise<RobotsSource> {
    const source = await this.renderInput(input);
    for (const document of [source.sourceDocument, source.document]) assertWithinLimits(input, document);
    return source;
  }

  private async renderInput({ name, file, text, live }: Input): Promise<RobotsSource> {
    if (live) return createPlainSource(Document.parse(text));
    try {
      return await this.projects.cache.read((files) => files.memoize(readRobotsSource, file, text));
    } catch (error) {
      const needsInputName = error instanceof UserError && !(error instanceof NoRobotsOutputError);
      throw needsInputName ? new UserError(`Cannot read ${name}: ${error.message}.`) : error;
    }
  }

  /**
   * Loads the rules that crawlers receive, with a warning for anything that makes them differ from the input's text.
   * Throws for HTML and for code that is no known generator.
   */
  async loadRules(input: Input): Promise<{ source: RobotsSource; warnings: string[] }> {
    const { name, bytes, live } = input;
    if (isPageInput(input))
      throw isCodeInput(input)
        ? createUnsupportedCodeError(input)
        : new UserError(`${name} is an HTML file, and no robots.txt.`);
    assertNotUnsupportedCode(input);
    const source = await this.loadSource(input);
    const context = { path: "", settings: EMPTY_SETTINGS, saved: inspectEncoding(bytes) };
    const preconditionFailure = preconditionChecks
      .map((check) => check.checkPrecondition(source.document, context))
      .find(Boolean);
    const warnings = live
      ? [live.summary]
      : preconditionFailure
        ? [`${name}: ${renderMessage(preconditionFailure.message)}`]
        : [];
    if (input.usage?.remedy) warnings.push(`${name} is not published. ${input.usage.remedy}`);
    return { source, warnings: [...warnings, ...source.notes.map((note) => `${getInputDisplayName(input)}: ${note}`)] };
  }

  /** Returns the origin that the input's rules apply to, if it is known. */
  async loadOrigin(input: Input): Promise<string | undefined> {
    if (input.live) return input.live.origin;
    const origin = input.file && (await this.loadContext(input, [])).settings.site?.origin;
    return origin && splitUrl(origin)?.origin;
  }

  async checkInput(input: Input): Promise<InputCheckResult> {
    const sample = await input.fetchSample?.();
    const snapshot = sample?.snapshot;
    const context = snapshot
      ? { ...(await this.loadContext(input, [])), site: snapshot.site, snapshot }
      : await this.loadContext(input);
    const uri = input.file?.toString() ?? input.name;
    const { settingsFile, settingsErrors } = context;
    const settingsDiagnostics =
      settingsFile && settingsErrors?.length
        ? [[settingsFile.toString(), toSettingsDiagnostics(settingsErrors)] as const]
        : [];
    if (isPageInput(input)) {
      const page = (await loadPageParser())(input.text);
      const diagnostics = runToCompletion(checkAll(page, context)).map((report) => toDiagnostic(page, uri, report));
      return { diagnostics, siteDiagnosticsByUri: new Map(settingsDiagnostics), context, notes: [] };
    }
    const source = await this.loadSource(input);
    const siteDiagnosticsByUri = new Map([
      ...runToCompletion(
        sample ? computeSiteDiagnostics(context, uri) : computeRelatedSiteDiagnostics(source, context),
      ),
      ...settingsDiagnostics,
    ]);
    const diagnostics = runToCompletion(computeSourceDiagnostics(source, uri, context)).concat(
      siteDiagnosticsByUri.get(uri) ?? [],
    );
    siteDiagnosticsByUri.delete(uri);
    const { site } = context;
    // A site's assumption is stated once, with its first source.
    const assumption =
      site?.robots[0]?.toString() === uri &&
      (await this.projects.cache.read((files) => files.memoize(describeBasePathAssumption, site)));
    return {
      diagnostics,
      siteDiagnosticsByUri,
      context,
      notes: assumption ? [...source.notes, assumption] : source.notes,
      isPartlyRead: source.document.mayHaveMoreLines,
      sample,
    };
  }

  /** Returns the input's text after the safe fixes, and after the repairs if `withRepairs` is set. */
  async getFixedText(input: Input, withRepairs: boolean): Promise<string> {
    const context = await this.loadContext(input);
    if (!isPageInput(input))
      return runToCompletion(computeFixedText(await this.loadSource(input), context, withRepairs));
    return runToCompletion(fixAll((await loadPageParser())(input.text), context, withRepairs)).text;
  }

  /** Returns the input with its fixes applied. Throws if it must not be rewritten. */
  async fixInput(input: Input, withRepairs: boolean, formatPath: (file: URI) => string): Promise<Input> {
    if (isPageInput(input) && !hasRobotsMeta(input.text)) return input;
    assertRewritable(input);
    const { settingsFile, settingsErrors } = await this.loadContext(input, []);
    if (settingsFile && settingsErrors?.length)
      throw new UserError(`${input.name} was not fixed: ${formatPath(settingsFile)} has a mistake.`);
    const text = await this.getFixedText(input, withRepairs);
    return { ...input, bytes: encodeUtf8(text), text };
  }

  /** Returns the input's formatted text. Throws for HTML and for code. */
  formatInput(input: Input): string {
    if (isPageInput(input) && isCodeInput(input)) throw createUnsupportedCodeError(input);
    if (isPageInput(input)) throw new UserError(`${input.name} is an HTML page. Only a robots.txt can be formatted.`);
    if (isCodeInput(input)) assertRewritable(input);
    const document = Document.parse(input.text);
    assertWithinLimits(input, document);
    return document.applyEdits(formatDocument(document)).text;
  }

  invalidateFiles(files: readonly URI[]): Promise<void> {
    return this.projects.cache.invalidatePaths(files);
  }

  /** Returns those of `paths`, relative to `directory`, that are robots sources. */
  filterRobotsSources(directory: URI, paths: readonly string[]): Promise<string[]> {
    return filterRobotsSources(this.projects, directory, paths);
  }

  /** Returns those of `paths`, relative to `directory`, that are pages which may have something to check. */
  filterPages(directory: URI, paths: readonly string[]): Promise<string[]> {
    return this.projects.cache.read(async (files) => {
      const pagePaths: string[] = [];
      for (const [index, path] of paths.filter((candidate) => isPageFile(candidate)).entries()) {
        // The site's scan shares these results, and has the same limit on their number.
        const metadata =
          index < limits.scannedPages ? await files.memoize(readPageMetadata, joinUri(directory, path)) : undefined;
        if (!metadata?.hasNothingToCheck) pagePaths.push(path);
      }
      return pagePaths;
    });
  }

  /** Explains what the sites in `directory` serve, for those that serve none of `checkedFiles`. */
  findUncheckedSites(directory: URI, paths: readonly string[], checkedFiles: readonly URI[]): Promise<UncheckedSite[]> {
    return findUncheckedSites(this.projects, directory, paths, checkedFiles);
  }

  createInitPlans(scope: InitScope): Promise<InitPlan[]> {
    return this.projects.cache.read((files) => planInit(files, scope));
  }

  /** Returns the settings in `input` with the pins of `plan` added. */
  async applyInitPlan({ name, bytes, text }: Input, { pins, origin }: InitPlan): Promise<string> {
    if (!isUtf8(bytes)) throw new UserError(`${name} is not valid UTF-8, so it was not changed.`);
    const { addPins } = await import("../features/tester/expect-edits.ts");
    return addPins(text, pins, origin);
  }

  /** Runs the site checks on the site in `directory`, whose robots source is not among the inputs. */
  async checkSite(directory: URI): Promise<Map<string, Diagnostic[]>> {
    const context = await this.projects.loadContext(joinUri(directory, "robots.txt"), [loadSnapshotContext]);
    const { settingsFile, settingsErrors = [] } = context;
    const diagnosticsByUri = runToCompletion(computeSiteDiagnostics(context, directory.toString()));
    if (settingsFile && settingsErrors.length > 0)
      diagnosticsByUri.set(settingsFile.toString(), toSettingsDiagnostics(settingsErrors));
    return diagnosticsByUri;
  }

  loadSites(directories: readonly URI[]): Promise<Site[]> {
    return this.projects.loadSites(directories);
  }

  async loadSnapshots(directories: readonly URI[]): Promise<SiteSnapshot[]> {
    const sites = await this.projects.loadSites(directories);
    return this.projects.cache.read((files) => Promise.all(sites.map((site) => files.memoize(loadSiteSnapshot, site))));
  }
}
