import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { Project } from "../project.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { findPatternList } from "../toolkit/sitemap-pages.ts";
import {
  areKeysAbsent,
  evaluateConfigFile,
  type LoadedConfig,
  projectFileMayMatchPattern,
} from "../toolkit/source-code.ts";

interface GatsbyConfig {
  readonly origin?: string;
  readonly basePath?: string;
  readonly hasTrailingSlash: boolean;
  readonly plugins: readonly string[];
  readonly hasKnownPlugins: boolean;
  readonly sitemap?: SitemapOptions;
}

/** https://www.gatsbyjs.com/plugins/gatsby-plugin-sitemap/ */
interface SitemapOptions {
  readonly directory?: string;
  /** Undefined if the options select the pages with a query or code. */
  readonly excludes?: readonly string[];
}

const DEFAULTS: GatsbyConfig = { hasTrailingSlash: true, plugins: [], hasKnownPlugins: false };

const PREFIX_FLAG = /--prefix-paths|PREFIX_PATHS/;

export async function readGatsbyConfig(project: Project): Promise<LoadedConfig<GatsbyConfig>> {
  const config = await evaluateConfigFile(project, ["gatsby-config"], extractGatsbyConfig, DEFAULTS);
  // `pathPrefix` applies only if the build uses `--prefix-paths` or `PREFIX_PATHS`.
  return (await projectFileMayMatchPattern(project, "package.json", PREFIX_FLAG))
    ? config
    : { ...config, basePath: undefined };
}

export const getGatsbyPluginName = (plugin: StaticValue): string => plugin.text ?? plugin.get("resolve").text ?? "";

/** https://www.gatsbyjs.com/docs/reference/config-files/gatsby-config/ */
function extractGatsbyConfig(module: StaticModule): GatsbyConfig {
  const config = module.getExport("default").resolveConfig();
  const plugins = config.get("plugins");
  const names = plugins.getItems().map(getGatsbyPluginName);
  const sitemapPlugin = plugins.getItems()[names.indexOf("gatsby-plugin-sitemap")];
  return {
    ...parseSiteUrl(config.get("siteMetadata", "siteUrl").text, config.get("pathPrefix").text ?? ""),
    hasTrailingSlash: config.get("trailingSlash").text !== "never",
    plugins: names,
    hasKnownPlugins: plugins.isAbsent || plugins.isComplete,
    sitemap: sitemapPlugin && parseSitemapOptions(sitemapPlugin),
  };
}

function parseSitemapOptions(plugin: StaticValue): SitemapOptions {
  if (plugin.isText) return { excludes: [] };
  const options = plugin.get("options");
  const listsAllPages = areKeysAbsent(options, "query", "resolvePages", "resolvePagePath", "filterPages", "serialize");
  return {
    directory: options.get("output").text,
    // The option was `exclude` up to version 3.
    excludes: listsAllPages ? findPatternList(options.get("excludes").withDefault(options.get("exclude"))) : undefined,
  };
}
