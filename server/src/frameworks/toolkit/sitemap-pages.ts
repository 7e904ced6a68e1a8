import { evaluateCodeFile, type StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { ignoreReadError } from "../../workspace/query-context.ts";
import type { Route } from "../framework.ts";
import type { Project } from "../project.ts";

/** Evaluates the config at `path` to select pages. None is selected if the file is missing or does not parse. */
export async function selectPagesByConfig(
  project: Project,
  path: string | undefined,
  selectPages: (module: StaticModule) => readonly Route[],
): Promise<readonly Route[]> {
  return (
    (path && (await ignoreReadError(evaluateCodeFile(project.files, project.resolveUri(path), selectPages)))) || []
  );
}

/** The strings in an optional array. Undefined unless all of them are known. */
export function findPatternList(list: StaticValue): string[] | undefined {
  if (list.isAbsent) return [];
  const texts = list.getItems().map(({ text }) => text);
  return list.isArray && list.isComplete && texts.every((text) => text !== undefined) ? texts : undefined;
}

/** The path of a page as plugins match it: decoded, and without the base path or a trailing slash. */
export function getPluginPath({ url }: Route, basePath = ""): string {
  const path = url.slice(basePath.length).replace(/\/$/, "") || "/";
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
