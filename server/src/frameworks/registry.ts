import type { URI } from "vscode-uri";
import { angular } from "./angular/index.ts";
import { astro } from "./astro/index.ts";
import { drupal, shopify, wordPress } from "./cms.ts";
import { createReactApp } from "./create-react-app.ts";
import { django } from "./django/index.ts";
import { docusaurus } from "./docusaurus/index.ts";
import { eleventy } from "./eleventy/index.ts";
import { flask } from "./flask.ts";
import type { Framework } from "./framework.ts";
import { gatsby } from "./gatsby/index.ts";
import { hexo } from "./hexo.ts";
import { hugo } from "./hugo/index.ts";
import { jekyll } from "./jekyll/index.ts";
import { laravel } from "./laravel/index.ts";
import { mkDocs } from "./mkdocs/index.ts";
import { next } from "./next/index.ts";
import { nuxt } from "./nuxt/index.ts";
import type { Project } from "./project.ts";
import { rails } from "./rails/index.ts";
import { reactRouter } from "./react-router/index.ts";
import { svelteKit } from "./sveltekit.ts";
import { tanStackStart } from "./tanstack-start/index.ts";
import type { ConventionalGenerator } from "./toolkit/generators/generator.ts";
import { CODE_FILE } from "./toolkit/source-code.ts";
import { vite } from "./vite.ts";
import { vitePress } from "./vitepress.ts";
import { vueCli } from "./vue-cli.ts";
import { zola } from "./zola.ts";

/**
 * In detection order: the first match wins. Zola shares a config file name with Hugo, and Hexo with Jekyll, so the
 * stricter of each pair comes first. Bundlers come last, because the other frameworks use them.
 */
export const frameworks: readonly Framework[] = [
  next,
  astro,
  nuxt,
  svelteKit,
  reactRouter,
  tanStackStart,
  gatsby,
  angular,
  eleventy,
  docusaurus,
  vitePress,
  zola,
  hugo,
  hexo,
  jekyll,
  mkDocs,
  rails,
  laravel,
  django,
  flask,
  wordPress,
  drupal,
  shopify,
  createReactApp,
  vueCli,
  vite,
];

export async function detectFramework(project: Project): Promise<Framework | undefined> {
  for (const framework of frameworks) if (await framework.isUsedBy(project)) return framework;
  return undefined;
}

/** Returns `path` without its extension, or undefined if it is not a JavaScript or TypeScript file. */
export const getCodeFileStem = (path: string): string | undefined =>
  CODE_FILE.test(path) ? path.replace(CODE_FILE, "") : undefined;

const conventionalPaths = frameworks
  .flatMap(({ generators = [] }) => generators)
  .flatMap((generator) => generator.paths.map((path) => ({ suffix: `/${path}`, generator })));

/** Finds the generator that has `file` at one of its conventional paths. The file need not be in a project. */
export function findGeneratorByPath({ path }: Pick<URI, "path">): ConventionalGenerator | undefined {
  const stem = getCodeFileStem(path);
  return stem === undefined ? undefined : conventionalPaths.find(({ suffix }) => stem.endsWith(suffix))?.generator;
}

/** Like `findGeneratorByPath`, but also accepts a `robots.ts` in any directory, as the user may name one. */
export const guessGenerator = (file: URI): ConventionalGenerator | undefined =>
  findGeneratorByPath(file.with({ path: file.path.replace(/\/(?=robots\.\w+$)/, "/app/") })) ??
  findGeneratorByPath(file);
