import type { PreconditionCheck } from "../check.ts";

const PAGE_TAG = /<(?:!doctype html|html|head|body)[\s>]/i;
const MAX_SEARCHED_LINE_COUNT = 60;

export const htmlPage: PreconditionCheck = {
  code: "html-page",
  severity: "error",
  doc: {
    what: "Finds an HTML page, or an XML or rich-text document, in place of the file.",
    why: "A server that answers every path with its home page does this, and so does a word processor. Crawlers find no rules, or only those that happen to be on a line of their own.",
    bad: "<!DOCTYPE html>\n<html><head><title>Not found</title></head></html>",
    good: "User-agent: *\nDisallow:",
  },
  checkPrecondition(document) {
    const line = document.lines.findIndex(({ content }) => content.text !== "");
    const start = document.getLine(line).content.text;
    if (start.startsWith("{\\rtf"))
      return {
        line,
        message: "This is a rich-text document, in which crawlers cannot read the rules. Save it as plain text.",
      };
    if (!/^<(?![%?<])|^<\?xml/.test(start)) return;
    const leadingLines = document.lines.slice(line, line + MAX_SEARCHED_LINE_COUNT);
    // A stray tag above valid rules, such as a PHP warning, is an error on that line only.
    if (
      !leadingLines.some(({ text }) => PAGE_TAG.test(text)) &&
      leadingLines.some(({ googleField, isTemplate }) => googleField || isTemplate)
    )
      return;
    return {
      line,
      message:
        "This is an HTML page, not a robots.txt, so crawlers find next to no rules in it. Serve a plain text file at /robots.txt.",
    };
  },
};
