import type { Diagnostic } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { DocumentContext } from "../site/document-context.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import { replaceRobotsSource } from "../site/url-state.ts";
import { runTimeSliced, type Task } from "../util/task.ts";
import { isSameUri } from "../util/uris.ts";
import { computeSiteDiagnostics } from "./diagnostics.ts";
import type { EditorHost } from "./open-file.ts";
import type { ContextSubscription, ProjectManager } from "./projects.ts";

/** Returns the diagnostics of a site's other files, such as `_headers`, if `source` is the one that the site serves. */
export function* computeRelatedSiteDiagnostics(
  source: RobotsSource,
  context: DocumentContext,
  getDocLink?: EditorHost["getDocLink"],
): Task<Map<string, Diagnostic[]>> {
  const { site, snapshot, location } = context;
  const served = snapshot?.robots.kind === "source" ? snapshot.robots.uri : site?.robots[0];
  if (!snapshot || !served || !location || !isSameUri(served, location)) return new Map();
  return yield* computeSiteDiagnostics(
    {
      ...context,
      snapshot: snapshot.robots.kind === "source" ? replaceRobotsSource(snapshot, location, source) : snapshot,
    },
    location.toString(),
    getDocLink,
  );
}

type DiagnosticsByUri = ReadonlyMap<string, Diagnostic[]>;

/** Publishes the site checks' diagnostics while the site's robots source, or a file with a directive, is open. */
export class SiteDiagnosticPublisher {
  private readonly projects: ProjectManager;
  private readonly getDocLink: EditorHost["getDocLink"];
  private readonly publish: (uri: string, diagnostics: Diagnostic[]) => void;
  /** Keyed by the open file's URI, in order of update. Each run stores a new object, so a superseded one is discarded. */
  private readonly runs = new Map<string, { readonly diagnosticsByUri?: DiagnosticsByUri }>();
  private readonly subscriptions = new Map<string, ContextSubscription>();

  constructor(
    projects: ProjectManager,
    getDocLink: EditorHost["getDocLink"],
    publish: SiteDiagnosticPublisher["publish"],
  ) {
    this.projects = projects;
    this.getDocLink = getDocLink;
    this.publish = publish;
  }

  updateFromSource(uri: string, source: RobotsSource, context: DocumentContext): void {
    // A config that may be a generator is open as a robots source, and has a subscription if it sets a directive.
    if (!this.subscriptions.has(uri))
      void this.run(uri, computeRelatedSiteDiagnostics(source, context, this.getDocLink));
  }

  /** Tracks the saved state of the site that contains the open file `uri`. */
  subscribe(uri: string): void {
    if (this.subscriptions.has(uri)) return;
    const subscription = this.projects.subscribe(URI.parse(uri), "page", () => {
      void this.run(uri, computeSiteDiagnostics(subscription.current, uri, this.getDocLink));
    });
    this.subscriptions.set(uri, subscription);
  }

  /** Called when `uri` is closed. It keeps the diagnostics that another open file of its site gives it. */
  clear(uri: string): void {
    this.subscriptions.get(uri)?.stop();
    this.subscriptions.delete(uri);
    const affectedUris = [...(this.runs.get(uri)?.diagnosticsByUri?.keys() ?? [])];
    this.runs.delete(uri);
    this.publishAll(this.getDiagnostics(uri).length > 0 ? [...affectedUris, uri] : affectedUris);
  }

  getDiagnostics(uri: string): Diagnostic[] {
    return [...this.runs.values()].findLast((run) => run.diagnosticsByUri?.has(uri))?.diagnosticsByUri?.get(uri) ?? [];
  }

  private async run(openUri: string, task: Task<DiagnosticsByUri>): Promise<void> {
    const run = { diagnosticsByUri: this.runs.get(openUri)?.diagnosticsByUri };
    this.runs.set(openUri, run);
    const diagnosticsByUri = await runTimeSliced(task, () => this.runs.get(openUri) !== run);
    if (!diagnosticsByUri || this.runs.get(openUri) !== run) return;
    this.runs.delete(openUri);
    this.runs.set(openUri, { diagnosticsByUri });
    this.publishAll([...(run.diagnosticsByUri?.keys() ?? []), ...diagnosticsByUri.keys()]);
  }

  private publishAll(uris: readonly string[]): void {
    for (const uri of new Set(uris)) this.publish(uri, this.getDiagnostics(uri));
  }
}
