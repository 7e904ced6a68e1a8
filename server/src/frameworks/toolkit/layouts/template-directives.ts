import type { URI } from "vscode-uri";
import { findIncludedStems, getReferenceStem, type MarkupSummary } from "../../../directives/markup-summary.ts";
import { hasRobotsMeta } from "../../../directives/meta-pattern.ts";
import type { NoindexDirective } from "../../../directives/noindex-directive.ts";
import { findRenderedDirectives } from "../../../directives/rendered-tags.ts";
import { readCodeText } from "../../../evaluator/loader.ts";
import type { TemplateContext } from "../../../evaluator/template/context.ts";
import type { DialectName } from "../../../evaluator/template/dialects.ts";
import { createSharedRenderer, readParsedTemplate } from "../../../evaluator/template/render.ts";
import { type ParsedTemplate, parseTemplate } from "../../../evaluator/template/tree.ts";
import { appendToGroup } from "../../../util/groups.ts";
import { getLineIndex } from "../../../util/line-references.ts";
import { memoizeByObject } from "../../../util/memo.ts";
import type { Hole } from "../../../util/text-fragments.ts";
import { getRelativePath, getUriKey } from "../../../util/uris.ts";
import { ignoreReadError, type QueryContext } from "../../../workspace/query-context.ts";
import type { ProvidedDirectives } from "../../directive-provider.ts";
import type { Route } from "../../framework.ts";
import type { Project } from "../../project.ts";
import { createUnusedFileProblem } from "../data-file.ts";
import { isMarkdown, maskMarkdownCode } from "../front-matter.ts";
import { iterateTimeSliced, listProjectFiles } from "../project-paths.ts";
import { type GroupedPage, PageDirectiveTable, type PageValues, UNREAD_CONDITION } from "./page-groups.ts";
import { findTagSources } from "./tag-sources.ts";

/** The templates that render a page. The pages that share this object are rendered together. */
export interface LayoutChain {
  /** Project-relative. Each is assumed to print the content of the previous one. */
  readonly paths: readonly string[];
  /** False if a part of the chain is outside the project, or is in a language that is not evaluated. */
  readonly isComplete: boolean;
  readonly context: TemplateContext;
  /** A template that each of `paths` extends without naming it, as with Hugo's `baseof.html`. */
  readonly basePath?: string;
  createVariables?(values: PageValues): TemplateContext["variables"];
}

export interface TemplatePage {
  readonly chain: LayoutChain;
  readonly values: PageValues;
  /** How the page's own text is rendered. Undefined if it does not reach the output as markup. */
  readonly bodyDialect?: DialectName;
}

/** A framework's rules for finding the templates of a page. */
export interface TemplateSite {
  /** The paths of all layouts and includes in the project. */
  readonly paths: readonly string[];
  /** Whether a theme outside the project supplies more templates. */
  readonly hasExternalTemplates?: boolean;
  /** Not called if no template has a robots META tag. */
  findPage(route: Route): Promise<TemplatePage | undefined> | TemplatePage | undefined;
}

const TEMPLATE_NAME =
  /\.(?:html?|liquid|njk|md|hbs|mustache|ejs|erb|php|phtml|inc|webc|pug|haml|slim|vto|[cm]?[jt]sx?)$/;
/** The includes that themes let a site override, in order to add to the `<head>` of every page. */
const HEAD_HOOK =
  /(?:partials|_includes)\/(?:hooks\/)?(?:head|head[-_/](?:custom|end)|(?:custom|extend|extended|extra)[-_]head)\.html$/;
const INCLUDE_CODE = /^(?:\W*(?:include\w*|extends|render|require\w*|template)|.*\bpartial\w*)\b/s;
/** Hugo's embedded templates, none of which has a robots META tag. */
const EMBEDDED_TEMPLATE = /"(?:_internal\/|(?:opengraph|schema|twitter_cards|google_analytics|disqus|pagination)\b)/;
const OPAQUE_BLOCK = /^\{%-?\s*(?:filter|apply|call|spaceless|embed)\b/;

export async function listTemplatePaths(project: Project, directories: readonly string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const directory of new Set(directories))
    for (const path of await listProjectFiles(project, directory))
      if (TEMPLATE_NAME.test(path)) paths.push(`${directory}/${path}`);
  return paths;
}

/** Finds the includes that a theme outside the project renders in the `<head>` of its layouts. */
export const findHeadHooks = (paths: readonly string[]): string[] => paths.filter((path) => HEAD_HOOK.test(path));

interface TemplateSummary extends MarkupSummary {
  /** The names of the macros and captures that a tag may be in. */
  readonly definedNames: readonly string[];
}

async function readTemplateSummary(files: QueryContext, file: URI): Promise<TemplateSummary> {
  const text = await ignoreReadError(files.memoize(readCodeText, file));
  // A template that cannot be read may have a tag.
  if (text === undefined) return { hasTag: true, references: [], definedNames: [] };
  // Pug, Haml and helper functions do not spell out `<meta`.
  const hasTag = hasRobotsMeta(text) || /noindex/i.test(text);
  const definitions = hasTag
    ? text.matchAll(/\{%-?\s*(?:macro|capture)\s+(\w+)(?:(?!\{%-?\s*end[mc])[\s\S])*?robots/g)
    : [];
  return {
    hasTag,
    references: findIncludedStems(text),
    definedNames: Array.from(definitions, ([, name]) => name as string),
  };
}

/** Renders the layouts of each page among `routes`, and reads the robots META tags of the result. */
export async function provideTemplateDirectives(
  project: Project,
  routes: readonly Route[],
  site: TemplateSite,
): Promise<ProvidedDirectives> {
  const { files } = project;
  const summaries = new Map<string, TemplateSummary>();
  for (const path of site.paths)
    summaries.set(path, await files.memoize(readTemplateSummary, project.resolveUri(path)));
  const sources = findTagSources(summaries, getReferenceStem);
  const pageRoutes = routes.filter(({ kind, content }) => kind === "page" && content);
  if (sources.size === 0 && !site.hasExternalTemplates && !pageRoutes.some(({ content }) => content?.body?.hasTag))
    return { kind: "meta", hasDirectives: false, getDirectives: ({ route }) => route?.content && [] };

  const table = new PageDirectiveTable();
  const sourceStems = new Set([...sources].map(getReferenceStem));
  const mayHideTag = createHoleClassifier(site, summaries, sourceStems);
  const templateKeys = new Set<string>();
  const getRenderer = memoizeByObject((context: TemplateContext) => {
    const unbalancedFiles = new Set<string>();
    const render = createSharedRenderer(files, project.directory, context, (template) => {
      templateKeys.add(getUriKey(template.file));
      if (!template.unbalancedTag) return;
      unbalancedFiles.add(template.file.toString());
      // The blocks of Ruby and PHP are only partly parsed, so such a file may be valid.
      if (!/^(?:script|blade)$/.test(template.dialect.syntax) || hasRobotsMeta(template.source))
        table.addProblem(createUnbalancedProblem(project, template));
    });
    return async (template: ParsedTemplate, variables = context.variables): Promise<NoindexDirective[]> => {
      const { fragments } = await render(template, variables);
      const directives = findRenderedDirectives(
        fragments,
        (hole) => unbalancedFiles.has(hole.span.file.toString()) || mayHideTag(hole),
      );
      // The extent of the blocks in such a file is not known.
      return directives.map((directive) =>
        unbalancedFiles.has(directive.uri) ? { ...directive, conditions: [UNREAD_CONDITION] } : directive,
      );
    };
  });
  const renderPages = (pages: readonly GroupedPage[], chain: LayoutChain, templates: readonly ParsedTemplate[]) =>
    table.renderGroup(pages, async (values) => {
      const directives: NoindexDirective[] = [];
      for (const template of templates)
        directives.push(...(await getRenderer(chain.context)(template, chain.createVariables?.(values))));
      return directives;
    });

  const pagesByChain = new Map<LayoutChain, GroupedPage[]>();
  const pagesWithMarkup: (GroupedPage & TemplatePage)[] = [];
  for await (const route of iterateTimeSliced(project, pageRoutes)) {
    const templatePage = await site.findPage(route);
    if (!templatePage) continue;
    const page = { ...templatePage, url: route.url, source: route.source };
    appendToGroup(pagesByChain, page.chain, page);
    const body = page.bodyDialect && route.content?.body;
    if (body?.hasTag || body?.references.some((stem) => sourceStems.has(stem))) pagesWithMarkup.push(page);
  }
  for (const [chain, pages] of pagesByChain) {
    // Such pages are unknown whatever their templates print.
    if (!chain.isComplete && ![...chain.paths, chain.basePath ?? ""].some((path) => sources.has(path))) {
      table.markIncomplete(pages);
      continue;
    }
    const { templates, isComplete } = await readChainTemplates(project, chain);
    await renderPages(pages, chain, templates);
    if (!isComplete) table.markIncomplete(pages);
  }
  for (const page of pagesWithMarkup) {
    const template = await ignoreReadError(files.memoize(parsePageBody, page.source, page.bodyDialect));
    if (template) await renderPages([page], page.chain, [template]);
    else table.markIncomplete([page]);
  }
  return { ...table.toProvidedDirectives(), templateKeys };
}

async function readChainTemplates(
  project: Project,
  { paths, basePath, context, isComplete }: LayoutChain,
): Promise<{ templates: ParsedTemplate[]; isComplete: boolean }> {
  const templates: ParsedTemplate[] = [];
  for (const path of paths) {
    const file = project.resolveUri(path);
    const template = await ignoreReadError(project.files.memoize(readParsedTemplate, file, context.dialect));
    if (template) templates.push(basePath ? extendTemplate(template, basePath) : template);
  }
  return { templates, isComplete: isComplete && templates.length === paths.length };
}

/** Makes a Go template that only defines blocks extend `basePath`, which the context resolves as an include. */
function extendTemplate(template: ParsedTemplate, basePath: string): ParsedTemplate {
  const { nodes, source } = template;
  const first = nodes.find(({ kind, span }) => kind !== "text" || source.slice(span.start, span.end).trim());
  if (first?.kind !== "define") return template;
  const { span } = first;
  const expression = { ...span, kind: "variable", name: "." } as const;
  return { ...template, nodes: [...nodes, { kind: "extends", name: basePath, code: "", span, expression, body: [] }] };
}

async function parsePageBody(files: QueryContext, file: URI, dialect?: DialectName): Promise<ParsedTemplate> {
  const text = (await files.memoize(readCodeText, file)) ?? "";
  return parseTemplate(file, isMarkdown(file.path) ? maskMarkdownCode(text) : text, dialect);
}

function createUnbalancedProblem(project: Project, { file, source, unbalancedTag }: ParsedTemplate) {
  const line = getLineIndex(source, unbalancedTag?.start ?? source.length) + 1;
  const path = getRelativePath(project.directory, file) ?? file.path;
  return createUnusedFileProblem(path, file, `the block tag on line ${line} has no matching tag`);
}

/** Creates a test for the holes whose output may contain a robots META tag. */
function createHoleClassifier(
  { hasExternalTemplates = false }: TemplateSite,
  summaries: ReadonlyMap<string, TemplateSummary>,
  sourceStems: ReadonlySet<string>,
): (hole: Hole) => boolean {
  const localStems = new Set([...summaries.keys()].map(getReferenceStem));
  const referencedStems = new Set([...summaries.values()].flatMap(({ references }) => references));
  const definedNames = new Set([...summaries.values()].flatMap((summary) => summary.definedNames));
  // Only an include with a computed name can reach a file that no other file names.
  const hasUnreferencedTag = [...summaries].some(
    ([path, { hasTag }]) => hasTag && /partials|includes/.test(path) && !referencedStems.has(getReferenceStem(path)),
  );
  return ({ span: { source, start, end }, isMultiline }) => {
    const code = source.slice(start, end);
    if (definedNames.size > 0 && code.match(/\w+/g)?.some((word) => definedNames.has(word))) return true;
    if (OPAQUE_BLOCK.test(code)) return /noindex|robots|include/i.test(source);
    if (!isMultiline || !INCLUDE_CODE.test(code) || EMBEDDED_TEMPLATE.test(code)) return false;
    const stems = findIncludedStems(code);
    if (stems.some((stem) => sourceStems.has(stem))) return true;
    return !stems.some((stem) => localStems.has(stem)) && (hasExternalTemplates || hasUnreferencedTag);
  };
}
