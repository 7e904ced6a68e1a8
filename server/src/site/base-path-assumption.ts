import type { StaticModule } from "../evaluator/evaluate-file.ts";
import { Project } from "../frameworks/project.ts";
import { evaluateProjectFile, findConfigFile } from "../frameworks/toolkit/source-code.ts";
import { quoteText } from "../util/text-format.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import type { SiteLayout } from "./site.ts";

/** The options that set a base path, in a config or in the argument of a framework's Vite plugin. */
const BASE_PATH_OPTIONS =
  "base basePath baseUrl basename pathPrefix app.baseURL router.base router.basepath paths.base kit.paths.base vite.base server.baseURL tanstackStart.router.basepath";
const FRAMEWORK_PLUGIN = /^(?:sveltekit|tanstackStart|vitePlugin)$/;

function findUnknownBasePathOption(module: StaticModule): string | undefined {
  const configs = [
    module.getExport("default").resolveConfig(),
    // Eleventy also takes its options from this export.
    module.getExport("config"),
    ...module.getCalls().flatMap(({ name, args }) => (FRAMEWORK_PLUGIN.test(name) ? args : [])),
  ];
  return BASE_PATH_OPTIONS.split(" ").find((option) => {
    const names = option.split(".");
    return configs.some((config) => {
      const [owner, value] = [config.get(...names.slice(0, -1)), config.get(...names)];
      return owner.getKeys().includes(names.at(-1) as string) && value.isTruthy !== false && value.text === undefined;
    });
  });
}

/** A sentence for the user, if a config sets a base path of unknown value. Call it through `files.memoize`. */
export async function describeBasePathAssumption(files: QueryContext, site: SiteLayout): Promise<string | undefined> {
  const project = site.framework && !site.config.basePath && (await Project.load(files, site.directory));
  if (!project) return undefined;
  // In a project without a build's output, Vite's `base` locates only a server's assets.
  const defaultStems = site.config.outputs?.length ? ["svelte.config", "vite.config"] : [];
  const stemPaths = (site.framework?.configStems ?? defaultStems).map((stem) => findConfigFile(project, stem));
  for (const path of site.config.configPath ? [site.config.configPath] : stemPaths) {
    const { value: option } = await evaluateProjectFile(project, path, findUnknownBasePathOption);
    if (path && option)
      return `Assumed that the site has no base path: ${quoteText(option)} in ${quoteText(path)} is unknown. If a variable sets it in production, set site.env in robots-lens.json.`;
  }
  return undefined;
}
