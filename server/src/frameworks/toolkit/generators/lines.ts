import { createConditionalText } from "../../../evaluator/conditional-fragments.ts";
import type { StaticValue } from "../../../evaluator/static-value.ts";
import type { Literal, SourceSpan, TextFragment } from "../../../util/text-fragments.ts";

export type FragmentList = readonly TextFragment[];

/** Creates a fragment for text that the framework generates, mapped to the source code at `span`. */
export const createLiteral = (span: SourceSpan, text: string): Literal => ({
  kind: "literal",
  text,
  span,
  isVerbatim: false,
});

/** Creates a fragment for any number of lines that the code at `span` writes. */
export const createMultilineHole = (span: SourceSpan): TextFragment => ({ kind: "hole", span, isMultiline: true });

export const makeOptional = (span: SourceSpan, fragments: FragmentList): FragmentList =>
  createConditionalText(span, fragments, []);

/** Renders one alternative of a value, with its holes marked as single-line. */
export const renderInlineValue = (alternative: StaticValue): FragmentList =>
  alternative
    .toFragments()
    .map((fragment) => (fragment.kind === "hole" ? { ...fragment, isMultiline: false } : fragment));

/** Formats one value, for a framework that does not output it verbatim. */
export type ValueFormatter = (alternative: StaticValue) => FragmentList;

export function renderLine(
  prefix: string,
  value: StaticValue,
  formatValue: ValueFormatter = renderInlineValue,
): FragmentList {
  const { accessSpan } = value;
  return [createLiteral(accessSpan, prefix), ...value.renderAlternatives(formatValue), createLiteral(accessSpan, "\n")];
}

/** Writes each item of an array, or else the value itself. */
export function renderEach(value: StaticValue, write: (item: StaticValue) => FragmentList): FragmentList {
  return value.renderAlternatives((alternative, items) => {
    // An unknown value may be an empty array, and a group with no rules merges with the next group.
    const renderOptionally = (item: StaticValue): FragmentList => makeOptional(item.span, write(item));
    if (alternative.isUnknown) return renderOptionally(alternative);
    return alternative.isArray
      ? items.flatMap((item) => (item.isGap ? renderOptionally(item) : write(item)))
      : write(alternative);
  });
}

/** Writes the value where it is truthy. */
export function renderIfTruthy(
  value: StaticValue,
  write: (alternative: StaticValue) => FragmentList,
  otherwise: () => FragmentList = () => [],
): FragmentList {
  return value.renderAlternatives((alternative) => {
    const { isTruthy } = alternative;
    if (isTruthy === undefined) return createConditionalText(alternative.span, write(alternative), otherwise());
    return isTruthy ? write(alternative) : otherwise();
  });
}

/** Renders one line per array item, or one line for a single value. A falsy value renders nothing. */
export function renderLines(prefix: string, value: StaticValue): FragmentList {
  const write = (alternative: StaticValue): FragmentList => renderEach(alternative, (item) => renderLine(prefix, item));
  return value.renderAlternatives((alternative) =>
    alternative.isUnknown ? write(alternative) : renderIfTruthy(alternative, write),
  );
}

/**
 * Like `renderLines`, for a field that affects no verdict. An unknown value is assumed to be set, which avoids a
 * conditional fragment.
 */
export function renderNonRuleLines(prefix: string, value: StaticValue, formatValue?: ValueFormatter): FragmentList {
  return value.renderAlternatives((alternative, items) => {
    if (alternative.isTruthy === false) return [];
    return (alternative.isArray ? items : [alternative]).flatMap((item) => renderLine(prefix, item, formatValue));
  });
}

/** Renders the absolute URL of `path`, relative to the root of `site`. */
export function renderSiteUrl(site: StaticValue, path: FragmentList): FragmentList {
  const origin = site.renderAlternatives((alternative) =>
    alternative.text === undefined
      ? renderInlineValue(alternative)
      : [createLiteral(alternative.span, alternative.text.replace(/\/$/, ""))],
  );
  return [...origin, createLiteral(site.accessSpan, "/"), ...path];
}

/** Applies the user's `transform` option, if it is set, by calling it with `leadingArguments` and then the text. */
export function applyTransform(
  fragments: FragmentList,
  transform: StaticValue,
  ...leadingArguments: StaticValue[]
): FragmentList {
  return transform.renderAlternatives((alternative) =>
    alternative.isAbsent
      ? fragments
      : alternative
          .call(...leadingArguments, alternative.createFromFragments(fragments))
          .renderAlternatives((text) => (text.isText ? text.toFragments() : [text.toHole()])),
  );
}
