import { isHtmlFileName } from "../data/file-names.ts";
import { limits } from "../data/limits.ts";
import type { FileLine } from "../directives/noindex-directive.ts";
import {
  getDeclaredPageUrl,
  type PageMetadata,
  readPageMetadata,
  type SubresourceReference,
} from "../directives/page-metadata.ts";
import { parseUrl } from "../robots/matching/url.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import type { Site } from "./site.ts";
import type { DirectorySubtree, ServedFile } from "./urls/web-root.ts";

export interface ScannedPage {
  readonly path: string;
  readonly metadata: PageMetadata;
}

/** A resolved URL of a resource that pages load. */
export interface Subresource extends FileLine {
  readonly role: SubresourceReference["role"];
  /** Includes the query string. */
  readonly path: string;
  /** Undefined for a same-origin resource. */
  readonly origin: string | undefined;
  readonly pages: string[];
}

/** The canonical URLs and subresources of the site's pages. */
export interface PageScan {
  readonly pages: readonly ScannedPage[];
  /** Deduplicated. Each has the location of its first reference. */
  readonly subresources: readonly Subresource[];
}

export async function scanSite(files: QueryContext, site: Site): Promise<PageScan> {
  const pages = site.routes
    .flatMap(({ url, facts }): ScannedPage[] => (facts ? [{ path: url, metadata: facts }] : []))
    .concat(await files.memoize(scanHtmlFiles, site));
  return { pages, subresources: await files.runTask(collectSubresources(pages)) };
}

/** Reads the HTML files that the site serves unchanged. */
export async function scanHtmlFiles(files: QueryContext, site: Site): Promise<ScannedPage[]> {
  const pages: ScannedPage[] = [];
  const published = new Set(site.files);
  for (const subtree of site.subtrees) {
    if (pages.length >= limits.scannedPages) break;
    const scanned = await files.memoize(scanSubtree, subtree);
    await files.runTask(
      forEachWithYield(
        scanned,
        ([file, metadata]) => published.has(file) && pages.push({ path: site.getFileUrl(file.path), metadata }),
      ),
    );
  }
  return pages;
}

async function scanSubtree(files: QueryContext, subtree: DirectorySubtree): Promise<[ServedFile, PageMetadata][]> {
  const scanned: [ServedFile, PageMetadata][] = [];
  for (const file of subtree.files.filter(({ name }) => isHtmlFileName(name)).slice(0, limits.scannedPages)) {
    scanned.push([file, await files.memoize(readPageMetadata, file.uri)]);
  }
  return scanned;
}

/** Substitutes for the site's origin when a relative URL is resolved. */
const PLACEHOLDER_ORIGIN = "https://site.invalid";

function* collectSubresources(pages: readonly ScannedPage[]): Task<Subresource[]> {
  const subresources = new Map<string, Subresource | undefined>();
  yield* forEachWithYield(pages, ({ path, metadata }) => {
    for (const { url, role, uri, line } of metadata.subresources) {
      // Most pages load the same few URLs, and URL resolution dominates the cost, so resolve each only once.
      const key = role + (/^(?:\/|https?:)/.test(url) ? url : parseUrl(url, PLACEHOLDER_ORIGIN + path)?.href);
      if (!subresources.has(key)) {
        const target = parseUrl(url, PLACEHOLDER_ORIGIN + path);
        const isSameOrigin =
          target?.origin === PLACEHOLDER_ORIGIN ||
          target?.origin === parseUrl(getDeclaredPageUrl(metadata) ?? "")?.origin;
        subresources.set(
          key,
          target?.protocol.startsWith("http")
            ? {
                role,
                uri,
                line,
                path: target.pathname + target.search,
                origin: isSameOrigin ? undefined : target.origin,
                pages: [],
              }
            : undefined,
        );
      }
      subresources.get(key)?.pages.push(path);
    }
  });
  return [...subresources.values()].filter((subresource) => subresource !== undefined);
}
