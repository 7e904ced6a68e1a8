import type { URI } from "vscode-uri";
import { isHtmlFileName } from "../data/file-names.ts";
import { hasRobotsMeta } from "../directives/meta-pattern.ts";
import { createUnknownDirective, type NoindexDirective } from "../directives/noindex-directive.ts";
import { isPageFile } from "../directives/page-files.ts";
import { findRenderedDirectives } from "../directives/rendered-tags.ts";
import { renderTemplateFile } from "../evaluator/template/render.ts";
import { getRelativePath, getUriKey } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { listPageUrls } from "./compare-pages.ts";
import { getUrlDirectives } from "./directives.ts";
import type { SiteLayout } from "./site.ts";
import { findServedUrl } from "./sites.ts";
import type { SiteSnapshot } from "./url-state.ts";

/** A file's text in two revisions. It is empty in a revision that lacks the file. */
export interface TemplateChange {
  readonly file: URI;
  readonly baseText: string;
  readonly headText: string;
}

const INDENTED_TEMPLATE_NAME = /\.(?:haml|slim|pug)$/i;
const TEMPLATE_DIRECTORY = /(?:^|\/)_?(?:templates|layouts?|views|includes|partials|parts)\//i;
/** Components are followed through their imports, and no page renders a test's files. */
const EXCLUDED_PATH = /\.(?:vue|svelte|astro)$|(?:^|\/)(?:node_modules|_*tests?_*|spec|fixtures)\//i;
/** A tag of Haml, Slim or Pug, or a call of a tag helper. None of them is evaluated. */
const UNEVALUATED_TAG = /^[ \t]*(?:%?meta\b|(?:<%)?=)(?=.*robots).*noindex.*/gim;

/** Whether `file` may be a template of `site`, judging by its path. */
export function isTemplateFile({ directory }: SiteLayout, file: URI): boolean {
  const path = getRelativePath(directory, file);
  if (!path || EXCLUDED_PATH.test(path)) return false;
  return isHtmlFileName(path) ? TEMPLATE_DIRECTORY.test(path) : isPageFile(path) || INDENTED_TEMPLATE_NAME.test(path);
}

/**
 * Finds the directives that `changes` add to templates which no provider renders for a known page. `compareSites` cannot
 * detect these, although they may apply to any page whose directives are not known.
 */
export async function findUnmappedDirectives(
  files: QueryContext,
  head: SiteSnapshot,
  changes: readonly TemplateChange[],
): Promise<NoindexDirective[]> {
  const added: NoindexDirective[] = [];
  const removed: NoindexDirective[] = [];
  for (const { file, baseText, headText } of changes) {
    const before = await renderDirectives(files, file, baseText);
    const after = await renderDirectives(files, file, headText);
    removed.push(...excludeImplied(before, after));
    if (!isMappedFile(head, file)) added.push(...excludeImplied(after, before));
  }
  if (added.length === 0) return [];
  const pages = [...listPageUrls(head.site)].map((url) => getUrlDirectives(head.site, head.directives.providers, url));
  if (pages.every(({ isComplete }) => isComplete)) return [];
  const mappedUris = new Set(pages.flatMap(({ directives }) => directives.map(({ uri }) => uri)));
  // A directive that another file has lost has only moved.
  return excludeImplied(added, removed).filter(({ uri }) => !mappedUris.has(uri));
}

/** Renders `text` for production, with unknown variables and without its includes. */
async function renderDirectives(files: QueryContext, file: URI, text: string): Promise<NoindexDirective[]> {
  const fragments = hasRobotsMeta(text) ? (await renderTemplateFile(files, file, text)).fragments : [];
  return [
    ...findRenderedDirectives(fragments, () => false),
    ...Array.from(text.matchAll(UNEVALUATED_TAG), ({ 0: tag, index }) =>
      createUnknownDirective({ file, source: text, start: index, end: index + tag.length }, "meta"),
    ),
  ];
}

/** Removes the `directives` that apply only where one of `others` does. */
const excludeImplied = (directives: NoindexDirective[], others: NoindexDirective[]): NoindexDirective[] =>
  directives.filter((directive) => !others.some((other) => isImpliedBy(directive, other)));

const isImpliedBy = ({ userAgent, conditions }: NoindexDirective, other: NoindexDirective): boolean =>
  (other.userAgent === "robots" || other.userAgent === userAgent) &&
  other.conditions.every(({ key, value }) => conditions.some((own) => own.key === key && own.value === value));

/** Whether `file` is the source of a known page, or is rendered for one. */
const isMappedFile = ({ site, directives }: SiteSnapshot, file: URI): boolean =>
  site.findRouteBySource(file) !== undefined ||
  site.findRouteByUrl(findServedUrl(site, file) ?? "")?.kind === "page" ||
  directives.providers.some(({ templateKeys }) => templateKeys?.has(getUriKey(file)));
