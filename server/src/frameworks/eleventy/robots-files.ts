import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { RobotsFile, RobotsWrapper } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { isMarkdown, readContentFiles } from "../toolkit/front-matter.ts";
import { narrowHolesToLine } from "../toolkit/generators/holes.ts";
import type { FragmentList } from "../toolkit/generators/lines.ts";
import { findPermalinkFiles, isRobotsPermalink } from "../toolkit/generators/permalink-files.ts";
import { createRenderer } from "../toolkit/generators/render-context.ts";
import { renderResponseBody } from "../toolkit/generators/response.ts";
import { findLayoutWrapper, MARKDOWN_WRAPPER } from "../toolkit/generators/wrappers.ts";
import { findFirstExistingPath, joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import { filterFilesByContent, readCodeConfig } from "../toolkit/source-code.ts";
import { type EleventyConfig, listEleventyInputFiles } from "./config.ts";
import { extractUrlData } from "./scripts.ts";
import { loadTemplateVariable, readEleventyTemplateContext } from "./template-context.ts";
import { getEleventyPermalink, SCRIPT_TEMPLATE, TEMPLATE_FILE } from "./templates.ts";

/** A permalink in JavaScript, which may be a property, a variable or a function's result. */
const SCRIPT_PERMALINK = /\bpermalink\b[^\n]{0,40}["'`]\/?robots\.txt["'`]/;
const SCRIPT_LAYOUT = /\blayout\s*[:=]\s*["'`]?([\w./-]*)/;

/** `data` is the template's own, which overrides that of its directories and the global data. */
async function findWrapper(
  project: Project,
  { layoutsDirectory }: EleventyConfig,
  path: string,
  data: Data,
): Promise<RobotsWrapper | undefined> {
  const engines = data.get("templateEngineOverride");
  if (engines.exists ? /\bmd\b/.test(engines.text ?? "") : isMarkdown(path)) return MARKDOWN_WRAPPER;
  let layout = data.get("layout");
  if (layout.raw === undefined) {
    const inherited = (await readEleventyTemplateContext(project, "", project.resolveUri(path))).variables?.layout;
    layout = await loadTemplateVariable(inherited);
  }
  if (!layout.isUnknown && (!layout.text || layout.flag === false)) return undefined;
  const name = layout.text ?? "layout";
  const paths = ["", ".njk", ".liquid", ".html"].map((extension) => joinPaths(layoutsDirectory, name + extension));
  return findLayoutWrapper(project, name, await findFirstExistingPath(project, ...paths));
}

/** https://www.11ty.dev/docs/languages/javascript/ */
function renderScriptTemplate(module: StaticModule): FragmentList {
  const exported = module.getExport("default");
  const named = module.getExport("render");
  const render = named.isFunction ? named : exported.isObject ? exported.get("render") : exported;
  const body = render.isFunction ? render.call(module.createUnknown("data")) : render;
  return narrowHolesToLine(body.renderAlternatives(renderResponseBody));
}

const scriptGenerator = { render: createRenderer(({ module }) => renderScriptTemplate(module)) };

/**
 * `isCopied` says whether a passthrough copy publishes a path as /robots.txt. If `areCopiesKnown` is false, a file in a
 * conventional location is assumed to be copied.
 */
export async function findEleventyRobots(
  project: Project,
  config: EleventyConfig,
  isCopied: (path: string) => boolean,
  areCopiesKnown: boolean,
): Promise<RobotsFile[]> {
  const { input, output, copies, formats } = config;
  const directories = [input, ...(await listEntryNames(project, input)).map((name) => joinPaths(input, name))];
  const textPaths: string[] = [];
  for (const directory of new Set([...directories, ".", "src", "public"])) {
    if (directory === output || /(?:^|\/)(?:\.\w|node_modules)/.test(directory)) continue;
    if ((await listEntryNames(project, directory)).includes("robots.txt"))
      textPaths.push(joinPaths(directory, "robots.txt"));
  }
  const copiedPaths = [...copies.map(({ from }) => from), ...textPaths].filter(isCopied);

  const isTemplate = (path: string): boolean =>
    TEMPLATE_FILE.test(path) || SCRIPT_TEMPLATE.test(path) || (formats.includes("txt") && path.endsWith(".txt"));
  const templatePaths = (await project.memoize(listEleventyInputFiles))
    .filter(isTemplate)
    .map((path) => joinPaths(input, path));
  const templates = await findPermalinkFiles(templatePaths, copiedPaths.length > 0, async (paths) => {
    const scriptPaths = paths.filter((path) => SCRIPT_TEMPLATE.test(path));
    const { pages } = await readContentFiles(
      project,
      ".",
      paths.filter((path) => !SCRIPT_TEMPLATE.test(path)),
    );
    const found: RobotsFile[] = [];
    for (const { path, data, script = "" } of pages) {
      if (!isRobotsPermalink(getEleventyPermalink(data).text) && !SCRIPT_PERMALINK.test(script)) continue;
      const ownData = script ? new Data({ layout: SCRIPT_LAYOUT.exec(script)?.[1] }) : data;
      found.push({ path, isTemplate: true, wrapper: await findWrapper(project, config, path, ownData) });
    }
    for (const path of await filterFilesByContent(project, scriptPaths, SCRIPT_PERMALINK)) {
      const { data } = await readCodeConfig(project, path, extractUrlData);
      found.push({ path, generator: scriptGenerator, wrapper: await findWrapper(project, config, path, data) });
    }
    return found;
  });

  const confirmed = [...templates, ...copiedPaths.map((path) => ({ path }))];
  if (confirmed.length > 0) return confirmed;
  if (areCopiesKnown)
    return textPaths.map((path) => ({
      path,
      remedy: `Have Eleventy copy it, with addPassthroughCopy({ "${path}": "robots.txt" }).`,
    }));
  const conventionalPaths = ["robots.txt", "public/robots.txt", "src/robots.txt", joinPaths(input, "robots.txt")];
  return textPaths
    .filter((path) => conventionalPaths.includes(path))
    .slice(0, 1)
    .map((path) => ({ path }));
}
