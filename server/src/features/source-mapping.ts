import type {
  CompletionList,
  DocumentHighlight,
  DocumentLink,
  Hover,
  InlayHint,
  Position,
  Range,
} from "vscode-languageserver-types";
import { toLineRange } from "../robots/syntax/document.ts";
import { getSourceSnippet } from "../site/sources/build-variants.ts";
import { escapeStringLiteral } from "../site/sources/edits.ts";
import type { RenderVariant } from "../site/sources/render-variant.ts";
import { getAllVariants, type RobotsSource } from "../site/sources/source.ts";
import { type LineMapper, toLineReference } from "../util/line-references.ts";
import type { Task } from "../util/task.ts";
import { getCompletions } from "./completion/completion.ts";
import type { FeatureContext } from "./context.ts";
import { getHighlights } from "./highlights.ts";
import { getHover } from "./hover/hover.ts";
import { getSitemapLinks } from "./links.ts";
import { getPageCountHints } from "./page-counts.ts";

// Language features operate on the served text. These functions map source positions to it, and map the results back.

function findServedPosition(
  source: RobotsSource,
  position: Position,
): { variant: RenderVariant; served: Position } | undefined {
  for (const variant of getAllVariants(source)) {
    const served = variant.findServedPosition(position);
    if (served) return { variant, served };
  }
  return undefined;
}

/** Maps the served lines of `variant` to source lines. */
export const createLineMapper =
  (variant: RenderVariant): LineMapper =>
  (line) =>
    toLineReference(variant.locateLine(line));

/** Maps each item's range to the source, and omits the items that come from an imported file. */
function mapRangesToSource<Item extends { range: Range }>(variant: RenderVariant, items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    const { range, imported } = variant.locate(item.range);
    return imported ? [] : [{ ...item, range }];
  });
}

export function getSourceHover(source: RobotsSource, position: Position, context: FeatureContext): Hover | undefined {
  if (!source.rendered) return getHover(source.document, position, context);
  const { variant, served } = findServedPosition(source, position) ?? {};
  if (!variant || !served) return undefined;
  const { nonProduction } = source.rendered;
  const servedHover = getHover(variant.document, served, {
    ...context,
    mapLine: createLineMapper(variant),
    nonProductionCondition: nonProduction?.variants.includes(variant)
      ? getSourceSnippet(nonProduction.condition)
      : undefined,
  });
  if (!servedHover) return undefined;
  // A path concatenated from several literals may span lines other than the cursor's.
  const range = servedHover.range && variant.locate(servedHover.range).range;
  return { ...servedHover, range: range?.start.line === position.line ? range : undefined };
}

export function getSourceHighlights(source: RobotsSource, position: Position): DocumentHighlight[] {
  if (!source.rendered) return getHighlights(source.document, position);
  const { variant, served } = findServedPosition(source, position) ?? {};
  return variant && served ? mapRangesToSource(variant, getHighlights(variant.document, served)) : [];
}

export function getSourceLinks({ document, rendered }: RobotsSource): DocumentLink[] {
  return rendered ? mapRangesToSource(rendered.variants[0], getSitemapLinks(document)) : getSitemapLinks(document);
}

export function* getSourcePageCountHints(
  source: RobotsSource,
  range: Range,
  context: FeatureContext,
): Task<InlayHint[]> {
  const { document, sourceDocument, rendered } = source;
  if (!rendered) return yield* getPageCountHints(document, range, context);
  const fullRange = { start: { line: 0, character: 0 }, end: { line: document.lines.length, character: 0 } };
  const hints = new Map<string, InlayHint | undefined>();
  for (const hint of yield* getPageCountHints(document, fullRange, context)) {
    const { line, character } = hint.position;
    const literalMatch = rendered.variants[0].findLiteral(toLineRange(line, { start: character - 1, end: character }));
    const end = literalMatch && rendered.rangeMapper.toFirstLineRange(literalMatch.span).end;
    if (!end || end.line < range.start.line || end.line > range.end.line) continue;
    const isBeforeQuote = sourceDocument.getLine(end.line).text[end.character] === (literalMatch.literal.quote ?? "");
    const position = { line: end.line, character: end.character + Number(isBeforeQuote) };
    // A literal used in several paths gets no hint if their counts differ.
    const key = JSON.stringify(position);
    hints.set(key, !hints.has(key) || hints.get(key)?.label === hint.label ? { ...hint, position } : undefined);
  }
  return [...hints.values()].filter((hint) => hint !== undefined);
}

/**
 * An empty string literal may produce no served text. Completion therefore inserts this character at the cursor,
 * to locate the cursor in the served text.
 */
export const COMPLETION_PROBE = "x";

export function getSourceCompletions(
  probedSource: RobotsSource,
  cursor: Position,
  context: FeatureContext,
): CompletionList {
  const { variant, served: afterProbe } =
    findServedPosition(probedSource, { ...cursor, character: cursor.character + 1 }) ?? {};
  const probeRange =
    afterProbe && toLineRange(afterProbe.line, { start: afterProbe.character - 1, end: afterProbe.character });
  if (!variant || !probeRange || !variant.findLiteral(probeRange)) return { isIncomplete: false, items: [] };
  const document = variant.document.applyChange({ range: probeRange, text: "" });
  const hasSnippets = context.hasSnippets && probedSource.kind !== "generator";
  const list = getCompletions(document, probeRange.start, { ...context, hasSnippets });
  const items = list.items.flatMap((item) => {
    if (!item.textEdit || !("range" in item.textEdit)) return [];
    const { start, end } = item.textEdit.range;
    const literalMatch = variant.findLiteral({ start, end: { ...end, character: end.character + 1 } });
    if (!literalMatch) return [];
    const range = variant.rangeMapper.toSourceFileRange({
      start: literalMatch.span.start,
      end: literalMatch.span.end - 1,
    });
    return [
      { ...item, textEdit: { range, newText: escapeStringLiteral(item.textEdit.newText, literalMatch.literal.quote) } },
    ];
  });
  return { ...list, items };
}
