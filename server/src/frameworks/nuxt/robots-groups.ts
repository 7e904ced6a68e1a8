import { createConditionalText } from "../../evaluator/conditional-fragments.ts";
import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { SourceSpan, TextFragment } from "../../util/text-fragments.ts";
import {
  createLiteral,
  type FragmentList,
  makeOptional,
  renderEach,
  renderIfTruthy,
  renderInlineValue,
  renderLine,
  renderLines,
  renderNonRuleLines,
  renderSiteUrl,
} from "../toolkit/generators/lines.ts";
import type { RenderContext } from "../toolkit/generators/render-context.ts";
import { joinPaths } from "../toolkit/project-paths.ts";
import { addLocalizedRules, collapseIfAllDisallowed, renderDisallowAll } from "./robots-rewrites.ts";

export const NUXT_OPTION_KEYS = ["allow", "disallow", "groups", "sitemap", "blockAiBots", "blockNonSeoBots"];
const GROUP_KEYS = ["userAgent", "allow", "disallow", "comment", "cleanParam", "contentUsage", "contentSignal"];

const NON_SEO_BOTS =
  "Nuclei WikiDo Riddler PetalBot Zoominfobot Go-http-client Node/simplecrawler CazoodleBot dotbot/1.0 Gigabot Barkrowler BLEXBot magpie-crawler";
const AI_BOTS =
  "GPTBot ChatGPT-User Claude-Web anthropic-ai Applebot-Extended Bytespider CCBot cohere-ai Diffbot FacebookBot Google-Extended ImagesiftBot PerplexityBot";
const EARLIER_AI_BOTS = "OmigiliBot Omigili";
/** These replace `EARLIER_AI_BOTS` from version 6.2 on. */
const LATER_AI_BOTS = `OAI-SearchBot ClaudeBot Claude-SearchBot Claude-User Google-CloudVertexBot Google-GeminiNotebook Google-NotebookLM
  Google-Agent meta-externalagent meta-externalfetcher Amazonbot Amzn-SearchBot Amzn-User bedrockbot Perplexity-User omgili omgilibot
  Webzio-Extended YandexAdditional YandexAdditionalBot MistralAI-User MistralAI-Index AI2Bot DuckAssistBot FirecrawlAgent ICC-Crawler SemrushBot-OCOB`;

/** What @nuxtjs/robots serves from version 4 on: https://nuxtseo.com/docs/robots/api/config */
export function renderNuxtGroups(
  context: RenderContext,
  config: StaticValue,
  rawOptions: StaticValue,
  version: number | undefined,
): FragmentList {
  const indexable = getNuxtIndexable(context.module, config.get("site"));
  return rawOptions.withDefault({}).renderAlternatives((options) => {
    if (!options.isObject) return [options.toHole()];
    const renderText = (): FragmentList => {
      const text = [
        ...renderConfiguredGroups(context, config, options, version),
        ...renderMergedFile(context, config, options),
      ];
      const localizedText = addLocalizedRules(text, config, options, version);
      return [
        ...collapseIfAllDisallowed(localizedText, options.get("disallow").accessSpan),
        ...renderSitemaps(options.get("sitemap"), config.get("site", "url")),
      ];
    };
    return renderIfTruthy(indexable, renderText, () => renderDisallowAll(indexable.accessSpan));
  });
}

/**
 * `indexable` decides, and then whether `env` is "production". For each, an environment variable overrides the config:
 * https://nuxtseo.com/docs/site-config/getting-started/how-it-works
 */
export function getNuxtIndexable(module: StaticModule, site: StaticValue): StaticValue {
  const getOption = (key: string): StaticValue =>
    ["NUXT_SITE_", "NUXT_PUBLIC_SITE_"]
      .map((prefix) => module.getEnvironmentVariable(prefix + key.toUpperCase()))
      .find(({ text }) => text !== undefined) ?? site.get(key);
  const [indexable, env] = [getOption("indexable"), getOption("env")];
  if (indexable.isAbsent) return env.withDefault("production").equals("production");
  return indexable.isText ? indexable.equals("true") : indexable.withDefault(true);
}

function renderConfiguredGroups(
  context: RenderContext,
  config: StaticValue,
  options: StaticValue,
  version: number | undefined,
): FragmentList {
  const span = options.accessSpan;
  const rules = [...renderRules(options), ...renderRouteRules(config, options, version)];
  const groups = options.get("groups");
  // The module adds these rules to the first group whose only agent is `*`, and creates that group if necessary.
  const isWildcardGroup = (group: StaticValue): boolean =>
    String(group.get("userAgent").withDefault("*").toPlainValue()) === "*";
  const wildcardGroup = [
    createLiteral(span, "User-agent: *\n"),
    ...rules,
    ...(rules.some(({ kind }) => kind === "literal") ? [] : [createLiteral(span, "Disallow:\n")]),
    createLiteral(span, "\n"),
  ];
  const userGroups = groups.withDefault([]).renderAlternatives((list, items) => {
    const wildcardIndex = items.findIndex(isWildcardGroup);
    const renderedGroups = context.renderGroups(list, GROUP_KEYS, (group, index) =>
      renderGroup(group, index === wildcardIndex ? rules : []),
    );
    return wildcardIndex < 0 ? [...wildcardGroup, ...renderedGroups] : renderedGroups;
  });
  return [
    ...userGroups,
    ...renderIfTruthy(options.get("blockNonSeoBots"), ({ accessSpan }) =>
      renderBan(accessSpan, [renderAgents(accessSpan, NON_SEO_BOTS)]),
    ),
    ...renderIfTruthy(options.get("blockAiBots"), ({ accessSpan }) =>
      renderBan(accessSpan, renderAiAgents(accessSpan, version)),
    ),
  ];
}

const renderAgents = (span: SourceSpan, names: string): TextFragment => ({
  ...createLiteral(span, names.replace(/(\S+)\s*/g, "User-agent: $1\n")),
  isLibraryText: true,
});

function renderAiAgents(span: SourceSpan, version: number | undefined): FragmentList {
  const [earlier, later] = [[renderAgents(span, EARLIER_AI_BOTS)], [renderAgents(span, LATER_AI_BOTS)]];
  if (version === undefined || version === 6)
    return [renderAgents(span, AI_BOTS), ...createConditionalText(span, later, earlier)];
  return [renderAgents(span, AI_BOTS), ...(version < 6 ? earlier : later)];
}

const renderBan = (span: SourceSpan, agents: FragmentList): FragmentList => [
  ...agents,
  createLiteral(span, "Disallow: /\n\n"),
];

const renderGroup = (group: StaticValue, extraRules: FragmentList): FragmentList => [
  ...renderNonRuleLines("# ", group.get("comment")),
  ...renderLines("User-agent: ", group.get("userAgent").withDefault("*")),
  ...renderRules(group),
  ...extraRules,
  ...renderNonRuleLines("Clean-param: ", group.get("cleanParam")),
  createLiteral(group.accessSpan, "\n"),
];

const renderRules = (group: StaticValue): FragmentList => [
  ...renderLines("Allow: ", group.get("allow")),
  ...group
    .get("disallow")
    .renderAlternatives((alternative) =>
      alternative.isAbsent ? [] : renderEach(alternative, (path) => renderLine("Disallow: ", path)),
    ),
];

/** Up to version 4, a noindex route rule also disallows the route by default. */
function renderRouteRules(config: StaticValue, options: StaticValue, version: number | undefined): FragmentList {
  const routes = config.get("routeRules");
  const isNoindex = (rule: StaticValue): boolean =>
    ["robots", "index"].some((key) =>
      /^false$|noindex|none|"indexable":false/.test(JSON.stringify(rule.get(key).toPlainValue())),
    );
  const text = routes
    .getKeys()
    .map((route) => ({ route, rule: routes.get(route) }))
    .filter(({ rule }) => isNoindex(rule))
    .map(({ route, rule }) =>
      createLiteral(rule.accessSpan, `Disallow: ${route.replace(/\*\*|(?<=\/):[^/]*/g, "*")}\n`),
    );
  const option = options.get("disallowNonIndexableRoutes");
  if (option.isAbsent && version === undefined) return makeOptional(routes.accessSpan, text);
  if (version !== undefined && version < 5) return renderIfTruthy(option.withDefault(true), () => text);
  // Later versions add a noindex route rule for the build assets directory.
  const assets = renderIfTruthy(options.get("header").withDefault(true), () => [
    createLiteral(option.accessSpan, "Disallow: /_nuxt\nDisallow: /_nuxt/*\n"),
  ]);
  return renderIfTruthy(option, () => [...text, ...assets]);
}

/** The module merges the first of these files that exists. Undefined if they are unknown. */
export function getMergedFilePaths(config: StaticValue, options: StaticValue): string[] | undefined {
  const option = options.get("mergeWithRobotsTxtPath");
  if (option.isUnknown) return undefined;
  if (option.text) return [joinPaths(option.text)];
  if (option.toPlainValue() === false) return [];
  const [publicDirectory, assets, pages] = ["public", "assets", "pages"].map(
    (name) => config.get("dir", name).text ?? name,
  );
  return [
    `${publicDirectory}/robots.txt`,
    `${assets}/robots.txt`,
    `${publicDirectory}/_robots.txt`,
    `${publicDirectory}/_dir/robots.txt`,
    `${pages}/_dir/robots.txt`,
    `${pages}/robots.txt`,
    "robots.txt",
  ].map((path) => joinPaths(path));
}

function renderMergedFile(context: RenderContext, config: StaticValue, options: StaticValue): FragmentList {
  const paths = getMergedFilePaths(config, options);
  return paths ? renderNuxtStaticFile(context, ...paths) : [options.get("mergeWithRobotsTxtPath").toHole()];
}

/** Renders the first of `paths` that exists. */
export function renderNuxtStaticFile({ module }: RenderContext, ...paths: string[]): FragmentList {
  const file = paths.map((path) => module.requireModule(`./${path}?raw`)).find(Boolean);
  return file ? [...file.toFragments(), createLiteral(file.accessSpan, "\n")] : [];
}

function renderSitemaps(sitemapUrls: StaticValue, site: StaticValue): FragmentList {
  const formatUrl = (alternative: StaticValue): FragmentList =>
    alternative.text?.startsWith("/")
      ? renderSiteUrl(site.withDefault(site.createUnknown("site")), [
          createLiteral(alternative.span, alternative.text.slice(1)),
        ])
      : renderInlineValue(alternative);
  return renderNonRuleLines("Sitemap: ", sitemapUrls, formatUrl);
}
