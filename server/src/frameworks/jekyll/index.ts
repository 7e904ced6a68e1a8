import type { Framework } from "../framework.ts";
import { getJekyllDirectories, getJekyllSiteUrl, JEKYLL_CONFIG_NAME, readJekyllConfig } from "./config.ts";
import { findJekyllRobots } from "./robots-files.ts";
import { readJekyllRoutes } from "./routes.ts";
import { selectJekyllSitemapPages } from "./sitemap.ts";
import { readJekyllTemplateContext } from "./template-context.ts";

/** https://jekyllrb.com/docs/configuration/default/ */
export const jekyll: Framework = {
  name: "Jekyll",
  // Jupyter Book has a config of the same name, beside its table of contents.
  isUsedBy: (project) => project.hasEntry(JEKYLL_CONFIG_NAME) && !project.hasEntry(/^_toc\.yml$/),
  async readLayout(project) {
    const { data, problems } = await readJekyllConfig(project);
    const { root, output } = getJekyllDirectories(data);
    return {
      served: [root],
      outputs: [output],
      ...(await findJekyllRobots(project, data)),
      ...getJekyllSiteUrl(data),
      problems,
    };
  },
  selectSitemapPages: selectJekyllSitemapPages,
  readRoutes: readJekyllRoutes,
  readTemplateContext: readJekyllTemplateContext,
};
