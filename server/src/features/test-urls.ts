import { describeExceededLimit } from "../checks/syntax/over-limit.ts";
import { findCrawlerInHeader } from "../data/crawlers.ts";
import { precompileDirectives } from "../robots/analysis/group-matchers.ts";
import { createMatcher, type Verdict } from "../robots/matching/crawler-matcher.ts";
import { type CrawlerProfile, createCrawlerProfile } from "../robots/matching/crawler-profile.ts";
import type { ReadingName } from "../robots/matching/readings.ts";
import { splitUrl, type UrlParts } from "../robots/matching/url.ts";
import type { Document } from "../robots/syntax/document.ts";
import { findServerErrorVerdict, type LiveFile } from "../site/sources/live.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import { UserError } from "../util/user-error.ts";

export interface UrlVerdict extends Pick<Verdict, "line"> {
  /** The verdict's `unresolvedExpression`, under its public JSON name. */
  readonly doubt?: string;
  readonly agent: string;
  readonly url: string;
  /** Null where it is undetermined. */
  readonly allowed: boolean | null;
  /** Why the URL has no verdict: it depends on an unresolved expression, has another origin, or is not a URL. */
  readonly note?: "undetermined" | "other-origin" | "not-a-url";
}

export interface TestOptions {
  readonly agent: string;
  readonly reading?: ReadingName;
  /** The origin that the file applies to, if known. */
  readonly origin?: string;
  /** The response, where the text was fetched from a site. */
  readonly live?: LiveFile;
}

/** Accepts a full User-Agent header, as pasted from a log. If `reading` is set, `agent` is used literally. */
export function resolveCrawlerProfile(agent: string, reading: ReadingName | undefined): CrawlerProfile {
  const name = agent.trim();
  if (!name) throw new UserError("Give the crawler's name, such as Googlebot.");
  return createCrawlerProfile((!reading && name.includes("/") && findCrawlerInHeader(name)?.token) || name, reading);
}

/** `//cdn.example.net/a` names a host, while `//a/b` and `//index.html` are paths with a doubled slash. */
const HOST_WITHOUT_SCHEME =
  /^\/\/(?:[^\s/?#]+\.[a-z]{2,}|[\d.]{7,15}|localhost)(?::\d+)?\/|^\/\/[\w-]+(?:\.[\w-]+){2,}$/i;

/** Splits `url` into origin and path. A scheme-relative URL takes the scheme of `origin`. */
export function parseTestUrl(url: string, origin = "https:"): UrlParts | undefined {
  return splitUrl(HOST_WITHOUT_SCHEME.test(url) ? origin.slice(0, origin.indexOf(":") + 1) + url : url);
}

/** Returns a function that gives one crawler's verdict for a URL or path. */
export function createUrlTester(
  document: Document,
  { agent, reading, origin, live }: TestOptions,
): (url: string) => UrlVerdict {
  const matcher = createMatcher(document, resolveCrawlerProfile(agent, reading));
  const statusVerdict = live && findServerErrorVerdict(live, matcher.profile);
  return (url) => {
    const parts = parseTestUrl(url, origin);
    const { allowed, line, unresolvedExpression } = statusVerdict ?? matcher.getVerdict(parts?.path ?? "/");
    const isOtherOrigin = origin && parts?.origin && parts.origin !== origin;
    if (parts && unresolvedExpression !== undefined)
      return { agent, url, allowed: null, line: null, note: "undetermined", doubt: unresolvedExpression };
    if (!parts || isOtherOrigin) return { agent, url, allowed, line, note: parts ? "other-origin" : "not-a-url" };
    return { agent, url, allowed, line };
  };
}

/** Compiles the rules in time slices, so that the first verdict does not block. */
export function* prepareUrlTester(document: Document, { agent, reading }: TestOptions): Task<void> {
  // An oversized file is parsed as empty, so every URL would be reported as allowed.
  if (document.isOverLimit) throw new UserError(`The file ${describeExceededLimit(document)}.`);
  yield* precompileDirectives(document, resolveCrawlerProfile(agent, reading).reading);
}

/** Returns `verdict` with its line mapped to the source. */
export const mapVerdictToSource = (source: RobotsSource, verdict: UrlVerdict): UrlVerdict =>
  verdict.line === null ? verdict : { ...verdict, line: source.locate(verdict.line).range.start.line };

export function* testAllUrls(document: Document, options: TestOptions, urls: readonly string[]): Task<UrlVerdict[]> {
  yield* prepareUrlTester(document, options);
  const test = createUrlTester(document, options);
  const verdicts: UrlVerdict[] = [];
  yield* forEachWithYield(urls, (url) => verdicts.push(test(url)));
  return verdicts;
}
