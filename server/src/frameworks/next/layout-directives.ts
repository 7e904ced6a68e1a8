import { getRelativePath } from "../../util/uris.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { provideComponentDirectives } from "../toolkit/layouts/component-directives.ts";
import { projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { readAppRouterChains } from "./app-router.ts";
import { next } from "./index.ts";

/** `_app` may render a layout that the page assigns to its own component. */
const LAYOUT_PROPERTY = /^\w+\.\w*layout\w*\s*=/im;

/** The META tags in the JSX of pages, layouts, `_document` and `_app`, and of the components that they render. */
export const provideNextLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== next) return undefined;
  const chains = await readAppRouterChains(project, routes);
  return provideComponentDirectives(project, routes, {
    directories: ["."],
    async findPage({ source }, sources) {
      const path = getRelativePath(project.directory, source) ?? "";
      const chain = chains.get(path);
      // Only the provider of the `metadata` export can tell that such a page is indexable.
      if (chain) return { paths: chain, isComplete: false };
      const root = /^(?:src\/)?pages\//.exec(path)?.[0];
      if (!root) return undefined;
      const wrappers = ["_document", "_app"].flatMap((stem) =>
        ["tsx", "jsx", "js"].map((extension) => `${root}${stem}.${extension}`).filter((name) => sources.has(name)),
      );
      const hasLayoutProperty = sources.has(path) && (await projectFileMayMatchPattern(project, path, LAYOUT_PROPERTY));
      // A theme such as Nextra renders Markdown.
      return { paths: [...wrappers, path], isComplete: !hasLayoutProperty && !/\.mdx?$/.test(path) };
    },
  });
};
