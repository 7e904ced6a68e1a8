import type { Problem } from "../framework.ts";
import type { Project } from "../project.ts";
import type { Data } from "../toolkit/data.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import { joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";

/** The build copies the files in directory `input` that match `glob` to the site directory `output`. */
export interface AngularAsset {
  readonly glob: string;
  readonly input: string;
  readonly output: string;
}

/** An application's production build, as configured in `angular.json`. */
interface AngularApplication {
  readonly sourceRoot: string;
  readonly outputs: readonly string[];
  /** Undefined if `angular.json` has no build target. */
  readonly assets?: readonly AngularAsset[];
  readonly basePath?: string;
  /** The output subdirectory of each locale. The build writes a copy of the site to each. */
  readonly locales: readonly string[];
  readonly problems: readonly Problem[];
}

/**
 * Reads the application at the workspace root or, if there is none, the first application.
 * https://angular.dev/reference/configs/workspace-config
 */
export async function readAngularApplication(project: Project): Promise<AngularApplication> {
  const { data, problems } = await readDataConfig(project, "angular.json");
  const applications = data.get("projects").entries.filter(([, app]) => app.get("projectType").text !== "library");
  const [name, app = data] = applications.find(([, app]) => !app.get("root").text) ?? applications[0] ?? [];
  const build = app.get("architect", "build").or(app.get("targets", "build"));
  const options = build.get("configurations", "production").mergeOver(build.get("options"));

  const sourceRoot = joinPaths(app.get("sourceRoot").text ?? `${app.get("root").text ?? "."}/src`);
  const output = options.get("outputPath");
  const bases = name
    ? [joinPaths(output.get("base").or(output).text ?? `dist/${name}`)]
    : ["dist", ...(await listEntryNames(project, "dist")).map((directory) => `dist/${directory}`)];
  return {
    sourceRoot,
    outputs: bases.flatMap((base) => [`${base}/${output.get("browser").text ?? "browser"}`, base]),
    assets: build.exists ? options.get("assets").items.map((asset) => parseAsset(asset, sourceRoot)) : undefined,
    basePath: parseSiteUrl(options.get("baseHref").text).basePath,
    locales: getLocaleDirectories(app.get("i18n"), options.get("localize")),
    problems,
  };
}

function getLocaleDirectories(i18n: Data, localize: Data): string[] {
  const source = i18n.get("sourceLocale");
  const localeEntries: [string, Data][] = [
    [source.get("code").or(source).text ?? "en-US", source],
    ...i18n.get("locales").entries,
  ];
  const getLocaleDirectory = ([code, locale]: [string, Data]): string => {
    const configuredPath = locale.get("subPath").or(locale.get("baseHref"));
    return configuredPath.exists ? joinPaths(configuredPath.text ?? "") : code;
  };
  return localeEntries
    .filter(([code]) => localize.raw === true || localize.texts.includes(code))
    .map(getLocaleDirectory);
}

/** A string asset names a file or directory, which keeps its path relative to `sourceRoot` in the output. */
function parseAsset(asset: Data, sourceRoot: string): AngularAsset {
  if (!asset.text) {
    const getPathOption = (key: string): string => joinPaths(asset.get(key).text ?? "");
    return { glob: getPathOption("glob"), input: getPathOption("input"), output: getPathOption("output") };
  }
  const path = joinPaths(asset.text);
  const [, directory = path, file = "**/*"] = /^(.*)\/([^/]+\.\w+)$/.exec(path) ?? [];
  return { glob: file, input: directory, output: joinPaths(directory.slice(sourceRoot.length)) };
}
