import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Subresource } from "../../site/scan.ts";
import { composeMessage, type Message } from "../../util/line-references.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import type { FileContext } from "../check.ts";
import { type BlockedPathSet, BlockedPathsByLine } from "../indexing/blocked-paths-by-line.ts";
import { inferSiteOrigin } from "../site-origin.ts";
import { findBlockingRule, isDefinitelyAllowed } from "../verdicts.ts";

/**
 * The subresources that pass `isIncluded` and that a crawler may not fetch, although it may fetch a page that loads
 * them.
 */
export function* findBlockedSubresources(
  context: FileContext,
  matchers: readonly CrawlerMatcher[],
  isIncluded: (subresource: Subresource) => boolean,
): Task<BlockedPathsByLine> {
  const blocked = new BlockedPathsByLine();
  const siteOrigin = inferSiteOrigin(context);
  yield* forEachWithYield(context.scan?.subresources ?? [], (subresource) => {
    const { path, origin, pages, role, uri, line } = subresource;
    if (!isIncluded(subresource) || (origin && origin !== siteOrigin)) return;
    for (const matcher of matchers) {
      const rule = findBlockingRule(matcher.getVerdict(path));
      if (!rule || !pages.some((page) => isDefinitelyAllowed(matcher.getVerdict(page)))) continue;
      const message = `This page uses the ${role === "preview" ? "image" : role}.`;
      blocked.addPath(rule.line, path, matcher, { uri, line, message });
    }
  });
  return blocked;
}

/** A sentence, with a leading space, about an Allow that matches these paths but loses. Empty if there is none. */
export function describeOverriddenAllow({ paths, matchers: [matcher] }: BlockedPathSet): Message {
  for (const path of paths) {
    const allowRule = matcher?.ruleSet
      .findMatchingRules(matcher.normalizePath(path))
      .find(({ allow, pattern }) => allow && /[^/*]/.test(pattern.text));
    if (allowRule)
      return composeMessage` The Allow on ${{ line: allowRule.line }} loses to it, since the longer rule wins.`;
  }
  return "";
}
