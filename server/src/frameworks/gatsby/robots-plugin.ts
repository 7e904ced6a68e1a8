import { createStageConditional } from "../../evaluator/conditional-fragments.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import {
  createLiteral,
  type FragmentList,
  renderIfTruthy,
  renderNonRuleLines,
  renderSiteUrl,
} from "../toolkit/generators/lines.ts";
import { renderEncodedAllows, renderEncodedDisallows, renderPolicies } from "../toolkit/generators/policies.ts";
import { createRenderer, type RenderContext } from "../toolkit/generators/render-context.ts";
import { getGatsbyPluginName } from "./config.ts";

const PLUGIN = "gatsby-plugin-robots-txt";
const OPTION_KEYS = ["policy", "sitemap", "host", "env", "resolveEnv", "output", "configFile", "query"];

const isPlugin = (entry: StaticValue): boolean =>
  getGatsbyPluginName(entry) === PLUGIN && /^\/?robots\.txt$/.test(entry.get("options", "output").text ?? "robots.txt");

/** https://www.gatsbyjs.com/plugins/gatsby-plugin-robots-txt/ */
export const renderGatsbyRobotsTxt = createRenderer((context) => {
  const config = context.module.getExport("default").resolveConfig();
  const plugins = config.get("plugins");
  const mayBePlugin = (entry: StaticValue): boolean => entry.getAlternatives().some(isPlugin);
  if (!plugins.getItems().some(mayBePlugin))
    return plugins.isComplete || plugins.isAbsent ? undefined : [plugins.toHole()];
  // Each entry overwrites the file.
  const renderLastEntry = (entries: readonly StaticValue[]): FragmentList =>
    entries
      .at(-1)
      ?.renderAlternatives((entry) =>
        isPlugin(entry)
          ? renderPluginOptions(context, entry.get("options").withDefault({}), config)
          : renderLastEntry(entries.slice(0, -1)),
      ) ?? [];
  return plugins.renderAlternatives((_, entries) => renderLastEntry(entries.filter(mayBePlugin)));
});

function renderPluginOptions(context: RenderContext, rawOptions: StaticValue, config: StaticValue): FragmentList {
  return context.renderOptions(rawOptions, OPTION_KEYS, (options) => {
    const stages = options.get("env");
    const renderStage = (stage: StaticValue): FragmentList =>
      context.renderOptions(stage.withDefault(stages.get("development")).withDefault({}), OPTION_KEYS, (stageOptions) =>
        renderRobotsText(context, (name) => stageOptions.get(name).withDefault(options.get(name)), config),
      );
    const renderKey = (key: StaticValue): FragmentList => {
      const renderFrom = ([name, ...others]: readonly string[]): FragmentList =>
        name === undefined
          ? renderStage(stages.get("development"))
          : renderIfTruthy(
              key.equals(name),
              () => renderStage(stages.get(name)),
              () => renderFrom(others),
            );
      return stages.isComplete || stages.isAbsent ? renderFrom(stages.getKeys()) : [stages.toHole()];
    };
    const resolve = options.get("resolveEnv");
    if (!resolve.isAbsent) return renderKey(resolve.call());
    // The default is `GATSBY_ACTIVE_ENV || NODE_ENV`, and the first is rarely set.
    const activeEnv = context.module.getEnvironmentVariable("GATSBY_ACTIVE_ENV");
    if (activeEnv.text) return renderKey(activeEnv);
    const nonProductionStage = stages.getKeys().find((name) => name !== "production") ?? "development";
    return createStageConditional(
      stages.accessSpan,
      renderStage(stages.get("production")),
      renderStage(stages.get(nonProductionStage)),
    );
  });
}

function renderRobotsText(
  context: RenderContext,
  getPluginOption: (name: string) => StaticValue,
  config: StaticValue,
): FragmentList {
  const configFile = getPluginOption("configFile");
  const fileConfig = context.module.requireModule(`./${configFile.text ?? "robots-txt.config.js"}`);
  if (!fileConfig && !configFile.isAbsent) return [configFile.toHole()];
  const getOption = (name: string): StaticValue =>
    fileConfig?.get(name).withDefault(getPluginOption(name)) ?? getPluginOption(name);
  const site = config.get("siteMetadata", "siteUrl");
  const sitemap = getOption("sitemap");
  const host = getOption("host").withDefault(site);
  return [
    ...renderPolicies(context, getOption("policy"), (policy) => [
      ...renderEncodedAllows(policy),
      ...renderEncodedDisallows(policy),
    ]),
    ...sitemap.renderAlternatives((alternative) => {
      // The default path has changed between the plugin's versions.
      if (alternative.toPlainValue() === undefined && alternative.isAbsent)
        return [
          createLiteral(alternative.accessSpan, "Sitemap: "),
          ...renderSiteUrl(host, [alternative.toHole(false)]),
          createLiteral(alternative.accessSpan, "\n"),
        ];
      if (alternative.text === undefined || URL.canParse(alternative.text))
        return renderNonRuleLines("Sitemap: ", alternative);
      const path = [createLiteral(alternative.span, `${alternative.text.replace(/^\//, "")}\n`)];
      return [createLiteral(alternative.accessSpan, "Sitemap: "), ...renderSiteUrl(host, path)];
    }),
    ...renderNonRuleLines("Host: ", host),
  ];
}
