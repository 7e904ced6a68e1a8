import type { URI } from "vscode-uri";
import { evaluateCodeFile, type StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { createPartialRecord, type TemplateContext } from "../../evaluator/template/context.ts";
import { getRelativePath } from "../../util/uris.ts";
import { ignoreReadError } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";
import { createUnknownRecord, Data, UNKNOWN } from "../toolkit/data.ts";
import { findFirstExistingPath } from "../toolkit/project-paths.ts";
import { CODE_FILE } from "../toolkit/source-code.ts";
import { listDataVariables, parseFrontMatterVariables, readStaticData } from "../toolkit/template-data.ts";
import { readEleventyConfig } from "./config.ts";
import { listTemplateDataFiles } from "./templates.ts";

const MAX_DATA_DEPTH = 5;
const QUOTED_PRODUCTION_NAME = /(?<=["'])(?:production|prod|live)(?=["'])/gi;

/** https://www.11ty.dev/docs/data-cascade/ */
export async function readEleventyTemplateContext(
  project: Project,
  text: string,
  file?: URI,
): Promise<TemplateContext> {
  const { input, dataDirectory, includesDirectory, getCallArguments } = await readEleventyConfig(project);
  const assumptions = new Set<string>();
  const stageNames = text.match(QUOTED_PRODUCTION_NAME) ?? [];
  const readData = async (path: string): Promise<unknown> => {
    if (!CODE_FILE.test(path)) return readStaticData(project, path, "core");
    const extract = (module: StaticModule): ModuleData => extractModuleData(module, stageNames);
    const value = await ignoreReadError(evaluateCodeFile(project.files, project.resolveUri(path), extract));
    for (const assumption of value?.assumptions ?? []) assumptions.add(assumption);
    return value ? value.data : UNKNOWN;
  };
  const globalData = await listDataVariables(project, dataDirectory, readData);
  const path = file && getRelativePath(project.resolveUri(input), file);
  const dataPaths = path === undefined ? [] : await listTemplateDataFiles(project, input, path);
  const sources = [
    await parseFrontMatterVariables(text, "core"),
    ...(await Promise.all(dataPaths.map(readData))),
    createUnknownRecord(getCallArguments("addGlobalData").map(({ text = "" }) => text.replace(/\..*/, ""))),
    globalData,
  ];
  return {
    variables: sources.every((source) => source instanceof Object) ? mergeDataSources(sources) : {},
    assumptions,
    async resolveInclude(name) {
      const path = await findFirstExistingPath(
        project,
        `${includesDirectory}/${name}`,
        `${includesDirectory}/${name}.liquid`,
      );
      return path === undefined ? undefined : project.resolveUri(path);
    },
  };
}

/** The variable of a data file is a function that reads the file. */
export const loadTemplateVariable = async (value: unknown): Promise<Data> =>
  new Data(typeof value === "function" ? await value() : value);

/** An earlier source overrides a later one. Eleventy merges objects and computes some values, and those are unknown. */
function mergeDataSources(sources: readonly object[]): Record<string, unknown> {
  const variables = new Map<string, unknown>();
  for (const [name, value] of sources.toReversed().flatMap(Object.entries))
    variables.set(name, variables.has(name) && value instanceof Object ? UNKNOWN : value);
  for (const source of sources)
    for (const name of Object.keys(Object(Reflect.get(source, "eleventyComputed")))) variables.set(name, UNKNOWN);
  return Object.fromEntries(variables);
}

interface ModuleData {
  readonly data: unknown;
  readonly assumptions: readonly string[];
}

/** `stageNames` are the names of production that the template may compare a value with. */
function extractModuleData(module: StaticModule, stageNames: readonly string[]): ModuleData {
  const exported = module.getExport("default");
  const toData = (value: StaticValue): unknown =>
    value.isAbsent ? UNKNOWN : toTemplateData(value, stageNames, MAX_DATA_DEPTH);
  // Without a default export, the data is the module itself.
  const data = exported.isAbsent
    ? createPartialRecord(
        Object.fromEntries(module.getVariableNames().map((name) => [name, toData(module.getExport(name))])),
      )
    : toData(exported.isFunction ? exported.call(module.createUnknown("data")) : exported);
  return { data, assumptions: module.getAssumptions() };
}

/** Unlike `toPlainData`, it keeps only what holds in every branch. */
function toTemplateData(value: StaticValue, stageNames: readonly string[], depth: number): unknown {
  if (value.isAbsent) return undefined;
  if (depth === 0) return UNKNOWN;
  if (value.isArray)
    return value.isComplete ? value.getItems().map((item) => toTemplateData(item, stageNames, depth - 1)) : UNKNOWN;
  // The environment resolver chooses the value of a variable such as `APP_ENV` from what it is compared with.
  if (value.isUnknown) for (const name of stageNames) value.equals(name);
  if (!value.isObject) return value.toPlainValue() ?? UNKNOWN;
  const record = Object.fromEntries(
    value.getKeys().map((key) => [key, toTemplateData(value.get(key), stageNames, depth - 1)]),
  );
  return value.isComplete ? record : createPartialRecord(record);
}
