import { createWildcardPattern } from "../../robots/matching/pattern.ts";
import { formatList, quoteText } from "../../util/text-format.ts";
import type { Fix } from "../check.ts";
import type { LineEditor } from "../line-editor.ts";
import type { KnownPages } from "./known-pages.ts";
import { defineRuleTargetCheck, filterDecidedByRule } from "./rule-target.ts";

export const caughtSibling = defineRuleTargetCheck({
  code: "caught-sibling",
  severity: "warning",
  doc: {
    what: "Finds a `Disallow` that also blocks a page whose name merely starts the same. It is information where the two names are related, as `/admin` and `/admin-login` are.",
    why: "A rule matches every path that starts with it, so `/auth` also blocks `/authors`.",
    files: {
      "public/auth/index.html": "<title>Sign in</title>",
      "public/authors/index.html": "<title>Authors</title>",
    },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /auth",
    good: "User-agent: *\nDisallow: /auth/\nDisallow: /auth$",
  },
  checkTarget(target, pages) {
    const { rule, text, stem, suffix } = target;
    // `short-prefix` reports the shortest stems, and a rule such as `/draft-` is an intentional prefix.
    if (rule.allow || (suffix && suffix !== "*") || !/^[^*]{3,}[a-z]$/i.test(stem)) return;
    const siblings = filterDecidedByRule(target, pages.findPrefixSiblings(stem)).filter(
      (path) => !PRIVATE_WORD.test(path.slice(stem.length)),
    );
    const unrelatedSiblings = siblings.filter((path) => !RELATED_SUFFIX.test(path.slice(stem.length)));
    const hasTarget =
      pages.findSectionPages(stem).length > 0 || pages.matchesNonPageUrl(createWildcardPattern(`${stem}/`));
    const reportedPaths = unrelatedSiblings.length > 0 ? unrelatedSiblings : siblings;
    if (reportedPaths.length === 0 || (!hasTarget && unrelatedSiblings.length === 0)) return;
    const name = text.replace(/\*$/, "");
    return {
      severity: hasTarget && unrelatedSiblings.length > 0 && !suffix ? undefined : "information",
      message: `This also blocks ${formatExamplePages(pages, reportedPaths)}, since a rule matches every path that starts with it. ${formatNarrowingRemedy(name)}`,
      createFixes: (edit) => [createNarrowingFix(name, edit)],
    };
  },
});

/** What follows the stem in a related name: a second word, a number or an inflection. */
const RELATED_SUFFIX = /^(?:[-_\dA-Z]|(?:e?s|ing|ed|istrat(?:or|ion)|enticat(?:e|ion)|ori[sz](?:e|ation))(?![a-z]))/;

/** A second word that makes the sibling as private as the rule's own page. */
const PRIVATE_WORD =
  /^[-_](?:admin|dashboard|panel|portal|staff|log-?in|sign-?(?:in|up)|success|complete|callback|old|test)\b/i;

/** One page of each section, and at most two. */
export function formatExamplePages(pages: KnownPages, paths: readonly string[]): string {
  const sections = paths.filter(
    (path) => !paths.some((other) => other !== path && path.startsWith(other.replace(/\/?$/, "/"))),
  );
  return formatList(sections.slice(0, 2).map((path) => quoteText(pages.getDisplayPath(path))));
}

export const formatNarrowingRemedy = (name: string): string =>
  `For that route alone, write ${quoteText(`${name}/`)} and ${quoteText(`${name}$`)}.`;

export const createNarrowingFix = (name: string, edit: LineEditor): Fix => edit.changeValue(`${name}/`, `${name}$`);
