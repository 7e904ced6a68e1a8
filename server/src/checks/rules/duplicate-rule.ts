import { composeMessage } from "../../util/line-references.ts";
import type { FileCheck } from "../check.ts";
import { createRedundancyFinding, reportRedundantRules } from "./redundant-rule-findings.ts";

export const duplicateRule: FileCheck = {
  code: "duplicate-rule",
  severity: "hint",
  doc: {
    what: "Finds a rule that its crawlers have already been given.",
    why: "It changes nothing, and whoever later removes one of the two will think that the rule is gone.",
    bad: "User-agent: *\nDisallow: /cart/\nDisallow: /cart/",
    good: "User-agent: *\nDisallow: /cart/",
  },
  checkFile: (context) =>
    reportRedundantRules(context, "duplicate", ({ by }) =>
      createRedundancyFinding(
        by,
        composeMessage`This repeats ${{ line: by.line }}, so it has no effect.`,
        "The same rule",
      ),
    ),
};
