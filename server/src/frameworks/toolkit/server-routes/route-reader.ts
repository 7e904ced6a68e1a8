import type { URI } from "vscode-uri";
import { limits } from "../../../data/limits.ts";
import { escapeUnprintable, formatNumber } from "../../../util/text-format.ts";
import { getErrorMessage } from "../../../util/user-error.ts";
import { type QueryContext, readText } from "../../../workspace/query-context.ts";
import type { Route, Routes, UrlKind } from "../../framework.ts";
import type { Project } from "../../project.ts";
import { createUnusedFileProblem } from "../data-file.ts";
import { RouteList } from "../route-list.ts";
import { encodeRoutePath, hasPlaceholder, type RoutePath, toUrlPattern } from "../route-path.ts";
import { type CallNode, type CodeNode, type CodeParser, UNKNOWN_NODE } from "./code-node.ts";
import { evaluateRouteCondition } from "./conditions.ts";
import { inferRouteKind } from "./route-syntax.ts";

export interface RouteDetails {
  /** Overrides the kind that the path implies. */
  readonly kind?: UrlKind;
  /** The regular expression that each parameter must match, by name. Undefined stands for a non-literal one. */
  readonly constraints?: ReadonlyMap<string, string | undefined>;
  /** The framework's name for the template that the route renders. */
  readonly view?: string;
}

/** Loads the route files of a server framework and collects their routes, within `limits.routeSteps`. */
export abstract class ServerRouteReader {
  protected readonly project: Project;
  protected readonly routes: RouteList;
  private readonly parse: CodeParser;
  private readonly files = new Map<string, CodeNode>();
  private readonly routesByUrl = new Map<string, Route>();
  private stepCount = 0;

  constructor(project: Project, parse: CodeParser) {
    this.project = project;
    this.routes = new RouteList(project);
    this.parse = parse;
  }

  async read(): Promise<Routes> {
    await this.readEntryPoints();
    return this.routes.toRoutes({ routes: [...this.routesByUrl.values()] });
  }

  protected abstract readEntryPoints(): Promise<void>;

  /** A file that is missing or does not parse gives an unknown node. The latter is reported once. */
  protected async loadFile(path: string): Promise<CodeNode> {
    const loadedNode = this.files.get(path);
    if (loadedNode) return loadedNode;
    const uri = this.project.resolveUri(path);
    const { node = UNKNOWN_NODE, error } = await this.project.files.memoize(parseRouteFile, uri, this.parse);
    if (error) this.routes.addProblems([createUnusedFileProblem(path, uri, escapeUnprintable(error))]);
    this.files.set(path, node);
    return node;
  }

  /** Returns false once the limit is reached. Files that include each other repeatedly can take exponential work. */
  protected async spendStep(): Promise<boolean> {
    await this.project.files.yieldIfNeeded();
    if (this.stepCount++ === limits.routeSteps) {
      const message = `Routes are partial: the route files expand to more than the limit of ${formatNumber(limits.routeSteps)} statements.`;
      this.routes.addProblems([{ message, isHarmless: true }]);
      this.routes.markIncomplete();
    }
    return this.stepCount <= limits.routeSteps;
  }

  /** Yields the calls that `node` makes in production. A loop or an unknown condition yields all of its calls. */
  protected async *iterateCalls(node: CodeNode): AsyncGenerator<CallNode> {
    if (!(await this.spendStep())) return;
    if (node.kind === "call") yield node;
    else if (node.kind === "list") for (const item of node.items) yield* this.iterateCalls(item);
    else if (node.kind === "if") {
      const isTrue = evaluateRouteCondition(node.condition);
      if (isTrue === undefined) this.routes.markIncomplete();
      if (isTrue !== false) yield* this.iterateCalls(node.consequent);
      if (isTrue !== true) yield* this.iterateCalls(node.alternate);
    } else if (node.kind !== "assignment" || node.value.kind === "call") {
      this.routes.markIncomplete();
      if (node.kind === "unknown" && node.body) yield* this.iterateCalls(node.body);
    }
  }

  /** Adds the variants of the route that `call` declares. */
  protected addRoutes(paths: readonly RoutePath[], { source, line }: CallNode, details: RouteDetails = {}): void {
    const { constraints = new Map<string, undefined>(), view } = details;
    for (const rawPath of paths) {
      this.stepCount = Math.min(this.stepCount + 1, Math.max(this.stepCount, limits.routeSteps));
      const restrictedParameters: string[] = [];
      const path = rawPath.replace(/\0(\w+)(\??)\0/g, (placeholder, name: string, optionalMark: string) => {
        if (!constraints.has(name)) return placeholder;
        const constraint = constraints.get(name);
        if (!acceptsText(constraint, "some-words")) restrictedParameters.push(name);
        return acceptsText(constraint, "some/words") ? `\0${name}${optionalMark ? "*" : "+"}\0` : placeholder;
      });
      const kind = details.kind ?? inferRouteKind(path);
      const isPattern = hasPlaceholder(path);
      const url = isPattern ? toUrlPattern(path) : encodeRoutePath(path);
      // One path may have a route for each format.
      if (!this.routesByUrl.has(url) || (kind === "page" && this.routesByUrl.get(url)?.kind !== "page"))
        this.routesByUrl.set(url, { url, kind, isPattern, source, line, restrictedParameters, view });
    }
  }
}

/** Bounds the backtracking of a constraint, which is tested only against a short text. */
const MAX_CONSTRAINT_LENGTH = 40;

function acceptsText(constraint: string | undefined, text: string): boolean {
  try {
    return !!constraint && constraint.length <= MAX_CONSTRAINT_LENGTH && new RegExp(`^(?:${constraint})$`).test(text);
  } catch {
    // The other languages have syntax that JavaScript lacks.
    return false;
  }
}

async function parseRouteFile(
  files: QueryContext,
  file: URI,
  parse: CodeParser,
): Promise<{ node?: CodeNode; error?: string }> {
  try {
    const text = await readText(files, file, limits.codeBytes);
    return text === undefined ? {} : { node: await parse(text, file) };
  } catch (error) {
    return { error: error instanceof RangeError ? "it is nested too deeply" : getErrorMessage(error) };
  }
}
