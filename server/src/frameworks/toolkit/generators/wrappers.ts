import { quoteText } from "../../../util/text-format.ts";
import { readTextOrEmpty } from "../../../workspace/query-context.ts";
import type { RobotsWrapper } from "../../framework.ts";
import type { Project } from "../../project.ts";

const CONTENT_ONLY_LAYOUT = /^\s*(?:---\s+---\s*)?\{\{-?\s*content\s*(?:\|\s*safe\s*)?-?\}\}\s*$/;

export const MARKDOWN_WRAPPER: RobotsWrapper = {
  name: "Markdown",
  message:
    'Markdown wraps this file in HTML, which hides its first line from crawlers. Give it the extension ".liquid".',
};

/** Returns undefined if the layout at `path` adds no text. Without `path`, the layout is not in the project. */
export async function findLayoutWrapper(
  project: Project,
  name: string,
  path: string | undefined,
): Promise<RobotsWrapper | undefined> {
  if (path !== undefined && CONTENT_ONLY_LAYOUT.test(await readTextOrEmpty(project.files, project.resolveUri(path))))
    return undefined;
  return {
    name: `layout: ${name}`,
    message: `The layout ${quoteText(name)} wraps this file in other text, which can hide its lines from crawlers. Add "layout: null" to its front matter.`,
  };
}
