import { sitemap } from "../../data/fields.ts";
import { isLocalHost, parseUrl } from "../../robots/matching/url.ts";
import { type Document, memoizeByDocument } from "../../robots/syntax/document.ts";
import type { Line } from "../../robots/syntax/line.ts";
import type { Span, Token } from "../../robots/syntax/text.ts";
import { getSitemapPath } from "../../site/urls/url-sources.ts";

export interface SitemapLine {
  readonly line: number;
  readonly span: Span;
  readonly url: string;
  readonly origin: string;
  /** Without the query. */
  readonly path: string;
}

const isSitemapLine = ({ googleField }: Line): boolean => googleField === sitemap;

/** Every line that Google reads as a Sitemap, valid or not. */
export const getSitemapValues = memoizeByDocument((document) =>
  Array.from(document.findLines(isSitemapLine), (line) => {
    const { value, isTemplate } = document.getLine(line);
    return { line, value: value as Token, isTemplate };
  }),
);

/** The Sitemap lines with a literal, absolute, public URL. Other checks report the rest. */
export const getSitemapLines = memoizeByDocument((document): SitemapLine[] =>
  getSitemapValues(document).flatMap(({ line, value, isTemplate }) => {
    const url = isTemplate ? undefined : parseUrl(value.text);
    if (!url?.protocol.startsWith("http") || isLocalHost(url.hostname)) return [];
    return { line, span: value, url: value.text, origin: url.origin, path: getSitemapPath(value.text) };
  }),
);

/** A Sitemap line whose path is known. `origin` is undefined if it is a hole, which may include a base path. */
export type SitemapTarget = Pick<SitemapLine, "line" | "span" | "path"> & { readonly origin?: string };

const HOLE_AND_PATH = /^(?:https?:\/\/)?⟨([^⟨⟩]*)⟩(\/?[\w./-]+)$/;
/** An expression that names another server than the site's. */
const OTHER_SERVER = /api|cdn|cms|backend|storage|bucket|asset|blog|docs/i;

export const getSitemapTargets = memoizeByDocument((document: Document): SitemapTarget[] => [
  ...getSitemapLines(document),
  ...getSitemapValues(document).flatMap(({ line, value, isTemplate }) => {
    const [, expression = "", path] = (isTemplate && HOLE_AND_PATH.exec(value.text)) || [];
    // Without a slash, the hole must end in one: it is not a part of the file's name.
    const isWholePath = path && /^(?:\/|sitemap|llms)/.test(path) && !OTHER_SERVER.test(expression);
    return isWholePath ? { line, span: value, path: path.replace(/^\/?/, "/") } : [];
  }),
]);

/** An example's robots.txt, with one Sitemap line. */
export const formatRobotsExample = (url: string): string => `User-agent: *\nDisallow:\n\nSitemap: ${url}`;

/** An example's sitemap. */
export const formatUrlSetExample = (url: string): string => `<urlset>\n  <url><loc>${url}</loc></url>\n</urlset>`;
