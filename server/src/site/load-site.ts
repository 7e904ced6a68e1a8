import type { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { isCmsFramework } from "../frameworks/cms.ts";
import type { Framework, Problem, Route, Routes } from "../frameworks/framework.ts";
import { Project } from "../frameworks/project.ts";
import { isServerScriptName } from "../frameworks/toolkit/url-kind.ts";
import { includesSorted, mergeSorted, sortUnique } from "../util/sorted.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import { escapeUnprintable, formatList, formatNumber } from "../util/text-format.ts";
import { getBasename, getUriKey, joinUri } from "../util/uris.ts";
import { getErrorMessage } from "../util/user-error.ts";
import { type QueryContext, readTextOrEmpty } from "../workspace/query-context.ts";
import { isInBuildOutput } from "./layout.ts";
import type { Site, SiteLayout } from "./site.ts";
import { isSitemapRoute } from "./sitemap-paths.ts";
import { isSitemapName } from "./urls/served-names.ts";
import { UrlIndex } from "./urls/url-index.ts";
import { readUrlSources, type UrlSource } from "./urls/url-sources.ts";
import { type ServedFile, type WebRoot, walkWebRoot } from "./urls/web-root.ts";

const NO_ROUTES: Routes = { routes: [], isComplete: false };

/** Never rejects: an unreadable input is reported in the site's `problems`, and the other inputs are used. */
export async function loadSite(files: QueryContext, layout: SiteLayout, ...sitemapUrls: string[]): Promise<Site> {
  const { directory, framework, config, served, urlLists = [] } = layout;
  const basePath = `${config.basePath ?? ""}/`;
  const webRoot = await files.memoize(walkWebRoot, served, basePath);
  const project = framework && (await Project.load(files, directory));
  const frameworkRoutes = (await project?.memoize(readFrameworkRoutes, framework)) ?? NO_ROUTES;

  const published = frameworkRoutes.isCopied
    ? webRoot.files.filter((file) => frameworkRoutes.isCopied?.(file.uri) || isInBuildOutput(layout, file.uri))
    : webRoot.files;
  const { urlSources, origin, sitemapFiles, hasMissingSitemaps, ...listed } = await readUrlSources(files, {
    served: published,
    basePath,
    sitemapUrls,
    urlLists,
    origin: config.origin,
    resolveLiveSitemap: layout.resolveLiveSitemap,
  });
  const routes = [...frameworkRoutes.routes, ...listed.routes];
  const content = published.filter((file) => !sitemapFiles.has(file) && !isSitemapName(file.name));
  const merged = await files.runTask(mergeUrls(urlSources, routes, content));
  const problems = [
    ...(config.problems ?? []),
    ...(frameworkRoutes.problems ?? []),
    ...getWebRootProblems(webRoot, layout),
    ...listed.problems,
  ];
  const isPartial = hasMissingSitemaps || problems.length > 0;
  // Without a framework, the HTML files are the complete site unless server-side scripts generate more pages.
  const isStatic =
    !framework &&
    content.some(({ path }) => path === basePath) &&
    !content.some(({ name }) => isServerScriptName(name));
  let bySource: Map<string, Route> | undefined;
  return {
    ...layout,
    ...merged,
    origin,
    routes,
    findRouteBySource(file) {
      bySource ??= new Map(frameworkRoutes.routes.toReversed().map((route) => [getUriKey(route.source), route]));
      return bySource.get(getUriKey(file));
    },
    files: published,
    subtrees: webRoot.subtrees,
    cname: await readCname(files, [...served.map(({ uri }) => uri), directory]),
    urlSources,
    sitemaps: [...new Set([...sitemapFiles].map((file) => file.path))],
    sourcesDescription: formatUrlSources(
      urlSources,
      frameworkRoutes.routes.length > 0 ? framework : undefined,
      content.length > 0 ? layout : undefined,
    ),
    missingPagesNote:
      framework && isCmsFramework(framework) && urlSources.every(({ pages }) => pages.length === 0)
        ? `${framework.name} keeps its pages in a database. To know them, name a saved sitemap in "site.urls", or check the live site.`
        : undefined,
    problems,
    isPartial,
    isComplete: !isPartial && (frameworkRoutes.isComplete || isStatic || listed.routes.length > 0),
  };
}

export async function readFrameworkRoutes(project: Project, framework: Framework | undefined): Promise<Routes> {
  if (!framework?.readRoutes) return NO_ROUTES;
  try {
    const result = await framework.readRoutes(project);
    return { ...result, routes: await markSitemapPages(project, framework, result.routes) };
  } catch (error) {
    const message = `The routes of ${framework.name} are not known: ${escapeUnprintable(getErrorMessage(error))}.`;
    return { ...NO_ROUTES, problems: [{ message, isHarmless: true }] };
  }
}

async function markSitemapPages(
  project: Project,
  framework: Framework,
  routes: readonly Route[],
): Promise<readonly Route[]> {
  if (!framework.selectSitemapPages || !routes.some(isSitemapRoute)) return routes;
  const pages = routes.filter(({ kind, isPattern }) => kind === "page" && !isPattern);
  const listed = new Set(await framework.selectSitemapPages(project, pages, await framework.readLayout(project)));
  return routes.map((route) => (listed.has(route) ? { ...route, isInSitemap: true } : route));
}

const MAX_CNAME_BYTES = 1024;

async function readCname(files: QueryContext, directories: readonly URI[]): Promise<Site["cname"]> {
  for (const uri of directories.map((directory) => joinUri(directory, "CNAME"))) {
    const host = /\S+/.exec(await readTextOrEmpty(files, uri, MAX_CNAME_BYTES))?.[0];
    if (host) return { host, uri };
  }
  return undefined;
}

type MergedUrls = Pick<
  Site,
  "pages" | "nonPageUrls" | "urls" | "patterns" | "sitemapListedUrls" | "findRouteByUrl" | "getFileUrl"
>;

/** Deduplicates pages. The URL form in a sitemap or URL list takes precedence, then the route's, then the file's. */
function* mergeUrls(
  listings: readonly UrlSource[],
  routes: readonly Route[],
  files: readonly ServedFile[],
): Task<MergedUrls> {
  const listedPages = yield* mergeSorted(listings.map(({ pages }) => pages));
  const listedAssets = yield* mergeSorted(listings.map(({ assets }) => assets));
  const sourceByUrl = new Map<string, Route | ServedFile>();
  const [pages, nonPageUrls, patterns]: [string[], string[], Route[]] = [[], [], []];

  const isKnown = (url: string): boolean =>
    sourceByUrl.has(url) || includesSorted(listedPages, url) || includesSorted(listedAssets, url);
  const hasOnlyFiles = routes.length + listedPages.length === 0;
  const getFileUrl = (path: string): string =>
    hasOnlyFiles || isKnown(path) ? path : (getPathVariants(path).find(isKnown) ?? path);
  const addUrl = (url: string, from: Route | ServedFile, isPage: boolean): void => {
    if (!isKnown(url)) (isPage ? pages : nonPageUrls).push(url);
    if (!sourceByUrl.has(url)) sourceByUrl.set(url, from);
  };
  yield* forEachWithYield(routes, (route) => {
    const { url, kind, isPattern } = route;
    if (!isPattern) addUrl(kind === "page" ? getFileUrl(url) : url, route, kind === "page");
    else if (!sourceByUrl.has(url)) patterns.push(route) && sourceByUrl.set(url, route);
  });
  // Two files are two pages, even where a host would serve both at one URL.
  const fileUrls: string[] = [];
  yield* forEachWithYield(files, ({ isPage, path }) => fileUrls.push(isPage ? getFileUrl(path) : path));
  yield* forEachWithYield(files, (file, index) => addUrl(fileUrls[index] as string, file, file.isPage));

  const pageIndex = new UrlIndex(yield* mergeSorted([listedPages, yield* sortUnique(pages)]));
  const nonPageIndex = new UrlIndex(yield* mergeSorted([listedAssets, yield* sortUnique(nonPageUrls)]));
  const sitemaps = listings.filter(({ isSitemap }) => isSitemap);
  const generatedSitemapUrls = routes.flatMap(({ url, isInSitemap, isPattern }) =>
    isInSitemap && !isPattern ? [url] : [],
  );
  return {
    pages: pageIndex,
    nonPageUrls: nonPageIndex,
    urls: yield* mergeSorted([pageIndex.urls, nonPageIndex.urls]),
    patterns,
    sitemapListedUrls: yield* mergeSorted([
      ...sitemaps.flatMap(({ pages, assets }) => [pages, assets]),
      yield* sortUnique(generatedSitemapUrls),
    ]),
    getFileUrl,
    findRouteByUrl(url) {
      const from = sourceByUrl.get(url);
      if (from && "kind" in from) return { ...from, url };
      const source = (
        from ?? listings.find(({ pages, assets }) => includesSorted(pages, url) || includesSorted(assets, url))
      )?.uri;
      return source && { url, kind: includesSorted(pageIndex.urls, url) ? "page" : "asset", isPattern: false, source };
    },
  };
}

/** Returns the URL paths at which different hosts serve the same page. */
function getPathVariants(path: string): string[] {
  const stem = path.replace(/(?:\/index)?\.html$|\/$/, "");
  return [stem, `${stem}/`, `${stem}.html`, `${stem}/index.html`];
}

function getWebRootProblems({ isOverLimit, unreadable }: WebRoot, { served: [root] }: SiteLayout): Problem[] {
  const problems = unreadable.map(
    ({ uri, reason }): Problem => ({ message: `${formatDirectoryName(uri)} is not used: ${reason}.` }),
  );
  if (!isOverLimit || !root) return problems;
  const limit = formatNumber(limits.webRootFiles);
  const message = `Counts are partial: ${formatDirectoryName(root.uri)} contains more files than the limit of ${limit}.`;
  return [{ message, isHarmless: true }, ...problems];
}

const formatDirectoryName = (uri: URI): string => `${escapeUnprintable(getBasename(uri))}/`;

function formatUrlSources(all: readonly UrlSource[], framework?: Framework, layout?: SiteLayout): string {
  const listings = all.filter(({ pages, assets }) => pages.length + assets.length > 0);
  const formatSourceNames = (isSitemap: boolean, noun: string): string[] => {
    const names = listings.filter((listing) => listing.isSitemap === isSitemap).map(({ name }) => name);
    return names.length > 2 ? [`${formatNumber(names.length)} ${noun}`] : names;
  };
  return formatList(
    [
      ...(framework ? [`the ${framework.name} routes`] : []),
      ...formatSourceNames(true, "sitemaps"),
      ...formatSourceNames(false, "URL lists"),
      ...(layout
        ? [
            `the files in ${formatList([...new Set(layout.served.map(({ uri, kind }) => (kind === "entry-pages" ? "the project directory" : formatDirectoryName(uri))))])}`,
          ]
        : []),
    ],
    Infinity,
  );
}
