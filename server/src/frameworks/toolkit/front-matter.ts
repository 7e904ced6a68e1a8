import type { URI } from "vscode-uri";
import { type MarkupSummary, summarizePageBody } from "../../directives/markup-summary.ts";
import { findFrontMatter } from "../../util/front-matter.ts";
import { copyString, escapeUnprintable } from "../../util/text-format.ts";
import { type QueryContext, readPrefix } from "../../workspace/query-context.ts";
import type { Problem } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data } from "./data.ts";
import { formatParseError, type ParsedData, parseToml } from "./data-file.ts";
import { joinPaths } from "./project-paths.ts";
import { parseYamlEntries } from "./yaml.ts";

export interface FrontMatter extends ParsedData {
  /** Whether the file starts with front matter, even an empty one. */
  readonly isPresent: boolean;
  /** The code of front matter in JavaScript, which Eleventy allows. */
  readonly script?: string;
  /** Set if the file has a robots META tag or an include. */
  readonly body?: MarkupSummary;
}

export interface ContentFile extends FrontMatter {
  /** Relative to the directory passed to `readContentFiles`. */
  readonly path: string;
  readonly source: URI;
}

export interface ContentFileSet {
  readonly pages: readonly ContentFile[];
  readonly problems: readonly Problem[];
}

export const isMarkdown = (path: string): boolean => /\.(?:mdx?|markdown|mdown|mkdn?|mkdown)$/i.test(path);

const MARKDOWN_CODE =
  /^[ \t]*(`{3,}|~{3,})[\s\S]*?\n[ \t]*\1|`[^`\n]*`|\{[{%][<%-]?\s*highlight\b[\s\S]*?(?:end|\/\s*)highlight[^}]*\}+|(?<=\n[ \t\r]*\n)(?:(?: {4}|\t).*\r?\n?)+/gm;

/** Replaces the code blocks and code spans in Markdown with spaces, which keeps all offsets. */
export const maskMarkdownCode = (text: string): string =>
  text.replace(MARKDOWN_CODE, (code) => code.replace(/[^\r\n]/g, " "));

const MAX_CONCURRENT_READ_COUNT = 64;

/** Reads the front matter of `paths` in a project directory. Invalid front matter is reported and treated as empty. */
export async function readContentFiles(
  project: Project,
  directory: string,
  paths: readonly string[],
): Promise<ContentFileSet> {
  const readContentFile = async (path: string): Promise<ContentFile> => {
    const source = project.resolveUri(`${directory}/${path}`);
    return { ...(await project.files.memoize(readFrontMatter, source)), path, source };
  };
  const pages: ContentFile[] = [];
  for (let start = 0; start < paths.length; start += MAX_CONCURRENT_READ_COUNT) {
    pages.push(...(await Promise.all(paths.slice(start, start + MAX_CONCURRENT_READ_COUNT).map(readContentFile))));
  }
  const problems = pages.flatMap(({ path, source, errorMessage }) =>
    errorMessage ? [createFrontMatterProblem(joinPaths(directory, path), source, errorMessage)] : [],
  );
  return { pages, problems };
}

export const createFrontMatterProblem = (path: string, uri: URI, errorMessage: string): Problem => ({
  message: `The front matter of ${escapeUnprintable(path)} is not used: ${errorMessage}.`,
  uri,
});

const JSON_OBJECT = /^\{\s*"[\s\S]*?\n\}/;

const HEADING = /^# +(.+)/m;
/** Front matter is searched for only in this many leading bytes of a file. */
const MAX_HEAD_BYTES = 256 * 1024;

export async function readFrontMatter(files: QueryContext, file: URI): Promise<FrontMatter> {
  try {
    const text = await readFileHead(files, file);
    const frontMatter = findFrontMatter(text);
    const body = summarizePageBody(text);
    if (!frontMatter) {
      const object = isMarkdown(file.path) ? JSON_OBJECT.exec(text)?.[0] : undefined;
      return { data: new Data(object && JSON.parse(object)), isPresent: false, body };
    }
    const { fence, language, content: block } = frontMatter;
    if (block === undefined) return { data: Data.NONE, isPresent: false, errorMessage: `its ${fence} is never closed` };
    if (/^(?:js|javascript|node)$/.test(language))
      return { data: Data.NONE, isPresent: true, script: copyString(block), body };
    const parse =
      fence === "+++" || language === "toml" ? parseToml : language === "json" ? JSON.parse : parseYamlEntries;
    return { data: Data.fromParsed(await parse(block)), isPresent: true, body };
  } catch (error) {
    return { data: Data.NONE, isPresent: true, errorMessage: formatParseError(error) };
  }
}

/** The first top-level heading of a Markdown file. */
export async function readHeading(files: QueryContext, file: URI): Promise<string> {
  const text = await readFileHead(files, file).catch(() => "");
  return copyString(HEADING.exec(text.slice(findFrontMatter(text)?.end))?.[1]?.trim() ?? "");
}

const decoder = new TextDecoder();

const readFileHead = async (files: QueryContext, file: URI): Promise<string> =>
  decoder.decode(await readPrefix(files, file, MAX_HEAD_BYTES));
