import { pathToRegexp } from "path-to-regexp";
import type { StaticModule } from "../evaluator/evaluate-file.ts";
import { evaluateProjectFile } from "../frameworks/toolkit/source-code.ts";
import { deploysSite, findHostConfig } from "./config-files.ts";
import { createLazyMatcher } from "./path-patterns.ts";
import { createRuleListHost, type RuleLists, readHeaderList, readRedirectLists } from "./route-rules.ts";

/** https://vercel.com/docs/project-configuration */
export const vercel = createRuleListHost(async (project) => {
  const { owner, name } = (await findHostConfig(project, /^vercel\.(?:json|m?ts|[cm]?js)$/)) ?? {};
  if (!owner) return undefined;
  const { value, problems } = await evaluateProjectFile(owner, name, extractVercelConfig);
  if (!deploysSite(owner, value?.outputDirectory ?? ".", project)) return undefined;
  return {
    ...value,
    problems,
    compileSource: (source) =>
      createLazyMatcher(() => pathToRegexp(source, [], { strict: true, sensitive: true, delimiter: "/" })),
  };
});

function extractVercelConfig(module: StaticModule): RuleLists & { outputDirectory?: string } {
  const namedExport = module.getExport("config");
  const config = namedExport.isAbsent ? module.getExport("default") : namedExport;
  return {
    outputDirectory: config.get("outputDirectory").text,
    headers: ["headers", "routes"].flatMap((key) => readHeaderList(config.get(key))),
    redirects: readRedirectLists(config),
  };
}
