import { findCrawlerByName } from "../../data/crawlers.ts";
import { crawlDelay } from "../../data/fields.ts";
import { findGroupAtLine } from "../../robots/matching/groups.ts";
import { findPartitionPoint } from "../../util/sorted.ts";
import { mapWithYield } from "../../util/task.ts";
import { formatCount } from "../../util/text-format.ts";
import type { FileCheck, FileFinding } from "../check.ts";
import { isPlainNumber } from "./invalid-crawl-delay.ts";

const SECONDS_PER_DAY = 86_400;
/** At this delay or more, a search engine fetches fewer than 1,000 pages a day. */
const INFORMATION_THRESHOLD_SECONDS = 90;
/** At this delay or more, a search engine fetches at most 288 pages a day. */
const WARNING_THRESHOLD_SECONDS = 300;

export const longCrawlDelay: FileCheck = {
  code: "long-crawl-delay",
  severity: "warning",
  doc: {
    what: "Finds a `Crawl-delay` of five minutes or more for search engines. From 90 seconds, or from an hour for other crawlers, it is information.",
    why: "The value counts seconds, not milliseconds. Crawlers that honour it can fetch only a few pages a day.",
    bad: "User-agent: *\nDisallow:\nCrawl-delay: 3600",
    good: "User-agent: *\nDisallow:\nCrawl-delay: 5",
  },
  *checkFile({ document, grouping }) {
    yield* mapWithYield(document.lines, ({ field, value }, line): FileFinding | undefined => {
      const seconds = field === crawlDelay && value && isPlainNumber(value.text) ? Number(value.text) : 0;
      if (seconds < INFORMATION_THRESHOLD_SECONDS) return;
      // The crawler just above the delay is the one that it is meant for.
      const { agents = [] } = findGroupAtLine(grouping, line) ?? {};
      const { name = "" } = agents[findPartitionPoint(agents, (agent) => agent.line < line) - 1] ?? {};
      const isForSearch = name === "*" || findCrawlerByName(name)?.purpose === "search";
      if (!isForSearch && seconds < 3600) return;
      const pagesPerDay = Math.floor(SECONDS_PER_DAY / seconds);
      return {
        line,
        span: value,
        severity: isForSearch && seconds >= WARNING_THRESHOLD_SECONDS ? undefined : "information",
        message: `Crawlers that honour this fetch ${pagesPerDay > 0 ? `at most ${formatCount(pagesPerDay, "page")}` : "less than one page"} a day. The unit is seconds, and Bing takes 1 to 20.`,
        createFixes: (edit) => [
          edit.changeValue(seconds % 1000 === 0 && seconds <= 20_000 ? String(seconds / 1000) : "10"),
        ],
      };
    });
  },
};
