import { getSourceSnippet } from "../../site/sources/build-variants.ts";
import { formatList, quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";

const REMEDY = "To check the rules that are served, give the site's URL instead.";

export const unknownRules: FileCheck = {
  code: "unknown-rules",
  severity: "information",
  doc: {
    what: "Names the expressions in a generator whose values cannot be known without running it, where they could change a verdict. In a template it is a hint.",
    why: "Robots Lens never runs your code. The verdicts that such a value could change are undetermined, and the checks leave them alone.",
    badPath: "app/robots.ts",
    bad: `export default function robots() {
  return { rules: { userAgent: "*", disallow: process.env.ADMIN_PATH } };
}`,
    good: `export default function robots() {
  return { rules: { userAgent: "*", disallow: "/admin/" } };
}`,
  },
  *checkFile({ source }) {
    if (!source?.rendered) return;
    const { variants, rangeMapper } = source.rendered;
    // An expression in an imported file is reported on the line of the source's export.
    const spansByLine = Map.groupBy(
      variants.flatMap(({ unresolvedSpans }) => unresolvedSpans),
      (span) =>
        rangeMapper.toFirstLineRange(rangeMapper.isInSourceFile(span) ? span : rangeMapper.entrySpan).start.line,
    );
    for (const spans of spansByLine.values()) {
      const expressions = [...new Set(spans.map((span) => quoteText(getSourceSnippet(span))))];
      yield {
        sourceSpan: spans[0],
        severity: source.kind === "template" ? "hint" : undefined,
        message: `${formatList(expressions)} ${expressions.length > 1 ? "are" : "is"} known only when the code runs, so some verdicts are undetermined. ${REMEDY}`,
      };
    }
  },
};
