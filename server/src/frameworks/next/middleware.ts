import { pathToRegexp } from "path-to-regexp";
import type { URI } from "vscode-uri";
import { evaluateCodeFile, type StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { SourceSpan } from "../../util/text-fragments.ts";
import { getUriKey } from "../../util/uris.ts";
import { ignoreReadError, type QueryContext } from "../../workspace/query-context.ts";
import type { MiddlewareResult } from "../framework.ts";
import type { Project } from "../project.ts";
import { readMajorVersion } from "../toolkit/package-version.ts";
import { findFirstExistingPath, listEntryNames } from "../toolkit/project-paths.ts";
import { areKeysAbsent, getNonEmptyFragments } from "../toolkit/source-code.ts";
import { readNextConfig } from "./config.ts";
import { MIDDLEWARE_MODELS, MODEL_ORIGIN, REQUEST_MODEL } from "./middleware-models.ts";

type MiddlewareResponse = MiddlewareResult["responses"][number];

/** Next.js uses `src` only if the project root has neither `app` nor `pages`. */
export const readSourcePrefix = async (project: Project): Promise<string> =>
  (await findFirstExistingPath(project, "app", "pages")) ? "" : "src/";

const MIDDLEWARE_NAME = /^(?:middleware|proxy)\.(?!test\.|spec\.|d\.)(?:\w+\.)?[jt]sx?$/;

/** The file is beside the router's directory. Next.js 16 also runs one in the root of a project with `src`. */
export async function findMiddlewareFile(project: Project): Promise<string | undefined> {
  const prefix = await readSourcePrefix(project);
  const name = (await listEntryNames(project, prefix)).find((entry) => MIDDLEWARE_NAME.test(entry));
  if (name) return prefix + name;
  const version = (await readMajorVersion(project, "next")) ?? Infinity;
  return version >= 16 ? project.findEntryName(MIDDLEWARE_NAME) : undefined;
}

/** https://nextjs.org/docs/app/api-reference/file-conventions/proxy */
export async function evaluateNextMiddleware(project: Project, path: string): Promise<MiddlewareResult | undefined> {
  const { isExport, basePath = "" } = await readNextConfig(project);
  const file = isExport ? undefined : await findMiddlewareFile(project);
  if (!file) return undefined;
  return project.files.memoize(evaluateMiddlewareFile, project.resolveUri(file), path.slice(basePath.length));
}

async function evaluateMiddlewareFile(
  files: QueryContext,
  file: URI,
  path: string,
): Promise<MiddlewareResult | undefined> {
  const extract = (module: StaticModule): { result?: MiddlewareResult } => ({ result: runMiddleware(module, path) });
  const evaluated = await ignoreReadError(evaluateCodeFile(files, file, extract, { packageModels: MIDDLEWARE_MODELS }));
  return evaluated ? evaluated.result : { span: { file, source: "", start: 0, end: 0 }, responses: [undefined] };
}

function runMiddleware(module: StaticModule, path: string): MiddlewareResult | undefined {
  const config = module.getExport("config");
  const matcher = config.get("matcher");
  const entries = matcher.isArray && matcher.isComplete ? matcher.getItems() : [matcher];
  const matches = matcher.isAbsent ? [true] : entries.map((entry) => matchesEntry(entry, path));
  if (matches.every((isMatch) => isMatch === false)) return undefined;

  // The objects of a module that is first evaluated under an unknown condition would be unknown.
  for (const specifier of MIDDLEWARE_MODELS.keys()) module.requireModule(specifier)?.getKeys();
  const handler = ["proxy", "middleware", "default"].map(module.getExport).find(({ isAbsent }) => !isAbsent);
  const request = module.requireModule(REQUEST_MODEL)?.get("createRequest").call(path);
  const results = handler?.call(request, {}).getAlternatives() ?? [];
  const responses = matches.includes(true) && results.length > 0 ? results.flatMap(readResponses) : [undefined];

  const { file, source } = config.accessSpan;
  const entry = matcher.isAbsent ? undefined : entries[matches.indexOf(true)];
  const causes = [
    entry?.isObject ? entry.get("source") : entry,
    ...results.map((result) => getDestinations(result)[0]),
  ];
  const cause = causes.find((value) => value && !value.isAbsent && getUriKey(value.span.file) === getUriKey(file));
  const declaration = /^export\b(?!\s+(?:const\s+(?:config|runtime)|type|interface)\b).*/m.exec(source);
  const start = declaration?.index ?? 0;
  const span: SourceSpan = cause?.span ?? { file, source, start, end: start + (declaration?.[0].length ?? 0) };
  return { span, responses };
}

/** Whether an item of `config.matcher` selects `path`. Undefined if that depends on the request or on unknown code. */
function matchesEntry(entry: StaticValue, path: string): boolean | undefined {
  const source = entry.text ?? entry.get("source").text;
  if (source === undefined) return undefined;
  try {
    if (!pathToRegexp(source, [], { sensitive: true }).test(path)) return false;
  } catch {
    return undefined;
  }
  // `missing` usually excludes prefetches, whose headers a crawler does not send.
  const isPrefetchTest = (test: StaticValue): boolean => /prefetch|purpose|next-/i.test(test.get("key").text ?? "");
  return entry.isText || (areKeysAbsent(entry, "has") && entry.get("missing").getItems().every(isPrefetchTest))
    ? true
    : undefined;
}

function readResponses(response: StaticValue): MiddlewareResponse[] {
  const kind = response.isAbsent ? "next" : response.get("kind").text;
  if (kind === "next") return [{ kind }];
  if (kind !== "redirect" && kind !== "rewrite") return [undefined];
  return getDestinations(response).map((url) => ({ kind, destination: formatDestination(url) }));
}

const getDestinations = (response: StaticValue): StaticValue[] =>
  response
    .get("destination")
    .getAlternatives()
    .flatMap((url) => (url.isObject ? url.get("pathname") : url).getAlternatives());

/** An unknown prefix is taken as the origin, and any other unknown part becomes `*`. */
function formatDestination(url: StaticValue): string | undefined {
  const text = getNonEmptyFragments(url)
    .map((fragment) => (fragment.kind === "literal" ? fragment.text : "*"))
    .join("")
    .replace(MODEL_ORIGIN, "")
    .replace(/^\*(?=\/)|[?#].*/gs, "");
  return text.endsWith("*") ? undefined : text;
}
