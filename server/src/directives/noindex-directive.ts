import { createTrimmedToken, type Span } from "../robots/syntax/text.ts";
import { splitLines } from "../util/line-references.ts";
import { copyString } from "../util/text-format.ts";
import type { SourceSpan } from "../util/text-fragments.ts";
import { type Condition, createCondition, negateConditions } from "./conditions.ts";
import { findIgnoredCodesAbove } from "./ignore-comments.ts";

/** A line in a file. */
export interface FileLine {
  readonly uri: string;
  readonly line: number;
}

/** The first line of a source span. */
export interface SourceLine extends FileLine {
  /** Offsets from the start of `line`. */
  readonly span: Span;
  /** The source text at `span`. */
  readonly text: string;
  /** The check codes in the ignore comments above it. */
  readonly ignoredCodes: readonly string[];
}

/** A `noindex` in a robots META tag or an `X-Robots-Tag` header, located at the source text that sets it. */
export interface NoindexDirective extends SourceLine {
  readonly kind: "meta" | "header";
  /** `robots`, or a crawler's name in lower case. */
  readonly userAgent: string;
  /** The directive is served if all of these are met. Empty if it is always served in production. */
  readonly conditions: readonly Condition[];
}

/** Creates a directive that is located at the first line of `span`. */
export const createNoindexDirective = (
  span: SourceSpan,
  kind: NoindexDirective["kind"],
  userAgent = "robots",
): NoindexDirective => ({ ...locateSourceSpan(span), kind, userAgent: copyString(userAgent), conditions: [] });

/** The result keeps no reference to the file's text. */
export function locateSourceSpan({ file, source, start, end }: SourceSpan): SourceLine {
  const linesAbove = splitLines(source.slice(0, start));
  const column = (linesAbove.pop() as string).length;
  const firstLine = source.slice(start, end).split(/[\r\n]/, 1)[0] as string;
  const { text, ...span } = createTrimmedToken(firstLine, 0, firstLine.length);
  return {
    uri: file.toString(),
    line: linesAbove.length,
    span: { start: column + span.start, end: column + span.end },
    text: copyString(text),
    ignoredCodes: findIgnoredCodesAbove(linesAbove),
  };
}

/** Creates the directive of code that cannot be evaluated, and so may set `noindex`. */
export const createUnknownDirective = (span: SourceSpan, kind: NoindexDirective["kind"]): NoindexDirective => ({
  ...createNoindexDirective(span, kind),
  conditions: [createCondition(span)],
});

/** Limits `directives` to where `conditions` are met. A directive that contradicts `conditions` is omitted. */
export function restrictDirectives(
  directives: readonly NoindexDirective[],
  conditions: readonly Condition[],
): readonly NoindexDirective[] {
  if (conditions.length === 0) return directives;
  return directives.flatMap((directive) => {
    const findValue = (key: string) => directive.conditions.find((condition) => condition.key === key)?.value;
    if (conditions.some(({ key, value }) => findValue(key) === !value)) return [];
    const added = conditions.filter(({ key }) => findValue(key) === undefined);
    return [{ ...directive, conditions: [...directive.conditions, ...added] }];
  });
}

/** Limits `directives` to where `conditions` are not met, for a later declaration that overrides them. */
export const overrideDirectives = (
  directives: readonly NoindexDirective[],
  conditions: readonly Condition[],
): readonly NoindexDirective[] =>
  negateConditions(conditions).flatMap((other) => restrictDirectives(directives, other));
