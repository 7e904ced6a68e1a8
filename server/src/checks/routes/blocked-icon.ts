import { findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import type { Subresource } from "../../site/scan.ts";
import { composeMessage } from "../../util/line-references.ts";
import type { FileCheck } from "../check.ts";
import { createAllowPathsFixes, formatBlockedPaths } from "../indexing/blocked-paths-by-line.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";
import { describeOverriddenAllow, findBlockedSubresources } from "./blocked-subresources.ts";

export const blockedIcon: FileCheck = {
  code: "blocked-icon",
  severity: "warning",
  doc: {
    what: "Finds rules that keep Googlebot-Image from every icon that the home page names.",
    why: "Google then shows a generic globe beside the site's results.",
    bad: "User-agent: *\nDisallow: /*.png$",
    good: "User-agent: *\nDisallow: /*.png$\nAllow: /favicon.png$",
    badPath: "public/robots.txt",
    files: { "public/index.html": '<head>\n  <link rel="icon" href="/favicon.png">\n</head>' },
  },
  *checkFile(context) {
    const isHomeIcon = ({ role, pages }: Subresource): boolean => role === "icon" && pages.includes("/");
    const icons = context.scan?.subresources.filter(isHomeIcon) ?? [];
    if (icons.length === 0) return;
    const matcher = createMatcher(context.document, createCrawlerProfile("Googlebot-Image"));
    if (findDisallowAllRule(matcher) || icons.some(({ path }) => isDefinitelyAllowed(matcher.getVerdict(path)))) return;
    const [first] = yield* findBlockedSubresources(context, [matcher], isHomeIcon);
    if (!first) return;
    const [line, blocked] = first;
    yield {
      line,
      span: context.document.getLine(line).value,
      message: composeMessage`Search results show no icon for the site: this rule keeps Google from ${formatBlockedPaths(blocked, "icon")}.${describeOverriddenAllow(blocked)} Allow the icon.`,
      related: blocked.related,
      createFixes: (edit) => createAllowPathsFixes(edit, blocked, "icon"),
    };
  },
};
