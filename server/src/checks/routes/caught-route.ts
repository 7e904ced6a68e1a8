import type { Route } from "../../frameworks/framework.ts";
import type { CrawlerMatcher } from "../../robots/matching/crawler-matcher.ts";
import type { Rule } from "../../robots/matching/groups.ts";
import { createWildcardPattern, matchesPattern } from "../../robots/matching/pattern.ts";
import { isCatchAll } from "../../site/urls/route-pattern.ts";
import { memoizeByObject } from "../../util/memo.ts";
import { Budget } from "../../util/task.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";
import { checkEachRule } from "../each-rule.ts";
import { isDefinitelyAllowed } from "../verdicts.ts";
import { createNarrowingFix, formatNarrowingRemedy } from "./caught-sibling.ts";
import { KnownPages } from "./known-pages.ts";
import { filterDecidedByRule } from "./rule-target.ts";

/**
 * Captures the last segment of an unanchored rule, if it is short enough to start other words. Without a wildcard a
 * rule reaches only one position, so the word must be shorter.
 */
const SHORT_LAST_SEGMENT = /(?:\*.*\/([a-z]{2,7})|^[^*]*\/([a-z]{3,4}))\**$/;
/** No name or title starts like these. */
const TECHNICAL_WORD = /^(?:api|ajax|cgi|css|js|json|rss|xml|tmp|oauth|log(?:in|out)|sign(?:in|up|out))$/;
/** The name of a parameter whose values are numbers, codes or a fixed set. */
const NON_TEXT_PARAMETER =
  /(?:^|_)(?:u?u?id\w{0,3}|pk|page|year|month|day|date|token|key|hash|code|num(?:ber)?|version|locale|lang(?:uage)?|format|action|type|kind|state|status|provider|server|host|arg\d+)$|[a-z]Id$/;
const PARAMETER = /:([A-Za-z_]\w*)[?+*]?/g;
const SAMPLE_VALUE = "example";
/** Each examined rule costs a pass over the dynamic routes. */
const MAX_RULE_COUNT = 100;

export const caughtRoute: FileCheck = {
  code: "caught-route",
  severity: "information",
  doc: {
    what: "Finds a `Disallow` for one route that also blocks the pages of a dynamic route whose name or slug starts with the same short word.",
    why: "A rule matches every path that starts with it, and `*` also matches slashes. So `/*/edit`, meant for `/posts/:id/edit`, also blocks `/blog/editorial`.",
    files: {
      "config/routes.rb":
        'Rails.application.routes.draw do\n  resources :posts\n  get "blog/:slug", to: "blog#show"\nend',
    },
    badPath: "public/robots.txt",
    bad: "User-agent: *\nDisallow: /*/edit",
    good: "User-agent: *\nDisallow: /*/edit/\nDisallow: /*/edit$",
  },
  *checkFile(context) {
    const { site } = context;
    if (!site?.patterns.length) return;
    const pages = yield* KnownPages.forSite(site);
    const budget = new Budget(MAX_RULE_COUNT);
    yield* checkEachRule(context, (rule, text, getMatcher) => {
      const [, wildcardWord, word = wildcardWord] = SHORT_LAST_SEGMENT.exec(rule.pattern.text) ?? [];
      if (rule.allow || !word || TECHNICAL_WORD.test(word) || !budget.spend()) return;
      const name = text.replace(/\*+$/, "");
      // Without a route of that name, the rule must be meant for the parameter's values.
      if (!hasNamedRoute(pages, name) && !(wildcardWord && hasNamedRoute(pages, `/${word}`))) return;
      const caught = findCaughtPage(listTextParameters(site.patterns), word, rule, getMatcher());
      return (
        caught && {
          message: `This also blocks each page of ${quoteText(caught.route)} whose name starts with ${quoteText(word)}, such as ${quoteText(caught.path)}. ${formatNarrowingRemedy(name)}`,
          createFixes: (edit) => [createNarrowingFix(name, edit)],
        }
      );
    });
  },
};

const hasNamedRoute = (pages: KnownPages, name: string): boolean =>
  [`${name}$`, `${name}/`]
    .map((text) => createWildcardPattern(text))
    .some((pattern) => pages.findMatches(pattern).length > 0 || pages.matchesNonPageUrl(pattern));

/** A parameter that starts the last segment and takes any text. `before` and `after` are the rest of a sample path. */
interface TextParameter {
  readonly route: string;
  readonly before: string;
  readonly after: string;
}

/** The shortest routes come first, as they make the clearest examples. */
const listTextParameters = memoizeByObject((routes: readonly Route[]): TextParameter[] =>
  routes
    .filter(({ kind, url }) => kind === "page" && !isCatchAll(url))
    .flatMap(({ url, restrictedParameters }) => {
      const isText = (name: string): boolean => !NON_TEXT_PARAMETER.test(name) && !restrictedParameters?.includes(name);
      const fillParameters = (text: string): string =>
        text.replace(PARAMETER, (_, name) => (isText(name) ? SAMPLE_VALUE : "1"));
      return [...url.matchAll(PARAMETER)]
        .filter(({ 1: name = "", index }) => url[index - 1] === "/" && !/\/./.test(url.slice(index)) && isText(name))
        .map(({ 0: placeholder, index }) => ({
          route: url,
          before: fillParameters(url.slice(0, index)),
          after: fillParameters(url.slice(index + placeholder.length)),
        }));
    })
    .sort((a, b) => a.route.split("/").length - b.route.split("/").length),
);

/** Finds a page that `rule` blocks only because a parameter starts with `word`. */
function findCaughtPage(
  parameters: readonly TextParameter[],
  word: string,
  rule: Rule,
  matcher: CrawlerMatcher,
): { route: string; path: string } | undefined {
  for (const { route, before, after } of parameters) {
    const path = `${before}${word}-${SAMPLE_VALUE}${after}`;
    if (!matchesPattern(rule.pattern, path) || filterDecidedByRule({ rule, matcher }, [path]).length === 0) continue;
    if (isDefinitelyAllowed(matcher.getVerdict(before + SAMPLE_VALUE + after))) return { route, path };
  }
  return undefined;
}
