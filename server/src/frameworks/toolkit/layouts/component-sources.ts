import type { URI } from "vscode-uri";
import { limits } from "../../../data/limits.ts";
import type { MarkupSummary } from "../../../directives/markup-summary.ts";
import { hasRobotsMeta } from "../../../directives/meta-pattern.ts";
import { copyString } from "../../../util/text-format.ts";
import { ignoreReadError, type QueryContext, readText } from "../../../workspace/query-context.ts";
import type { Project } from "../../project.ts";
import { joinPaths, listProjectFiles } from "../project-paths.ts";
import { FRAMEWORK_PACKAGE, SEO_PACKAGE } from "./element-tags.ts";
import { findTagSources, getModuleStem } from "./tag-sources.ts";

const MARKUP_FILE = /\.(?:astro|svelte|vue|[jt]sx|js)$/;
const MODULE_FILE = /\.(?:astro|svelte|vue|mdx|[jt]sx?)$/;
const NON_SOURCE_PATH = /(?:^|\/)(?:\.|__)|^(?:public|static|out|dist|build|coverage)$|\.(?:test|spec|stories|min|d)\./;
const IMPORT =
  /\b(?:(import|export)\s*(?:type\s*)?\{([\w\s,]*)\}\s*from|import\s*\*\s*as\s+(\w+)\s+from|from|import)\s*\(?\s*["']([^"'\n]+)["']/g;

/** Stands for every export of a module. */
const ALL_EXPORTS = "*";

/**
 * Identifies a name that a barrel file re-exports. It is tracked apart from the file's own code, so that a tag in one
 * component does not make a source of each importer of the others.
 */
const getExportKey = (module: string, name: string): string => `${module}\0${name}`;

/** The summaries of `file` itself, under the empty name, and of each name that it re-exports. */
async function readComponentSummaries(files: QueryContext, file: URI): Promise<Map<string, MarkupSummary>> {
  const text = await ignoreReadError(readText(files, file, limits.codeBytes));
  // A component that cannot be read may have a tag.
  if (text === undefined) return new Map([["", { hasTag: true, references: [] }]]);
  const summaries = new Map<string, MarkupSummary>();
  const references: string[] = [];
  let hasTag = hasRobotsMeta(text) || (text.includes("<meta") && /["']robots["']|noindex/i.test(text));
  for (const { 0: statement, 1: keyword, 2: list, 3: namespace, 4: specifier = "" } of text.matchAll(IMPORT)) {
    hasTag ||= SEO_PACKAGE.test(specifier);
    // Otherwise `next/head` would match a component called `Head`.
    if (FRAMEWORK_PACKAGE.test(specifier) || /^\w+\s+type\b/.test(statement)) continue;
    // A specifier such as `..` names a directory.
    const stem = getModuleStem(/^[./]+$/.test(specifier) ? joinPaths(file.path, "..", specifier) : specifier);
    const getReferences = (names: readonly string[]): string[] =>
      [stem, ...names.map((name) => getExportKey(stem, name))].map(copyString);
    const bindings = list?.split(",").map((binding) => binding.trim().split(/\s+/));
    if (keyword === "export")
      for (const words of bindings ?? []) {
        const summary = { hasTag: false, references: getReferences(words.slice(0, 1)) };
        if (words[0]) summaries.set(copyString(words.at(-1) as string), summary);
      }
    else if (namespace) references.push(...getReferences(findMemberNames(text.replace(statement, ""), namespace)));
    else references.push(...getReferences(bindings?.map(([name = ""]) => name) ?? [ALL_EXPORTS]));
  }
  const reexported = [...summaries.values()].flatMap((summary) => summary.references);
  if (reexported.length > 0) summaries.set(ALL_EXPORTS, { hasTag: false, references: reexported });
  return summaries.set("", { hasTag, references });
}

/** The members of `namespace` that `code` reads. Any other use of it may read them all. */
function findMemberNames(code: string, namespace: string): string[] {
  const uses = code.matchAll(new RegExp(String.raw`\b${namespace}\b(?:\.(\w+))?`, "g"));
  return [...new Set(uses.map(([, name = ALL_EXPORTS]) => name))];
}

/**
 * Finds the paths of the components that may render a robots META tag. Reads the modules without markup only if some
 * component has a tag, since they can only re-export it.
 */
export async function findComponentSources(project: Project, directories: readonly string[]): Promise<Set<string>> {
  const isSource = (path: string): boolean => !NON_SOURCE_PATH.test(path);
  const paths: string[] = [];
  for (const directory of directories)
    for (const path of await listProjectFiles(project, directory, isSource))
      if (isSource(path)) paths.push(joinPaths(directory, path));
  const summaries = new Map<string, MarkupSummary>();
  for (const pattern of [MARKUP_FILE, MODULE_FILE]) {
    for (const path of paths.filter((candidate) => pattern.test(candidate)))
      for (const [name, summary] of await project.files.memoize(readComponentSummaries, project.resolveUri(path)))
        summaries.set(name ? getExportKey(path, name) : path, summary);
    if (!summaries.values().some(({ hasTag }) => hasTag)) break;
  }
  const keys = findTagSources(summaries, (key) => key.replace(/^[^\0]*/, getModuleStem));
  return new Set(keys.values().map((key) => key.split("\0")[0] as string));
}
