import { type Condition, createCondition } from "../directives/conditions.ts";
import type { StaticModule } from "../evaluator/evaluate-file.ts";
import { evaluateProjectFile } from "../frameworks/toolkit/source-code.ts";
import { deploysSite, findHostConfig } from "./config-files.ts";
import { createLazyMatcher } from "./path-patterns.ts";
import { isNonProductionName } from "./request-conditions.ts";
import { createRuleListHost, type RuleLists, readHeaderList, readRedirectLists } from "./route-rules.ts";

/** One entry of `hosting`. */
interface HostingTarget extends Required<RuleLists> {
  readonly directory: string;
  /** That this entry is the production site. */
  readonly condition: Condition;
}

/** https://firebase.google.com/docs/hosting/full-config */
export const firebase = createRuleListHost(async (project) => {
  const { owner, name } = (await findHostConfig(project, /^firebase\.json$/)) ?? {};
  if (!owner) return undefined;
  const { value = [], problems } = await evaluateProjectFile(owner, name, extractTargets);
  const targets = value.filter(({ directory }) => deploysSite(owner, directory, project));
  if (targets.length === 0 && owner !== project) return undefined;
  const restrictRules = <Rule extends object>(rules: readonly Rule[], condition: Condition): readonly Rule[] =>
    targets.length > 1 ? rules.map((rule) => ({ ...rule, conditions: [condition] })) : rules;
  const { default: picomatch } = await import("picomatch");
  return {
    headers: targets.flatMap(({ headers, condition }) => restrictRules(headers, condition)),
    redirects: targets.flatMap(({ redirects, condition }) => restrictRules(redirects, condition)),
    problems,
    compileSource(source) {
      const isNegated = /^!(?!\()/.test(source);
      const glob = source
        .replace(isNegated ? /^!\/?/ : /^\/?/, "/")
        .replace(/:\w+\*/g, "**")
        .replace(/:\w+/g, "*");
      const matchesGlob = createLazyMatcher(() => picomatch.makeRe(glob, { dot: true, windows: false }));
      return (path) => matchesGlob(path) !== isNegated;
    },
  };
});

function extractTargets(module: StaticModule): HostingTarget[] {
  const hosting = module.getExport("default").get("hosting");
  return (hosting.isArray ? hosting.getItems() : [hosting]).flatMap((target) => {
    const name = target.get("target").isAbsent ? target.get("site") : target.get("target");
    if (isNonProductionName(name.text ?? "")) return [];
    return {
      directory: target.get("public").text ?? target.get("source").text ?? ".",
      condition: createCondition(name.span),
      headers: readHeaderList(target.get("headers")),
      redirects: readRedirectLists(target),
    };
  });
}
