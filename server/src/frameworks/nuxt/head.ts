import { createCondition } from "../../directives/conditions.ts";
import type { NoindexDirective } from "../../directives/noindex-directive.ts";
import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticCall, StaticValue } from "../../evaluator/static-value.ts";
import {
  type Declaration,
  INHERITED,
  readDeclaration,
  readFlagDirectives,
  readMetaDescriptor,
  readTextDirectives,
} from "../toolkit/directive-values.ts";
import { findPageMeta } from "./overrides.ts";
/** Undefined if no known call sets the tag, since the file mentions it and may set it in another way. */
export function extractNuxtComponentHead(module: StaticModule): Declaration | undefined {
  const [call, declaration] =
    module
      .getCalls()
      .map((candidate) => [candidate, readHeadCall(candidate)] as const)
      .findLast(([, branches]) => branches.some(({ result }) => result !== "inherit")) ?? [];
  if (!call || !declaration) return findPageMeta(module)?.getKeys().includes("robots") ? INHERITED : undefined;
  if (call.isCertain) return declaration;
  const condition = createCondition(call.span);
  return [
    ...declaration.map(({ conditions, result }) => ({ conditions: [condition, ...conditions], result })),
    { conditions: [{ ...condition, value: false }], result: "inherit" },
  ];
}

function readHeadCall({ name, args: [input] }: StaticCall): Declaration {
  if (input && /^use(?:Server)?Head(?:Safe)?$/.test(name)) return readNuxtHead(resolveGetter(input));
  if (!input || !/^use(?:(?:Server)?SeoMeta|RobotsRule)$/.test(name)) return INHERITED;
  const robots = resolveGetter(name === "useRobotsRule" ? input : input.get("robots"));
  return readDeclaration(robots, "meta", (value) => readNuxtRobotsValue(value, "meta"));
}

/** Unwraps `() => value` and `computed(() => value)`. */
function resolveGetter(value: StaticValue): StaticValue {
  const getter = value.origin?.name === "computed" ? value.origin.args[0] : value;
  return getter?.isFunction ? getter.call() : value;
}

export const readNuxtHead = (head: StaticValue): Declaration =>
  readDeclaration(head.get("meta"), "meta", (_, items) => {
    const robotsTags = items.map(readMetaDescriptor).filter((directives) => directives !== undefined);
    return robotsTags.length > 0 ? robotsTags.flat() : "inherit";
  });

/** Reads a string, a boolean, or an object such as `{ index: false }` or `{ noindex: true }`. */
export function readNuxtRobotsValue(value: StaticValue, kind: NoindexDirective["kind"]): NoindexDirective[] {
  if (value.isText) return readTextDirectives(value, kind);
  if (!value.isObject) return readFlagDirectives(value, false, kind);
  if (!value.get("rule").isAbsent) return readTextDirectives(value.get("rule"), kind);
  return [
    ...["index", "indexable"].flatMap((key) => readFlagDirectives(value.get(key), false, kind)),
    ...["noindex", "none"].flatMap((key) => readFlagDirectives(value.get(key), true, kind)),
  ];
}
