import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import type { Route } from "../../frameworks/framework.ts";
import { getUrlKind } from "../../frameworks/toolkit/url-kind.ts";
import { splitUrl, toRequestPath } from "../../robots/matching/url.ts";
import { hasTemplateSyntax } from "../../robots/syntax/template.ts";
import { sortUnique } from "../../util/sorted.ts";
import { copyString, formatNumber, quoteText } from "../../util/text-format.ts";
import { getBasename } from "../../util/uris.ts";
import { getErrorMessage, UserError } from "../../util/user-error.ts";
import type { QueryContext } from "../../workspace/query-context.ts";
import type { UrlSink, UrlSourceReader } from "./reader.ts";
import { createRouteListingReader, type RouteSink } from "./route-listing.ts";
import { createSitemapReader } from "./sitemap-reader.ts";
import { createUrlListReader } from "./url-list-reader.ts";
import { streamUrlSourceText } from "./url-source-text.ts";

/** Percent-encoded paths with their query strings, as sent in a request. Sorted and deduplicated. */
export interface ListedUrls {
  readonly pages: readonly string[];
  readonly assets: readonly string[];
}

/** The contents of one sitemap or URL list, up to the first fatal error. */
export interface UrlSourceFile {
  /** Paths without an origin have the empty string as their key. */
  readonly byOrigin: ReadonlyMap<string, ListedUrls>;
  readonly urlCount: number;
  readonly characterCount: number;
  /** The sitemap URLs in a sitemap index. */
  readonly sitemaps: readonly string[];
  /** The routes in a framework's route listing. Its pages are also in `byOrigin`. */
  readonly routes: readonly Route[];
  readonly isXml: boolean;
  /** Why part or all of the file is ignored. */
  readonly errorMessage?: string;
}

/**
 * Detect an unrendered sitemap template. A table's cells may contain any text, so only `TEMPLATE_START` applies to it.
 */
const TEMPLATE_START = /^\s*(?:---\r?\n|\{%|\{\{-? *range )/;
const TEMPLATE = /\{%-? |<%[= ]|<\?php|\{\{-? *range /;
/** Web servers reject requests of half this length. */
const MAX_URL_LENGTH = 16_384;
const INVALID_CHARACTER = /[\p{Cc}\ufffd]/u;

export async function readUrlSourceFile(files: QueryContext, file: URI, maxBytes: number): Promise<UrlSourceFile> {
  const collector = new UrlCollector(file);
  let isXml = false;
  let errorMessage: string | undefined;
  try {
    let reader: UrlSourceReader | undefined;
    for await (const text of streamUrlSourceText(files, file, maxBytes)) {
      if (!reader) {
        isXml = /^\s*</.test(text) || /\.xml(?:\.gz)?$/i.test(file.path);
        if (TEMPLATE_START.test(text) || (isXml && TEMPLATE.test(text))) break;
        reader = isXml
          ? await createSitemapReader(collector)
          : (createRouteListingReader(collector.addRoute, text) ??
            (await createUrlListReader(collector, text, getBasename(file))));
        // Creating the reader may have loaded a library, which is slow.
        await files.yieldIfNeeded();
      }
      reader.write(text);
      collector.flush();
    }
    reader?.end();
  } catch (error) {
    errorMessage = getErrorMessage(error);
  }
  collector.flush();
  const byOrigin = new Map<string, ListedUrls>();
  for (const [origin, { pages, assets }] of collector.byOrigin) {
    byOrigin.set(origin, {
      pages: await files.runTask(sortUnique(pages)),
      assets: await files.runTask(sortUnique(assets)),
    });
  }
  const { urlCount, characterCount, sitemaps, routes } = collector;
  return {
    byOrigin,
    urlCount,
    characterCount,
    sitemaps,
    routes,
    isXml,
    errorMessage: errorMessage ?? collector.errorMessage,
  };
}

class UrlCollector implements UrlSink {
  private readonly source: URI;
  readonly byOrigin = new Map<string, Record<keyof ListedUrls, string[]>>();
  readonly sitemaps: string[] = [];
  readonly routes: Route[] = [];
  urlCount = 0;
  characterCount = 0;
  private batch: string[] = [];
  private batchOrigin = "";
  private invalidCount = 0;
  private firstInvalidUrl = "";

  constructor(source: URI) {
    this.source = source;
  }

  readonly page = (url: string): void => {
    const parts =
      url.length > MAX_URL_LENGTH || INVALID_CHARACTER.test(url)
        ? undefined
        : splitUrl(url.startsWith("//") ? `https:${url}` : url);
    if (!parts) {
      if (url && !hasTemplateSyntax(url) && this.invalidCount++ === 0) this.firstInvalidUrl = url;
      return;
    }
    const { origin = "" } = parts;
    const path = toRequestPath(parts.path);
    if (origin !== this.batchOrigin) this.flush();
    this.countUrl(path.length + (this.batch.length > 0 || this.byOrigin.has(origin) ? 0 : origin.length));
    this.batchOrigin = origin;
    this.batch.push(path);
  };

  readonly sitemap = (url: string): void => {
    if (!url) return;
    this.countUrl(url.length);
    this.sitemaps.push(copyString(url));
  };

  readonly addRoute: RouteSink = (url, kind, isPattern) => {
    if (kind === "page" && !isPattern) this.page(url);
    else this.countUrl(url.length);
    this.routes.push({ url, kind, isPattern, source: this.source });
  };

  /** Counts one URL of `urlLength` characters, and throws if a limit is exceeded. */
  private countUrl(urlLength: number): void {
    if (this.urlCount === limits.siteUrls) {
      throw new UserError(`it has more URLs than the limit of ${formatNumber(limits.siteUrls)}`);
    }
    if (this.characterCount + urlLength > limits.siteUrlCharacters) {
      throw new UserError(`its URLs exceed the limit of ${formatNumber(limits.siteUrlCharacters)} characters`);
    }
    this.urlCount++;
    this.characterCount += urlLength;
  }

  /** Stores copies of the batched paths, since a substring retains its parent string and is slow to compare. */
  flush(): void {
    if (this.batch.length === 0) return;
    const urls = this.byOrigin.get(this.batchOrigin) ?? { pages: [], assets: [] };
    this.byOrigin.set(this.batchOrigin, urls);
    for (const copy of JSON.parse(JSON.stringify(this.batch)))
      urls[getUrlKind(copy, "list") === "page" ? "pages" : "assets"].push(copy);
    this.batch = [];
  }

  get errorMessage(): string | undefined {
    if (this.invalidCount === 0) return undefined;
    const others = this.invalidCount > 1 ? `, like ${formatNumber(this.invalidCount - 1)} more` : "";
    return `${quoteText(this.firstInvalidUrl)} ${describeInvalidUrl(this.firstInvalidUrl)}${others}`;
  }
}

function describeInvalidUrl(url: string): string {
  if (url.length > MAX_URL_LENGTH) return `is longer than the limit of ${formatNumber(MAX_URL_LENGTH)} characters`;
  if (url.includes("\ufffd")) return "is not UTF-8 text";
  return INVALID_CHARACTER.test(url)
    ? "contains a line break or a tab"
    : 'is not a full URL and does not start with "/"';
}
