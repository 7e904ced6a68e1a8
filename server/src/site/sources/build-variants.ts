import { areOutcomesCompatible, getConditionKeys } from "../../evaluator/unknown-keys.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { googlebot } from "../../robots/matching/crawler-profile.ts";
import { google, rfc9309, serializeDirectives } from "../../robots/matching/readings.ts";
import { Document, type DocumentAlternative, type SharedLines } from "../../robots/syntax/document.ts";
import { formatHolePlaceholder } from "../../robots/syntax/holes.ts";
import { memoizeByObject } from "../../util/memo.ts";
import { Budget } from "../../util/task.ts";
import type { ConditionalFragment, Hole, Literal, SourceSpan, TextFragment } from "../../util/text-fragments.ts";
import { type RangeMapper, RenderVariant, type SourceMapSegment } from "./render-variant.ts";

/** Beyond either limit, a conditional fragment becomes a hole. A step is one fragment or one character. */
const MAX_VARIANT_COUNT = 64;
const MAX_STEP_COUNT = 2_000_000;

/** For each condition encountered, the first fragment that depends on it and the branch to take. */
type BranchPath = ReadonlyMap<unknown, { readonly conditional: ConditionalFragment; readonly branch: 0 | 1 }>;

interface VariantDraft {
  readonly path: BranchPath;
  readonly segments: readonly SourceMapSegment[];
  readonly document: Document;
}

/** The source text of a span, collapsed to one line. */
export const getSourceSnippet = ({ source, start, end }: SourceSpan): string =>
  source.slice(start, end).replace(/\s+/g, " ");

/**
 * Builds every text that `fragments` can produce. Each has the others as alternatives, so a verdict is determined only
 * if all agree. The first is the one to display: the longest of those that allow Googlebot to fetch `/`.
 */
export function buildVariants(
  fragments: readonly TextFragment[],
  rangeMapper: RangeMapper,
  sharedLines?: SharedLines,
): RenderVariant[] {
  const drafts = buildDrafts(fragments, sharedLines);
  const keys = getConditionKeys(fragments);
  const getOpenRank = ({ document }: VariantDraft): number =>
    Number(createMatcher(document, googlebot).getVerdict("/").allowed);
  drafts.sort((a, b) => getOpenRank(b) - getOpenRank(a) || b.document.lines.length - a.document.lines.length);
  const signatures = new Map(
    drafts.map((draft) => [draft, drafts.length > 1 ? getDirectiveSignature(draft.document) : ""]),
  );
  return drafts.map((draft) => {
    const alternatives = new Map<string | undefined, DocumentAlternative & { readonly span: SourceSpan }>();
    // Sort by fewest differing conditions, so that an undetermined verdict names a condition that affects it.
    const others = drafts.map((other) => ({ other, forks: getDivergingConditionals(draft.path, other.path) }));
    for (const { other, forks } of others.sort((a, b) => a.forks.length - b.forks.length)) {
      const signature = signatures.get(other);
      if (!forks[0] || signature === signatures.get(draft) || alternatives.has(signature)) continue;
      alternatives.set(signature, {
        span: forks[0].span,
        condition: getSourceSnippet(forks[0].span),
        document: other.document,
      });
    }
    const distinctAlternatives = [...alternatives.values()];
    const conditions = distinctAlternatives.map(({ span }) => span);
    return new RenderVariant(
      draft.document.withAlternatives(distinctAlternatives),
      draft.segments,
      conditions,
      rangeMapper,
      new Map([...draft.path].map(([condition, { branch }]) => [keys.get(condition) as string, branch === 0])),
    );
  });
}

const getDirectiveSignature = (document: Document): string =>
  `${serializeDirectives(document, google)}\r${serializeDirectives(document, rfc9309)}`;

/** The conditional fragments at which `a` and `b` take different branches. */
const getDivergingConditionals = (a: BranchPath, b: BranchPath): ConditionalFragment[] =>
  [...a]
    .filter(([condition, { branch }]) => b.get(condition)?.branch === 1 - branch)
    .map(([, { conditional }]) => conditional);

function buildDrafts(fragments: readonly TextFragment[], sharedLines: SharedLines | undefined): VariantDraft[] {
  const budget = new Budget(MAX_STEP_COUNT);
  const drafts: VariantDraft[] = [];
  const pending: BranchPath[] = [new Map()];
  for (let path = pending.shift(); path; path = pending.shift()) {
    const selectedFragments = selectBranches(fragments, path);
    const conditional = selectedFragments.find((fragment) => fragment.kind === "choice");
    const size = selectedFragments.reduce(
      (sum, fragment) => sum + 1 + (fragment.kind === "literal" ? fragment.text.length : 0),
      0,
    );
    if (conditional && drafts.length + pending.length + 2 <= MAX_VARIANT_COUNT && budget.spend(size)) {
      for (const branch of getPossibleBranches(conditional.condition, path))
        pending.push(new Map(path).set(conditional.condition, { conditional, branch }));
    } else {
      drafts.push({ path, ...joinFragments(selectedFragments.map(widenConditional), sharedLines) });
    }
  }
  return drafts;
}

/** Excludes a branch that contradicts `path`, such as one variable being equal to two strings. */
function getPossibleBranches(condition: unknown, path: BranchPath): (0 | 1)[] {
  return ([0, 1] as const).filter((branch) =>
    [...path].every(([other, taken]) => areOutcomesCompatible([condition, branch === 0], [other, taken.branch === 0])),
  );
}

/** Takes the branches that `path` specifies, and keeps the other conditional fragments. */
function selectBranches(fragments: readonly TextFragment[], path: BranchPath): TextFragment[] {
  return fragments.flatMap((fragment) => {
    const branch = fragment.kind === "choice" ? path.get(fragment.condition)?.branch : undefined;
    return fragment.kind === "choice" && branch !== undefined
      ? selectBranches(fragment.branches[branch], path)
      : [fragment];
  });
}

/** Whether the text of a fragment may contain a line break, or a `#` that comments out the rest of its line. */
const mayEndLine: (fragment: TextFragment) => boolean = memoizeByObject((fragment: TextFragment) => {
  if (fragment.kind === "choice") return fragment.branches.flat().some(mayEndLine);
  return fragment.kind === "hole" ? fragment.isMultiline : /[\r\n#]/.test(fragment.text);
});

const widenConditional = (fragment: TextFragment): Literal | Hole =>
  fragment.kind === "choice" ? { kind: "hole", span: fragment.span, isMultiline: mayEndLine(fragment) } : fragment;

function joinFragments(
  fragments: readonly (Literal | Hole)[],
  sharedLines: SharedLines | undefined,
): Omit<VariantDraft, "path"> {
  let text = "";
  const segments = fragments.map((fragment) => {
    const start = text.length;
    text +=
      fragment.kind === "literal"
        ? fragment.text
        : formatHolePlaceholder(getSourceSnippet(fragment.span), fragment.isMultiline);
    return { fragment, start, end: text.length };
  });
  return { segments, document: Document.parseRendered(text, sharedLines) };
}
