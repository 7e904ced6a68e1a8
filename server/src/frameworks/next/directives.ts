import type { NoindexDirective } from "../../directives/noindex-directive.ts";
import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../evaluator/static-value.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import {
  collectDirectives,
  type Declaration,
  provideChainDirectives,
  readDeclaration,
  readFlagDirectives,
  readTextDirectives,
} from "../toolkit/directive-values.ts";
import { readAppRouterChains } from "./app-router.ts";
import { next } from "./index.ts";
import { getExportedMetadata } from "./metadata.ts";

/** Prefilter: matches a file that exports metadata, unless that is an object literal with no `robots` and no spread. */
const METADATA_CONTENT_PATTERN = new RegExp(
  [
    String.raw`^(?=[\s\S]*\bexport\b[^\n]*(?:\bm|\bgenerateM)etadata\b)[\s\S]*(?:\brobots\b|\.\.\.)`,
    String.raw`\bexport\s+(?:const|let|var)\s+(?:m|generateM)etadata\b[^=\n]*=\s*[^\s{]`,
    String.raw`\bgenerateMetadata\b[\s\S]*?\breturn\s+[^\s{(<]`,
    String.raw`\bexport\s*(?:(?:const|let|var)\s*)?\{[^}]*[mM]etadata\b|\bexport\s*\*`,
  ].join("|"),
);

/** https://nextjs.org/docs/app/api-reference/functions/generate-metadata#robots */
export const provideNextDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== next) return undefined;
  const chains = await readAppRouterChains(project, routes);
  return provideChainDirectives(project, chains, extractSegmentRobots, METADATA_CONTENT_PATTERN);
};

/** The innermost segment with a `robots` key replaces the whole value. */
const extractSegmentRobots = (module: StaticModule): Declaration =>
  readDeclaration(getExportedMetadata(module).get("robots"), "meta", (robots) => [
    ...readRobots(robots, "robots"),
    ...readGoogleBot(robots),
  ]);

// Most imports of a `generateMetadata` only compute values, such as the title, and cannot add a `robots` key.
extractSegmentRobots.isConclusive = (declaration: Declaration): boolean =>
  declaration.length > 0 && declaration.every(({ result }) => result === "inherit");

const readGoogleBot = (robots: StaticValue): NoindexDirective[] =>
  robots.isObject ? readRobots(robots.get("googleBot"), "googlebot") : [];

const readRobots = (robots: StaticValue, userAgent: string): NoindexDirective[] =>
  collectDirectives(robots, "meta", (value) =>
    value.isObject
      ? readFlagDirectives(value.get("index"), false, "meta", userAgent)
      : readTextDirectives(value, "meta", userAgent),
  );
