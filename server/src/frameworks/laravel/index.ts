import type { Framework } from "../framework.ts";
import { listEntryNames } from "../toolkit/project-paths.ts";
import { findRobotsView } from "../toolkit/server-routes/robots-view.ts";
import { findRobotsTemplates } from "../toolkit/server-templates.ts";
import { readLaravelRoutes } from "./routes.ts";

const VIEWS_DIRECTORY = "resources/views";

export const laravel: Framework = {
  name: "Laravel",
  isUsedBy: (project) => project.hasEntry(/^artisan$/),
  async readLayout(project) {
    const routed = await findRobotsView(project, readLaravelRoutes, async (view) => {
      // A controller's view is found by its conventional name.
      const views = view ? [view] : (await listEntryNames(project, VIEWS_DIRECTORY)).map((name) => `${name}.robots`);
      return views.map((name) => `${VIEWS_DIRECTORY}/${name.replaceAll(".", "/")}.blade.php`);
    });
    const robots = routed.length > 0 ? routed : await findRobotsTemplates(project, ["public", VIEWS_DIRECTORY]);
    return { served: ["public"], robots };
  },
  readRoutes: (project) => project.memoize(readLaravelRoutes),
};
