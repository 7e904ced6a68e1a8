import { sitemap } from "../../data/fields.ts";
import { parseUrl } from "../../robots/matching/url.ts";
import type { Line } from "../../robots/syntax/line.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck, FileContext, LineCheck, LineFinding } from "../check.ts";
import { ensureLeadingSlash } from "../rules/define-path-check.ts";
import { inferSiteOrigin } from "../site-origin.ts";
import { createNoteFix, findNoteOffset } from "../trailing-note.ts";

const FULL_URL = /^https?:\/\/[^/\s]/i;
const SITE_URL_EXPRESSION = /\b(?:absolute_url|absURL|absLangURL|BaseURL|site\.url)\b/;

/** Describes the error in a sitemap URL, and suggests corrected URLs. Undefined if `text` is valid. */
function diagnoseSitemapUrl(text: string, origin?: string): [problem: string, suggestions?: string[]] | undefined {
  if (!text) return ["This line gives no address"];
  const urls = text.split(/[ \t,;]{1,8}(?=https?:\/\/)/i);
  if (urls.length > 1 && FULL_URL.test(text)) return ["A Sitemap line takes one address", urls];
  const doubled = /^https?:\/\/(?:[^/]*\/?)??(https?:\/\/.*)/i.exec(text)?.[1];
  if (doubled) return ["The scheme appears twice", [doubled]];
  if (FULL_URL.test(text)) {
    const url = parseUrl(text);
    if (/[ \t]/.test(text)) return ["An address cannot contain a space", [text.replace(/[ \t]+/g, url ? "%20" : "")]];
    if (url?.hostname.endsWith(".xml")) return ["The host is missing, or the slash after it"];
    return url && !/[*\\]/.test(text) ? undefined : ["This is not a valid URL"];
  }
  const embeddedUrl = /[^\w]https?:\/\/[^\s\])>]+/i.exec(text)?.[0].slice(1);
  if (embeddedUrl) return ["Only the address may appear here", [embeddedUrl]];
  const host = /^(?:h?t{1,3}p{1,2}s?[:;/]{1,4}|:?\/\/)?((?:[\w-]+\.)+(?!xml|txt|php|gz)[a-z]{2,}\/.*)/i.exec(text)?.[1];
  if (host) return ['It must start with "https://"', [`https://${host}`]];
  const full = `${origin ?? "https://example.com"}${ensureLeadingSlash(text.replace(/^\.\/|^(?:undefined|null)\b|^\w+:\/+/, ""))}`;
  return [`It needs a scheme and a host, as in ${quoteText(full)}`, origin ? [full] : undefined];
}

export const invalidSitemap: LineCheck & FileCheck = {
  code: "invalid-sitemap",
  severity: "error",
  doc: {
    what: "Finds a `Sitemap` that is not one full URL.",
    why: "Search engines do not resolve a relative address, and skip a malformed one.",
    bad: "Sitemap: /sitemap.xml",
    good: "Sitemap: https://example.com/sitemap.xml",
  },
  checkLine: (line) => checkSitemapLine(line),
  /** Adds the site's origin to the fix, where it is known. */
  *checkFile(context) {
    const lines = context.getLinesFlaggedBy(invalidSitemap);
    const origin = lines.length > 0 && inferSiteOrigin(context);
    for (const line of lines) {
      const finding = origin
        ? checkSitemapLine(context.document.getLine(line), origin)
        : checkEmptySiteUrl(context, line);
      if (finding) yield { ...finding, line, suppressedLines: [line] };
    }
  },
};

/** Finds a template line that is correct, but renders a bare path. The remedy is in the site's config. */
function checkEmptySiteUrl({ document, source }: FileContext, line: number): LineFinding | undefined {
  const { value } = document.getLine(line);
  if (source?.kind !== "template" || !value?.text.startsWith("/")) return undefined;
  const sourceLine = source.sourceDocument.getLine(source.locate(line).range.start.line);
  if (!SITE_URL_EXPRESSION.test(sourceLine.text)) return undefined;
  return {
    span: value,
    severity: "warning",
    message: `This renders as ${quoteText(value.text)}, without a host, so search engines will not find the sitemap. Set the site's URL in its config.`,
  };
}

function checkSitemapLine({ googleField, value }: Line, origin?: string): LineFinding | undefined {
  const [problem, suggestions] = (googleField === sitemap && value && diagnoseSitemapUrl(value.text, origin)) || [];
  if (!problem) return undefined;
  return {
    span: value?.text ? value : undefined,
    message: `Search engines will not find this sitemap. ${problem}.`,
    createFixes(edit) {
      const noteOffset = value && findNoteOffset(value);
      if (noteOffset && suggestions?.length === 1 && FULL_URL.test(value.text))
        return [createNoteFix(edit, noteOffset)];
      return suggestions?.every((url) => !diagnoseSitemapUrl(url)) ? [edit.repairValue(...suggestions)] : [];
    },
  };
}
