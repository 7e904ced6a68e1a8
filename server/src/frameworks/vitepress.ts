import { compile, match, parse } from "path-to-regexp";
import type { StaticModule } from "../evaluator/evaluate-file.ts";
import { getParentUri } from "../util/uris.ts";
import type { Framework, Layout, Routes } from "./framework.ts";
import { Project } from "./project.ts";
import type { Data } from "./toolkit/data.ts";
import { pickKeys } from "./toolkit/data.ts";
import type { DataConfig } from "./toolkit/data-file.ts";
import {
  createGlobMatcher,
  forEachTimeSliced,
  joinPaths,
  listEntryNames,
  listProjectFiles,
} from "./toolkit/project-paths.ts";
import { RouteList } from "./toolkit/route-list.ts";
import { createPlaceholder } from "./toolkit/route-path.ts";
import { parseSiteUrl } from "./toolkit/site-url.ts";
import { CODE_FILE, readCodeConfig } from "./toolkit/source-code.ts";

const CONFIG_DIRECTORY = /^\.vitepress$/;
/** Files that make a directory a site of its own, whatever its subdirectories contain. */
const OTHER_SITE_MARKER = /^(?:\.vitepress|index\.html|(?:next|nuxt|astro|svelte)\.config\.\w+)$/;

/** https://vitepress.dev/guide/routing */
export const vitePress: Framework = {
  name: "VitePress",
  async isUsedBy(project) {
    if (!project.hasEntry(CONFIG_DIRECTORY)) return (await findNestedRoot(project)) !== undefined;
    const parentUri = getParentUri(project.directory);
    const parent = parentUri && (await Project.load(project.files, parentUri));
    return !parent || (await findNestedRoot(parent)) !== project.name;
  },
  readLayout: readVitePressLayout,
  readRoutes: readVitePressRoutes,
  selectSitemapPages: async (project, pages) =>
    (await readVitePressConfig(project)).data.get("listsAllPages").flag ? pages : [],
};

function extractVitePressSettings(module: StaticModule): unknown {
  const config = module.getExport("default").resolveConfig();
  return {
    ...pickKeys(config, "base", "srcDir", "outDir", "srcExclude", "cleanUrls", "rewrites"),
    hostname: pickKeys(config.get("sitemap"), "hostname").hostname,
    listsAllPages: config.get("sitemap", "transformItems").isAbsent,
    locales: config.get("locales").getKeys(),
  };
}

/** `path` is the config file. All paths are relative to the project. */
interface VitePressConfig extends DataConfig {
  readonly path: string;
  readonly srcDir: string;
  readonly outDir: string;
}

/** Finds the subdirectory with a `.vitepress` whose `srcDir` is outside it. Its parent then contains the whole site. */
async function findNestedRoot(project: Project): Promise<string | undefined> {
  if (project.hasEntry(OTHER_SITE_MARKER) || !(project.dependsOn("vitepress") || project.hasEntry(/^index\.md$/)))
    return undefined;
  for (const { name, kind } of project.entries) {
    if (kind !== "folder" || /^\.|^node_modules$/.test(name) || !(await project.readEntryKind(`${name}/.vitepress`)))
      continue;
    const [firstSegment] = (await readConfigInRoot(project, name)).srcDir.split("/");
    if (firstSegment !== name && firstSegment !== "..") return name;
  }
  return undefined;
}

const readVitePressConfig = async (project: Project): Promise<VitePressConfig> =>
  readConfigInRoot(project, (await findNestedRoot(project)) ?? ".");

async function readConfigInRoot(project: Project, root: string): Promise<VitePressConfig> {
  const configDirectory = joinPaths(root, ".vitepress");
  const listConfigPaths = async (directory: string, pattern: RegExp): Promise<string[]> =>
    (await listEntryNames(project, directory))
      .filter((name) => pattern.test(name))
      .map((name) => `${directory}/${name}`);
  const [path] = [
    ...(await listConfigPaths(configDirectory, /^config\.m?[jt]s$/)),
    ...(await listConfigPaths(`${configDirectory}/config`, /^index\.m?[jt]s$/)),
  ];
  const { data, problems } = await readCodeConfig(project, path, extractVitePressSettings);
  return {
    data,
    problems,
    path: path ?? configDirectory,
    srcDir: joinPaths(root, data.get("srcDir").text ?? "."),
    outDir: joinPaths(root, data.get("outDir").text ?? ".vitepress/dist"),
  };
}

/** If `base` is unresolved, the base path is taken from `sitemap.hostname`. */
const getConfiguredSiteUrl = (config: Data): ReturnType<typeof parseSiteUrl> =>
  parseSiteUrl(config.get("hostname").text, config.get("base").exists ? config.get("base").text : "/");

async function readVitePressLayout(project: Project): Promise<Layout> {
  const { data, problems, path, srcDir, outDir } = await readVitePressConfig(project);
  return {
    served: [joinPaths(srcDir, "public")],
    outputs: [outDir],
    sources: [".vitepress", srcDir],
    ...getConfiguredSiteUrl(data),
    configPath: CODE_FILE.test(path) ? path : undefined,
    locales: data.get("locales").texts.filter((code) => code !== "root"),
    problems,
  };
}

async function readVitePressRoutes(project: Project): Promise<Routes> {
  const { data: config, path: configPath, srcDir: root } = await readVitePressConfig(project);
  const list = new RouteList(project, getConfiguredSiteUrl(config));
  await list.requireDirectory(root, "srcDir", configPath);
  const isExcluded = await createGlobMatcher([
    ...config.get("srcExclude").texts.map((glob) => joinPaths(glob)),
    "**/dist/**",
  ]);
  const rewrite = createPathRewriter(config.get("rewrites"));
  const urlSuffix = config.get("cleanUrls").flag ? "" : ".html";
  if (config.hasUnknown) list.markIncomplete();

  await forEachTimeSliced(project, await listProjectFiles(project, root), (path) => {
    if (!path.endsWith(".md") || path.startsWith("public/") || isExcluded(path)) return;
    const stem = rewrite(path)
      .slice(0, -".md".length)
      .replace(/\[(\w+)\]/g, (_, name) => createPlaceholder(name));
    const source = project.resolveUri(`${root}/${path}`);
    if (stem !== "404")
      list.addPage(/(?:^|\/)index$/.test(stem) ? stem.slice(0, -"index".length) : stem + urlSuffix, source);
  });
  list.addEndpoint("404.html", project.resolveUri(configPath));
  if (config.get("hostname").exists) list.addEndpoint("sitemap.xml", project.resolveUri(configPath));
  return list.toRoutes();
}

/** More parameters would allow excessive regex backtracking on a path that does not match. */
const MAX_PARAMETER_COUNT = 4;

/** Applies the first matching rule with path-to-regexp, as VitePress does. */
function createPathRewriter(rewrites: Data): (path: string) => string {
  const rules = rewrites.entries.flatMap(([from, { text: to }]) =>
    to && parse(from).filter((token) => typeof token !== "string").length <= MAX_PARAMETER_COUNT
      ? { matchPath: match(from), formatPath: compile(`/${to}`, { validate: false }) }
      : [],
  );
  return (path) => {
    for (const { matchPath, formatPath } of rules) {
      const result = matchPath(path);
      if (result) return formatPath(result.params).slice(1);
    }
    return path;
  };
}
