import type { FileCheck } from "../check.ts";
import { formatRobotsExample, getSitemapValues } from "./sitemap-lines.ts";

const AFTER_HOST = /^(https?:\/\/[^/?#]+)([^?#:]*)/i;
/** Hugo ends its base URL with a slash, whatever the config says. */
const AFTER_BASE_URL = /[Ss]ite\.BaseURL[ }-]*⟩\//;

export const sitemapDoubleSlash: FileCheck = {
  code: "sitemap-double-slash",
  severity: "warning",
  doc: {
    what: "Finds a doubled slash in the path of a `Sitemap`.",
    why: "It is another URL, which many hosts do not serve. A base URL that ends in a slash has usually been joined to a path that starts with one.",
    bad: formatRobotsExample("https://example.com//sitemap.xml"),
    good: formatRobotsExample("https://example.com/sitemap.xml"),
  },
  *checkFile({ document }) {
    const message = "This address has a doubled slash, and not every host serves the sitemap there.";
    for (const { line, value } of getSitemapValues(document)) {
      const normalizedUrl = value.text.replace(AFTER_HOST, (_, origin, path) => origin + path.replace(/\/{2,}/g, "/"));
      if (AFTER_BASE_URL.test(value.text)) {
        yield {
          line,
          span: value,
          suppressedLines: [line],
          message: `${message} BaseURL ends in a slash, so remove the one after it.`,
        };
      } else if (normalizedUrl !== value.text) {
        yield {
          line,
          span: value,
          message: `${message} Remove one.`,
          createFixes: (edit) => [edit.repairValue(normalizedUrl)],
        };
      }
    }
  },
};
