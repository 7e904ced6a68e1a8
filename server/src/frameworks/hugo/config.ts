import { findSiteSettings } from "../../settings/file.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { type DataConfig, readDataConfig } from "../toolkit/data-file.ts";
import { joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import { STATIC_DATA_FILE } from "../toolkit/template-data.ts";
import type { YamlSchema } from "../toolkit/yaml.ts";
import { getHugoVersions, type HugoVersion } from "./versions.ts";

export const findHugoRootConfig = (project: Project): string | undefined =>
  project.findEntryName(/^hugo\.(?:toml|ya?ml|json)$/) ?? project.findEntryName(/^config\.(?:toml|ya?ml|json)$/);

export async function findHugoDirectoryConfig(project: Project): Promise<string | undefined> {
  const name = (await listEntryNames(project, "config/_default")).find((entry) => /^(?:hugo|config)\./.test(entry));
  return name && `config/_default/${name}`;
}

/** The production config, with its keys in lower case: https://gohugo.io/configuration/introduction/ */
export const readHugoConfig = (project: Project, schema?: YamlSchema): Promise<DataConfig> =>
  project.memoize(mergeConfigFiles, schema);

async function mergeConfigFiles(project: Project, schema: YamlSchema | undefined): Promise<DataConfig> {
  const root = await readDataConfig(project, findHugoRootConfig(project), schema);
  let data = root.data.withLowerCaseKeys;
  const problems = [...root.problems];
  const { env = {} } = (await findSiteSettings(project.files, project.directory, project.directory)) ?? {};
  for (const directory of ["config/_default", `config/${env.HUGO_ENVIRONMENT ?? env.HUGO_ENV ?? "production"}`]) {
    for (const name of await listEntryNames(project, directory)) {
      if (!STATIC_DATA_FILE.test(name)) continue;
      const part = await readDataConfig(project, `${directory}/${name}`, schema);
      data = nestUnderFileKey(name.toLowerCase().replace(STATIC_DATA_FILE, ""), part.data.withLowerCaseKeys).mergeOver(
        data,
      );
      problems.push(...part.problems);
    }
  }
  return { data: Object.entries(env).reduce(applyHugoVariable, data), problems };
}

/** `HUGO_PARAMS_A_B` sets `params.a.b`. Its value is a string, unless the key is a boolean already. */
function applyHugoVariable(config: Data, [name, text]: [string, string]): Data {
  if (!name.startsWith("HUGO_")) return config;
  const keys = name.toLowerCase().split("_").slice(1);
  const value = typeof config.get(...keys).raw === "boolean" ? /^(?:true|t|1)$/i.test(text) : text;
  return new Data(keys.reduceRight<unknown>((member, key) => ({ [key]: member }), value)).mergeOver(config);
}

/** A file in the config directory defines the key that it is named after, such as `languages.en.toml`. */
function nestUnderFileKey(stem: string, data: Data): Data {
  const [key = "", language] = stem.split(".");
  const isRoot = key === "hugo" || key === "config";
  const value = data.entries.length === 1 ? data.get(key).or(data) : data;
  const entry = isRoot || (language && key === "languages") ? data.raw : { [key]: value.raw };
  return new Data(language ? { languages: { [language]: entry } } : entry);
}

export const getHugoOutputDirectory = (config: Data): string => joinPaths(config.get("publishdir").text ?? "public");

/** Returns the paths that the site's themes and modules have if they are inside the project. */
export function getHugoThemeDirectories(config: Data): string[] {
  const modules = config.get("module", "imports").items.flatMap((module) => module.get("path").texts);
  return [...config.get("theme").texts, ...modules].map((name) =>
    joinPaths(config.get("themesdir").text ?? "themes", name),
  );
}

export interface HugoMount {
  readonly directory: string;
  /** Where it appears within the component, such as `blog` for `content/blog`. */
  readonly target: string;
  readonly language?: string;
  /** The matchers of `sites.matrix.versions`. Without any, the content belongs to the default version. */
  readonly versions?: readonly string[];
}

const DIRECTORY_KEYS = { content: "contentdir", static: "staticdir", layouts: "layoutdir" };

/** The directories that make up one of Hugo's components: https://gohugo.io/configuration/module/#mounts */
export function getHugoMounts(config: Data, component: keyof typeof DIRECTORY_KEYS): HugoMount[] {
  const mounts = config.get("module", "mounts").items.flatMap((mount): HugoMount[] => {
    const [first, ...rest] = joinPaths(mount.get("target").text ?? "").split("/");
    const language = mount
      .get("lang")
      .or(mount.get("sites", "matrix", "languages"))
      .texts[0]?.toLowerCase();
    const versions = mount.get("sites", "matrix", "versions").texts;
    const directory = joinPaths(mount.get("source").text ?? "");
    return first === component ? [{ directory, target: rest.join("/"), language, versions }] : [];
  });
  if (mounts.length > 0) return mounts;
  return config
    .get(DIRECTORY_KEYS[component])
    .or(new Data(component))
    .texts.map((directory) => ({ directory: joinPaths(directory), target: "" }));
}

export interface HugoLanguage {
  readonly code: string;
  readonly version: HugoVersion;
  /** Such as `/fr` or `/v2.0.0/fr`. Empty for a language and version at the site's root. */
  readonly prefix: string;
  /** The site's config, with the language's overrides applied. */
  readonly config: Data;
}

/** The languages on the site's host, the default one first. */
export function getHugoLanguages(
  config: Data,
  version = getHugoVersions(config)[0],
): [HugoLanguage, ...HugoLanguage[]] {
  const disabled = config.get("disablelanguages").texts.map((code) => code.toLowerCase());
  const listed = config.get("languages").entries;
  const isListed = (code: string): boolean => listed.length === 0 || config.get("languages", code).exists;
  const defaultCode =
    config.get("defaultcontentlanguage").text?.toLowerCase() ?? (isListed("en") ? "en" : listed[0]?.[0]) ?? "en";
  const createLanguage = (code: string, hasPrefix: boolean): HugoLanguage => ({
    code,
    version,
    prefix: version.prefix + (hasPrefix ? `/${code}` : ""),
    config: config.get("languages", code).mergeOver(config),
  });
  // A language with its own `baseURL` is a separate site on another host.
  if (listed.some(([, entry]) => entry.get("baseurl").exists)) return [createLanguage(defaultCode, false)];
  const others = listed.filter(
    ([code, entry]) => code !== defaultCode && !disabled.includes(code) && !entry.get("disabled").flag,
  );
  return [
    createLanguage(defaultCode, config.get("defaultcontentlanguageinsubdir").flag === true),
    ...others.map(([code]) => createLanguage(code, true)),
  ];
}

export const getHugoThemeLayoutDirectories = (config: Data): string[] =>
  getHugoThemeDirectories(config).map((theme) => `${theme}/layouts`);

/** All directories with templates, by precedence. */
export const getHugoLayoutDirectories = (config: Data): string[] => [
  ...getHugoMounts(config, "layouts").map(({ directory }) => directory),
  ...getHugoThemeLayoutDirectories(config),
];

/** The directories that are mounted at the root of `component`, by precedence. */
export const getHugoComponentRoots = (config: Data, component: "static" | "layouts"): string[] => [
  ...getHugoMounts(config, component).flatMap(({ directory, target }) => (target ? [] : [directory])),
  ...getHugoThemeDirectories(config).map((theme) => `${theme}/${component}`),
];

/** Whether the templates of a theme or a module are not in the project. */
export async function lacksHugoThemeLayouts(project: Project, config: Data): Promise<boolean> {
  for (const directory of getHugoThemeLayoutDirectories(config))
    if (!(await project.readEntryKind(directory))) return true;
  return false;
}
