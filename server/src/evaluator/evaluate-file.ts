import { type URI, Utils } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { getBasename, joinUri } from "../util/uris.ts";
import { ignoreReadError, type QueryContext } from "../workspace/query-context.ts";
import { getConfigVariables, VARIABLE_CONFIG_NAME } from "./environment/config-variables.ts";
import { readEnvironmentFiles } from "./environment/files.ts";
import type { EnvironmentFiles } from "./environment/resolver.ts";
import { ModuleLoader, parseCodeFile } from "./loader.ts";
import { findManifest, listDirectoryNames } from "./manifest.ts";
import { ModuleRegistry } from "./modules.ts";
import type { PackageModels } from "./package-models.ts";
import { MAX_TOKEN_COUNT, type ParsedModule, parseModule } from "./parse.ts";
import { AbstractInterpreter } from "./runtime/abstract-interpreter.ts";
import { readProcessVariable } from "./runtime/externals.ts";
import { Unknown, type Value } from "./runtime/values.ts";
import { type StaticCall, StaticValue, toStaticCall } from "./static-value.ts";
import { findImportSpecifier, getBoundNames } from "./syntax/node-summary.ts";
import { unwrapDeclaration } from "./syntax/statements.ts";

const MAX_STEP_COUNT = 300_000;
/** The import limits of the evaluations that `isConclusive` checks. */
const PARTIAL_FILE_COUNTS = [0, 1, 2];
const KIT_CONFIG_NAME = /^(?:svelte|vite)\.config\.[cm]?[jt]s$/;

/** A file of JavaScript or TypeScript whose top level has been evaluated. */
export interface StaticModule {
  /** `default` also gives `module.exports`. */
  getExport(name: string): StaticValue;
  /** A variable of the top level, exported or not. */
  getVariable(name: string): StaticValue;
  /**
   * The result of `require(specifier)` in this file. Undefined unless it is a local file. With `?raw`, the file's text.
   */
  requireModule(specifier: string): StaticValue | undefined;
  /** The names that the top level declares, excluding imports. */
  getVariableNames(): string[];
  /** The library calls and JSX elements evaluated so far on the production path, in order. */
  getCalls(): StaticCall[];
  /** An unknown value to pass to a function. Calls of its methods are listed under this name. */
  createUnknown(name: string): StaticValue;
  /** The value of `process.env[name]`. */
  getEnvironmentVariable(name: string): StaticValue;
  /** One sentence for each environment variable whose production value is assumed from its name. */
  getAssumptions(): string[];
}

export interface EvaluationOptions<Result = unknown> {
  /** Replaces the file's text on disk. */
  readonly text?: string;
  /**
   * Enables strict mode: every local import is evaluated, and only library functions whose `package name` matches are
   * assumed not to mutate their arguments. Otherwise all are, and imports are evaluated lazily.
   */
  readonly nonMutatingPattern?: RegExp;
  /** Lowers the step limit, for one file of many. */
  readonly maxStepCount?: number;
  /** Lowers the limit on the number of imported files. The exports of the others are unknown. */
  readonly maxFileCount?: number;
  /** Selects the imported files that are evaluated. The exports of the others are unknown. */
  readonly shouldLoad?: (file: URI) => boolean;
  readonly packageModels?: PackageModels;
  /**
   * If set, the file is first evaluated with few imports; the exports of the others are unknown. Returns whether
   * `result` is one that loading more imports cannot change.
   */
  isConclusive?(result: Result): boolean;
}

/**
 * Statically evaluates `file`; its code is never executed. `extract` is called again whenever it needed a file that was
 * not loaded, so it must be pure. Returns undefined if `file` does not exist. Throws `UserError` if it does not parse.
 */
export async function evaluateCodeFile<Result>(
  files: QueryContext,
  file: URI,
  extract: (module: StaticModule) => Result,
  {
    text,
    nonMutatingPattern,
    maxStepCount = MAX_STEP_COUNT,
    maxFileCount = limits.codeFiles,
    packageModels,
    shouldLoad,
    isConclusive,
  }: EvaluationOptions<Result> = {},
): Promise<Result | undefined> {
  const isSaved = text === undefined || text === files.peek(parseCodeFile, file)?.value?.source;
  const parsed = await (isSaved ? files.memoize(parseCodeFile, file) : parseModule(file, text));
  if (!parsed) return undefined;
  const [isKitConfig, isVariableConfig] = [KIT_CONFIG_NAME, VARIABLE_CONFIG_NAME].map((name) =>
    name.test(getBasename(file)),
  );
  const createLoader = (followsPackages: boolean, fileLimit: number): ModuleLoader =>
    new ModuleLoader(files, {
      directory: Utils.dirname(file),
      maxFileCount: fileLimit,
      shouldLoad,
      remainingTokenCount: MAX_TOKEN_COUNT - parsed.tokenCount,
      followsPackages,
      packageModels,
      findLibDirectory: isKitConfig ? undefined : findLibDirectory,
      // Configs run before the variables that one of them defines exist.
      readEnvironment: isKitConfig || isVariableConfig ? readEnvironmentFiles : readEnvironmentWithConfig,
    });
  const evaluateOnce = (loader: ModuleLoader, skipsImports: boolean): { result: Result; isExhausted: boolean } => {
    const interpreter = new AbstractInterpreter(maxStepCount, loader, nonMutatingPattern);
    const result = extract(evaluateModule(new ModuleRegistry(interpreter, loader, skipsImports), parsed));
    return { result, isExhausted: interpreter.isExhausted };
  };
  if (isConclusive)
    for (const fileLimit of PARTIAL_FILE_COUNTS) {
      const loader = createLoader(true, fileLimit);
      await loader.preload(parsed, false);
      const { result } = await loader.evaluateUntilSettled(() => evaluateOnce(loader, true));
      if (isConclusive(result)) return result;
      if (!loader.hasReachedFileLimit) break;
    }
  const evaluateFile = async (followsPackages: boolean, skipsUnusedImports = false): Promise<Result> => {
    const loader = createLoader(followsPackages, maxFileCount);
    const isEager = nonMutatingPattern !== undefined && !skipsUnusedImports;
    await loader.preload(parsed, isEager);
    const maySkipImports = isEager && parsed.program.body.some(findImportSpecifier);
    const hasTooManyFiles = (): boolean => loader.hasFollowedPackage && loader.hasReachedFileLimit;
    const outcome = await loader.evaluateUntilSettled(() => {
      if (hasTooManyFiles()) return undefined;
      const attempt = evaluateOnce(loader, skipsUnusedImports);
      const isTooLong = attempt.isExhausted && (loader.hasFollowedPackage || maySkipImports);
      // A run that lacks files may exceed a limit in a branch that the last run does not take.
      return (isTooLong || hasTooManyFiles()) && !loader.hasPendingReads ? undefined : attempt;
    });
    if (outcome) return outcome.result;
    // A monorepo's package may be too large to evaluate. As a library, it makes only its own results unknown.
    // So may the project's own modules, most of which the result does not depend on.
    return evaluateFile(false, !loader.hasFollowedPackage);
  };
  return evaluateFile(true);
}

async function readEnvironmentWithConfig(files: QueryContext, directory: URI): Promise<EnvironmentFiles> {
  const environment = await files.memoize(readEnvironmentFiles, directory);
  const manifest = await files.memoize(findManifest, directory);
  const config = manifest && (await files.memoize(readConfigVariables, manifest.directory));
  return {
    ...environment,
    process: new Map([...(environment.process ?? []), ...(config?.process ?? [])]),
    bundler: new Map([...(environment.bundler ?? []), ...(config?.bundler ?? [])]),
  };
}

async function readConfigVariables(files: QueryContext, root: URI): Promise<EnvironmentFiles | undefined> {
  const name = (await listDirectoryNames(files, root, "file")).find((entry) => VARIABLE_CONFIG_NAME.test(entry));
  if (!name) return undefined;
  return ignoreReadError(
    evaluateCodeFile(files, joinUri(root, name), (module) =>
      getConfigVariables(name, module.getExport("default").resolveConfig()),
    ),
  );
}

/** https://svelte.dev/docs/kit/configuration#files */
async function findLibDirectory(files: QueryContext, directory: URI): Promise<URI | undefined> {
  const root = (await files.memoize(findManifest, directory))?.directory;
  if (!root) return undefined;
  const extractLibPath = (module: StaticModule): string | undefined => {
    const config = module.getExport("default").resolveConfig();
    const kit = module.getCalls().find(({ name }) => name === "sveltekit")?.args[0] ?? config.get("kit");
    const sourcePath = kit.get("files", "src").text;
    return kit.get("files", "lib").text ?? (sourcePath && `${sourcePath}/lib`);
  };
  const names = (await listDirectoryNames(files, root, "file")).filter((name) => KIT_CONFIG_NAME.test(name));
  // The options of the Vite plugin take precedence.
  for (const name of names.toSorted().toReversed()) {
    const path = await ignoreReadError(evaluateCodeFile(files, joinUri(root, name), extractLibPath));
    if (path) return Utils.resolvePath(root, path);
  }
  return undefined;
}

function evaluateModule(modules: ModuleRegistry, parsed: ParsedModule): StaticModule {
  const { interpreter } = modules;
  const span = { file: parsed.file, source: parsed.source, start: 0, end: parsed.source.length };
  const module = interpreter.tryEvaluate(() => modules.createModule(parsed));
  interpreter.tryEvaluate(() => module?.runTopLevel());
  const toStaticValue = (getValue: () => Value): StaticValue => {
    const evaluated = interpreter.tryEvaluate(() => ({ value: getValue() }));
    return new StaticValue(interpreter, evaluated ? evaluated.value : new Unknown(span), span);
  };
  return {
    getExport: (name) => toStaticValue(() => module?.getExport(name, span)),
    getVariable: (name) =>
      toStaticValue(() => (module?.scope.has(name) ? module.scope.readVariable(name, span) : undefined)),
    getVariableNames: () => parsed.program.body.flatMap((statement) => getBoundNames(unwrapDeclaration(statement))),
    requireModule: (specifier) =>
      modules.isLocal(parsed.file, specifier)
        ? toStaticValue(() => module?.scope.unit.loadModule(specifier, span, true))
        : undefined,
    getCalls: () => interpreter.calls.map((call) => toStaticCall(interpreter, call)),
    createUnknown: (name) => toStaticValue(() => undefined).createUnknown(name),
    getEnvironmentVariable: (name) => toStaticValue(() => readProcessVariable(interpreter, name, span)),
    getAssumptions: () => interpreter.environment.describeAssumptions(),
  };
}
