import { getFileName } from "../data/file-names.ts";
import { locateSourceSpan, type SourceLine } from "../directives/noindex-directive.ts";
import type { MiddlewareResult } from "../frameworks/framework.ts";
import { Project } from "../frameworks/project.ts";
import type { RedirectRule } from "../hosting/host.ts";
import { readRedirectRules } from "../hosting/registry.ts";
import { splitUrl } from "../robots/matching/url.ts";
import { quoteText } from "../util/text-format.ts";
import { getBasename, getRelativePath } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { readFrameworkRoutes } from "./load-site.ts";
import type { Site, SiteLayout } from "./site.ts";
import { getSiteSitemapPaths } from "./sitemap-paths.ts";
import { matchesRoute } from "./urls/route-pattern.ts";

/** A host's rule or middleware that handles an anonymous request for `path` before the site's own file does. */
export interface Interception extends SourceLine {
  readonly path: string;
  /**
   * `lost`: the response is never such a file. `replaced`: it comes from another URL, which may serve one.
   * `uncertain`: the request may pass.
   */
  readonly outcome: "lost" | "replaced" | "uncertain";
  readonly isMiddleware: boolean;
  /** A clause that follows the file's name, such as `redirects /robots.txt to "/login"`. */
  readonly action: string;
}

type Outcome = Interception["outcome"] | "served";

/** A path that may serve a robots.txt or a sitemap. */
const FILE_DESTINATION = /robots|sitemap|\.(?:txt|xml|gz|php)$|^\/(?:api\/(?!auth\/)|\.netlify\/)/i;
const FINAL_PLACEHOLDER = /\/?(?::[a-z]\w*[*+?]?|\$\d)$/i;

const readSiteRedirectRules = async (project: Project, site: SiteLayout): Promise<readonly RedirectRule[]> =>
  (await readRedirectRules(project, { ...site, origin: site.config.origin, routes: [] })).rules;

/** Returns undefined if a request for `path` reaches the site's own routing. Call it through `memoize`. */
export async function findInterception(
  files: QueryContext,
  site: SiteLayout,
  path: string,
  hasFile: boolean,
): Promise<Interception | undefined> {
  const project = await Project.load(files, site.directory);
  if (!project) return undefined;
  const rules = await project.memoize(readSiteRedirectRules, site);
  const results = [matchRules(rules, path, hasFile), await site.framework?.evaluateMiddleware?.(project, path)];
  const interceptions: Interception[] = [];
  for (const [index, result] of results.entries()) {
    const isMiddleware = index > 0;
    const outcomes = new Set<Outcome>();
    for (const response of result?.responses ?? []) {
      if (!response || response.kind === "next") outcomes.add(response ? "served" : "uncertain");
      else outcomes.add(await classifyDestination(project, site, path, response.destination, isMiddleware));
    }
    const [first = "served"] = outcomes;
    const outcome = outcomes.size > 1 ? "uncertain" : first;
    if (!result || outcome === "served") continue;
    const [response] = result.responses;
    const action =
      outcome === "uncertain" || !response
        ? `may answer ${path}`
        : `${response.kind}s ${path}${response.destination ? ` to ${quoteText(response.destination)}` : ""}`;
    interceptions.push({ ...locateSourceSpan(result.span), path, outcome, isMiddleware, action });
  }
  return interceptions.find(({ outcome }) => outcome !== "uncertain") ?? interceptions[0];
}

const MAX_SITEMAP_COUNT = 5;

/** Finds the sitemaps that no request reaches, among those with the shortest paths. Call it through `memoize`. */
export async function findLostSitemaps(files: QueryContext, site: Site): Promise<Interception[]> {
  const paths = getSiteSitemapPaths(site).sort((a, b) => a.length - b.length);
  const lost: Interception[] = [];
  for (const path of site.resolveLiveSitemap ? [] : paths.slice(0, MAX_SITEMAP_COUNT)) {
    const interception = await files.memoize(findInterception, site, path, true);
    if (interception?.outcome === "lost") lost.push(interception);
  }
  return lost;
}

function matchRules(rules: readonly RedirectRule[], path: string, hasFile: boolean): MiddlewareResult | undefined {
  const matching = rules.filter((rule) => rule.matchesPath(path));
  // A rule that yields to the file still ends the host's search.
  const certainIndex = matching.findIndex(({ conditions }) => conditions.length === 0);
  const rule = matching[certainIndex];
  if (!rule || (hasFile && !rule.overridesFiles)) return undefined;
  // The layout of a Next.js site already has the destination of such a rewrite as a robots source.
  if (path === "/robots.txt" && rule.kind === "rewrite" && getBasename(rule.span.file).startsWith("next.config"))
    return undefined;
  const responses = matching.slice(0, certainIndex + 1).map(({ kind, destination, overridesFiles }) => {
    // The value of a placeholder is known only where it stands for the whole path.
    const expanded = path.lastIndexOf("/") === 0 ? destination?.replace(FINAL_PLACEHOLDER, path) : destination;
    const hasPlaceholder = /(?<!^https?):[a-z]|\$\d/i.test(expanded ?? "");
    return (overridesFiles || !hasFile) && !hasPlaceholder ? { kind, destination: expanded } : undefined;
  });
  return { span: rule.span, responses };
}

async function classifyDestination(
  project: Project,
  site: SiteLayout,
  path: string,
  destination: string | undefined,
  isMiddleware: boolean,
): Promise<Outcome> {
  if (destination === undefined) return "uncertain";
  const isExternal = /^(?:https?:)?\/\//i.test(destination);
  const target = (isExternal ? (splitUrl(destination)?.path ?? "/") : destination).replace(/[?#].*/s, "");
  // Another host with the same path is usually the site's canonical one.
  if (path.endsWith(target) && getFileName(target)) return "served";
  const mayServeFile = FILE_DESTINATION.test(target);
  // A host's rule may move the whole site, and Apache appends the rest of the path to the destination.
  if (isExternal) return isMiddleware && !mayServeFile ? "lost" : "replaced";
  // An added prefix, such as a locale, is checked against the routes of a framework that serves nothing else.
  if (mayServeFile && !(site.framework?.evaluateMiddleware && target.endsWith(path))) return "replaced";

  const { routes } = await project.memoize(readFrameworkRoutes, site.framework);
  const hasHandler = routes.some(
    ({ url, kind }) =>
      kind !== "page" &&
      !url.includes("/auth/") &&
      (matchesRoute(url, target) || (target.includes("*") && url !== path && url.endsWith(path))),
  );
  if (hasHandler) return "replaced";
  if (!mayServeFile) return "lost";
  // A general rule, such as a fallback to the home page, does not serve the file.
  const rules = await project.memoize(readSiteRedirectRules, site);
  if (rules.some((rule) => rule.matchesPath(target) && !rule.matchesPath("/~"))) return "replaced";
  for (const { uri } of site.served)
    if (await project.readEntryKind(`${getRelativePath(site.directory, uri)}${target}`)) return "replaced";
  return "lost";
}
