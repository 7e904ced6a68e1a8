import { quoteText } from "../../util/text-format.ts";
import type { RobotsLayout } from "../framework.ts";
import type { Project } from "../project.ts";
import type { DataConfig } from "../toolkit/data-file.ts";
import { listEntryNames } from "../toolkit/project-paths.ts";
import { findHugoDirectoryConfig, findHugoRootConfig, getHugoThemeDirectories } from "./config.ts";

/** In order of precedence within one layouts directory. */
const TEMPLATE_NAMES = ["_default/robots.txt", "robots.txt"];
/** Templates of the `robots` output format, which applies only if `outputs.home` lists it. */
const HOME_TEMPLATE_NAMES = ["home.robots.txt", "index.robots.txt", "_default/index.robots.txt"];

/** https://gohugo.io/templates/robots/ */
export async function findHugoRobots(
  project: Project,
  { data, problems }: DataConfig,
  staticDirectories: readonly string[],
  layoutDirectories: readonly string[],
): Promise<RobotsLayout> {
  const isHomeOutput = data.get("outputs", "home").texts.some((name) => /^robots(?:txt)?$/i.test(name));
  const isDisabled = /robots/i.test(data.get("disablekinds").texts.join());
  const isGenerated = isHomeOutput || (data.get("enablerobotstxt").flag === true && !isDisabled);
  const names = [...(isHomeOutput ? HOME_TEMPLATE_NAMES : []), ...TEMPLATE_NAMES];
  const templates = layoutDirectories.flatMap((directory) =>
    names.map((name) => ({ path: `${directory}/${name}`, isTemplate: true })),
  );
  // An invalid config may hide `enableRobotsTXT`.
  if (problems.length > 0) return { robots: templates };
  if (!isGenerated) {
    const remedy = isDisabled
      ? 'Hugo ignores this template. Remove robotsTXT from "disableKinds" in the site\'s config.'
      : "Hugo ignores this template. Set enableRobotsTXT to true in the site's config.";
    return { robots: templates.map((template) => ({ ...template, remedy })) };
  }
  const remedy = isHomeOutput
    ? 'Hugo writes its own over it, since "outputs.home" lists robots. Move this file to layouts/.'
    : "Hugo writes its own over it, since enableRobotsTXT is true. Set that to false, or move this file to layouts/.";
  const path = findHugoRootConfig(project) ?? (await findHugoDirectoryConfig(project)) ?? "config";
  const missingTheme = await findMissingTheme(project, getHugoThemeDirectories(data));
  return {
    robots: [...templates, ...staticDirectories.map((directory) => ({ path: `${directory}/robots.txt`, remedy }))],
    fallbackRobots: missingTheme
      ? { path, reason: `Hugo may render the robots.txt of the theme ${quoteText(missingTheme)}, which is missing.` }
      : { path, text: "User-agent: *\n", reason: "Hugo writes its built-in robots.txt, which allows every URL." },
    newRobotsPath: `${layoutDirectories[0] ?? "layouts"}/robots.txt`,
  };
}

/** Finds a module that is downloaded at build time, or a git submodule that is not checked out. */
async function findMissingTheme(project: Project, directories: readonly string[]): Promise<string | undefined> {
  for (const directory of directories)
    if ((await listEntryNames(project, directory)).length === 0) return directory.replace(/^themes\//, "");
  return undefined;
}
