import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import { createNoindexDirective, type NoindexDirective } from "../../directives/noindex-directive.ts";
import { parsePageDirectives } from "../../directives/page-metadata.ts";
import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import { findFrontMatter } from "../../util/front-matter.ts";
import { getBasename } from "../../util/uris.ts";
import { ignoreReadError, type QueryContext, readText } from "../../workspace/query-context.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { Data, pickKeys } from "../toolkit/data.ts";
import { collectDirectives, readFlagDirectives, readMetaDescriptor } from "../toolkit/directive-values.ts";
import { maskMarkdownCode } from "../toolkit/front-matter.ts";
import { listMatchingPaths } from "../toolkit/project-paths.ts";
import { CODE_FILE, evaluateProjectFile, filterFilesByContent, findConfigFile } from "../toolkit/source-code.ts";
import { getDocsVersionDirectory } from "./docs.ts";
import { docusaurus } from "./index.ts";
import { DOCUSAURUS_MARKDOWN_FILE } from "./plugin.ts";

interface ConfigDirectives {
  readonly site: readonly NoindexDirective[];
  /** Those of each docs version that sets `noIndex`, with its directory. */
  readonly versions: readonly (readonly [directory: string, directives: readonly NoindexDirective[]])[];
}

const THEME_CONTENT_PATTERN = /noindex/i;

/** https://docusaurus.io/docs/seo */
export const provideDocusaurusDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== docusaurus) return undefined;
  const configFile = findConfigFile(project, "docusaurus.config");
  const { value: config } = await evaluateProjectFile(project, configFile, extractConfigDirectives);
  if (!config) return undefined;
  const themeFiles = await listMatchingPaths(project, "src/theme", CODE_FILE);
  const mayThemeAddTag = (await filterFilesByContent(project, themeFiles, THEME_CONTENT_PATTERN)).length > 0;
  const directivesByUrl = new Map<string, readonly NoindexDirective[]>();
  for (const { kind, url, source, content } of routes) {
    // A static HTML file is not rendered by the theme.
    if (kind !== "page" || /\.html?$/.test(source.path)) continue;
    const isGenerated = content?.kind === "list" || getBasename(source) === configFile;
    const pageDirectives = isGenerated ? [] : await project.files.memoize(readPageDirectives, source);
    const directives = [
      ...config.site,
      ...config.versions.flatMap(([directory, list]) => (content?.path.startsWith(`${directory}/`) ? list : [])),
      ...(pageDirectives ?? []),
    ];
    if (directives.length > 0 || (pageDirectives && !mayThemeAddTag)) directivesByUrl.set(url, directives);
  }
  return {
    kind: "meta",
    hasDirectives: directivesByUrl.values().some(({ length }) => length > 0),
    getDirectives: ({ route }) => route && directivesByUrl.get(route.url),
  };
};

function extractConfigDirectives(module: StaticModule): ConfigDirectives {
  const config = module.getExport("default").resolveConfig();
  const docsOptions = [
    ...config
      .get("presets")
      .getItems()
      .map((preset) => preset.get("1", "docs")),
    ...config
      .get("plugins")
      .getItems()
      .map((plugin) => plugin.get("1")),
  ];
  return {
    site: [
      ...readFlagDirectives(config.get("noIndex"), true, "meta"),
      ...collectDirectives(config.get("themeConfig", "metadata"), "meta", (_, items) =>
        items.flatMap((item) => readMetaDescriptor(item) ?? []),
      ),
      ...collectDirectives(config.get("headTags"), "meta", (_, items) =>
        items.flatMap((item) => readMetaDescriptor(item.get("attributes")) ?? []),
      ),
    ],
    versions: docsOptions.flatMap((options) =>
      options
        .get("versions")
        .getKeys()
        .map(
          (name) =>
            [
              getDocsVersionDirectory(new Data(pickKeys(options, "id", "path")), name),
              readFlagDirectives(options.get("versions", name, "noIndex"), true, "meta"),
            ] as const,
        ),
    ),
  };
}

/** Reads `unlisted` and the META tags of a Markdown page. Undefined for a component that mentions `noindex`. */
async function readPageDirectives(files: QueryContext, file: URI): Promise<NoindexDirective[] | undefined> {
  const source = await ignoreReadError(readText(files, file, limits.codeBytes));
  if (source === undefined) return undefined;
  const mayHaveNoindex = /noindex(?!\s*:)/i.test(source);
  if (!DOCUSAURUS_MARKDOWN_FILE.test(file.path)) return mayHaveNoindex ? undefined : [];
  const frontMatter = findFrontMatter(source);
  const unlisted = /^unlisted:[ \t]*true\b/m.exec(frontMatter?.content ?? "");
  if (frontMatter && unlisted) {
    const start = frontMatter.contentStart + unlisted.index;
    return [createNoindexDirective({ file, source, start, end: start + unlisted[0].length }, "meta")];
  }
  if (!mayHaveNoindex) return [];
  return parsePageDirectives(maskMarkdownCode(source), file);
}
