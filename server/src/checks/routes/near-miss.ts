import { findClosestMatch } from "../../robots/syntax/spelling.ts";
import { getRouteCoverage } from "../../site/urls/route-pattern.ts";
import { memoizeByObject } from "../../util/memo.ts";
import { quoteText } from "../../util/text-format.ts";
import type { KnownPages } from "./known-pages.ts";
import { defineRuleTargetCheck, isMissedByRule, type RuleTarget } from "./rule-target.ts";

export const nearMiss = defineRuleTargetCheck({
  code: "near-miss",
  severity: "warning",
  doc: {
    what: "Finds a rule that matches no URL of a site whose URLs are known in full, while a page's path differs from it by a typo.",
    why: "A page that is renamed or moved leaves its rule behind, and nothing shows that the rule has stopped working.",
    files: { "public/index.html": "<title>Home</title>", "public/thank-you/index.html": "<title>Thanks</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /thankyou/",
    good: "User-agent: *\nDisallow: /thank-you/",
  },
  checkTarget(target, pages) {
    const { rule, text, stem } = target;
    if (stem.includes("*") || pages.findMatches(rule.pattern).length > 0 || pages.matchesNonPageUrl(rule.pattern))
      return;
    // The page without the rule's final slash has a check of its own.
    if (pages.hasPath(stem) && !rule.allow) return;
    const { site } = pages;
    const similarPath = site.isComplete && findSimilarPath(stem, pages);
    if (!similarPath) return;
    const page = pages.findSectionPages(similarPath).find((path) => isMissedByRule(target, path));
    if (!page || (similarPath !== stem && similarPath.toLowerCase() === stem.toLowerCase())) return;
    if (!rule.allow && pages.isInSitemap(page)) return;
    if (site.patterns.some(({ url }) => getRouteCoverage(rule.pattern, url) !== "none")) return;

    const suggestion = suggestRuleValue(target, similarPath, page);
    return {
      message: `No URL of the site matches ${quoteText(text)}, and the page ${quoteText(pages.getDisplayPath(page))} stays ${rule.allow ? "blocked" : "open"}. If that page is meant, write ${quoteText(suggestion)}.`,
      createFixes: (edit) => [edit.changeValue(suggestion)],
    };
  },
});

/** The rule value for `similarPath`, in a form that matches `page`. */
function suggestRuleValue({ suffix }: RuleTarget, similarPath: string, page: string): string {
  const isDirectory = page.startsWith(`${similarPath}/`);
  if (suffix.endsWith("$") && !page.includes("~")) return `${page}$`;
  return isDirectory ? similarPath + suffix : page;
}

/** The path of a section that differs from `stem` in at most one segment, by a typo. */
function findSimilarPath(stem: string, pages: KnownPages): string | undefined {
  let path = "";
  let mismatchCount = 0;
  for (const segment of stem.slice(1).split("/")) {
    const names = pages.getChildNames(`${path}/`);
    if (/^\(.+\)$/.test(segment) || (pages.getRouteGroupPages(segment).length > 0 && !names.includes(segment)))
      continue;
    const name = names.includes(segment)
      ? segment
      : mismatchCount++ === 0
        ? findSimilarSpelling(segment, names)
        : undefined;
    if (name === undefined) return undefined;
    path += `/${name}`;
  }
  return path || undefined;
}

const normalizeSegment = (name: string): string =>
  name.toLowerCase().replace(/\.(?:html?|php|[jt]sx?|mdx?)$|[-_]/g, "");
const toSingular = (name: string): string => normalizeSegment(name).replace(/(?<=\w{3})(?<!new|s)s$/, "");
const extractDigits = (name: string): string => name.replace(/\D/g, "");

/** Among more names than this, one is likely to be a letter away by chance. */
const MAX_COMPARED_NAME_COUNT = 200;

const indexBySingular = memoizeByObject(
  (names: readonly string[]) => new Map(names.map((name) => [toSingular(name), name])),
);

function findSimilarSpelling(segment: string, names: readonly string[]): string | undefined {
  const bySingular = indexBySingular(names);
  const singularSegment = toSingular(segment);
  const exactMatch = bySingular.get(singularSegment);
  if (exactMatch || singularSegment.length < 5 || names.length > MAX_COMPARED_NAME_COUNT) return exactMatch;
  const isNear = ([other]: [string, string]): boolean =>
    other[0] === singularSegment[0] &&
    extractDigits(other) === extractDigits(singularSegment) &&
    isTypo(singularSegment, other);
  return findClosestMatch(segment, [...bySingular].filter(isNear), ([, name]) => name)?.[1];
}

/**
 * One letter inserted or deleted, or letters transposed. A substitution more often makes another word: `store`,
 * `story`.
 */
function isTypo(segment: string, name: string): boolean {
  const [short, long] = [segment, name].sort((a, b) => a.length - b.length) as [string, string];
  if (long.length > short.length + 1) return false;
  if (short.length === long.length) return [...short].sort().join() === [...long].sort().join();
  return [...long].some((_, index) => long.slice(0, index) + long.slice(index + 1) === short);
}
