import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { Project } from "../project.ts";
import { type Declaration, INHERITED } from "../toolkit/directive-values.ts";
import type { LocaleRouting } from "../toolkit/locales.ts";
import { joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import type { UrlStyle } from "../toolkit/route-list.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import { areKeysAbsent, evaluateConfigFile, hasStaticValues, type LoadedConfig } from "../toolkit/source-code.ts";
import { readNuxtHead } from "./head.ts";
import { getNuxtEntryName, resolveNuxtConfig } from "./overrides.ts";
import { extractNuxtRobotsSetup, type NuxtRobotsSetup } from "./robots-module.ts";
import { extractNuxtRouteRules, type NuxtRouteRules } from "./route-rules.ts";

export interface NuxtConfig extends UrlStyle {
  readonly origin?: string;
  readonly srcDir?: string;
  readonly pagesDir?: string;
  readonly publicDir?: string;
  readonly serverDirectory: string;
  readonly modules: readonly string[];
  /** The local directories listed in `extends`. */
  readonly layers: readonly string[];
  /** A layer that is not in the project, and may therefore add any rule or tag. */
  readonly externalLayer?: string;
  readonly languages: LocaleRouting;
  readonly robots: NuxtRobotsSetup;
  /** The robots tag in `app.head`. */
  readonly head: Declaration;
  readonly routeRules: NuxtRouteRules;
  /** False if the config may add or change URLs in a way that static analysis cannot determine. */
  readonly isFullyResolved: boolean;
}

const DEFAULTS: NuxtConfig = {
  serverDirectory: "server",
  modules: [],
  layers: [],
  languages: { codes: [] },
  robots: { status: "unknown" },
  head: INHERITED,
  routeRules: { rules: [], mayBeClosed: false },
  isFullyResolved: true,
};

/** Modules that add no pages. */
const PAGELESS_MODULE =
  /^(?:@nuxt\/(?:ui|image|icon|fonts|eslint|devtools|scripts)|@nuxtjs\/(?:tailwindcss|color-mode|google-fonts|robots|sitemap)|@(?:pinia|vueuse|unocss)\/nuxt)$/;

/** Layers that neither load the robots module nor configure it. */
const LAYER_WITHOUT_ROBOTS = /^@nuxt\/ui-pro$|^@nuxt-themes\/(?:elements|tokens|typography)$/;

export const readNuxtConfig = (project: Project): Promise<LoadedConfig<NuxtConfig>> =>
  evaluateConfigFile(project, ["nuxt.config"], extractNuxtConfig, DEFAULTS);

/** https://nuxt.com/docs/api/nuxt-config. `router.base` and `dir.static` are Nuxt 2 options. */
function extractNuxtConfig(module: StaticModule): NuxtConfig {
  const config = resolveNuxtConfig(module);
  const modulesOption = config.get("modules");
  const entries = [...modulesOption.getItems(), ...config.get("buildModules").getItems()];
  const modules = entries.map(getNuxtEntryName);
  const i18n = modules.findIndex((name) => /^(?:@nuxtjs\/|nuxt-)i18n/.test(name));
  const toDirectoryPath = (view: StaticValue): string | undefined => view.text && joinPaths(view.text);
  const hasTrailingSlash = ["site", "router"].some((key) => config.get(key, "trailingSlash").toPlainValue() === true);
  const base = config.get("app", "baseURL").text ?? config.get("router", "base").text ?? "";
  const layers = config.isObject ? getLayerNames(config.get("extends")) : [];
  const externalLayer = layers.find((name) => !name.startsWith(".") && !LAYER_WITHOUT_ROBOTS.test(name));
  return {
    ...parseSiteUrl(config.get("site", "url").text, base),
    ending: hasTrailingSlash ? "/" : "",
    srcDir: toDirectoryPath(config.get("srcDir")),
    pagesDir: toDirectoryPath(config.get("dir", "pages")),
    publicDir: toDirectoryPath(config.get("dir", "public")) ?? toDirectoryPath(config.get("dir", "static")),
    serverDirectory: joinPaths(config.get("serverDir").text ?? `${config.get("srcDir").text ?? "."}/server`),
    modules,
    layers: layers.filter((name) => name.startsWith(".")),
    externalLayer,
    robots: extractNuxtRobotsSetup(module, externalLayer !== undefined),
    // The top-level `head` is Nuxt 2's.
    head: readNuxtHead(config.get("app", "head").withDefault(config.get("head"))),
    routeRules: extractNuxtRouteRules(module),
    languages: i18n < 0 ? DEFAULTS.languages : parseI18nOptions(entries[i18n]?.getItems()[1] ?? config.get("i18n")),
    isFullyResolved:
      areKeysAbsent(config, "extends", "hooks", "routeRules", "router", "serverHandlers", "serverMiddleware") &&
      areKeysAbsent(config.get("nitro"), "routeRules", "handlers", "publicAssets") &&
      hasStaticValues(config.get("app"), "baseURL") &&
      (modulesOption.isAbsent || modulesOption.isComplete) &&
      modules.every((name) => PAGELESS_MODULE.test(name)),
  };
}

/** An entry that is not known is named `extends`. */
function getLayerNames(option: StaticValue): string[] {
  return option
    .getAlternatives()
    .flatMap((value) => (value.isArray ? value.getItems().flatMap((item) => item.getAlternatives()) : [value]))
    .filter(({ isTruthy }) => isTruthy !== false)
    .map((entry) => getNuxtEntryName(entry) || "extends");
}

/** https://i18n.nuxtjs.org/docs/guide */
function parseI18nOptions(options: StaticValue): LocaleRouting {
  const { text, isAbsent } = options.get("strategy");
  if (text === "no_prefix" || (!text && !isAbsent)) return DEFAULTS.languages;
  const codes = options
    .get("locales")
    .getItems()
    .flatMap((locale) => locale.text ?? locale.get("code").text ?? []);
  return { codes, unprefixed: text === "prefix" ? undefined : options.get("defaultLocale").text };
}

/** A local layer's directory, and the directories that may contain its application's sources, by precedence. */
interface NuxtLayer {
  readonly root: string;
  readonly sourceDirectories: readonly string[];
}

/** The project itself comes first. */
export async function listNuxtLayers(project: Project): Promise<NuxtLayer[]> {
  const { srcDir, layers } = await readNuxtConfig(project);
  const discovered = (await listEntryNames(project, "layers")).map((name) => `layers/${name}`);
  const roots = new Set([".", ...layers, ...discovered].map((root) => joinPaths(root)));
  return Array.from(roots, (root) => ({
    root,
    sourceDirectories: root === "." && srcDir ? [srcDir] : [joinPaths(root, "app"), root],
  }));
}
