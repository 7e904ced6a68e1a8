import { unescape as percentDecode } from "node:querystring";
import { limits } from "../data/limits.ts";
import { isLocalHost, parseUrl } from "../robots/matching/url.ts";
import { getErrorMessage, UserError } from "../util/user-error.ts";
import { assertSize } from "../workspace/workspace.ts";

export const USER_AGENT = "robots-lens";

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** The headers with which a firewall marks a response as a bot challenge. */
const FIREWALLS_BY_HEADER: Readonly<Record<string, string>> = {
  "cf-mitigated": "Cloudflare",
  "x-amzn-waf-action": "AWS WAF",
  "x-vercel-mitigated": "Vercel",
};

export interface DownloadResult {
  /** The status of the last response. */
  readonly status: number;
  /** The target of each redirect. If `status` is a redirect, the last one was not followed. */
  readonly redirects: readonly string[];
  /** Empty unless the status is 2xx. */
  readonly bytes: Uint8Array;
  readonly headers: Headers;
}

export interface DownloadOptions {
  readonly maxBytes: number;
  readonly timeoutSeconds: number;
  /** The preferred type in the `Accept` header. Defaults to plain text. */
  readonly mediaType?: string;
  /** If it returns false, the result is the redirect response itself. */
  shouldFollow?(target: URL): boolean;
}

/**
 * Fetches a URL as a crawler would. Credentials in `initialUrl` are sent only to its origin.
 * On failure, throws a `UserError` whose message is the cause, phrased as the end of a sentence.
 */
export async function downloadUrl(
  initialUrl: URL,
  { maxBytes, timeoutSeconds, mediaType = "text/plain", shouldFollow }: DownloadOptions,
): Promise<DownloadResult> {
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const redirects: string[] = [];
  let url = stripUserInfo(initialUrl);
  try {
    for (;;) {
      const response = await fetch(url, {
        headers: createRequestHeaders(url, initialUrl, mediaType),
        signal,
        redirect: "manual",
      });
      const { ok, status, headers } = response;
      const firewall = detectFirewall(headers);
      if (ok && !firewall) return { status, redirects, headers, bytes: await readBody(response, maxBytes) };
      await response.body?.cancel();
      if (firewall) {
        throw new UserError(
          `${firewall} answers ${status} with a bot challenge, which says nothing of what crawlers are served`,
        );
      }
      const location = REDIRECT_STATUSES.has(status) ? headers.get("location") : null;
      const result = { status, redirects, headers, bytes: new Uint8Array() };
      if (!location) return result;
      const target = parseUrl(location, url.href);
      if (target && isHttp(target) && shouldFollow?.(target) === false)
        return { ...result, redirects: [...redirects, stripUserInfo(target).href] };
      url = await resolveRedirect(url, location);
      if (redirects.push(url.href) > limits.redirects) return result;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = signal.aborted ? `no answer came within ${timeoutSeconds} s` : describeFetchError(error);
    throw new UserError(redirects.length > 0 ? `it redirects to ${url}, where ${cause}` : cause);
  }
}

function createRequestHeaders(url: URL, { origin, username, password }: URL, mediaType: string): Headers {
  const headers = new Headers({ "user-agent": USER_AGENT, accept: `${mediaType}, */*` });
  if (url.origin === origin && (username || password)) {
    headers.set("authorization", `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString("base64")}`);
  }
  return headers;
}

const detectFirewall = (headers: Headers): string | undefined =>
  Object.entries(FIREWALLS_BY_HEADER).find(([name]) => /challenge|captcha/i.test(headers.get(name) ?? ""))?.[1];

export async function resolveRedirect(from: URL, location: string, resolve = lookupIpAddresses): Promise<URL> {
  const target = parseUrl(location, from.href);
  if (!target || !isHttp(target)) throw new UserError("it redirects to something that is no http or https URL");
  const isLocal = async ({ hostname }: URL): Promise<boolean> =>
    isLocalHostname(hostname) || (await resolve(hostname)).some(isLocalHost);
  if (target.hostname !== from.hostname && (await isLocal(target)) && !(await isLocal(from))) {
    throw new UserError(`it redirects to the local address ${target.host}, which no crawler can reach`);
  }
  return stripUserInfo(target);
}

/** A hostname without a dot belongs to the local network. */
export const isLocalHostname = (hostname: string): boolean => isLocalHost(hostname) || !/\..|:/.test(hostname);

/** Ignores DNS errors: `fetch` then fails with a better message. */
const lookupIpAddresses = async (hostname: string): Promise<string[]> =>
  (await (await import("node:dns/promises")).lookup(hostname, { all: true }).catch(() => [])).map(
    ({ address }) => address,
  );

export const isHttp = ({ protocol }: URL): boolean => protocol === "http:" || protocol === "https:";

export const stripUserInfo = ({ origin, pathname, search }: URL): URL => new URL(origin + pathname + search);

/** Returns the URL of `path` on the origin of `base`, with the credentials of `base`. */
export const resolveOriginPath = ({ origin, username, password }: URL, path: string): URL =>
  Object.assign(new URL(origin + path), { username, password });

async function readBody({ body }: Response, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    assertSize(size, maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const MESSAGES_BY_ERROR_CODE: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing listens at that address",
  ECONNRESET: "the server closed the connection",
  UND_ERR_SOCKET: "the server closed the connection",
  ENOTFOUND: "no host has that name",
  EAI_AGAIN: "the host's name could not be looked up",
  ERR_SSL_WRONG_VERSION_NUMBER: "the server does not speak https",
  DEPTH_ZERO_SELF_SIGNED_CERT: "its certificate is self-signed, and not trusted",
  SELF_SIGNED_CERT_IN_CHAIN: "its certificate comes from an authority that is not trusted",
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: "its certificate's chain leads to no trusted authority",
  CERT_HAS_EXPIRED: "its certificate has expired",
  ERR_TLS_CERT_ALTNAME_INVALID: "its certificate is for another host",
};

/** The message of a `fetch` error is generic. The details are in its `cause`. */
function describeFetchError(error: unknown): string {
  const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return MESSAGES_BY_ERROR_CODE[cause.code ?? ""] ?? getErrorMessage(cause).trim();
}
