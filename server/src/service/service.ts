import { TextDocument } from "vscode-languageserver-textdocument";
import type { TextDocumentItem } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { isCodeFileName, isRobotsFileName, isRobotsTemplate, mayBeRobotsRoute } from "../data/file-names.ts";
import { isHostConfigPath, mayContainDirective } from "../directives/directive-files.ts";
import { hasRobotsMeta } from "../directives/meta-pattern.ts";
import { isPageFile } from "../directives/page-files.ts";
import { getRobotsLocation } from "../features/init/new-robots.ts";
import { planInit } from "../features/init/plan.ts";
import { findGeneratorByPath, getCodeFileStem } from "../frameworks/registry.ts";
import { Document, type DocumentChange } from "../robots/syntax/document.ts";
import { isInBuildOutput, isSiteRobotsFile } from "../site/layout.ts";
import type { SiteLayout } from "../site/site.ts";
import { getImportedSpans } from "../site/sources/imported-source.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import { getParentUri, getRelativePath, getUriKey, isSameUri } from "../util/uris.ts";
import { createCompositeWorkspace } from "../workspace/composite-workspace.ts";
import { createOverlayWorkspace } from "../workspace/overlay-workspace.ts";
import { ChangeTracker, type ChangeTrackerOptions } from "./changes.ts";
import type { EditorHost, OpenFile } from "./open-file.ts";
import { OpenModule } from "./open-module.ts";
import { OpenPage } from "./open-page.ts";
import { OpenRobots } from "./open-robots.ts";
import { ProjectManager, type ProjectManagerOptions } from "./projects.ts";
import { SiteDiagnosticPublisher } from "./site-diagnostics.ts";
import { TesterService } from "./tester.ts";
import type { InitPlan, RobotsLocation, Workspace } from "./types.ts";
import { createVisitorsReport, type VisitCounter } from "./visits.ts";

export type ServiceHost = EditorHost &
  Pick<ChangeTrackerOptions, "openRevisionPair"> &
  Omit<ProjectManagerOptions, "isWatchMode" | "onSettingsDiagnostics"> & {
    /** Reads the URIs whose scheme is not `file:`. Without it, `workspace` reads all. */
    readonly editorWorkspace?: Workspace;
  };

/** The editor's search includes files that git ignores, and a copy in the build output may be out of date. */
const isBuiltCopy = (site: SiteLayout, file: URI): boolean => site.robots.length > 1 && isInBuildOutput(site, file);

/** Whether `file` is code or data that is no generator itself, so that one may import it. */
const isModuleFile = (file: URI): boolean =>
  (getCodeFileStem(file.path) !== undefined || file.path.endsWith(".json")) && !findGeneratorByPath(file);

function canSetDirective({ uri, languageId }: TextDocument): boolean {
  const { path } = URI.parse(uri);
  return isHostConfigPath(path) || isPageFile(path, languageId) || getCodeFileStem(path) !== undefined;
}

/** Manages the open files and their projects. It is independent of the LSP connection. */
export class LanguageService {
  readonly tester: TesterService;
  readonly changes: ChangeTracker;
  private readonly projects: ProjectManager;
  private readonly files = new Map<string, OpenFile>();
  /** The open documents, except a robots.txt or a template, which may be large and whose source has its text. */
  private readonly documents = new Map<string, TextDocument>();
  private readonly modulesByKey = new Map<string, OpenModule>();
  /** For each file whose strings a generator has served since the server started, that generator. */
  private readonly generatorsByImportKey = new Map<string, URI>();
  private readonly host: EditorHost;
  private readonly siteDiagnosticPublisher: SiteDiagnosticPublisher;

  constructor(host: ServiceHost) {
    this.host = {
      ...host,
      onContextChange: (uri) => {
        const robots = this.findRobots(uri);
        if (robots) this.siteDiagnosticPublisher.updateFromSource(uri, robots.source, robots.context);
        host.onContextChange(uri);
      },
    };
    const workspace = host.editorWorkspace
      ? createCompositeWorkspace(host.workspace, host.editorWorkspace)
      : host.workspace;
    this.changes = new ChangeTracker({ ...host, workspace }, this.documents, () => this.listRobotsFiles());
    this.projects = new ProjectManager({
      ...host,
      workspace: createOverlayWorkspace(workspace, (file) =>
        this.modulesByKey.size > 0 ? this.modulesByKey.get(getUriKey(file))?.unsavedText : undefined,
      ),
      isWatchMode: true,
      onSettingsDiagnostics: (file, diagnostics) => host.publishDiagnostics(file.toString(), diagnostics),
    });
    this.siteDiagnosticPublisher = new SiteDiagnosticPublisher(this.projects, host.getDocLink, (uri, diagnostics) => {
      const file = [...this.files].find(([openUri]) => URI.parse(openUri).toString() === uri)?.[1];
      if (file) file.setSiteDiagnostics(diagnostics);
      else host.publishDiagnostics(uri, diagnostics);
    });
    this.tester = new TesterService(this.projects, (uri) => this.findRobots(uri));
  }

  openDocument({ uri, languageId, version, text }: TextDocumentItem): void {
    this.closeDocument(uri);
    const document = TextDocument.create(uri, languageId, version, text);
    const file = this.createOpenFile(document);
    if (file) this.files.set(uri, file);
    if (!(file instanceof OpenRobots) || isCodeFileName(uri) || canSetDirective(document))
      this.documents.set(uri, document);
    this.subscribeIfDirective(document);
    const siteDiagnostics = this.siteDiagnosticPublisher.getDiagnostics(URI.parse(uri).toString());
    if (siteDiagnostics.length > 0) file?.setSiteDiagnostics(siteDiagnostics);
    if (file instanceof OpenRobots) this.checkPages();
  }

  /** Returns undefined for a host's config, which has only the diagnostics of its site. */
  private createOpenFile(document: TextDocument): OpenFile | undefined {
    const { uri, languageId, version } = document;
    const [location, text] = [URI.parse(uri), document.getText()];
    if (isHostConfigPath(location.path)) return undefined;
    const generator = this.generatorsByImportKey.get(getUriKey(location));
    if (generator || (isModuleFile(location) && !mayBeRobotsRoute(location.path, text))) {
      const module = new OpenModule(document, this.host, this.projects);
      this.modulesByKey.set(getUriKey(location), module);
      if (generator) module.setGenerator(generator);
      return module;
    }
    if (isPageFile(location.path, languageId) && !isRobotsTemplate(location.path, text))
      return new OpenPage(document, this.host, this.projects, (robotsUri) => this.findUnsavedSource(robotsUri));
    return new OpenRobots(uri, version, Document.parse(text), this.host, this.projects, () => {
      this.registerImports(uri);
      this.checkPages();
    });
  }

  changeDocument(uri: string, version: number, changes: readonly DocumentChange[]): void {
    this.changes.notifyEdit();
    const document = this.documents.get(uri);
    if (document) this.subscribeIfDirective(TextDocument.update(document, [...changes], version));
    this.files.get(uri)?.applyChanges(changes, version);
    if (this.findRobots(uri)) this.checkPages();
  }

  closeDocument(uri: string): void {
    this.files.get(uri)?.close();
    this.modulesByKey.delete(getUriKey(URI.parse(uri)));
    this.documents.delete(uri);
    if (this.files.delete(uri)) this.checkPages();
    this.changes.notifyClose();
    this.siteDiagnosticPublisher.clear(uri);
  }

  findFile(uri: string): OpenFile | undefined {
    return this.files.get(uri);
  }

  findRobots(uri: string): OpenRobots | undefined {
    const file = this.files.get(uri);
    return file instanceof OpenRobots ? file : undefined;
  }

  /** `files` are files or directories that were created, changed or deleted. */
  notifyFilesChanged(files: readonly URI[]): void {
    this.projects.notifyFilesChanged(files);
    this.changes.notifyFilesChanged(files);
  }

  notifyEditorLevelsChanged(): void {
    this.projects.notifyEditorLevelsChanged();
  }

  async createVisitorsReport(uri: string, counter: VisitCounter): Promise<string | undefined> {
    const file = this.findRobots(uri);
    await file?.waitUntilSettled();
    return file && createVisitorsReport(this.projects.cache, file.location, file.source, counter);
  }

  /** Plans the pins for the robots sources among `candidates`, which a search of `rootDirectory` found. */
  createInitPlans(rootDirectory: URI, candidates: readonly URI[]): Promise<InitPlan[]> {
    return this.projects.cache.read(async (files) => {
      const sources: URI[] = [];
      for (const file of candidates) {
        const site = await this.projects.findLayout(getParentUri(file));
        if (site && isBuiltCopy(site, file)) continue;
        if (isRobotsFileName(file.path) || (await isSiteRobotsFile(files, file, site))) sources.push(file);
      }
      const findSources = async (directory: URI): Promise<URI[]> =>
        sources.filter((file) => getRelativePath(directory, file));
      return planInit(files, { sources, rootDirectory, findSources });
    });
  }

  /** Returns the text of `settings` with `pins` added. */
  async addPins(settings: string, pins: InitPlan["pins"], origin?: string): Promise<string> {
    return (await import("../features/tester/expect-edits.ts")).addPins(settings, pins, origin);
  }

  /** Returns where each site in `directories` has, or would have, its robots.txt. */
  async findRobotsLocations(directories: readonly URI[]): Promise<RobotsLocation[]> {
    return (await this.projects.loadSites(directories)).map(getRobotsLocation);
  }

  /** Starts the site checks for an open file that sets a directive. A page with a robots META tag checks itself. */
  private subscribeIfDirective(document: TextDocument): void {
    const [uri, text] = [document.uri, document.getText()];
    if (
      canSetDirective(document) &&
      mayContainDirective(text) &&
      !(hasRobotsMeta(text) && isPageFile(URI.parse(uri).path))
    )
      this.siteDiagnosticPublisher.subscribe(uri);
  }

  /** Records the files whose strings the open generator `uri` serves, and enables their features. */
  private registerImports(uri: string): void {
    const generator = this.findRobots(uri);
    if (!generator) return;
    for (const [key, { file }] of getImportedSpans(generator.source)) {
      if (this.generatorsByImportKey.has(key) || !isModuleFile(file) || isHostConfigPath(file.path)) continue;
      this.generatorsByImportKey.set(key, generator.location);
      this.modulesByKey.get(key)?.setGenerator(generator.location);
      // A file whose text contains a User-agent line has been opened as a possible generator.
      for (const [openUri, document] of [...this.documents]) {
        const { languageId, version } = document;
        if (this.findRobots(openUri) && getUriKey(URI.parse(openUri)) === key)
          this.openDocument({ uri: openUri, languageId, version, text: document.getText() });
      }
      this.host.onImportFound?.(file);
    }
  }

  /** Rechecks the open pages, whose diagnostics depend on the unsaved text of their robots source. */
  private checkPages(): void {
    for (const file of this.files.values()) if (file instanceof OpenPage) file.runChecks();
  }

  private listRobotsFiles(): OpenRobots[] {
    return [...this.files.values()].filter((file) => file instanceof OpenRobots);
  }

  private findUnsavedSource(robotsUri: URI): RobotsSource | undefined {
    return this.listRobotsFiles().find(({ location }) => isSameUri(location, robotsUri))?.source;
  }
}
