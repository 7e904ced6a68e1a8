import { getFileName } from "../../data/file-names.ts";
import { readCodeText } from "../../evaluator/loader.ts";
import { ignoreReadError } from "../../workspace/query-context.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { provideServerViewDirectives } from "../toolkit/layouts/server-views.ts";
import { listTemplatePaths } from "../toolkit/layouts/template-directives.ts";
import { listMatchingPaths, splitFilePath } from "../toolkit/project-paths.ts";
import { filterFilesByContent } from "../toolkit/source-code.ts";
import { rails } from "./index.ts";

const DEFAULT_LAYOUT = "app/views/layouts/application.html.erb";
const LAYOUT_CHOICE = /^\s*layout\b|\blayout(?::| =>)\s*(?!\s|false|nil)/m;
const SCOPED_LAYOUT = /^\s*layout\b.*,\s*(only|except):\s*(%[iw][[(][\w\s]*[\])]|\[[\w\s:,'"]*\]|:\w+)[ \t\r]*$/m;

/** Whether the controller's only choice of a layout has an `only` or `except` option that excludes `action`. */
function isLayoutChoiceSkipped(controllerText: string, action: string): boolean {
  const [statement, option, actions = ""] = SCOPED_LAYOUT.exec(controllerText) ?? [];
  if (!statement || LAYOUT_CHOICE.test(controllerText.replace(statement, ""))) return false;
  return actions.split(/\W+/).includes(action) === (option === "except");
}

/** https://guides.rubyonrails.org/layouts_and_rendering.html#finding-layouts */
export const provideRailsLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== rails) return undefined;
  const paths = await listTemplatePaths(project, ["app/views"]);
  if (!paths.includes(DEFAULT_LAYOUT)) return undefined;
  const controllers = await listMatchingPaths(project, "app/controllers", /\.rb$/);
  const getControllerPath = (name: string): string => `app/controllers/${name}_controller.rb`;
  const controllersWithOwnLayout = paths
    .filter((path) => path !== DEFAULT_LAYOUT)
    .map((path) => getControllerPath(/^app\/views\/layouts\/([^.]+)/.exec(path)?.[1] ?? ""))
    .filter((path) => controllers.includes(path));
  /** The controllers that name another layout, or have one of their own name. */
  const findExceptions = async (): Promise<string[]> => [
    ...(await filterFilesByContent(project, controllers, LAYOUT_CHOICE)),
    ...controllersWithOwnLayout,
  ];
  const isActionExempt = async (controller: string, action: string): Promise<boolean> => {
    const text = await ignoreReadError(project.files.memoize(readCodeText, project.resolveUri(controller)));
    return !controllersWithOwnLayout.includes(controller) && isLayoutChoiceSkipped(text ?? "", action);
  };
  let exceptions: string[] | undefined;
  return provideServerViewDirectives(project, routes, {
    paths,
    dialect: "erb",
    findInclude(name) {
      const { directory, stem } = splitFilePath(name);
      return paths.find(
        (path) => path.startsWith(`app/views/${directory || "application/"}_${stem}.`) && path.endsWith(".erb"),
      );
    },
    async findTemplates({ view }) {
      exceptions ??= await findExceptions();
      const controller = getControllerPath(view?.replace(/\/[^/]*$/, "") ?? "");
      // The exception may be a base class or a concern of any controller.
      const isShared = (path: string): boolean =>
        /concerns\/|(?:application|base)_controller/.test(path) && !/admin/.test(path);
      const isCertain =
        exceptions.length === 0 ||
        (controllers.includes(controller) &&
          !exceptions.some(isShared) &&
          (!exceptions.includes(controller) || (await isActionExempt(controller, getFileName(view ?? "")))));
      return isCertain ? [DEFAULT_LAYOUT] : [];
    },
  });
};
