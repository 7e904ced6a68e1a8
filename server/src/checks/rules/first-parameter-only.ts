import { disallow } from "../../data/fields.ts";
import { createGroupMatcher } from "../../robots/analysis/group-matchers.ts";
import { coversEverything, toRealisticPath, WILDCARD_CHARACTER } from "../../robots/analysis/witness.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import { mapWithYield } from "../../util/task.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck, FileFinding } from "../check.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";
import { ensureLeadingSlash } from "./define-path-check.ts";

const FIRST_PARAMETER = /^([^?]*)\?([\w[\]%.-]+=)\*?$/;

export const firstParameterOnly: FileCheck = {
  code: "first-parameter-only",
  severity: "hint",
  doc: {
    what: "Finds a blocked `?name=` whose `&name=` stays open.",
    why: "A parameter follows `?` only when it comes first.",
    bad: "User-agent: *\nDisallow: /*?sort=",
    good: "User-agent: *\nDisallow: /*?sort=\nDisallow: /*&sort=",
  },
  *checkFile({ document, grouping }) {
    for (const group of grouping.groups) {
      let matcher: CrawlerMatcher | undefined;
      yield* mapWithYield(group.rules, ({ allow, pattern, line }): FileFinding | undefined => {
        const [, page, parameter] = (!allow && pattern.text.includes("?") && FIRST_PARAMETER.exec(pattern.text)) || [];
        if (!page || !parameter) return;
        matcher ??= createGroupMatcher(document, group);
        const url = `${toRealisticPath(ensureLeadingSlash(page).replace(/^\*/, "/*").replaceAll("*", WILDCARD_CHARACTER))}?a=1&${parameter}1`;
        const verdict = matcher.getVerdictForNormalizedPath(url);
        if (!isDefinitelyAllowed(verdict) || (verdict.rule && !coversEverything(verdict.rule.pattern))) return;
        const laterParameterPattern = `${page}${page.endsWith("*") ? "" : "?*"}&${parameter}`;
        return {
          line,
          message: `This blocks ${quoteText(parameter)} only as the first parameter, so ${quoteText(url)} stays open. Add ${quoteText(laterParameterPattern)}.`,
          createFixes: (edit) => [
            {
              title: `Also block ${quoteText(laterParameterPattern)}`,
              edits: [edit.insertBelow([edit.formatLine(disallow, laterParameterPattern)])],
            },
          ],
        };
      });
    }
  },
};
