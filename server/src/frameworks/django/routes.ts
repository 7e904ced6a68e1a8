import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { createRouteParameter, type RoutePath } from "../toolkit/route-path.ts";
import {
  type CallNode,
  type CodeNode,
  getDottedName,
  getStringLiteral,
  getStringLiterals,
  isLiteral,
  toNodeArray,
  UNKNOWN_NODE,
} from "../toolkit/server-routes/code-node.ts";
import { ServerRouteReader } from "../toolkit/server-routes/route-reader.ts";
import { DJANGO_PARAMETER, parseDjangoPath } from "../toolkit/server-routes/route-syntax.ts";
import { PythonModules } from "./modules.ts";
import { parsePython } from "./python.ts";
import { parseRegexPath, type RegexPath } from "./regex-path.ts";
import { findSettingsModules } from "./settings.ts";

export const readDjangoRoutes = (project: Project): Promise<Routes> =>
  new DjangoRouteReader(project, parsePython).read();

interface UrlScope {
  readonly prefix: RoutePath;
  readonly constraints: ReadonlyMap<string, string>;
  /** The `include` calls that are being read, to detect a cycle. */
  readonly includeStack: readonly CodeNode[];
}

const ENDPOINT_VIEW =
  /RedirectView\.as_view$|(?:^|[._])redirect$|views\.redirect_|Redirect(?:\.as_view)?$|Feed$|\.sitemaps\.|static\.serve$|\.require_POST$|LogoutView\.as_view$|Catalog\.as_view$/;
/** The pages of `django.contrib.auth.urls`. */
const AUTH_PATHS = [
  "login/",
  "password_change/",
  "password_change/done/",
  "password_reset/",
  "password_reset/done/",
  "reset/<uidb64>/<token>/",
  "reset/done/",
];
/** How many levels of decorators around a view, or of concatenations in a path, are read. */
const MAX_NESTING_DEPTH = 4;

/** https://docs.djangoproject.com/en/stable/topics/http/urls/ */
class DjangoRouteReader extends ServerRouteReader {
  private modules!: PythonModules;
  private settingsModule = "";
  /** Alternatives share their lists, so each is read once per prefix. */
  private readonly visitedPrefixes = new Map<CodeNode, Set<RoutePath>>();

  protected async readEntryPoints(): Promise<void> {
    const { roots, names } = await findSettingsModules(this.project);
    this.modules = new PythonModules(this.project, roots, (path) => this.loadFile(path));
    for (const name of names) {
      this.settingsModule = name;
      const urlconf = await this.findSetting("ROOT_URLCONF");
      if (!urlconf) continue;
      const middleware = toNodeArray((await this.findSetting("MIDDLEWARE")) ?? UNKNOWN_NODE);
      // The flatpages and redirects applications answer other URLs from the database.
      if (middleware.some((node) => /Fallback/.test(getStringLiteral(node) ?? ""))) this.routes.markIncomplete();
      return this.visitPatterns(urlconf, { prefix: "/", constraints: new Map(), includeStack: [] });
    }
  }

  private findSetting(name: string): Promise<CodeNode | undefined> {
    return this.modules.findValue(`${this.settingsModule}.${name}`);
  }

  /** `node` is a list of patterns, one pattern, or a module or its name. */
  private async visitPatterns(node: CodeNode, scope: UrlScope): Promise<void> {
    const prefixes = this.visitedPrefixes.get(node) ?? new Set();
    if (prefixes.has(scope.prefix) || !(await this.spendStep())) return;
    this.visitedPrefixes.set(node, prefixes.add(scope.prefix));
    if (node.kind === "call") return this.visitCall(node, scope);
    const name = getStringLiteral(node) ?? getDottedName(node);
    const children = node.kind === "list" ? node.items : node.kind === "operation" ? node.operands : undefined;
    // An operand that is a string is only part of a module's name.
    if (node.kind === "operation" && node.operands.some(getStringLiteral)) return this.routes.markIncomplete();
    for (const child of children ?? []) await this.visitPatterns(child, scope);
    if (children) return;
    const value = (await this.modules.findValue(`${name}.urlpatterns`)) ?? (await this.modules.findValue(name));
    return value ? this.visitPatterns(value, scope) : this.routes.markIncomplete();
  }

  private async visitCall(call: CallNode, scope: UrlScope): Promise<void> {
    const name = getCalleeName(call);
    if (/^(?:path|re_path|url)$/.test(name)) return this.visitPattern(call, name !== "path", scope);
    // These serve files only in development.
    if (name === "static" || name === "staticfiles_urlpatterns") return;
    if (name === "i18n_patterns") {
      for (const language of await this.listLanguagePrefixes(call)) {
        const constraints = new Map([...scope.constraints, ["language", ""]]);
        for (const node of call.args)
          await this.visitPatterns(node, { ...scope, prefix: scope.prefix + language, constraints });
      }
      return;
    }
    this.routes.markIncomplete();
    // A function that receives patterns, such as `format_suffix_patterns`, returns them with a decorator or a suffix.
    for (const node of call.args)
      if (node.kind === "list" || node.kind === "operation") await this.visitPatterns(node, scope);
  }

  private async listLanguagePrefixes({ options }: CallNode): Promise<RoutePath[]> {
    const languages = await this.findSetting("LANGUAGES");
    const codes = languages && getStringLiterals(...toNodeArray(languages).map((pair) => toNodeArray(pair)[0] ?? pair));
    const isDefaultBare = isLiteral(options.get("prefix_default_language"), false);
    const defaultCode = getStringLiteral(await this.findSetting("LANGUAGE_CODE")) ?? "en-us";
    const isDefault = (code: string): boolean =>
      code === defaultCode || (!codes?.includes(defaultCode) && defaultCode.startsWith(`${code}-`));
    const prefixes = codes?.filter((code) => !(isDefaultBare && isDefault(code))) ?? [createRouteParameter("language")];
    return [...(isDefaultBare ? [""] : []), ...prefixes.map((code) => `${code}/`)];
  }

  private async visitPattern(call: CallNode, isRegex: boolean, outer: UrlScope): Promise<void> {
    let route = call.args[0] ?? call.options.get("route");
    const view = call.args[1] ?? call.options.get("view") ?? UNKNOWN_NODE;
    if (route?.kind === "call" && /^(?:u?gettext(?:_lazy)?|_)$/.test(getCalleeName(route))) {
      // Each translation is another URL.
      this.routes.markIncomplete();
      route = route.args[0];
    }
    if (route?.kind !== "literal") this.routes.markIncomplete();
    const text = route && getTextWithoutBasePath(route);
    const pattern = text === undefined ? undefined : isRegex ? parseRegexPath(text) : parseConverterPath(text);
    if (!pattern) return this.routes.markIncomplete();
    const constraints = new Map([...outer.constraints, ...pattern.constraints]);
    for (const variant of pattern.variants) {
      // No link has the doubled slash that a leading `/?` permits.
      if (pattern.variants.length > 1 && (outer.prefix + variant).includes("//")) continue;
      const scope = { ...outer, prefix: outer.prefix + variant, constraints };
      if (await this.visitIncluded(view, call, scope)) continue;
      if (!pattern.isAnchored) this.routes.markIncomplete();
      const calls = listViewCalls(view, MAX_NESTING_DEPTH);
      const findOption = (key: string): string | undefined =>
        calls.map((node) => getStringLiteral(node.kind === "call" ? node.options.get(key) : undefined)).find(Boolean);
      const isEndpoint =
        calls.some((node) => ENDPOINT_VIEW.test(getViewName(node))) ||
        !/html/.test(findOption("content_type") ?? "html");
      this.addRoutes([scope.prefix], call, {
        kind: isEndpoint ? "endpoint" : undefined,
        constraints,
        view: findOption("template_name"),
      });
    }
  }

  /** Returns false if `view` is a view, and not more patterns. */
  private async visitIncluded(view: CodeNode, call: CallNode, scope: UrlScope): Promise<boolean> {
    const name = getDottedName(view);
    if (/\.(?:urls|get_urls\.)$/.test(name)) {
      // An admin site or an API, whose other URLs depend on what is registered with it.
      if (/admin|site\.urls$/i.test(name)) this.addRoutes([scope.prefix], call);
      this.routes.markIncomplete();
      return true;
    }
    const isInclude = view.kind === "call" && /include$/.test(getCalleeName(view));
    if (!isInclude && view.kind !== "list") return false;
    let patterns = (isInclude ? view.args.at(/^include$/.test(getCalleeName(view)) ? 0 : -1) : view) ?? UNKNOWN_NODE;
    // A tuple of patterns and a namespace.
    if (patterns.kind === "list" && getStringLiteral(patterns.items[1]) && patterns.items.at(-1) !== UNKNOWN_NODE)
      patterns = patterns.items[0] as CodeNode;
    if (getStringLiteral(patterns) === "django.contrib.auth.urls")
      this.addRoutes(
        AUTH_PATHS.map((path) => scope.prefix + parseDjangoPath(path)),
        call,
      );
    else if (scope.includeStack.includes(view)) this.routes.markIncomplete();
    else await this.visitPatterns(patterns, { ...scope, includeStack: [...scope.includeStack, view] });
    return true;
  }
}

/** The text of `node`, taking a prefix that is empty unless a condition sets it to be empty. */
function getTextWithoutBasePath(node: CodeNode, depth = 0): string | undefined {
  if (node.kind === "list") return getStringLiteral(node.items[0]) === "" ? "" : undefined;
  if (node.kind !== "operation" || node.operator !== "+" || depth > MAX_NESTING_DEPTH) return getStringLiteral(node);
  const parts = node.operands.map((operand) => getTextWithoutBasePath(operand, depth + 1));
  return parts.includes(undefined) ? undefined : parts.join("");
}

const getViewName = (node: CodeNode): string => getDottedName(node.kind === "call" ? node.receiver : node);
const getCalleeName = (call: CallNode): string => getViewName(call).replace(/^.*\./, "");

/** `view`, and the decorators and views inside it. */
function listViewCalls(view: CodeNode, depth: number): CodeNode[] {
  const inner = view.kind === "function" ? view.body : view.kind === "call" ? view.args[0] : undefined;
  return [view, ...(inner && depth > 0 ? listViewCalls(inner, depth - 1) : [])];
}

function parseConverterPath(text: string): RegexPath {
  const restricted = [...text.matchAll(DJANGO_PARAMETER)].filter(
    ([, converter = "str"]) => !/str|slug|path/.test(converter),
  );
  return {
    variants: [parseDjangoPath(text)],
    constraints: new Map(restricted.map(([, , name = ""]) => [name, ""])),
    isAnchored: true,
  };
}
