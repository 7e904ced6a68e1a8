import type { Framework, Layout } from "../framework.ts";
import type { Project } from "../project.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import {
  findHugoDirectoryConfig,
  findHugoRootConfig,
  getHugoComponentRoots,
  getHugoLanguages,
  getHugoOutputDirectory,
  readHugoConfig,
} from "./config.ts";
import { findHugoRobots } from "./robots-files.ts";
import { readHugoRoutes } from "./routes.ts";
import { selectHugoSitemapPages } from "./sitemap.ts";
import { readHugoTemplateContext } from "./template-context.ts";

export const hugo: Framework = {
  name: "Hugo",
  configStems: ["hugo"],
  isUsedBy: isHugoProject,
  readLayout: readHugoLayout,
  selectSitemapPages: selectHugoSitemapPages,
  readRoutes: readHugoRoutes,
  readTemplateContext: readHugoTemplateContext,
};

/** Many tools use a `config.yaml`, so that file name requires further evidence. */
async function isHugoProject(project: Project): Promise<boolean> {
  const isPartOfSite =
    project.hasEntry(/^theme\.toml$/) || /\/(?:themes|config)\/[^/]+\/?$/.test(project.directory.path);
  // Theme and config directories also contain a config file.
  if (isPartOfSite && !project.hasEntry(/^content$/)) return false;
  const name = findHugoRootConfig(project);
  // A CI workflow is often named `hugo.yaml`, and has none of a site's directories beside it.
  if (/^hugo\.ya?ml$/.test(name ?? "") && project.entries.every(({ kind }) => kind === "file")) return false;
  if (name?.startsWith("hugo.") || (await findHugoDirectoryConfig(project))) return true;
  if (!name || !project.hasEntry(/^(?:content|layouts|archetypes|themes|static)$/)) return false;
  if (
    name !== "config.json" &&
    !project.hasEntry(/^index\./) &&
    project.hasEntry(/^(?:content|archetypes|layouts)$/) &&
    project.name !== "src"
  )
    return true;
  return (await readDataConfig(project, name)).data.withLowerCaseKeys.get("baseurl").exists;
}

async function readHugoLayout(project: Project): Promise<Layout> {
  const { data, problems } = await readHugoConfig(project);
  const languages = getHugoLanguages(data);
  const served = getHugoComponentRoots(data, "static");
  const layouts = getHugoComponentRoots(data, "layouts");
  return {
    served,
    outputs: [getHugoOutputDirectory(data)],
    ...(await findHugoRobots(project, { data, problems }, served, layouts)),
    sources: [...layouts, "content", "assets", "archetypes", "themes", "config"],
    ...parseSiteUrl(languages[0].config.get("baseurl").text),
    locales: languages.flatMap(({ code, prefix }) => (prefix ? [code] : [])),
    problems,
  };
}
