import { provideAstroLayoutDirectives } from "../frameworks/astro/layout-directives.ts";
import type { DirectiveProvider } from "../frameworks/directive-provider.ts";
import { provideDjangoLayoutDirectives } from "../frameworks/django/layout-directives.ts";
import { provideDocusaurusDirectives } from "../frameworks/docusaurus/directives.ts";
import { provideEleventyLayoutDirectives } from "../frameworks/eleventy/layout-directives.ts";
import { provideGatsbyLayoutDirectives } from "../frameworks/gatsby/layout-directives.ts";
import { provideHugoLayoutDirectives } from "../frameworks/hugo/layout-directives.ts";
import { provideJekyllLayoutDirectives } from "../frameworks/jekyll/layout-directives.ts";
import { provideLaravelLayoutDirectives } from "../frameworks/laravel/layout-directives.ts";
import { provideNextDirectives } from "../frameworks/next/directives.ts";
import { provideNextLayoutDirectives } from "../frameworks/next/layout-directives.ts";
import { provideNuxtHeadDirectives } from "../frameworks/nuxt/head-directives.ts";
import { provideNuxtRouteRuleDirectives } from "../frameworks/nuxt/route-rule-directives.ts";
import { provideNuxtTemplateDirectives } from "../frameworks/nuxt/template-directives.ts";
import { provideRailsLayoutDirectives } from "../frameworks/rails/layout-directives.ts";
import { provideReactRouterDirectives } from "../frameworks/react-router/directives.ts";
import { provideReactRouterLayoutDirectives } from "../frameworks/react-router/layout-directives.ts";
import {
  provideSinglePageDirectives,
  provideSinglePageScriptDirectives,
} from "../frameworks/single-page-directives.ts";
import { provideSvelteKitDirectives } from "../frameworks/sveltekit-directives.ts";
import { provideHeaderDirectives } from "../hosting/header-directives.ts";
import { provideMiddlewareDirectives } from "../hosting/middleware-directives.ts";
import { provideHtmlDirectives } from "./html-directives.ts";
import { providePhpDirectives } from "./php-directives.ts";
import type { Site } from "./site.ts";

/** Every source of indexing directives. A URL has the directives of all of them. */
export const directiveProviders: readonly DirectiveProvider<Site>[] = [
  provideHtmlDirectives,
  provideNextDirectives,
  provideReactRouterDirectives,
  provideNuxtHeadDirectives,
  provideNuxtRouteRuleDirectives,
  provideDocusaurusDirectives,
  provideHugoLayoutDirectives,
  provideJekyllLayoutDirectives,
  provideEleventyLayoutDirectives,
  provideAstroLayoutDirectives,
  provideSvelteKitDirectives,
  provideNextLayoutDirectives,
  provideReactRouterLayoutDirectives,
  provideNuxtTemplateDirectives,
  provideGatsbyLayoutDirectives,
  provideSinglePageDirectives,
  provideSinglePageScriptDirectives,
  provideRailsLayoutDirectives,
  provideDjangoLayoutDirectives,
  provideLaravelLayoutDirectives,
  providePhpDirectives,
  provideHeaderDirectives,
  provideMiddlewareDirectives,
];
