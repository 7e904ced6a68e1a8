import { URI } from "vscode-uri";
import { findIgnoredCodesAbove } from "../../directives/ignore-comments.ts";
import type { FileLine, NoindexDirective } from "../../directives/noindex-directive.ts";
import { splitUrl, toRequestPath } from "../../robots/matching/url.ts";
import type { Span } from "../../robots/syntax/text.ts";
import { SETTINGS_FILE_NAME, type Settings } from "../../settings/settings.ts";
import type { ExclusionCause } from "../../site/compare-exclusions.ts";
import { SEARCH_ENGINE_NAMES, type UrlLoss } from "../../site/compare-sites.ts";
import type { Site } from "../../site/site.ts";
import { matchesRoute } from "../../site/urls/route-pattern.ts";
import { deduplicateBy } from "../../util/groups.ts";
import { composeMessage, type Message } from "../../util/line-references.ts";
import { escapeUnprintable, formatCount, formatList, quoteText, truncateText } from "../../util/text-format.ts";
import type { CheckInfo, Severity } from "../check.ts";
import { getLanguageAdapter } from "../language-adapter.ts";
import { formatRuleLine } from "../messages.ts";

/** It has no detection of its own: `compareSites` finds the losses, and `createRegressions` reports them. */
export const indexingRegression: CheckInfo = {
  code: "indexing-regression",
  severity: "error",
  doc: {
    what: "Finds pages that a change blocks or makes `noindex` for a search engine. Only `check --since` runs it.",
    why: "The page drops out of search, whether the cause is a rule, a layout, a header, a setting or the page's new URL. It is information for sign-in, account, admin and error pages, for a part of a dynamic route, and where the result is unknown. Acknowledge an intended loss with an ignore comment above the deciding line, or list the page under `blocked` or `noindex` in an `expect` entry.",
    bad: "User-agent: *\nDisallow: /pricing/",
    good: "User-agent: *\n# robots-lens-ignore: indexing-regression\nDisallow: /pricing/",
    isIllustrative: true,
  },
};

/** The losses that one line causes for the same reason, or a change that cannot be evaluated. */
export interface Regression extends FileLine {
  readonly span?: Span;
  readonly severity: Severity;
  readonly message: Message;
  readonly losses: readonly UrlLoss[];
}

/** The head revision of the site. */
export interface RegressionContext {
  readonly site: Site;
  readonly settings: Settings;
  readLines(file: URI): Promise<readonly string[]>;
}

/** Applies the levels and the acknowledgements to `losses`. */
export async function createRegressions(losses: readonly UrlLoss[], context: RegressionContext): Promise<Regression[]> {
  const level = context.settings.checks[indexingRegression.code] ?? indexingRegression.severity;
  if (level === "off") return [];
  const isExpected = createExpectationFilter(context);
  const regressions: Regression[] = [];
  for (const causeLosses of Map.groupBy(losses, ({ cause }) => getCauseKey(cause)).values()) {
    const { cause } = causeLosses[0] as UrlLoss;
    if (await hasIgnoreComment(cause, context)) continue;
    // An example URL says nothing new about a line that loses known pages.
    const minRank = causeLosses.reduce((rank, { subject }) => Math.min(rank, RANK_BY_SUBJECT[subject]), Infinity);
    const reported = causeLosses.filter((loss) => RANK_BY_SUBJECT[loss.subject] === minRank && !isExpected(loss));
    const getGroupKey = ({ subject, uncertainty, crawlers }: UrlLoss): string =>
      `${subject} ${uncertainty} ${crawlers.map(({ name }) => name)}`;
    for (const group of Map.groupBy(reported, getGroupKey).values()) {
      const isCertain = isCertainLoss(group[0] as UrlLoss);
      regressions.push({
        uri: cause.uri,
        line: cause.line,
        span: cause.kind === "noindex" ? cause.directive.span : undefined,
        severity: isCertain || level === "hint" ? level : "information",
        message: createMessage(group, isCertain),
        losses: group,
      });
    }
  }
  return regressions;
}

/** Reports the directives that a change adds to templates whose pages are not known. */
export function createUnmappedRegressions(directives: readonly NoindexDirective[], { checks }: Settings): Regression[] {
  const level = checks[indexingRegression.code];
  const reported = directives.filter(
    ({ ignoredCodes }) => level !== "off" && !ignoredCodes.includes(indexingRegression.code),
  );
  return deduplicateBy(reported, ({ uri, line }) => `${line} ${uri}`).map(({ uri, line, span }) => ({
    uri,
    line,
    span,
    severity: level === "hint" ? level : "information",
    message: `This line may now set noindex on pages. ${UNMAPPED_REASON}`,
    losses: [],
  }));
}

export const UNMAPPED_REASON = "It is not known which pages use the template with the new robots META tag.";

const isCertainLoss = ({ subject, uncertainty }: UrlLoss): boolean => subject === "page" && uncertainty === undefined;

const RANK_BY_SUBJECT = { page: 0, private: 0, partial: 1, unlisted: 2 };

/** Several rules of a generator may share a source line. */
export const getCauseKey = (cause: ExclusionCause): string =>
  `${cause.line} ${cause.uri} ${cause.kind === "rule" ? cause.rule?.pattern.text : cause.kind}`;

async function hasIgnoreComment(cause: ExclusionCause, { readLines }: RegressionContext): Promise<boolean> {
  const codes =
    cause.kind === "noindex"
      ? [...cause.directive.ignoredCodes]
      : [...getLanguageAdapter(cause.document).getIgnoredCodes(cause.document, cause.rule?.line ?? -1)];
  for (const { uri, line } of cause.kind === "rule" ? [cause, cause.sourceLine] : [cause])
    codes.push(...findIgnoredCodesAbove(await readLines(URI.parse(uri)), line));
  return codes.includes(indexingRegression.code);
}

/** An entry counts only for a crawler that loses the page, so that blocking GPTBot excuses nothing else. */
function createExpectationFilter({ settings, site }: RegressionContext): (loss: UrlLoss) => boolean {
  const entries = (settings.expect ?? []).map(({ agent, blocked = [], noindex = [] }) => ({
    agent: agent.toLowerCase(),
    paths: new Set([...blocked, ...noindex].map((url) => site.getFileUrl(toRequestPath(splitUrl(url)?.path ?? url)))),
  }));
  return ({ url, crawlers }) =>
    entries.some(
      ({ agent, paths }) =>
        (agent === "*" || crawlers.some(({ tokens }) => tokens.includes(agent))) &&
        (paths.has(url) ||
          (site.findRouteByUrl(url)?.isPattern &&
            [...paths].some((path) => !site.findRouteByUrl(path) && matchesRoute(url, path)))),
    );
}

const MAX_LISTED_URL_COUNT = 5;

/** Such as `2 pages (/a and /b)`. */
export function formatLostUrls(losses: readonly UrlLoss[]): string {
  const formatUrl = (url: string): string => escapeUnprintable(truncateText(url));
  const names = losses.map(
    ({ url, baseUrl }) => formatUrl(url) + (url === baseUrl ? "" : ` (was ${formatUrl(baseUrl)})`),
  );
  const distinctNames = [...new Set(names)];
  const list = formatList(distinctNames, MAX_LISTED_URL_COUNT);
  const { subject } = losses[0] as UrlLoss;
  if (subject === "unlisted") return `URLs such as ${list}`;
  if (subject === "partial") return `some URLs of ${list}`;
  return distinctNames.length > 1 ? `${formatCount(distinctNames.length, "page")}, ${list},` : list;
}

export const formatCause = (cause: ExclusionCause): string =>
  cause.kind === "noindex"
    ? quoteText(cause.directive.text)
    : cause.rule
      ? formatRuleLine(cause.document, cause.rule.line)
      : "This line";

const REASON_BY_SUBJECT = {
  page: "",
  private: " That is usual for a sign-in, account, admin or error page.",
  partial: " It is not known whether any of them is a page.",
  unlisted: " The site's page list is incomplete, so it is not known whether any of them is a page.",
};

function createMessage(losses: readonly UrlLoss[], isCertain: boolean): Message {
  const { cause, crawlers, subject, uncertainty, isConditional } = losses[0] as UrlLoss;
  const isRule = cause.kind === "rule";
  const verb = uncertainty
    ? `may now ${isRule ? "block" : "set noindex on"}`
    : `now ${isRule ? "blocks" : "sets noindex on"}`;
  const names = crawlers.map(({ name }) => name);
  const audience =
    names.length === SEARCH_ENGINE_NAMES.length
      ? `${names[0]} and the other search engines`
      : formatList(names, Infinity);
  const qualifier = uncertainty ? `: ${uncertainty}` : isConditional ? ", for some values of its condition" : "";
  const effect = `${isRule ? formatCause(cause) : `This ${cause.directive.kind === "header" ? "header" : "line"}`} ${verb} ${formatLostUrls(losses)} for ${audience}${qualifier}.${REASON_BY_SUBJECT[subject]}`;
  if (!isCertain) return effect;
  const usage = isRule && cause.sourceLine.uri !== cause.uri ? composeMessage` It is used on ${cause.sourceLine}.` : "";
  const expectation = `list ${losses.length > 1 ? "the pages" : "the page"} under "${isRule ? "blocked" : "noindex"}" in an "expect" entry of ${SETTINGS_FILE_NAME}`;
  const comment = cause.uri.endsWith(".json")
    ? ""
    : `put the comment "robots-lens-ignore: ${indexingRegression.code}" above this line, or `;
  return composeMessage`${effect}${usage} If that is intended, ${comment}${expectation}.`;
}
