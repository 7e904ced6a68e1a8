import { findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import { splitUrl } from "../../robots/matching/url.ts";
import { appendToGroup } from "../../util/groups.ts";
import { forEachWithYield } from "../../util/task.ts";
import { formatList, quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { SEARCH_ENGINES } from "../messages.ts";
import { inferSiteOrigin } from "../site-origin.ts";
import { findBlockingRule } from "../verdicts.ts";
import { getSitemapValues } from "./sitemap-lines.ts";

export const blockedSitemap: FileCheck = {
  code: "blocked-sitemap",
  severity: "warning",
  doc: {
    what: "Finds a rule that blocks a sitemap which the file itself lists.",
    why: "Search engines obey robots.txt for sitemaps too, so they cannot read it.",
    bad: "User-agent: *\nDisallow: /api/\n\nSitemap: https://example.com/api/sitemap.xml",
    good: "User-agent: *\nDisallow: /api/\nAllow: /api/sitemap.xml\n\nSitemap: https://example.com/api/sitemap.xml",
  },
  *checkFile(context) {
    const { document } = context;
    const siteOrigin = inferSiteOrigin(context);
    const sitemaps = getSitemapValues(document).flatMap(({ line, value }) => {
      const url = splitUrl(value.text);
      return siteOrigin && url?.origin === siteOrigin ? { line, path: url.path } : [];
    });
    const reported = new Set<number>();
    for (const profile of sitemaps.length > 0 ? SEARCH_ENGINES : []) {
      const matcher = createMatcher(document, profile);
      if (findDisallowAllRule(matcher)) continue;
      const byRule = new Map<Rule, typeof sitemaps>();
      yield* forEachWithYield(sitemaps, (reference) => {
        const rule = findBlockingRule(matcher.getVerdict(reference.path));
        if (rule && !reported.has(rule.line)) appendToGroup(byRule, rule, reference);
      });
      for (const [rule, blocked] of byRule) {
        reported.add(rule.line);
        const paths = [...new Set(blocked.map(({ path }) => path))];
        yield {
          line: rule.line,
          message: `This rule keeps ${profile.name} from reading the sitemap${paths.length > 1 ? "s" : ""} ${formatList(paths.map(quoteText), 1)}. Add an Allow.`,
          related: blocked.slice(0, 1).map(({ line }) => ({ line, message: "The Sitemap line" })),
          createFixes: (edit) => [
            {
              title: `Allow ${paths.length === 1 ? "the sitemap" : `the ${paths.length} sitemaps`}`,
              edits: [edit.insertAllowRules(rule, paths)],
            },
          ],
        };
      }
    }
  },
};
