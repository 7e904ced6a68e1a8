import { type URI, Utils } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { memoizeByObject } from "../util/memo.ts";
import { getRelativePath, getUriKey } from "../util/uris.ts";
import { ignoreReadError, type QueryContext, type QueryFunction, readText } from "../workspace/query-context.ts";
import { COMPONENT_FILE } from "./components/component-program.ts";
import { type EnvironmentFiles, EnvironmentResolver } from "./environment/resolver.ts";
import { findManifest } from "./manifest.ts";
import { createModelUri, isModelFile, type PackageModels } from "./package-models.ts";
import { countTokens, type ParsedModule, parseModule } from "./parse.ts";
import { resolveImport, resolvePackageImport } from "./resolve.ts";
import type { InterpreterHost } from "./runtime/abstract-interpreter.ts";
import { createFileText, type Text } from "./runtime/values.ts";
import { findImportSpecifier } from "./syntax/node-summary.ts";

export async function parseCodeFile(files: QueryContext, file: URI): Promise<ParsedModule | undefined> {
  const source = await files.memoize(readCodeText, file);
  if (source === undefined) return undefined;
  return parseModule(file, source, COMPONENT_FILE.test(file.path), await files.memoize(countFileTokens, file));
}

export const readCodeText = (files: QueryContext, file: URI): Promise<string | undefined> =>
  readText(files, file, limits.codeBytes);

const countFileTokens = async (files: QueryContext, file: URI): Promise<number> =>
  countTokens((await files.memoize(readCodeText, file)) ?? "");

const parseModel = (_: QueryContext, file: URI, source: string): Promise<ParsedModule> => parseModule(file, source);

const getDirectory = memoizeByObject((file: URI) => Utils.dirname(file));

const DYNAMIC_LIBRARY_IMPORT = /\bimport\(\s*["']([\w@][\w@/.:-]*)["']/g;

interface Resolution {
  readonly file: URI;
  /** Whether `file` belongs to another package of the monorepo. */
  readonly isPackage: boolean;
}

interface LoaderOptions {
  readonly packageModels?: PackageModels;
  /** The directory of the file that is evaluated. */
  readonly directory: URI;
  readonly maxFileCount: number;
  readonly remainingTokenCount?: number;
  readonly shouldLoad?: (file: URI) => boolean;
  /** Whether an import of another package in the monorepo is evaluated. */
  readonly followsPackages?: boolean;
  /** Finds the directory that a config gives for SvelteKit's `$lib`. */
  readonly findLibDirectory?: QueryFunction<[directory: URI], URI | undefined>;
  readonly readEnvironment: QueryFunction<[directory: URI], EnvironmentFiles>;
}

type ResolutionArgs = [
  directory: URI,
  specifier: string,
  followsPackages: boolean,
  findLibDirectory: LoaderOptions["findLibDirectory"],
];

async function findResolution(
  files: QueryContext,
  ...[directory, specifier, followsPackages, findLibDirectory]: ResolutionArgs
): Promise<Resolution | undefined> {
  const findLib = /^\$lib(?:\/|$)/.test(specifier) ? findLibDirectory : undefined;
  const libDirectory = findLib && (await files.memoize(findLib, directory));
  const localFile = await (libDirectory
    ? files.memoize(resolveImport, libDirectory, specifier.replace("$lib", "."))
    : files.memoize(resolveImport, directory, specifier));
  const file = localFile ?? (followsPackages ? await resolvePackageImport(files, directory, specifier) : undefined);
  return file && { file, isPackage: !localFile };
}

/**
 * Gives the evaluator synchronous access to files. A file that is not in the cache is reported as absent and queued,
 * and the evaluation restarts after `loadPending` has read it. Each run counts its own files, so that the last one's
 * result does not depend on what was cached.
 */
export class ModuleLoader implements InterpreterHost {
  readonly environment: EnvironmentResolver;
  readonly packageModels: PackageModels;
  readonly files: QueryContext;
  private readonly options: LoaderOptions;
  hasFollowedPackage = false;
  hasReachedFileLimit = false;
  private remainingTokenCount: number;
  private readonly results = new Map<string, unknown>();
  private readonly pending = new Map<string, () => Promise<unknown>>();
  private readonly openedKeys = new Set<string>();
  /** Whether a module is parsed as soon as an import resolves to it. */
  private isEager = false;

  constructor(files: QueryContext, options: LoaderOptions) {
    this.files = files;
    this.options = options;
    this.packageModels = options.packageModels ?? new Map();
    this.remainingTokenCount = options.remainingTokenCount ?? 0;
    this.environment = new EnvironmentResolver(() =>
      this.requestValue("environment", options.readEnvironment, options.directory),
    );
  }

  resolveSpecifier(importer: URI, specifier: string): URI | undefined {
    const resolution = this.requestResolution(importer, specifier);
    this.hasFollowedPackage ||= resolution?.isPackage === true;
    return resolution?.file;
  }

  /** The key in `results`, and the arguments of `findResolution`. */
  private getResolutionQuery(importer: URI, specifier: string): { key: string; args: ResolutionArgs } {
    const { followsPackages = false, findLibDirectory } = this.options;
    const directory = getDirectory(importer);
    const key = `resolve ${getUriKey(directory)} ${specifier}`;
    return { key, args: [directory, specifier, followsPackages, findLibDirectory] };
  }

  private requestResolution(importer: URI, specifier: string): Resolution | undefined {
    if (this.packageModels.has(specifier)) return { file: createModelUri(specifier), isPackage: false };
    if (isModelFile(importer)) return undefined;
    const { key, args } = this.getResolutionQuery(importer, specifier);
    if (!this.isEager) return this.requestValue(key, findResolution, ...args);
    return this.requestResult(key, async () => {
      const resolution = await this.files.memoize(findResolution, ...args);
      this.hasFollowedPackage ||= resolution?.isPackage === true;
      if (resolution) this.findParsedModule(resolution.file);
      return resolution;
    });
  }

  /** Returns undefined if `file` is not code, does not parse, or exceeds the limits. */
  findParsedModule(file: URI): ParsedModule | undefined {
    const model = isModelFile(file) && this.packageModels.get(file.path);
    if (model) return this.requestValue(`model ${file.path}`, parseModel, file, model);
    const isCode = /\.(?:[cm]?[jt]sx?|json)$/i.test(file.path) || COMPONENT_FILE.test(file.path);
    const key = `parse ${getUriKey(file)}`;
    if (!isCode || this.options.shouldLoad?.(file) === false || !this.openFile(key)) return undefined;
    const cached = this.isEager || this.results.has(key) ? undefined : this.files.peek(parseCodeFile, file)?.value;
    if (cached) this.results.set(key, this.spendTokens(cached.tokenCount) ? cached : undefined);
    return this.requestResult(key, () => this.parseWithinLimit(file));
  }

  findFileText(file: URI): string | undefined {
    const key = `read ${getUriKey(file)}`;
    return this.openFile(key) ? this.requestValue(key, readCodeText, file) : undefined;
  }

  /** Hidden files, such as `.env`, and files outside the project are never read. */
  findProjectFile(path: string): Text | undefined {
    const root = this.requestValue("manifest", findManifest, this.options.directory)?.directory;
    const file = root && Utils.resolvePath(root, path);
    const relativePath = file && getRelativePath(root, file);
    const source = file && relativePath && !/(?:^|\/)\./.test(relativePath) ? this.findFileText(file) : undefined;
    return file && source !== undefined ? createFileText(file, source) : undefined;
  }

  /**
   * Repeats `evaluate` until it has every file that it requests, and the environment's assumptions are final. It
   * returns undefined to give up.
   */
  async evaluateUntilSettled<Result>(evaluate: () => Result): Promise<Result> {
    for (;;) {
      if (!this.isEager) {
        this.openedKeys.clear();
        this.hasFollowedPackage = this.hasReachedFileLimit = false;
      }
      this.environment.clearComparisons();
      const result = evaluate();
      if (result === undefined || !((await this.loadPending()) || this.environment.updateAssumptions())) return result;
      await this.files.yieldIfNeeded();
    }
  }

  /**
   * Loads the environment and resolves the imports of `entry`, which saves restarts. With `isEager`, also loads the
   * transitive imports, and later those of each dynamic import.
   */
  async preload(entry: ParsedModule, isEager: boolean): Promise<void> {
    this.isEager = isEager;
    this.environment.findFiles();
    this.requestImports(entry);
    await this.loadPending();
  }

  private requestImports({ file, program }: ParsedModule): void {
    for (const specifier of program.body.flatMap((statement) => findImportSpecifier(statement) ?? []))
      this.requestResolution(file, specifier);
  }

  get hasPendingReads(): boolean {
    return this.pending.size > 0;
  }

  /** Performs the queued reads, and those that they queue. Returns false if there were none. */
  private async loadPending(): Promise<boolean> {
    const { hasPendingReads } = this;
    for (const [key, read] of this.pending) this.results.set(key, await ignoreReadError(read()));
    this.pending.clear();
    return hasPendingReads;
  }

  private async parseWithinLimit(file: URI): Promise<ParsedModule | undefined> {
    if (!this.spendTokens(await this.files.memoize(countFileTokens, file))) return undefined;
    const parsed = await this.files.memoize(parseCodeFile, file);
    // Resolving an import costs less than the restart that its first use would cause.
    if (parsed) this.requestImports(parsed);
    if (parsed && this.isEager) await this.skipDynamicLibraries(parsed);
    return parsed;
  }

  /** Marks the libraries that `import()` names as resolved. A local module is left to load when its call is reached. */
  private async skipDynamicLibraries({ file, source }: ParsedModule): Promise<void> {
    for (const [, specifier = ""] of source.matchAll(DYNAMIC_LIBRARY_IMPORT)) {
      const { key, args } = this.getResolutionQuery(file, specifier);
      if (!(await this.files.memoize(findResolution, ...args))) this.results.set(key, undefined);
    }
  }

  private spendTokens(tokenCount: number): boolean {
    if (tokenCount > this.remainingTokenCount) return false;
    this.remainingTokenCount -= tokenCount;
    return true;
  }

  /** Returns false if the file with this `key` is beyond the limit on their number. */
  private openFile(key: string): boolean {
    if (this.openedKeys.size < this.options.maxFileCount) this.openedKeys.add(key);
    this.hasReachedFileLimit ||= !this.openedKeys.has(key);
    return this.openedKeys.has(key);
  }

  /** Like `requestResult` for a memoized value, which is returned at once if it is cached. */
  private requestValue<Args extends readonly unknown[], Result>(
    key: string,
    compute: QueryFunction<Args, Result>,
    ...args: Args
  ): Result | undefined {
    const cached = this.results.has(key) ? undefined : this.files.peek(compute, ...args);
    if (cached) this.results.set(key, cached.value);
    return this.requestResult(key, () => this.files.memoize(compute, ...args));
  }

  /** Returns the result of `read` once it is loaded. `key` identifies it across restarts. */
  requestResult<Result>(key: string, read: () => Promise<Result>): Result | undefined {
    if (!this.results.has(key)) this.pending.set(key, read);
    return this.results.get(key) as Result | undefined;
  }
}
