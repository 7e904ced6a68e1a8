import type { URI } from "vscode-uri";
import { getParentUri, joinUri } from "../util/uris.ts";
import { ignoreReadError, type QueryContext, readTextOrEmpty } from "../workspace/query-context.ts";
import type { DirectoryEntry } from "../workspace/workspace.ts";

export type JsonRecord = Readonly<Record<string, unknown>>;

/** A `package.json`. */
export interface Manifest {
  readonly directory: URI;
  readonly json: JsonRecord;
  /** Includes the development dependencies. */
  readonly dependencies: JsonRecord;
}

export async function listDirectoryNames(
  files: QueryContext,
  directory: URI,
  kind?: DirectoryEntry["kind"],
): Promise<string[]> {
  const entries = (await ignoreReadError(files.list(directory))) ?? [];
  return entries.filter((entry) => entry.kind === (kind ?? entry.kind)).map(({ name }) => name);
}

export const toJsonRecord = (value: unknown): JsonRecord =>
  typeof value === "object" && value !== null ? (value as JsonRecord) : {};

/** Accepts comments. A file that is missing, unreadable or nested too deeply for the parser is empty. */
export async function readJsonRecord(files: QueryContext, file: URI): Promise<JsonRecord> {
  const { parse } = await import("jsonc-parser");
  const text = await readTextOrEmpty(files, file);
  try {
    return toJsonRecord(parse(text));
  } catch (error) {
    if (error instanceof RangeError) return {};
    throw error;
  }
}

/** It does not list `directory`, which may be one that changes often, such as the user's home. */
export const hasManifest = async (files: QueryContext, directory: URI): Promise<boolean> =>
  (await ignoreReadError(files.getSize(joinUri(directory, "package.json")))) !== undefined;

/** The nearest `package.json` at or above `directory`. */
export async function findManifest(files: QueryContext, directory: URI): Promise<Manifest | undefined> {
  if (!(await hasManifest(files, directory))) {
    const parent = getParentUri(directory);
    return parent && files.memoize(findManifest, parent);
  }
  const json = await readJsonRecord(files, joinUri(directory, "package.json"));
  return {
    directory,
    json,
    dependencies: { ...toJsonRecord(json.devDependencies), ...toJsonRecord(json.dependencies) },
  };
}
