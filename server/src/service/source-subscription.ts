import type { URI } from "vscode-uri";
import { getCodeFileStem } from "../frameworks/registry.ts";
import type { Document } from "../robots/syntax/document.ts";
import {
  createUnevaluatedSource,
  type FrameworkUsage,
  findFrameworkUsage,
  loadTemplateUsage,
  NoRobotsOutputError,
  parseTextSource,
  type RobotsSource,
  readRobotsSource,
} from "../site/sources/source.ts";
import { UserError } from "../util/user-error.ts";
import type { Cache, Subscription } from "../workspace/cache.ts";

/** The robots source derived from an open file's text. For a generator, it is updated when an imported file changes. */
export class SourceSubscription {
  private readonly file: URI;
  sourceDocument: Document;
  private readonly cache: Cache;
  private readonly onEvaluated: (isAfterEdit: boolean) => void;
  /** While the code is being evaluated or does not parse, this is the last source that evaluated successfully. */
  current: RobotsSource;
  /** Why the current text cannot be evaluated. */
  error: UserError | undefined;
  /** The last document whose evaluation has finished. */
  private evaluatedDocument: Document | undefined;
  private subscription: Subscription | undefined;
  private readonly isCode: boolean;

  /** `onEvaluated` is called for each result that is not available synchronously. */
  constructor(file: URI, sourceDocument: Document, cache: Cache, onEvaluated: (isAfterEdit: boolean) => void) {
    this.file = file;
    this.sourceDocument = sourceDocument;
    this.cache = cache;
    this.onEvaluated = onEvaluated;
    this.isCode = getCodeFileStem(file.path) !== undefined;
    this.current = this.isCode ? createUnevaluatedSource(file, sourceDocument) : parseTextSource(file, sourceDocument);
    if (this.isCode) this.update(sourceDocument);
    else
      this.subscription = cache.subscribe(
        async (files) => {
          // Saving the file loads the data and the includes that an edit has added.
          await files.getSize(file).catch(() => undefined);
          return loadTemplateUsage(files, file, this.sourceDocument, await findFrameworkUsage(files, file));
        },
        (usage) => this.applyUsage(usage),
        (error) => {
          throw error;
        },
      );
  }

  /** Parses the text again, since the framework decides whether the file is a template. */
  private applyUsage(usage: FrameworkUsage | undefined): void {
    const before = this.current;
    this.current = parseTextSource(this.file, this.sourceDocument, usage);
    if (this.current.kind === "template" || before.kind === "template") this.onEvaluated(false);
  }

  /** Whether `current` was derived from the current text, so that its positions are valid. */
  get isUpToDate(): boolean {
    return !this.isCode || (this.evaluatedDocument === this.sourceDocument && !this.error);
  }

  update(sourceDocument: Document): void {
    this.sourceDocument = sourceDocument;
    this.error = undefined;
    if (!this.isCode) {
      this.current = parseTextSource(this.file, sourceDocument, this.current.usage);
      return;
    }
    const setResult = (source: RobotsSource, error?: UserError): void => {
      const isAfterEdit = this.evaluatedDocument !== sourceDocument;
      this.current = source;
      this.error = error;
      this.evaluatedDocument = sourceDocument;
      this.onEvaluated(isAfterEdit);
    };
    this.stop();
    this.subscription = this.cache.subscribe(
      (files) => files.memoize(readRobotsSource, this.file, sourceDocument.text),
      setResult,
      (error) => {
        if (!(error instanceof UserError)) throw error;
        setResult(
          error instanceof NoRobotsOutputError ? createUnevaluatedSource(this.file, sourceDocument) : this.current,
          error,
        );
      },
    );
  }

  /** Waits until the current text has been evaluated. */
  async waitUntilSettled(): Promise<void> {
    for (let awaited: unknown; awaited !== this.subscription;) {
      awaited = this.subscription;
      await this.subscription?.waitUntilSettled();
    }
  }

  stop(): void {
    this.subscription?.stop();
  }
}
