import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Location, Position, Range } from "vscode-languageserver-types";
import type { URI } from "vscode-uri";
import { createTextDocument, type Document, getContentRange, toLineRange } from "../../robots/syntax/document.ts";
import { type Span, spanTouchesOffset } from "../../robots/syntax/text.ts";
import { findPartitionPoint } from "../../util/sorted.ts";
import type { Hole, Literal, SourceSpan } from "../../util/text-fragments.ts";
import { isSameUri } from "../../util/uris.ts";

/** A fragment, and its offsets in the served text. */
export interface SourceMapSegment extends Span {
  readonly fragment: Literal | Hole;
}

export interface SourceLocation {
  /** The range in the source file. For an imported string, the range of the code that uses it. */
  readonly range: Range;
  /** The location of the string literal, if it is in another file. */
  readonly imported?: Location;
}

/** The text that a source produces for one combination of its conditions, with a bidirectional source map. */
export class RenderVariant {
  readonly document: Document;
  private readonly segments: readonly SourceMapSegment[];
  /** The spans of the conditions behind the document's alternatives. */
  private readonly conditions: readonly SourceSpan[];
  readonly rangeMapper: RangeMapper;
  /** The value that each unknown condition has in this variant, by a key that is equal in two revisions. */
  readonly branches: ReadonlyMap<string, boolean>;
  private readonly servedDocument: TextDocument;
  private linesByLocation: Map<string, number[]> | undefined;

  constructor(
    document: Document,
    segments: readonly SourceMapSegment[],
    conditions: readonly SourceSpan[],
    rangeMapper: RangeMapper,
    branches: ReadonlyMap<string, boolean>,
  ) {
    this.branches = branches;
    this.document = document;
    this.segments = segments;
    this.conditions = conditions;
    this.rangeMapper = rangeMapper;
    this.servedDocument = createTextDocument(document.text);
  }

  /**
   * Maps a served `range` to its source. If it covers several strings, the last is used, since it contains the value.
   */
  locate(range: Range): SourceLocation {
    const span = this.toServedSpan(range);
    const overlapping = this.getOverlappingSegments(span);
    const last = overlapping.findLast((segment) => this.getOverlapText(segment, span).trim()) ?? overlapping.at(-1);
    if (!last) return { range: this.rangeMapper.toFirstLineRange(this.rangeMapper.entrySpan) };
    let sourceSpan = narrowSourceSpan(last, span);
    for (const segment of overlapping.slice(0, overlapping.indexOf(last)).reverse()) {
      const precedingSpan = narrowSourceSpan(segment, span);
      if (!isVerbatimOrHole(segment) || !precedesOnLine(precedingSpan, sourceSpan)) break;
      sourceSpan = { ...sourceSpan, start: precedingSpan.start };
    }
    if (this.rangeMapper.isInSourceFile(sourceSpan)) return { range: this.rangeMapper.toFirstLineRange(sourceSpan) };
    const isInSourceFile = ({ fragment }: SourceMapSegment): boolean => this.rangeMapper.isInSourceFile(fragment.span);
    const usageSegment =
      this.segments.findLast((candidate) => candidate.start < last.start && isInSourceFile(candidate)) ??
      this.segments.find(isInSourceFile);
    return {
      range: this.rangeMapper.toFirstLineRange(
        usageSegment
          ? narrowSourceSpan(usageSegment, { start: span.start - 1, end: span.end })
          : this.rangeMapper.entrySpan,
      ),
      imported: { uri: sourceSpan.file.toString(), range: this.rangeMapper.toFirstLineRange(sourceSpan) },
    };
  }

  /** The spans of the code that leaves some of this variant's verdicts undetermined. */
  get unresolvedSpans(): SourceSpan[] {
    const { document } = this;
    const holes = document.holes
      .flatMap((line) =>
        this.getOverlappingSegments(
          this.toServedSpan(toLineRange(line, { start: 0, end: document.getLine(line).text.length })),
        ),
      )
      .flatMap(({ fragment }) => (fragment.kind === "hole" ? [fragment.span] : []));
    return [...holes, ...this.conditions];
  }

  /** The spans of the served strings that are written in other files. */
  get importedSpans(): SourceSpan[] {
    return this.segments
      .filter(({ fragment }) => fragment.kind === "literal" && !this.rangeMapper.isInSourceFile(fragment.span))
      .map(({ fragment }) => fragment.span);
  }

  /** The same text, mapped to the file of `rangeMapper`. */
  withRangeMapper(rangeMapper: RangeMapper): RenderVariant {
    return new RenderVariant(this.document, this.segments, this.conditions, rangeMapper, this.branches);
  }

  /** The served lines that contain any text of `span`, which is in the source file. */
  getLinesContaining({ start, end }: Span): number[] {
    return this.segments
      .filter(({ fragment: { kind, span } }) => kind === "literal" && span.start <= end && start <= span.end)
      .filter(({ fragment }) => this.rangeMapper.isInSourceFile(fragment.span))
      .map((segment) => {
        const offset = isVerbatimOrHole(segment) ? Math.max(0, start - segment.fragment.span.start) : 0;
        return this.servedDocument.positionAt(segment.start + offset).line;
      });
  }

  isLibraryLine(line: number): boolean {
    const segments = this.getOverlappingSegments(this.toServedSpan(getContentRange(this.document, line)));
    return segments.some(({ fragment }) => fragment.kind === "literal" && fragment.isLibraryText);
  }

  locateLine(line: number): SourceLocation {
    return this.locate(getContentRange(this.document, line));
  }

  /** The served lines for which `locateLine` returns `location`. */
  getServedLines(location: SourceLocation): readonly number[] {
    this.linesByLocation ??= Map.groupBy(
      this.document.lines.flatMap(({ content }, line) => (content.text ? line : [])),
      (line) => getLocationKey(this.locateLine(line)),
    );
    return this.linesByLocation.get(getLocationKey(location)) ?? [];
  }

  /**
   * Maps `position` in the source file to the served text. Undefined unless it is in a string that is served verbatim.
   */
  findServedPosition(position: Position): Position | undefined {
    const offset = this.rangeMapper.toOffset(position);
    const segment = this.segments.find(
      (candidate) => spanTouchesOffset(candidate.fragment.span, offset) && this.isEditable(candidate),
    );
    return segment && this.servedDocument.positionAt(segment.start + offset - segment.fragment.span.start);
  }

  /** The source span of a served `range` that is within one literal of the source file, and that literal. */
  findLiteral(range: Range): { readonly span: SourceSpan; readonly literal: Literal } | undefined {
    const span = this.toServedSpan(range);
    const segment = this.getOverlappingSegments({ start: span.start - 1, end: span.end + 1 }).find(
      (candidate) => this.isEditable(candidate) && candidate.start <= span.start && span.end <= candidate.end,
    );
    return segment?.fragment.kind === "literal"
      ? { span: narrowSourceSpan(segment, span), literal: segment.fragment }
      : undefined;
  }

  private isEditable({ fragment }: SourceMapSegment): boolean {
    return fragment.kind === "literal" && fragment.isVerbatim && this.rangeMapper.isInSourceFile(fragment.span);
  }

  private toServedSpan({ start, end }: Range): Span {
    return { start: this.servedDocument.offsetAt(start), end: this.servedDocument.offsetAt(end) };
  }

  private getOverlapText(segment: SourceMapSegment, span: Span): string {
    return this.servedDocument.getText().slice(Math.max(segment.start, span.start), Math.min(segment.end, span.end));
  }

  /** For an empty span, returns the segment that contains it or ends at it. */
  private getOverlappingSegments({ start, end }: Span): SourceMapSegment[] {
    const { segments } = this;
    const precedingCount = findPartitionPoint(segments, (segment) => segment.end < Math.min(start + 1, end));
    const first = Math.max(0, Math.min(precedingCount, segments.length - 1));
    let last = first;
    while ((segments[last + 1]?.start ?? end) < end) last++;
    return segments.slice(first, last + 1);
  }
}

const getLocationKey = ({ range, imported }: SourceLocation): string => JSON.stringify(imported ?? range);

const isVerbatimOrHole = ({ fragment }: SourceMapSegment): boolean => fragment.kind === "hole" || fragment.isVerbatim;

/** The part of a segment's source span that the served `span` covers. Only verbatim text can be narrowed. */
function narrowSourceSpan({ fragment, start, end }: SourceMapSegment, span: Span): SourceSpan {
  if (fragment.kind === "hole" || !fragment.isVerbatim) return fragment.span;
  const toSourceOffset = (offset: number): number =>
    fragment.span.start + Math.min(Math.max(offset, start), end) - start;
  return { ...fragment.span, start: toSourceOffset(span.start), end: toSourceOffset(span.end) };
}

const precedesOnLine = (a: SourceSpan, b: SourceSpan): boolean =>
  isSameUri(a.file, b.file) && a.end <= b.start && !/[\r\n,]/.test(a.source.slice(a.end, b.start));

const ENTRY_POINT = /^(?:export default\b|module\.exports\b|export .*?\b(?:GET|get|loader)\b)/m;

/** Converts source spans to LSP ranges, for one source and the files that it imports. */
export class RangeMapper {
  private readonly file: URI;
  private readonly text: string;
  private readonly documentsByText = new Map<string, TextDocument>();

  constructor(file: URI, text: string) {
    this.file = file;
    this.text = text;
  }

  isInSourceFile({ file }: SourceSpan): boolean {
    return file === this.file || isSameUri(file, this.file);
  }

  /** The span that represents the whole source: its export, or else its first line. */
  get entrySpan(): SourceSpan {
    const { 0: code = this.text, index: start = 0 } = ENTRY_POINT.exec(this.text) ?? {};
    return { file: this.file, source: this.text, start, end: start + code.length };
  }

  /** A multi-line span is truncated to its first line. */
  toFirstLineRange({ source, start, end }: SourceSpan): Range {
    const lineEnd = source.slice(start, end).search(/[\r\n]/);
    return this.toRange(source, { start, end: lineEnd < 0 ? end : start + lineEnd });
  }

  toSourceFileRange(span: Span): Range {
    return this.toRange(this.text, span);
  }

  private toRange(source: string, { start, end }: Span): Range {
    const positions = this.getTextDocument(source);
    return { start: positions.positionAt(start), end: positions.positionAt(end) };
  }

  toOffset(position: Position): number {
    return this.getTextDocument(this.text).offsetAt(position);
  }

  private getTextDocument(source: string): TextDocument {
    const positions = this.documentsByText.get(source) ?? createTextDocument(source);
    this.documentsByText.set(source, positions);
    return positions;
  }
}
