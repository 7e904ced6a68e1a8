import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import type { EvaluationOptions, StaticModule } from "../../evaluator/evaluate-file.ts";
import { evaluateCodeFile } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { findFrontMatter } from "../../util/front-matter.ts";
import type { TextFragment } from "../../util/text-fragments.ts";
import { UserError } from "../../util/user-error.ts";
import { type QueryContext, readText } from "../../workspace/query-context.ts";
import type { Problem } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data, toPlainData } from "./data.ts";
import { createUnusedFileProblem, type DataConfig, formatParseError, readDataConfig } from "./data-file.ts";

/**
 * Extracts plain data from a module. It must be a top-level function, because its identity is part of the cache key.
 */
export interface ModuleExtractor<Value> extends Pick<EvaluationOptions<Value>, "isConclusive" | "maxFileCount"> {
  (module: StaticModule): Value;
}

export interface EvaluationResult<Value> {
  /** Undefined if the file is missing or does not parse. */
  readonly value?: Value;
  readonly problems: readonly Problem[];
}

const EMPTY_RESULT: EvaluationResult<never> = { problems: [] };

const PAGE_LIMITS = { maxStepCount: 8_000, maxFileCount: 8 };

export const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** If `contentPattern` is given, a file that does not match it is not parsed. */
export async function evaluateProjectFile<Value>(
  project: Project,
  path: string | undefined,
  extractor: ModuleExtractor<Value>,
  contentPattern?: RegExp,
): Promise<EvaluationResult<Value>> {
  if (path === undefined || (contentPattern && !(await projectFileMayMatchPattern(project, path, contentPattern))))
    return EMPTY_RESULT;
  return project.files.memoize(evaluateModuleFile<Value>, project.resolveUri(path), path, extractor, false);
}

/** Finds the config file in the project root whose name without the extension is `stem`. */
export const findConfigFile = (project: Project, stem: string): string | undefined =>
  project.entries.find(({ name }) => CODE_FILE.test(name) && name.replace(CODE_FILE, "") === stem)?.name;

export type LoadedConfig<Config> = Config & { readonly file?: string; readonly problems: readonly Problem[] };

/**
 * Evaluates the first config file in `stems` that exists. Falls back to `defaults` if it is missing or does not parse.
 */
export async function evaluateConfigFile<Config>(
  project: Project,
  stems: readonly string[],
  extractor: ModuleExtractor<Config>,
  defaults: Config,
): Promise<LoadedConfig<Config>> {
  const file = stems.map((stem) => findConfigFile(project, stem)).find(Boolean);
  const { value = defaults, problems } = await evaluateProjectFile(project, file, extractor);
  return { ...value, file, problems };
}

const extractDefaultExport: ModuleExtractor<unknown> = (module) =>
  toPlainData(module.getExport("default").resolveConfig());

/** Like `readDataConfig`, but the file may also be JavaScript or TypeScript. */
export async function readCodeConfig(
  project: Project,
  path: string | undefined,
  extractor = extractDefaultExport,
): Promise<DataConfig> {
  if (!CODE_FILE.test(path ?? "")) return readDataConfig(project, path);
  const { value, problems } = await evaluateProjectFile(project, path, extractor);
  return { data: new Data(value), problems };
}

export const projectFileMayMatchPattern = (project: Project, path: string, contentPattern: RegExp): Promise<boolean> =>
  project.files.memoize(fileMayMatchPattern, project.resolveUri(path), contentPattern);

export async function filterFilesByContent(
  project: Project,
  paths: readonly string[],
  contentPattern: RegExp,
): Promise<string[]> {
  const matchingPaths: string[] = [];
  for (const path of paths)
    if (await projectFileMayMatchPattern(project, path, contentPattern)) matchingPaths.push(path);
  return matchingPaths;
}

/**
 * Evaluates each file that matches `contentPattern`, with a small step budget. A file that does not parse, or is beyond
 * the file count limit, maps to undefined. That is not reported as a site problem, because its route is still known.
 */
export async function evaluateMatchingFiles<Value>(
  project: Project,
  paths: readonly string[],
  extractor: ModuleExtractor<Value>,
  contentPattern: RegExp,
): Promise<Map<string, Value | undefined>> {
  const values = new Map<string, Value | undefined>();
  for (const path of await filterFilesByContent(project, paths, contentPattern)) {
    const isWithinLimit = values.size < limits.codeFiles;
    const result = isWithinLimit ? await evaluatePageFile(project, path, extractor) : EMPTY_RESULT;
    values.set(path, result.value);
  }
  return values;
}

/** Evaluates one file of many, with a small step budget. */
export const evaluatePageFile = <Value>(
  project: Project,
  path: string,
  extractor: ModuleExtractor<Value>,
): Promise<EvaluationResult<Value>> =>
  project.files.memoize(evaluateModuleFile<Value>, project.resolveUri(path), path, extractor, true);

/** True also for a file that exists and cannot be read, so that no caller takes its content for known. */
export const fileMayMatchPattern = (files: QueryContext, file: URI, contentPattern: RegExp): Promise<boolean> =>
  readText(files, file, limits.codeBytes).then(
    (text) => contentPattern.test(text ?? ""),
    () => true,
  );

async function evaluateModuleFile<Value>(
  files: QueryContext,
  file: URI,
  path: string,
  extractor: ModuleExtractor<Value>,
  isPage: boolean,
): Promise<EvaluationResult<Value>> {
  try {
    const text =
      CODE_FILE.test(path) || path.endsWith(".json")
        ? undefined
        : extractComponentScript((await readText(files, file, limits.codeBytes)) ?? "");
    const { isConclusive, maxFileCount } = extractor;
    const options = { text, isConclusive, maxFileCount, ...(isPage && PAGE_LIMITS) };
    return {
      value: await evaluateCodeFile(files, file, extractor, options),
      problems: [],
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { problems: [createUnusedFileProblem(path, file, formatParseError(error))] };
  }
}

/** Returns an Astro component's front matter or a Vue component's `<script setup>`, padded to preserve offsets. */
function extractComponentScript(text: string): string {
  const frontMatter = findFrontMatter(text);
  const [, before = "", script = ""] = frontMatter
    ? [text, text.slice(0, frontMatter.contentStart), frontMatter.content]
    : (/^([\s\S]*?<script\b[^>]*\bsetup\b[^>]*>)([\s\S]*?)<\/script>/.exec(text) ?? []);
  return before.replace(/[^\r\n]/g, " ") + script;
}

/** The statically known strings in an array. A single string is treated as a one-item array. */
export const getStaticStrings = (view: StaticValue): string[] =>
  [view, ...view.getItems()].flatMap(({ text }) => text ?? []);

export const getNonEmptyFragments = (view: StaticValue): TextFragment[] =>
  view.toFragments().filter((fragment) => fragment.kind !== "literal" || fragment.text);

/** Whether `config` definitely sets none of `keys`. */
export const areKeysAbsent = (config: StaticValue, ...keys: string[]): boolean =>
  keys.every((key) => config.get(key).isAbsent);

/** Whether each of these keys is either unset or has a known value. */
export const hasStaticValues = (config: StaticValue, ...keys: string[]): boolean =>
  keys.every((key) => config.get(key).isAbsent || config.get(key).toPlainValue() !== undefined);
