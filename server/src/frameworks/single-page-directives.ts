import { getRelativePath } from "../util/uris.ts";
import { angular } from "./angular/index.ts";
import { readAngularApplication } from "./angular/workspace.ts";
import { createReactApp } from "./create-react-app.ts";
import type { DirectiveProvider } from "./directive-provider.ts";
import type { Framework, Route } from "./framework.ts";
import type { Project } from "./project.ts";
import { provideComponentDirectives } from "./toolkit/layouts/component-directives.ts";
import { findFirstExistingPath, joinPaths, listMatchingPaths } from "./toolkit/project-paths.ts";
import { filterFilesByContent, findConfigFile } from "./toolkit/source-code.ts";
import { readViteConfig } from "./toolkit/vite-config.ts";
import { vite } from "./vite.ts";
import { vueCli } from "./vue-cli.ts";

const DIRECTIVE_PATTERN = /noindex/i;
const SCRIPT_FILE = /\.(?:m?[jt]sx?|vue|svelte)$/;
const TEST_FILE = /\.(?:test|spec)\.\w+$/;

async function findAppPaths(
  project: Project,
  framework?: Framework,
): Promise<[shell: string, source: string] | undefined> {
  if (framework === createReactApp || framework === vueCli) return ["public/index.html", "src"];
  if (framework === angular) {
    const { sourceRoot } = await readAngularApplication(project);
    return [`${sourceRoot}/index.html`, sourceRoot];
  }
  if (framework !== vite) return undefined;
  const { root } = await readViteConfig(project);
  return [joinPaths(root, "index.html"), (await findFirstExistingPath(project, joinPaths(root, "src"))) ?? root];
}

/** A single-page application answers each of its routes with one `index.html`, and renders `App` into it. */
export const provideSinglePageDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  const [shellPath, directory] = (await findAppPaths(project, framework)) ?? [];
  if (!shellPath || !directory || routes.length === 0) return undefined;
  const paths = ["tsx", "jsx", "js", "svelte"].map((extension) => `${directory}/App.${extension}`);
  const shell = project.resolveUri(shellPath);
  return provideComponentDirectives(project, routes, {
    directories: [directory],
    shellPath,
    findPage: ({ source }) => (source.path.endsWith(".html") && source.path !== shell.path ? undefined : { paths }),
  });
};

/**
 * A component or a build plugin may set the tag in a way that is not evaluated. Then no page of the application is
 * known to be indexable, whatever its HTML file says.
 */
export const provideSinglePageScriptDirectives: DirectiveProvider = async (project, { framework, config }) => {
  const [shellPath, directory] = (await findAppPaths(project, framework)) ?? [];
  if (!shellPath || !directory) return undefined;
  const scripts = await listMatchingPaths(project, directory, SCRIPT_FILE, TEST_FILE);
  const paths = [...scripts, findConfigFile(project, "vite.config") ?? []].flat();
  if ((await filterFilesByContent(project, paths, DIRECTIVE_PATTERN)).length === 0) return undefined;
  const isAppPage = ({ kind, source }: Route): boolean => {
    const path = getRelativePath(project.directory, source) ?? "";
    return kind === "page" && (path === shellPath || !config.served.some((served) => path.startsWith(`${served}/`)));
  };
  // Only this kind of provider overrules another's result.
  return {
    kind: "header",
    hasDirectives: false,
    getDirectives: ({ route }) => (route && isAppPage(route) ? undefined : []),
  };
};
