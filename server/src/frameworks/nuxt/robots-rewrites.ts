import {
  createConditionalText,
  createStageConditional,
  findStageCondition,
  selectStage,
} from "../../evaluator/conditional-fragments.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { getGrouping, hasWildcardAgent } from "../../robots/matching/groups.ts";
import { google } from "../../robots/matching/readings.ts";
import { Document } from "../../robots/syntax/document.ts";
import { type SourceSpan, sliceLiteral, type TextFragment } from "../../util/text-fragments.ts";
import { createLiteral, type FragmentList } from "../toolkit/generators/lines.ts";
import { getNuxtEntryName } from "./overrides.ts";

export const renderDisallowAll = (span: SourceSpan): FragmentList => [
  createLiteral(span, "User-agent: *\nDisallow: /\n"),
];

/** If a group for `*` disallows `/`, the module serves only that rule and drops even that group's Allow lines. */
export function collapseIfAllDisallowed(fragments: FragmentList, optionSpan: SourceSpan): FragmentList {
  const condition = findStageCondition(fragments);
  const collapseStage = (isProduction: boolean): FragmentList =>
    collapseIfAllDisallowed(selectStage(fragments, isProduction), optionSpan);
  if (condition) return createStageConditional(condition, collapseStage(true), collapseStage(false));
  const flattenBranch = (sequence: FragmentList, branchIndex: 0 | 1): string =>
    sequence
      .map((fragment) =>
        fragment.kind === "choice"
          ? flattenBranch(fragment.branches[branchIndex], branchIndex)
          : fragment.kind === "literal"
            ? fragment.text
            : "/".repeat(1 - branchIndex),
      )
      .join("");
  const [isTrueBranchBlocked, isFalseBranchBlocked] = ([0, 1] as const).map((branchIndex) =>
    getGrouping(Document.parse(flattenBranch(fragments, branchIndex)), google).groups.some(
      (group) => hasWildcardAgent(group) && group.rules.some(({ allow, pattern }) => !allow && pattern.text === "/"),
    ),
  );
  if (!isTrueBranchBlocked && !isFalseBranchBlocked) return fragments;
  const conditionSpan = fragments.find((fragment) => fragment.kind !== "literal")?.span ?? optionSpan;
  return isTrueBranchBlocked && isFalseBranchBlocked
    ? renderDisallowAll(optionSpan)
    : createConditionalText(conditionSpan, renderDisallowAll(optionSpan), fragments);
}

const I18N_MODULE = /^(?:@nuxtjs\/i18n|nuxt-i18n-micro)$/;
/** Up to version 5, the module does not localise these paths. */
const INTERNAL_PATH = /^\/(?:[.@]|api|cgi-bin|cdn-cgi)|\.[^/]*$/;

/** With an i18n module, each rule is repeated under each locale prefix. */
export function addLocalizedRules(
  fragments: FragmentList,
  config: StaticValue,
  options: StaticValue,
  version: number | undefined,
): FragmentList {
  const i18n = config.get("i18n");
  const hasModule = config
    .get("modules")
    .getItems()
    .some((entry) => I18N_MODULE.test(getNuxtEntryName(entry)));
  const strategy = i18n.get("strategy").text;
  if (!hasModule || i18n.isAbsent || strategy === "no_prefix" || options.get("autoI18n").toPlainValue() === false)
    return fragments;
  const locales = i18n.get("locales");
  const codes = locales.getItems().map((locale) => locale.text ?? locale.get("code").text);
  const isKnown = (locales.isComplete || locales.isAbsent) && i18n.get("pages").isAbsent && !codes.includes(undefined);
  const prefixes = codes.filter(
    (code) => strategy !== "prefix_except_default" || code !== i18n.get("defaultLocale").text,
  );

  return insertAfterEachLine(fragments, "", (line, span) => {
    const [, field, path = ""] = /^\s*((?:dis)?allow)\s*:\s*([^\s#]*)/i.exec(line) ?? [];
    if (!field || /^$|^\/$|^\/_/.test(path) || prefixes.some((code) => `${path}/`.startsWith(`/${code}/`))) return [];
    if (!isKnown || path.includes(UNKNOWN_MARKER))
      return [createLiteral(span, `${field}: /`), locales.toHole(false), createLiteral(span, "\n")];
    const localizedRules = prefixes.map((code) => createLiteral(span, `${field}: /${code}${path}\n`));
    const isSkippedBefore6 = INTERNAL_PATH.test(path) || prefixes.some((code) => path.startsWith(`/${code}`));
    if (!isSkippedBefore6) return localizedRules;
    return version === undefined
      ? createConditionalText(i18n.accessSpan, localizedRules, [], i18n)
      : version < 6
        ? []
        : localizedRules;
  });
}

const UNKNOWN_MARKER = "\uFFFC";

/**
 * Inserts the result of `getExtraLines` after each line. `linePrefix` is the text before `fragments` on the same line.
 */
function insertAfterEachLine(
  fragments: FragmentList,
  linePrefix: string,
  getExtraLines: (line: string, span: SourceSpan) => FragmentList,
): FragmentList {
  let line = linePrefix;
  return fragments.flatMap((fragment): FragmentList => {
    const precedingText = line;
    if (fragment.kind !== "literal") {
      line &&= line + UNKNOWN_MARKER;
      if (fragment.kind === "hole") return [fragment];
      const insertInBranch = (index: 0 | 1): FragmentList =>
        insertAfterEachLine(fragment.branches[index], precedingText, getExtraLines);
      return [{ ...fragment, branches: [insertInBranch(0), insertInBranch(1)] }];
    }
    return [...fragment.text.matchAll(/[^\n]*\n|[^\n]+/g)].flatMap(({ 0: text, index }): TextFragment[] => {
      const part = sliceLiteral(fragment, index, index + text.length);
      const fullLine = line + text;
      line = text.endsWith("\n") ? "" : fullLine;
      return line ? [part] : [part, ...getExtraLines(fullLine, part.span)];
    });
  });
}
