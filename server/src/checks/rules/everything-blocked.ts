import { getFileName, isProductionVariant, isStagingVariant } from "../../data/file-names.ts";
import { findDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { WILDCARD_CHARACTER } from "../../robots/analysis/witness.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import { splitUrl } from "../../robots/matching/url.ts";
import type { Document } from "../../robots/syntax/document.ts";
import type { Settings } from "../../settings/settings.ts";
import { getHomePath } from "../../site/directives.ts";
import { isNoindexPage } from "../../site/url-state.ts";
import { appendToGroup } from "../../util/groups.ts";
import { formatList } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { SEARCH_ENGINES } from "../messages.ts";
import { getSitemapValues } from "../sitemaps/sitemap-lines.ts";

export const NON_PAGE_FILE =
  /(?:\/(?:robots|ads|app-ads)\.txt|sitemap[\w*-]*\.xml(?:\.gz)?|\/favicon\.ico|\/\.well-known\/[\w.-]*|\.(?:css|js))[*$]?$/;

/** Ignores Allow rules for non-page files, which leave every page blocked. */
export function findRuleBlockingAllPages(matcher: CrawlerMatcher): Rule | undefined {
  if (matcher.getVerdictForNormalizedPath(`/${WILDCARD_CHARACTER}`).allowed) return undefined;
  const rules = matcher.ruleSet.rules.filter(
    ({ allow, pattern }) => !allow || !NON_PAGE_FILE.test(pattern.text.slice(-60)),
  );
  return findDisallowAllRule(matcher.withRules(rules));
}

/** The lines that block the home page for search engines where `expect` in the settings requires that. */
export function getExpectedBlockingLines(document: Document, { expect = [] }: Settings): (number | null)[] {
  const names = ["*", ...SEARCH_ENGINES.map(({ name }) => name.toLowerCase())];
  return expect
    .filter(
      ({ agent, blocked }) =>
        names.includes(agent.toLowerCase()) && blocked?.some((url) => splitUrl(url)?.path === "/"),
    )
    .map(({ agent }) => createMatcher(document, createCrawlerProfile(agent)).getVerdict("/").line);
}

/** Whether the file is the served robots.txt or generates it. A `.txt` with another name may be any variant. */
const isServedName = (path: string): boolean =>
  getFileName(path).toLowerCase() === "robots.txt" ||
  (path !== "" && !path.endsWith(".txt")) ||
  isProductionVariant(path);

export const everythingBlocked: FileCheck = {
  code: "everything-blocked",
  severity: "warning",
  doc: {
    what: "Finds a file that blocks Googlebot or bingbot from the whole site. It is quiet in staging variants such as `robots.staging.txt`, where the site also says `noindex`, and where `robots-lens.json` expects `/` to be blocked.",
    why: "A test site's file that reaches the live site takes it out of search.",
    bad: "User-agent: *\nDisallow: /\n\nSitemap: https://example.com/sitemap.xml",
    good: "User-agent: *\nDisallow:\n\nSitemap: https://example.com/sitemap.xml",
  },
  *checkFile({ document, path, live, settings, snapshot }) {
    const matchersByLine = new Map<number, CrawlerMatcher[]>();
    for (const profile of SEARCH_ENGINES) {
      const matcher = createMatcher(document, profile);
      const line = findRuleBlockingAllPages(matcher)?.line;
      if (line !== undefined) appendToGroup(matchersByLine, line, matcher);
      yield;
    }
    if (matchersByLine.size === 0 || isStagingVariant(path)) return;
    // A site that also says noindex is closed on purpose, and `hidden-noindex` gives the advice.
    if (snapshot && isNoindexPage(snapshot, getHomePath(snapshot.site))) return;
    const hasSitemap = getSitemapValues(document).some(({ value }) => value.text);
    for (const line of getExpectedBlockingLines(document, settings)) matchersByLine.delete(line ?? -1);
    for (const [line, matchers] of matchersByLine) {
      const names = formatList(matchers.map(({ profile }) => profile.name));
      // Blocking only bingbot, by name, is deliberate.
      const isDeliberate = matchers.every(({ token }) => token === "bingbot");
      const isSevere = (hasSitemap || live !== undefined || isServedName(path)) && !isDeliberate;
      const lacksOwnGroup = matchers.length === 1 && matchers[0]?.token === "*";
      const remedy = lacksOwnGroup ? "Give it a group of its own" : "Remove the rule";
      yield {
        line,
        severity: isSevere ? undefined : "information",
        message: `This blocks ${names} from the whole site${isSevere && hasSitemap ? ", although the file lists a sitemap" : ""}. ${remedy} if the site should be in search.`,
        createFixes: (edit) => [
          {
            title: "Remove the rule, and open the site to crawlers",
            edits: [edit.removeRule()],
            isPreferred: isSevere && !lacksOwnGroup,
          },
        ],
      };
    }
  },
};
