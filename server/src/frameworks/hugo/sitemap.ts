import type { SitemapSelector } from "../framework.ts";
import { findFirstExistingPath } from "../toolkit/project-paths.ts";
import { getHugoLayoutDirectories, lacksHugoThemeLayouts, readHugoConfig } from "./config.ts";
import { getHugoBuildOptions } from "./permalinks.ts";

/** https://gohugo.io/templates/sitemap/. A project's or a theme's own template may list any pages. */
export const selectHugoSitemapPages: SitemapSelector = async (project, pages) => {
  const { data: config } = await readHugoConfig(project);
  if (await lacksHugoThemeLayouts(project, config)) return [];
  const templates = getHugoLayoutDirectories(config)
    .flatMap((directory) => [directory, `${directory}/_default`])
    .flatMap((directory) =>
      ["sitemap.xml", "home.sitemap.xml", "index.sitemap.xml"].map((name) => `${directory}/${name}`),
    );
  if (await findFirstExistingPath(project, "static/sitemap.xml", ...templates)) return [];
  return pages.filter(({ content }) => {
    if (!content) return false;
    const list = getHugoBuildOptions(content.data).get("list");
    const isDisabled = content.data.get("sitemap", "disable").or(config.get("sitemap", "disable")).flag;
    return !isDisabled && (!list.exists || list.flag === true || list.text === "always");
  });
};
