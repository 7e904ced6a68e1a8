import { type Crawler, crawlers, findCrawlerByName } from "../../data/crawlers.ts";
import { userAgent } from "../../data/fields.ts";
import { findDisallowAllRule, isDisallowAllRule } from "../../robots/analysis/group-matchers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import type { Group } from "../../robots/matching/groups.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { suggestCrawler } from "../../robots/syntax/spelling.ts";
import { formatList } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";

/** Bad-bot lists block the other training crawlers for their traffic, so those do not show an intent to block AI. */
const AI_SPECIFIC_TOKEN = /gpt|claude|anthropic|-extended|training/i;

export const incompleteAiBlock: FileCheck = {
  code: "incomplete-ai-block",
  severity: "hint",
  doc: {
    what: "Finds a file that bans two or more AI training crawlers by name, and does not mention other major ones.",
    why: "Each operator matches only its own name, so the others go on collecting the site.",
    bad: "User-agent: GPTBot\nUser-agent: ClaudeBot\nDisallow: /",
    good: "User-agent: GPTBot\nUser-agent: ClaudeBot\nUser-agent: Google-Extended\nUser-agent: CCBot\nUser-agent: Applebot-Extended\nUser-agent: meta-externalagent\nUser-agent: Bytespider\nDisallow: /",
  },
  *checkFile({ document, grouping, isSuppressed }) {
    const training = crawlers.filter(({ purpose }) => purpose === "ai-training");
    const banned = training.filter(
      ({ token }) => grouping.byName.has(token.toLowerCase()) && isBanned(document, token),
    );
    if (banned.length < 2 || !banned.some(({ token }) => AI_SPECIFIC_TOKEN.test(token))) return;

    // A crawler on a suppressed line counts as mentioned: the error on that line is already reported.
    const mentioned = new Set<Crawler | undefined>();
    let banLineRange: { first: number; last: number } | undefined;
    for (const group of grouping.groups) {
      const isBan = isUnconditionalBan(group);
      for (const { line, name } of group.agents) {
        if (isSuppressed(line)) for (const crawler of findCrawlersOnLine(document, line)) mentioned.add(crawler);
        else if (isBan && banned.includes(findCrawlerByName(name) as Crawler))
          banLineRange = { first: banLineRange?.first ?? line, last: line };
        yield;
      }
    }
    const missing = training
      .filter(
        (crawler) => crawler.major && !mentioned.has(crawler) && !grouping.byName.has(crawler.token.toLowerCase()),
      )
      .map(({ token }) => token)
      .filter((token) => !isBanned(document, token));
    if (!banLineRange || missing.length === 0) return;
    const { first, last } = banLineRange;
    yield {
      line: first,
      span: document.getLine(first).value,
      message: `This file blocks AI training by ${formatList(banned.map(({ token }) => token))}, but not by ${formatList(missing, 7)}. Name them too.`,
      createFixes: (edit) => [
        {
          title: `Also block ${formatList(missing)}`,
          edits: [edit.forLine(last).insertBelow(missing.map((token) => edit.formatLine(userAgent, token)))],
        },
      ],
    };
  },
};

const isBanned = (document: Document, token: string): boolean =>
  findDisallowAllRule(createMatcher(document, createCrawlerProfile(token, "google"))) !== undefined;

/** A name added to such a group is banned, whatever the rest of the file says. */
const isUnconditionalBan = ({ rules }: Group): boolean =>
  rules.every((rule) => !rule.allow) && rules.some(isDisallowAllRule);

const MAX_WORD_COUNT = 50;

const findCrawlersOnLine = (document: Document, line: number): (Crawler | undefined)[] =>
  (document.getLine(line).value?.text ?? "").split(/[^\w-]+/, MAX_WORD_COUNT).map((word) => suggestCrawler(word));
