import { type AiPurpose, aiPurposeInfo, aiPurposes } from "../../data/ai-purposes.ts";
import type { Crawler } from "../../data/crawlers.ts";
import { isStagingVariant } from "../../data/file-names.ts";
import { CRAWLER_SIZE_LIMIT } from "../../data/limits.ts";
import { findDisallowAllRule, isAllowAllRule } from "../../robots/analysis/group-matchers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import { splitUrl } from "../../robots/matching/url.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { SETTINGS_FILE_NAME } from "../../settings/settings.ts";
import type { DocumentContext } from "../../site/document-context.ts";
import type { RobotsSource } from "../../site/sources/source.ts";
import { appendToGroup } from "../../util/groups.ts";
import { formatLineReference, toLineReference } from "../../util/line-references.ts";
import { escapeUnprintable, formatCount, formatList, quoteText } from "../../util/text-format.ts";
import {
  findTokenConflictLine,
  getCrawlerMatcher,
  getCrawlersForPurpose,
  getDefaultVerdict,
  isBlockedByDefault,
} from "./state.ts";

/** Counts the crawlers whose verdict changes, regardless of which names were added or removed. */
export function summarizePolicyChange(before: Document, after: Document): string {
  const aiCrawlers = aiPurposes.flatMap(getCrawlersForPurpose);
  const isFullyBlocked = (document: Document, crawler: Crawler): boolean =>
    !!findDisallowAllRule(getCrawlerMatcher(document, crawler));
  const blocked = aiCrawlers.filter((crawler) =>
    [isBlockedByDefault, isFullyBlocked].some((predicate) => predicate(after, crawler) && !predicate(before, crawler)),
  );
  const unblocked = aiCrawlers.filter(
    (crawler) => isBlockedByDefault(before, crawler) && !isBlockedByDefault(after, crawler),
  );
  return [
    blocked.length > 0 && `Blocks ${formatCount(blocked.length, "AI crawler")}.`,
    unblocked.length > 0 && `Lifts the block on ${formatCount(unblocked.length, "AI crawler")}.`,
    blocked.length + unblocked.length === 0 && "Changes the names in the file, and not who is blocked.",
    "No other crawler is affected.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Describes where the user's rules prevent the requested policy. Line numbers refer to the edited text. */
export function describeUnmetGoals(source: RobotsSource, selectedPurposes: readonly AiPurpose[]): string[] {
  const byCause = new Map<string, string[]>();
  for (const crawler of selectedPurposes.flatMap(getCrawlersForPurpose)) {
    const cause = explainNotBlocked(source, crawler);
    if (cause) appendToGroup(byCause, cause, crawler.token);
  }
  return [
    ...Array.from(byCause, ([cause, names]) => `${cause}: ${formatList(names)}.`),
    ...aiPurposes.flatMap((purpose) =>
      selectedPurposes.includes(purpose) ? [] : describeRemainingBlocks(source, purpose),
    ),
  ];
}

const formatSourceLine = (source: RobotsSource, line: number): string =>
  formatLineReference(toLineReference(source.locate(line)));

function explainNotBlocked(source: RobotsSource, crawler: Crawler): string | undefined {
  const { document } = source;
  const matcher = getCrawlerMatcher(document, crawler);
  if (findDisallowAllRule(matcher)) return undefined;
  const conflictingLine = findTokenConflictLine(document, crawler);
  if (conflictingLine !== undefined) {
    return `Not blocked, since Google's parser would take the name for that on ${formatSourceLine(source, conflictingLine)}`;
  }
  if (crawler.oversize && document.bytes > CRAWLER_SIZE_LIMIT) return "Not blocked, since the file is over 500 KiB";
  const { rules } = matcher.ruleSet;
  const allowRule = rules.find(isAllowAllRule) ?? rules.find((rule) => rule.allow);
  return allowRule ? `Still let in by your Allow on ${formatSourceLine(source, allowRule.line)}` : "Not blocked";
}

function describeRemainingBlocks(source: RobotsSource, purpose: AiPurpose): string[] {
  const blockingRules = getCrawlersForPurpose(purpose).flatMap((crawler) => {
    const { allowed, line } = getDefaultVerdict(getCrawlerMatcher(source.document, crawler));
    return allowed || line === null ? [] : [{ name: crawler.token, line }];
  });
  if (blockingRules.length === 0) return [];
  const lines = formatList([...new Set(blockingRules.map(({ line }) => formatSourceLine(source, line)))]);
  const names = formatList(blockingRules.map(({ name }) => name));
  return [`Your own rules still block ${aiPurposeInfo[purpose].title}: ${names}. To lift that, edit ${lines}.`];
}

/** Describes the effects of the change beyond the requested policy. */
export function describeSideEffects(before: Document, after: Document, context: DocumentContext): string[] {
  const newlyBlocked = aiPurposes
    .flatMap(getCrawlersForPurpose)
    .filter((crawler) => isBlockedByDefault(after, crawler) && !isBlockedByDefault(before, crawler));
  return [
    ...describeBrokenPins(before, after, context),
    ...newlyBlocked.flatMap(({ blockingSideEffect }) => blockingSideEffect ?? []),
  ];
}

function describeBrokenPins(before: Document, after: Document, { settings, path }: DocumentContext): string[] {
  return (isStagingVariant(path) ? [] : (settings.expect ?? [])).flatMap((expectation) => {
    const profile = createCrawlerProfile(expectation.agent);
    return (["allowed", "blocked"] as const).flatMap((expectedVerdict) => {
      const meetsExpectation = (document: Document, url: string): boolean =>
        createMatcher(document, profile).getVerdict(splitUrl(url)?.path ?? url).allowed ===
        (expectedVerdict === "allowed");
      const broken = (expectation[expectedVerdict] ?? []).filter(
        (url) => meetsExpectation(before, url) && !meetsExpectation(after, url),
      );
      if (broken.length === 0) return [];
      const expected = `${formatList(broken.map(quoteText))} to be ${expectedVerdict} for ${escapeUnprintable(expectation.agent)}`;
      return [`This breaks a pin: ${SETTINGS_FILE_NAME} expects ${expected}.`];
    });
  });
}
