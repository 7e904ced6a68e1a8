import { isLanguageCode, isLocaleName } from "../../frameworks/toolkit/locales.ts";
import { memoizeByObject } from "../../util/memo.ts";
import { formatList, quoteText } from "../../util/text-format.ts";
import type { KnownPages } from "./known-pages.ts";
import { defineRuleTargetCheck, isMissedByRule, type RuleTarget } from "./rule-target.ts";

/** With more languages than this, the fix is one rule with a wildcard. */
const MAX_LISTED_LOCALE_COUNT = 6;

export const missedLocale = defineRuleTargetCheck({
  code: "missed-locale",
  severity: "warning",
  doc: {
    what: "Finds a `Disallow` that misses the same section under a language prefix.",
    why: "A rule matches from the start of the path, so `/settings/` does not match `/en/settings/`.",
    files: { "public/index.html": "<title>Home</title>", "public/en/settings/index.html": "<title>Settings</title>" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /settings/",
    good: "User-agent: *\nDisallow: /settings/\nDisallow: /en/settings/",
  },
  checkTarget(target, pages) {
    const { rule, text, stem, suffix } = target;
    if (rule.allow || stem.includes("*")) return;
    const missed = getLocales(pages).flatMap((locale) => {
      const section = pages.findSectionPages(`/${locale}${stem}`);
      const page = section.find((path) => isLocalePageMissed(target, pages, locale, path));
      return page ? [{ locale, page }] : [];
    });
    const [first] = missed;
    // `/api/` targets the endpoints, not the documentation at `/en/api/`.
    if (!first || (pages.findSectionPages(stem).length === 0 && pages.matchesNonPageUrl(rule.pattern))) return;

    const usesWildcard = missed.length > MAX_LISTED_LOCALE_COUNT || missed.some(({ locale }) => locale === "~");
    // Without its final slash, the rule also matches the section's own page.
    const isInDirectory = first.page.startsWith(`/${first.locale}${stem}/`);
    const tail = isInDirectory || !suffix.startsWith("/") ? text : text.slice(0, -suffix.length);
    const added = (usesWildcard ? ["*"] : missed.map(({ locale }) => locale)).map((locale) => `/${locale}${tail}`);
    const rules = `${added.length > 1 ? "rules" : "a rule"} for ${formatList(added.map(quoteText), 2)}`;
    return {
      message: `The page ${quoteText(pages.getDisplayPath(first.page))} stays open, since ${quoteText(text)} does not match after a language prefix. Add ${rules}.`,
      createFixes: (edit) => [{ ...edit.changeValue(text, ...added), title: `Add ${rules}` }],
    };
  },
});

/** The first path segments that are locales. `~` is the sample value of a placeholder. */
const getLocales = memoizeByObject((pages: KnownPages): readonly string[] => {
  const { locales = [] } = pages.site.config;
  return pages.getChildNames("/").filter((name) => name === "~" || locales.includes(name) || isLanguageCode(name));
});

function isLocalePageMissed(target: RuleTarget, pages: KnownPages, locale: string, path: string): boolean {
  if (
    !isMissedByRule(target, path) ||
    (target.suffix.endsWith("$") && path.length > `/${locale}${target.stem}/`.length)
  )
    return false;
  if (locale !== "~") return true;
  // The placeholder's values are not known, so a rule for any language may be one of a full set.
  const hasLocaleRule = target.matcher.ruleSet.rules.some(({ pattern: { head } }) => {
    const [, first = ""] = head.split("/", 2);
    return isLanguageCode(first) && head.startsWith(target.stem, first.length + 1);
  });
  const [, name = "", rest = ""] = /^\/:(\w+)(.*)/.exec(pages.getDisplayPath(path)) ?? [];
  return !hasLocaleRule && isLocaleName(name) && rest.startsWith(target.stem);
}
