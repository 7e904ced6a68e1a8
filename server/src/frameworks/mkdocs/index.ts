import { getRelativePath } from "../../util/uris.ts";
import type { Framework, Layout, Route, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { type DataConfig, readDataConfig } from "../toolkit/data-file.ts";
import { isMarkdown } from "../toolkit/front-matter.ts";
import {
  createIgnoreMatcher,
  findFirstExistingPath,
  forEachTimeSliced,
  joinPaths,
  listProjectFiles,
  splitFilePath,
} from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { addMkDocsBlogRoutes, getPostsDirectory } from "./blog.ts";

const CONFIG_NAME = /^mkdocs\.ya?ml$/;
/** Plugins that generate no pages, or whose pages this module computes. */
const KNOWN_PLUGIN =
  /^(?:search|tags|meta|social|offline|privacy|optimize|typeset|minify|macros|glightbox|mkdocstrings|autorefs|mermaid2|section-index|literate-nav|awesome-(?:pages|nav)|include-markdown|git-[\w-]+|redirects|i18n)$/;

/** https://www.mkdocs.org/user-guide/configuration/ */
export const mkDocs: Framework = {
  name: "MkDocs",
  configStems: ["mkdocs"],
  isUsedBy: (project) => project.hasEntry(CONFIG_NAME),
  readLayout: readMkDocsLayout,
  readRoutes: readMkDocsRoutes,
  selectSitemapPages: selectMkDocsSitemapPages,
};

async function readMkDocsConfig(project: Project): Promise<DataConfig> {
  const projectConfig = await readDataConfig(project, project.findEntryName(CONFIG_NAME));
  const parent = await readDataConfig(project, projectConfig.data.get("INHERIT").text);
  return { data: projectConfig.data.mergeOver(parent.data), problems: [...projectConfig.problems, ...parent.problems] };
}

/** Returns each plugin's name and options. The config declares them as a list or as a mapping. */
function getMkDocsPlugins(config: Data): [name: string, options: Data][] {
  return config
    .get("plugins")
    .or(new Data("search"))
    .items.flatMap((item): [string, Data][] => (item.text ? [[item.text, Data.NONE]] : item.entries))
    .map(([name, options]) => [name.replace(/^material\//, ""), options]);
}

const getPluginOptions = (config: Data, plugin: string): Data =>
  getMkDocsPlugins(config).find(([name]) => name === plugin)?.[1] ?? Data.NONE;
const getDocsDirectory = (config: Data): string => joinPaths(config.get("docs_dir").text ?? "docs");

/** The languages of mkdocs-static-i18n, which publishes all but the default one under a prefix. */
function getI18nLanguages(config: Data): { all: string[]; prefixed: string[]; built: string[] } {
  const languages = getPluginOptions(config, "i18n")
    .get("languages")
    .items.filter((item) => item.get("locale").exists);
  const getLocaleCodes = (items: Data[]): string[] => items.flatMap((item) => item.get("locale").texts);
  const built = languages.filter((item) => item.get("build").flag !== false);
  return {
    all: getLocaleCodes(languages),
    built: getLocaleCodes(built),
    prefixed: getLocaleCodes(built.filter((item) => !item.get("default").flag)),
  };
}

async function readMkDocsLayout(project: Project): Promise<Layout> {
  const { data, problems } = await readMkDocsConfig(project);
  return {
    served: [getDocsDirectory(data)],
    outputs: [joinPaths(data.get("site_dir").text ?? "site")],
    robots: data.get("theme", "custom_dir").texts.map((directory) => ({
      path: joinPaths(directory, "robots.txt"),
      isTemplate: data.get("theme", "static_templates").texts.includes("robots.txt"),
    })),
    ...parseSiteUrl(data.get("site_url").text),
    locales: getI18nLanguages(data).prefixed,
    problems,
  };
}

const hasCustomCode = (config: Data): boolean =>
  config.get("hooks").exists || getMkDocsPlugins(config).some(([name]) => !KNOWN_PLUGIN.test(name));

/** The built-in template lists every Markdown page, if the site has a URL. */
async function selectMkDocsSitemapPages(
  project: Project,
  pages: readonly Route[],
  { origin }: Layout,
): Promise<Route[]> {
  const { data: config } = await readMkDocsConfig(project);
  const templates = [getDocsDirectory(config), ...config.get("theme", "custom_dir").texts].map((directory) =>
    joinPaths(directory, "sitemap.xml"),
  );
  if (!origin || hasCustomCode(config) || (await findFirstExistingPath(project, ...templates))) return [];
  return pages.filter(({ source }) => isMarkdown(source.path));
}

async function readMkDocsRoutes(project: Project): Promise<Routes> {
  const { data: config } = await readMkDocsConfig(project);
  const list = new RouteList(project, parseSiteUrl(config.get("site_url").text));
  const docs = getDocsDirectory(config);
  const plugins = getMkDocsPlugins(config);
  const configName = project.findEntryName(CONFIG_NAME) ?? "";
  const configFile = project.resolveUri(configName);
  await list.requireDirectory(docs, "docs_dir", configName);
  const ignored = [".*", "/templates/", ...config.get("exclude_docs").texts, ...config.get("draft_docs").texts];
  const isIgnored = await createIgnoreMatcher(ignored.join("\n"));
  const urlSuffix = config.get("use_directory_urls").flag === false ? ".html" : "/";
  const toPageUrl = (path: string): string => {
    const { directory, stem } = splitFilePath(path);
    return stem === "index" || stem === "README" ? directory : directory + stem + urlSuffix;
  };
  const blogs = plugins.flatMap(([name, options]) => (name === "blog" ? [options] : []));
  const languages = getI18nLanguages(config);

  await forEachTimeSliced(project, await listProjectFiles(project, docs), (path) => {
    if (!isMarkdown(path) || isIgnored(path) || blogs.some((blog) => path.startsWith(`${getPostsDirectory(blog)}/`)))
      return;
    for (const localizedPath of getOutputPaths(path, languages))
      list.addPage(toPageUrl(localizedPath), project.resolveUri(`${docs}/${path}`));
  });
  for (const options of blogs) await addMkDocsBlogRoutes(list, docs, options, toPageUrl);
  for (const [from] of getPluginOptions(config, "redirects").get("redirect_maps").entries)
    list.addEndpoint(toPageUrl(from), configFile);
  for (const path of ["sitemap.xml", "sitemap.xml.gz", "404.html"]) list.addEndpoint(path, configFile);
  if (plugins.some(([name]) => name === "search")) list.addEndpoint("search/search_index.json", configFile);
  if (config.get("theme", "name").or(config.get("theme")).text === "readthedocs")
    list.addPage("search.html", configFile);

  // mike publishes each version under a prefix that is specified only on its command line.
  if (hasCustomCode(config) || config.get("extra", "version").exists || config.get("theme", "static_templates").exists)
    list.markIncomplete();
  return {
    ...list.toRoutes(),
    isCopied: (file) => !isIgnored(getRelativePath(project.resolveUri(docs), file) || "."),
  };
}

/** Returns the output paths of `path`. A default-language page is the fallback for each missing translation. */
function getOutputPaths(path: string, { all, built, prefixed }: ReturnType<typeof getI18nLanguages>): string[] {
  const code = all.find((language) => path.startsWith(`${language}/`) || path.endsWith(`.${language}.md`));
  const unlocalizedPath = !code
    ? path
    : path.startsWith(`${code}/`)
      ? path.slice(code.length + 1)
      : path.replace(`.${code}.md`, ".md");
  if (code && !built.includes(code)) return [];
  return code && prefixed.includes(code)
    ? [`${code}/${unlocalizedPath}`]
    : [unlocalizedPath, ...prefixed.map((other) => `${other}/${unlocalizedPath}`)];
}
