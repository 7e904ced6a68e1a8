import ipaddr from "ipaddr.js";
import { encodeUtf8, NON_ASCII } from "../syntax/text.ts";

export const percentEncodeBytes = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");

export const percentEncode = (text: string): string => percentEncodeBytes(encodeUtf8(text));

export const escapeNonAscii = (text: string): string =>
  NON_ASCII.test(text) ? text.replace(/[\u0080-\uffff]+/g, percentEncode) : text;

/** Encodes `path` as a crawler sends it in an HTTP request. */
export const toRequestPath = (path: string): string => escapeNonAscii(path).replaceAll(" ", "%20");

export interface UrlParts {
  /** Undefined for a bare path. */
  readonly origin: string | undefined;
  /** With parameters and query, without the fragment, and otherwise as written. */
  readonly path: string;
}

const AUTHORITY = /^(?:https?|ftp):\/\/[^/?;#]+/i;

// URL lists repeat one origin many times, and parsing it costs more than a verdict, so the last one is cached.
let lastAuthority = "";
let lastOrigin: string | undefined;

/**
 * Returns undefined unless `url` is absolute or starts with a slash.
 * `URL` would resolve dot segments and escape characters, neither of which Google's parser does.
 */
export function splitUrl(url: string): UrlParts | undefined {
  const fragmentIndex = url.indexOf("#");
  const end = fragmentIndex < 0 ? url.length : fragmentIndex;
  if (url.startsWith("/")) return { origin: undefined, path: url.slice(0, end) };

  const authority = AUTHORITY.exec(url)?.[0];
  if (!authority) return undefined;
  if (authority !== lastAuthority) {
    lastAuthority = authority;
    lastOrigin = parseUrl(authority)?.origin;
  }
  if (!lastOrigin) return undefined;
  const path = url.slice(authority.length, end);
  return { origin: lastOrigin, path: path.startsWith("/") ? path : `/${path}` };
}

export const parseUrl = (url: string, base?: string): URL | undefined => URL.parse(url, base) ?? undefined;

const LOCAL_NAME = /(?:^|\.)(?:localhost|local|test|internal|lan)\.?$/;
const LOCAL_RANGES = ["unspecified", "loopback", "private", "uniqueLocal", "linkLocal", "carrierGradeNat"];

/** Whether `hostname`, a name or IP address as normalised by `URL`, is unreachable from the internet. */
export function isLocalHost(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(address) ? LOCAL_RANGES.includes(ipaddr.process(address).range()) : LOCAL_NAME.test(hostname);
}
