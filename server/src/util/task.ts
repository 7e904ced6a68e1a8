/** A cooperative computation that can be suspended at each `yield`. */
export type Task<Result> = Generator<undefined, Result, undefined>;

export function runToCompletion<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

export const SLICE_MS = 3;

export const sleep = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

let queueTail = Promise.resolve();

/**
 * Queues long tasks round-robin, with an idle timer after each slice so that a pending message is fully processed.
 * The first timer expires during the preceding slice, so the second one provides the idle time.
 */
export function waitForNextSlice(): Promise<void> {
  const sliceStart = queueTail.then(() => sleep());
  queueTail = sliceStart.then(() => sleep());
  return sliceStart;
}

/** Returns undefined if `task` does not complete within `ms`. It can then be resumed. */
export function runWithTimeLimit<Result>(task: Task<Result>, ms: number): { result: Result } | undefined {
  const deadline = performance.now() + ms;
  do {
    const step = task.next();
    if (step.done) return { result: step.value };
  } while (performance.now() < deadline);
  return undefined;
}

/** Runs `task` without blocking other requests. Returns undefined if it is cancelled. */
export async function runTimeSliced<Result>(
  task: Task<Result>,
  isCancelled: () => boolean,
): Promise<Result | undefined> {
  while (!isCancelled()) {
    const completion = runWithTimeLimit(task, SLICE_MS);
    if (completion) return completion.result;
    await waitForNextSlice();
  }
  return undefined;
}

/** Calls `visit` on each item, and yields after every 64 items. */
export function* forEachWithYield<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => void,
): Task<void> {
  for (let index = 0; index < items.length; index++) {
    visit(items[index] as Item, index);
    if (index % 64 === 63) yield;
  }
}

/** Yields each result of `map` that is defined, and pauses like `forEachWithYield`. */
export function* mapWithYield<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result | undefined,
): Generator<Result | undefined> {
  for (let index = 0; index < items.length; index++) {
    const result = map(items[index] as Item, index);
    if (result !== undefined || index % 64 === 63) yield result;
  }
}

/** Bounds work that is quadratic or worse on hostile input. It counts steps, so that results never depend on speed. */
export class Budget {
  private steps: number;
  private readonly parent: Budget | undefined;

  constructor(steps: number, parent?: Budget) {
    this.steps = steps;
    this.parent = parent;
  }

  /**
   * Returns a budget of at most `steps` that also charges this one, so that one expensive subtask cannot starve the
   * others.
   */
  createSubBudget(steps: number): Budget {
    return new Budget(Math.min(steps, this.steps), this);
  }

  /** Returns false once the budget is exhausted. */
  spend(steps = 1): boolean {
    this.parent?.spend(steps);
    this.steps -= steps;
    return this.steps >= 0;
  }

  get isExhausted(): boolean {
    return this.steps < 0;
  }
}
