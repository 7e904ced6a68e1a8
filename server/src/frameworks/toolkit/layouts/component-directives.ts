import type { URI } from "vscode-uri";
import { limits } from "../../../data/limits.ts";
import { hasRobotsMeta } from "../../../directives/meta-pattern.ts";
import type { NoindexDirective } from "../../../directives/noindex-directive.ts";
import { findRenderedDirectives } from "../../../directives/rendered-tags.ts";
import { evaluateCodeFile } from "../../../evaluator/evaluate-file.ts";
import { parseCodeFile, readCodeText } from "../../../evaluator/loader.ts";
import { renderTemplateFile } from "../../../evaluator/template/render.ts";
import { appendToGroup } from "../../../util/groups.ts";
import { getUriKey } from "../../../util/uris.ts";
import { UserError } from "../../../util/user-error.ts";
import { ignoreReadError, type QueryContext } from "../../../workspace/query-context.ts";
import type { ProvidedDirectives } from "../../directive-provider.ts";
import type { Route } from "../../framework.ts";
import type { Project } from "../../project.ts";
import { UNKNOWN } from "../data.ts";
import { createUnusedFileProblem, formatParseError } from "../data-file.ts";
import { iterateTimeSliced } from "../project-paths.ts";
import { findComponentSources } from "./component-sources.ts";
import { type ElementTag, ElementTagFinder, resolveElementTags } from "./element-tags.ts";
import { type GroupedPage, PageDirectiveTable, type PageValues } from "./page-groups.ts";

export interface ComponentPage {
  /** The project-relative paths of the components that render the page, outermost first. */
  readonly paths: readonly string[];
  /** False if something else may render a robots META tag, so that the page is never known to be indexable. */
  readonly isComplete?: boolean;
  /** Passed to the components as the prop `frontmatter`. Without it, all their props are unknown. */
  readonly frontMatter?: PageValues;
  /** Directives of the page that come from no component. */
  readonly directives?: readonly NoindexDirective[];
}

/** A framework's rules for finding the components of a page. */
export interface ComponentSite {
  /** The directories that contain the components. */
  readonly directories: readonly string[];
  /** The HTML file that all pages are rendered into. */
  readonly shellPath?: string;
  /** The exports that are rendered, besides the default one. */
  readonly exportNames?: readonly string[];
  /** `sources` has the paths of the components that may render a robots META tag. */
  findPage(route: Route, sources: ReadonlySet<string>): Promise<ComponentPage | undefined> | ComponentPage | undefined;
}

/**
 * Imported helpers can use up the steps of an evaluation, which is then repeated without them. Pages share their
 * helpers, so after this many aborts the first attempt is skipped.
 */
const MAX_ABORT_COUNT = 2;
/** The step limit of that first attempt. It is low, since every page repeats it. */
const MAX_HELPER_STEP_COUNT = 40_000;
const UNKNOWN_JSON = "\0";

interface ComponentResult {
  readonly tags?: readonly ElementTag[];
  /** Whether the evaluation ran out of steps. */
  readonly isAborted?: boolean;
  readonly errorMessage?: string;
}

/** The arguments are strings, so that the cache compares them by value. Each list has one item on each line. */
async function evaluateComponentTags(
  files: QueryContext,
  file: URI,
  sourceKeyList: string,
  exportNameList: string,
  frontMatterJson: string | undefined,
  loadsAllImports: boolean,
): Promise<ComponentResult> {
  const sourceKeys = new Set(sourceKeyList.split("\n"));
  try {
    const result = await evaluateCodeFile(
      files,
      file,
      (module) => {
        const frontmatter =
          frontMatterJson &&
          JSON.parse(frontMatterJson, (key, value) =>
            value === UNKNOWN_JSON ? module.createUnknown(`frontmatter.${key}`) : value,
          );
        const props = frontmatter ? { frontmatter, content: frontmatter } : module.createUnknown("props");
        const tags = new ElementTagFinder(module, sourceKeys).findExportTags(exportNameList.split("\n"), props);
        // After an abort every value is unknown, even that of a variable that does not exist.
        return { tags, isAborted: module.getVariable("").isUnknown };
      },
      loadsAllImports
        ? { maxStepCount: MAX_HELPER_STEP_COUNT }
        : { shouldLoad: (imported) => sourceKeys.has(getUriKey(imported)) },
    );
    return result ?? {};
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { errorMessage: formatParseError(error) };
  }
}

/** Build tools fill in `%NAME%` and EJS tags. Undefined if `file` cannot be read. */
async function readShellDirectives(files: QueryContext, file: URI): Promise<NoindexDirective[] | undefined> {
  const text = await ignoreReadError(files.memoize(readCodeText, file));
  if (text === undefined) return undefined;
  if (!hasRobotsMeta(text)) return [];
  const { fragments } = await renderTemplateFile(files, file, text, { dialect: "ejs" });
  return findRenderedDirectives(fragments, ({ isMultiline }) => isMultiline);
}

/** Evaluates the components of each page among `routes` that may render a robots META tag. */
export async function provideComponentDirectives(
  project: Project,
  routes: readonly Route[],
  { directories, shellPath, exportNames = [], findPage }: ComponentSite,
): Promise<ProvidedDirectives> {
  const { files } = project;
  const hasPages = routes.some(({ kind }) => kind === "page");
  const sources = await findComponentSources(project, hasPages ? directories : []);
  const shellDirectives = shellPath ? await files.memoize(readShellDirectives, project.resolveUri(shellPath)) : [];
  const table = new PageDirectiveTable();
  const groups = new Map<string, GroupedPage[]>();
  for await (const route of iterateTimeSliced(project, routes)) {
    const componentPage = route.kind === "page" ? await findPage(route, sources) : undefined;
    if (!componentPage) continue;
    const { paths, isComplete = true, frontMatter, directives = [] } = componentPage;
    const page = { url: route.url, source: route.source, values: frontMatter ?? {} };
    table.addDirectives([page], [...(shellDirectives ?? []), ...directives]);
    if (!isComplete || !shellDirectives) table.markIncomplete([page]);
    const key = JSON.stringify([frontMatter !== undefined, paths.filter((path) => sources.has(path))]);
    appendToGroup(groups, key, page);
  }

  const sourceKeyList = [...sources].map((path) => getUriKey(project.resolveUri(path))).join("\n");
  const exportNameList = [...exportNames, "default"].join("\n");
  let abortCount = 0;
  for (const [key, pages] of groups) {
    const [hasFrontMatter, paths]: [boolean, string[]] = JSON.parse(key);
    await table.renderGroup(pages, async (values) => {
      const json = hasFrontMatter
        ? JSON.stringify(values, (_, value) => (value === UNKNOWN ? UNKNOWN_JSON : value))
        : undefined;
      const pageTags: ElementTag[] = [];
      for (const path of paths) {
        const file = project.resolveUri(path);
        const evaluate = (loadsAllImports: boolean): Promise<ComponentResult> =>
          files.memoize(evaluateComponentTags, file, sourceKeyList, exportNameList, json, loadsAllImports);
        let result: ComponentResult = /\.(?:mdx|vue)$/.test(path) ? {} : await evaluate(abortCount < MAX_ABORT_COUNT);
        if (result.isAborted) {
          abortCount++;
          result = await evaluate(false);
        }
        const { tags, errorMessage } = result;
        if (errorMessage) table.addProblem(createUnusedFileProblem(path, file, errorMessage));
        if (tags) pageTags.push(...tags);
        else table.markUnread(pages);
      }
      return resolveElementTags(pageTags);
    });
  }
  // An imported component that does not parse is an unknown value to its importer.
  for (const path of [...sources].filter((name) => !/\.(?:mdx|vue)$/.test(name)).slice(0, limits.codeFiles))
    await files.memoize(parseCodeFile, project.resolveUri(path)).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      table.addProblem(createUnusedFileProblem(path, project.resolveUri(path), formatParseError(error)));
    });
  return table.toProvidedDirectives();
}
