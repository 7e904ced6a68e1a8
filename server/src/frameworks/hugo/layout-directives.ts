import { createPartialRecord, type TemplateContext } from "../../evaluator/template/context.ts";
import type { DirectiveProvider } from "../directive-provider.ts";
import type { PageContent } from "../framework.ts";
import { UNKNOWN } from "../toolkit/data.ts";
import type { PageValues } from "../toolkit/layouts/page-groups.ts";
import {
  findHeadHooks,
  type LayoutChain,
  listTemplatePaths,
  provideTemplateDirectives,
} from "../toolkit/layouts/template-directives.ts";
import { getAncestorDirectories } from "../toolkit/project-paths.ts";
import { restoreYamlTypes } from "../toolkit/yaml.ts";
import { getHugoLanguages, getHugoLayoutDirectories, getHugoThemeLayoutDirectories, readHugoConfig } from "./config.ts";
import { hugo } from "./index.ts";
import { createHugoTemplateContext } from "./template-context.ts";

/** The template names of each page kind, by precedence. They include those from before Hugo 0.146. */
const NAMES_BY_KIND: Readonly<Record<string, readonly string[]>> = {
  home: ["home", "index", "list"],
  section: ["section", "list"],
  taxonomy: ["terms", "taxonomy", "list"],
  term: ["term", "list"],
  page: ["page", "single"],
};

/** https://gohugo.io/templates/lookup-order/ */
export const provideHugoLayoutDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== hugo) return undefined;
  const config = await readHugoConfig(project, "core");
  const themeDirectories = getHugoThemeLayoutDirectories(config.data);
  const roots = getHugoLayoutDirectories(config.data);
  const paths = await listTemplatePaths(project, roots);
  const pathSet = new Set(paths);
  const hasExternalTemplates =
    config.problems.length > 0 || themeDirectories.some((root) => !paths.some((path) => path.startsWith(`${root}/`)));
  const layoutDirectories = new Set(
    roots.flatMap((root) =>
      paths.flatMap((path) => (path.startsWith(`${root}/`) ? getAncestorDirectories(path.slice(root.length + 1)) : [])),
    ),
  );
  const contexts = new Map(
    getHugoLanguages(config.data).map((language): [string, TemplateContext] => {
      const context = createHugoTemplateContext(project, config, language);
      const resolveInclude: TemplateContext["resolveInclude"] = async (name, importer) =>
        pathSet.has(name) ? project.resolveUri(name) : context.resolveInclude?.(name, importer);
      return [language.code, { ...context, resolveInclude }];
    }),
  );
  const allowsHtml = config.data.get("markup", "goldmark", "renderer", "unsafe").flag;

  const chainsByTemplates = new Map<string, LayoutChain>();

  /** Sections that have the same templates share a chain, and are rendered together. */
  function findChain(
    kind: string,
    language: string,
    layout: string,
    directories: string[],
    section: string,
  ): LayoutChain {
    const findPath = (stems: string[]): string | undefined =>
      stems
        .flatMap((stem) => [`${stem}.${language}.html`, `${stem}.html.html`, `${stem}.html`])
        .flatMap((name) => roots.map((root) => `${root}/${name}`))
        .find((path) => pathSet.has(path));
    const combine = (names: readonly string[]): string[] =>
      [...directories, "_default/", ""].flatMap((directory) => names.map((name) => directory + name));
    const names = NAMES_BY_KIND[kind] ?? [];
    const customNames = layout ? [layout] : [];
    const path = findPath([
      ...combine(customNames),
      ...(kind === "section" ? [`${section}/${section}`, `section/${section}`] : []),
      ...combine([...names, "all"]),
    ]);
    const basePath = findPath(
      combine([...[...customNames, ...names].flatMap((name) => [`baseof.${name}`, `${name}-baseof`]), "baseof"]),
    );
    const context = contexts.get(language) ?? { dialect: "go" };
    const isComplete = path !== undefined && (basePath !== undefined || !hasExternalTemplates);
    const themePaths = basePath ? [basePath] : findHeadHooks(paths);
    const key = [language, path, basePath].join("\n");
    const chain = chainsByTemplates.get(key) ?? {
      paths: [...(path ? [path] : []), ...(!isComplete && hasExternalTemplates ? themePaths : [])],
      basePath,
      isComplete,
      context,
      createVariables: (values) => ({ ...context.variables, page: createPageVariable(values) }),
    };
    chainsByTemplates.set(key, chain);
    return chain;
  }

  const chains = new Map<string, LayoutChain>();
  return provideTemplateDirectives(project, routes, {
    paths,
    hasExternalTemplates,
    findPage({ url, source, content }) {
      const { kind = "page", language = "", path, data } = content as PageContent;
      const [first = "", ...rest] = path.split("/");
      const section = kind === "page" && rest.length === 0 ? "" : first;
      const type = data.get("type").text ?? (section || "page");
      const layout = data.get("layout").text ?? "";
      const directories = getAncestorDirectories(`${[type, ...rest].join("/")}/`)
        .filter((directory) => directory && layoutDirectories.has(directory))
        .reverse();
      const key = [kind, language, layout, section, ...directories].join("\n");
      const chain = chains.get(key) ?? findChain(kind, language, layout, directories, section);
      chains.set(key, chain);
      const values = {
        ...restoreYamlTypes(data, "core"),
        ...restoreYamlTypes(data.get("params"), "core"),
        Kind: kind,
        IsHome: kind === "home",
        IsPage: kind === "page",
        IsNode: kind !== "page",
        IsSection: kind === "section",
        Section: section,
        Type: type,
        Layout: layout,
        RelPermalink: url,
        Title: data.get("title").text ?? UNKNOWN,
        Draft: data.get("draft").flag ?? false,
        Sitemap: createPartialRecord({ Disable: data.get("sitemap", "disable").flag ?? false }),
      };
      // Without `unsafe`, Hugo omits the HTML in Markdown.
      return { chain, values, bodyDialect: allowsHtml || /\.html?$/.test(source.path) ? "placeholders" : undefined };
    },
  });
};

/** A parameter's name is in lower case, and a method's is not. */
function createPageVariable(values: PageValues): object {
  const { parameters = [], methods = [] } = Object.groupBy(Object.entries(values), ([name]) =>
    /^[A-Z]/.test(name) ? "methods" : "parameters",
  );
  const page = createPartialRecord({ ...Object.fromEntries(methods), Params: Object.fromEntries(parameters) });
  return { ...page, Page: page };
}
