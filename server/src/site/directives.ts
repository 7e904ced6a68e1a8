import { isAlwaysMet } from "../directives/conditions.ts";
import type { NoindexDirective } from "../directives/noindex-directive.ts";
import type { DirectiveTarget, ProvidedDirectives } from "../frameworks/directive-provider.ts";
import type { Problem } from "../frameworks/framework.ts";
import { Project } from "../frameworks/project.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { directiveProviders } from "./directive-providers.ts";
import { findServingRoute } from "./serving-route.ts";
import type { Site } from "./site.ts";
import { createProbePaths } from "./urls/route-pattern.ts";

/** A directive that is served in production for every value of the unknowns, with the URLs that have it. */
export interface NoindexUse {
  readonly directive: NoindexDirective;
  /** Known URLs and route patterns. */
  readonly urls: readonly string[];
  /** Paths that have the directive and are not known URLs, derived from the path patterns of headers. */
  readonly samplePaths: readonly string[];
}

/** The directives of a site, from all providers. Checks read a URL's directives through `getUrlState`. */
export interface SiteDirectives {
  readonly providers: readonly ProvidedDirectives[];
  readonly uses: readonly NoindexUse[];
  readonly problems: readonly Problem[];
}

export interface UrlDirectives extends Pick<DirectiveTarget, "route"> {
  readonly directives: readonly NoindexDirective[];
  /** False if a source that was not read may set another directive. */
  readonly isComplete: boolean;
}

export async function loadSiteDirectives(files: QueryContext, site: Site): Promise<SiteDirectives> {
  const providers: ProvidedDirectives[] = [];
  const project = await Project.load(files, site.directory);
  for (const provider of directiveProviders) {
    const provided = await project?.memoize(provider, site);
    if (provided) providers.push(provided);
  }
  return files.runTask(indexDirectives(site, providers));
}

/** Looks up the directives of each known URL, and groups the URLs by directive. */
export function* indexDirectives(site: Site, providers: readonly ProvidedDirectives[]): Task<SiteDirectives> {
  const activeProviders = providers.filter(({ hasDirectives }) => hasDirectives);
  const uses = new Map<string, { directive: NoindexDirective; urls: string[]; samplePaths: string[] }>();
  const visitUrl = (url: string, listName: "urls" | "samplePaths"): void => {
    const { directives } = getUrlDirectives(site, activeProviders, url);
    for (const [key, group] of directives.length > 0 ? Map.groupBy(directives, getDirectiveKey) : []) {
      if (!isAlwaysMet(group.map(({ conditions }) => conditions))) continue;
      const use = uses.get(key) ?? { directive: group[0] as NoindexDirective, urls: [], samplePaths: [] };
      use[listName].push(url);
      uses.set(key, use);
    }
  };
  if (activeProviders.length > 0) {
    const hasHeaders = activeProviders.some(({ kind }) => kind === "header");
    yield* forEachWithYield(hasHeaders ? site.urls : site.pages.urls, (url) => visitUrl(url, "urls"));
    yield* forEachWithYield(site.patterns, ({ url }) => visitUrl(url, "urls"));
    const samplePaths = [getHomePath(site), ...activeProviders.flatMap(({ samplePaths = [] }) => samplePaths)];
    for (const path of new Set(samplePaths)) if (!site.findRouteByUrl(path)) visitUrl(path, "samplePaths");
  }
  return { providers, uses: [...uses.values()], problems: providers.flatMap(({ problems = [] }) => problems) };
}

export const getHomePath = (site: Site): string => site.getFileUrl(`${site.config.basePath ?? ""}/`);

const getDirectiveKey = ({ uri, line, span, userAgent }: NoindexDirective): string =>
  `${line} ${span.start} ${userAgent} ${uri}`;

/** Returns the directives of `url` for all crawlers. `url` is a request path or one of the site's route patterns. */
export function getUrlDirectives(site: Site, providers: readonly ProvidedDirectives[], url: string): UrlDirectives {
  const route = findServingRoute(site, url);
  const path = route?.isPattern && route.url === url ? createProbePaths(url)[0] : url.split("?", 1)[0];
  const directives: NoindexDirective[] = [];
  let [isMarkupKnown, areHeadersKnown] = [route !== undefined && route.kind !== "page", true];
  for (const provider of providers) {
    const provided = provider.getDirectives({ path: path as string, route });
    if (provider.kind === "header") areHeadersKnown &&= provided !== undefined;
    else isMarkupKnown ||= provided !== undefined;
    if (provided) directives.push(...provided);
  }
  return { route, directives, isComplete: isMarkupKnown && areHeadersKnown };
}
