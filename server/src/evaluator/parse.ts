import type { ParserOptions, ParserPlugin } from "@babel/parser";
import type { Program, Statement } from "@babel/types";
import type { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { getErrorMessage, UserError } from "../util/user-error.ts";
import { assertSize } from "../workspace/workspace.ts";
import { parseComponentProgram } from "./components/component-program.ts";

export interface ParsedModule {
  readonly file: URI;
  readonly source: string;
  readonly tokenCount: number;
  readonly program: Program;
}

/** The total token limit for the files of one evaluation. A syntax tree takes up to 250 bytes per token. */
export const MAX_TOKEN_COUNT = 1_000_000;

/** Estimates the token count: words and punctuation characters, including those in strings and comments. */
export function countTokens(source: string): number {
  const token = /\w+|[!-~]/g;
  let count = 0;
  while (token.test(source)) count++;
  return count;
}

const OPTIONS: ParserOptions = {
  sourceType: "unambiguous",
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
  allowUndeclaredExports: true,
  attachComment: false,
  locations: false,
  createImportExpressions: false,
};

const PLUGINS: ParserPlugin[] = ["typescript", "decorators-legacy"];

/** Babel 8 rejects `import a from "a.json" assert { … }`, which projects still contain. The padding keeps all offsets. */
const replaceImportAssertions = (source: string): string =>
  source.replace(/(\bfrom\s*["'][^"'\n]*["'] *)assert(?=\s*\{)/g, "$1with  ");

/** JSX is disabled in `.ts` files, where `<T>x` is a type assertion. */
const getParserPlugins = ({ path }: URI): ParserPlugin[] =>
  /\.(?:[cm]?js|[jt]sx)$/i.test(path) ? [...PLUGINS, "jsx"] : PLUGINS;

/** A JSON file becomes a program of one expression. Code that does not parse is a `UserError`. */
export async function parseModule(
  file: URI,
  source: string,
  isComponent = false,
  knownTokenCount?: number,
): Promise<ParsedModule> {
  assertSize(source.length, limits.codeBytes);
  const tokenCount = knownTokenCount ?? countTokens(source);
  if (tokenCount > MAX_TOKEN_COUNT)
    throw new UserError(
      `it has ${tokenCount.toLocaleString("en-US")} tokens; the maximum is ${MAX_TOKEN_COUNT.toLocaleString("en-US")}`,
    );
  const parser = await import("@babel/parser");
  const parseCode = (code: string, plugins: ParserPlugin[]): Program =>
    parser.parse(replaceImportAssertions(code), { ...OPTIONS, plugins }).program;
  try {
    if (isComponent) {
      const program = parseComponentProgram(file.path, source, (code) => parseCode(code, [...PLUGINS, "jsx"]));
      return { file, source, tokenCount, program };
    }
    if (!/\.json$/i.test(file.path))
      return { file, source, tokenCount, program: parseCode(source, getParserPlugins(file)) };
    const declaration = parser.parseExpression(source, OPTIONS);
    const body: Statement[] = [{ type: "ExportDefaultDeclaration", declaration }];
    return { file, source, tokenCount, program: { type: "Program", sourceType: "module", directives: [], body } };
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line;
    if (line === undefined) throw new UserError("the code is nested too deep to be read");
    throw new UserError(`line ${line} does not parse: ${getErrorMessage(error).replace(/\.? \(\d+:\d+\)$/, "")}`);
  }
}
