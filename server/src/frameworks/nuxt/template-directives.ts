import type { URI } from "vscode-uri";
import { createCondition } from "../../directives/conditions.ts";
import { hasRobotsMeta } from "../../directives/meta-pattern.ts";
import {
  createUnknownDirective,
  type NoindexDirective,
  restrictDirectives,
} from "../../directives/noindex-directive.ts";
import { parsePageDirectives } from "../../directives/page-metadata.ts";
import { readCodeText } from "../../evaluator/loader.ts";
import { getUriKey } from "../../util/uris.ts";
import { ignoreReadError, type QueryContext } from "../../workspace/query-context.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import { joinPaths, listMatchingPaths } from "../toolkit/project-paths.ts";
import { listNuxtLayers } from "./config.ts";
import { readNuxtChains } from "./head-directives.ts";
import { nuxt } from "./index.ts";

interface TemplateHead {
  /** The directives of the `<Meta>` tags. */
  readonly directives: readonly NoindexDirective[];
  /** Set if the file may set or replace the robots tag in any way. */
  readonly mention?: NoindexDirective;
}

async function readTemplateHead(files: QueryContext, file: URI): Promise<TemplateHead> {
  const source = (await ignoreReadError(files.memoize(readCodeText, file))) ?? "";
  const match = /\brobots["']?\s*[:,]|["']robots["']|noindex|useRobotsRule/i.exec(source);
  if (!match) return { directives: [] };
  const span = { file, source, start: match.index, end: match.index + match[0].length };
  // The page parser skips the content of a `<template>` element.
  const markup = source.replace(/(?<=<\/?)template\b/g, "fragment");
  const directives = hasRobotsMeta(source) ? await parsePageDirectives(markup, file) : [];
  const mayBeConditional = /\sv-(?:if|else|for)\b/.test(source.slice(0, span.start));
  return {
    directives: restrictDirectives(directives, mayBeConditional ? [createCondition(span)] : []),
    mention: createUnknownDirective(span, "meta"),
  };
}

/** Reads `<Meta>` in `app.vue`, layouts and pages. Code that Nuxt imports automatically may apply to any page. */
export const provideNuxtTemplateDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== nuxt) return undefined;
  const readHead = (path: string): Promise<TemplateHead> =>
    project.files.memoize(readTemplateHead, project.resolveUri(path));
  const sharedDirectives: NoindexDirective[] = [];
  for (const root of (await listNuxtLayers(project)).flatMap(({ sourceDirectories }) => sourceDirectories))
    for (const name of ["components", "composables", "middleware", "plugins"])
      for (const path of await listMatchingPaths(project, joinPaths(root, name), /\.(?:vue|[jt]sx?)$/)) {
        const { mention } = await readHead(path);
        if (mention) sharedDirectives.push(mention);
      }
  const directivesByPage = new Map<string, readonly NoindexDirective[]>();
  for (const [page, chain] of await readNuxtChains(project, routes)) {
    let directives: readonly NoindexDirective[] = [];
    for (const path of chain) {
      const head = await readHead(path);
      directives = [...restrictDirectives(directives, head.mention?.conditions ?? []), ...head.directives];
    }
    if (directives.length + sharedDirectives.length > 0)
      directivesByPage.set(getUriKey(project.resolveUri(page)), [...directives, ...sharedDirectives]);
  }
  return {
    kind: "meta",
    hasDirectives: directivesByPage.size > 0,
    getDirectives: ({ route }) => route && directivesByPage.get(getUriKey(route.source)),
  };
};
