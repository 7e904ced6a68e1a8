import { getRelativePath } from "../../util/uris.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { provideComponentDirectives } from "../toolkit/layouts/component-directives.ts";
import { findConfigFile, projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { gatsby } from "./index.ts";

const DIRECTIVE_PATTERN = /noindex/i;

/** https://www.gatsbyjs.com/docs/custom-html/ and https://www.gatsbyjs.com/docs/reference/built-in-components/gatsby-head/ */
export const provideGatsbyLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== gatsby) return undefined;
  const hookPath = findConfigFile(project, "gatsby-ssr");
  const mayHookAddTag = hookPath && (await projectFileMayMatchPattern(project, hookPath, DIRECTIVE_PATTERN));
  return provideComponentDirectives(project, routes, {
    directories: ["src"],
    exportNames: ["Head"],
    findPage({ source }, sources) {
      const path = getRelativePath(project.directory, source) ?? "";
      if (path.startsWith("static/")) return undefined;
      // The template of a page that `createPages` makes is not known.
      const isComplete = !mayHookAddTag && (sources.size === 0 || /^src\/pages\/.*\.[jt]sx?$/.test(path));
      return { paths: ["src/html.js", "src/html.jsx", "src/html.tsx", path], isComplete };
    },
  });
};
