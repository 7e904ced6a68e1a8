import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";

const mayBeMerged = (value: StaticValue): boolean =>
  value.getAlternatives().some(({ isObject, isArray, isUnknown }) => isObject || isArray || isUnknown);

/** Merges as Nuxt does, with https://github.com/unjs/defu: objects by key, and arrays by concatenation. */
export function mergeNuxtOptions(preferred: StaticValue, defaults: StaticValue): StaticValue {
  if (defaults.isAbsent) return preferred;
  if (!mayBeMerged(preferred) || !mayBeMerged(defaults)) return preferred.withDefault(defaults);
  if (!preferred.isComplete || !defaults.isComplete) return preferred.createUnknown("options");
  if (preferred.isArray !== defaults.isArray) return preferred;
  if (preferred.isArray) return preferred.createFromJson([...preferred.getItems(), ...defaults.getItems()]);
  const keys = [...preferred.getKeys(), ...defaults.getKeys()];
  return preferred.createFromJson(
    Object.fromEntries(keys.map((key) => [key, mergeNuxtOptions(preferred.get(key), defaults.get(key))])),
  );
}

/** The parts of `nuxt.config` that apply in production, in order of precedence. */
export function getNuxtConfigLayers(module: StaticModule): StaticValue[] {
  const config = module.getExport("default").resolveConfig();
  const overrides = config.isObject ? [config.get("$production"), config.get("$env", "production")] : [];
  return [...overrides.filter(({ isAbsent }) => !isAbsent), config];
}

export const resolveNuxtConfig = (module: StaticModule): StaticValue =>
  getNuxtConfigLayers(module).reduce(mergeNuxtOptions);

/** An entry of `modules` or `extends` is a name, or a pair of a name and its options. Empty if it is not known. */
export const getNuxtEntryName = (entry: StaticValue): string => entry.text ?? entry.get("0").text ?? "";

export const findPageMeta = (module: StaticModule): StaticValue | undefined =>
  module.getCalls().find(({ name }) => name === "definePageMeta")?.args[0];
