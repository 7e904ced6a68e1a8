import { getRelativePath } from "../util/uris.ts";
import type { DirectiveProvider } from "./directive-provider.ts";
import { readSvelteKitConfig, svelteKit } from "./sveltekit.ts";
import { provideComponentDirectives } from "./toolkit/layouts/component-directives.ts";
import {
  getAncestorDirectories,
  listMatchingFiles,
  listMatchingPaths,
  splitFilePath,
} from "./toolkit/project-paths.ts";
import { filterFilesByContent } from "./toolkit/source-code.ts";

const LAYOUT_FILE = /(?:^|\/)\+layout(?:@[^/]*)?\.svelte$/;
const LOAD_MODULE = /(?:^|\/)\+(?:page|layout)(?:\.server)?\.[jt]s$/;
const HEADER_CONTENT_PATTERN = /x-robots-tag/i;

/** https://svelte.dev/docs/kit/advanced-routing#Advanced-layouts */
export const provideSvelteKitDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== svelteKit) return undefined;
  const config = await readSvelteKitConfig(project);
  const layouts = new Map(
    (await listMatchingFiles(project, config.routes, LAYOUT_FILE)).map((file) => [splitFilePath(file).directory, file]),
  );
  /** `file` is relative to the routes directory. `+page@name` skips the layouts below the directory `name`. */
  const findLayouts = (file: string): string[] => {
    const { directory, stem } = splitFilePath(file);
    const ancestors = getAncestorDirectories(directory).slice(0, stem.startsWith("+layout") ? -1 : undefined);
    const target = stem.split("@")[1];
    const targetIndex = ancestors.findLastIndex((path) => target === undefined || `/${path}`.endsWith(`/${target}/`));
    for (const ancestor of ancestors.slice(0, Math.max(targetIndex, 0) + 1).reverse()) {
      const layout = layouts.get(ancestor);
      if (layout) return [...findLayouts(layout), layout];
    }
    return [];
  };
  const loadModules = await listMatchingPaths(project, config.routes, LOAD_MODULE);
  const headerModules = (await filterFilesByContent(project, loadModules, HEADER_CONTENT_PATTERN)).map(splitFilePath);
  /** Whether a `load` function of the page at `path`, or of a layout above it, may call `setHeaders` for the header. */
  const maySetHeader = (path: string): boolean =>
    headerModules.some(({ directory, stem }) =>
      stem.startsWith("+layout") ? path.startsWith(directory) : splitFilePath(path).directory === directory,
    );
  return provideComponentDirectives(project, routes, {
    directories: [config.source],
    shellPath: `${config.source}/app.html`,
    findPage({ source }) {
      const file = getRelativePath(project.resolveUri(config.routes), source);
      if (file === undefined) return undefined;
      const paths = [...findLayouts(file), file].map((path) => `${config.routes}/${path}`);
      // A preprocessor such as mdsvex adds layouts of its own.
      return { paths, isComplete: /\.(?:svelte|[jt]s)$/.test(file) && !maySetHeader(`${config.routes}/${file}`) };
    },
  });
};
