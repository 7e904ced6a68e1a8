import type * as t from "@babel/types";
import type { URI } from "vscode-uri";
import type { SourceSpan } from "../util/text-fragments.ts";
import { getUriKey } from "../util/uris.ts";
import type { ModuleLoader } from "./loader.ts";
import { isModelFile } from "./package-models.ts";
import type { ParsedModule } from "./parse.ts";
import type { AbstractInterpreter } from "./runtime/abstract-interpreter.ts";
import { resolveExternalValue } from "./runtime/externals.ts";
import { getMember } from "./runtime/members.ts";
import { Callable, createFileText, Deferred, type Property, Shape, Unknown, type Value } from "./runtime/values.ts";
import { evaluateExpression } from "./syntax/expressions.ts";
import { runBody } from "./syntax/functions.ts";
import { findImportSpecifier, getBoundNames } from "./syntax/node-summary.ts";
import { Scope } from "./syntax/scope.ts";
import { unwrapDeclaration } from "./syntax/statements.ts";

const MAX_IMPORT_STEP_COUNT = 100_000;

/** With this specifier suffix, bundlers import the file's text. */
const RAW_SUFFIX = /\?raw$/;

type ExportGetter = (span: SourceSpan) => Value;

const getSpecifierName = (node: t.Identifier | t.StringLiteral): string =>
  node.type === "Identifier" ? node.name : node.value;

/** The modules of one evaluation. Each is evaluated once. */
export class ModuleRegistry {
  readonly interpreter: AbstractInterpreter;
  readonly loader: ModuleLoader;
  private readonly modulesByUri = new Map<string, Module>();
  /** Whether an import is evaluated only when one of its values is read, even in strict mode, and `import()` never. */
  readonly skipsUnusedImports: boolean;

  constructor(interpreter: AbstractInterpreter, loader: ModuleLoader, skipsUnusedImports: boolean) {
    this.skipsUnusedImports = skipsUnusedImports;
    this.interpreter = interpreter;
    this.loader = loader;
  }

  createModule(parsed: ParsedModule): Module {
    const module = new Module(this, parsed);
    this.modulesByUri.set(getUriKey(parsed.file), module);
    return module;
  }

  isLocal(importer: URI, specifier: string): boolean {
    return this.loader.resolveSpecifier(importer, specifier.replace(RAW_SUFFIX, "")) !== undefined;
  }

  /** The local module, evaluated. Undefined for a package, and for a file that cannot be read. */
  loadModule(importer: URI, specifier: string): Module | undefined {
    const file = this.loader.resolveSpecifier(importer, specifier);
    const cachedModule = file && this.modulesByUri.get(getUriKey(file));
    const parsed = file && !cachedModule ? this.loader.findParsedModule(file) : undefined;
    if (!parsed) return cachedModule;
    const module = this.createModule(parsed);
    module.runAsImport();
    return module;
  }

  /** `selectValue` extracts the value from a local module. `name` is the value's name if `specifier` is a package. */
  resolveImportedValue(
    importer: URI,
    specifier: string,
    name: string,
    span: SourceSpan,
    selectValue: (module: Module) => Value,
  ): Value {
    if (RAW_SUFFIX.test(specifier)) return this.loadRawText(importer, specifier.replace(RAW_SUFFIX, ""), span);
    const file = this.loader.resolveSpecifier(importer, specifier);
    const createExternalValue = (): Value =>
      resolveExternalValue(
        this.interpreter,
        new Unknown(span, { name: { from: specifier, path: name }, identity: `${specifier} ${name}` }),
      );
    if (!file) return createExternalValue();
    const force = (): Value => {
      const module = this.loadModule(importer, specifier);
      return module ? selectValue(module) : new Unknown(span);
    };
    return this.interpreter.isStrict ? force() : new Deferred(force, file);
  }

  private loadRawText(importer: URI, specifier: string, span: SourceSpan): Value {
    const file = this.loader.resolveSpecifier(importer, specifier);
    const source = file && this.loader.findFileText(file);
    return file && source !== undefined ? createFileText(file, source) : new Unknown(span);
  }
}

class Module {
  private readonly modules: ModuleRegistry;
  private readonly parsed: ParsedModule;
  readonly scope: Scope;
  readonly span: SourceSpan;
  private readonly exports = new Map<string, ExportGetter>();
  /** The specifiers of `export * from`. */
  private readonly reexportSpecifiers: string[] = [];
  /** The imports that are evaluated before the module itself. */
  private readonly eagerImportSpecifiers: string[] = [];
  /** CommonJS's `module`, where the file uses it and has no `export`. */
  private readonly commonJs: Value;
  private isAborted = false;

  constructor(modules: ModuleRegistry, parsed: ParsedModule) {
    this.modules = modules;
    this.parsed = parsed;
    const { interpreter } = modules;
    const { file, source, program } = parsed;
    const load = (specifier: string, span: SourceSpan, isRequired: boolean): Value =>
      !isRequired && interpreter.isStrict && modules.skipsUnusedImports
        ? new Unknown(span)
        : modules.resolveImportedValue(file, specifier, "default", span, (module) =>
            isRequired ? module.getRequireResult(span) : module.createNamespace(span),
          );
    const outer = new Scope({ interpreter, file, source, evaluate: evaluateExpression, loadModule: load });
    for (const specifier of isModelFile(file) ? [] : modules.loader.packageModels.keys()) {
      const name = /^globalThis\.(\w+)$/.exec(specifier)?.[1];
      if (name) outer.declareImport(name, this.createImportGetter(specifier, "default"));
    }
    this.scope = outer.createChild();
    this.span = outer.getSpan(program);
    interpreter.spendSteps(program.body.length);
    for (const statement of program.body) this.linkStatement(statement);
    if (program.body.some(({ type }) => type.startsWith("Export")) || !source.includes("exports")) return;
    const exports = interpreter.createDictionary(new Shape(), this.span);
    this.commonJs = interpreter.createDictionary(
      new Shape(new Map([["exports", { key: this.span, value: exports }]])),
      this.span,
    );
    outer.declare("module", this.commonJs);
    outer.declare("exports", exports);
  }

  runTopLevel(): void {
    for (const specifier of this.eagerImportSpecifiers) this.modules.loadModule(this.parsed.file, specifier);
    runBody(this.parsed.program, this.scope);
  }

  /** If evaluation fails, only what the module references is invalidated. The first import may occur in any branch. */
  runAsImport(): void {
    const { interpreter } = this.modules;
    const run = (): void => {
      this.isAborted = !interpreter.tryWithinSteps(MAX_IMPORT_STEP_COUNT, () => this.runTopLevel());
      if (this.isAborted) this.scope.skipNode(this.parsed.program);
      else if (this.modules.skipsUnusedImports) this.invalidateState();
    };
    if (interpreter.isInBranch) interpreter.evaluateOutOfOrder(() => interpreter.withoutAssumptions(run), this.span);
    else run();
  }

  /** A module that is skipped may change this one's arrays, objects and variables, but not its other constants. */
  private invalidateState(): void {
    const { interpreter } = this.modules;
    interpreter.escapeValue(this.commonJs, this.span);
    for (const statement of this.parsed.program.body) {
      const declaration = unwrapDeclaration(statement);
      const isMutable = declaration?.type === "VariableDeclaration" && declaration.kind !== "const";
      for (const name of statement.type === "ExportDefaultDeclaration" ? ["default"] : getBoundNames(declaration)) {
        if (!this.scope.has(name)) continue;
        const value = this.scope.readVariable(name, this.span);
        if (isMutable) this.scope.assignVariable(name, new Unknown(this.span), this.span);
        if (!(value instanceof Callable)) interpreter.escapeValue(value, this.span);
      }
    }
  }

  /** Undefined where the module has no such export. */
  getExport(name: string, span: SourceSpan, visited = new Set<Module>()): Value {
    const { interpreter } = this.modules;
    interpreter.spendSteps();
    if (this.isAborted) return new Unknown(span);
    if (this.commonJs)
      return name === "default"
        ? this.getRequireResult(span)
        : getMember(interpreter, this.getRequireResult(span), name, span);
    const ownExport = this.exports.get(name);
    if (ownExport || name === "default" || visited.has(this)) return ownExport?.(span);
    visited.add(this);
    let fromPackage: Value;
    for (const specifier of this.reexportSpecifiers) {
      const module = this.modules.loadModule(this.parsed.file, specifier);
      if (!module) fromPackage = new Unknown(span, { name: { from: specifier, path: name } });
      const value = module?.getExport(name, span, visited);
      if (value instanceof Unknown) fromPackage = value;
      else if (value !== undefined) return value;
    }
    return (
      fromPackage ?? (this.isJson ? getMember(interpreter, this.getExport("default", span), name, span) : undefined)
    );
  }

  private get isJson(): boolean {
    return /\.json$/i.test(this.parsed.file.path);
  }

  private getRequireResult(span: SourceSpan): Value {
    if (this.isAborted) return new Unknown(span);
    if (this.commonJs) return getMember(this.modules.interpreter, this.commonJs, "exports", span);
    return this.isJson ? this.getExport("default", span) : this.createNamespace(span);
  }

  createNamespace(span: SourceSpan): Value {
    if (this.commonJs || this.isJson) return this.getRequireResult(span);
    const modules = new Set<Module | undefined>([this]);
    for (const module of modules)
      for (const specifier of module?.reexportSpecifiers ?? [])
        modules.add(this.modules.loadModule((module as Module).parsed.file, specifier));
    const names = [...modules].flatMap((module) =>
      [...(module?.exports.keys() ?? [])].filter((name) => module === this || name !== "default"),
    );
    this.modules.interpreter.spendSteps(names.length);
    const properties = names
      .sort()
      .map((name): [string, Property] => [
        name,
        { key: span, value: new Deferred(() => this.getExport(name, span), this.parsed.file) },
      ]);
    const isOpen = [...modules].some((module) => !module || module.commonJs);
    return this.modules.interpreter.createDictionary(new Shape(new Map(properties), isOpen ? span : undefined), span);
  }

  /** Registers the imports and exports of a statement. */
  private linkStatement(node: t.Statement): void {
    const createLocalGetter =
      (name: string): ExportGetter =>
      (span) =>
        this.scope.readVariable(name, span);
    if (node.type === "ExportDefaultDeclaration") {
      this.scope.declare("default", undefined);
      this.exports.set("default", createLocalGetter("default"));
    }
    if (
      node.type !== "ImportDeclaration" &&
      node.type !== "ExportNamedDeclaration" &&
      node.type !== "ExportAllDeclaration"
    )
      return;
    const specifier = findImportSpecifier(node);
    if (node.source && !specifier) return;
    const specifierNodes = node.type === "ExportAllDeclaration" ? [] : node.specifiers;
    if (
      specifier &&
      ((this.modules.interpreter.isStrict && !this.modules.skipsUnusedImports) ||
        (node.type === "ImportDeclaration" && specifierNodes.length === 0))
    )
      this.eagerImportSpecifiers.push(specifier);
    if (node.type === "ExportAllDeclaration") this.reexportSpecifiers.push(node.source.value);
    if (node.type === "ExportNamedDeclaration")
      for (const name of getBoundNames(node.declaration ?? null)) this.exports.set(name, createLocalGetter(name));
    for (const specifierNode of specifierNodes) {
      const name = getImportedName(specifierNode);
      const read = specifier ? this.createImportGetter(specifier, name) : createLocalGetter(name as string);
      if ("exported" in specifierNode) this.exports.set(getSpecifierName(specifierNode.exported), read);
      else this.scope.declareImport(specifierNode.local.name, read);
    }
  }

  /** If `name` is undefined, the getter returns the module namespace. */
  private createImportGetter(specifier: string, name: string | undefined): ExportGetter {
    return (span) =>
      this.modules.resolveImportedValue(this.parsed.file, specifier, name ?? "default", span, (module) => {
        if (name === undefined) return module.createNamespace(span);
        const value = module.getExport(name, span);
        return value === undefined && !module.exports.has(name) ? new Unknown(span) : value;
      });
  }
}

function getImportedName(
  specifierNode: t.ImportDeclaration["specifiers"][number] | t.ExportNamedDeclaration["specifiers"][number],
): string | undefined {
  if (specifierNode.type === "ImportSpecifier") return getSpecifierName(specifierNode.imported);
  if (specifierNode.type === "ExportSpecifier") return getSpecifierName(specifierNode.local);
  return specifierNode.type.endsWith("DefaultSpecifier") ? "default" : undefined;
}
