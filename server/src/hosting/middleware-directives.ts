import type { DirectiveProvider } from "../frameworks/directive-provider.ts";
import { joinPaths, listEntryNames, listMatchingPaths } from "../frameworks/toolkit/project-paths.ts";
import { CODE_FILE, filterFilesByContent } from "../frameworks/toolkit/source-code.ts";

const HEADER_CONTENT_PATTERN = /x-robots-tag/i;

const ENTRY_DIRECTORIES = [".", "src", "app", "server", "functions"];
/** The files through which a framework, a host or a custom server passes every request. */
const ENTRY_NAME =
  /^(?:_?middleware|proxy|server|start|_?worker|(?:hooks|entry)\.server)\.(?!test\.|spec\.|d\.)(?:\w+\.)?[cm]?[jt]sx?$/;
const MIDDLEWARE_DIRECTORIES = ["src/middleware", "server/middleware", "server/plugins", "netlify/edge-functions"];

/** Middleware is not evaluated for its headers. If it names `X-Robots-Tag`, the header of every URL is unknown. */
export const provideMiddlewareDirectives: DirectiveProvider = async (project) => {
  const paths: string[] = [];
  for (const directory of ENTRY_DIRECTORIES)
    for (const name of await listEntryNames(project, directory))
      if (directory === "server" ? CODE_FILE.test(name) : ENTRY_NAME.test(name)) paths.push(joinPaths(directory, name));
  for (const directory of MIDDLEWARE_DIRECTORIES)
    paths.push(...(await listMatchingPaths(project, directory, CODE_FILE)));
  return (await filterFilesByContent(project, paths, HEADER_CONTENT_PATTERN)).length > 0
    ? { kind: "header", hasDirectives: false, getDirectives: () => undefined }
    : undefined;
};
