import { createPartialRecord, type TemplateContext } from "../../evaluator/template/context.ts";
import { findDialectByPath } from "../../evaluator/template/dialects.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import type { PageContent } from "../framework.ts";
import { createUnknownRecord, Data, UNKNOWN } from "../toolkit/data.ts";
import { isMarkdown } from "../toolkit/front-matter.ts";
import { readLayoutChain } from "../toolkit/layouts/layout-chain.ts";
import {
  type LayoutChain,
  listTemplatePaths,
  provideTemplateDirectives,
} from "../toolkit/layouts/template-directives.ts";
import { joinPaths } from "../toolkit/project-paths.ts";
import { restoreYamlTypes } from "../toolkit/yaml.ts";
import { readEleventyConfig } from "./config.ts";
import { eleventy } from "./index.ts";
import { loadTemplateVariable, readEleventyTemplateContext } from "./template-context.ts";

const SUPPLIED_NAMES = ["content", "collections", "eleventy", "pkg", "pagination", "process"];
const EVALUATED_TEMPLATE = /\.(?:html|md|liquid|njk|ejs|hbs|mustache)$/;

/** https://www.11ty.dev/docs/layouts/ */
export const provideEleventyLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== eleventy) return undefined;
  const config = await readEleventyConfig(project);
  const { layoutsDirectory, includesDirectory, getCallPairs } = config;
  const paths = await listTemplatePaths(project, [layoutsDirectory, includesDirectory]);
  const aliases = new Map(getCallPairs("addLayoutAlias").map(([name, target]) => [name.text, target.text]));
  const findLayout = (name: string): string | undefined => {
    const expectedPath = joinPaths(layoutsDirectory, aliases.get(name) ?? name);
    return paths.find((path) => path === expectedPath) ?? paths.find((path) => path.startsWith(`${expectedPath}.`));
  };
  const addedData = [...getCallPairs("addGlobalData"), ...getCallPairs("addNunjucksGlobal")];
  const baseContext = await readEleventyTemplateContext(project, "");
  const globals: Record<string, unknown> = {
    ...createUnknownRecord(SUPPLIED_NAMES),
    ...baseContext.variables,
    ...Object.fromEntries(
      addedData.map(([{ text = "" }, value]) => [text.split(".")[0], text.includes(".") ? UNKNOWN : value.raw]),
    ),
  };
  const [globalLayout, globalComputed] = [
    await loadTemplateVariable(globals.layout),
    await loadTemplateVariable(globals.eleventyComputed),
  ];
  const context: TemplateContext = {
    ...baseContext,
    dialect: config.getEngineName("html") === "njk" ? "nunjucks" : "liquid",
    hasAllVariables:
      config.problems.length === 0 &&
      !globalComputed.isUnknown &&
      addedData.every(([{ text }]) => text && !text.startsWith("eleventyComputed.")),
  };

  async function createChain(name: string | undefined): Promise<LayoutChain> {
    const layouts = await readLayoutChain(project, name, findLayout);
    const layoutData = new Data(restoreYamlTypes(layouts.data, "core"));
    const computedValues = getComputedValues(globalComputed, layouts.data.get("eleventyComputed"));
    return {
      paths: layouts.paths.filter((path) => EVALUATED_TEMPLATE.test(path)),
      isComplete: layouts.isComplete && layouts.paths.every((path) => EVALUATED_TEMPLATE.test(path)),
      context,
      createVariables({ url, inputPath, ...values }) {
        const data = new Data(values).mergeOver(layoutData).entries.filter(([, value]) => value.raw !== undefined);
        // Eleventy merges an object with the global data of the same name.
        const variables = data.map(([key, { raw }]) => [key, key in globals && raw instanceof Object ? UNKNOWN : raw]);
        const page = createPartialRecord({ url, inputPath });
        return { ...globals, ...Object.fromEntries(variables), ...computedValues, page };
      },
    };
  }

  const chains = new Map<string | undefined, LayoutChain>();
  return provideTemplateDirectives(project, routes, {
    paths,
    async findPage({ url, isPattern, content }) {
      const { path, data } = content as PageContent;
      const layout = data.get("layout").raw === undefined ? globalLayout : data.get("layout");
      if (layout.isUnknown || !EVALUATED_TEMPLATE.test(path)) return undefined;
      const chain = chains.get(layout.text) ?? (await createChain(layout.text));
      chains.set(layout.text, chain);
      const alias = data.get("pagination", "alias").text;
      const values = {
        ...restoreYamlTypes(data, "core"),
        ...getComputedValues(data.get("eleventyComputed")),
        ...(alias && { [alias]: UNKNOWN }),
        pagination: data.get("pagination").exists ? UNKNOWN : undefined,
        url: isPattern ? UNKNOWN : url.slice(config.basePath?.length),
        inputPath: `./${joinPaths(config.input, path)}`,
      };
      const isNunjucks = config.getEngineName(isMarkdown(path) ? "markdown" : "html") === "njk";
      return { chain, values, bodyDialect: findDialectByPath(path) ?? (isNunjucks ? "nunjucks" : "liquid") };
    },
  });
};

/** Computed data overrides every other source, and is not evaluated. */
const getComputedValues = (...sources: Data[]): object =>
  createUnknownRecord(sources.flatMap(({ entries }) => entries.map(([name]) => name)));
