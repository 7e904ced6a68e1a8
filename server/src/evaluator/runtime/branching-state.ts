import { limits } from "../../data/limits.ts";
import { Budget } from "../../util/task.ts";
import type { SourceSpan } from "../../util/text-fragments.ts";
import { type CellContent, Deferred, Fork, type Forked, type HeapCell, type LeafValue, PRODUCTION } from "./values.ts";

/** Aborts the evaluation of code that exceeds a limit or uses an unsupported construct. */
export class EvaluationAborted {}

/** Signals that the evaluated code threw an error. */
export class ProgramException {}

/** A value with more alternatives becomes unknown, since their number doubles with each condition. */
export const MAX_ALTERNATIVE_COUNT = 256;
/** Copying this many items or characters counts as one step. */
const COPIES_PER_STEP = 64;
/** The limit on the items of a list, and on the parts of a string. */
const MAX_ITEM_COUNT = 300_000;

type Writes = Map<HeapCell, Forked<CellContent>>;

/** The type that a `visit` callback receives: deferred imports are already resolved. */
type ResolvedLeaf<Leaf> = Leaf extends Deferred ? LeafValue : Leaf;

/** Program state in which both branches of an unknown condition are evaluated and then merged. */
export abstract class BranchingState {
  private readonly isDraft: () => boolean;
  private readonly totalBudget: Budget;
  private budget: Budget;
  protected clock = 0;
  /** The assumed value of each condition on the path to the current branch. */
  protected assumptions = new Map<unknown, boolean>();
  /** Undo log: the previous content of each cell that predates the current branch and was written in it. */
  private journal: { readonly start: number; readonly previousContents: Writes } | undefined;

  /** While `isDraft` returns true the results will be discarded, so only one branch of each condition is evaluated. */
  constructor(steps: number, isDraft: () => boolean) {
    this.isDraft = isDraft;
    this.totalBudget = new Budget(steps);
    this.budget = this.totalBudget;
  }

  /** How many unknown conditions lead to the current branch. */
  get depth(): number {
    return this.assumptions.size;
  }

  /** Returns undefined if the current branch assumes nothing about `condition`. */
  getAssumption(condition: unknown): boolean | undefined {
    return this.assumptions.get(condition);
  }

  /** Whether a limit or an error has made all further results unknown. */
  get isExhausted(): boolean {
    return this.totalBudget.isExhausted;
  }

  get isInBranch(): boolean {
    return this.journal !== undefined;
  }

  spendSteps(steps = 1): void {
    if (!this.budget.spend(steps) || this.totalBudget.isExhausted) throw new EvaluationAborted();
  }

  protected spendTotalBudget(): void {
    if (!this.totalBudget.spend()) throw new EvaluationAborted();
  }

  /**
   * Limits `run` to `steps` of the total budget, so that one expensive part cannot starve the others. Returns false if
   * it fails.
   */
  tryWithinSteps(steps: number, run: () => void): boolean {
    try {
      this.withBudget(this.totalBudget.createSubBudget(steps), run);
      return true;
    } catch (error) {
      if (error instanceof ProgramException || (error instanceof EvaluationAborted && !this.totalBudget.isExhausted))
        return false;
      throw error;
    }
  }

  protected withTotalBudget(run: () => void): void {
    this.withBudget(this.totalBudget, run);
  }

  private withBudget(budget: Budget, run: () => void): void {
    const outer = this.budget;
    this.budget = budget;
    try {
      run();
    } finally {
      this.budget = outer;
    }
  }

  /**
   * Returns the result of `run`, or undefined if the code throws or evaluation aborts. A failure exhausts the budget,
   * so all later results are unknown.
   */
  tryEvaluate<Result>(run: () => Result): Result | undefined {
    try {
      this.spendSteps();
      return run();
    } catch (error) {
      // A `RangeError` is a stack overflow, caused by deeply nested code or data.
      if (!(error instanceof EvaluationAborted || error instanceof ProgramException || error instanceof RangeError))
        throw error;
      this.totalBudget.spend(Infinity);
      return undefined;
    }
  }

  spendOnCopy(size: number): void {
    this.spendSteps(size / COPIES_PER_STEP);
  }

  /** Aborts evaluation if a string's `length` exceeds the size limit of a code file. */
  checkSize(length: number): void {
    if (length > limits.codeBytes) throw new EvaluationAborted();
  }

  checkItemCount(count: number): void {
    if (count > MAX_ITEM_COUNT) throw new EvaluationAborted();
  }

  /** Creates a cell that predates every branch, for a variable that exists before its first assignment. */
  createGlobalCell<CellValue extends CellContent>(content: Forked<CellValue>): HeapCell<CellValue> {
    return { content, createdAt: -1 };
  }

  createCell<CellValue extends CellContent>(content: Forked<CellValue>): HeapCell<CellValue> {
    return { content, createdAt: this.clock++ };
  }

  writeCell<CellValue extends CellContent>(cell: HeapCell<CellValue>, content: Forked<CellValue>): void {
    const { journal } = this;
    if (journal && cell.createdAt < journal.start && !journal.previousContents.has(cell))
      journal.previousContents.set(cell, cell.content);
    cell.content = content;
  }

  /** Calls `visit` on each alternative that is possible in the current branch, each in its own branch. */
  mapLeaves<Leaf, Result>(tree: Forked<Leaf>, visit: (leaf: ResolvedLeaf<Leaf>) => Forked<Result>): Forked<Result> {
    this.spendSteps();
    const resolved = this.resolveValue(tree);
    if (!(resolved instanceof Fork)) return visit(resolved);
    const { condition, span, yes, no } = resolved as Fork<Leaf>;
    return this.evaluateBranches(
      condition,
      span,
      () => this.mapLeaves(yes, visit),
      () => this.mapLeaves(no, visit),
    );
  }

  /** Like `mapLeaves`, for every combination of the alternatives of `trees`. */
  mapCombinations<Leaf, Result>(
    trees: readonly Forked<Leaf>[],
    visit: (leaves: ResolvedLeaf<Leaf>[]) => Forked<Result>,
  ): Forked<Result> {
    this.spendOnCopy(trees.length);
    const resolved = trees.map((tree) => this.resolveValue(tree));
    const fork = resolved.find((tree) => tree instanceof Fork);
    if (!(fork instanceof Fork)) return visit(resolved as ResolvedLeaf<Leaf>[]);
    const visitBranch = (): Forked<Result> => this.mapCombinations(resolved as Forked<Leaf>[], visit);
    return this.evaluateBranches(fork.condition, fork.span, visitBranch, visitBranch);
  }

  /** Returns `trees`, with `widen` applied to each fork that would raise the combination count above the limit. */
  limitCombinations<Leaf>(trees: readonly Forked<Leaf>[], widen: (fork: Fork<Leaf>) => Leaf): readonly Forked<Leaf>[] {
    if (!trees.some((tree) => tree instanceof Fork)) return trees;
    const conditions = new Set<unknown>();
    const collectConditions = (tree: Forked<Leaf>): unknown[] =>
      tree instanceof Fork ? [tree.condition, ...collectConditions(tree.yes), ...collectConditions(tree.no)] : [];
    let combinationCount = 1;
    return trees.map((tree) => {
      if (!(tree instanceof Fork)) return tree;
      if (tree.size > MAX_ALTERNATIVE_COUNT) return widen(tree);
      this.spendSteps(tree.size);
      const newConditions = new Set(
        collectConditions(tree).filter((candidate) => !conditions.has(candidate) && !this.assumptions.has(candidate)),
      );
      const factor = Math.min(tree.size, 2 ** newConditions.size);
      if (combinationCount * factor > MAX_ALTERNATIVE_COUNT) return widen(tree);
      combinationCount *= factor;
      for (const condition of newConditions) conditions.add(condition);
      return tree;
    });
  }

  /**
   * The alternatives that are possible in the current branch. Production is assumed unless the branch decides
   * otherwise.
   */
  getLeaves<Leaf>(tree: Forked<Leaf>): ResolvedLeaf<Leaf>[] {
    const resolved = this.resolveValue(tree);
    if (!(resolved instanceof Fork)) return [resolved];
    const leaves = new Set<ResolvedLeaf<Leaf>>();
    const collectLeaves = (): void => void this.mapLeaves(tree, (leaf) => void leaves.add(leaf));
    if (this.assumptions.has(PRODUCTION)) collectLeaves();
    else this.withAssumption(PRODUCTION, true, collectLeaves);
    return [...leaves];
  }

  /** Resolves deferred imports, and forks whose condition the current branch has decided. */
  resolveValue<Leaf>(tree: Forked<Leaf>): ResolvedLeaf<Leaf> | Fork<Leaf> {
    for (let current: unknown = tree; ; this.spendSteps()) {
      if (current instanceof Deferred) current = current.force();
      else if (current instanceof Fork && this.assumptions.has(current.condition))
        current = this.assumptions.get(current.condition) ? current.yes : current.no;
      else return current as ResolvedLeaf<Leaf> | Fork<Leaf>;
    }
  }

  /** Evaluates both branches of an undecided `condition`, and merges their writes and their results. */
  evaluateBranches<Result>(
    condition: unknown,
    span: SourceSpan,
    yes: () => Forked<Result>,
    no: () => Forked<Result>,
  ): Forked<Result> {
    const mergeBranches = <Leaf>(a: Forked<Leaf>, b: Forked<Leaf>): Forked<Leaf> => {
      const selectBranch = (tree: Forked<Leaf>, name: "yes" | "no"): Forked<Leaf> =>
        tree instanceof Fork && tree.condition === condition ? tree[name] : tree;
      return a === b ? a : new Fork(condition, span, selectBranch(a, "yes"), selectBranch(b, "no"));
    };
    if (this.isDraft()) return this.withAssumption(condition, true, yes);
    const [first, second] = [this.runBranch(condition, true, yes), this.runBranch(condition, false, no)];
    if (!first || !second) {
      // A branch that throws has no result, so the other is used. A non-production branch never replaces production.
      const completedBranch = first ?? (condition === PRODUCTION ? undefined : second);
      if (!completedBranch) throw new ProgramException();
      for (const [cell, content] of completedBranch.writes) this.writeCell(cell, content);
      return completedBranch.result;
    }
    for (const cell of new Set([...first.writes.keys(), ...second.writes.keys()])) {
      const getFinalContent = (writes: Writes): Forked<CellContent> =>
        writes.has(cell) ? writes.get(cell) : cell.content;
      this.writeCell(cell, mergeBranches(getFinalContent(first.writes), getFinalContent(second.writes)));
    }
    return mergeBranches(first.result, second.result);
  }

  /** Returns undefined if the branch throws. */
  private runBranch<Result>(
    condition: unknown,
    isTrue: boolean,
    run: () => Result,
  ): { result: Result; writes: Writes } | undefined {
    const writes: Writes = new Map();
    try {
      return { result: this.withAssumption(condition, isTrue, () => this.withRollback(run, writes)), writes };
    } catch (error) {
      if (!(error instanceof ProgramException)) throw error;
      return undefined;
    }
  }

  private withAssumption<Result>(condition: unknown, isTrue: boolean, run: () => Result): Result {
    this.assumptions.set(condition, isTrue);
    try {
      return run();
    } finally {
      this.assumptions.delete(condition);
    }
  }

  /** Calls `run`, moves its writes to `writes`, and restores the cells. */
  protected withRollback<Result>(run: () => Result, writes: Writes): Result {
    const outer = this.journal;
    const previousContents: Writes = new Map();
    this.journal = { start: this.clock, previousContents };
    try {
      return run();
    } finally {
      this.journal = outer;
      for (const [cell, content] of previousContents) {
        writes.set(cell, cell.content);
        cell.content = content;
      }
      for (const cell of previousContents.keys()) this.onCellRestored(cell);
    }
  }

  protected abstract onCellRestored(cell: HeapCell): void;
}
