import { limits } from "../../../data/limits.ts";
import { iterateTimeSliced, listMatchingPaths } from "../project-paths.ts";
import type { RouteList } from "../route-list.ts";
import type { RoutePath } from "../route-path.ts";
import { expandRouterPath, joinRoutePath } from "../route-path.ts";
import { parseSiteUrl } from "../site-url.ts";
import { CODE_FILE, filterFilesByContent } from "../source-code.ts";
import type { RouteTableEntry } from "./entries.ts";
import type { ClientRouter, RouterCode, RouteTable } from "./routers.ts";

const NON_APPLICATION_FILE = /\.(?:test|spec|stories|d)\.\w+$|(?:^|\/)(?:__\w+__|tests?|testing)\//;

/**
 * Adds the pages of the client-side routers that the project depends on. The list is always incomplete, because the
 * host serves the application for every URL. Each path is added under each of `prefixes`, unless the router sets a base
 * path.
 */
export async function addTableRoutes(
  routeList: RouteList,
  directory: string,
  routers: readonly ClientRouter[],
  prefixes: readonly RoutePath[],
): Promise<void> {
  routeList.markIncomplete();
  const { project } = routeList;
  for (const router of routers.filter(({ packages }) => project.dependsOn(...packages))) {
    const code: RouterCode[] = [];
    const paths = await listMatchingPaths(project, directory, CODE_FILE, NON_APPLICATION_FILE);
    for (const file of (await filterFilesByContent(project, paths, router.contentPattern)).slice(0, limits.codeFiles)) {
      const routerCode = await routeList.evaluateFile(file, router.extractRoutes);
      if (routerCode) code.push(routerCode);
    }
    if (code.some(({ usesHash }) => usesHash)) continue;
    const base = parseSiteUrl(undefined, code.find(({ base }) => base)?.base).basePath;
    for await (const { path, entry } of iterateTimeSliced(
      project,
      iterateTablePages(code.flatMap(({ tables }) => tables)),
    )) {
      for (const prefix of base ? [base] : prefixes)
        routeList.addRoute(path === "/" ? `${prefix}/` : prefix + path, "page", entry.source);
    }
  }
}

/** Such as `*` or `:rest(.*)`, at the end of a path. */
const CATCH_ALL = /(?:^|\/)(?:\*\*?|:\w+\(\.\*\)\*?)$/;

interface TablePage {
  readonly path: RoutePath;
  readonly entry: RouteTableEntry;
}

function* iterateTablePages(tables: readonly RouteTable[]): Generator<TablePage> {
  const collectMounts = (entries: readonly RouteTableEntry[]): string[] =>
    entries.flatMap(({ mounts, children }) => [...mounts, ...collectMounts(children)]);
  const mounted = new Set(collectMounts(tables.flatMap(({ entries }) => entries)));

  /** An absolute path is resolved against `root`. `unvisitedTables` excludes the ancestor tables, to prevent cycles. */
  function* walkEntries(
    entries: readonly RouteTableEntry[],
    root: RoutePath,
    parent: RoutePath,
    unvisitedTables: readonly RouteTable[],
  ): Generator<TablePage> {
    for (const entry of entries) {
      const mountedTables = unvisitedTables.filter(({ names }) => names.some((name) => entry.mounts.includes(name)));
      const remainingTables = unvisitedTables.filter((table) => !mountedTables.includes(table));
      for (const rawPath of entry.paths) {
        const stem = rawPath.replace(CATCH_ALL, "");
        const hasChildRoutes = entry.children.length + mountedTables.length > 0;
        // A bare catch-all is the "not found" page. A catch-all with child routes is only their mount point.
        const isPage = entry.isPage && (stem === rawPath || (stem !== "" && !hasChildRoutes));
        for (const variant of expandRouterPath(hasChildRoutes ? stem : rawPath)) {
          const path = joinRoutePath(rawPath.startsWith("/") ? root : parent, variant);
          // The home page exists even if it only redirects.
          if (isPage || (path === "/" && stem === rawPath)) yield { path, entry };
          yield* walkEntries(entry.children, root, path, remainingTables);
          for (const table of mountedTables) yield* walkEntries(table.entries, path, path, remainingTables);
        }
      }
    }
  }
  for (const { entries, names, isStandalone } of tables) {
    if (isStandalone && !names.some((name) => mounted.has(name))) yield* walkEntries(entries, "/", "/", tables);
  }
}
