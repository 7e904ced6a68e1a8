import { URI } from "vscode-uri";
import { isHtmlFileName } from "../../data/file-names.ts";
import type { NoindexUse } from "../../site/directives.ts";
import type { DocumentContext } from "../../site/document-context.ts";
import { getUrlState, type SiteSnapshot } from "../../site/url-state.ts";
import { findServedPath } from "../../site/urls/web-root.ts";
import type { CheckInfo, Finding, PageCheck, SiteCheck } from "../check.ts";
import { getPageUses, getUsesByUri } from "./noindex-uses.ts";
import { getCrawlersForUserAgent } from "./user-agent-matchers.ts";

/** A `noindex` that addresses a search engine. */
export interface SearchNoindex {
  readonly use: NoindexUse;
  readonly snapshot: SiteSnapshot;
  /** False for a URL that robots.txt blocks, which `hidden-noindex` reports. */
  isVisible(url: string): boolean;
}

type NoindexEvaluator = (
  noindex: SearchNoindex,
  context: DocumentContext,
) => Pick<Finding, "message" | "severity"> | undefined;

const SEARCH_USER_AGENTS = ["robots", "googlebot", "bingbot"];

/** Defines a check that calls `evaluate` on each `noindex` of a site, and reports at its declaration. */
export function defineNoindexCheck(info: CheckInfo, evaluate: NoindexEvaluator): PageCheck & SiteCheck {
  function evaluateUse(context: DocumentContext, use: NoindexUse, uses: readonly NoindexUse[]) {
    const { snapshot } = context;
    const { uri, userAgent, ignoredCodes } = use.directive;
    if (!snapshot || !SEARCH_USER_AGENTS.includes(userAgent) || ignoredCodes.includes(info.code)) return undefined;
    if (
      userAgent !== "robots" &&
      getUsesByUri(uses)
        .get(uri)
        ?.some((other) => isRepeatedFor(other, use))
    )
      return undefined;
    const isVisible = (url: string): boolean =>
      getCrawlersForUserAgent(userAgent).every((crawler) => getUrlState(snapshot, url, crawler).allowed !== false);
    return evaluate({ use, snapshot, isVisible }, context);
  }

  return {
    ...info,
    *checkPage(context) {
      const uses = getPageUses(context);
      for (const use of uses) {
        const finding = evaluateUse(context, use, uses);
        if (finding) yield { span: use.span, ...finding };
      }
    },
    *checkSite(context) {
      const { site, directives } = context.snapshot ?? {};
      const isServedPage = (uri: string): boolean =>
        isHtmlFileName(uri) && site?.served.some((directory) => findServedPath(directory, URI.parse(uri))) === true;
      // A served HTML file may be build output, and is checked only if it is opened or found by a search.
      const uses = directives?.uses.filter(({ directive }) => !isServedPage(directive.uri)) ?? [];
      for (const use of uses) {
        const { uri, line, span } = use.directive;
        const finding = evaluateUse(context, use, uses);
        yield finding && { uri, line, span, ...finding };
      }
    },
  };
}

/** Whether `general`, a directive for all crawlers, is what `specific` repeats for one crawler. */
const isRepeatedFor = (general: NoindexUse, specific: NoindexUse): boolean =>
  general.directive.userAgent === "robots" &&
  general.urls.length === specific.urls.length &&
  general.urls[0] === specific.urls[0];
