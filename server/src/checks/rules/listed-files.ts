import { createGroupMatcher } from "../../robots/analysis/group-matchers.ts";
import { WILDCARD_CHARACTER } from "../../robots/analysis/witness.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Site } from "../../site/site.ts";
import { appendToGroup } from "../../util/groups.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";

const MIN_FILE_COUNT = 3;
const FILE_PATH = /^(\/[^*?]+\/)[^/*?]+\.\w{2,5}\$?$/;

export const listedFiles: FileCheck = {
  code: "listed-files",
  severity: "hint",
  doc: {
    what: "Finds three or more files of one directory that are blocked one by one, unless an `Allow` or a known page shows that the rest of it is meant to stay open.",
    why: "The list advertises each file, and misses the next one that is added.",
    bad: "User-agent: *\nDisallow: /legal/a.pdf\nDisallow: /legal/b.pdf\nDisallow: /legal/c.pdf",
    good: "User-agent: *\nDisallow: /legal/",
  },
  *checkFile({ document, grouping, site }) {
    for (const group of grouping.groups) {
      if (group.rules.length < MIN_FILE_COUNT) continue;
      const byDirectory = new Map<string, number[]>();
      const allowedDirectories = new Set<string>();
      yield* forEachWithYield(group.rules, ({ allow, pattern, line }) => {
        const { text, head } = pattern;
        if (allow)
          for (let end = head.indexOf("/", 1); end > 0 && end < 200; end = head.indexOf("/", end + 1))
            allowedDirectories.add(head.slice(0, end + 1));
        const directory = allow || text.length > 500 ? undefined : FILE_PATH.exec(text)?.[1];
        if (directory) appendToGroup(byDirectory, directory, line);
      });
      for (const [directory, lines] of byDirectory) {
        yield;
        if (lines.length < MIN_FILE_COUNT || allowedDirectories.has(directory)) continue;
        const matcher = createGroupMatcher(document, group);
        if (
          !isDefinitelyAllowed(matcher.getVerdictForNormalizedPath(directory + WILDCARD_CHARACTER)) ||
          (site && (yield* hasAllowedPage(site, directory, matcher)))
        )
          continue;
        const [line = 0, ...others] = lines;
        yield {
          line,
          message: `${lines.length} files in ${quoteText(directory)} are blocked one by one. If nothing else in it should be crawled, block the directory.`,
          createFixes(edit) {
            const edits = [
              ...edit.changeValue(directory).edits,
              ...others.map((other) => edit.forLine(other).remove()),
            ];
            return [
              {
                title: `Block all of ${quoteText(directory)} in place of these ${lines.length} files`,
                edits,
                isPreferred: false,
              },
            ];
          },
        };
      }
    }
  },
};

function* hasAllowedPage(site: Site, directory: string, matcher: CrawlerMatcher): Task<boolean> {
  for (const path of [...site.pages.listChildren(directory), ...site.nonPageUrls.listChildren(directory)]) {
    if (path.endsWith("/") ? yield* hasAllowedPage(site, path, matcher) : matcher.getVerdict(path).allowed) return true;
    yield;
  }
  return site.urls.includes(directory);
}
