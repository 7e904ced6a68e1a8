import { crawlDelay } from "../../data/fields.ts";
import type { LineCheck } from "../check.ts";
import { createNoteFix, findNoteOffset } from "../trailing-note.ts";

const SECONDS_BY_UNIT: readonly [unit: RegExp, seconds: number][] = [
  [/^(?:ms|msecs?|millis(?:ec(?:ond)?s?)?)$/i, 0.001],
  [/^(?:|s|se[ckg]\w*)$/i, 1],
  [/^(?:m|min\w*)$/i, 60],
  [/^(?:h|hrs?|hours?)$/i, 3600],
  [/^(?:d|days?)$/i, 86_400],
];

/** Undefined unless `text` is a number with a known unit. The comma of `1,000` may be a decimal point or not. */
function convertToSeconds(text: string): string | undefined {
  const [, number, unit = ""] = /^(\d+(?:\.\d+|,\d\d?)?) *([a-z]*)[.;,]?$/i.exec(text) ?? [];
  const [, factor] = SECONDS_BY_UNIT.find(([pattern]) => pattern.test(unit)) ?? [];
  return number && factor ? String(Number((Number(number.replace(",", ".")) * factor).toFixed(3))) : undefined;
}

export const isPlainNumber = (text: string): boolean => /^(?:\d+(?:\.\d+)?|\.\d+)$/.test(text);

export const invalidCrawlDelay: LineCheck = {
  code: "invalid-crawl-delay",
  severity: "error",
  doc: {
    what: "Finds a `Crawl-delay` that is no plain number.",
    why: "The value is a number of seconds, with a point for fractions and no unit. Crawlers may ignore anything else.",
    bad: "User-agent: *\nDisallow:\nCrawl-delay: 10s",
    good: "User-agent: *\nDisallow:\nCrawl-delay: 10",
  },
  checkLine({ field, value }) {
    if (field !== crawlDelay || !value || isPlainNumber(value.text)) return;
    const seconds = convertToSeconds(value.text);
    return {
      span: value.text ? value : undefined,
      message: `Crawlers may ignore this delay: it must be a plain number of seconds, such as ${seconds ?? 5}.`,
      createFixes(edit) {
        if (seconds) return [edit.repairValue(seconds)];
        // In `2 minutes per page`, the note contains the unit.
        const noteOffset =
          /^[\d.]+[ \t]+(?!m|h(?:ou)?r|(?:day|week|year)s?\b|\d)/i.test(value.text) && findNoteOffset(value);
        return noteOffset ? [createNoteFix(edit, noteOffset)] : [];
      },
    };
  },
};
