import { allow } from "../../data/fields.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { formatCount, quoteText } from "../../util/text-format.ts";
import type { Fix, RelatedLocation } from "../check.ts";
import type { LineEditor } from "../line-editor.ts";

const MAX_RELATED_COUNT = 10;
const MAX_ALLOW_RULE_COUNT = 10;

/** The paths that one rule blocks for crawlers that need them. */
export interface BlockedPathSet {
  readonly paths: Set<string>;
  readonly matchers: Set<CrawlerMatcher>;
  /** The tags and headers that refer to those paths. */
  readonly related: RelatedLocation[];
}

/** Blocked paths, grouped by the line of the blocking rule. */
export class BlockedPathsByLine extends Map<number, BlockedPathSet> {
  addPath(ruleLine: number, path: string, matcher: CrawlerMatcher, source: RelatedLocation): void {
    const blocked: BlockedPathSet = this.get(ruleLine) ?? { paths: new Set(), matchers: new Set(), related: [] };
    this.set(ruleLine, blocked);
    blocked.paths.add(path);
    blocked.matchers.add(matcher);
    const isNew = !blocked.related.some(({ uri, line }) => uri === source.uri && line === source.line);
    if (isNew && blocked.related.length < MAX_RELATED_COUNT) blocked.related.push(source);
  }
}

/** Formats as `"/a" and 2 more pages`. The paths are sorted, so the text is independent of directory order. */
export function formatBlockedPaths({ paths }: BlockedPathSet, noun: string): string {
  const [first = ""] = [...paths].sort();
  return quoteText(first) + (paths.size > 1 ? ` and ${formatCount(paths.size - 1, `more ${noun}`)}` : "");
}

/**
 * A fix that allows exactly these paths, if a few Allow lines can. Never preferred, since it changes crawler access.
 */
export function createAllowPathsFixes(edit: LineEditor, { paths, matchers }: BlockedPathSet, noun: string): Fix[] {
  if (paths.size > MAX_ALLOW_RULE_COUNT || [...paths].some((path) => /[*$#\s]/.test(path))) return [];
  const edits = [edit.insertBelow([...paths].map((path) => edit.formatLine(allow, `${path}$`)))];
  const fixed = edit.document.applyEdits(edits);
  const allowsAllPaths = ({ profile }: CrawlerMatcher): boolean =>
    [...paths].every((path) => createMatcher(fixed, profile).getVerdict(path).allowed);
  const title = `Allow ${paths.size === 1 ? `the ${noun}` : `the ${formatCount(paths.size, noun)}`}`;
  return [...matchers].every(allowsAllPaths) ? [{ title, edits, isPreferred: false }] : [];
}
