import { getRelativePath } from "../../../util/uris.ts";
import type { RobotsFile, Routes } from "../../framework.ts";
import type { Project } from "../../project.ts";

const ROBOTS_URL = /^\/robots\.(?:txt|:format)$/;

/**
 * Finds the template that the project's route for /robots.txt renders. `listCandidates` gives its possible paths from
 * the view's name, if the route declares one, and the path of the routes file.
 */
export async function findRobotsView(
  project: Project,
  readRoutes: (project: Project) => Promise<Routes>,
  listCandidates: (view: string | undefined, routesPath: string) => string[] | Promise<string[]>,
): Promise<RobotsFile[]> {
  // The web server answers with a static file before the application sees the request.
  if (await project.readEntryKind("public/robots.txt")) return [];
  const route = (await project.memoize(readRoutes)).routes.find(({ url }) => ROBOTS_URL.test(url));
  if (!route) return [];
  for (const path of await listCandidates(route.view, getRelativePath(project.directory, route.source) ?? ""))
    if ((await project.readEntryKind(path)) === "file") return [{ path, isTemplate: true }];
  return [];
}
