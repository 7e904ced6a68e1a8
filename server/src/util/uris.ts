import { URI, Utils } from "vscode-uri";
import { deduplicateBy } from "./groups.ts";

const DRIVE = /^\/[a-z]:/i;

/** Returns a key that is equal for equivalent URIs. It is case-insensitive on a Windows drive or share. */
export function getUriKey({ scheme, authority, path }: URI): string {
  const isWindows = scheme === "file" && (authority !== "" || DRIVE.test(path));
  const key = `${scheme}://${authority}${path.endsWith("/") ? path.slice(0, -1) : path}`;
  return isWindows ? key.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : key;
}

export const isSameUri = (a: URI, b: URI): boolean => getUriKey(a) === getUriKey(b);

export const getBasename = (uri: URI): string => Utils.basename(uri);

export const joinUri = (directory: URI, path: string): URI => Utils.joinPath(directory, path);

/**
 * Returns undefined for a root, an untitled document, and a URI whose query selects the content, such as a git
 * revision.
 */
export function getParentUri(uri: URI): URI | undefined {
  const isRoot = !uri.path.startsWith("/") || /^\/(?:[a-z]:\/?)?$/i.test(uri.path);
  return isRoot || uri.query || uri.scheme === "untitled" ? undefined : Utils.dirname(uri);
}

/** Returns the ancestor directories of `uri`, nearest first. */
export function getAncestorUris(uri: URI): URI[] {
  const parent = getParentUri(uri);
  return parent ? [parent, ...getAncestorUris(parent)] : [];
}

/** Returns the path of `target` relative to `directory`: empty if they are equal, undefined if `target` is outside. */
export function getRelativePath(directory: URI, target: URI): string | undefined {
  const [directoryKey, targetKey] = [getUriKey(directory), getUriKey(target)];
  return `${targetKey}/`.startsWith(`${directoryKey}/`)
    ? target.path.replace(/\/$/, "").slice(directory.path.replace(/\/$/, "").length + 1)
    : undefined;
}

/** Resolves a path from the settings, which may be relative or absolute and use slashes or backslashes. */
export function resolveConfiguredPath(directory: URI, rawPath: string): URI {
  const path = rawPath.trim().replaceAll("\\", "/");
  if (/^(?:[a-z]:\/|\/\/[^/])/i.test(path)) return URI.file(path);
  // On Windows, a root-relative path resolves against the drive or share of `directory`.
  const root =
    directory.scheme === "file" &&
    path.startsWith("/") &&
    (directory.authority ? /^\/[^/]*/ : DRIVE).exec(directory.path);
  return Utils.resolvePath(directory, root ? root[0] + path : path);
}

/** Whether `inner` is `outer` or is below it. */
export const containsUri = (outer: URI, inner: URI): boolean => getRelativePath(outer, inner) !== undefined;

export const deduplicateUris = (uris: readonly URI[]): URI[] => deduplicateBy(uris, getUriKey);

/** Returns `a`, `a/b` and `a/b/c` for `a/b/c`. */
export const listPathPrefixes = (path: string): string[] =>
  path.split("/").map((_, index, segments) => segments.slice(0, index + 1).join("/"));
