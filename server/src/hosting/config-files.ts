import type { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { Project } from "../frameworks/project.ts";
import { createUnusedFileProblem, formatParseError } from "../frameworks/toolkit/data-file.ts";
import type { SourceSpan } from "../util/text-fragments.ts";
import { getAncestorUris, getRelativePath, joinUri, resolveConfiguredPath } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import { ignoreReadError, type QueryContext, readText } from "../workspace/query-context.ts";
import { type HostRules, NO_HOST_RULES } from "./host.ts";

/** A monorepo may keep a site's host config this many directories above the site. */
const MAX_ANCESTOR_COUNT = 3;
const GIT_NAME = /^\.git$/;

/** The directory that contains a host config, and the config's name. */
interface ConfigLocation {
  readonly owner: Project;
  readonly name: string;
}

/** Finds the nearest config that matches `namePattern`, in the site's directory or above it in the same repository. */
export async function findHostConfig(project: Project, namePattern: RegExp): Promise<ConfigLocation | undefined> {
  const ownName = project.findEntryName(namePattern);
  if (ownName) return { owner: project, name: ownName };
  const { files, directory } = project;
  for (const ancestor of project.hasEntry(GIT_NAME) ? [] : getAncestorUris(directory).slice(0, MAX_ANCESTOR_COUNT)) {
    // The other entries of an ancestor, such as the user's home, may change often.
    const findName = async (pattern: RegExp): Promise<string | undefined> =>
      (await ignoreReadError(files.list(ancestor, pattern)))?.[0]?.name;
    const name = await findName(namePattern);
    const owner = name && (await Project.load(files, ancestor));
    if (owner) return { owner, name };
    if (await findName(GIT_NAME)) break;
  }
  return undefined;
}

/** Whether the config in `owner`, which publishes `publishedPath`, deploys the site in `project`. */
export const deploysSite = (owner: Project, publishedPath: string, project: Project): boolean =>
  getRelativePath(project.directory, resolveConfiguredPath(owner.directory, `./${publishedPath}`)) !== undefined;

/** Parses the file `name` of the first served directory that has one. */
export async function readServedConfig<Rule>(
  files: QueryContext,
  served: readonly { readonly uri: URI }[],
  name: string,
  parseRules: (lines: readonly SourceSpan[]) => Rule[],
): Promise<HostRules<Rule>> {
  for (const file of served.map(({ uri }) => joinUri(uri, name))) {
    try {
      const source = await readText(files, file, limits.fileBytes);
      if (source === undefined) continue;
      const lines = Array.from(source.matchAll(/\S(?:[^\r\n]*\S)?/g), ({ index, 0: text }) => ({
        file,
        source,
        start: index,
        end: index + text.length,
      }));
      return { rules: parseRules(lines.filter(({ start }) => source[start] !== "#")), problems: [] };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { rules: [], problems: [createUnusedFileProblem(name, file, formatParseError(error))] };
    }
  }
  return NO_HOST_RULES;
}

export const getSpanText = ({ source, start, end }: SourceSpan): string => source.slice(start, end);
