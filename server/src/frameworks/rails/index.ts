import type { Framework } from "../framework.ts";
import { listEntryNames } from "../toolkit/project-paths.ts";
import { findRobotsView } from "../toolkit/server-routes/robots-view.ts";
import { findRobotsTemplates } from "../toolkit/server-templates.ts";
import { readRailsRoutes } from "./routes.ts";

const TEXT_VIEW_EXTENSIONS = ["text.erb", "txt.erb", "erb", "text", "txt"];

export const rails: Framework = {
  name: "Rails",
  isUsedBy: async (project) =>
    (project.hasEntry(/^config\.ru$/) && project.hasEntry(/^public$/)) ||
    (await project.readEntryKind("config/routes.rb")) === "file",
  async readLayout(project) {
    const routed = await findRobotsView(project, readRailsRoutes, (view) =>
      TEXT_VIEW_EXTENSIONS.map((extension) => `app/views/${view}.${extension}`),
    );
    const views = (await listEntryNames(project, "app/views")).map((name) => `app/views/${name}`);
    const robots = routed.length > 0 ? routed : await findRobotsTemplates(project, ["public", ...views]);
    return { served: ["public"], robots };
  },
  readRoutes: (project) => project.memoize(readRailsRoutes),
};
