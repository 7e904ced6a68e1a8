import { URI } from "vscode-uri";
import { fileMayMatchPattern } from "../frameworks/toolkit/source-code.ts";
import { Document } from "../robots/syntax/document.ts";
import { quoteText } from "../util/text-format.ts";
import { joinUri } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { describeBasePathAssumption } from "./base-path-assumption.ts";
import { findInterception, type Interception } from "./interception.ts";
import { formatSitePath } from "./layout.ts";
import { findRobotsHandler } from "./robots-handler.ts";
import type { SiteLayout } from "./site.ts";
import { createPlainSource, NoRobotsOutputError, type RobotsSource, readSavedSource } from "./sources/source.ts";

/** What a site answers at `/robots.txt` in production. Each `reason` is a sentence for the user. */
export type ServedRobots = RobotsResponse & {
  /** What keeps a request from reaching the site's source, or may. */
  readonly interception?: Interception;
  /** Sentences for the user, if the base path is assumed to be unset, or an uncertain `interception` not to apply. */
  readonly assumption?: string;
};

type RobotsResponse =
  /** The output of the project file `uri`. */
  | { readonly kind: "source"; readonly uri: URI; readonly source: RobotsSource }
  /** A framework's own text, which the config file `uri` enables. The lines of `source` are not in that file. */
  | { readonly kind: "built-in"; readonly uri: URI; readonly source: RobotsSource; readonly reason: string }
  /** A 404 or an HTML page, which allows every URL. `source` is empty. */
  | { readonly kind: "none"; readonly uri?: undefined; readonly source: RobotsSource; readonly reason: string }
  /** Every verdict is undetermined. `uri` is the file that causes this. */
  | { readonly kind: "unknown"; readonly uri?: URI; readonly source?: undefined; readonly reason: string };

export const EMPTY_SOURCE = createPlainSource(Document.parse(""));
/** A dependency or a script in `package.json` that may write a robots.txt during the build. */
const ROBOTS_BUILD_STEP = /robots|"vite-plugin-sitemap"/i;

/** Determines what `site` serves from its saved files. Call it through `files.memoize`. */
export async function getServedRobots(files: QueryContext, site: SiteLayout): Promise<ServedRobots> {
  const { basePath } = site.config;
  if (basePath) {
    const reason = `The site is published under ${quoteText(`${basePath}/`)}, and its host's /robots.txt comes from elsewhere.`;
    return { kind: "unknown", reason };
  }
  const served = await readInterceptedResponse(files, site);
  const assumption = await files.memoize(describeBasePathAssumption, site);
  return assumption ? { ...served, assumption: `${assumption} ${served.assumption ?? ""}`.trim() } : served;
}

async function readInterceptedResponse(files: QueryContext, site: SiteLayout): Promise<ServedRobots> {
  const response = await readOwnResponse(files, site);
  const interception = await files.memoize(findInterception, site, "/robots.txt", response.kind !== "none");
  if (!interception || (response.kind === "none" && interception.outcome === "lost")) return response;
  const uri = URI.parse(interception.uri);
  const cause = `${formatSitePath(site, uri)} ${interception.action}`;
  if (interception.outcome === "lost")
    return { kind: "none", source: EMPTY_SOURCE, reason: `${cause}, so every URL is allowed.`, interception };
  return interception.outcome === "replaced"
    ? { kind: "unknown", uri, reason: `${cause}, whose response is unknown.`, interception }
    : { ...response, assumption: `${cause}. The verdicts assume that it does not.`, interception };
}

async function readOwnResponse(files: QueryContext, site: SiteLayout): Promise<RobotsResponse> {
  const { fallbackRobots } = site.config;
  const served = fallbackRobots?.overridesSources ? undefined : await readFirstSource(files, site);
  if (served || !fallbackRobots) return served ?? explainMissingSource(files, site);
  const { path, text, reason } = fallbackRobots;
  const uri = joinUri(site.directory, path);
  return text === undefined
    ? { kind: "unknown", uri, reason }
    : { kind: "built-in", uri, source: createPlainSource(Document.parse(text)), reason };
}

async function readFirstSource(files: QueryContext, site: SiteLayout): Promise<ServedRobots | undefined> {
  for (const uri of site.robots) {
    const response = await readSourceResponse(files, uri, formatSitePath(site, uri));
    if (response) return response;
  }
  return undefined;
}

/** Returns undefined if the source `uri` generates no robots.txt. */
export async function readSourceResponse(
  files: QueryContext,
  uri: URI,
  quotedPath: string,
): Promise<ServedRobots | undefined> {
  try {
    return { kind: "source", uri, source: await files.memoize(readSavedSource, uri) };
  } catch (error) {
    if (error instanceof NoRobotsOutputError) return undefined;
    if (!(error instanceof UserError)) throw error;
    return { kind: "unknown", uri, reason: `Cannot read ${quotedPath}: ${error.message}.` };
  }
}

/** A site without a source serves nothing, unless something that cannot be read may produce the file. */
async function explainMissingSource(files: QueryContext, site: SiteLayout): Promise<ServedRobots> {
  const problem = site.config.problems?.find(({ isHarmless }) => !isHarmless);
  if (problem) return { kind: "unknown", uri: problem.uri, reason: problem.message };
  if (site.robotsFiles.length === 0) {
    const handler = await files.memoize(findRobotsHandler, site.directory);
    if (handler) return { kind: "unknown", uri: handler, reason: formatHandlerReason(formatSitePath(site, handler)) };
    const frontController = site.framework ? undefined : await findFrontController(files, site);
    if (frontController)
      return {
        kind: "unknown",
        uri: frontController,
        reason: `${formatSitePath(site, frontController)} may answer /robots.txt, as WordPress does.`,
      };
    const uri = joinUri(site.directory, "package.json");
    if (await files.memoize(fileMayMatchPattern, uri, ROBOTS_BUILD_STEP))
      return { kind: "unknown", uri, reason: 'A package or a script in "package.json" may generate the robots.txt.' };
  }
  return { kind: "none", source: EMPTY_SOURCE, reason: "The site has no robots.txt, so every URL is allowed." };
}

async function findFrontController(files: QueryContext, { served: [root] }: SiteLayout): Promise<URI | undefined> {
  const entries = root && (await files.list(root.uri).catch(() => undefined));
  return root && entries?.some(({ name }) => name === "index.php") ? joinUri(root.uri, "index.php") : undefined;
}

export const formatHandlerReason = (quotedPath: string): string =>
  `Code in ${quotedPath} answers /robots.txt, and cannot be evaluated.`;
