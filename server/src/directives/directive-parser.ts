import { findMetaValue } from "../data/meta-values.ts";
import type { Span } from "../robots/syntax/text.ts";
import { type Hole, type Literal, type SourceSpan, sliceLiteral, type TextFragment } from "../util/text-fragments.ts";
import { createCondition, expandFragments } from "./conditions.ts";
import { forbidsIndexing, parseMetaRules } from "./meta-content.ts";
import { createNoindexDirective, type NoindexDirective, restrictDirectives } from "./noindex-directive.ts";

const HOLE_TEXT = "\0";

/** In the text that is parsed, a hole and a conditional fragment are one character each. */
export const getFragmentText = (fragment: TextFragment): string =>
  fragment.kind === "literal" ? fragment.text : HOLE_TEXT;

/**
 * Finds the `noindex` directives in the content of a robots META tag or the value of an `X-Robots-Tag` header. A hole
 * may contain `noindex`, so it gives a directive whose condition is the hole's expression.
 */
export function parseNoindexDirectives(
  fragments: readonly TextFragment[],
  kind: NoindexDirective["kind"],
  userAgent = "robots",
): NoindexDirective[] {
  return expandFragments(fragments).flatMap(({ conditions, result: parts }) => {
    const text = parts.map(getFragmentText).join("");
    const sections = kind === "header" ? splitHeaderValue(text) : [{ userAgent, start: 0, end: text.length }];
    const directives = sections.flatMap(({ userAgent, start, end }) => {
      const rules = parseMetaRules({ start, end, text: text.slice(start, end) });
      const noindexRule = rules.find(forbidsIndexing);
      if (noindexRule) return [createNoindexDirective(findSourceSpan(parts, noindexRule), kind, userAgent)];
      // A hole in an argument, as in `max-snippet:${length}`, cannot be a `noindex`.
      return rules.flatMap(({ name }) => {
        const holeOffset = name.start + name.text.indexOf(HOLE_TEXT);
        if (holeOffset < name.start) return [];
        const span = findSourceSpan(parts, { start: holeOffset, end: holeOffset + 1 });
        return restrictDirectives([createNoindexDirective(span, kind, userAgent)], [createCondition(span)]);
      });
    });
    return restrictDirectives(directives, conditions);
  });
}

/** Parses the text at `span`, which contains no template code. */
export const parseLiteralDirectives = (span: SourceSpan, kind: NoindexDirective["kind"]): NoindexDirective[] =>
  parseNoindexDirectives(
    [{ kind: "literal", text: span.source.slice(span.start, span.end), span, isVerbatim: true }],
    kind,
  );

/** A `crawler:` prefix applies to the values that follow it, up to the next prefix. */
function splitHeaderValue(text: string): (Span & { readonly userAgent: string })[] {
  const prefixes = [...text.matchAll(/(?:^|,)\s*([a-z][\w-]*)\s*:/gi)].filter(([, name = ""]) => !findMetaValue(name));
  return [undefined, ...prefixes].map((prefix, index) => ({
    userAgent: prefix?.[1]?.toLowerCase() ?? "robots",
    start: prefix ? prefix.index + prefix[0].length : 0,
    end: prefixes[index]?.index ?? text.length,
  }));
}

/** Maps a span of the concatenated `parts` to the source of the part in which it starts. */
function findSourceSpan(parts: readonly (Literal | Hole)[], { start, end }: Span): SourceSpan {
  let offset = 0;
  for (const part of parts) {
    const { length } = getFragmentText(part);
    if (start < offset + length)
      return part.kind === "hole" ? part.span : sliceLiteral(part, start - offset, Math.min(end - offset, length)).span;
    offset += length;
  }
  throw new RangeError(`Offset ${start} is outside a text of length ${offset}.`);
}
