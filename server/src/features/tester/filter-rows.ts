import { SEARCH_ENGINES } from "../../checks/messages.ts";
import { findRuleBlockingAllPages } from "../../checks/rules/everything-blocked.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { matchesPattern } from "../../robots/matching/pattern.ts";
import { google } from "../../robots/matching/readings.ts";
import { describeAgentMisspelling } from "../../settings/agent-name.ts";
import type { Site } from "../../site/site.ts";
import { getRouteCoverage } from "../../site/urls/route-pattern.ts";
import type { Task } from "../../util/task.ts";
import { resolveCrawlerProfile } from "../test-urls.ts";
import { createRowTester } from "./cells.ts";
import { isBlockedOutcome, isVerdict } from "./outcomes.ts";
import { getPinnedAgentsOutside } from "./pins.ts";
import { decodeUrlForDisplay } from "./rows.ts";
import { forEachTesterEntry, getEntryUrl, type TesterEntry, type TesterQuery, type TestTarget } from "./test-target.ts";

export interface TesterSummary {
  readonly source: "site" | "own";
  /** How many URLs of each kind the site has, and where they come from. */
  readonly site: {
    readonly pages: number;
    readonly patterns: number;
    readonly others: number;
    readonly sources: string;
  };
  readonly origin: string | undefined;
  /** The text of the query's rule line. */
  readonly rule: string | undefined;
  /** How a template or a generator was read. */
  readonly notes: readonly string[];
  /** Warnings about a stale source, a misspelled agent or missing URLs. */
  readonly warnings: readonly string[];
  /** The number of pasted URLs. */
  readonly pasted: number;
  /** The number of rows before filtering. */
  readonly total: number;
  /** The number of rows that pass every filter. */
  readonly shown: number;
  /** Counts over the filtered rows: blocked for any agent, blocked per agent, and without a verdict. */
  readonly blocked: number;
  readonly blockedPerAgent: readonly number[];
  readonly unansweredPerAgent: readonly number[];
  readonly unanswered: number;
  /** The columns that `onlyBlocked` ignores, because they are blocked from the whole site. */
  readonly ignoredAgents: readonly string[];
  /** The crawlers that have a pin and no column. */
  readonly otherPinnedAgents: readonly string[];
}

const STALE_WARNING =
  "The code yields no robots.txt as it stands, so these are the verdicts of the last text that did.";

type EntryLists = readonly (readonly TesterEntry[])[];

/** The URLs that the user entered. */
export type UserUrls = Readonly<Record<"typed" | "pasted", readonly string[]>>;

/** Filters and counts the whole list. */
export function* filterAndCountRows(
  target: TestTarget,
  query: TesterQuery,
  userUrls: UserUrls,
): Task<{ summary: TesterSummary; entries: TesterEntry[] }> {
  const { site, origin, isStale } = target;
  const { document, notes } = target.source;
  const pages = site?.pages.urls ?? [];
  const patterns = site?.patterns.filter(({ kind }) => kind === "page") ?? [];
  const others = [site?.nonPageUrls.urls ?? [], site?.patterns.filter(({ kind }) => kind !== "page") ?? []];
  const siteLists = [pages, patterns, ...others];
  const source = query.source ?? (countEntries(siteLists) > 0 ? "site" : "own");
  const lists = source === "site" ? siteLists : [userUrls.typed, userUrls.pasted];
  const line = source === "site" ? query.line : undefined;
  const matchesFilter = createEntryFilter(target, query.filter, line);
  const test = yield* createRowTester(target, query);
  const ignoredAgents = query.onlyBlocked ? findIgnoredAgents(target, query) : [];
  const isColumnIgnored = query.agents.map((agent) => ignoredAgents.includes(agent));

  const entries: TesterEntry[] = [];
  const counts = { blocked: 0, unanswered: 0 };
  const blockedPerAgent = query.agents.map(() => 0);
  const unansweredPerAgent = query.agents.map(() => 0);
  const visit = (entry: TesterEntry): void => {
    if (!matchesFilter(entry)) return;
    const cells = test(entry);
    const isBlocked = cells.some(({ outcome }, column) => isBlockedOutcome(outcome) && !isColumnIgnored[column]);
    if (query.onlyBlocked && !isBlocked) return;
    entries.push(entry);
    if (isBlocked) counts.blocked++;
    if (!cells.every(({ outcome }) => isVerdict(outcome))) counts.unanswered++;
    cells.forEach(({ outcome }, column) => {
      if (outcome !== "allowed")
        ((isBlockedOutcome(outcome) ? blockedPerAgent : unansweredPerAgent)[column] as number)++;
    });
  };
  for (const list of lists) yield* forEachTesterEntry(list, visit);

  const summary: TesterSummary = {
    source,
    site: {
      pages: pages.length,
      patterns: patterns.length,
      others: countEntries(others),
      sources: site?.sourcesDescription ?? "",
    },
    origin,
    rule: line === undefined ? undefined : document.getLine(line).content.text,
    notes,
    warnings: [
      ...(isStale ? [STALE_WARNING] : []),
      ...query.agents.flatMap((agent) => describeAgentMisspelling(agent) ?? []),
      ...(site && query.source !== "own" ? explainMissingUrls(site) : []),
    ],
    pasted: userUrls.pasted.length,
    total: countEntries(lists),
    shown: entries.length,
    ...counts,
    blockedPerAgent,
    unansweredPerAgent,
    ignoredAgents,
    otherPinnedAgents: getPinnedAgentsOutside(target, query.agents),
  };
  return { summary, entries };
}

/**
 * A crawler that is blocked everywhere would pass every row through the filter. Googlebot and bingbot always count,
 * since their ban is rarely intended. Returns none if all columns are banned.
 */
function findIgnoredAgents({ source: { document } }: TestTarget, { agents, reading }: TesterQuery): string[] {
  const bannedAgents = agents.filter((agent) => {
    const crawler = resolveCrawlerProfile(agent, reading);
    const isSearchEngine = SEARCH_ENGINES.some(({ tokens }) => tokens[0] === crawler.tokens[0]);
    return !isSearchEngine && findRuleBlockingAllPages(createMatcher(document, crawler));
  });
  return bannedAgents.length < agents.length ? bannedAgents : [];
}

const countEntries = (lists: EntryLists): number => lists.reduce((sum, list) => sum + list.length, 0);

const MAX_PROBLEM_COUNT = 3;

/** Why some of the site's URLs are missing. */
function explainMissingUrls({ problems, isPartial, missingPagesNote }: Site): string[] {
  if (problems.length > 0) return problems.slice(0, MAX_PROBLEM_COUNT).map(({ message }) => message);
  if (missingPagesNote) return [missingPagesNote];
  return isPartial ? ["A sitemap index lists sitemaps that are not available, so their URLs are missing."] : [];
}

function createEntryFilter(
  { source: { document } }: TestTarget,
  text: string,
  line: number | undefined,
): (entry: TesterEntry) => boolean {
  // A URL and the filter may each be percent-encoded or not.
  const typed = text.trim().toLowerCase();
  const decoded = decodeUrlForDisplay(text.trim()).toLowerCase();
  const containsText = (url: string): boolean =>
    url.toLowerCase().includes(typed) || decodeUrlForDisplay(url).toLowerCase().includes(decoded);
  const directive = line === undefined ? undefined : google.parseDirective(document.getLine(line));
  const patterns = directive?.kind === "rule" ? directive.patterns : [];
  const matchesRule = (entry: TesterEntry): boolean =>
    patterns.some((pattern) =>
      typeof entry === "string" ? matchesPattern(pattern, entry) : getRouteCoverage(pattern, entry.url) !== "none",
    );
  return (entry) => (line === undefined || matchesRule(entry)) && (!typed || containsText(getEntryUrl(entry)));
}
