import { Utils } from "vscode-uri";
import { createPartialRecord, type TemplateContext } from "../../evaluator/template/context.ts";
import { getRelativePath } from "../../util/uris.ts";
import type { Project } from "../project.ts";
import { createUnknownRecord, UNKNOWN } from "../toolkit/data.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import { joinPaths } from "../toolkit/project-paths.ts";
import { listDataVariables, parseFrontMatterVariables, readStaticData } from "../toolkit/template-data.ts";
import { getJekyllSubdirectory, JEKYLL_CONFIG_NAME } from "./config.ts";

/** The keys of `site` that Jekyll, its common plugins or GitHub Pages set where the config does not. */
const COMPUTED_KEYS =
  `url title description name github time pages posts related_posts static_files html_pages html_files
  documents categories tags source destination permalink plugins include exclude encoding markdown highlighter future
  unpublished safe host port timezone incremental defaults config active_lang default_lang lang languages`.split(/\s+/);

/** https://jekyllrb.com/docs/variables/ */
export async function readJekyllTemplateContext(project: Project, text: string): Promise<TemplateContext> {
  const configName = project.findEntryName(JEKYLL_CONFIG_NAME);
  const { data: config, problems } = await readDataConfig(project, configName, "yaml-1.1");
  const collections = config.get("collections");
  const unknownKeys = ["collections", ...collections.texts, ...collections.entries.map(([name]) => name)];
  // A build command may add another config. One that is named after a non-production stage does not apply.
  for (const { name } of project.entries) {
    if (name === configName || !/^_config(?!.*(?:dev|local|test|stag|preview|docker)).*\.ya?ml$/.test(name)) continue;
    unknownKeys.push(...(await readDataConfig(project, name)).data.entries.map(([key]) => key));
  }

  const readData = (path: string): Promise<unknown> => readStaticData(project, path, "yaml-1.1");
  const site = {
    ...createUnknownRecord(COMPUTED_KEYS),
    ...Object(config.raw),
    ...createUnknownRecord(unknownKeys),
    data: async () =>
      createPartialRecord(await listDataVariables(project, getJekyllSubdirectory(config, "data"), readData)),
  };
  // A plugin of the project may set any key.
  const hasPlugins = await project.readEntryKind(getJekyllSubdirectory(config, "plugins"));
  return {
    dialect: "jekyll",
    variables: {
      site: problems.length > 0 ? UNKNOWN : hasPlugins ? createPartialRecord(site) : site,
      page: createPartialRecord((await parseFrontMatterVariables(text, "yaml-1.1")) ?? {}),
    },
    async resolveInclude(name, importer) {
      if (!name.startsWith("./")) return project.resolveUri(joinPaths(getJekyllSubdirectory(config, "includes"), name));
      // In a layout, `include_relative` is relative to the page, which is not known here.
      const layouts = project.resolveUri(getJekyllSubdirectory(config, "layouts"));
      return getRelativePath(layouts, importer) === undefined ? Utils.resolvePath(importer, "..", name) : undefined;
    },
  };
}
