import { type AiPurpose, aiPurposes } from "../../data/ai-purposes.ts";
import { type Crawler, crawlers } from "../../data/crawlers.ts";
import { WILDCARD_CHARACTER } from "../../robots/analysis/witness.ts";
import { type CrawlerMatcher, createMatcher, type Verdict } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import { getGrouping } from "../../robots/matching/groups.ts";
import { google, normalizeGoogleAgentName } from "../../robots/matching/readings.ts";
import type { Document } from "../../robots/syntax/document.ts";

/** How many of one purpose's crawlers a file blocks, by generated or user-written rules. */
export interface PurposeState {
  readonly purpose: AiPurpose;
  readonly blocked: number;
  readonly total: number;
}

export const getCrawlersForPurpose = (purpose: AiPurpose): Crawler[] =>
  crawlers.filter((crawler) => crawler.purpose === purpose && !crawler.retired);

export const getCrawlerMatcher = (document: Document, { token }: Crawler): CrawlerMatcher =>
  createMatcher(document, createCrawlerProfile(token));

/**
 * The verdict for a URL that no specific rule matches. If it is a disallow, the crawler counts as blocked despite any
 * exceptions.
 */
export const getDefaultVerdict = (matcher: CrawlerMatcher): Verdict =>
  matcher.getVerdictForNormalizedPath(`/${WILDCARD_CHARACTER}`);

export const isBlockedByDefault = (document: Document, crawler: Crawler): boolean =>
  !getDefaultVerdict(getCrawlerMatcher(document, crawler)).allowed;

export const getPolicyState = (document: Document): PurposeState[] =>
  aiPurposes.map((purpose) => {
    const purposeCrawlers = getCrawlersForPurpose(purpose);
    return {
      purpose,
      blocked: purposeCrawlers.filter((crawler) => isBlockedByDefault(document, crawler)).length,
      total: purposeCrawlers.length,
    };
  });

/**
 * Returns the line of another crawler that Google's parser confuses with this one, since it truncates names at a digit.
 */
export function findTokenConflictLine(document: Document, { token }: Crawler): number | undefined {
  const truncatedToken = normalizeGoogleAgentName(token);
  if (truncatedToken === token.toLowerCase()) return undefined;
  const aiTokens = aiPurposes.flatMap(getCrawlersForPurpose).map((crawler) => crawler.token.toLowerCase());
  const agents = getGrouping(document, google)
    .byName.get(truncatedToken)
    ?.flatMap((group) => group.agents);
  return agents?.find(
    ({ name, line }) =>
      name === truncatedToken && !aiTokens.includes(document.getLine(line).value?.text.toLowerCase() ?? ""),
  )?.line;
}
