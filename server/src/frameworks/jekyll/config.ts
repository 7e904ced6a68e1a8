import type { URI } from "vscode-uri";
import { getFileName } from "../../data/file-names.ts";
import { limits } from "../../data/limits.ts";
import { type QueryContext, readText } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { type DataConfig, readDataConfig } from "../toolkit/data-file.ts";
import { createGlobMatcher, joinPaths } from "../toolkit/project-paths.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";

export const JEKYLL_CONFIG_NAME = /^_config\.(?:ya?ml|toml)$/;

export const readJekyllConfig = (project: Project): Promise<DataConfig> =>
  readDataConfig(project, project.findEntryName(JEKYLL_CONFIG_NAME));

export const getJekyllDirectories = (config: Data): { root: string; output: string } => ({
  root: joinPaths(config.get("source").text ?? "."),
  output: joinPaths(config.get("destination").text ?? "_site"),
});

/** The directory that a setting such as `layouts_dir` names. */
export const getJekyllSubdirectory = (config: Data, name: "layouts" | "includes" | "data" | "plugins"): string =>
  joinPaths(getJekyllDirectories(config).root, config.get(`${name}_dir`).text ?? `_${name}`);

export const getJekyllSiteUrl = (config: Data): ReturnType<typeof parseSiteUrl> =>
  parseSiteUrl(config.get("url").text, config.get("baseurl").text);

export const hasJekyllTheme = (config: Data): boolean => config.get("theme").or(config.get("remote_theme")).exists;

const ALWAYS_EXCLUDED = [
  "gemfiles",
  "Gemfile",
  "node_modules",
  "vendor/bundle",
  "vendor/cache",
  "vendor/gems",
  "vendor/ruby",
];

export interface EntryFilter {
  isExcluded(path: string): boolean;
  /** Whether Jekyll reads the entry at `path`, given that it reads the parent directory. */
  isRead(path: string): boolean;
}

/** https://jekyllrb.com/docs/configuration/options/ */
export async function createEntryFilter(config: Data): Promise<EntryFilter> {
  const createPathMatcher = async (patterns: readonly string[]): Promise<(path: string) => boolean> => {
    const prefixes = patterns.map((pattern) => pattern.replace(/^\//, "")).filter(Boolean);
    const matchesGlob = await createGlobMatcher(
      prefixes.filter((pattern) => /[*?[]/.test(pattern)).map((glob) => glob.replace(/\*+/g, "*")),
      { bash: true },
    );
    return (path) => matchesGlob(path) || prefixes.some((prefix) => `${path}/`.startsWith(prefix));
  };
  const matchesInclude = await createPathMatcher(config.get("include").texts);
  const matchesExclude = await createPathMatcher([...config.get("exclude").texts, ...ALWAYS_EXCLUDED]);
  const isIncluded = (path: string): boolean => matchesInclude(path) || matchesInclude(getFileName(path));
  const isExcluded = (path: string): boolean => matchesExclude(path) && !isIncluded(path);
  return {
    isExcluded,
    isRead: (path) => !isExcluded(path) && (!/^[._#~]|~$/.test(getFileName(path)) || isIncluded(path)),
  };
}

/** Creates a lookup of a file's default front matter: https://jekyllrb.com/docs/configuration/front-matter-defaults/ */
export async function createDefaultsResolver(config: Data): Promise<(path: string, type: string) => Data> {
  const sets = await Promise.all(
    config.get("defaults").items.map(async (set) => {
      const prefix = set.get("scope", "path").text?.replace(/^\.?\/|^\.$/, "") ?? "";
      const matchesGlob = await createGlobMatcher(prefix.includes("*") ? [prefix, `${prefix}/**`] : []);
      return { prefix, matchesGlob, type: set.get("scope", "type").text, values: set.get("values") };
    }),
  );
  sets.sort((a, b) => a.prefix.length - b.prefix.length || Number(!!a.type) - Number(!!b.type));
  return (path, type) =>
    sets
      .filter((set) => (set.type ?? type) === type && (path.startsWith(set.prefix) || set.matchesGlob(path)))
      .reduce((merged, { values }) => values.mergeOver(merged), Data.NONE);
}

/** GitHub Pages enables these plugins by default. */
const GITHUB_PLUGINS = ["jekyll-optional-front-matter", "jekyll-readme-index", "jekyll-paginate"];

/** The plugins that the config and the Gemfile name. */
export async function readJekyllPlugins(project: Project, config: Data): Promise<Set<string>> {
  const gems = await project.files.memoize(readGemNames, project.resolveUri("Gemfile"));
  const hasGitHubPagesMarker =
    project.hasEntry(/^CNAME$/) ||
    config.get("remote_theme").exists ||
    /\.github\.io\b/.test(`${config.get("url").text} ${project.name}`) ||
    config.get("theme").text?.startsWith("jekyll-theme-");
  const isOnGitHub = gems ? gems.includes("github-pages") : hasGitHubPagesMarker;
  return new Set([
    ...config.get("plugins").or(config.get("gems")).texts,
    ...(gems ?? []).filter((gem) => /^jekyll[-_]/.test(gem)),
    ...(isOnGitHub ? GITHUB_PLUGINS : []),
  ]);
}

async function readGemNames(files: QueryContext, file: URI): Promise<string[] | undefined> {
  const text = await readText(files, file, limits.codeBytes).catch(() => undefined);
  return text === undefined
    ? undefined
    : Array.from(text.matchAll(/^[ \t]*gem[ (]+["']([\w-]+)/gm), ([, name]) => name as string);
}
