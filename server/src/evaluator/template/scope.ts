import type { AbstractInterpreter } from "../runtime/abstract-interpreter.ts";
import type { Deferred, HeapCell, LeafValue, Value } from "../runtime/values.ts";

/** The variables that a template assigns. Go's and Handlebars' context is the variable `.`. */
export class TemplateScope {
  private readonly interpreter: AbstractInterpreter;
  readonly parent: TemplateScope | undefined;
  /** The scope that renders this Ruby partial. They share instance variables, and the objects that are passed. */
  private readonly caller: TemplateScope | undefined;
  private readonly cells = new Map<string, HeapCell<LeafValue | Deferred>>();

  constructor(interpreter: AbstractInterpreter, parent?: TemplateScope, caller?: TemplateScope) {
    this.interpreter = interpreter;
    this.parent = parent;
    this.caller = caller;
  }

  get root(): TemplateScope {
    return this.parent?.root ?? this;
  }

  createChild(variables: Iterable<readonly [string | undefined, Value]> = []): TemplateScope {
    const child = new TemplateScope(this.interpreter, this);
    for (const [name, value] of variables) if (name) child.declare(name, value);
    return child;
  }

  /** Creates a scope with the current values, whose assignments leave this one unchanged. */
  createCopy(): TemplateScope {
    const copy = this.parent?.createCopy() ?? new TemplateScope(this.interpreter);
    this.interpreter.spendOnCopy(this.cells.size);
    for (const [name, cell] of this.cells) copy.declare(name, this.interpreter.readCell(cell));
    return copy;
  }

  findCell(name: string): HeapCell<LeafValue | Deferred> | undefined {
    const outer = this.parent ?? (name.startsWith("@") ? this.caller : undefined);
    return this.cells.get(name) ?? outer?.findCell(name);
  }

  /** `value` applies in every branch, so a later write in one branch is merged with it. */
  declare(name: string, value: Value): HeapCell<LeafValue | Deferred> {
    const cell = this.interpreter.createGlobalCell<LeafValue | Deferred>(value);
    this.cells.set(name, cell);
    return cell;
  }

  listCells(): HeapCell<LeafValue | Deferred>[] {
    return [...this.cells.values(), ...((this.parent ?? this.caller)?.listCells() ?? [])];
  }

  hasOwnVariable(name: string): boolean {
    return this.cells.has(name);
  }
}
