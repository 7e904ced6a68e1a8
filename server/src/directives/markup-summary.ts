import { copyString } from "../util/text-format.ts";
import { hasRobotsMeta } from "./meta-pattern.ts";

/** The result of a text search in a template or a component, which decides whether it is worth evaluating. */
export interface MarkupSummary {
  /** Whether the file itself may contain a robots META tag. */
  readonly hasTag: boolean;
  /** The stems of the files that it may include or import. */
  readonly references: readonly string[];
}

/** An include of Liquid or Jinja, a shortcode or Handlebars partial, or a call with a quoted file name. */
const INCLUDE =
  /(?:\{%-?\s*(?:include\w*|render|extends|import|from)\s+["']?|\{\{[<%>]\s*|\b(?:partial|template|include|require|render|extends)\w*\b[^"'\n]{0,40}["'])([\w./-]+)/g;

/** Reduces a path, or the name in an include, to what both have in common: `head` for `shared/_head.html.erb`. */
export const getReferenceStem = (path: string): string =>
  (path.split("/").at(-1) as string).replace(/^_|\..*/g, "").toLowerCase();

/** Blade separates directories with dots, so each part of a file name may be the stem. */
export const findIncludedStems = (text: string): string[] => [
  ...new Set(
    [...text.matchAll(INCLUDE)].flatMap(([, name = ""]) =>
      (name.split("/").at(-1) as string).split(".").map((part) => copyString(getReferenceStem(part))),
    ),
  ),
];

const TEMPLATE_TAG = /\{[{%][^}]*|<%%?[^%]*/g;

/** Undefined if a page has no robots META tag and no include. Only its template tags can have one, not its prose. */
export function summarizePageBody(text: string): MarkupSummary | undefined {
  const code = text.match(TEMPLATE_TAG)?.join("\n");
  const [hasTag, references] = [hasRobotsMeta(text), code ? findIncludedStems(code) : []];
  return hasTag || references.length > 0 ? { hasTag, references } : undefined;
}
