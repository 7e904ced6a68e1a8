import { readCodeText } from "../../evaluator/loader.ts";
import { ignoreReadError } from "../../workspace/query-context.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { provideServerViewDirectives } from "../toolkit/layouts/server-views.ts";
import { listTemplatePaths } from "../toolkit/layouts/template-directives.ts";
import { laravel } from "./index.ts";

/** `@extends`, or a component that is the first tag of a view. */
const PARENT = /^\s*@extends\s*\(\s*["']([^"']+)["']|^(?<![\s\S])\s*<x-([\w.-]+)/m;

/** Reads the view of each route that names one, and its layouts: https://laravel.com/docs/blade#building-layouts */
export const provideLaravelLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== laravel) return undefined;
  const paths = await listTemplatePaths(project, ["resources/views"]);
  const findInclude = (name: string): string | undefined =>
    paths.find((path) => path === `resources/views/${name.replaceAll(".", "/")}.blade.php`);
  return provideServerViewDirectives(project, routes, {
    paths,
    dialect: "blade",
    findInclude,
    async findTemplates({ view }) {
      const chain: string[] = [];
      for (let path = view && findInclude(view); path && !chain.includes(path);) {
        chain.push(path);
        const text = await ignoreReadError(project.files.memoize(readCodeText, project.resolveUri(path)));
        const [, layout, component] = PARENT.exec(text?.replace(/\{\{--[\s\S]*?--\}\}/g, "") ?? "") ?? [];
        // In the starter kits, the class of `<x-app-layout>` renders `layouts.app`.
        const names = component
          ? [`components.${component}`, `layouts.${component.replace(/-layout$/, "")}`]
          : [layout];
        path = names.flatMap((name) => (name && findInclude(name)) || [])[0];
      }
      return chain;
    },
  });
};
