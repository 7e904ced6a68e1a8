import type * as t from "@babel/types";
import { MarkupTranslator, PROPS_NAME } from "./markup-translator.ts";

export const COMPONENT_FILE = /\.(?:astro|svelte)$/i;

/**
 * Converts an Astro or Svelte component to a module whose default export is a function of its props. The offsets in
 * the result, and the line of a syntax error, refer to `source`.
 */
export function parseComponentProgram(path: string, source: string, parse: (code: string) => t.Program): t.Program {
  const generated = new MarkupTranslator(source, /\.svelte$/i.test(path)).translate();
  const mapOffsets = (node: unknown): void => {
    if (typeof node !== "object" || node === null) return;
    Object.values(node).forEach(mapOffsets);
    const span = node as { type?: string; start: number; end: number };
    if (!span.type) return;
    span.start = generated.toSourceOffset(span.start);
    span.end = Math.max(span.start, generated.toSourceOffset(span.end, true));
  };
  let program: t.Program;
  try {
    program = parse(generated.code);
  } catch (error) {
    const { loc } = error as { loc?: { line: number; index: number } };
    if (loc) loc.line = source.slice(0, generated.toSourceOffset(loc.index)).split("\n").length;
    throw error;
  }
  mapOffsets(program);
  const { moduleLevel = [], instanceLevel = [] } = Object.groupBy(program.body, ({ type }) =>
    /^(?:Import|Export)/.test(type) ? "moduleLevel" : "instanceLevel",
  );
  const span = { start: 0, end: source.length };
  const declaration: t.ArrowFunctionExpression = {
    ...span,
    type: "ArrowFunctionExpression",
    async: true,
    expression: false,
    params: [{ ...span, type: "Identifier", name: PROPS_NAME }],
    body: { ...span, type: "BlockStatement", directives: [], body: instanceLevel.map(toReactiveDeclaration) },
  };
  return { ...program, ...span, body: [...moduleLevel, { ...span, type: "ExportDefaultDeclaration", declaration }] };
}

/** Svelte's `$: name = value` declares `name`. */
function toReactiveDeclaration(statement: t.Statement): t.Statement {
  if (statement.type !== "LabeledStatement" || statement.label.name !== "$") return statement;
  const { body, start, end } = statement;
  const assignment = body.type === "ExpressionStatement" ? body.expression : undefined;
  if (assignment?.type !== "AssignmentExpression" || assignment.operator !== "=") return body;
  const { left: id, right: init } = assignment;
  if (id.type !== "Identifier" && id.type !== "ObjectPattern") return body;
  return {
    start,
    end,
    type: "VariableDeclaration",
    kind: "var",
    declarations: [{ start, end, type: "VariableDeclarator", id, init }],
  };
}
