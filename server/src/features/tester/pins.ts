import { isStagingVariant } from "../../data/file-names.ts";
import { toRequestPath } from "../../robots/matching/url.ts";
import { validateAgentName } from "../../settings/agent-name.ts";
import { type Expectation, SETTINGS_FILE_NAME } from "../../settings/settings.ts";
import { appendToGroup, deduplicateBy } from "../../util/groups.ts";
import { UserError } from "../../util/user-error.ts";
import { createUrlTester, parseTestUrl, resolveCrawlerProfile } from "../test-urls.ts";
import type { TesterColumns, TestTarget } from "./test-target.ts";

/** One crawler and one URL of an expectation. */
export interface PinTarget {
  readonly agent: string;
  readonly url: string;
}

export interface PinnedVerdict extends PinTarget {
  readonly allowed: boolean;
}

/** The expected verdict of a cell, and whether the actual verdict differs. */
export interface Pin {
  readonly allowed: boolean;
  readonly isBroken: boolean;
}

/** Returns a key that normalizes the agent's letter case, and the URL's origin, fragment and percent-encoding. */
export function getPinKey({ agent, url }: PinTarget, origin: string | undefined): string {
  const parts = parseTestUrl(url.trim(), origin);
  const otherOrigin = origin && parts?.origin !== origin ? (parts?.origin ?? "") : "";
  return `${agent.trim().toLowerCase()} ${parts ? otherOrigin + toRequestPath(parts.path) : url}`;
}

/** A column's agent may be a full User-Agent header, but an expectation needs the crawler's name. */
export const getPinAgentName = (agent: string): string => resolveCrawlerProfile(agent, undefined).name;

export function explainUnpinnable({ path }: Pick<TestTarget, "path">): string | undefined {
  if (!path) return `Save this file in your project first: pins are kept in ${SETTINGS_FILE_NAME}.`;
  return isStagingVariant(path) ? "Pins guard the production file, and this is a staging variant." : undefined;
}

const getExpectations = (target: TestTarget): readonly Expectation[] =>
  explainUnpinnable(target) ? [] : (target.settings.expect ?? []);

/** Returns the crawlers that have a pin on this file and are none of `columns`, each once. */
export function getPinnedAgentsOutside(target: TestTarget, columns: readonly string[]): string[] {
  const columnNames = new Set(columns.map((column) => getPinAgentName(column).toLowerCase()));
  const names = getExpectations(target)
    .filter(({ allowed = [], blocked = [] }) => allowed.length + blocked.length > 0)
    .map(({ agent }) => agent.trim())
    .filter((agent) => !columnNames.has(getPinAgentName(agent).toLowerCase()));
  return deduplicateBy(names, (name) => name.toLowerCase());
}

/** Returns a function that finds a cell's pin. */
export function createPinLookup(target: TestTarget): (agent: string, url: string) => Pin | undefined {
  const { source, origin } = target;
  const expected = new Map<string, boolean[]>();
  for (const { agent, allowed = [], blocked = [] } of getExpectations(target)) {
    for (const urls of [allowed, blocked]) {
      for (const key of urls.map((url) => getPinKey({ agent, url }, origin)))
        appendToGroup(expected, key, urls === allowed);
    }
  }
  return (column, url) => {
    const agent = getPinAgentName(column);
    const expectedVerdicts = expected.get(getPinKey({ agent, url }, origin));
    if (!expectedVerdicts) return undefined;
    // Expectations use each crawler's default reading, regardless of the reading selected in the grid.
    const { allowed, note } = createUrlTester(source.document, { agent, origin })(url);
    const isBroken = !note && expectedVerdicts.includes(!allowed);
    return { allowed: isBroken ? !allowed : (expectedVerdicts[0] as boolean), isBroken };
  };
}

export const createPinError = (reason: string): UserError => new UserError(`The pins are unchanged. ${reason}`);

/** Returns the verdicts for `url` as pins. Throws if a pin would be invalid or would fail immediately. */
export function getVerdictsToPin(target: TestTarget, { agents, reading }: TesterColumns, url: string): PinnedVerdict[] {
  const { source, origin, isStale } = target;
  if (isStale) throw createPinError("The code yields no robots.txt as it stands.");
  return agents.map((column) => {
    const agent = getPinAgentName(column);
    const errorMessage = explainUnpinnable(target) ?? validateAgentName(agent);
    if (errorMessage) throw createPinError(errorMessage);
    const { allowed, note } = createUrlTester(source.document, { agent: column, reading, origin })(url);
    if (note || allowed === null) throw createPinError(`This file gives ${agent} no certain verdict on that URL.`);
    if (allowed !== createUrlTester(source.document, { agent, origin })(url).allowed) {
      throw createPinError(`They follow each crawler's own reading, which gives ${agent} another verdict.`);
    }
    return { agent, url: parseTestUrl(url, origin)?.path ?? url, allowed };
  });
}
