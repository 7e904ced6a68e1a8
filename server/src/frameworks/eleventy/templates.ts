import type { URI } from "vscode-uri";
import { getFileName } from "../../data/file-names.ts";
import { evaluateCodeFile } from "../../evaluator/evaluate-file.ts";
import { appendToGroup } from "../../util/groups.ts";
import type { QueryContext } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { formatParseError, type ParsedData } from "../toolkit/data-file.ts";
import { createFrontMatterProblem, readContentFiles } from "../toolkit/front-matter.ts";
import { forEachTimeSliced, getAncestorDirectories, joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import { readCodeConfig } from "../toolkit/source-code.ts";
import type { EleventyConfig } from "./config.ts";
import { getDefaultPermalink, getTemplateStem, renderPermalink } from "./permalinks.ts";
import { computePermalinks, type EleventyTemplate, extractUrlData, wrapAsModule } from "./scripts.ts";

export const TEMPLATE_FILE = /\.(?:html|md|liquid|njk|ejs|hbs|mustache|haml|pug|webc|mdx|vto)$/;
export const SCRIPT_TEMPLATE = /\.11ty\.[cm]?js$/;
const DATA_FILE = /\.(?:11tydata\.(?:json|[cm]?js)|json)$/;
/** A permalink that consists of only a placeholder would match every URL. */
const PLACEHOLDER_ONLY_URL = /^\/?\0[^\0]*\0\/?(?:index\.html)?$/;
const TEMPLATE_BATCH_SIZE = 50;

export const getEleventyPermalink = (data: Data): Data =>
  data.get("eleventyComputed", "permalink").or(data.get("permalink"));

/** A data file is named after its template or its directory. The most specific one comes first. */
const getDataFileStems = (input: string, path: string): string[] => [
  getTemplateStem(path),
  ...getAncestorDirectories(path)
    .map((directory) => directory + getFileName(joinPaths(input, directory)))
    .reverse(),
];

/** Lists the data files of the template at `path`, which is relative to `input`. The most specific one comes first. */
export async function listTemplateDataFiles(project: Project, input: string, path: string): Promise<string[]> {
  const paths: string[] = [];
  for (const stem of getDataFileStems(input, path)) {
    const directory = joinPaths(input, stem, "..");
    for (const name of await listEntryNames(project, directory))
      if (DATA_FILE.test(name) && name.replace(DATA_FILE, "") === getFileName(stem))
        paths.push(joinPaths(directory, name));
  }
  return paths;
}

/** https://www.11ty.dev/docs/data-cascade/ */
export async function addEleventyTemplateRoutes(
  list: RouteList,
  config: EleventyConfig,
  paths: readonly string[],
  inputPaths: readonly string[],
): Promise<void> {
  const { project } = list;
  const { input } = config;
  const readData = async (path: string): Promise<EleventyTemplate> => {
    const { data, problems } = await readCodeConfig(project, joinPaths(input, path), extractUrlData);
    list.addProblems(problems);
    return { path, data };
  };
  const templates = await readFrontMatters(
    list,
    input,
    paths.filter((path) => TEMPLATE_FILE.test(path)),
  );
  for (const path of paths) if (SCRIPT_TEMPLATE.test(path)) templates.push(await readData(path));

  const referencedStems = new Set(templates.flatMap(({ path }) => getDataFileStems(input, path)));
  const dataFiles = new Map<string, EleventyTemplate[]>();
  for (const path of inputPaths.filter((name) => DATA_FILE.test(name))) {
    const stem = path.replace(DATA_FILE, "");
    if (referencedStems.has(stem)) appendToGroup(dataFiles, stem, await readData(path));
  }

  const addTemplateRoute = (template: EleventyTemplate, permalink: Data): void => {
    const { path, data } = template;
    const { text } = permalink;
    if (permalink.isUnknown || data.get("pagination").exists || text?.includes("{%")) list.markIncomplete();
    if (permalink.exists && permalink.raw !== "" && (text === undefined || permalink.flag === false)) return;
    const url = text === undefined ? getDefaultPermalink(path) : renderPermalink(text, path, data);
    if (PLACEHOLDER_ONLY_URL.test(url) || (text && !url)) list.markIncomplete();
    else list.addRenderedFile(url, project.resolveUri(`${input}/${path}`), template);
  };

  const hasDraftHook = config.getCallArguments("addPreprocessor").length > 0 || config.setsPermalinks;
  const byScript = new Map<string, EleventyTemplate[]>();
  await forEachTimeSliced(project, templates, (sourceTemplate) => {
    const layers = [
      sourceTemplate,
      ...getDataFileStems(input, sourceTemplate.path).flatMap((stem) => dataFiles.get(stem) ?? []),
    ];
    const data = layers.reduce((merged, layer) => merged.mergeOver(layer.data), Data.NONE);
    const template = { ...sourceTemplate, data };
    const permalink = getEleventyPermalink(data);
    // Eleventy has no built-in drafts. A site excludes them with a preprocessor or a computed permalink.
    if (data.get("draft").flag && hasDraftHook) return;
    const script = permalink.isUnknown
      ? layers.find((layer) => getEleventyPermalink(layer.data).isUnknown)?.path
      : undefined;
    if (!script || TEMPLATE_FILE.test(script)) addTemplateRoute(template, permalink);
    else appendToGroup(byScript, script, template);
  });
  for (const [script, group] of byScript) {
    for (let start = 0; start < group.length; start += TEMPLATE_BATCH_SIZE) {
      const batch = group.slice(start, start + TEMPLATE_BATCH_SIZE);
      const permalinks = await computePermalinks(project.files, project.resolveUri(`${input}/${script}`), batch);
      for (const [index, template] of batch.entries()) addTemplateRoute(template, permalinks[index] as Data);
      await project.files.yieldIfNeeded();
    }
  }
}

async function readFrontMatters(list: RouteList, input: string, paths: readonly string[]): Promise<EleventyTemplate[]> {
  const { project } = list;
  const { pages, problems } = await readContentFiles(project, input, paths);
  list.addProblems(problems);
  const templates: EleventyTemplate[] = [];
  for (const { path, data, script, source, body } of pages) {
    const scriptResult = script
      ? await project.files.memoize(evaluateScriptData, source, wrapAsModule(script))
      : undefined;
    if (scriptResult?.errorMessage)
      list.addProblems([createFrontMatterProblem(joinPaths(input, path), source, scriptResult.errorMessage)]);
    templates.push({ path, data: scriptResult?.data ?? data, body });
  }
  return templates;
}

/** Evaluates `text` as the content of `file`. */
async function evaluateScriptData(files: QueryContext, file: URI, text: string): Promise<ParsedData> {
  try {
    return { data: new Data(await evaluateCodeFile(files, file, extractUrlData, { text })) };
  } catch (error) {
    return { data: Data.NONE, errorMessage: formatParseError(error) };
  }
}
