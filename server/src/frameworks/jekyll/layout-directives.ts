import type { DirectiveProvider } from "../directive-provider.ts";
import type { PageContent } from "../framework.ts";
import { createUnknownRecord, UNKNOWN } from "../toolkit/data.ts";
import { readLayoutChain } from "../toolkit/layouts/layout-chain.ts";
import {
  findHeadHooks,
  type LayoutChain,
  listTemplatePaths,
  provideTemplateDirectives,
} from "../toolkit/layouts/template-directives.ts";
import { stripExtension } from "../toolkit/project-paths.ts";
import { restoreYamlTypes } from "../toolkit/yaml.ts";
import { getJekyllSubdirectory, hasJekyllTheme, readJekyllConfig, readJekyllPlugins } from "./config.ts";
import { jekyll } from "./index.ts";
import { readJekyllTemplateContext } from "./template-context.ts";

const GLOBAL_VALUES = createUnknownRecord(["jekyll", "content", "paginator", "theme", "seo_tag"]);
/** The keys of `page` that Jekyll computes where the front matter lacks them. */
const COMPUTED_VALUES = createUnknownRecord(
  "content excerpt date id categories tags dir name slug ext next previous".split(" "),
);

/** https://jekyllrb.com/docs/layouts/ */
export const provideJekyllLayoutDirectives: DirectiveProvider = async (project, { framework, routes, config }) => {
  if (framework !== jekyll) return undefined;
  const { data, problems } = await readJekyllConfig(project);
  const layoutDirectory = getJekyllSubdirectory(data, "layouts");
  const paths = await listTemplatePaths(project, [layoutDirectory, getJekyllSubdirectory(data, "includes")]);
  const findLayout = (name: string): string | undefined =>
    paths.find((path) => stripExtension(path) === `${layoutDirectory}/${name}`);
  const plugins = await readJekyllPlugins(project, data);
  // GitHub Pages enables both plugins.
  const hasDefaultLayouts = plugins.has("jekyll-default-layout") || plugins.has("jekyll-optional-front-matter");
  const hasExternalTemplates = problems.length > 0 || hasJekyllTheme(data);
  const context = { ...(await readJekyllTemplateContext(project, "")), hasAllVariables: true };

  async function createChain(name: string | undefined): Promise<LayoutChain> {
    const layouts = await readLayoutChain(project, name, findLayout);
    // Jekyll ignores a layout that does not exist.
    const isInTheme = hasExternalTemplates && !layouts.isComplete;
    return {
      paths: [...layouts.paths, ...(isInTheme ? findHeadHooks(paths) : [])],
      isComplete: !isInTheme,
      context,
      createVariables: (values) => ({
        ...context.variables,
        ...GLOBAL_VALUES,
        layout: isInTheme ? UNKNOWN : restoreYamlTypes(layouts.data, "yaml-1.1"),
        page: {
          ...COMPUTED_VALUES,
          ...Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)),
        },
      }),
    };
  }

  const chains = new Map<string | undefined, LayoutChain>();
  return provideTemplateDirectives(project, routes, {
    paths,
    hasExternalTemplates,
    async findPage({ url, content }) {
      const { kind, path, data: pageData } = content as PageContent;
      const pageUrl = url.slice(config.basePath?.length);
      const defaultNames = [...(pageUrl === "/" ? ["home"] : []), kind === "posts" ? "post" : "page", "default"];
      const hasLayoutKey = pageData.get("layout").raw !== undefined;
      const name =
        hasDefaultLayouts && !hasLayoutKey ? (defaultNames.find(findLayout) ?? "default") : pageData.get("layout").text;
      const chain = chains.get(name) ?? (await createChain(name));
      chains.set(name, chain);
      const values = {
        // A document without a title gets one from its file name.
        title: kind && UNKNOWN,
        ...restoreYamlTypes(pageData, "yaml-1.1"),
        url: pageUrl,
        path,
        collection: kind,
        layout: name,
      };
      return { chain, values, bodyDialect: "jekyll" };
    },
  });
};
