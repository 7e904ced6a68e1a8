import type { HtmlPage } from "../directives/page.ts";
import type { Grouping } from "../robots/matching/groups.ts";
import type { Document } from "../robots/syntax/document.ts";
import type { Line } from "../robots/syntax/line.ts";
import type { Span } from "../robots/syntax/text.ts";
import type { DocumentContext } from "../site/document-context.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import type { Message } from "../util/line-references.ts";
import type { SourceSpan } from "../util/text-fragments.ts";
import type { Fix } from "./fix.ts";
import type { LineEditor } from "./line-editor.ts";
import type { PageEditor } from "./page-editor.ts";

export type Severity = "error" | "warning" | "information" | "hint";

export type { Fix };

export interface RelatedLocation {
  readonly line: number;
  readonly span?: Span;
  readonly message: string;
  /** Set if `line` is in another file. */
  readonly uri?: string;
}

export interface Finding<Editor = LineEditor> {
  /** Offsets from the line start in a robots.txt (default: the line's content), and from the file start in HTML. */
  readonly span?: Span;
  /** Location in a generator or template, for a finding on no rendered line. Its fixes then edit that source file. */
  readonly sourceSpan?: SourceSpan;
  /** The consequence, then the remedy. Its line references are served lines, or source lines with `sourceSpan`. */
  readonly message: Message;
  /** Overrides the check's default severity. */
  readonly severity?: Severity;
  readonly isFaded?: boolean;
  readonly related?: readonly RelatedLocation[];
  /** Lines whose other findings have the same cause. `runner.ts` describes which findings are suppressed. */
  readonly suppressedLines?: readonly number[];
  /** Called lazily, when fixes are requested. */
  createFixes?(edit: Editor): Fix[];
}

export interface LineFinding extends Finding {
  /** Set to `[]` if Google parses the line as intended, so that the other checks still apply to it. */
  readonly suppressedLines?: readonly [];
}

export interface FileFinding<Editor = LineEditor> extends Finding<Editor> {
  /** Omitted if the finding is about the whole file. */
  readonly line?: number;
}

export interface PageFinding extends Finding<PageEditor> {
  readonly span: Span;
}

export interface SiteFinding extends Omit<FileFinding, "createFixes"> {
  /** The file that the finding is reported in. */
  readonly uri: string;
}

export interface FileContext extends DocumentContext {
  readonly document: Document;
  /** The template or generator that `document` was rendered from. */
  readonly source?: RobotsSource;
  /** The document's groups under the `google` reading. */
  readonly grouping: Grouping;
  /** Whether `line` is template code, or has an error that is already reported. */
  isSuppressed(line: number): boolean;
  /** The lines on which `check` reported a finding that no later finding has replaced. */
  getLinesFlaggedBy(check: LineCheck): number[];
}

export interface PageContext extends DocumentContext {
  readonly page: HtmlPage;
}

/** A check's metadata, used by the docs, the settings and the `explain` command. */
export interface CheckInfo {
  readonly code: string;
  readonly severity: Severity;
  readonly isOffByDefault?: true;
  /** Markdown. The examples run as tests. */
  readonly doc: {
    readonly what: string;
    readonly why: string;
    readonly bad: string;
    readonly good: string;
    /** Other files that the examples need, keyed by path relative to the project root. */
    readonly files?: Readonly<Record<string, string>>;
    /** The path of the example file, for checks that depend on it. */
    readonly badPath?: string;
    readonly goodPath?: string;
    /** The examples only illustrate a file that the docs cannot show literally, and do not run as tests. */
    readonly isIllustrative?: true;
  };
}

/** Checks one line in isolation, so its finding is cached until that line is edited. */
export interface LineCheck extends CheckInfo {
  checkLine(line: Line): LineFinding | undefined;
  /** Discards a finding in one context. `checkLine` has none, since its result is cached on the line. */
  isExempt?(line: Line, context: DocumentContext, document: Document): boolean;
}

/** Checks the whole file. It yields findings, and `undefined` wherever the runner may pause. */
export interface FileCheck extends CheckInfo {
  checkFile(context: FileContext): Iterable<FileFinding | undefined>;
}

/** Detects a file that is not a robots.txt at all. If it reports a finding, only `expect` is checked. */
export interface PreconditionCheck extends CheckInfo {
  checkPrecondition(document: Document, context: DocumentContext): FileFinding | undefined;
}

/** Checks an HTML file. */
export interface PageCheck extends CheckInfo {
  checkPage(context: PageContext): Iterable<PageFinding>;
}

/** Checks a site, and reports in its other files, such as `_headers`. It may pause like a `FileCheck`. */
export interface SiteCheck extends CheckInfo {
  checkSite(context: DocumentContext): Iterable<SiteFinding | undefined>;
}
