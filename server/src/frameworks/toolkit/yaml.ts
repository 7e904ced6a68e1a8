import { Data, UNKNOWN } from "./data.ts";

/** The library's default limit of 100 rejects real configs. */
const MAX_ALIAS_COUNT = 10_000;
/** The start of a top-level mapping entry. */
const ENTRY_START = /\n(?=[^\s#-][^:\n]*:(?:\s|$))/;

/** `core` is YAML 1.2. In `yaml-1.1`, words such as `no` are booleans too. */
export type YamlSchema = "failsafe" | "core" | "yaml-1.1";

/**
 * Parses YAML as site generators do: only the first document, and a quoted string or flow collection may continue on
 * unindented lines. By default every scalar stays a string, so that dates and slugs such as `010` are preserved.
 */
export async function parseYaml(text: string, schema: YamlSchema = "failsafe"): Promise<unknown> {
  const { parseDocument } = await import("yaml");
  const indented = text
    .split(ENTRY_START)
    .map((entry) => (/^[\w-]+: +["'[{]/.test(entry) ? entry.replace(/\n(?!---|\.\.\.)/g, "\n ") : entry));
  const document = parseDocument(indented.join("\n"), {
    schema,
    merge: true,
    uniqueKeys: false,
    logLevel: "silent",
  });
  const [error] = document.errors;
  if (error) throw error;
  return document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
}

const QUOTED = String.raw`"[^"\\\n]*"|'[^'\n]*'`;
const SCALAR = String.raw`(?:${QUOTED}|[^\s"'[\]{}>|&*!%@\x60#,:?-](?:[^\s:]|:(?=\S)| +(?=[^\s#]))*)`;
/** Letters are given as ranges, since a Unicode property takes milliseconds to compile. */
const FLOW_CHARACTERS = String.raw`a-zA-Z\d/\u00c0-\u1fff\u3040-\ud7ff`;
const FLOW_ITEM = `(?:${QUOTED}|[${FLOW_CHARACTERS}][${FLOW_CHARACTERS}._+ -]*)`;
const FLOW_LIST = String.raw`\[ *(?:${FLOW_ITEM}(?:, *${FLOW_ITEM})*)?\]`;
const SIMPLE_ENTRY = new RegExp(String.raw`^([\w-]+):(?: +(${SCALAR})| +(${FLOW_LIST})|((?:\n *- +${SCALAR})+))?$`);
const FLOW_ITEMS = new RegExp(FLOW_ITEM, "g");
const SIMPLE_LINE = new RegExp(String.raw`^ *(?:- +)?(?:[\w-]+:(?: +|$))?(?:${SCALAR}|${FLOW_LIST}|[>|]-?)?$`);
/** Keys that affect a URL and may have a mapping or multiline value. */
const URL_RELATED_KEY =
  /^(?:_?build|cascade|pagination|title|permalink|slug|url|tags|authors?|date|taxonomies|eleventy\w+|head):/i;
/** An entry that a robots META tag is likely to depend on. */
const INDEXING_ENTRY = /^(?:params|robots|sitemap):|^ +[\w-]*(?:robots|index)[\w-]*:/im;
const QUOTED_KEYWORD = /^["'](?:true|false|yes|no|on|off|null|\d+)["']$/i;
/** The key under which `parseYamlEntries` lists the keys whose values it skips, or unquotes to a keyword. */
const LOSSY_KEYS = "\0lossy";
const MAX_KEYWORD_LENGTH = 20;
const MAX_SIMPLE_ENTRY_LENGTH = 4096;

/**
 * Parses front matter, which starts on a file's second line. The `yaml` library takes seconds for ten thousand files,
 * so simple scalars and lists are parsed with regular expressions, and well-formed entries that affect no URL are
 * skipped. The library parses only the remainder.
 */
export async function parseYamlEntries(block: string): Promise<unknown> {
  const simpleEntries: [string, unknown][] = [];
  const lossyKeys: string[] = [];
  // Removed entries leave blank lines, so that the library's errors have the correct line numbers.
  const remainingYaml = block
    .replaceAll("\r\n", "\n")
    .replace(/^#.*/gm, "")
    .split(ENTRY_START)
    .map((text) => {
      const entry = text.trimEnd();
      if (entry.length > MAX_SIMPLE_ENTRY_LENGTH) return text;
      const [, key, scalar = "", flow, lines] = SIMPLE_ENTRY.exec(entry) ?? [];
      if (key)
        simpleEntries.push([key, flow || lines ? splitListItems(flow, lines).map(stripQuotes) : stripQuotes(scalar)]);
      const isSkipped = !key && isSkippableEntry(entry);
      if (isSkipped || QUOTED_KEYWORD.test(scalar)) lossyKeys.push(entry.slice(0, entry.indexOf(":")));
      return key || isSkipped ? text.replace(/[^\n]+/g, "") : text;
    })
    .join("\n");
  const parsed = remainingYaml.trim() ? new Data(await parseYaml(`\n${remainingYaml}`)) : Data.NONE;
  if (lossyKeys.length > 0) simpleEntries.push([LOSSY_KEYS, lossyKeys]);
  return Object.fromEntries([...simpleEntries, ...parsed.entries.map(([key, { raw }]) => [key, raw])]);
}

/**
 * Converts front matter, whose scalars are all strings, to the values that a template sees. A value whose type is lost
 * is `UNKNOWN`. In `yaml-1.1`, words such as `no` are booleans too.
 */
export function restoreYamlTypes(data: Data, schema: YamlSchema): Record<string, unknown> {
  const restoreValue = (value: Data): unknown => {
    const { raw } = value;
    if (Array.isArray(raw)) return value.items.map(restoreValue);
    if (typeof raw !== "string") return raw instanceof Object ? restoreYamlTypes(value, schema) : raw;
    if (raw.length > MAX_KEYWORD_LENGTH) return raw;
    if (/^(?:null|~|)$/.test(raw)) return null;
    if (/^(?:0|[1-9]\d{0,8})$/.test(raw)) return Number(raw);
    if (value.flag === undefined) return /^-?[\d.]+$/.test(raw) ? UNKNOWN : raw;
    return schema === "yaml-1.1" || /^(?:true|false)$/i.test(raw) ? value.flag : UNKNOWN;
  };
  const { [LOSSY_KEYS]: _, ...values } = Object.fromEntries(
    data.entries.map(([key, value]) => [key, restoreValue(value)]),
  );
  for (const key of data.get(LOSSY_KEYS).texts) values[key] = values[key.toLowerCase()] = UNKNOWN;
  return values;
}

const splitListItems = (flow = "", lines = ""): string[] => flow.match(FLOW_ITEMS) ?? lines.split(/\n *- +/).slice(1);

const stripQuotes = (text: string): string => (/^["']/.test(text) ? text.slice(1, -1) : text.trimEnd());

function isSkippableEntry(entry: string): boolean {
  if (URL_RELATED_KEY.test(entry) || INDEXING_ENTRY.test(entry)) return false;
  if (/^[\w-]+: +[>|]-?\n/.test(entry)) return !/\n\S/.test(entry);
  return /^[\w-]+:\n +(?:- +)?[\w-]+:/.test(entry) && entry.split("\n").every((line) => SIMPLE_LINE.test(line));
}
