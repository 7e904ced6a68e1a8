import type { Node, ParseError } from "jsonc-parser";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Range } from "vscode-languageserver-types";
import { parseUrl, splitUrl } from "../robots/matching/url.ts";
import { createTextDocument } from "../robots/syntax/document.ts";
import { findClosestMatch } from "../robots/syntax/spelling.ts";
import { formatList, quoteText } from "../util/text-format.ts";
import { describeAgentMisspelling } from "./agent-name.ts";
import type { Schema } from "./schema.ts";
import type { Settings } from "./settings.ts";

export interface SettingsError {
  readonly range: Range;
  readonly message: string;
}

export interface ParsedSettings {
  /** The valid settings. Invalid values are omitted. */
  readonly settings: Settings;
  readonly errors: readonly SettingsError[];
  /** Maps each array in `settings` to the line numbers of its items. */
  readonly itemLines: ReadonlyMap<readonly unknown[], readonly number[]>;
}

type NodeSpan = Pick<Node, "offset" | "length">;

const TYPE_DESCRIPTIONS = { object: "an object, in { }", array: "a list, in [ ]", string: "text, in double quotes" };

const PARSE_ERROR_MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: "names and text need straight double quotes",
  InvalidEscapeCharacter: 'a backslash must be doubled, or written as "/" in a path',
  UnexpectedEndOfString: "the closing quote is missing",
  PropertyNameExpected: "a name in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing before this",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  EndOfFileExpected: "there is unexpected text after the settings object",
};

export async function parseSettings(text: string, schema: Schema): Promise<ParsedSettings> {
  const { parseTree, printParseErrorCode } = await import("jsonc-parser");
  const parseErrors: ParseError[] = [];
  const tree = parseTree(text, parseErrors, { allowTrailingComma: true, allowEmptyContent: true });
  const validator = new Validator(createTextDocument(text));
  // Later parse errors are mostly consequences of the first.
  const [error] = parseErrors;
  if (error) {
    const reason = PARSE_ERROR_MESSAGES[printParseErrorCode(error.error)] ?? "it cannot be read";
    validator.reportError(error, `This is not valid JSON: ${reason}.`);
  }
  const validSettings =
    tree && (validator.validateNode(tree, schema, "robots-lens.json") as Partial<Settings> | undefined);
  return { settings: { checks: {}, ...validSettings }, errors: validator.errors, itemLines: validator.itemLines };
}

class Validator {
  private readonly document: TextDocument;
  readonly errors: SettingsError[] = [];
  readonly itemLines = new Map<readonly unknown[], number[]>();

  constructor(document: TextDocument) {
    this.document = document;
  }

  reportError({ offset, length }: NodeSpan, message: string): undefined {
    const range = { start: this.document.positionAt(offset), end: this.document.positionAt(offset + length) };
    this.errors.push({ range, message });
  }

  /** Returns the value of `node` without its invalid parts, or undefined if `node` itself is invalid. */
  validateNode(node: Node, schema: Schema, name: string): unknown {
    if (schema.enum && !schema.enum.includes(node.value)) {
      const suggestion = node.type === "string" ? formatSuggestion(node.value, schema.enum) : undefined;
      return this.reportError(
        node,
        `This is not a valid level, so it is ignored. ${suggestion ?? formatChoices(schema.enum)}`,
      );
    }
    if (node.type !== schema.type)
      return this.reportError(node, `This is ignored: ${name} takes ${TYPE_DESCRIPTIONS[schema.type]}.`);
    if (schema.items) return this.validateItems(node, schema.items, name);
    if (schema.additionalProperties) return this.validateStringMap(node, name);
    if (schema.properties) return this.validateProperties(node, schema, name);
    const isBadUrl = /^https?:/.test(node.value) && !splitUrl(node.value);
    if (schema.pattern && (isBadUrl || !new RegExp(schema.pattern).test(node.value))) {
      return this.reportError(node, `${quoteText(node.value)} is ignored. ${schema.patternErrorMessage}`);
    }
    const misspelling = name === '"agent"' && describeAgentMisspelling(node.value);
    if (misspelling) this.reportError(node, misspelling);
    return name === '"origin"' ? parseUrl(node.value)?.origin : node.value.trim();
  }

  private validateItems(node: Node, schema: Schema, name: string): unknown[] {
    const items: unknown[] = [];
    const lines: number[] = [];
    for (const child of node.children ?? []) {
      const item = this.validateNode(child, schema, `each item of ${name}`);
      if (item === undefined) continue;
      items.push(item);
      lines.push(this.document.positionAt(child.offset).line);
    }
    this.itemLines.set(items, lines);
    return items;
  }

  /** The keys are the user's own, and the values are kept exactly as they are written. */
  private validateStringMap(node: Node, name: string): Record<string, string> {
    const entries = (node.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      if (value && value.type !== "string")
        this.reportError(value, `This is ignored: each value of ${name} takes ${TYPE_DESCRIPTIONS.string}.`);
      return key && value?.type === "string" ? [[key.value.trim(), value.value]] : [];
    });
    return Object.fromEntries(entries);
  }

  private validateProperties(node: Node, { properties = {}, required = [] }: Schema, name: string): object | undefined {
    const result: Record<string, unknown> = {};
    const seen = new Map<string, Node>();
    for (const { children: [key, value] = [] } of node.children ?? []) {
      if (!key || !value) continue;
      if (!Object.hasOwn(properties, key.value)) {
        this.reportUnknownKey(key, Object.keys(properties), name);
        continue;
      }
      const earlier = seen.get(key.value);
      if (earlier)
        this.reportError(earlier, `This is ignored, since ${quoteText(key.value)} comes again below. Merge the two.`);
      seen.set(key.value, key);
      const validValue = this.validateNode(value, properties[key.value] as Schema, quoteText(key.value));
      if (validValue !== undefined) result[key.value] = validValue;
    }
    const missing = required.find((key) => !seen.has(key));
    if (missing)
      this.reportError({ offset: node.offset, length: 1 }, `This is ignored, since it has no ${quoteText(missing)}.`);
    return required.every((key) => key in result) ? result : undefined;
  }

  private reportUnknownKey(key: Node, validNames: readonly string[], parent: string): void {
    const isCode = parent === '"checks"';
    const hint =
      formatSuggestion(key.value, validNames) ??
      (isCode ? "A diagnostic shows its check's code." : formatChoices(validNames));
    this.reportError(
      key,
      `There is no ${isCode ? "check" : "setting"} ${quoteText(key.value)}, so it is ignored. ${hint}`,
    );
  }
}

function formatSuggestion(input: string, validNames: readonly string[]): string | undefined {
  const lower = input.trim().toLowerCase();
  const suggestion =
    findClosestMatch(input, validNames, (name) => name) ??
    validNames.find((name) => lower.length > 3 && name.startsWith(lower));
  return suggestion && `Did you mean ${quoteText(suggestion)}?`;
}

const formatChoices = (validNames: readonly string[]): string =>
  `The choices are ${formatList(validNames.filter((name) => name !== "$schema").map(quoteText), validNames.length)}.`;
