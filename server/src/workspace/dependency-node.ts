/** Aborts a computation whose value was invalidated before it completed. */
export class ComputationCancelledError extends Error {}

/** A cached value or a file system read in the dependency graph. */
export class DependencyNode {
  private readonly onInvalidate: () => void;
  readonly dependencies = new Set<DependencyNode>();
  private readonly dependents = new Set<DependencyNode>();
  isInvalidated = false;
  /** Set once a cached value is computed. */
  result: { readonly value: unknown } | undefined;

  constructor(onInvalidate: () => void) {
    this.onInvalidate = onInvalidate;
  }

  addDependency(dependency: DependencyNode): void {
    if (this.isInvalidated) throw new ComputationCancelledError();
    this.dependencies.add(dependency);
    dependency.dependents.add(this);
  }

  /** Invalidates this node and, transitively, its dependents. */
  invalidate(): void {
    if (this.isInvalidated) return;
    this.isInvalidated = true;
    for (const dependency of this.dependencies) dependency.dependents.delete(this);
    for (const dependent of this.dependents) dependent.invalidate();
    this.onInvalidate();
  }
}
