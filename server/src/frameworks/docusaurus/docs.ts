import { slug as toGitHubSlug } from "github-slugger";
import { getFileName } from "../../data/file-names.ts";
import type { Data } from "../toolkit/data.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import type { ContentFile } from "../toolkit/front-matter.ts";
import { forEachTimeSliced, joinPaths, listProjectFiles, splitFilePath } from "../toolkit/project-paths.ts";
import { readCodeConfig } from "../toolkit/source-code.ts";
import { addTags, createListContent, getRouteBasePath, type PluginContext, readPublishedPages } from "./plugin.ts";

interface DocsVersion {
  readonly directory: string;
  /** The URL prefix of its pages. */
  readonly base: string;
  readonly sidebars: string | undefined;
}

/** https://docusaurus.io/docs/create-doc#doc-urls */
export async function addDocusaurusDocsRoutes(context: PluginContext): Promise<void> {
  const { project, options, list } = context;
  for (const version of await readDocsVersions(context)) {
    const pages = await readPublishedPages(context, version.directory);
    await forEachTimeSliced(project, pages, (page) =>
      list.addPage(`${version.base}/${getDocSlug(page, options)}`, page.source, {
        path: `${version.directory}/${page.path}`,
        data: page.data,
      }),
    );
    await addTags(context, version.directory, version.base, pages);
    await addCategories(context, version);
  }
}

function getInstancePrefix(options: Data): string {
  const id = options.get("id").text ?? "default";
  return id === "default" ? "" : `${id}_`;
}

export const getDocsVersionDirectory = (options: Data, name: string): string =>
  name === "current"
    ? joinPaths(options.get("path").text ?? "docs")
    : `${getInstancePrefix(options)}versioned_docs/version-${name}`;

/** https://docusaurus.io/docs/versioning */
async function readDocsVersions({ project, options, list }: PluginContext): Promise<DocsVersion[]> {
  const prefix = getInstancePrefix(options);
  const { data, problems } = await readDataConfig(project, `${prefix}versions.json`);
  list.addProblems(problems);
  const only = options.get("onlyIncludeVersions");
  const names = [
    ...(options.get("disableVersioning").flag ? [] : data.texts),
    ...(options.get("includeCurrentVersion").flag === false ? [] : ["current"]),
  ].filter((name) => !only.exists || only.hasUnknown || only.texts.includes(name));
  const last = options.get("lastVersion").text ?? names[0];
  const routeBase = getRouteBasePath(options, "docs");
  const sidebarPath = options.get("sidebarPath");
  const currentSidebars =
    sidebarPath.isUnknown && !prefix ? project.findEntryName(/^sidebars\.\w+$/) : sidebarPath.text;
  return names.map((name) => {
    const configuredPath = options.get("versions", name, "path").raw;
    const defaultPath = name === last ? "" : name === "current" ? "next" : name;
    return {
      base: `${routeBase}/${typeof configuredPath === "string" ? configuredPath : defaultPath}`,
      directory: getDocsVersionDirectory(options, name),
      sidebars: name === "current" ? currentSidebars : `${prefix}versioned_sidebars/version-${name}-sidebars.json`,
    };
  });
}

/** Converts `01-intro` to `intro`. A name that starts with a date or a version is unchanged. */
const stripNumberPrefix = (name: string): string => name.replace(/^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])/, "");

function getDocSlug({ path, data }: ContentFile, options: Data): string {
  const slug = data.get("slug").text;
  if (slug?.startsWith("/")) return slug;
  const keepsNumbers = data.get("parse_number_prefixes").or(options.get("numberPrefixParser")).flag === false;
  const normalizeName = (name: string): string => (keepsNumbers ? name : stripNumberPrefix(name));
  const { directory, stem } = splitFilePath(path);
  const directoryUrl = directory.split("/").map(normalizeName).join("/");
  if (slug) return joinPaths(directoryUrl, slug).replace(/^\.$/, "") + (slug.endsWith("/") ? "/" : "");
  const isIndex = ["index", "readme", getFileName(directory.slice(0, -1)).toLowerCase()].includes(stem.toLowerCase());
  return isIndex ? directoryUrl : directoryUrl + (data.get("id").text ?? normalizeName(stem));
}

/** Adds the generated category index pages that the sidebars or a `_category_` file declare. */
async function addCategories(
  { project, list }: PluginContext,
  { directory, base, sidebars }: DocsVersion,
): Promise<void> {
  const categoryFiles = (await listProjectFiles(project, directory)).filter((path) =>
    /(?:^|\/)_category_\.(?:json|ya?ml)$/.test(path),
  );
  for (const path of [
    ...(sidebars ? [joinPaths(sidebars)] : []),
    ...categoryFiles.map((name) => `${directory}/${name}`),
  ]) {
    const { data, problems } = await readCodeConfig(project, path);
    list.addProblems(problems);
    if (data.hasUnknown) list.markIncomplete();
    const items = [data];
    for (const item of items) {
      for (const inner of Array.isArray(item.raw) ? item.items : item.entries.map(([, value]) => value))
        items.push(inner);
      if (item.get("link", "type").text !== "generated-index") continue;
      const label = item.get("label").text ?? stripNumberPrefix(getFileName(joinPaths(path, "..")));
      list.addPage(
        `${base}/${item.get("link", "slug").text ?? `category/${toGitHubSlug(label)}`}`,
        project.resolveUri(path),
        createListContent(directory),
      );
    }
  }
}
