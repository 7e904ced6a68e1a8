import type { URI } from "vscode-uri";
import { mayBeRobotsRoute } from "../data/file-names.ts";
import { joinUri } from "../util/uris.ts";
import { listFilesRecursively, type QueryContext, readTextOrEmpty } from "../workspace/query-context.ts";

const SERVER_CODE_FILE = /\.(?:go|php|py|rb|rs|java|kt|scala|cs|exs?|clj|hs|swift|dart)$/;
/** Most of a project's JavaScript is components, so only these files are read. */
const SERVER_SCRIPT_FILE =
  /^(?:.*(?:robots|server|seo|worker|routes?\.).*|(?:src\/)?(?:app|index|main))\.[cm]?[jt]sx?$/i;
const SKIPPED_PATH =
  /(?:^|\/)(?:\.[^/]*|vendor|venv|site-packages|target|dist|build|tests?|__tests__|testdata|spec|e2e)$|[._](?:test|spec)\.\w+$|\.blade\.php$/;
/** Directories of migrations, translations, documentation and images, which are large and handle no request. */
const DATA_DIRECTORY =
  /(?:^|\/)(?:migrations|db\/migrate|locales|(?:public|static|assets)\/(?:images|img|icons))$|^(?:resources\/)?(?:database|docs|lang)$/;
/** Beyond this count, only the files that may be route tables are read. */
const MAX_FILE_COUNT = 5000;
const ROUTE_TABLE_PATH = /rout|urls/i;

const ROBOTS_PATH = /["'`](?:GET )?\^?\/?robots\\?\.txt\$?["'`]/;
/** A router's method or attribute whose first argument is the path, as in `mux.HandleFunc("/robots.txt", …)`. */
const ROUTE_REGISTRATION = new RegExp(
  String.raw`(?<!(?:client|http|requests?|axios)\.)(?:get|handle(?:func)?|route|mapping|path|url)\s*[( ]\s*r?${ROBOTS_PATH.source}\s*(?:,|=>|do\b|\)\]?\s*$)`,
  "im",
);

/**
 * Finds code in `directory` that answers /robots.txt, and that no framework adapter can evaluate. Call it through
 * `files.memoize`, and only if there is no known source, since it reads many files.
 */
export async function findRobotsHandler(files: QueryContext, directory: URI): Promise<URI | undefined> {
  const shouldEnter = (path: string): boolean => !SKIPPED_PATH.test(path) && !DATA_DIRECTORY.test(path);
  const paths = (await listFilesRecursively(files, directory, shouldEnter))
    .filter((path) => (SERVER_CODE_FILE.test(path) || SERVER_SCRIPT_FILE.test(path)) && !SKIPPED_PATH.test(path))
    .sort((a, b) => Number(/robots/i.test(b)) - Number(/robots/i.test(a)));
  for (const [index, path] of paths.entries()) {
    if (index >= MAX_FILE_COUNT && !ROUTE_TABLE_PATH.test(path)) continue;
    const file = joinUri(directory, path);
    const text = await readTextOrEmpty(files, file);
    if (!/robots/i.test(path) && !/robots/i.test(text)) continue;
    if (mayBeRobotsRoute(path, text) || ROUTE_REGISTRATION.test(text)) return file;
  }
  return undefined;
}
