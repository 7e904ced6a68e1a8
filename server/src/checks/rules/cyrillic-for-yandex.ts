import { crawlers } from "../../data/crawlers.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile, withGoogleReading } from "../../robots/matching/crawler-profile.ts";
import type { Group } from "../../robots/matching/groups.ts";
import { escapeNonAscii } from "../../robots/matching/url.ts";
import { findRulePath } from "../../robots/syntax/line.ts";
import { mapWithYield } from "../../util/task.ts";
import type { FileCheck, FileFinding } from "../check.ts";

const CYRILLIC = /\p{Script=Cyrillic}/u;

export const cyrillicForYandex: FileCheck = {
  code: "cyrillic-for-yandex",
  severity: "warning",
  doc: {
    what: "Finds Cyrillic letters in a rule that Yandex obeys, in a file that names Yandex.",
    why: "Yandex rejects such a rule. Percent-encoded, it means the same to every crawler.",
    bad: "User-agent: Yandex\nDisallow: /чек/",
    good: "User-agent: Yandex\nDisallow: /%D1%87%D0%B5%D0%BA/",
  },
  *checkFile({ document, grouping }) {
    const yandexCrawlers = crawlers.filter(({ operator }) => operator === "Yandex");
    if (!yandexCrawlers.some(({ token }) => grouping.byName.has(token.toLowerCase()))) return;
    const obeyedGroups = new Set<Group>(
      yandexCrawlers.flatMap(
        ({ token }) => createMatcher(document, withGoogleReading(createCrawlerProfile(token))).groups,
      ),
    );
    for (const { ruleLines } of obeyedGroups) {
      yield* mapWithYield(ruleLines, (line): FileFinding | undefined => {
        const path = findRulePath(document.getLine(line));
        if (!path || !CYRILLIC.test(path.text)) return;
        return {
          line,
          span: path,
          message: "Yandex rejects Cyrillic letters in a rule, so it ignores this one. Percent-encode them.",
          createFixes: (edit) => [
            { ...edit.changeValue(escapeNonAscii(path.text)), title: "Percent-encode the path", kind: "safe" },
          ],
        };
      });
    }
  },
};
