/** Reads the rule objects that vercel.json, next.config and firebase.json share: `{ source, has, missing, … }`. */

import { type Condition, createCondition } from "../directives/conditions.ts";
import type { StaticValue } from "../evaluator/static-value.ts";
import type { ProviderSite } from "../frameworks/directive-provider.ts";
import type { Problem } from "../frameworks/framework.ts";
import type { Project } from "../frameworks/project.ts";
import { createUnknownDirectives, mapBranches, readTextDirectives } from "../frameworks/toolkit/directive-values.ts";
import {
  type HeaderRule,
  type Host,
  type HostRule,
  type HostRules,
  isRobotsHeaderName,
  NO_HOST_RULES,
  type RedirectRule,
} from "./host.ts";
import { createLazyMatcher, type PathMatcher } from "./path-patterns.ts";
import { matchesProductionHost, toRuleConditions } from "./request-conditions.ts";

/** An item of `has` or `missing`. */
interface RequestTest {
  readonly type: string | undefined;
  readonly value: string | undefined;
  /** Its `value` is true for `has` and false for `missing`. */
  readonly condition: Condition;
}

/** The part of a rule that selects requests, as plain data that can be cached without the site's origin. */
interface RuleSelector {
  /** Undefined if it cannot be evaluated, in which case the rule may match any path. */
  readonly source: string | undefined;
  readonly isRegex: boolean;
  readonly conditions: readonly Condition[];
  readonly requestTests: readonly RequestTest[];
  readonly skipsBasePath: boolean;
  readonly skipsLocale: boolean;
}

type ParsedHeaderRule = RuleSelector & Pick<HeaderRule, "directives" | "overrides">;
type ParsedRedirectRule = RuleSelector & Omit<RedirectRule, keyof HostRule>;

export interface RuleLists {
  readonly headers?: readonly ParsedHeaderRule[];
  readonly redirects?: readonly ParsedRedirectRule[];
}

interface RuleListConfig extends RuleLists {
  readonly problems: readonly Problem[];
  compileSource(source: string, rule: RuleSelector): PathMatcher;
}

/** `readConfig` returns undefined if the site has no such config. It need only read the list that `kind` names. */
export const createRuleListHost = (
  readConfig: (project: Project, site: ProviderSite, kind: keyof RuleLists) => Promise<RuleListConfig | undefined>,
): Host => ({
  async readHeaderRules(project, site) {
    const config = await readConfig(project, site, "headers");
    return config ? compileRules(config.headers ?? [], config, site.origin) : NO_HOST_RULES;
  },
  async readRedirectRules(project, site) {
    const config = await readConfig(project, site, "redirects");
    return config ? compileRules(config.redirects ?? [], config, site.origin) : NO_HOST_RULES;
  },
});

/** Reads the items of `list` in every branch. An item that only some branches contain gets their conditions. */
function readItems<Item extends { readonly conditions: readonly Condition[] }>(
  list: StaticValue,
  readItem: (item: StaticValue) => readonly Item[],
): Item[] {
  const addConditions = (items: readonly Item[], conditions: readonly Condition[]): Item[] =>
    items.map((item) => ({ ...item, conditions: [...conditions, ...item.conditions] }));
  const readAlternatives = (item: StaticValue): Item[] =>
    mapBranches(item, (value) => (value.isObject || value.isUnknown ? readItem(value) : [])).flatMap(
      ({ conditions, result = [] }) => addConditions(result, conditions),
    );
  return mapBranches(list, (value, items) =>
    value.isUnknown ? readItem(value) : items.flatMap(readAlternatives),
  ).flatMap(({ conditions, result = readItem(list.createUnknown("rules")) }) => addConditions(result, conditions));
}

function readSelector(rule: StaticValue): RuleSelector {
  const keys = rule.getKeys();
  const sourceKey = ["regex", "src", "glob"].find((key) => keys.includes(key)) ?? "source";
  const source = rule.get(sourceKey);
  const readTests = (key: "has" | "missing"): RequestTest[] => {
    const list = rule.get(key);
    return (list.isAbsent ? [] : list.isComplete ? list.getItems() : [list]).map((test) => ({
      type: test.get("type").text,
      value: test.get("value").text,
      condition: createCondition(test.span, key === "has"),
    }));
  };
  return {
    source: source.text,
    isRegex: sourceKey === "regex" || sourceKey === "src",
    conditions: source.text === undefined ? [createCondition(source.span)] : [],
    requestTests: rule.isObject ? [...readTests("has"), ...readTests("missing")] : [],
    skipsBasePath: rule.get("basePath").toPlainValue() === false,
    skipsLocale: rule.get("locale").toPlainValue() === false,
  };
}

export const readHeaderList = (list: StaticValue): ParsedHeaderRule[] =>
  readItems(list, (rule) => {
    const headers = rule.get("headers");
    // Vercel's `routes` give headers as one object.
    const values = headers.isObject
      ? headers
          .getKeys()
          .filter(isRobotsHeaderName)
          .map((name) => readHeaderValue(headers.get(name)))
      : readItems(headers, readHeaderEntry);
    if (values.length === 0) return [];
    const selector = readSelector(rule);
    return values.map((value) => ({
      ...selector,
      ...value,
      conditions: [...selector.conditions, ...value.conditions],
    }));
  });

type HeaderValue = Pick<ParsedHeaderRule, "directives" | "overrides" | "conditions">;

const readHeaderValue = (value: StaticValue): HeaderValue => ({
  directives: readTextDirectives(value, "header"),
  overrides: "earlier",
  conditions: [],
});

function readHeaderEntry(entry: StaticValue): HeaderValue[] {
  const name = entry.get("key").text;
  if (name === undefined)
    return [{ directives: createUnknownDirectives(entry, "header"), overrides: "none", conditions: [] }];
  return isRobotsHeaderName(name) ? [readHeaderValue(entry.get("value"))] : [];
}

export const readRedirectList = (
  list: StaticValue,
  kind: RedirectRule["kind"],
  overridesFiles = kind === "redirect",
): ParsedRedirectRule[] =>
  readItems(list, (rule) => [
    {
      ...readSelector(rule),
      kind,
      overridesFiles,
      destination: rule.get("destination").text,
      span: rule.get("source").span,
    },
  ]);

/** Reads `redirects` and `rewrites`. */
export const readRedirectLists = (config: StaticValue): ParsedRedirectRule[] => [
  ...readRedirectList(config.get("redirects"), "redirect"),
  ...readRedirectList(config.get("rewrites"), "rewrite"),
];

/** Compiles the rules that can apply to a crawler's request to `origin`. */
function compileRules<Rule extends RuleSelector>(
  parsedRules: readonly Rule[],
  { compileSource, problems }: RuleListConfig,
  origin: string | undefined,
): HostRules<Rule & HostRule & Pick<HeaderRule, "pattern">> {
  const rules = parsedRules.flatMap((rule) => {
    const { source, isRegex } = rule;
    const results = rule.requestTests.map((test) =>
      toRuleConditions(evaluateRequestTest(test, origin), test.condition),
    );
    if (results.includes(undefined)) return [];
    const matchesPath: PathMatcher =
      source === undefined
        ? () => true
        : isRegex
          ? createLazyMatcher(() => new RegExp(`^(?:${source.replaceAll("(?P<", "(?<")})$`))
          : compileSource(source, rule);
    const conditions = [...rule.conditions, ...results.flatMap((result) => result ?? [])];
    return { ...rule, pattern: source ?? "", matchesPath, conditions };
  });
  return { rules, problems };
}

/** Whether a crawler's request passes the test. It has no cookie and no query, and its other headers are unknown. */
function evaluateRequestTest({ type, value, condition }: RequestTest, origin: string | undefined): boolean | undefined {
  if (type === "cookie" || type === "query") return !condition.value;
  if (type !== "host" || value === undefined) return undefined;
  const matchesHost = createLazyMatcher(() => new RegExp(`^(?:${value})$`, "i"));
  // A config may name the site's origin with or without `www.`, which must not make production look like a preview.
  const matchesEitherForm = (host: string): boolean =>
    [host, `www.${host}`, host.replace(/^www\./, "")].some(matchesHost);
  const isMatch = matchesProductionHost(value, condition.value ? matchesHost : matchesEitherForm, origin);
  return isMatch === undefined ? undefined : isMatch === condition.value;
}
