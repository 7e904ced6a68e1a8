import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { FragmentList } from "../toolkit/generators/lines.ts";
import { createRenderer, type RenderContext } from "../toolkit/generators/render-context.ts";
import { getNuxtConfigLayers, getNuxtEntryName, mergeNuxtOptions, resolveNuxtConfig } from "./overrides.ts";
import { getMergedFilePaths, NUXT_OPTION_KEYS, renderNuxtGroups, renderNuxtStaticFile } from "./robots-groups.ts";
import { renderNuxtRules } from "./robots-rules.ts";

export const NUXT_ROBOTS_MODULE = /^(?:@nuxtjs\/(?:robots|seo)|nuxt-simple-robots)$/;

/** `absent` has no options for the module, and `unregistered` has options but does not load it. */
export type NuxtRobotsStatus = "active" | "absent" | "unregistered" | "disabled" | "under-base-url" | "unknown";

interface RobotsModule {
  readonly status: NuxtRobotsStatus;
  /** The production config. */
  readonly config: StaticValue;
  /** The options in `modules`, merged over those under `robots`. */
  readonly options: StaticValue;
  readonly inlineOptions?: StaticValue;
  readonly version?: number;
}

function resolveRobotsModule(module: StaticModule): RobotsModule {
  const config = resolveNuxtConfig(module);
  const lists = [config.get("modules"), config.get("buildModules")];
  const entries = lists.flatMap((list) => list.getItems().flatMap((item) => item.getAlternatives()));
  const entry = entries.find((alternative) => NUXT_ROBOTS_MODULE.test(getNuxtEntryName(alternative)));
  const topOptions = config.get("robots");
  if (!entry) {
    const areModulesKnown = config.isObject && lists.every((list) => list.isComplete || list.isAbsent);
    // A layer, or a module that is a local file or a variable, may load it.
    const mayBeLoaded =
      !config.get("extends").isAbsent || entries.some((other) => /^(?:[.~]|@\/|$)/.test(getNuxtEntryName(other)));
    const statusWithOptions = mayBeLoaded ? "unknown" : "unregistered";
    const status = !areModulesKnown ? "unknown" : topOptions.isAbsent ? "absent" : statusWithOptions;
    return { status, config, options: topOptions };
  }
  const inlineOptions = entry.isArray ? entry.get("1") : undefined;
  const unmergedOptions = inlineOptions?.withDefault(topOptions) ?? topOptions;
  const version = detectModuleVersion(module, getNuxtEntryName(entry), unmergedOptions);
  if (version === 2) return { status: "active", config, options: unmergedOptions, version };
  const options = inlineOptions ? mergeNuxtOptions(inlineOptions, topOptions) : topOptions;
  const isDisabled = ["enabled", "robotsTxt"].some((key) => options.get(key).toPlainValue() === false);
  const hasBaseUrl = (config.get("app", "baseURL").text?.length ?? 0) > 1;
  const status = version === 3 ? "active" : isDisabled ? "disabled" : hasBaseUrl ? "under-base-url" : "active";
  return { status, config, options, inlineOptions, version };
}

export interface NuxtRobotsSetup {
  readonly status: NuxtRobotsStatus;
  /** The module merges the first of these that exists. Undefined if it is not known which. */
  readonly mergedPaths?: readonly string[];
}

export function extractNuxtRobotsSetup(module: StaticModule, hasExternalLayer: boolean): NuxtRobotsSetup {
  const { status, version = 4, config, options } = resolveRobotsModule(module);
  if (status === "active" && version >= 4) return { status, mergedPaths: getMergedFilePaths(config, options) };
  return status === "unknown" || (status === "absent" && hasExternalLayer) ? { status } : { status, mergedPaths: [] };
}

/** The module @nuxtjs/robots, whose options changed with versions 3 and 4. */
export const renderNuxtRobots = createRenderer((context) => {
  const { status, config, options, inlineOptions, version } = resolveRobotsModule(context.module);
  if (status === "unknown") return [(config.isObject ? config.get("modules").withDefault(options) : config).toHole()];
  if (status !== "active") return undefined;
  if (version === 2)
    return [...renderNuxtStaticFile(context, "static/robots.txt"), ...renderNuxtRules(context, options)];
  if (version === 3) return renderVersion3(context, options);
  // Merged options have no key spans, so each part is checked.
  for (const part of [inlineOptions, ...getNuxtConfigLayers(context.module).map((layer) => layer.get("robots"))])
    if (part?.isObject) context.checkKeys(part, NUXT_OPTION_KEYS);
  return renderNuxtGroups(context, config, options, version);
});

/**
 * The major version of @nuxtjs/robots whose options apply, or 6.2, which changed the list of AI crawlers. Undefined for
 * an unknown version that is 4 or later.
 */
function detectModuleVersion(module: StaticModule, name: string, options: StaticValue): number | undefined {
  if (name === "nuxt-simple-robots") return 4;
  const manifest = module.requireModule("./package.json");
  const range = manifest?.get("dependencies", name).text ?? manifest?.get("devDependencies", name).text;
  const major = Number(/^\D?(\d+)/.exec(range ?? "")?.[1]);
  // Other releases of @nuxtjs/seo may bundle either of two versions.
  if (name === "@nuxtjs/seo") return major === 3 ? 5 : undefined;
  if (major === 6 && Number(range?.split(".")[1]) >= 2) return 6.2;
  if (major) return Math.max(major, 2);
  if (!options.get("rules").isAbsent) return 3;
  return options.isArray || options.isFunction || options.getKeys().some((key) => /^user-?agent$/i.test(key))
    ? 2
    : undefined;
}

/** Version 3 generates nothing if a static robots.txt exists, and its config file takes precedence over `options`. */
function renderVersion3(context: RenderContext, options: StaticValue): FragmentList | undefined {
  if (renderNuxtStaticFile(context, "public/robots.txt").length > 0) return undefined;
  const path = options.get("configPath").text ?? "robots.config";
  const file = context.module.requireModule(/^[.~@]/.test(path) ? path : `./${path}`);
  return renderNuxtRules(context, file ? file.get("default").withDefault(file) : options.get("rules"));
}
