import { createWildcardPattern } from "../../robots/matching/pattern.ts";
import { quoteText } from "../../util/text-format.ts";
import { defineRuleTargetCheck, isMissedByRule, PRIVATE_SECTION } from "./rule-target.ts";

export const openSectionPage = defineRuleTargetCheck({
  code: "open-section-page",
  severity: "warning",
  doc: {
    what: "Finds a `Disallow` with a final slash, where the site has a page at the same path without one. It is information where the rule blocks other pages and the open one may be their public index.",
    why: "`/admin/` matches only paths that start with `/admin/`. Next.js, Nuxt and SvelteKit serve the section's own page as `/admin`.",
    files: { "next.config.mjs": "export default {};", "app/admin/page.tsx": "export default () => <h1>Admin</h1>;" },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /admin/",
    good: "User-agent: *\nDisallow: /admin/\nDisallow: /admin$",
  },
  checkTarget(target, pages) {
    const { rule, text, stem, suffix } = target;
    if (rule.allow || !suffix.startsWith("/")) return;
    const page = pages.findMatches(createWildcardPattern(`${stem}$`)).find((path) => isMissedByRule(target, path));
    if (!page) return;
    const blocksOthers = pages.findMatches(rule.pattern).length > 0 || pages.matchesNonPageUrl(rule.pattern);
    const isInSitemap = pages.isInSitemap(page);
    if (isInSitemap && blocksOthers && !PRIVATE_SECTION.test(stem)) return;
    const exact = `${text.slice(0, -suffix.length)}$`;
    const isMistake = !isInSitemap && (!blocksOthers || PRIVATE_SECTION.test(stem));
    return {
      severity: isMistake ? undefined : "information",
      message: `The page ${quoteText(pages.getDisplayPath(page))} stays open, since ${quoteText(text)} matches only paths with the slash. To block it, add a rule for ${quoteText(exact)}.`,
      createFixes: (edit) => [{ ...edit.changeValue(text, exact), title: `Add a rule for ${quoteText(exact)}` }],
    };
  },
});
