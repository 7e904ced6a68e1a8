import { createPartialRecord, type TemplateContext } from "../../evaluator/template/context.ts";
import { Project } from "../project.ts";
import { Data, UNKNOWN } from "../toolkit/data.ts";
import type { DataConfig } from "../toolkit/data-file.ts";
import { findFirstExistingPath } from "../toolkit/project-paths.ts";
import { listDataVariables, readStaticData } from "../toolkit/template-data.ts";
import { readHugoBaseUrl } from "./base-url.ts";
import {
  getHugoComponentRoots,
  getHugoLanguages,
  getHugoThemeDirectories,
  type HugoLanguage,
  readHugoConfig,
} from "./config.ts";

/** https://gohugo.io/methods/site/ */
export async function readHugoTemplateContext(project: Project): Promise<TemplateContext> {
  const config = await readHugoConfig(project, "core");
  return createHugoTemplateContext(project, config, getHugoLanguages(config.data)[0]);
}

export function createHugoTemplateContext(
  project: Project,
  { data, problems }: DataConfig,
  { config, prefix }: HugoLanguage,
): TemplateContext {
  const partialDirectories = getHugoComponentRoots(data, "layouts").flatMap((directory) => [
    `${directory}/_partials`,
    `${directory}/partials`,
  ]);
  const site = {
    Params: () => readHugoParams(project, config, getHugoThemeDirectories(data)),
    LanguagePrefix: prefix,
    BaseURL: () => readHugoBaseUrl(project, config),
    Data: async () =>
      createPartialRecord(await listDataVariables(project, "data", (path) => readStaticData(project, path, "core"))),
  };
  return {
    dialect: "go",
    // The page is robots.txt, which has no front matter.
    variables:
      problems.length > 0 ? {} : { site: createPartialRecord(site), page: createPartialRecord({ Params: {} }) },
    async resolveInclude(name) {
      const paths = partialDirectories.flatMap((directory) => [`${directory}/${name}`, `${directory}/${name}.html`]);
      const path = await findFirstExistingPath(project, ...paths);
      return path === undefined ? undefined : project.resolveUri(path);
    },
  };
}

/** A theme's parameters are defaults. If a theme is not in the project, any other parameter may be set. */
async function readHugoParams(project: Project, config: Data, themes: readonly string[]): Promise<unknown> {
  let params = config.get("params").or(new Data({}));
  let isComplete = true;
  for (const theme of themes) {
    const themeProject = await Project.load(project.files, project.resolveUri(theme));
    const themeConfig = themeProject?.entries.length ? await readHugoConfig(themeProject, "core") : undefined;
    isComplete &&= themeConfig?.problems.length === 0 && getHugoThemeDirectories(themeConfig.data).length === 0;
    if (themeConfig) params = params.mergeOver(themeConfig.data.get("params"));
  }
  const convertValue = (value: Data): unknown => {
    // Hugo read these words as booleans until version 0.152.
    if (typeof value.raw === "string") return /^(?:yes|no|on|off|y|n)$/i.test(value.raw) ? UNKNOWN : value.raw;
    if (Array.isArray(value.raw) || !(value.raw instanceof Object)) return value.raw;
    const record = Object.fromEntries(value.entries.map(([key, member]) => [key, convertValue(member)]));
    return isComplete ? record : createPartialRecord(record);
  };
  return { mainsections: UNKNOWN, ...Object(convertValue(params)) };
}
