import { getConditionKeys } from "../evaluator/unknown-keys.ts";
import { type Hole, sliceLiteral, type TextFragment } from "../util/text-fragments.ts";
import { type Condition, createCondition, expandFragments } from "./conditions.ts";
import { getFragmentText, parseNoindexDirectives } from "./directive-parser.ts";
import { isRobotsMetaName } from "./meta-name.ts";
import { createUnknownDirective, type NoindexDirective, restrictDirectives } from "./noindex-directive.ts";

/** A comment, an element whose content is not markup of the page, or a META tag with its attributes as group 2. */
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|template|noscript|textarea)\b[\s\S]*?(?:<\/\1|$)|<meta(?![\w-])((?:[^>"']|"[^"]*"|'[^']*'){0,2000})>/dgi;
const ATTRIBUTE = /([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/dg;

/** Returns a function that selects the fragments between two offsets of `fragments`' concatenated text. */
function createSlicer(fragments: readonly TextFragment[]): (start: number, end: number) => TextFragment[] {
  let [index, offset] = [0, 0];
  return (start, end) => {
    if (start < offset) [index, offset] = [0, 0];
    const slice: TextFragment[] = [];
    for (; index < fragments.length && offset < end; index++) {
      const fragment = fragments[index] as TextFragment;
      const { length } = getFragmentText(fragment);
      const [from, to] = [Math.max(0, start - offset), Math.min(length, end - offset)];
      if (from < to) slice.push(fragment.kind === "literal" ? sliceLiteral(fragment, from, to) : fragment);
      if (to < length) break;
      offset += length;
    }
    return slice;
  };
}

/**
 * Finds the `noindex` directives in the robots META tags of a rendered template. A hole for which `mayHideTag` is true
 * gives a directive that is unknown. Only the conditions around and within a tag are expanded, so the cost is linear.
 */
export function findRenderedDirectives(
  page: readonly TextFragment[],
  mayHideTag: (hole: Hole) => boolean,
): NoindexDirective[] {
  const keys = getConditionKeys(page);
  const scanMarkup = (fragments: readonly TextFragment[], conditions: readonly Condition[]): NoindexDirective[] => {
    const text = fragments.map(getFragmentText).join("");
    const sliceFragments = createSlicer(fragments);
    const directives: NoindexDirective[] = [];
    const scanContent = (start: number, end: number): void => {
      for (const fragment of sliceFragments(start, end)) {
        if (fragment.kind === "hole" && mayHideTag(fragment))
          directives.push(...restrictDirectives([createUnknownDirective(fragment.span, "meta")], conditions));
        if (fragment.kind !== "choice") continue;
        const key = keys.get(fragment.condition);
        const assumed = conditions.find((condition) => condition.key === key);
        for (const [index, branch] of fragment.branches.entries()) {
          if (assumed && assumed.value !== (index === 0)) continue;
          const added = assumed ? [] : [createCondition(fragment.span, index === 0, key)];
          directives.push(...scanMarkup(branch, [...conditions, ...added]));
        }
      }
    };
    let offset = 0;
    for (const match of text.matchAll(MARKUP)) {
      scanContent(offset, match.index);
      offset = match.index + match[0].length;
      const attributeRange = match.indices?.[2];
      if (!attributeRange) continue;
      for (const branch of expandFragments(sliceFragments(...attributeRange), conditions, keys))
        directives.push(...restrictDirectives(parseMetaAttributes(branch.result), branch.conditions));
    }
    scanContent(offset, text.length);
    return directives;
  };
  return scanMarkup(page, []);
}

function parseMetaAttributes(fragments: readonly TextFragment[]): NoindexDirective[] {
  const text = fragments.map(getFragmentText).join("");
  const attributes = [...text.matchAll(ATTRIBUTE)];
  const findValueRange = (name: string): [number, number] | undefined =>
    attributes
      .find((attribute) => attribute[1]?.toLowerCase() === name)
      ?.indices?.slice(2)
      .find(Boolean);
  const [nameRange, contentRange] = [findValueRange("name"), findValueRange("content")];
  const userAgent = nameRange
    ? text
        .slice(...nameRange)
        .trim()
        .toLowerCase()
    : "";
  return contentRange && isRobotsMetaName(userAgent)
    ? parseNoindexDirectives(createSlicer(fragments)(...contentRange), "meta", userAgent)
    : [];
}
