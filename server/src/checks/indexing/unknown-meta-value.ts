import { findMetaValue, metaValues } from "../../data/meta-values.ts";
import { iterateMetaRules } from "../../directives/page.ts";
import { findClosestMatch } from "../../robots/syntax/spelling.ts";
import { quoteText } from "../../util/text-format.ts";
import type { PageCheck } from "../check.ts";
import { createPageExamples, formatRobotsTag } from "./meta-tag-examples.ts";

/** The nearest spelling of `dofollow` is its opposite. */
const SYNONYMS = new Map([
  ["dofollow", "follow"],
  ["doindex", "index"],
  ["donotindex", "noindex"],
  ["dontindex", "noindex"],
  ["noindexing", "noindex"],
  ["donotfollow", "nofollow"],
  ["dontfollow", "nofollow"],
  ["noimage", "noimageindex"],
  ["noimages", "noimageindex"],
]);

const normalizeName = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const NEGATION = /^(?:n|o[nif]|[mb]o)/;

/**
 * Suggests a `no…` value only for a negated `name`: `snippet` is two letters from `nosnippet`, but means the opposite.
 */
function suggestMetaValue(name: string): string | undefined {
  const normalizedName = normalizeName(name);
  const isNegated = NEGATION.test(normalizedName);
  // Too many short words are one letter from "none".
  const candidates = metaValues.filter((value) => value.name.startsWith("no") === isNegated && value.name !== "none");
  return SYNONYMS.get(normalizedName) ?? findClosestMatch(name, candidates, (value) => value.name)?.name;
}

/** The restriction that `name` is intended to cancel, such as `nosnippet` for `snippet`. */
const findNegatedValue = (name: string): string | undefined =>
  findMetaValue(`no${normalizeName(name).replace(/^(?:do|yes)/, "")}`)?.name;

export const unknownMetaValue: PageCheck = {
  code: "unknown-meta-value",
  severity: "error",
  doc: {
    what: "Finds misspelt and unknown values in a robots META tag.",
    why: "Crawlers skip a value that they do not know, so a page with a misspelt `noindex` is listed.",
    ...createPageExamples(formatRobotsTag("no-index"), formatRobotsTag("noindex")),
  },
  *checkPage({ page }) {
    for (const [rule, tag] of iterateMetaRules(page)) {
      if (rule.value) continue;
      const { name } = rule;
      const suggestion = suggestMetaValue(name.text);
      if (suggestion) {
        const message = `Crawlers ignore ${quoteText(name.text)}. Change it to "${suggestion}".`;
        yield { span: name, message, createFixes: (edit) => [edit.changeText(name, suggestion)] };
        continue;
      }
      const negatedValue = findNegatedValue(name.text);
      // The smaller crawlers have values of their own.
      if (!negatedValue && !/^(?:robots|googlebot|googlebot-news|bingbot)$/.test(tag.userAgent)) continue;
      yield {
        span: rule,
        severity: "warning",
        message: negatedValue
          ? `Crawlers ignore ${quoteText(name.text)}: that is the default unless a tag says "${negatedValue}". Remove it.`
          : `${quoteText(name.text)} is no value that Google, Bing, Yandex or Apple documents, so expect them to ignore it.`,
        createFixes: (edit) => [{ ...edit.removeRule(tag, rule), isPreferred: negatedValue !== undefined }],
      };
    }
  },
};
