import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import type { Route } from "../framework.ts";
import type { Project } from "../project.ts";
import {
  type Declaration,
  getPageSourcePaths,
  INHERITED,
  provideChainDirectives,
  readDeclaration,
  readMetaDescriptor,
} from "../toolkit/directive-values.ts";
import { joinPaths, listEntryNames, listMatchingFiles, stripExtension } from "../toolkit/project-paths.ts";
import { CODE_FILE, evaluateProjectFile } from "../toolkit/source-code.ts";
import { reactRouter, readReactRouterConfig } from "./index.ts";
import { extractRouteConfig } from "./route-config.ts";

const META_CONTENT_PATTERN =
  /\bexport\s+(?:const|let|var|function)\s+meta\b|\bexport\s*(?:(?:const|let|var)\s*)?\{[^}]*\bmeta\b|\bexport\s*\*/;

/** https://reactrouter.com/start/framework/route-module#meta */
export const provideReactRouterDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== reactRouter) return undefined;
  return provideChainDirectives(
    project,
    await readReactRouterChains(project, routes),
    extractMeta,
    META_CONTENT_PATTERN,
  );
};

/** Maps each page to its route modules, outermost first. */
export async function readReactRouterChains(
  project: Project,
  routes: readonly Route[],
): Promise<Map<string, string[]>> {
  const { app } = await readReactRouterConfig(project);
  const names = (await listEntryNames(project, app)).filter((name) => CODE_FILE.test(name));
  const findAppFile = (stem: string): string | undefined =>
    names.filter((name) => stripExtension(name) === stem).map((name) => joinPaths(app, name))[0];
  const config = (await evaluateProjectFile(project, findAppFile("routes"), extractRouteConfig)).value;
  const configuredParents = new Map(
    Array.from(config?.parentsByFile ?? [], ([file, parents]) => [
      joinPaths(app, file),
      parents.map((parent) => joinPaths(app, parent)),
    ]),
  );
  const directory = joinPaths(app, config?.directories[0]?.directory ?? "routes");
  const fileById = new Map(
    (await listMatchingFiles(project, directory, CODE_FILE)).map((file) => [getRouteId(file), `${directory}/${file}`]),
  );
  /** With file routes, the parents are the routes whose ID is a prefix of the page's. */
  const findFileParents = (page: string): string[] =>
    getRouteId(page.slice(directory.length + 1))
      .split(".")
      .flatMap((_, index, segments) => fileById.get(segments.slice(0, index).join(".")) ?? []);

  const root = findAppFile("root");
  return new Map(
    getPageSourcePaths(project, routes).map((page) => [
      page,
      [...(root ? [root] : []), ...(configuredParents.get(page) ?? findFileParents(page)), page],
    ]),
  );
}

const getRouteId = (file: string): string =>
  stripExtension(file)
    .replace(/\/(?:route|_layout)$/, "")
    .replace(/\+?\//g, ".");

/** The innermost route that exports `meta` replaces all descriptors of the outer ones. */
function extractMeta(module: StaticModule): Declaration {
  const meta = module.getExport("meta");
  if (meta.isAbsent) return INHERITED;
  const descriptors = meta.isArray ? meta : meta.call(module.createUnknown("args"));
  return readDeclaration(descriptors, "meta", (_, items) => items.flatMap((item) => readMetaDescriptor(item) ?? []));
}
