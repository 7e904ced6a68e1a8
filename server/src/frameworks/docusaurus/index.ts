import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { Framework, Layout, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data, pickKeys } from "../toolkit/data.ts";
import type { DataConfig } from "../toolkit/data-file.ts";
import { joinPaths } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { joinRoutePath } from "../toolkit/route-path.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { readCodeConfig } from "../toolkit/source-code.ts";
import { addDocusaurusBlogRoutes } from "./blog.ts";
import { addDocusaurusDocsRoutes } from "./docs.ts";
import { DOCUSAURUS_MARKDOWN_FILE, listIncludedFiles, type PluginContext, readPublishedPages } from "./plugin.ts";
import { filterByDocusaurusSitemap } from "./sitemap.ts";

const CONFIG_NAME = /^docusaurus\.config\.[cm]?[jt]s$/;

/** https://docusaurus.io/docs/advanced/routing */
export const docusaurus: Framework = {
  name: "Docusaurus",
  configStems: ["docusaurus.config"],
  isUsedBy: (project) => project.hasEntry(CONFIG_NAME),
  readLayout: readDocusaurusLayout,
  readRoutes: readDocusaurusRoutes,
  async selectSitemapPages(project, pages) {
    const plugins = getDocusaurusPlugins((await readDocusaurusConfig(project)).data);
    const [, options] = plugins.find(([name]) => name === "sitemap") ?? [];
    return options ? filterByDocusaurusSitemap(project, pages, options, project.findEntryName(CONFIG_NAME) ?? "") : [];
  },
};

function extractDocusaurusSettings(module: StaticModule): unknown {
  const config = module.getExport("default").resolveConfig();
  return {
    ...pickKeys(config, "url", "baseUrl", "trailingSlash", "staticDirectories", "i18n", "presets", "plugins", "themes"),
    ...pickKeys(config.get("themeConfig"), "algolia"),
  };
}

const readDocusaurusConfig = (project: Project): Promise<DataConfig> =>
  readCodeConfig(project, project.findEntryName(CONFIG_NAME), extractDocusaurusSettings);

const getDefaultLocale = (config: Data): string =>
  config.get("i18n", "defaultLocale").text ?? config.get("i18n", "locales").texts[0] ?? "en";

/** https://docusaurus.io/docs/api/docusaurus-config#i18n */
function getLocaleUrl(config: Data, code = getDefaultLocale(config)): ReturnType<typeof parseSiteUrl> {
  const options = config.get("i18n", "localeConfigs", code);
  const inferredBase = joinRoutePath(config.get("baseUrl").text ?? "", code === getDefaultLocale(config) ? "" : code);
  return parseSiteUrl(options.get("url").or(config.get("url")).text, options.get("baseUrl").text ?? inferredBase);
}

/** Excludes a locale on another origin, which is a separate site. */
const getNonDefaultLocales = (config: Data): string[] =>
  config
    .get("i18n", "locales")
    .texts.filter(
      (code) =>
        code !== getDefaultLocale(config) &&
        !config.get("i18n", "localeConfigs", code, "url").isUnknown &&
        getLocaleUrl(config, code).origin === getLocaleUrl(config).origin,
    );

async function readDocusaurusLayout(project: Project): Promise<Layout> {
  const { data, problems } = await readDocusaurusConfig(project);
  const directories = data.get("staticDirectories").texts.map((directory) => joinPaths(directory));
  return {
    served: directories.length > 0 ? directories : ["static"],
    outputs: ["build"],
    sources: ["src", "docs", "blog"],
    ...getLocaleUrl(data),
    locales: getNonDefaultLocales(data),
    problems,
  };
}

type Plugin = readonly [name: string, options: Data];

/** Returns the plugins and themes by their short names, with the classic preset expanded. */
function getDocusaurusPlugins(config: Data): Plugin[] {
  const getDeclaredPlugins = (key: string): Plugin[] =>
    config.get(key).items.flatMap((item): Plugin[] => {
      const [name = Data.NONE, options = Data.NONE] = item.items;
      return name.exists && name.flag !== false
        ? [[name.text?.replace(/^@docusaurus\/(?:plugin|preset|theme)-/, "") ?? "", options]]
        : [];
    });
  const expandClassicPreset = (options: Data): Plugin[] =>
    ["docs", "blog", "pages", "sitemap"].flatMap((key): Plugin[] =>
      options.get(key).flag === false ? [] : [[key === "sitemap" ? key : `content-${key}`, options.get(key)]],
    );
  const presets = getDeclaredPlugins("presets");
  const explicitPlugins = [...getDeclaredPlugins("plugins"), ...getDeclaredPlugins("themes")];
  // Nearly every site uses the classic preset, so assume it if no preset or content plugin is found.
  const hasNoContentPlugins = presets.length === 0 && !explicitPlugins.some(([name]) => name.startsWith("content-"));
  return [
    ...(hasNoContentPlugins
      ? expandClassicPreset(Data.NONE)
      : presets.flatMap((preset) => (/^(?:classic)?$/.test(preset[0]) ? expandClassicPreset(preset[1]) : [preset]))),
    ...explicitPlugins,
  ];
}

const PLUGIN_ROUTE_HANDLERS = new Map<string, (context: PluginContext) => Promise<void> | void>([
  ["content-docs", addDocusaurusDocsRoutes],
  ["content-blog", addDocusaurusBlogRoutes],
  ["content-pages", addPages],
  [
    "sitemap",
    ({ options, list, configFile }) => list.addEndpoint(options.get("filename").text ?? "sitemap.xml", configFile),
  ],
  ["client-redirects", addRedirects],
  ["@easyops-cn/docusaurus-search-local", ({ list, configFile }) => list.addPage("search", configFile)],
]);
const PLUGIN_WITHOUT_PAGES =
  /^(?:classic|mermaid|live-codeblock|ideal-image|pwa|svgr|google-[\w-]+|vercel-analytics|search-algolia|docusaurus-plugin-(?:sass|image-zoom))$/;
/** If one of these options is unknown, the plugin's URLs are unknown too. */
const URL_OPTIONS = [
  "path",
  "routeBasePath",
  "include",
  "exclude",
  "lastVersion",
  "onlyIncludeVersions",
  "redirects",
  "createRedirects",
];

async function readDocusaurusRoutes(project: Project): Promise<Routes> {
  const { data: config } = await readDocusaurusConfig(project);
  const allRoutes = new RouteList(project);
  const configFile = project.resolveUri(project.findEntryName(CONFIG_NAME) ?? "");
  const prefixes = [getDefaultLocale(config), ...getNonDefaultLocales(config)].map(
    (code) => getLocaleUrl(config, code).basePath ?? "",
  );
  const trailingSlash = config.get("trailingSlash").flag;
  const applyTrailingSlash = (path: string): string =>
    trailingSlash === undefined ? path : path.replace(/\/*$/, trailingSlash ? "/" : "");
  const list: PluginContext["list"] = {
    addPage(path, source, content) {
      for (const prefix of prefixes) allRoutes.addPage(`${prefix}/${applyTrailingSlash(path)}`, source, content);
    },
    addEndpoint(path, source) {
      for (const prefix of prefixes)
        allRoutes.addEndpoint(`${prefix}/${/\.\w+$/.test(path) ? path : applyTrailingSlash(path)}`, source);
    },
    addProblems: (problems) => allRoutes.addProblems(problems),
    markIncomplete: () => allRoutes.markIncomplete(),
  };

  if (["baseUrl", "trailingSlash", "i18n"].some((key) => config.get(key).hasUnknown)) list.markIncomplete();
  for (const [name, options] of getDocusaurusPlugins(config)) {
    const addPluginRoutes = PLUGIN_ROUTE_HANDLERS.get(name);
    if (addPluginRoutes ? URL_OPTIONS.some((key) => options.get(key).hasUnknown) : !PLUGIN_WITHOUT_PAGES.test(name))
      list.markIncomplete();
    await addPluginRoutes?.({ project, options, configFile, list });
  }
  const search = config.get("algolia", "searchPagePath");
  if (config.get("algolia").exists && search.flag !== false) list.addPage(search.text ?? "search", configFile);
  list.addEndpoint("404.html", configFile);
  return allRoutes.toRoutes();
}

/** https://docusaurus.io/docs/creating-pages */
async function addPages(context: PluginContext): Promise<void> {
  const { project, options, list } = context;
  const directory = joinPaths(options.get("path").text ?? "src/pages");
  const base = options.get("routeBasePath").text ?? "";
  const toPageUrl = (path: string): string => path.replace(/(?:(?<=^|\/)index)?\.\w+$/, "");
  for (const path of await listIncludedFiles(context, directory, /\.[jt]sx?$/)) {
    if (!DOCUSAURUS_MARKDOWN_FILE.test(path))
      list.addPage(`${base}/${toPageUrl(path)}`, project.resolveUri(`${directory}/${path}`));
  }
  for (const { path, data, source } of await readPublishedPages(context, directory))
    list.addPage(`${base}/${data.get("slug").text ?? toPageUrl(path)}`, source);
}

function addRedirects({ options, list, configFile }: PluginContext): void {
  for (const from of options.get("redirects").items.flatMap((redirect) => redirect.get("from").texts))
    list.addEndpoint(from, configFile);
  if (options.get("fromExtensions").exists || options.get("toExtensions").exists) list.markIncomplete();
}
