import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import { findSiteSettings } from "../../settings/file.ts";
import { getAncestorUris, getRelativePath, joinUri } from "../../util/uris.ts";
import { type QueryContext, readTextOrEmpty } from "../../workspace/query-context.ts";
import { findManifest, listDirectoryNames } from "../manifest.ts";
import type { EnvironmentFiles, VariableSource } from "./resolver.ts";

interface EnvFileLoader {
  readonly packagePattern: RegExp;
  /** A later file overrides an earlier one. */
  readonly fileNames: readonly string[];
  readonly source: VariableSource;
  /** The prefix of the names that the framework exposes. */
  readonly prefix?: string;
}

const VITE_FILE_NAMES = [".env", ".env.local", ".env.production", ".env.production.local"];

/** The first entry that matches a dependency applies. */
const ENV_FILE_LOADERS: readonly EnvFileLoader[] = [
  {
    packagePattern: /^(?:next|react-scripts)$/,
    fileNames: [".env", ".env.production", ".env.local", ".env.production.local"],
    source: "process",
  },
  { packagePattern: /^(?:astro|@sveltejs\/kit)$/, fileNames: VITE_FILE_NAMES, source: "bundler" },
  { packagePattern: /^nuxt$/, fileNames: [".env"], source: "process" },
  { packagePattern: /^gatsby$/, fileNames: [".env.production"], source: "process" },
  { packagePattern: /^vite$/, fileNames: VITE_FILE_NAMES, source: "bundler", prefix: "VITE_" },
];

/** Reads the settings and the env files that apply to the code and the templates in `directory`. */
export async function readEnvironmentFiles(files: QueryContext, directory: URI): Promise<EnvironmentFiles> {
  const manifest = await files.memoize(findManifest, directory);
  const { origin, env = {} } = (await findSiteSettings(files, directory, manifest?.directory)) ?? {};
  const envFiles = manifest && (await files.memoize(readEnvFiles, manifest.directory));
  return { origin, settings: new Map(Object.entries(env)), ...envFiles };
}

async function readEnvFiles(files: QueryContext, root: URI): Promise<EnvironmentFiles> {
  const packageNames = Object.keys((await files.memoize(findManifest, root))?.dependencies ?? {});
  const loader = ENV_FILE_LOADERS.find(({ packagePattern }) => packageNames.some((name) => packagePattern.test(name)));
  if (!loader) return {};
  const existingNames = await listDirectoryNames(files, root);
  const values = new Map<string, string | undefined>();
  for (const fileName of loader.fileNames.filter((name) => existingNames.includes(name))) {
    const file = joinUri(root, fileName);
    if (await isIgnoredByGit(files, file)) continue;
    for (const [name, value] of parseEnvFile(await readOptionalText(files, file)))
      if (name.startsWith(loader.prefix ?? "")) values.set(name, value);
  }
  return { [loader.source]: values };
}

const readOptionalText = (files: QueryContext, file: URI): Promise<string> =>
  readTextOrEmpty(files, file, limits.settingsBytes);

/** The nearest `.gitignore` that has a matching rule decides. */
async function isIgnoredByGit(files: QueryContext, file: URI): Promise<boolean> {
  const { default: ignore } = await import("ignore");
  for (const directory of getAncestorUris(file)) {
    const names = await listDirectoryNames(files, directory);
    const isRepositoryRoot = names.includes(".git");
    for (const path of [".gitignore", ...(isRepositoryRoot ? [".git/info/exclude"] : [])]) {
      const rules = ignore({ allowRelativePaths: true }).add(await readOptionalText(files, joinUri(directory, path)));
      const { ignored, unignored } = rules.test(getRelativePath(directory, file) as string);
      if (ignored || unignored) return ignored;
    }
    if (isRepositoryRoot) break;
  }
  return false;
}

const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)(?:[ \t]*=|:[ \t])[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*))/gm;

/** The `dotenv` package needs Node's modules, which a web worker lacks. A value that expands a variable is unknown. */
function parseEnvFile(text: string): [name: string, value: string | undefined][] {
  return Array.from(text.replace(/\r\n?/g, "\n").matchAll(ASSIGNMENT), ([, name, double, single, backtick, bare]) => {
    const value = double?.replaceAll("\\n", "\n") ?? single ?? backtick ?? (bare as string).trim();
    return [name as string, /\$[\w{]|\\|^encrypted:/.test(value) ? undefined : value];
  });
}
