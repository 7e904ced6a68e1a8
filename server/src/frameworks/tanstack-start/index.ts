import type { Framework } from "../framework.ts";
import { readViteConfig } from "../toolkit/vite-config.ts";
import { readTanStackConfig } from "./config.ts";
import { findTanStackRobots, tanStackGenerator } from "./robots.ts";
import { readTanStackRoutes } from "./routes.ts";

const PACKAGES = ["@tanstack/react-start", "@tanstack/solid-start", "@tanstack/vue-start", "@tanstack/start"];

export const tanStackStart: Framework = {
  name: "TanStack Start",
  // A library that is written for TanStack Start depends on it too, but has no bundler config for an application.
  isUsedBy: (project) => project.dependsOn(...PACKAGES) && project.hasEntry(/^(?:vite|rsbuild|app)\.config\./),
  async readLayout(project) {
    const config = await readTanStackConfig(project);
    const { srcDirectory, routesDirectory, origin, basePath, problems } = config;
    const robots = await findTanStackRobots(project, config);
    const { served, outDir } = await readViteConfig(project);
    const outputs = [".output/public", `${outDir}/client`];
    const sources = [srcDirectory, routesDirectory];
    return { served, outputs, robots, sources, origin, basePath, configPath: config.file, problems };
  },
  readRoutes: readTanStackRoutes,
  generators: [tanStackGenerator],
};
