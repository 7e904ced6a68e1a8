import type { URI } from "vscode-uri";
import { isHtmlFileName, isRobotsTemplate } from "../data/file-names.ts";
import { decodeUtf8, inspectEncoding } from "../robots/syntax/saved-file.ts";
import { copyString } from "../util/text-format.ts";
import { ignoreReadError, type QueryContext, readPrefix } from "../workspace/query-context.ts";
import { hasRobotsMeta } from "./meta-pattern.ts";
import type { FileLine, NoindexDirective } from "./noindex-directive.ts";
import { getTagDirective } from "./page.ts";
import { loadPageParser } from "./page-parser.ts";

/** A reference from a page to a subresource. */
export interface SubresourceReference extends FileLine {
  /** As written, so perhaps relative. */
  readonly url: string;
  readonly role: "script" | "stylesheet" | "icon" | "preview";
}

/** The parts of a page that are relevant to crawlers. */
export interface PageMetadata {
  /** Undefined unless the page is an HTML file that was read in full, or as far as a directive. */
  readonly noindex?: readonly NoindexDirective[];
  /** Whether the file is known to have no robots META tag, and not to be a robots.txt template. */
  readonly hasNothingToCheck?: boolean;
  readonly subresources: readonly SubresourceReference[];
  /** From the first canonical link. */
  readonly canonicalUrl?: string;
  /** From the first `og:url` tag. */
  readonly openGraphUrl?: string;
}

/** The URL that a page declares as its own. */
export const getDeclaredPageUrl = (metadata: PageMetadata): string | undefined =>
  metadata.canonicalUrl ?? metadata.openGraphUrl;

/** Inline styles and data can make a page large, but its subresources are referenced well before this limit. */
const MAX_PAGE_BYTES = 2 * 1024 * 1024;
const MAX_ENTRIES_PER_PAGE = 60;

/** Matches a comment or a relevant tag. Running an HTML tokenizer on every page of a site would be too slow. */
const TAG = /<(?:!--|(script|link|meta|template|noscript)\b((?:[^<>"']|"[^"]{0,4096}"|'[^']{0,4096}'){0,400})>)/gi;
const ATTRIBUTE = /([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const PREVIEW_NAME = /^(?:og:image(?::url|:secure_url)?|twitter:image(?::src)?)$/;
/** Template code, or a placeholder that a build fills in. */
const NOT_LITERAL = /[{}<>]|^[@$%]/;

export async function readPageMetadata(files: QueryContext, file: URI): Promise<PageMetadata> {
  // A deleted or unreadable file must not fail the scan of the other pages.
  const bytes = await ignoreReadError(readPrefix(files, file, MAX_PAGE_BYTES));
  if (!bytes) return { subresources: [] };
  const text = decodeUtf8(bytes);
  const isFullyRead = bytes.length < MAX_PAGE_BYTES && !inspectEncoding(bytes.subarray(0, 4)).isUtf16;
  const hasNothingToCheck = isFullyRead && !hasRobotsMeta(text) && !isRobotsTemplate(file.path, text);
  if (!isHtmlFileName(file.path)) return { subresources: [], hasNothingToCheck };
  const getLineNumber = createLineCounter(text);
  const uri = file.toString();
  const subresources: SubresourceReference[] = [];
  const declaredUrls: { canonicalUrl?: string; openGraphUrl?: string } = {};
  let mayHaveNoindex = false;

  for (const { name, attributes, start } of scanTags(text)) {
    mayHaveNoindex ||= name === "meta" && /noindex|\bnone\b/i.test(attributes.content ?? "");
    const [role, url] = findTagUrl(name, attributes) ?? [];
    if (!role || !url || NOT_LITERAL.test(url)) continue;
    const copy = copyString(url.trim().replaceAll("&amp;", "&"));
    if (role === "canonicalUrl" || role === "openGraphUrl") declaredUrls[role] ??= copy;
    else if (subresources.length < MAX_ENTRIES_PER_PAGE)
      subresources.push({ uri, line: getLineNumber(start), url: copy, role });
  }
  const directives = mayHaveNoindex ? await parsePageDirectives(text, file) : [];
  const noindex = isFullyRead || directives.length > 0 ? directives : undefined;
  return { noindex, hasNothingToCheck, subresources, ...declaredUrls };
}

type Attributes = Readonly<Record<string, string | undefined>>;

function findTagUrl(
  name: string,
  attributes: Attributes,
): [SubresourceReference["role"] | "canonicalUrl" | "openGraphUrl", string | undefined] | undefined {
  if (name === "script") return "nomodule" in attributes ? undefined : ["script", attributes.src];
  if (name === "meta") {
    const key = (attributes.property ?? attributes.name ?? "").toLowerCase();
    return key === "og:url"
      ? ["openGraphUrl", attributes.content]
      : PREVIEW_NAME.test(key)
        ? ["preview", attributes.content]
        : undefined;
  }
  const relations = attributes.rel?.toLowerCase().split(/\s+/) ?? [];
  if (relations.includes("canonical")) return ["canonicalUrl", attributes.href];
  if (relations.includes("stylesheet"))
    return attributes.media === "print" ? undefined : ["stylesheet", attributes.href];
  if (relations.includes("modulepreload")) return ["script", attributes.href];
  return relations.includes("icon") || relations.includes("apple-touch-icon") ? ["icon", attributes.href] : undefined;
}

/** The script, link and meta tags that take effect: none in a comment, a script, a template or a noscript. */
function* scanTags(text: string): Generator<{ name: string; attributes: Attributes; start: number }> {
  const tagPattern = new RegExp(TAG);
  for (let match = tagPattern.exec(text); match; match = tagPattern.exec(text)) {
    const [, rawName, markup = ""] = match;
    const name = rawName?.toLowerCase();
    if (name === "script" || name === "link" || name === "meta") {
      const attributes: Record<string, string> = {};
      for (const [, key = "", double, single, bare = ""] of markup.matchAll(ATTRIBUTE))
        attributes[key.toLowerCase()] ??= double ?? single ?? bare;
      yield { name, attributes, start: match.index };
    }
    if (name === "link" || name === "meta") continue;
    const end = text.indexOf(rawName ? `</${rawName}` : "-->", tagPattern.lastIndex);
    if (end < 0) return;
    tagPattern.lastIndex = end;
  }
}

/** Finds the `noindex` directives in the robots META tags of an HTML text, which is the content of `file`. */
export async function parsePageDirectives(text: string, file: URI): Promise<NoindexDirective[]> {
  const page = (await loadPageParser())(text);
  return page.tags.slice(0, MAX_ENTRIES_PER_PAGE).flatMap((tag) => getTagDirective(page, tag, file) ?? []);
}

/** Returns a function that maps an offset to its line number. Offsets must be passed in ascending order. */
function createLineCounter(text: string): (offset: number) => number {
  let [line, next] = [0, text.indexOf("\n")];
  return (offset) => {
    for (; next >= 0 && next < offset; next = text.indexOf("\n", next + 1)) line++;
    return line;
  };
}
