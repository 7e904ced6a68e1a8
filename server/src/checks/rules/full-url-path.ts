import { parseUrl } from "../../robots/matching/url.ts";
import { findRulePath, type Line } from "../../robots/syntax/line.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck, LineCheck, LineFinding } from "../check.ts";
import { inferSiteOrigin } from "../site-origin.ts";
import { ensureLeadingSlash, getRuleVerb } from "./define-path-check.ts";

/** Only top-level domains that are not also file extensions. */
const TOP_LEVEL_DOMAIN = String.raw`(?:com|org|net|io|edu|gov|co|app|dev|info|biz)(?:\.(?!js|gz)[a-z]{2})?|de|fr|uk|nl|ru|jp|br|it|es|ca|eu|us|cn|ch|se|be|at|cz|dk|fi`;
const ORIGIN = new RegExp(
  String.raw`^(?:(?:https?|ftp):\/*([^/?\s]*?)|(?:\/\/)?(www\.[\w.-]+|(?:[\w-]+\.){1,5}(?:${TOP_LEVEL_DOMAIN}))(?::\d+)?)(?=[/?\s]|\*?$|\*\/)`,
  "i",
);

/** A host with a wildcard for its domain. `index.*` is a file name, so without a slash the label must be a common one. */
const SUBDOMAIN_PATTERN =
  /^(?:https?:\/\/)?(?:(?:[\w-]+\.){1,3}\*(?=\/)|(?:beta|dev|stag(?:e|ing)|test|qa|uat|preview|demo|secure|static|cdn|api|m|mobile)\.\*?$)/i;

const normalizeHost = (host: string): string => host.toLowerCase().replace(/^www\.|:\d+$/g, "");
const hasSubdomain = (host: string): boolean =>
  host.replace(/\.(?:com?|org|net|gov|edu|ac)(?=\.[a-z]{2}$)/, "").split(".").length > 2;

export const fullUrlPath: LineCheck & FileCheck = {
  code: "full-url-path",
  severity: "error",
  doc: {
    what: "Finds a scheme, a host or a subdomain pattern such as `beta.*/` in a rule.",
    why: "Crawlers compare only the path of a URL, so the rule never matches. Another host needs a robots.txt of its own.",
    bad: "User-agent: *\nDisallow: https://example.com/members/",
    good: "User-agent: *\nDisallow: /members/",
  },
  checkLine: (line) => checkFullUrl(line),
  /** Replaces the line finding with a more specific one once the site's host is known. */
  *checkFile(context) {
    const lines = context.getLinesFlaggedBy(fullUrlPath);
    const siteHost = lines.length > 0 && parseUrl(inferSiteOrigin(context) ?? "")?.hostname;
    if (!siteHost) return;
    for (const line of lines)
      yield {
        ...(checkFullUrl(context.document.getLine(line), normalizeHost(siteHost)) as LineFinding),
        line,
        suppressedLines: [line],
      };
  },
};

function checkFullUrl(line: Line, siteHost?: string): LineFinding | undefined {
  const span = findRulePath(line);
  const subdomain = SUBDOMAIN_PATTERN.exec(span?.text ?? "")?.[0].replace(/^.*\//, "");
  const [origin = subdomain, afterScheme, hostWithoutScheme] = ORIGIN.exec(span?.text ?? "") ?? [];
  if (!span || !origin) return undefined;
  const host = normalizeHost(afterScheme ?? hostWithoutScheme ?? "");
  const path = ensureLeadingSlash(span.text.slice(origin.length));
  const isWholeHost = /^\/?\*?$/.test(path);
  const problem = `Rules take a path, not a full URL, so this one ${getRuleVerb(line)} nothing.`;
  const otherHostAdvice = `${subdomain ? `the subdomain ${quoteText(subdomain)}` : quoteText(host)} needs a robots.txt of its own`;
  if (subdomain || (siteHost ? host !== siteHost : isWholeHost)) {
    return {
      span,
      message: `${problem} This file governs only its own host: ${otherHostAdvice}.`,
      createFixes: (edit) => [
        { title: "Remove the rule, which has no effect here", edits: [edit.removeRule()], isPreferred: false },
      ],
    };
  }
  if (siteHost || !hasSubdomain(host)) {
    return {
      span,
      message: `${problem} Write ${quoteText(path)}.`,
      createFixes: (edit) => [siteHost ? edit.repairValue(path) : edit.changeValue(path)],
    };
  }
  return {
    span,
    message: `${problem} ${otherHostAdvice}. If this is that file, write ${quoteText(path)}.`,
    createFixes: (edit) => [{ ...edit.changeValue(path), isPreferred: false }],
  };
}
