import type { URI } from "vscode-uri";
import { forEachWithYield, type Task } from "../../util/task.ts";
import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { getAncestorDirectories, joinPaths, listEntryNames, listProjectFiles } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { createPlaceholder } from "../toolkit/route-path.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import {
  findHugoRootConfig,
  getHugoLanguages,
  getHugoLayoutDirectories,
  getHugoMounts,
  getHugoOutputDirectory,
  getHugoThemeDirectories,
  type HugoLanguage,
  lacksHugoThemeLayouts,
  readHugoConfig,
} from "./config.ts";
import { type ContentTree, createCascadeResolver, type HugoPage, readContentTrees } from "./pages.ts";
import {
  createPermalinkLookup,
  getHugoPagePath,
  isHugoPagePublished,
  isHugoPageRendered,
  urlize,
} from "./permalinks.ts";
import { getHugoVersions } from "./versions.ts";

const DEFAULT_TAXONOMIES = new Data({ tag: "tags", category: "categories" });

interface LanguageSite {
  readonly language: HugoLanguage;
  readonly tree: ContentTree;
  readonly cascade: (page: HugoPage) => HugoPage;
  readonly findPattern: (page: HugoPage) => string | undefined;
  /** The source of the pages that have no file. */
  readonly configFile: URI;
  readonly paginates: boolean;
  readonly isBuilt: boolean;
}

export async function readHugoRoutes(project: Project): Promise<Routes> {
  const { data: config } = await readHugoConfig(project);
  const languages = getHugoLanguages(config);
  const list = new RouteList(project, parseSiteUrl(languages[0].config.get("baseurl").text));
  const themes = getHugoThemeDirectories(config);
  const configFile = project.resolveUri(findHugoRootConfig(project) ?? "config/_default");
  const paginates = await mayPaginate(project, config);
  if (paginates || config.get("outputformats").exists) list.markIncomplete();

  const isBuilt = (await listEntryNames(project, getHugoOutputDirectory(config))).length > 0;
  const versions = getHugoVersions(config);
  // A cascade or a complement can publish content in further versions and roles.
  if (versions.length > 1 || config.get("roles").exists) list.markIncomplete();
  for (const version of versions) {
    const versionLanguages = getHugoLanguages(config, version);
    const trees = await readContentTrees(list, config, versionLanguages);
    for (const language of versionLanguages) {
      const tree = trees.get(language.code) as ContentTree;
      const cascade = await createCascadeResolver(tree, language);
      const findPattern = await createPermalinkLookup(language);
      await project.files.runTask(
        addLanguageRoutes({ language, tree, cascade, findPattern, configFile, paginates, isBuilt }, list),
      );
    }
  }
  for (const { directory, target } of getHugoMounts(config, "static")) {
    for (const path of target ? await listProjectFiles(project, directory) : [])
      list.addCopiedFile(`${target}/${path}`, project.resolveUri(`${directory}/${path}`));
  }
  const hasLanguagePrefix = languages.some(({ prefix, version }) => prefix !== version.prefix);
  if (!isDisabled("sitemap", config)) {
    const name = config.get("sitemap", "filename").text ?? "sitemap.xml";
    for (const { prefix } of versions) list.addEndpoint(`${prefix}/${name}`, configFile);
    for (const { code } of hasLanguagePrefix ? languages : []) list.addEndpoint(`${code}/${name}`, configFile);
  }
  // The default language has two home URLs, and one redirects to the other.
  if (languages.some(({ prefix }) => prefix))
    list.addEndpoint(languages[0].prefix ? "/" : `${languages[0].code}/`, configFile);
  for (const directory of isDisabled("404", config) ? [] : [".", ...themes]) {
    if (!(await project.readEntryKind(`${directory}/layouts/404.html`))) continue;
    for (const { prefix } of languages) list.addEndpoint(`${prefix}/404.html`, configFile);
  }
  return list.toRoutes();
}

const isDisabled = (kind: string, config: Data): boolean =>
  config.get("disablekinds").texts.some((name) => name.toLowerCase().replace("taxonomyterm", "taxonomy") === kind);

const PAGINATOR_CALL = /\.Paginat(?:e|or)\b/;

/** Whether a template may paginate lists. Assumes that a theme outside the project does. */
async function mayPaginate(project: Project, config: Data): Promise<boolean> {
  if (await lacksHugoThemeLayouts(project, config)) return true;
  for (const directory of getHugoLayoutDirectories(config)) {
    for (const path of await listProjectFiles(project, directory)) {
      if (await projectFileMayMatchPattern(project, `${directory}/${path}`, PAGINATOR_CALL)) return true;
    }
  }
  return false;
}

function* addLanguageRoutes(languageSite: LanguageSite, list: RouteList): Task<void> {
  const { language, tree } = languageSite;
  const { config, prefix } = language;
  const { pages, pageCounts } = yield* collectPublishedPages(languageSite);
  const pagerSize = Number(config.get("pagination", "pagersize").or(config.get("paginate")).text ?? 10);
  const pagerPath = config.get("pagination", "path").or(config.get("paginatepath")).text ?? "page";
  const directories = new Map<string, string>();

  yield* forEachWithYield(pages, (page) => {
    if (!isHugoPageRendered(page) || isDisabled(page.kind, config)) return;
    const path = getHugoPagePath(page, tree, language, languageSite.findPattern(page));
    const directory = path.replace(/\.html$/, "/");
    directories.set(page.path, directory);
    const content = { ...page, language: language.code };
    for (const format of getOutputFormats(page, config)) {
      const name = format === "html" ? undefined : findOutputFileName(format, config);
      if (format === "html") list.addPage(path, page.source, content);
      else if (name) list.addEndpoint(directory + name, page.source);
      else list.markIncomplete();
    }
    if (languageSite.paginates && (pageCounts.get(page.path) ?? 0) > pagerSize)
      list.addPage(`${directory}${pagerPath}/${createPlaceholder("number")}/`, page.source, content);
    for (const alias of config.get("disablealiases").flag ? [] : page.data.get("aliases").texts) {
      const target = alias.startsWith("/") ? prefix + alias : joinPaths(path, "..", alias);
      list.addEndpoint(target.endsWith(".html") ? target : `${target}/`, page.source);
    }
  });
  yield* forEachWithYield([...tree.resources], ([path, source]) => {
    const owner = getAncestorDirectories(path).findLast((directory) => tree.pages.has(directory.slice(0, -1))) ?? "";
    const directory = owner ? directories.get(owner.slice(0, -1)) : `${prefix}/`;
    if (directory) list.addAsset(directory + path.slice(owner.length), source);
  });
}

/** Collects the pages with a content file and Hugo's implicit pages, with the page count of each list. */
function* collectPublishedPages({
  language: { config },
  tree,
  cascade,
  configFile,
  isBuilt,
}: LanguageSite): Task<{ pages: HugoPage[]; pageCounts: Map<string, number> }> {
  const taxonomies = config
    .get("taxonomies")
    .or(DEFAULT_TAXONOMIES)
    .entries.flatMap(([, plural]) => plural.text?.toLowerCase() ?? []);
  const pages: HugoPage[] = [];
  const pageCounts = new Map<string, number>();
  const incrementPageCount = (path: string): void => void pageCounts.set(path, (pageCounts.get(path) ?? 0) + 1);
  const addImplicitPage = (kind: HugoPage["kind"], path: string, source: URI): void => {
    if (tree.pages.has(path)) return;
    const page = { kind, path, source, data: Data.NONE };
    tree.pages.set(path, page);
    pages.push(cascade(page));
  };

  yield* forEachWithYield([...tree.pages.values()], (sourcePage) => {
    const [firstSegment = "", ...remainingSegments] = sourcePage.path.split("/");
    const isInTaxonomy = sourcePage.kind === "section" && taxonomies.includes(firstSegment);
    const page = cascade(
      isInTaxonomy ? { ...sourcePage, kind: remainingSegments.length > 0 ? "term" : "taxonomy" } : sourcePage,
    );
    if (remainingSegments.length > 0 && !taxonomies.includes(firstSegment))
      addImplicitPage("section", firstSegment, page.source);
    if (!isHugoPagePublished(page, config)) return;
    pages.push(page);
    if (page.kind === "page")
      for (const directory of getAncestorDirectories(page.path)) incrementPageCount(directory.slice(0, -1));
    for (const plural of taxonomies) {
      for (const term of page.data.get(plural).or(page.data.get("params", plural)).texts) {
        const path = `${plural}/${urlize(term.replaceAll(" ", "-"), config)}`;
        addImplicitPage("term", path, page.source);
        incrementPageCount(path);
        incrementPageCount(plural);
      }
    }
  });
  addImplicitPage("home", "", configFile);
  // A taxonomy without terms has a page only if a template renders one. If there is build output, rely on that.
  for (const plural of taxonomies)
    if (!isBuilt || pageCounts.has(plural)) addImplicitPage("taxonomy", plural, configFile);
  return { pages, pageCounts };
}

/** https://gohugo.io/configuration/outputs/ */
function getOutputFormats({ kind, data }: HugoPage, config: Data): string[] {
  const listed = data.get("outputs").or(config.get("outputs", kind));
  const formats = listed.exists
    ? listed.texts.map((name) => name.toLowerCase())
    : kind === "page"
      ? ["html"]
      : ["html", "rss"];
  return formats.filter((format) => format !== "rss" || !isDisabled("rss", config));
}

const FILE_NAMES = new Map(
  Object.entries({
    rss: "index.xml",
    json: "index.json",
    csv: "index.csv",
    calendar: "index.ics",
    markdown: "index.md",
    webappmanifest: "manifest.webmanifest",
    sitemap: "sitemap.xml",
  }),
);

/** Returns undefined for a custom format, whose file extension depends on its media type. */
function findOutputFileName(format: string, config: Data): string | undefined {
  const stem = config.get("outputformats", format, "basename").text;
  return FILE_NAMES.get(format)?.replace(/^\w+/, (defaultStem) => stem ?? defaultStem);
}
