import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import { getUriKey } from "../../util/uris.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { type Declaration, getPageSourcePaths, INHERITED, resolveDeclarations } from "../toolkit/directive-values.ts";
import { evaluateMatchingFiles } from "../toolkit/source-code.ts";
import { readNuxtConfig } from "./config.ts";
import { nuxt } from "./index.ts";
import { findPageMeta } from "./overrides.ts";
import { NUXT_ROBOTS_MODULE } from "./robots-module.ts";
import { isNuxtParameter, readNuxtRobotsOption, splitRoutePath } from "./route-rules.ts";

const PAGE_META_CONTENT_PATTERN = /definePageMeta\(\s*\{[\s\S]{0,2000}?\brobots\s*:/;

/** https://nuxtseo.com/docs/robots/guides/route-rules */
export const provideNuxtRouteRuleDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== nuxt) return undefined;
  const { modules, basePath = "", languages, routeRules, externalLayer, problems } = await readNuxtConfig(project);
  const hasModule = modules.some((name) => NUXT_ROBOTS_MODULE.test(name));
  const pages = hasModule ? getPageSourcePaths(project, routes) : [];
  const pageOptions = new Map(
    Array.from(
      await evaluateMatchingFiles(project, pages, extractPageOption, PAGE_META_CONTENT_PATTERN),
      ([path, option]) => [getUriKey(project.resolveUri(path)), option],
    ),
  );
  const { rules, mayBeClosed } = routeRules;
  return {
    kind: "header",
    hasDirectives: rules.length + pageOptions.size > 0,
    getDirectives({ path, route }) {
      if (problems.length > 0 || (hasModule && mayBeClosed)) return undefined;
      const segments = splitRoutePath(path.slice(basePath.length));
      const unprefixed = languages.codes.includes(segments[0] ?? "") ? segments.slice(1) : segments;
      const headers = rules.filter((rule) => matchesSegments(rule.segments, segments)).map(({ header }) => header);
      const options = rules
        .filter((rule) => hasModule && [segments, unprefixed].some((names) => matchesSegments(rule.segments, names)))
        .map(({ option }) => option);
      const pageKey = route ? getUriKey(route.source) : "";
      const directives = resolveDeclarations([
        ...headers,
        ...options,
        pageOptions.has(pageKey) ? pageOptions.get(pageKey) : INHERITED,
      ]);
      return externalLayer && !directives?.length ? undefined : directives;
    },
    samplePaths: rules.map(
      ({ segments }) => `${basePath}/${segments.map((name) => (isNuxtParameter(name) ? "page" : name)).join("/")}`,
    ),
  };
};

/** `:name` and `*` match one segment, and `**` any number of them. */
function matchesSegments(pattern: readonly string[], segments: readonly string[]): boolean {
  const restIndex = pattern.findIndex((segment) => segment.startsWith("**"));
  const fixed = restIndex < 0 ? pattern : pattern.slice(0, restIndex);
  return (
    (restIndex < 0 ? segments.length === fixed.length : segments.length >= fixed.length) &&
    fixed.every((segment, index) => isNuxtParameter(segment) || segment === segments[index])
  );
}

function extractPageOption(module: StaticModule): Declaration {
  const pageMeta = findPageMeta(module);
  return pageMeta ? readNuxtRobotsOption(pageMeta.get("robots")) : INHERITED;
}
