import type { SubresourceReference } from "../../directives/page-metadata.ts";
import { listPathPrefixes } from "../../util/uris.ts";
import type { Route } from "../framework.ts";
import type { Project } from "../project.ts";
import { getPageSourcePaths } from "../toolkit/directive-values.ts";
import { isLocaleName } from "../toolkit/locales.ts";
import { iterateTimeSliced, listEntryNames, listMatchingFiles } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import {
  createRouteParameter,
  hasPlaceholder,
  isRouteGroup,
  joinRoutePath,
  parseBracketSegment,
} from "../toolkit/route-path.ts";
import { CODE_FILE, evaluateMatchingFiles } from "../toolkit/source-code.ts";
import { expandRoutePath } from "../toolkit/static-params.ts";
import type { NextConfig } from "./config.ts";
import { expandLocaleSegment, type IntlLanguage } from "./intl.ts";
import {
  extractSegment,
  type NextMetadata,
  type NextSegment,
  SEGMENT_CONTENT_PATTERN,
  toPageMetadata,
} from "./metadata.ts";
import { extractSitemapPaths } from "./urls.ts";

/** A file whose name follows an App Router convention. */
interface AppFile {
  /** Relative to the project directory. */
  readonly source: string;
  readonly directory: string;
  readonly name: string;
  /** `page`, `layout`, `route`, or a metadata file's name without its extension. */
  readonly role: string;
  readonly path: RoutePath;
}

/** Private directories and intercepting routes. */
const NON_ROUTE_DIRECTORY = /(?:^|\/)(?:_|\(\.+\))[^/]*\//;
const IMAGE_FILE = /^(favicon|(?:apple-)?icon|(?:opengraph|twitter)-image)\d?\.(?:ico|jpe?g|png|gif|svg|[jt]sx?)$/;
const DOCUMENT_FILE = /^(sitemap|manifest)\.(?:xml|json|webmanifest|[jt]sx?)$/;

/** https://nextjs.org/docs/app/getting-started/project-structure */
export async function addAppRoutes(
  routeList: RouteList,
  root: string,
  config: NextConfig,
  languages: readonly IntlLanguage[],
): Promise<void> {
  const { project } = routeList;
  const files = (await listMatchingFiles(project, root, /./)).flatMap((file) => parseAppFile(root, file, config) ?? []);
  const filterByRole = (rolePattern: RegExp): AppFile[] => files.filter(({ role }) => rolePattern.test(role));
  const [layouts, handlers] = [filterByRole(/^layout$/), filterByRole(/^(?:page|route)$/)];
  const sources = [...layouts, ...filterByRole(/^page$/)]
    .map(({ source }) => source)
    .filter((file) => CODE_FILE.test(file));
  const segments = await evaluateMatchingFiles(project, sources, extractSegment, SEGMENT_CONTENT_PATTERN);
  const layoutByDirectory = new Map(layouts.map(({ directory, source }) => [directory, segments.get(source)]));
  const imagesByDirectory = addImages(routeList, filterByRole(/icon$|image$/));

  for await (const { source, directory, role, path } of iterateTimeSliced(project, handlers)) {
    const directories = listPathPrefixes(directory);
    const pageSegment = segments.get(source);
    const chain = [...directories.map((ancestor) => layoutByDirectory.get(ancestor)), pageSegment].filter(
      (segment) => segment !== undefined,
    );
    // Within a directory, an image file overrides the exported metadata.
    const layers = directories.flatMap((ancestor) => [
      layoutByDirectory.get(ancestor)?.metadata,
      ancestor === directory && pageSegment?.metadata,
      imagesByDirectory.get(ancestor),
    ]);
    // A page that could not be evaluated may override any key, so its metadata is unknown.
    const metadata: NextMetadata = segments.has(source) && !pageSegment ? {} : Object.assign({}, ...layers);
    for (const expandedPath of expandStaticParams(
      expandLocaleSegment(path, languages) ?? [path],
      role === "page" ? chain : [],
      config,
    )) {
      if (role === "route") routeList.addRoute(expandedPath, "endpoint", source);
      else
        routeList.addRoute(expandedPath, "page", source, {
          facts: toPageMetadata(
            metadata,
            hasPlaceholder(expandedPath) ? "/" : routeList.formatUrl(expandedPath, "page"),
          ),
        });
    }
  }
  for (const { source, name } of filterByRole(/^manifest$/)) {
    routeList.addRoute(`/${name.replace(CODE_FILE, ".webmanifest")}`, "asset", source);
  }
  for (const sitemap of filterByRole(/^sitemap$/)) await addSitemap(routeList, sitemap);
}

function parseAppFile(root: string, file: string, { extension }: NextConfig): AppFile | undefined {
  const directories = file.split("/");
  const name = directories.pop() as string;
  const stem = name.replace(extension, "");
  const role =
    stem !== name && /^(?:page|layout|route)$/.test(stem)
      ? stem
      : (IMAGE_FILE.exec(name) ?? DOCUMENT_FILE.exec(name))?.[1];
  if (!role || NON_ROUTE_DIRECTORY.test(file) || (/^(?:favicon|manifest)$/.test(role) && directories.length > 0))
    return undefined;
  const segments = directories.filter((directory) => !isRouteGroup(directory) && !directory.startsWith("@"));
  const path = joinRoutePath(...segments.map((segment) => parseBracketSegment(segment.replace(/^%5F/i, "_"), "+")));
  return { source: `${root}/${file}`, directory: [root, ...directories].join("/"), name, role, path };
}

/** Nested parameters are not expanded if the product of their values exceeds this. */
const MAX_PATH_COUNT = 10_000;

/** Expands `paths` with the `generateStaticParams` values of a page and its layouts. */
function expandStaticParams(paths: RoutePath[], chain: readonly NextSegment[], { isExport }: NextConfig): RoutePath[] {
  const servesOnlyStaticParams = isExport || chain.some(({ servesOnlyListed }) => servesOnlyListed);
  return chain.reduce((parentPaths, { params }) => {
    if (!params || parentPaths.length * params.values.length > MAX_PATH_COUNT) return parentPaths;
    // Assume that a site serves only the locales that it lists.
    const listsLanguages = Object.keys(params.values[0] ?? {}).every(isLocaleName);
    return parentPaths.flatMap((path) => expandRoutePath(path, params, servesOnlyStaticParams || listsLanguages));
  }, paths);
}

/** Adds routes for icons and preview images. Returns, per directory, the metadata that they add to its pages. */
function addImages(routeList: RouteList, images: readonly AppFile[]): Map<string, NextMetadata> {
  const byDirectory = new Map<string, Record<string, SubresourceReference[]>>();
  for (const { source, directory, name, role, path } of images) {
    // Within a route group or slot, Next.js appends a hash to the file name.
    const hash = /\/[(@]/.test(directory) ? `-${createRouteParameter("hash")}` : "";
    const image = joinRoutePath(
      path,
      name.replace(/\.\w+$/, (extension) => hash + (CODE_FILE.test(name) ? "" : extension)),
    );
    routeList.addRoute(image, "asset", source);
    const key = role.endsWith("icon") ? "icons" : role.startsWith("twitter") ? "twitter" : "openGraph";
    const uri = routeList.project.resolveUri(source).toString();
    const reference: SubresourceReference = {
      uri,
      line: 0,
      url: routeList.formatUrl(image, "asset"),
      role: key === "icons" ? "icon" : "preview",
    };
    const references = byDirectory.get(directory) ?? {};
    byDirectory.set(directory, {
      ...references,
      [key]: [...(references[key] ?? []), ...(hasPlaceholder(image) ? [] : [reference])],
    });
  }
  return byDirectory;
}

async function addSitemap(routeList: RouteList, { source, path }: AppFile): Promise<void> {
  const { paths = [], isSplit } =
    (CODE_FILE.test(source) && (await routeList.evaluateFile(source, extractSitemapPaths))) || {};
  routeList.addRoute(
    joinRoutePath(path, isSplit ? `sitemap/${createRouteParameter("id")}.xml` : "sitemap.xml"),
    "endpoint",
    source,
  );
  for (const url of paths) routeList.addSitemapUrl(url, source);
}

const PAGE_FILE = /^((?:src\/)?app(?:\/.*)?)\/page\.(?:\w+\.)?(?:[jt]sx?|mdx?)$/;
const LAYOUT_FILE = /^(?:layout|template)\.(?!test|spec|stories)(?:\w+\.)?[jt]sx?$/;

/** Maps each page of the App Router to its layouts and templates, outermost first, and then itself. */
export async function readAppRouterChains(project: Project, routes: readonly Route[]): Promise<Map<string, string[]>> {
  const layoutByDirectory = new Map<string, string[]>();
  const chains = new Map<string, string[]>();
  for (const page of getPageSourcePaths(project, routes)) {
    const pageDirectory = PAGE_FILE.exec(page)?.[1];
    if (!pageDirectory) continue;
    const directories = listPathPrefixes(pageDirectory);
    for (const directory of directories.filter((path) => !layoutByDirectory.has(path))) {
      const names = (await listEntryNames(project, directory)).filter((name) => LAYOUT_FILE.test(name));
      layoutByDirectory.set(
        directory,
        names.toSorted().map((name) => `${directory}/${name}`),
      );
    }
    chains.set(page, [...directories.flatMap((path) => layoutByDirectory.get(path) ?? []), page]);
  }
  return chains;
}
