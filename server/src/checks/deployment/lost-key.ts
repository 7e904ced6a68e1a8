import type { IgnoredKey } from "../../evaluator/rendering.ts";
import type { RangeMapper } from "../../site/sources/render-variant.ts";
import { composeMessage } from "../../util/line-references.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck, FileFinding } from "../check.ts";

export const lostKey: FileCheck = {
  code: "lost-key",
  severity: "warning",
  doc: {
    what: "Finds a key in a generator that is repeated, or that the framework does not read because it is misspelt.",
    why: "Of two equal keys, JavaScript keeps the later, and a framework skips a key that it does not know. Either way, the rules under the key are never served.",
    badPath: "app/robots.ts",
    bad: `export default function robots() {
  return { rules: { userAgent: "*", disallow: "/admin/", disallow: "/cart/" } };
}`,
    good: `export default function robots() {
  return { rules: { userAgent: "*", disallow: ["/admin/", "/cart/"] } };
}`,
  },
  *checkFile({ source }) {
    if (!source?.rendered) return;
    const { lostKeys, rangeMapper } = source.rendered;
    for (const key of lostKeys)
      yield (key.duplicateSpan ? createDuplicateKeyFinding : createMisspeltKeyFinding)(key, rangeMapper);
  },
};

function createDuplicateKeyFinding(
  { span, name, duplicateSpan = span }: IgnoredKey,
  rangeMapper: RangeMapper,
): FileFinding {
  const { line } = rangeMapper.toFirstLineRange(duplicateSpan).start;
  const uri = duplicateSpan.file.toString();
  return {
    sourceSpan: span,
    message: composeMessage`${quoteText(name)} is given again on ${{ line, uri: rangeMapper.isInSourceFile(duplicateSpan) ? undefined : uri }}, so this value is never served. Put both values under one key.`,
    related: [{ uri, line, message: "This value replaces it." }],
  };
}

function createMisspeltKeyFinding({ span, name, suggestion }: IgnoredKey, rangeMapper: RangeMapper): FileFinding {
  const problem = `The framework does not read the key ${quoteText(name)}, so its value is never served.`;
  if (!suggestion) return { sourceSpan: span, message: problem };
  const keyText = span.source.slice(span.start, span.end);
  // Renaming the shorthand `{ disalow }` must keep its variable.
  const isShorthand = /^\s*[,}]/.test(span.source.slice(span.end, span.end + 200));
  const edit = {
    range: rangeMapper.toFirstLineRange(span),
    newText: isShorthand ? `${suggestion}: ${keyText}` : keyText.replace(name, suggestion),
  };
  return {
    sourceSpan: span,
    message: `${problem} Write ${quoteText(suggestion)}.`,
    createFixes: () =>
      rangeMapper.isInSourceFile(span) ? [{ title: `Change to ${quoteText(suggestion)}`, edits: [edit] }] : [],
  };
}
