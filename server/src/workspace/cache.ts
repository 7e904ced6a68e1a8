import { URI } from "vscode-uri";
import { runToCompletion, runWithTimeLimit, SLICE_MS } from "../util/task.ts";
import { TimeSliceScheduler } from "../util/time-slice-scheduler.ts";
import { getUriKey } from "../util/uris.ts";
import { ComputationCancelledError, DependencyNode } from "./dependency-node.ts";
import type { QueryContext, QueryFunction } from "./query-context.ts";
import { ReadTracker, type Watcher } from "./read-tracker.ts";
import { readChunks, resolveRealPath, type Workspace } from "./workspace.ts";

export interface Subscription {
  /** Resolves once a value has been delivered and has not been invalidated since. */
  waitUntilSettled(): Promise<void>;
  stop(): void;
}

export interface CacheOptions {
  /** For the language server: computations yield to pending requests, and values without subscribers are evicted. */
  readonly isWatchMode?: boolean;
  /** Computations yield as in watch mode, and no value is evicted. */
  readonly isTimeSliced?: boolean;
  readonly watcher?: Watcher;
}

interface Memo {
  readonly node: DependencyNode;
  readonly promise: Promise<unknown>;
}

/** Delay before unsubscribed values are evicted, since a keystroke or a reopened file may need them again. */
const SWEEP_DELAY_MS = 500;

/**
 * Memoizes computations over the file system. Each value records its reads, and a change invalidates only the values
 * that depend on it.
 */
export class Cache {
  private readonly workspace: Workspace;
  private readonly options: CacheOptions;
  private readonly reads: ReadTracker;
  private readonly memos = new Map<string, Memo>();
  private readonly subscribedNodes = new Set<DependencyNode>();
  private readonly scheduler: TimeSliceScheduler | undefined;
  private runningCount = 0;
  private sweepTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(workspace: Workspace, options: CacheOptions = {}) {
    this.workspace = workspace;
    this.options = options;
    this.reads = new ReadTracker(workspace, options.watcher);
    this.scheduler = options.isWatchMode || options.isTimeSliced ? new TimeSliceScheduler() : undefined;
  }

  /** Calls `onValue` with the result of `compute`, and again after each change to its dependencies. */
  subscribe<Value>(
    compute: QueryFunction<[], Value>,
    onValue: (value: Value) => void,
    onError: (error: unknown) => void = rethrowError,
  ): Subscription {
    let node: DependencyNode;
    let delivery: Promise<void>;
    let isStopped = false;
    const start = (): void => {
      const subscriptionNode = new DependencyNode(() => {
        this.subscribedNodes.delete(subscriptionNode);
        if (!isStopped) start();
      });
      node = subscriptionNode;
      this.subscribedNodes.add(subscriptionNode);
      if (this.runningCount++ === 0) this.scheduler?.startSlice();
      // Defer by one microtask, so that invalidation finishes before any value is recomputed.
      delivery = Promise.resolve()
        .then(() => this.evaluate(subscriptionNode, compute, []))
        .then(
          (value) => void (subscriptionNode.isInvalidated || onValue(value)),
          (error) => void (subscriptionNode.isInvalidated || onError(error)),
        )
        .finally(() => {
          this.runningCount--;
          this.scheduleSweep();
        });
    };
    start();
    return {
      async waitUntilSettled() {
        for (let awaited: unknown; awaited !== delivery;) {
          awaited = delivery;
          await awaited;
        }
      },
      stop: () => {
        isStopped = true;
        node.invalidate();
        this.scheduleSweep();
      },
    };
  }

  /** Computes the current value once, without a lasting subscription. */
  read<Value>(compute: QueryFunction<[], Value>): Promise<Value> {
    let subscription: Subscription;
    return new Promise<Value>((resolve, reject) => {
      subscription = this.subscribe(compute, resolve, reject);
    }).finally(() => subscription.stop());
  }

  /** Invalidates the values that depend on `targets`: files or directories that were created, changed or deleted. */
  invalidatePaths(targets: readonly URI[]): Promise<void> {
    return this.reads.invalidatePaths(targets);
  }

  private async evaluate<Args extends readonly unknown[], Value>(
    node: DependencyNode,
    compute: QueryFunction<Args, Value>,
    args: Args,
  ): Promise<Value> {
    const value = await compute(this.createQueryContext(node), ...args);
    // The computation may have caught its cancellation and handled it as a file error.
    if (node.isInvalidated) throw new ComputationCancelledError();
    node.result = { value };
    return value;
  }

  private createQueryContext(dependent: DependencyNode): QueryContext {
    const { workspace, reads, scheduler } = this;
    const yieldIfNeeded = async (): Promise<void> => {
      await scheduler?.yieldIfNeeded();
      if (dependent.isInvalidated) throw new ComputationCancelledError();
    };
    const recordRead = async (file: URI): Promise<void> => {
      if (scheduler) await yieldIfNeeded();
      dependent.addDependency(reads.getFileNode(file));
    };
    return {
      yieldIfNeeded,
      read: (file, maxBytes) => recordRead(file).then(() => workspace.read(file, maxBytes)),
      getSize: (file) => recordRead(file).then(() => workspace.getSize(file)),
      getRealPath: (target) => recordRead(target).then(() => resolveRealPath(workspace, target)),
      async *stream(file) {
        await recordRead(file);
        yield* readChunks(workspace, file);
      },
      async list(directory, namePattern) {
        if (scheduler) await yieldIfNeeded();
        const { node, entries } = reads.getListing(directory, namePattern);
        dependent.addDependency(node);
        return entries;
      },
      async runTask(work) {
        if (!scheduler) return runToCompletion(work);
        for (;;) {
          await yieldIfNeeded();
          const done = runWithTimeLimit(work, SLICE_MS);
          if (done) return done.result;
        }
      },
      memoize: (compute, ...args) => this.memo(dependent, compute, args),
      peek: (compute, ...args) => {
        const node = this.memos.get(getMemoKey(compute, args))?.node;
        if (node?.result) dependent.addDependency(node);
        return node?.result as { value: never } | undefined;
      },
    };
  }

  private memo<Args extends readonly unknown[], Value>(
    dependent: DependencyNode,
    compute: QueryFunction<Args, Value>,
    args: Args,
  ): Promise<Value> {
    if (dependent.isInvalidated) return Promise.reject(new ComputationCancelledError());
    const key = getMemoKey(compute, args);
    let memo = this.memos.get(key);
    if (!memo) {
      const node = new DependencyNode(() => this.memos.delete(key));
      memo = { node, promise: this.evaluate(node, compute, args) };
      this.memos.set(key, memo);
    }
    dependent.addDependency(memo.node);
    return memo.promise as Promise<Value>;
  }

  private scheduleSweep(): void {
    if (!this.options.isWatchMode) return;
    clearTimeout(this.sweepTimer);
    // A running computation may be about to depend on values that are unreachable now.
    this.sweepTimer = setTimeout(() => this.runningCount === 0 && this.sweep(), SWEEP_DELAY_MS);
  }

  private sweep(): void {
    const reachableNodes = new Set(this.subscribedNodes);
    for (const node of reachableNodes) for (const input of node.dependencies) reachableNodes.add(input);
    for (const { node } of this.memos.values()) if (!reachableNodes.has(node)) node.invalidate();
    this.reads.retainOnly(reachableNodes);
  }
}

function rethrowError(error: unknown): never {
  throw error;
}

function getMemoKey(compute: object, args: readonly unknown[]): string {
  let key = getArgumentKey(compute);
  for (const argument of args) key += `\0${getArgumentKey(argument)}`;
  return key;
}

const objectIds = new WeakMap<object, string>();
let objectCount = 0;

function getArgumentKey(argument: unknown): string {
  if (typeof argument !== "function" && (typeof argument !== "object" || !argument)) return `=${argument}`;
  if (URI.isUri(argument)) return getUriKey(argument);
  if (!objectIds.has(argument)) objectIds.set(argument, `#${objectCount++}`);
  return objectIds.get(argument) as string;
}
