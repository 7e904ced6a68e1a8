import { isStagingVariant } from "../../data/file-names.ts";
import { findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { googlebot } from "../../robots/matching/crawler-profile.ts";
import type { RenderVariant } from "../../site/sources/render-variant.ts";
import type { FileCheck } from "../check.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";

export const swappedEnvironments: FileCheck = {
  code: "swapped-environments",
  severity: "warning",
  doc: {
    what: "Finds a template or a generator that blocks the whole site in production, and leaves it open elsewhere.",
    why: "The live site drops out of search, while its test copies get in.",
    bad: "User-agent: *\n{{ if hugo.IsProduction }}\nDisallow: /\n{{ else }}\nDisallow:\n{{ end }}",
    good: "User-agent: *\n{{ if hugo.IsProduction }}\nDisallow:\n{{ else }}\nDisallow: /\n{{ end }}",
  },
  *checkFile({ source, document, path }) {
    const nonProduction = source?.rendered?.nonProduction;
    const disallowAllRule =
      nonProduction && !isStagingVariant(path) && findDisallowAllRule(createMatcher(document, googlebot));
    // A variant's own text decides, and a hole in it may block the home page.
    const isOpen = (variant: RenderVariant): boolean =>
      isDefinitelyAllowed(createMatcher(variant.document.withAlternatives([]), googlebot).getVerdict("/"));
    if (!disallowAllRule || !nonProduction.variants.some(isOpen)) return;
    yield {
      sourceSpan: nonProduction.condition,
      message:
        "This condition blocks the whole site in production, and leaves it open in other environments. Swap its branches.",
    };
  },
};
