import type * as t from "@babel/types";
import { memoizeByObject } from "../../util/memo.ts";
import { withMutationCheck } from "../builtins/lists.ts";
import { EvaluationAborted, ProgramException } from "../runtime/branching-state.ts";
import { awaitValue } from "../runtime/calls.ts";
import { getShapeEntries, iterateItems, withShape } from "../runtime/members.ts";
import { branchOnTruthiness, createUnknownBoolean, evaluateEquality } from "../runtime/operators.ts";
import {
  createText,
  Fork,
  type Forked,
  Gap,
  type Item,
  type Property,
  Shape,
  Unknown,
  type Value,
} from "../runtime/values.ts";
import { getBoundNames, summarizeNode } from "./node-summary.ts";
import { assignPattern } from "./patterns.ts";
import type { Scope } from "./scope.ts";

/** How a statement completes. `next` is normal completion. */
export type Completion = "next" | "break" | "continue" | { readonly returned: Value };

/** Returns the declaration inside an `export` statement, or else `node` itself. */
export const unwrapDeclaration = (node: t.Statement): t.Node =>
  ((node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration") && node.declaration) || node;

/** Declares the names of a block, and defines its functions, before any of it runs. */
export function hoistDeclarations(statements: readonly t.Statement[], scope: Scope): void {
  const { names, functions } = findBlockDeclarations(statements);
  for (const name of names) scope.declare(name, undefined);
  for (const node of functions) if (node.id) assignPattern(node.id, scope.evaluate(node), scope);
}

const findBlockDeclarations = memoizeByObject((statements: readonly t.Statement[]) => {
  const declarations = statements.map(unwrapDeclaration).filter((node) => !("declare" in node && node.declare));
  const isBlockScoped = (node: t.Node): boolean =>
    node.type !== "Identifier" && !(node.type === "VariableDeclaration" && node.kind === "var");
  return {
    names: declarations.filter(isBlockScoped).flatMap(getBoundNames),
    functions: declarations.filter((node) => node.type === "FunctionDeclaration"),
  };
});

/** Runs `steps` in order, each only in the branches in which all previous steps completed normally. */
function runSequence<Step>(
  scope: Scope,
  steps: readonly Step[],
  runStep: (step: Step) => Forked<Completion>,
): Forked<Completion> {
  let completion: Forked<Completion> = "next";
  for (const step of steps) {
    if (completion !== "next" && !(completion instanceof Fork)) break;
    completion = scope.interpreter.mapLeaves<Completion, Completion>(completion, (previous) =>
      previous === "next" ? runStep(step) : previous,
    );
  }
  return completion;
}

export const runStatements = (statements: readonly t.Statement[], scope: Scope): Forked<Completion> =>
  runSequence(scope, statements, (statement) => runStatement(statement, scope));

function runStatement(node: t.Node, scope: Scope): Forked<Completion> {
  const { interpreter } = scope;
  if ("declare" in node && node.declare) return "next";
  switch (node.type) {
    case "ExpressionStatement":
      scope.evaluate(node.expression);
      return "next";
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) if (init) assignPattern(id, scope.evaluate(init), scope);
      return "next";
    case "BlockStatement": {
      const inner = scope.createChild();
      hoistDeclarations(node.body, inner);
      return runStatements(node.body, inner);
    }
    case "IfStatement":
      return branchOnTruthiness(interpreter, scope.evaluate(node.test), scope.getSpan(node.test), (isTrue) => {
        const branch = isTrue ? node.consequent : node.alternate;
        return branch ? runStatement(branch, scope) : "next";
      });
    case "ReturnStatement":
      return { returned: node.argument ? scope.evaluate(node.argument) : undefined };
    case "BreakStatement":
      return "break";
    case "ContinueStatement":
      return "continue";
    case "ThrowStatement":
      return runThrow(node, scope);
    case "SwitchStatement":
      return consumeBreak(runSwitch(node, scope.createChild()), scope);
    case "TryStatement":
      return runTry(node, scope);
    case "ForOfStatement":
    case "ForInStatement":
      return consumeBreak(runForEach(node, scope), scope);
    case "ForStatement":
    case "WhileStatement":
      return consumeBreak(runWhile(node, scope.createChild()), scope);
    case "TSEnumDeclaration":
      assignPattern(node.id, evaluateEnum(node, scope), scope);
      return "next";
    case "ClassDeclaration":
      if (node.id) assignPattern(node.id, scope.evaluate(node), scope);
      return "next";
    case "ExportNamedDeclaration":
      return node.declaration ? runStatement(node.declaration, scope) : "next";
    case "ExportDefaultDeclaration":
      if (node.declaration.type !== "TSDeclareFunction")
        scope.assignVariable("default", evaluateDefaultExport(node.declaration, scope), scope.getSpan(node));
      return "next";
    default:
      if (node.type === "LabeledStatement" && node.body.type === "ExpressionStatement")
        return runStatement(node.body, scope);
      if (/^(?:Empty|Function|Import|ExportAll|TSInterface|TSTypeAlias|TSDeclare)/.test(node.type)) return "next";
      scope.skipNode(node);
      return getSkippedCompletion(node, scope);
  }
}

function evaluateDefaultExport(node: t.Node, scope: Scope): Value {
  if (!/Declaration$/.test(node.type)) return scope.evaluate(node);
  const [name] = getBoundNames(node);
  if (name === undefined) return node.type === "TSInterfaceDeclaration" ? undefined : scope.evaluate(node);
  runStatement(node, scope);
  return scope.readVariable(name, scope.getSpan(node));
}

/** Code that was skipped may have returned any value, if it contains a `return`. */
function getSkippedCompletion(node: t.Node, scope: Scope): Forked<Completion> {
  const span = scope.getSpan(node);
  return summarizeNode(node).hasReturn
    ? new Fork<Completion>({}, span, { returned: new Unknown(span) }, "next")
    : "next";
}

/** Frameworks serve a thrown response, so only a thrown built-in error is certain to produce no output. */
function runThrow({ argument }: t.ThrowStatement, scope: Scope): never {
  scope.interpreter.recordThrowPoint();
  scope.interpreter.escapeValue(scope.evaluate(argument), scope.getSpan(argument));
  const isError =
    argument.type === "NewExpression" && getBoundNames(argument.callee)[0]?.match(/^(?:Type|Range)?Error$/);
  throw isError ? new ProgramException() : new EvaluationAborted();
}

const consumeCompletion = (completion: Forked<Completion>, scope: Scope, consumed: Completion): Forked<Completion> =>
  scope.interpreter.mapLeaves(completion, (alternative) => (alternative === consumed ? "next" : alternative));

const consumeBreak = (completion: Forked<Completion>, scope: Scope): Forked<Completion> =>
  consumeCompletion(completion, scope, "break");

function runSwitch({ discriminant, cases }: t.SwitchStatement, scope: Scope): Forked<Completion> {
  const { interpreter } = scope;
  const subject = scope.evaluate(discriminant);
  const getStatementsFrom = (index: number): t.Statement[] =>
    index < 0 ? [] : cases.slice(index).flatMap(({ consequent }) => consequent);
  hoistDeclarations(getStatementsFrom(0), scope);
  const matchCasesFrom = (index: number): Forked<Completion> => {
    if (index === cases.length) return runStatements(getStatementsFrom(cases.findIndex(({ test }) => !test)), scope);
    const test = cases[index]?.test;
    const isMatch = test ? evaluateEquality(interpreter, subject, scope.evaluate(test), scope.getSpan(test)) : false;
    return interpreter.mapLeaves(isMatch, (isTrue) =>
      isTrue ? runStatements(getStatementsFrom(index), scope) : matchCasesFrom(index + 1),
    );
  };
  return matchCasesFrom(0);
}

/** Whether `handler` always throws what it caught, and so has no effect on the result. */
function isRethrowing({ param, body }: t.CatchClause): boolean {
  const last = body.body.at(-1);
  const name = last?.type === "ThrowStatement" && last.argument.type === "Identifier" ? last.argument.name : undefined;
  const { assigned, jumpCount } = summarizeNode(body);
  return param?.type === "Identifier" && param.name === name && !assigned.has(name) && jumpCount === 1;
}

function runTry(node: t.TryStatement, scope: Scope): Forked<Completion> {
  const { interpreter } = scope;
  const { block, handler, finalizer } = node;
  const span = scope.getSpan(node);
  if (finalizer) {
    scope.skipNode(finalizer);
    if (summarizeNode(finalizer).hasReturn) throw new EvaluationAborted();
  }
  const throwPointCount = interpreter.throwPointCount;
  const writes = interpreter.evaluateSpeculatively(() => runStatement(block, scope));
  if (!handler || interpreter.throwPointCount === throwPointCount) return runStatement(block, scope);
  if (isRethrowing(handler)) {
    scope.skipNode(handler);
    return runStatement(block, scope);
  }
  const runHandler = (): Forked<Completion> => {
    // The block may have thrown at any point, so each cell has its previous content or any value written since.
    for (const [cell, content] of writes) interpreter.writeCell(cell, new Fork({}, span, content, cell.content));
    const inner = scope.createChild();
    for (const name of getBoundNames(handler.param ?? null)) inner.declare(name, new Unknown(span));
    return runStatement(handler.body, inner);
  };
  return interpreter.mapLeaves(createUnknownBoolean(span), (succeeds) =>
    succeeds ? runStatement(block, scope) : runHandler(),
  );
}

/** Models a loop with an unknown iteration count. */
function runUnboundedLoop(loop: t.Node, scope: Scope, runIteration: () => Forked<Completion>): Forked<Completion> {
  const { interpreter } = scope;
  const span = scope.getSpan(loop);
  const runAndEscape = (): void =>
    void interpreter.mapLeaves(runIteration(), (completion) =>
      interpreter.escapeValue(typeof completion === "object" ? completion.returned : undefined, span),
    );
  interpreter.registerProbe(runAndEscape, span, () => scope.invalidateReferences(loop));
  return getSkippedCompletion(loop, scope);
}

function runForEach(node: t.ForOfStatement | t.ForInStatement, scope: Scope): Forked<Completion> {
  const { interpreter } = scope;
  const { left, right, body } = node;
  const span = scope.getSpan(right);
  const runIteration = (item: Value): Forked<Completion> => {
    const inner = scope.createChild();
    if (left.type === "VariableDeclaration") hoistDeclarations([left], inner);
    const target = left.type === "VariableDeclaration" ? (left.declarations[0]?.id as t.Node) : left;
    assignPattern(target, "await" in node && node.await ? awaitValue(interpreter, item) : item, inner);
    return consumeCompletion(runStatement(body, inner), scope, "continue");
  };
  const runIterations = (items: readonly Item[]): Forked<Completion> =>
    runSequence(scope, items, (item) => {
      if (!(item instanceof Gap)) return runIteration(item);
      const completion = runUnboundedLoop(node, scope, () => runIteration(new Unknown(item.span)));
      // One of the unknown iterations may have exited the loop.
      return interpreter.mapLeaves(completion, (alternative) =>
        alternative === "next" ? new Fork<Completion>({}, span, "break", alternative) : alternative,
      );
    });
  return interpreter.mapLeaves(scope.evaluate(right), (source) =>
    withMutationCheck(source, () =>
      node.type === "ForOfStatement"
        ? iterateItems(interpreter, source, span, runIterations)
        : withShape(interpreter, source, span, (shape) =>
            runIterations(
              shape.openAt
                ? [new Gap(shape.openAt)]
                : getShapeEntries(shape).map(([name, { key }]) => createText(key, name)),
            ),
          ),
    ),
  );
}

function runWhile(node: t.ForStatement | t.WhileStatement, loopScope: Scope): Forked<Completion> {
  const { interpreter } = loopScope;
  const { init, update } = node.type === "ForStatement" ? node : ({} as Partial<t.ForStatement>);
  const span = loopScope.getSpan(node.test ?? node);
  const counters = init?.type === "VariableDeclaration" && init.kind !== "var" ? getBoundNames(init) : [];
  if (init?.type === "VariableDeclaration") {
    hoistDeclarations([init], loopScope);
    runStatement(init, loopScope);
  } else if (init) loopScope.evaluate(init);

  const evaluateLoopTest = (scope: Scope): Forked<boolean> =>
    interpreter.resolveValue(
      branchOnTruthiness(interpreter, node.test ? scope.evaluate(node.test) : true, span, (isTrue) => isTrue),
    );
  const runUnboundedFrom = (scope: Scope): Forked<Completion> =>
    runUnboundedLoop(node, scope, () => {
      evaluateLoopTest(scope);
      const completion = runStatement(node.body, scope);
      if (update) scope.evaluate(update);
      return completion;
    });
  const iterateFrom = (start: Scope): Forked<Completion> => {
    for (let scope = start; ;) {
      const isTrue = evaluateLoopTest(scope);
      if (isTrue !== true) return isTrue ? runUnboundedFrom(scope) : "next";
      const completion = interpreter.resolveValue(consumeCompletion(runStatement(node.body, scope), scope, "continue"));
      const createNextScope = (): Scope => {
        // Each iteration has its own bindings of the loop variables, which its closures capture.
        const next = loopScope.createChild();
        for (const name of counters) next.declare(name, scope.readVariable(name, span));
        if (update) next.evaluate(update);
        return next;
      };
      if (completion !== "next")
        return interpreter.mapLeaves(completion, (alternative) =>
          alternative === "next" ? iterateFrom(createNextScope()) : alternative,
        );
      scope = createNextScope();
    }
  };
  return iterateFrom(loopScope);
}

function evaluateEnum(node: t.TSEnumDeclaration, outer: Scope): Value {
  const { interpreter } = outer;
  const scope = outer.createChild();
  const properties = new Map<string, Property>();
  let previous: Value = -1;
  for (const { id, initializer } of node.body.members) {
    const [name, key] = [id.type === "Identifier" ? id.name : id.value, scope.getSpan(id)];
    const value: Value = initializer
      ? scope.evaluate(initializer)
      : typeof previous === "number"
        ? previous + 1
        : new Unknown(key);
    scope.declare(name, value);
    properties.set(name, { key, value });
    if (typeof value === "number") properties.set(String(value), { key, value: createText(key, name) });
    previous = value;
  }
  return interpreter.createDictionary(new Shape(properties), scope.getSpan(node));
}
