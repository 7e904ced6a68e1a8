import { quoteText } from "../../util/text-format.ts";
import { createNamedHole } from "../../util/text-fragments.ts";
import type { RobotsFile } from "../framework.ts";
import type { Project } from "../project.ts";
import type { ConventionalGenerator, RobotsGenerator } from "../toolkit/generators/generator.ts";
import { createResponseRenderer } from "../toolkit/generators/response.ts";
import { findGeneratorFiles } from "../toolkit/generators/route-files.ts";
import { findFirstExistingPath, listMatchingPaths } from "../toolkit/project-paths.ts";
import { CODE_FILE, filterFilesByContent, projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { listNuxtLayers, readNuxtConfig } from "./config.ts";
import { type NuxtRobotsStatus, renderNuxtRobots } from "./robots-module.ts";

const HANDLER_STEMS = ["robots.txt", "robots.txt.get", "robots.txt/index", "robots.txt/index.get"];
/** Locations that older documentation of the module gives, and that it does not read. */
const UNREAD_PATHS = ["assets/_robots.txt", "pages/_robots.txt", "_robots.txt"];

const handlerGenerator: ConventionalGenerator = {
  paths: ["server/routes/robots.txt", "server/routes/robots.txt.get", "src/server/routes/robots.txt"],
  render: createResponseRenderer("default"),
};
const moduleGenerator: ConventionalGenerator = {
  paths: ["nuxt.config"],
  contentPattern: /@nuxtjs\/(?:robots|seo)|nuxt-simple-robots|\brobots\s*:\s*[{[]/,
  overridesStaticFile: true,
  mergesStaticFiles: true,
  render: renderNuxtRobots,
};

export const nuxtGenerators = [handlerGenerator, moduleGenerator];

const CONFIG_REMEDIES: Partial<Record<NuxtRobotsStatus, string>> = {
  unregistered: 'Add "@nuxtjs/robots" to "modules".',
  "under-base-url": '@nuxtjs/robots serves no robots.txt if "app.baseURL" is set. Put the rules in the host\'s own.',
};

const LAYER_MANIFEST = /"main":\s*"[^"]*nuxt\.config/;
const ROBOTS_HOOK = /["'`]robots:(?:config|robots-txt)["'`]/;
const ROBOTS_OPTIONS = /\brobots\s*:\s*[{[]|\bindexable\s*:|@nuxtjs\/(?:robots|seo)/;

/** Finds a hook or a layer that may change what the module serves. */
async function findRuleExtension(project: Project, configFile: string): Promise<string | undefined> {
  const { externalLayer, serverDirectory } = await readNuxtConfig(project);
  if (externalLayer) return externalLayer;
  const plugins = await listMatchingPaths(project, `${serverDirectory}/plugins`, CODE_FILE);
  const layerStems = (await listNuxtLayers(project)).slice(1).map(({ root }) => `${root}/nuxt.config`);
  const layerConfigs = (await findGeneratorFiles(project, layerStems, moduleGenerator)).map(({ path }) => path);
  return [
    ...(await filterFilesByContent(project, [configFile, ...plugins], ROBOTS_HOOK)),
    ...(await filterFilesByContent(project, layerConfigs, ROBOTS_OPTIONS)),
  ][0];
}

/** Creates a generator whose output ends in a hole, which is named after `extensionPath`. */
const createExtendedGenerator = (extensionPath: string): RobotsGenerator => ({
  ...moduleGenerator,
  contentPattern: undefined,
  async render(files, file, text) {
    const rendering = await renderNuxtRobots(files, file, text);
    return { ...rendering, fragments: [...(rendering?.fragments ?? []), createNamedHole(file, extensionPath)] };
  },
});

export async function findNuxtRobots(project: Project): Promise<RobotsFile[]> {
  const { file, robots, serverDirectory } = await readNuxtConfig(project);
  const { status, mergedPaths } = robots;
  const mergedPath = await findFirstExistingPath(project, ...(mergedPaths ?? []));
  const remedy = mergedPath
    ? `@nuxtjs/robots merges only ${quoteText(mergedPath)}. Move the rules there.`
    : mergedPaths?.length
      ? `@nuxtjs/robots does not read this path. Move the file to ${quoteText(mergedPaths.find((path) => path.endsWith("/_robots.txt")) ?? mergedPaths[0] ?? "")}.`
      : 'No module merges this file. Move it to "public/robots.txt".';
  const unmergedPaths = [...(mergedPaths ?? []), "public/_robots.txt", ...UNREAD_PATHS];
  const isInactive = status === "disabled" || status === "under-base-url";
  const extension = file && !isInactive ? await findRuleExtension(project, file) : undefined;
  // The application that extends a layer may load the module for it.
  const isLayer =
    /\/layers?(?:\/|$)/.test(project.directory.path) ||
    (await projectFileMayMatchPattern(project, "package.json", LAYER_MANIFEST));
  const configEntry = extension
    ? { generator: createExtendedGenerator(extension) }
    : { generator: moduleGenerator, remedy: isLayer ? undefined : CONFIG_REMEDIES[status] };
  const handlerStems = HANDLER_STEMS.map((stem) => `${serverDirectory}/routes/${stem}`);
  return [
    ...(file ? [{ path: file, ...configEntry }] : []),
    ...(mergedPath ? [{ path: mergedPath }] : []),
    ...(await findGeneratorFiles(project, handlerStems, handlerGenerator)),
    ...unmergedPaths.map((path) => ({ path, remedy: mergedPaths && remedy })),
  ];
}
