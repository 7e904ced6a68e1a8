import { getFileName } from "../../data/file-names.ts";
import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticCall } from "../../evaluator/static-value.ts";
import { readTextOrEmpty } from "../../workspace/query-context.ts";
import type { Problem } from "../framework.ts";
import type { Project } from "../project.ts";
import { type Data, pickKeys, toPlainData, UNKNOWN } from "../toolkit/data.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import {
  createGlobMatcher,
  forEachTimeSliced,
  joinPaths,
  listEntryNames,
  listProjectFiles,
} from "../toolkit/project-paths.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { readCodeConfig } from "../toolkit/source-code.ts";

export const ELEVENTY_CONFIG_NAME = /^(?:\.eleventy\.c?js|eleventy\.config\.[cm]?[jt]s)$/;

/** A passthrough copy: https://www.11ty.dev/docs/copy/ */
export interface PassthroughCopy {
  /** A file, a directory or a glob. */
  readonly from: string;
  /** Undefined if the files keep their paths. */
  readonly to?: string;
}

/** https://www.11ty.dev/docs/config/ */
export interface EleventyConfig {
  readonly input: string;
  readonly output: string;
  readonly includesDirectory: string;
  readonly layoutsDirectory: string;
  readonly dataDirectory: string;
  readonly basePath: string | undefined;
  /** Whether the file or directory at `path`, which is relative to `input`, is searched for templates. */
  isInputPath(path: string): boolean;
  readonly formats: readonly string[];
  readonly copies: readonly PassthroughCopy[];
  /** The output paths of the config's plugins. */
  readonly endpoints: readonly string[];
  /** Returns the first argument of each call to `method` on the config object. */
  getCallArguments(method: string): Data[];
  /** Returns the first two arguments of each call to `method`. */
  getCallPairs(method: string): [Data, Data][];
  /** The engine that preprocesses HTML or Markdown, if the config sets it. */
  getEngineName(format: "html" | "markdown"): string | undefined;
  /** Whether global data may change the permalink of any template. */
  readonly setsPermalinks: boolean;
  /** Whether a plugin or an unresolved expression may have effects that static evaluation missed. */
  readonly hasUnknownBehavior: boolean;
  readonly problems: readonly Problem[];
}

const CONFIG_OBJECT_NAME = "eleventyConfig";
const MAX_PLUGIN_COUNT = 200;
const PLUGIN_WITHOUT_PAGES =
  /^(?:@11ty\/eleventy(?:-navigation|-img|-plugin-(?:rss|syntaxhighlight|bundle|webc|directory-output))?|eleventy-plugin-(?:toc|nesting-toc|reading-time|time-to-read))$/;

/** Also evaluates local plugins, since their calls on the config object are part of the config. */
function extractEleventySettings(module: StaticModule): unknown {
  const getConfigCalls = (): StaticCall[] =>
    module.getCalls().filter(({ name }) => name.startsWith(`${CONFIG_OBJECT_NAME}.`));
  const returned = module.getExport("default").call(module.createUnknown(CONFIG_OBJECT_NAME));
  const plugins: unknown[] = [];
  for (let index = 0; index < MAX_PLUGIN_COUNT; index++) {
    const [plugin, options] = getConfigCalls().filter(({ name }) => name.endsWith(".addPlugin"))[index]?.args ?? [];
    if (!plugin) break;
    if (plugin.isFunction) plugin.call(module.createUnknown(CONFIG_OBJECT_NAME), options ?? {});
    else plugins.push({ package: plugin.call().origin?.from ?? UNKNOWN, outputPath: options?.get("outputPath").text });
  }
  const keys = ["dir", "pathPrefix", "templateFormats", "htmlTemplateEngine", "markdownTemplateEngine"];
  const calls = getConfigCalls().map(({ name, args: [first, second] }) => ({
    method: name.endsWith(".ignores.add") ? "ignore" : name.slice(name.lastIndexOf(".") + 1),
    argument: first && !/add(?:Plugin|\w*Filter|\w*Shortcode)$/.test(name) ? toPlainData(first, 2) : undefined,
    value: second && /(?:Alias|Global|GlobalData)$/.test(name) ? toPlainData(second, 2) : undefined,
  }));
  return {
    returned: pickKeys(returned, ...keys),
    exported: pickKeys(module.getExport("config"), ...keys),
    calls,
    plugins,
  };
}

export const readEleventyConfig = (project: Project): Promise<EleventyConfig> => project.memoize(resolveConfig);

async function resolveConfig(project: Project): Promise<EleventyConfig> {
  const { data, problems } = await readCodeConfig(
    project,
    project.findEntryName(ELEVENTY_CONFIG_NAME),
    extractEleventySettings,
  );
  const getCallPairs = (method: string): [Data, Data][] =>
    data
      .get("calls")
      .items.filter((call) => call.get("method").text === method)
      .map((call) => [call.get("argument"), call.get("value")]);
  const getCallArguments = (method: string): Data[] => getCallPairs(method).map(([first]) => first);
  const getSetting = (...keys: string[]): Data => {
    const exported = data.get("exported", ...keys);
    return exported.exists && !exported.isUnknown ? exported : data.get("returned", ...keys);
  };
  const { data: manifest } = await readDataConfig(project, project.findEntryName(/^package\.json$/));
  const command = manifest.get("scripts", "build").text ?? "";
  const findCliFlag = (name: string): string | undefined =>
    new RegExp(`eleventy[^&|;\\n]* --${name}[= ]['"]?([^\\s'"]+)`).exec(command)?.[1];
  const findDirectorySetting = (key: string, method: string): string | undefined =>
    getSetting("dir", key).text ?? getCallArguments(method).at(-1)?.text;

  const input = joinPaths(
    findCliFlag("input") ?? findDirectorySetting("input", "setInputDirectory") ?? (await inferInputDirectory(project)),
  );
  const output = joinPaths(findCliFlag("output") ?? findDirectorySetting("output", "setOutputDirectory") ?? "_site");
  const includes = findDirectorySetting("includes", "setIncludesDirectory") ?? "_includes";
  const includesDirectory = joinPaths(input, includes);
  const layoutsDirectory = joinPaths(input, findDirectorySetting("layouts", "setLayoutsDirectory") ?? includes);
  const dataDirectory = joinPaths(input, findDirectorySetting("data", "setDataDirectory") ?? "_data");
  const parseFormats = (values: Data[]): string[] =>
    values.flatMap(({ texts }) => texts.flatMap((text) => text.split(/\s*,\s*/)));
  const configuredFormats = parseFormats([getSetting("templateFormats"), ...getCallArguments("setTemplateFormats")]);
  const plugins = data.get("plugins").items;
  const ignoreFiles = [
    ".eleventyignore",
    `${input}/.eleventyignore`,
    ...(getCallArguments("setUseGitIgnore")[0]?.flag === false ? [] : [".gitignore"]),
  ];
  const ignored = [
    output,
    includesDirectory,
    layoutsDirectory,
    dataDirectory,
    ...getCallArguments("ignore").flatMap(({ texts }) => texts),
  ];
  for (const path of ignoreFiles) {
    const text = await readTextOrEmpty(project.files, project.resolveUri(path));
    for (const line of text.match(/(?<=^[ \t]*)[^\s#!](?:.*\S)?/gm) ?? []) ignored.push(joinPaths(path, "..", line));
  }
  const isIgnored = await createGlobMatcher(ignored.map((glob) => joinPaths(glob)).filter((glob) => glob !== input));
  return {
    input,
    output,
    includesDirectory,
    layoutsDirectory,
    dataDirectory,
    basePath: parseSiteUrl(undefined, findCliFlag("pathprefix") ?? getSetting("pathPrefix").text).basePath,
    isInputPath: (path) => !getFileName(path).startsWith(".") && !isIgnored(joinPaths(input, path)),
    formats: [
      ...(configuredFormats.length > 0
        ? configuredFormats
        : ["html", "liquid", "md", "njk", "11ty.js", "ejs", "hbs", "mustache", "haml", "pug"]),
      ...parseFormats(getCallArguments("addTemplateFormats")),
      ...(plugins.some((plugin) => plugin.get("package").text?.endsWith("-webc")) ? ["webc"] : []),
    ],
    copies: getCallArguments("addPassthroughCopy").flatMap((copy): PassthroughCopy[] =>
      copy.text
        ? [{ from: joinPaths(copy.text) }]
        : copy.entries.flatMap(([from, to]) =>
            to.isUnknown ? [] : [{ from: joinPaths(from), to: to.flag ? undefined : (to.text ?? "/") }],
          ),
    ),
    endpoints: plugins.flatMap((plugin) => plugin.get("outputPath").texts),
    getCallArguments,
    getCallPairs,
    getEngineName: (format) =>
      getSetting(`${format}TemplateEngine`).text ??
      getCallArguments(format === "html" ? "setHtmlTemplateEngine" : "setMarkdownTemplateEngine").at(-1)?.text,
    setsPermalinks: getCallArguments("addGlobalData").some(({ text }) => /permalink|eleventyComputed/.test(text ?? "")),
    hasUnknownBehavior:
      problems.length > 0 ||
      data.get("returned").hasUnknown ||
      plugins.some((plugin) => !PLUGIN_WITHOUT_PAGES.test(plugin.get("package").text ?? "")) ||
      getCallArguments("addPassthroughCopy").some(({ hasUnknown }) => hasUnknown) ||
      ["addTemplate", "on"].some((method) => getCallArguments(method).length > 0),
    problems,
  };
}

/**
 * If the index page is in `src/`, that input directory must be configured elsewhere, such as in the host's build
 * command.
 */
async function inferInputDirectory(project: Project): Promise<string> {
  const isIndexTemplate = (name: string): boolean => /^index\.(?:html|md|njk|liquid)$/.test(name);
  return !project.entries.some(({ name }) => isIndexTemplate(name)) &&
    (await listEntryNames(project, "src")).some(isIndexTemplate)
    ? "src"
    : ".";
}

/** The files that may be templates or their data, relative to the input directory. Call it through `project.memoize`. */
export async function listEleventyInputFiles(project: Project): Promise<string[]> {
  const { input, isInputPath } = await readEleventyConfig(project);
  const paths: string[] = [];
  await forEachTimeSliced(project, await listProjectFiles(project, input, isInputPath), (path) => {
    if (isInputPath(path)) paths.push(path);
  });
  return paths;
}
