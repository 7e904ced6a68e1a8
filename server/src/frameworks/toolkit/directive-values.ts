import { limits } from "../../data/limits.ts";
import { type Branch, expandFragments } from "../../directives/conditions.ts";
import { parseNoindexDirectives } from "../../directives/directive-parser.ts";
import { isRobotsMetaName } from "../../directives/meta-name.ts";
import {
  createNoindexDirective,
  createUnknownDirective,
  type NoindexDirective,
  restrictDirectives,
} from "../../directives/noindex-directive.ts";
import { selectStage } from "../../evaluator/conditional-fragments.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { getRelativePath, getUriKey } from "../../util/uris.ts";
import type { ProvidedDirectives } from "../directive-provider.ts";
import type { Problem, Route } from "../framework.ts";
import type { Project } from "../project.ts";
import {
  evaluatePageFile,
  evaluateProjectFile,
  type ModuleExtractor,
  projectFileMayMatchPattern,
} from "./source-code.ts";

/**
 * Calls `readBranch` on each value that `value` can have in production. For an array, `items` are its items in that
 * branch. A result is undefined where the evaluation exceeded a limit.
 */
export function mapBranches<Result>(
  value: StaticValue,
  readBranch: (branchValue: StaticValue, items: readonly StaticValue[]) => Result,
): Branch<Result | undefined>[] {
  const results: Result[] = [];
  // Each branch renders as the index of its result, so that the conditions come from the evaluator's own fragments.
  const fragments = value.renderAlternatives((branchValue, items) => {
    const index = results.push(readBranch(branchValue, items)) - 1;
    return [{ kind: "literal", text: String(index), span: value.accessSpan, isVerbatim: false }];
  });
  return expandFragments(selectStage(fragments, true)).map(({ conditions, result: [part] }) => ({
    conditions,
    result: part?.kind === "literal" ? results[Number(part.text)] : undefined,
  }));
}

/** Reads the directives of each branch of `value`, and restricts them to that branch. */
export const collectDirectives = (
  value: StaticValue,
  kind: NoindexDirective["kind"],
  readBranch: (branchValue: StaticValue, items: readonly StaticValue[]) => readonly NoindexDirective[],
): NoindexDirective[] =>
  mapBranches(value, (branchValue, items) =>
    branchValue.isUnknown ? createUnknownDirectives(branchValue, kind) : readBranch(branchValue, items),
  ).flatMap(({ conditions, result = createUnknownDirectives(value, kind) }) => restrictDirectives(result, conditions));

/** The directives of a value that cannot be evaluated, and so may set `noindex`. */
export const createUnknownDirectives = (
  { span }: StaticValue,
  kind: NoindexDirective["kind"],
): readonly NoindexDirective[] => [createUnknownDirective(span, kind)];

/** Reads a string such as `"noindex, follow"`. Any other type sets no directive. */
export const readTextDirectives = (
  value: StaticValue,
  kind: NoindexDirective["kind"],
  userAgent?: string,
): NoindexDirective[] =>
  collectDirectives(value, kind, (text) =>
    text.isText ? parseNoindexDirectives(text.toFragments(), kind, userAgent) : [],
  );

/** Reads a boolean option that sets `noindex` if it equals `noindexValue`, such as `index: false`. */
export const readFlagDirectives = (
  flag: StaticValue,
  noindexValue: boolean,
  kind: NoindexDirective["kind"],
  userAgent?: string,
): NoindexDirective[] =>
  collectDirectives(flag, kind, (value) =>
    (noindexValue ? value.isTruthy : value.toPlainValue() === false)
      ? [createNoindexDirective(flag.accessSpan, kind, userAgent)]
      : [],
  );

/** What one layout or page declares, per branch. With the result `inherit`, the outer declaration applies. */
export type Declaration = readonly Branch<readonly NoindexDirective[] | "inherit">[];

export const INHERITED: Declaration = [{ conditions: [], result: "inherit" }];

/** Reads each branch of `value` with `readBranch`. A branch in which it is absent inherits. */
export const readDeclaration = (
  value: StaticValue,
  kind: NoindexDirective["kind"],
  readBranch: (branchValue: StaticValue, items: readonly StaticValue[]) => Declaration[number]["result"],
): Declaration =>
  mapBranches(value, (branchValue, items): Declaration[number]["result"] => {
    if (branchValue.isUnknown) return createUnknownDirectives(branchValue, kind);
    return branchValue.isAbsent ? "inherit" : readBranch(branchValue, items);
  }).map(({ conditions, result = createUnknownDirectives(value, kind) }) => ({ conditions, result }));

/**
 * Resolves `declarations`, outermost first, where each replaces the outer ones. Returns undefined if one that is needed
 * is undefined, because it could not be read.
 */
export function resolveDeclarations(
  declarations: readonly (Declaration | undefined)[],
): readonly NoindexDirective[] | undefined {
  return declarations.reduce<readonly NoindexDirective[] | undefined>((inherited, declaration) => {
    if (!inherited && declaration?.some(({ result }) => result === "inherit")) return undefined;
    return declaration?.flatMap(({ conditions, result }) =>
      restrictDirectives(result === "inherit" ? (inherited ?? []) : result, conditions),
    );
  }, []);
}

/** Reads a `{ name, content }` descriptor of a META tag. Returns undefined if it is certainly no robots tag. */
export function readMetaDescriptor(descriptor: StaticValue): readonly NoindexDirective[] | undefined {
  const branches = mapBranches(descriptor, (value) => {
    const name = value.get("name");
    if (name.isUnknown) return createUnknownDirectives(value, "meta");
    const userAgent = name.text?.trim().toLowerCase() ?? "";
    return isRobotsMetaName(userAgent) ? readTextDirectives(value.get("content"), "meta", userAgent) : undefined;
  });
  return branches.some(({ result }) => result)
    ? branches.flatMap(({ conditions, result = [] }) => restrictDirectives(result, conditions))
    : undefined;
}

/**
 * Evaluates the files in each page's chain of layouts, and resolves the chain. `chains` is keyed by the page's
 * project-relative path. A file is evaluated once, and only if it may match `contentPattern`.
 */
export async function provideChainDirectives(
  project: Project,
  chains: ReadonlyMap<string, readonly string[]>,
  extractor: ModuleExtractor<Declaration | undefined>,
  contentPattern: RegExp,
  outermost: Declaration = INHERITED,
): Promise<ProvidedDirectives> {
  const paths = [...new Set([...chains.values()].flat())];
  const declarations = new Map<string, Declaration | undefined>();
  const problems: Problem[] = [];
  for (const path of paths) {
    if (!(await projectFileMayMatchPattern(project, path, contentPattern))) continue;
    // A layout decides for many pages, and so gets the larger budget.
    const evaluate = chains.has(path) ? evaluatePageFile : evaluateProjectFile;
    // Markdown has no script that could be evaluated.
    const result =
      declarations.size < limits.codeFiles && !/\.mdx?$/.test(path)
        ? await evaluate(project, path, extractor)
        : undefined;
    declarations.set(path, result?.value);
    // The framework's compiler may accept syntax that this parser rejects.
    for (const problem of result?.problems ?? []) problems.push({ ...problem, isHarmless: true });
  }
  const directivesByPage = new Map(
    Array.from(chains, ([page, chain]) => [
      getUriKey(project.resolveUri(page)),
      resolveDeclarations([
        outermost,
        ...chain.filter((path) => declarations.has(path)).map((path) => declarations.get(path)),
      ]),
    ]),
  );
  return {
    kind: "meta",
    hasDirectives: [...directivesByPage.values()].some((directives) => directives?.length),
    getDirectives: ({ route }) => route && directivesByPage.get(getUriKey(route.source)),
    problems,
  };
}

/** The project-relative paths of the source files of the pages among `routes`. */
export const getPageSourcePaths = (project: Project, routes: readonly Route[]): string[] => [
  ...new Set(
    routes.flatMap(({ kind, source }) => (kind === "page" && getRelativePath(project.directory, source)) || []),
  ),
];
