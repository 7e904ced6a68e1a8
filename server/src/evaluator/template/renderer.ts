import { sliceLiteral, type TextFragment } from "../../util/text-fragments.ts";
import { mergeAlternatives } from "../conditional-fragments.ts";
import { convertFragmentsToText } from "../conversions.ts";
import type { AbstractInterpreter } from "../runtime/abstract-interpreter.ts";
import { createUnknownBoolean, negateValue } from "../runtime/operators.ts";
import {
  createText,
  Dictionary,
  Fork,
  type Forked,
  findConstant,
  type HeapCell,
  isNullish,
  isPrimitive,
  type LeafValue,
  type Property,
  Shape,
  Text,
  type TextPart,
  Unknown,
  type Value,
} from "../runtime/values.ts";
import { isPhpDialect } from "./dialects.ts";
import { parseTemplateExpression, STRING_LITERAL } from "./expression-parser.ts";
import { type ExpressionEvaluator, getMentionedNames, type TemplateFrame, toFrameSpan } from "./expressions.ts";
import { UNESCAPING_FUNCTIONS } from "./functions.ts";
import { findEntries, type Operation, printValue, testEquality, testTruthiness, withKnownItems } from "./operations.ts";
import { TemplateScope } from "./scope.ts";
import type { ParsedTemplate, TemplateNode } from "./tree.ts";

type Fragments = readonly TextFragment[];

/** Finds the template that `importer` includes under `name`. */
export type IncludeFinder = (name: string, importer: ParsedTemplate) => ParsedTemplate | undefined;

const MAX_INCLUDE_DEPTH = 20;
const JUMPS = { none: 0, continue: 1, break: 2 } as const;
/** A Ruby operator or method that changes a string in place. */
const RUBY_MUTATION = /<<|\.\w+!(?!=)|\.(?:concat|replace|insert|prepend|clear)\b|\]\s*=(?![=~>])/;

/** Evaluates the statements of a template. Both branches of an unknown condition become a conditional fragment. */
export class TemplateRenderer {
  private readonly interpreter: AbstractInterpreter;
  private readonly expressions: ExpressionEvaluator;
  private readonly findInclude: IncludeFinder;
  /** Go's named templates, and the blocks of child templates. */
  private readonly definitions = new Map<string, { readonly node: TemplateNode; readonly template: ParsedTemplate }>();
  /** The `break` or `continue` that the current loop has yet to handle. */
  private readonly jump: HeapCell<number>;
  private includeDepth = 0;

  constructor(interpreter: AbstractInterpreter, expressions: ExpressionEvaluator, findInclude: IncludeFinder) {
    this.interpreter = interpreter;
    this.expressions = expressions;
    this.findInclude = findInclude;
    this.jump = interpreter.createGlobalCell<number>(JUMPS.none);
  }

  /** If a limit is reached, the text from that statement on is a hole. */
  renderTemplate(template: ParsedTemplate): Fragments {
    const frame = { template, scope: new TemplateScope(this.interpreter) };
    const parts: Fragments[] = [];
    for (const node of this.getTopLevelNodes(template)) {
      const fragments = this.interpreter.tryEvaluate(() => this.renderNode(node, frame));
      parts.push(fragments ?? createNodeHole(node, frame));
      if (!fragments) break;
    }
    return parts.flat();
  }

  /** Registers the template's definitions. A child template prints nothing outside its blocks. */
  private getTopLevelNodes(template: ParsedTemplate): readonly TemplateNode[] {
    const parent = template.nodes.find(({ kind }) => kind === "extends");
    const registerAll = (nodes: readonly TemplateNode[]): void => {
      for (const node of nodes) {
        const isDefinition = node.kind === "block" ? parent : node.kind === "define" && template.dialect.name === "go";
        if (isDefinition && node.name && !this.definitions.has(node.name))
          this.definitions.set(node.name, { node, template });
        registerAll(node.body);
      }
    };
    registerAll(template.nodes);
    return parent
      ? [...template.nodes.filter(({ kind }) => /^(?:assign|effect|define)$/.test(kind)), parent]
      : template.nodes;
  }

  private renderNodes(nodes: readonly TemplateNode[], frame: TemplateFrame): Fragments {
    const fragments = nodes.flatMap((node) =>
      frame.template.hasJumps
        ? this.renderEach(this.interpreter.readCell(this.jump), (jump) => (jump ? [] : this.renderNode(node, frame)))
        : this.renderNode(node, frame),
    );
    this.interpreter.spendOnCopy(fragments.length);
    return fragments;
  }

  /** Renders each alternative of `value` in its own branch. */
  private renderEach(value: Value, render: (leaf: LeafValue) => Forked<Fragments>): Fragments {
    return mergeAlternatives(this.interpreter.mapLeaves(value, render));
  }

  private evaluateOperand({ expression, span }: TemplateNode, frame: TemplateFrame): Value {
    const operand = expression
      ? this.expressions.evaluate(expression, frame)
      : new Unknown(toFrameSpan(frame, span), { isOneLine: true });
    return this.interpreter.resolveValue(operand);
  }

  private renderNode(node: TemplateNode, frame: TemplateFrame): Fragments {
    const { interpreter } = this;
    const operation = this.expressions.createOperation(frame, node.span);
    const { span } = operation;
    interpreter.spendSteps();
    this.invalidateAliases(node.code, frame, operation);
    switch (node.kind) {
      case "text":
        interpreter.spendOnCopy(span.end - span.start);
        return [{ kind: "literal", text: span.source.slice(span.start, span.end), span, isVerbatim: true }];
      case "print":
      case "raw-print":
        return this.renderValue(this.evaluateOperand(node, frame), operation, isEscaped(node));
      case "placeholder": {
        const name = /^(\w+)(?::?[-=].*)?$/s.exec(node.code)?.[1];
        const value =
          name && interpreter.environment.resolveVariable(name, span, name.startsWith("VITE_") ? "bundler" : "process");
        return value && !(value instanceof Text && value.length === 0 && name !== node.code)
          ? this.renderValue(value, operation, false)
          : [{ kind: "hole", span, isMultiline: false }];
      }
      case "declare":
        frame.scope.declare(node.name as string, this.evaluateOperand(node, frame));
        return [];
      case "assign":
        this.assignVariable(node.name as string, this.evaluateOperand(node, frame), frame, operation);
        return [];
      case "capture":
        this.assignVariable(
          node.name as string,
          convertFragmentsToText(interpreter, this.renderNodes(node.body, frame), span),
          frame,
          operation,
        );
        return [];
      case "if":
      case "unless":
      case "with":
        return this.renderBranch(node, frame);
      case "case":
        return this.renderEach(relocateForks(this.evaluateOperand(node, frame), operation), (subject) =>
          this.renderBranch(node.next, frame, { value: subject }),
        );
      case "loop":
        return this.renderEach(relocateForks(this.evaluateOperand(node, frame), operation), (source) =>
          this.renderLoop(node, source, frame, operation),
        );
      case "break":
      case "continue":
        interpreter.writeCell(this.jump, JUMPS[node.kind]);
        return [];
      case "block":
      case "include":
      case "extends":
        return this.renderInclude(node, frame, operation);
      case "define":
        if (operation.dialect.name !== "go") frame.scope.declare(node.name as string, new Unknown(span));
        return [];
      default:
        if (node.kind === "effect" && node.expression?.kind === "method") {
          const { name, args } = node.expression;
          const values = args.map((arg) => this.expressions.evaluate(arg, frame));
          interpreter.mapCombinations(values, (leaves) => this.expressions.scratch.writeValue(operation, name, leaves));
          this.expressions.effectCount++;
          return [];
        }
        this.invalidateVariables(node, frame, operation);
        return node.kind === "effect" ? [] : createNodeHole(node, frame);
    }
  }

  private renderValue(value: Value, operation: Operation, isEscapedOutput: boolean): Fragments {
    const { interpreter, dialect, span } = operation;
    const pattern = isEscapedOutput ? dialect.escapedCharacters : undefined;
    return this.renderEach(relocateForks(printValue(operation, value), operation), (text) => {
      const { parts, length } = text as Text;
      interpreter.spendOnCopy(length + parts.length);
      return parts.flatMap((part): TextPart[] => {
        if (part.kind === "hole") return [{ ...part, span: parts.length === 1 ? span : part.span }];
        // A value from the context, or one that a function computes, is attributed to the tag that prints it.
        const literal = part.isVerbatim ? part : { ...part, span };
        const index = pattern && !part.isVerbatim ? part.text.search(pattern) : -1;
        if (index < 0) return [literal];
        // Whether HTML is escaped depends on the engine's configuration.
        return [
          sliceLiteral(literal, 0, index),
          { kind: "hole", span, isMultiline: /[\r\n]/.test(part.text.slice(index)) },
        ];
      });
    });
  }

  private assignVariable(name: string, value: Value, frame: TemplateFrame, operation: Operation): void {
    const { interpreter, dialect, span } = operation;
    const { scope } = frame;
    const declareIn = (target: TemplateScope): ReturnType<TemplateScope["declare"]> =>
      target.declare(name, this.expressions.readVariable(name, scope, operation));
    // Jinja keeps an assignment within its loop. Nunjucks and Twig do so only for a new variable.
    const isLocal = /^(?:jinja|ambiguous)$/.test(dialect.name) && !scope.hasOwnVariable(name);
    const outerCell = scope.findCell(name);
    const cell = isLocal ? declareIn(scope) : (outerCell ?? declareIn(dialect.syntax === "jinja" ? scope : scope.root));
    if (isLocal && outerCell && dialect.name === "ambiguous")
      interpreter.writeCell(outerCell, new Unknown(span, { isOneLine: true }));
    interpreter.writeCell(cell, value);
  }

  /** Ruby's strings are mutable, so a mutation through one variable may change every string or container. */
  private invalidateAliases(code: string, { scope }: TemplateFrame, { interpreter, dialect, span }: Operation): void {
    if (dialect.name !== "erb" || !RUBY_MUTATION.test(code)) return;
    if (![...getMentionedNames(code)].some((name) => scope.findCell(name))) return;
    for (const cell of scope.listCells())
      if (!interpreter.getLeaves(interpreter.readCell(cell)).every(isPrimitive))
        interpreter.writeCell(cell, new Unknown(span, { isOneLine: !code.includes("\\n") }));
  }

  /** Models code that is not evaluated: each variable that it names may have changed. */
  private invalidateVariables(node: TemplateNode, frame: TemplateFrame, operation: Operation): void {
    const { interpreter, dialect, span } = operation;
    this.expressions.effectCount++;
    this.expressions.scratch.invalidateValues(operation);
    interpreter.spendOnCopy(node.code.length);
    const isImport = /^(?:import|from)\b/.test(node.code);
    for (const name of dialect.name === "go" ? [] : getMentionedNames(node.code)) {
      const cell = frame.scope.findCell(name);
      if (isImport) frame.scope.declare(name, new Unknown(span));
      else if (cell) {
        interpreter.escapeValue(cell.content, span);
        interpreter.writeCell(cell, new Unknown(span, { isOneLine: !/\\n|EOL/.test(node.code) }));
      }
    }
  }

  /** Renders `node` or a later branch of its block. `subject` is the value that a `when` compares. */
  private renderBranch(
    node: TemplateNode | undefined,
    frame: TemplateFrame,
    subject?: { readonly value: Value },
  ): Fragments {
    if (!node) return [];
    const { interpreter } = this;
    const operation = this.expressions.createOperation(frame, node.span);
    const { syntax, name: dialectName } = operation.dialect;
    const enterBlock = (outer: TemplateFrame, variables: [string | undefined, Value][]): TemplateFrame =>
      syntax === "go" || syntax === "handlebars" || dialectName === "ejs"
        ? { ...outer, scope: outer.scope.createChild(variables) }
        : outer;
    if (node.kind === "else") return this.renderNodes(node.body, enterBlock(frame, []));
    const value = this.evaluateOperand(node, frame);
    const blockFrame = enterBlock(frame, [[node.name, value]]);
    const renderBody = (): Fragments =>
      this.renderNodes(node.body, enterBlock(blockFrame, node.kind.endsWith("with") ? [[".", value]] : []));
    const renderIf = (test: Forked<boolean>, renderYes: () => Fragments, renderNo: () => Fragments): Fragments =>
      this.renderEach(relocateForks(test, operation), (isTrue) => (isTrue ? renderYes() : renderNo()));
    const renderNext = (): Fragments => this.renderBranch(node.next, blockFrame, subject);
    if (node.kind !== "when") {
      const truthiness = testTruthiness(operation, value);
      const test = node.kind === "unless" ? negateValue(interpreter, truthiness, operation.span) : truthiness;
      return renderIf(test, renderBody, renderNext);
    }
    // Liquid renders every `when` that matches. The later ones are compared with the subject or the matched item,
    // whichever is known.
    const laterCases = syntax === "liquid" ? removeElse(node.next) : undefined;
    const isSubjectKnown = findConstant(subject?.value as LeafValue) !== undefined;
    const renderWhen = (items: readonly Value[], index = 0): Fragments =>
      index === items.length
        ? renderNext()
        : renderIf(
            testEquality(operation, subject?.value, items[index]),
            () => [
              ...renderBody(),
              ...this.renderBranch(laterCases, frame, isSubjectKnown ? subject : { value: items[index] }),
            ],
            () => renderWhen(items, index + 1),
          );
    return mergeAlternatives(withKnownItems(operation, value as LeafValue, (items) => renderWhen(items ?? [])));
  }

  private renderLoop(
    node: TemplateNode,
    source: LeafValue,
    frame: TemplateFrame,
    operation: Operation,
  ): Forked<Fragments> {
    const { interpreter, dialect, span } = operation;
    const createUnknown = (): Unknown => new Unknown(span, { isOneLine: true });
    const renderIteration = (item: Value, key?: Value, index?: number, count?: number): Fragments => {
      const position =
        typeof index !== "number"
          ? {}
          : { first: index === 0, last: index + 1 === count, index: index + 1, index0: index };
      const properties = Object.entries(position).map(([name, value]): [string, Property] => [
        name,
        { key: span, value },
      ]);
      const loop = interpreter.createDictionary(new Shape(new Map(properties), span), span);
      const hasContext = dialect.syntax === "go" || dialect.syntax === "handlebars";
      // A header that was not parsed may bind any name that it contains.
      const unparsedNames = node.expression ? [] : [...getMentionedNames(node.code)];
      const scope = frame.scope.createChild([
        ...unparsedNames.map((name) => [name, createUnknown()] as const),
        ...(dialect.syntax === "liquid" || dialect.syntax === "jinja"
          ? (["forloop", "loop"] as const).map((name) => [name, loop] as const)
          : []),
        [node.keyName, key ?? createUnknown()],
        [node.name, item],
        [hasContext ? "." : undefined, item],
      ]);
      return this.renderEach(interpreter.readCell(this.jump), (jump) => {
        if (jump === JUMPS.break) return [];
        if (jump) interpreter.writeCell(this.jump, JUMPS.none);
        return this.renderNodes(node.body, { ...frame, scope });
      });
    };
    const endLoop = (fragments: Fragments): Fragments => {
      interpreter.writeCell(this.jump, JUMPS.none);
      // A loop variable of PHP overwrites an outer one of the same name.
      const outerCell = node.name?.startsWith("$") && dialect.name !== "go" && frame.scope.findCell(node.name);
      if (outerCell) interpreter.writeCell(outerCell, createUnknown());
      return fragments;
    };
    const renderElse = (): Fragments => this.renderBranch(node.next, frame);
    if (isNullish(source)) return renderElse();
    // Go visits a map in the order of its keys.
    const shape = dialect.name === "go" && source instanceof Dictionary ? interpreter.readCell(source.cell) : undefined;
    if (shape instanceof Shape && !shape.openAt && shape.properties.size > 0) {
      const entries = [...shape.properties].sort(([a], [b]) => (a < b ? -1 : 1));
      return endLoop(entries.flatMap(([name, { value }]) => renderIteration(value, createText(span, name))));
    }
    return withKnownItems(operation, source, (items) => {
      const bindings = getLoopBindings(operation, source, items, node.keyName !== undefined);
      if (bindings?.length === 0) return renderElse();
      if (bindings)
        return endLoop(bindings.flatMap(([key, item], index) => renderIteration(item, key, index, bindings.length)));
      return interpreter.mapLeaves(createUnknownBoolean(span, source, "has items"), (hasItems) =>
        hasItems
          ? endLoop(this.renderUnboundedLoop(() => renderIteration(createUnknown()), node, frame, operation))
          : renderElse(),
      );
    });
  }

  /**
   * One iteration represents any number, since a rule with a hole represents any number of rules. Whatever the body
   * assigns is unknown, both within the loop and after it.
   */
  private renderUnboundedLoop(
    renderIteration: () => Fragments,
    node: TemplateNode,
    frame: TemplateFrame,
    operation: Operation,
  ): Fragments {
    const { interpreter, span } = operation;
    const invalidateAssigned = ({ kind, name, body, next, ...rest }: TemplateNode): void => {
      interpreter.spendSteps();
      this.invalidateAliases(rest.code, frame, operation);
      if (/\b(?:Set|Add|Delete|Render|partial\w*|template|block)\b/.test(rest.code))
        this.expressions.scratch.invalidateValues(operation);
      if (kind === "assign" || kind === "capture") {
        const isOneLine = !/\\n|EOL/.test(rest.code) && kind === "assign";
        this.assignVariable(name as string, new Unknown(span, { isOneLine }), frame, operation);
      } else if (kind === "effect") this.invalidateVariables({ ...rest, kind, body }, frame, operation);
      for (const child of [...body, ...(next ? [next] : [])]) invalidateAssigned(child);
    };
    if (!node.expression) this.invalidateVariables(node, frame, operation);
    node.body.forEach(invalidateAssigned);
    const fragments = renderIteration();
    node.body.forEach(invalidateAssigned);
    // Iterations that share a line make one value of any length.
    return fragments.length === 0 || containsLineBreak(fragments)
      ? fragments
      : [{ kind: "hole", span, isMultiline: false }];
  }

  private renderInclude(node: TemplateNode, frame: TemplateFrame, operation: Operation): Fragments {
    const { interpreter, dialect, span } = operation;
    const isPartial = node.kind !== "block" && !node.code.startsWith("template");
    const definition = isPartial ? undefined : this.definitions.get(node.name ?? "");
    // `include_relative` is relative to the page, which a nested include does not know.
    const isRelative = node.code.startsWith("include_relative");
    const file =
      node.kind === "block" || definition || (isRelative && this.includeDepth > 0)
        ? undefined
        : this.findInclude(`${isRelative ? "./" : ""}${node.name}`, frame.template);
    const template = file ?? definition?.template ?? frame.template;
    const nodes = file
      ? this.getTopLevelNodes(file)
      : (definition?.node ?? (node.kind === "block" ? node : undefined))?.body;
    if (!nodes || this.includeDepth >= MAX_INCLUDE_DEPTH) {
      this.expressions.scratch.invalidateValues(operation);
      return createNodeHole(node, frame);
    }

    const isIsolated = dialect.name === "go" || dialect.name === "erb" || node.code.startsWith("render");
    const argumentCode = node.args ? span.source.slice(node.args.start, node.args.end) : node.name ? "" : node.code;
    const variables: [string, Value][] = [];
    if (dialect.name === "go")
      variables.push(...[".", "$"].map((name): [string, Value] => [name, this.evaluateOperand(node, frame)]));
    else if (dialect.name === "jekyll")
      variables.push(["include", this.evaluateIncludeParameters(node, frame, operation)]);
    else
      for (const name of getMentionedNames(argumentCode))
        variables.push([name, new Unknown(span, { isOneLine: true })]);
    const hasLocalAssignments = dialect.syntax === "jinja" && /^(?:include|block|with)\b/.test(node.code);
    const visibleScope = hasLocalAssignments ? frame.scope.createCopy() : frame.scope;
    const isolatedScope = new TemplateScope(interpreter, undefined, dialect.name === "erb" ? frame.scope : undefined);
    const scope = (isIsolated || /\bonly$/.test(argumentCode) ? isolatedScope : visibleScope).createChild(variables);
    this.includeDepth++;
    try {
      return this.renderNodes(nodes, { template, scope });
    } finally {
      this.includeDepth--;
    }
  }

  /** Jekyll passes `name=value` pairs as the object `include`. */
  private evaluateIncludeParameters(
    { args = { start: 0, end: 0 } }: TemplateNode,
    frame: TemplateFrame,
    { interpreter, dialect, span }: Operation,
  ): Value {
    const pairs = span.source
      .slice(args.start, args.end)
      .matchAll(new RegExp(`([\\w-]+)\\s*=\\s*(${STRING_LITERAL}|\\S+)`, "g"));
    const properties = Array.from(pairs, ({ 0: pair, 1: name = "", 2: code = "", index }): [string, Property] => {
      const end = args.start + index + pair.length;
      const expression = parseTemplateExpression(span.source, { start: end - code.length, end }, dialect);
      return [name, { key: span, value: this.expressions.evaluate(expression, frame) }];
    });
    return interpreter.createDictionary(new Shape(new Map(properties)), span);
  }
}

/** The key and the item of each iteration over `source`. `items` are its known items, if it is a list. */
function getLoopBindings(
  operation: Operation,
  source: LeafValue,
  items: readonly Value[] | undefined,
  hasKey: boolean,
): (readonly [key: Value, item: Value])[] | undefined {
  const { interpreter, dialect, span } = operation;
  if (items) {
    if (!hasKey || !/^(?:jinja|ambiguous|nunjucks|erb)$/.test(dialect.name)) return [...items.entries()];
    // These engines destructure each item into the two variables.
    const selectPart = (item: Value, index: number): Value =>
      interpreter.mapLeaves(item, (leaf) =>
        withKnownItems<LeafValue>(operation, leaf, (pair) =>
          pair?.length === 2 ? (pair[index] as LeafValue) : new Unknown(span, { isOneLine: true }),
        ),
      );
    return items.map((item) => [selectPart(item, 0), selectPart(item, 1)]);
  }
  const entries = findEntries(operation, source);
  if (dialect.name === "twig" || isPhpDialect(dialect)) return entries;
  if (hasKey) return dialect.name === "nunjucks" || dialect.name === "erb" ? entries : undefined;
  if (dialect.name === "jinja") return entries?.map(([key]) => [key, key]);
  const yieldsPairs = dialect.syntax === "liquid" || dialect.name === "erb";
  return yieldsPairs ? entries?.map((entry) => [entry[0], interpreter.createList(entry, span)]) : undefined;
}

const createNodeHole = ({ span }: TemplateNode, frame: TemplateFrame): Fragments => [
  { kind: "hole", span: toFrameSpan(frame, span), isMultiline: true },
];

const isEscaped = ({ kind, expression }: TemplateNode): boolean =>
  kind === "print" &&
  !(expression && "args" in expression && UNESCAPING_FUNCTIONS.split(",").includes(expression.name));

const removeElse = (node: TemplateNode | undefined): TemplateNode | undefined =>
  node?.kind === "when" ? { ...node, next: removeElse(node.next) } : undefined;

const containsLineBreak = (fragments: Fragments): boolean =>
  fragments.some((fragment) => {
    if (fragment.kind === "choice") return fragment.branches.some(containsLineBreak);
    return fragment.kind === "hole" ? fragment.isMultiline : /[\r\n<]/.test(fragment.text);
  });

/** Attributes each condition of `tree` to the tag, so that a message quotes the whole tag. */
function relocateForks<Leaf>(tree: Forked<Leaf>, operation: Operation): Forked<Leaf> {
  if (!(tree instanceof Fork)) return tree;
  operation.interpreter.spendSteps();
  return new Fork(
    tree.condition,
    operation.span,
    relocateForks(tree.yes, operation),
    relocateForks(tree.no, operation),
  );
}
