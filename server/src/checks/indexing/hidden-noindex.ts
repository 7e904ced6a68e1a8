import { URI } from "vscode-uri";
import type { NoindexDirective } from "../../directives/noindex-directive.ts";
import { googlebot } from "../../robots/matching/crawler-profile.ts";
import { getHomePath, type NoindexUse } from "../../site/directives.ts";
import { isPrivatePage } from "../../site/private-pages.ts";
import { createPlainSource } from "../../site/sources/source.ts";
import {
  getCachedMatcher,
  getUrlState,
  locateDecidingRule,
  replaceRobotsSource,
  type SiteSnapshot,
  type UrlState,
} from "../../site/url-state.ts";
import { composeMessage } from "../../util/line-references.ts";
import { escapeUnprintable, formatList, quoteText } from "../../util/text-format.ts";
import { getBasename } from "../../util/uris.ts";
import type { FileCheck, FileContext, PageCheck } from "../check.ts";
import { BlockedPathsByLine, createAllowPathsFixes, formatBlockedPaths } from "./blocked-paths-by-line.ts";
import { formatRobotsTag } from "./meta-tag-examples.ts";
import { getPageUses, isSiteWide } from "./noindex-uses.ts";
import { getCrawlersForUserAgent, getMatcherNames } from "./user-agent-matchers.ts";

export const hiddenNoindex: PageCheck & FileCheck = {
  code: "hidden-noindex",
  severity: "warning",
  doc: {
    what: "Finds a page that says `noindex`, in a META tag, a framework's metadata or a host's headers, and that robots.txt blocks. It is reported on the rule, and on the tag in an HTML file. It is information for a sign-in, account or admin page that no sitemap lists, for an API, and where the whole site is both blocked and `noindex`.",
    why: "A crawler that may not fetch the page never sees the `noindex`, and can still list the bare URL. To remove a page from search, let it be crawled.",
    bad: "User-agent: *\nDisallow: /thanks",
    good: "User-agent: *\nDisallow:",
    badPath: "public/robots.txt",
    files: { "public/thanks.html": `<head>\n  ${formatRobotsTag("noindex")}\n</head>` },
  },

  *checkPage(context) {
    const { snapshot } = context;
    if (!snapshot) return;
    for (const use of getPageUses(context)) {
      const hiddenUrls = [...iterateHiddenUrls(snapshot, use)].filter((hidden) => hidden !== undefined);
      const hidden = hiddenUrls.find(({ isHarmless }) => !isHarmless) ?? hiddenUrls[0];
      const rule = hidden && locateDecidingRule(snapshot, hidden.blocked[0]?.state as UrlState);
      if (!hidden || !rule) continue;
      yield {
        span: use.span,
        severity: hidden.isHarmless ? "information" : undefined,
        message: composeMessage`${formatList(hidden.blocked.map(({ crawler }) => crawler.name))} will never see this ${quoteText(use.directive.text)}: ${rule} blocks ${quoteText(hidden.url)}, so its URL can stay in search results. Let the page be crawled.`,
        related: [{ ...rule, message: "This rule blocks the page." }],
      };
    }
  },

  *checkFile(context) {
    const { document, live, snapshot: savedSnapshot } = context;
    const location = live ? URI.parse(live.url) : context.location;
    if (!savedSnapshot?.directives.uses.length || !location) return;
    const snapshot = replaceRobotsSource(savedSnapshot, location, createPlainSource(document));
    const blockedByLine = new BlockedPathsByLine();
    const warningLines = new Set<number>();
    const headerByLine = new Map<number, NoindexDirective>();
    for (const use of live ? snapshot.directives.uses : yield* addRulePaths(snapshot, context)) {
      const { uri, line, span, kind, ignoredCodes } = use.directive;
      if (ignoredCodes.includes(hiddenNoindex.code)) continue;
      const related = { uri, line, span, message: `This ${kind === "header" ? "header" : "page"} says noindex.` };
      for (const hidden of iterateHiddenUrls(snapshot, use)) {
        yield;
        if (!hidden) continue;
        for (const { crawler, state } of hidden.blocked) {
          const ruleLine = state.verdict?.line as number;
          blockedByLine.addPath(ruleLine, hidden.url, getCachedMatcher(document, crawler), related);
          if (!hidden.isHarmless) warningLines.add(ruleLine);
          if (kind === "header" && !live) headerByLine.set(ruleLine, use.directive);
        }
      }
    }
    for (const [line, blocked] of blockedByLine) {
      const header = headerByLine.get(line);
      const [firstPath = ""] = blocked.paths;
      const subject = header
        ? `the "X-Robots-Tag: noindex" that ${escapeUnprintable(getBasename(URI.parse(header.uri)))} sets on URLs such as ${quoteText(firstPath)}`
        : `the "noindex" on ${formatBlockedPaths(blocked, "page")}`;
      const hasOnlyPages =
        !header && [...blocked.paths].every((path) => !snapshot.site.findRouteByUrl(path)?.isPattern);
      yield {
        line,
        span: document.getLine(line).value,
        severity: warningLines.has(line) ? undefined : "information",
        message: `This rule keeps ${formatList(getMatcherNames(blocked.matchers))} from seeing ${subject}. A blocked URL can stay in search results: to remove it, let it be crawled.`,
        related: blocked.related,
        createFixes: (edit) => [
          ...(hasOnlyPages ? createAllowPathsFixes(edit, blocked, "page") : []),
          { title: "Remove the rule, which opens all that it blocks", edits: [edit.removeRule()], isPreferred: false },
        ],
      };
    }
  },
};

/** Yields the URLs of `use` that robots.txt blocks for a crawler that the directive addresses, and pauses between. */
function* iterateHiddenUrls(snapshot: SiteSnapshot, use: NoindexUse) {
  const { site } = snapshot;
  const crawlers = getCrawlersForUserAgent(use.directive.userAgent);
  const homeState = getUrlState(snapshot, getHomePath(site), googlebot);
  const isWholeSite = isSiteWide(snapshot, use);
  const isSiteClosed = homeState.allowed === false && (isWholeSite || homeState.noindex === true);
  // `site-noindex` reports the cause. The rules for single sections are then no further mistake.
  if (isWholeSite && !isSiteClosed) return;
  for (const url of [...use.urls, ...use.samplePaths]) {
    const blocked = crawlers
      .map((crawler) => ({ crawler, state: getUrlState(snapshot, url, crawler) }))
      .filter(({ state }) => state.allowed === false && typeof state.verdict?.line === "number");
    const { route, isInSitemap } = blocked[0]?.state ?? {};
    const isApi = route?.kind === "endpoint" || /^\/(?:api|_next)\b/.test(url);
    yield blocked.length === 0
      ? undefined
      : { url, blocked, isHarmless: isSiteClosed || (!isInSitemap && (isApi || isPrivatePage(site, url, route))) };
  }
}

/** Returns the site's directives. A header also gets, as samples, the paths of the Disallow rules that it matches. */
function* addRulePaths(snapshot: SiteSnapshot, { grouping }: FileContext): Generator<undefined, readonly NoindexUse[]> {
  const rulePaths = new Set<string>();
  const uses: NoindexUse[] = [];
  for (const use of snapshot.directives.uses) {
    const { kind, uri, line, userAgent } = use.directive;
    if (kind !== "header") {
      uses.push(use);
      continue;
    }
    if (rulePaths.size === 0)
      for (const { rules } of grouping.groups)
        for (const { allow, pattern } of rules) if (!allow && pattern.tail.length === 0) rulePaths.add(pattern.head);
    const [crawler = googlebot] = getCrawlersForUserAgent(userAgent);
    const samplePaths = [...use.samplePaths];
    for (const path of rulePaths) {
      const { directives } = getUrlState(snapshot, path, crawler);
      if (directives.some((other) => other.uri === uri && other.line === line && other.conditions.length === 0))
        samplePaths.push(path);
      yield;
    }
    uses.push({ ...use, samplePaths });
  }
  return uses;
}
