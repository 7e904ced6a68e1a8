import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import { type Declaration, INHERITED, readDeclaration, readTextDirectives } from "../toolkit/directive-values.ts";
import { readNuxtRobotsValue } from "./head.ts";
import { getNuxtConfigLayers, resolveNuxtConfig } from "./overrides.ts";
import { getNuxtIndexable } from "./robots-groups.ts";

interface RouteRule {
  readonly segments: readonly string[];
  /** Its `X-Robots-Tag` header, which Nuxt itself sends. */
  readonly header: Declaration;
  /** Its `robots` option, which needs the robots module. */
  readonly option: Declaration;
}

export interface NuxtRouteRules {
  /** Least specific first. */
  readonly rules: readonly RouteRule[];
  /** Whether the site may not be indexable, in which case the module marks every URL. */
  readonly mayBeClosed: boolean;
}

export const splitRoutePath = (path: string): string[] => path.split("/").filter(Boolean);

export const isNuxtParameter = (segment: string): boolean => /^[:*]/.test(segment);

const getSpecificity = ({ segments }: RouteRule): number =>
  segments.reduce((sum, segment) => sum + (segment.startsWith("**") ? -1 : isNuxtParameter(segment) ? 2 : 3), 0);

export function extractNuxtRouteRules(module: StaticModule): NuxtRouteRules {
  const tables = getNuxtConfigLayers(module)
    .toReversed()
    .flatMap((layer) => [layer.get("nitro", "routeRules"), layer.get("routeRules")]);
  const rules = tables.flatMap((table) =>
    table.getKeys().flatMap((pattern): RouteRule | [] => {
      const headers = table.get(pattern, "headers");
      const headerName = headers.getKeys().find((name) => name.toLowerCase() === "x-robots-tag");
      const option = table.get(pattern, "robots");
      if (!headerName && option.isAbsent) return [];
      return {
        segments: splitRoutePath(pattern),
        header: headerName
          ? readDeclaration(headers.get(headerName), "header", (value) => readTextDirectives(value, "header"))
          : INHERITED,
        option: readNuxtRobotsOption(option),
      };
    }),
  );
  return {
    rules: rules.toSorted((a, b) => getSpecificity(a) - getSpecificity(b)),
    mayBeClosed: getNuxtIndexable(module, resolveNuxtConfig(module).get("site")).isTruthy !== true,
  };
}

export const readNuxtRobotsOption = (option: StaticValue): Declaration =>
  readDeclaration(option, "header", (value) => readNuxtRobotsValue(value, "header"));
