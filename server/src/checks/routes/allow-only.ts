import { allow, disallow } from "../../data/fields.ts";
import { createGroupMatcher, isAllowAllRule } from "../../robots/analysis/group-matchers.ts";
import { getLastGroupLine } from "../../robots/matching/groups.ts";
import { isNoindexPage } from "../../site/url-state.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { findPage } from "./rule-target.ts";

export const allowOnly: FileCheck = {
  code: "allow-only",
  severity: "information",
  doc: {
    what: "Finds a group that allows some of the site's pages and disallows nothing.",
    why: "Whatever no rule matches is allowed. An `Allow` only makes an exception to a `Disallow`, so a list of them restricts nothing.",
    files: { "public/v1/index.html": "<title>Old manual</title>", "public/v2/index.html": "<title>Manual</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nAllow: /v2/",
    good: "User-agent: *\nAllow: /v2/\nAllow: /$\nDisallow: /",
  },
  *checkFile({ document, grouping, site, snapshot }) {
    for (const group of site ? grouping.groups : []) {
      yield;
      const [first] = group.rules;
      if (!site || !first?.allow) continue;
      const matcher = createGroupMatcher(document, group);
      const lines = matcher.groups.flatMap(({ ruleLines }) => ruleLines);
      // Even an empty Disallow shows that the author means the rest to be open.
      const isAllowList =
        lines[0] === first.line && lines.every((line) => document.getLine(line).googleField === allow);
      if (!isAllowList || matcher.ruleSet.rules.some(isAllowAllRule)) continue;
      const isUnlisted = (path: string): boolean => {
        const { rule, unresolvedExpression } = matcher.getVerdict(path);
        return !rule && !unresolvedExpression && !isNoindexPage(snapshot, path);
      };
      const nonHomePage = yield* findPage(site, (path) => path !== "/" && isUnlisted(path));
      const page = nonHomePage ?? (site.pages.urls[0] === "/" && isUnlisted("/") ? "/" : undefined);
      if (!page) continue;
      yield {
        line: first.line,
        message: `An Allow restricts nothing while nothing is disallowed, so crawlers also fetch other pages, such as ${quoteText(page)}. To keep them to the allowed paths, add "Disallow: /".`,
        createFixes(edit) {
          const edits = [edit.forLine(getLastGroupLine(group)).insertBelow([edit.formatLine(disallow, "/")])];
          return [{ title: "Disallow everything else", edits, isPreferred: false }];
        },
      };
    }
  },
};
