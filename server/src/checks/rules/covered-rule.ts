import { composeMessage } from "../../util/line-references.ts";
import type { FileCheck } from "../check.ts";
import { formatRulePath } from "../messages.ts";
import { createRedundancyFinding, reportRedundantRules } from "./redundant-rule-findings.ts";

export const coveredRule: FileCheck = {
  code: "covered-rule",
  severity: "hint",
  doc: {
    what: "Finds a rule whose URLs all get the same verdict from a wider rule.",
    why: "Removing it changes no verdict, for Google or under RFC 9309.",
    bad: "User-agent: *\nDisallow: /admin/\nDisallow: /admin/users/",
    good: "User-agent: *\nDisallow: /admin/",
  },
  checkFile: (context) =>
    reportRedundantRules(context, "covered", ({ by }) =>
      createRedundancyFinding(
        by,
        composeMessage`This has no effect: ${formatRulePath(context.document, by.line)} on ${{ line: by.line }} already ${by.allow ? "allows" : "blocks"} these URLs.`,
        "The wider rule",
      ),
    ),
};
