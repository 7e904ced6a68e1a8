import type { Framework } from "../framework.ts";
import { getAncestorDirectories } from "../toolkit/project-paths.ts";
import { readPythonLayout } from "../toolkit/python-layout.ts";
import { findRobotsView } from "../toolkit/server-routes/robots-view.ts";
import { readDjangoRoutes } from "./routes.ts";

export const django: Framework = {
  name: "Django",
  isUsedBy: (project) => project.hasEntry(/^manage\.py$/),
  async readLayout(project) {
    const apps = project.entries
      .filter(({ name, kind }) => kind === "folder" && /^(?!node_modules$|templates$|static$)\w+$/.test(name))
      .map(({ name }) => `${name}/`);
    const routed = await findRobotsView(project, readDjangoRoutes, (view = "robots.txt", routesPath = "") =>
      [...getAncestorDirectories(routesPath), ...apps].map((directory) => `${directory}templates/${view}`),
    );
    const layout = await readPythonLayout(project, apps);
    return routed.length > 0 ? { ...layout, robots: routed } : layout;
  },
  readRoutes: (project) => project.memoize(readDjangoRoutes),
};
