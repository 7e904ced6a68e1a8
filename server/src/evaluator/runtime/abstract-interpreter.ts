import type { SourceSpan } from "../../util/text-fragments.ts";
import type { EnvironmentResolver } from "../environment/resolver.ts";
import { BranchingState, MAX_ALTERNATIVE_COUNT, ProgramException } from "./branching-state.ts";
import {
  Callable,
  type CellContent,
  Deferred,
  Dictionary,
  type ExternalName,
  Fork,
  type Forked,
  Gap,
  getQualifiedName,
  type HeapCell,
  type Item,
  type LeafValue,
  type LibraryCall,
  List,
  PRODUCTION,
  type Probe,
  Shape,
  type Text,
  Unknown,
} from "./values.ts";

const MAX_PROBE_STEP_COUNT = 10_000;

const NEVER_THROWS = /^(?:process|import\.meta)(?:\.env)?$|^(?:Date|Math|console|Response|next\/server NextResponse)\b/;

type Write = readonly [HeapCell, Forked<CellContent>];

/** What an evaluation reads besides its source. It outlives the restarts of that evaluation. */
export interface InterpreterHost {
  readonly environment: EnvironmentResolver;
  /** Whether the current evaluation requested a file that is not loaded, and will therefore restart. */
  readonly hasPendingReads: boolean;
  /** The text of the file at `path`, which is relative to the project's root. */
  findProjectFile(path: string): Text | undefined;
}

/**
 * Adds the escape analysis that keeps evaluation sound: whatever unknown code can change is permanently invalidated.
 */
export class AbstractInterpreter extends BranchingState {
  readonly nonMutatingPattern: RegExp | undefined;
  readonly host: InterpreterHost;
  readonly environment: EnvironmentResolver;
  /** The environment variables that the source assigns. */
  readonly assignedVariables = new Map<string, HeapCell<LeafValue | Deferred>>();
  /** How often each unknown object may have been mutated, by identity. */
  private readonly mutationCounts = new Map<string, number>();
  readonly calls: LibraryCall[] = [];
  /** Counts the points at which the real program might throw. */
  throwPointCount = 0;
  private activeProbe: { readonly start: number; readonly probe: Probe } | undefined;
  private readonly probesByFunction = new Map<Callable, Probe>();
  private speculationDepth = 0;
  /** Every write to a cell created before `start`, including writes in branches that later throw. */
  private writeLog: { readonly start: number; readonly writes: Write[] } | undefined;

  /**
   * `nonMutatingPattern` matches the only library functions assumed not to mutate their arguments. If it is omitted,
   * all are.
   */
  constructor(steps: number, host: InterpreterHost, nonMutatingPattern?: RegExp) {
    super(steps, () => host.hasPendingReads);
    this.host = host;
    this.environment = host.environment;
    this.nonMutatingPattern = nonMutatingPattern;
  }

  get isStrict(): boolean {
    return this.nonMutatingPattern !== undefined;
  }

  createList(items: Forked<readonly Item[]>, span: SourceSpan, isSet = false): List {
    return new List(this.createCell(items), span, isSet);
  }

  createDictionary(shape: Forked<Shape>, span: SourceSpan): Dictionary {
    return new Dictionary(this.createCell(shape), span);
  }

  /** Two reads of a property of an unknown object are the same value, unless the object may have changed between them. */
  getMemberIdentity({ identity }: Unknown, name: string): string {
    this.spendOnCopy(identity.length + name.length);
    const mutationCount = this.mutationCounts.get(identity);
    return `${identity}${mutationCount ? `\v${mutationCount}` : ""}.${name}`;
  }

  recordMutation(value: Item): void {
    if (value instanceof Unknown)
      this.mutationCounts.set(value.identity, (this.mutationCounts.get(value.identity) ?? 0) + 1);
  }

  /** Records that the real program might throw here, unless the external value `name` is known never to throw. */
  recordThrowPoint(name?: ExternalName): void {
    if (!name || !NEVER_THROWS.test(getQualifiedName(name))) this.throwPointCount++;
  }

  withoutThrowPoints<Result>(run: () => Result): Result {
    const { throwPointCount } = this;
    const result = run();
    this.throwPointCount = throwPointCount;
    return result;
  }

  recordCall(call: LibraryCall): void {
    if (this.speculationDepth === 0 && this.assumptions.get(PRODUCTION) !== false) this.calls.push(call);
  }

  /** Whether production always reaches the current branch. */
  get isCertain(): boolean {
    return this.depth === (this.assumptions.get(PRODUCTION) ? 1 : 0);
  }

  readCell<CellValue extends CellContent>(cell: HeapCell<CellValue>): Forked<CellValue | Unknown> {
    if (cell.invalidatedAt) return new Unknown(cell.invalidatedAt);
    if (this.activeProbe && cell.createdAt < this.activeProbe.start) {
      cell.readers ??= new Set();
      cell.readers.add(this.activeProbe.probe);
    }
    return cell.content;
  }

  override writeCell<CellValue extends CellContent>(cell: HeapCell<CellValue>, content: Forked<CellValue>): void {
    if (cell.invalidatedAt) {
      this.escapeValue(content, cell.invalidatedAt);
      return;
    }
    if (this.writeLog && cell.createdAt < this.writeLog.start) this.writeLog.writes.push([cell, content]);
    super.writeCell(cell, content);
    if (content instanceof Fork && content.size > MAX_ALTERNATIVE_COUNT) this.invalidateCell(cell, content.span);
    else this.rerunReaders(cell);
  }

  /** Marks `value` as reachable by the unknown code at `span`, which may mutate or call it at any later time. */
  escapeValue(value: Forked<CellContent> | Gap, span: SourceSpan): void {
    // Uses the total budget: if a probe's own limit interrupted the escape, parts of the value would stay tracked.
    this.spendTotalBudget();
    if (value instanceof Fork) this.escapeValue([value.yes, value.no] as Item[], span);
    else if (Array.isArray(value)) for (const item of value) this.escapeValue(item, span);
    else if (value instanceof Shape)
      for (const property of value.properties.values())
        this.escapeValue(property.getter?.callee ?? property.value, span);
    else if (value instanceof List || value instanceof Dictionary) this.invalidateCell(value.cell, span);
    else if (value instanceof Callable) this.escapeFunction(value, span);
    else if (value instanceof Deferred && this.isStrict) this.escapeValue(value.force(), span);
    else if (value instanceof Unknown) this.escapeValue(value.hints.promised?.value ?? value.hints.origin?.args, span);
  }

  invalidateCell(cell: HeapCell, span: SourceSpan): void {
    if (cell.invalidatedAt) return;
    cell.invalidatedAt = span;
    this.escapeValue(cell.content, span);
    this.rerunReaders(cell);
  }

  /** A function has one probe, however often it escapes. Otherwise the cost would be exponential in the call depth. */
  private escapeFunction(callable: Callable, span: SourceSpan): void {
    const callAndEscape = (): void => this.escapeValue(callable.invoke([new Gap(span)], new Unknown(span), span), span);
    const probe =
      this.probesByFunction.get(callable) ?? this.createProbe(callAndEscape, span, callable.invalidateReferences);
    this.probesByFunction.set(callable, probe);
    if (probe.isStale) this.runProbe(probe);
  }

  /**
   * Models `code` that may run at any time, and any number of times: it is evaluated speculatively, and the cells that
   * it writes are invalidated. This repeats whenever a cell that it read changes. `fallback` replaces it if it fails.
   */
  registerProbe(code: () => void, span: SourceSpan, fallback = code): void {
    this.runProbe(this.createProbe(code, span, fallback));
  }

  private createProbe(code: () => void, span: SourceSpan, fallback: () => void): Probe {
    const invalidateWritesOf = (run: () => void): void => this.invalidateWrites(this.evaluateSpeculatively(run), span);
    let usesFallback = false;
    const run = (): void => {
      usesFallback ||= !this.tryWithinSteps(MAX_PROBE_STEP_COUNT, () => invalidateWritesOf(code));
      if (usesFallback) this.withTotalBudget(() => invalidateWritesOf(fallback));
    };
    return { run, isRunning: false, isStale: true };
  }

  /** Evaluates code that really runs at another time, and invalidates the cells that it writes. */
  evaluateOutOfOrder<Result>(run: () => Result, span: SourceSpan): Result {
    const writes: Write[] = [];
    try {
      return this.withWriteLog(run, writes);
    } finally {
      this.invalidateWrites(writes, span);
    }
  }

  /** Returns the writes that `run` makes until it ends or throws, and rolls them back. */
  evaluateSpeculatively(run: () => void): Write[] {
    const writes: Write[] = [];
    this.speculationDepth++;
    try {
      this.withRollback(() => this.withWriteLog(run, writes), new Map());
    } catch (error) {
      if (!(error instanceof ProgramException)) throw error;
    } finally {
      this.speculationDepth--;
    }
    return writes;
  }

  /** Runs code whose effects apply in every branch. */
  withoutAssumptions<Result>(run: () => Result): Result {
    const outer = this.assumptions;
    this.assumptions = new Map();
    try {
      return run();
    } finally {
      this.assumptions = outer;
    }
  }

  /** A cell that was invalidated in a branch stays invalid outside it, so its restored content escapes too. */
  protected override onCellRestored(cell: HeapCell): void {
    if (cell.invalidatedAt) this.escapeValue(cell.content, cell.invalidatedAt);
    for (const probe of cell.readers ?? []) probe.isStale ||= !probe.isRunning;
  }

  private withWriteLog<Result>(run: () => Result, writes: Write[]): Result {
    const outer = this.writeLog;
    this.writeLog = { start: this.clock, writes };
    try {
      return run();
    } finally {
      this.writeLog = outer;
    }
  }

  private invalidateWrites(writes: readonly Write[], span: SourceSpan): void {
    for (const [cell, content] of writes) {
      this.invalidateCell(cell, span);
      this.escapeValue(content, span);
    }
  }

  private rerunReaders({ readers }: HeapCell): void {
    if (readers) for (const probe of [...readers]) this.runProbe(probe);
  }

  private runProbe(probe: Probe): void {
    probe.isStale = true;
    if (probe.isRunning) return;
    const outer = this.activeProbe;
    probe.isRunning = true;
    try {
      while (probe.isStale) {
        probe.isStale = false;
        this.activeProbe = { start: this.clock, probe };
        this.withoutAssumptions(probe.run);
      }
    } finally {
      probe.isRunning = false;
      this.activeProbe = outer;
    }
  }
}
