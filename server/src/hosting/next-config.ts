import { pathToRegexp } from "path-to-regexp";
import type { StaticModule } from "../evaluator/evaluate-file.ts";
import type { StaticValue } from "../evaluator/static-value.ts";
import { readNextConfig } from "../frameworks/next/config.ts";
import { next } from "../frameworks/next/index.ts";
import { evaluateProjectFile } from "../frameworks/toolkit/source-code.ts";
import { createLazyMatcher } from "./path-patterns.ts";
import { createRuleListHost, type RuleLists, readHeaderList, readRedirectList } from "./route-rules.ts";

const CONTENT_PATTERNS = { headers: /headers/i, redirects: /redirects|rewrites/i };

/** https://nextjs.org/docs/app/api-reference/config/next-config-js/headers */
export const nextConfig = createRuleListHost(async (project, { framework }, kind) => {
  const config = framework === next ? await readNextConfig(project) : undefined;
  // A static export has no server that applies these rules.
  if (!config || config.isExport) return undefined;
  const extractor = kind === "headers" ? extractHeaderRules : extractRedirectRules;
  const { value, problems } = await evaluateProjectFile(project, config.file, extractor, CONTENT_PATTERNS[kind]);
  return {
    ...value,
    problems,
    compileSource(source, { skipsBasePath, skipsLocale }) {
      const basePath = skipsBasePath ? "" : (config.basePath ?? "");
      const locales = skipsLocale ? [] : config.languages.codes.map((code) => `/${code}`);
      const paths = ["", ...locales].map((locale) => (basePath + locale + source).replace(/(?<=.)\/$/, ""));
      return createLazyMatcher(() => pathToRegexp(paths, [], { delimiter: "/" }));
    },
  };
});

function callConfigFunction(module: StaticModule, name: string): StaticValue {
  const member = module.getExport("default").resolveConfig().get(name);
  return member.isAbsent ? member : member.call();
}

const extractHeaderRules = (module: StaticModule): RuleLists => ({
  headers: readHeaderList(callConfigFunction(module, "headers")),
});

function extractRedirectRules(module: StaticModule): RuleLists {
  const rewrites = callConfigFunction(module, "rewrites");
  const redirects = [
    ...readRedirectList(callConfigFunction(module, "redirects"), "redirect"),
    ...(rewrites.isObject
      ? ["beforeFiles", "afterFiles", "fallback"].flatMap((phase) =>
          readRedirectList(rewrites.get(phase), "rewrite", phase === "beforeFiles"),
        )
      : readRedirectList(rewrites, "rewrite")),
  ];
  return { redirects };
}
