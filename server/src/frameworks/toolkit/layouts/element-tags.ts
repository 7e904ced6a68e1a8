import { type Condition, createCondition } from "../../../directives/conditions.ts";
import {
  createUnknownDirective,
  type NoindexDirective,
  overrideDirectives,
  restrictDirectives,
} from "../../../directives/noindex-directive.ts";
import type { StaticModule } from "../../../evaluator/evaluate-file.ts";
import type { StaticCall, StaticValue } from "../../../evaluator/static-value.ts";
import type { SourceSpan } from "../../../util/text-fragments.ts";
import { getUriKey } from "../../../util/uris.ts";
import { mapBranches, readFlagDirectives, readMetaDescriptor, readTextDirectives } from "../directive-values.ts";
import { getModuleStem } from "./tag-sources.ts";

/** A robots META tag that a component renders where `conditions` are met. It need not say `noindex`. */
export interface ElementTag {
  readonly conditions: readonly Condition[];
  readonly directives: readonly NoindexDirective[];
  /** The tag's name, if a head manager such as `next/head` keeps only the last tag of that name. */
  readonly uniqueName?: string;
}

/** The packages whose components render a robots META tag from their props. */
export const SEO_PACKAGE = /^(?:next-seo|astro-seo|@astrolib\/seo|svelte-seo|svelte-meta-tags)(?:\/|$)/;
export const FRAMEWORK_PACKAGE = /^(?:next|astro|react|svelte|gatsby)(?:[/:]|$)/;
const HEAD_MANAGER = /^next\/head$|helmet/;
/** The library components that always render their children. */
const TRANSPARENT_COMPONENT = /(?:Head|Helmet|Html|Fragment|Suspense|StrictMode|Provider|Boundary|Router)$/;
const MAX_COMPONENT_DEPTH = 30;

const createUnknownTag = (span: SourceSpan): ElementTag => ({
  conditions: [],
  directives: [createUnknownDirective(span, "meta")],
});

const restrictTags = (tags: readonly ElementTag[], conditions: readonly Condition[]): ElementTag[] =>
  tags.map((tag) => ({ ...tag, conditions: [...conditions, ...tag.conditions] }));

/** Resolves `tags`, which are in document order, to the directives that are served. */
export const resolveElementTags = (tags: readonly ElementTag[]): NoindexDirective[] =>
  tags.flatMap(({ conditions, directives, uniqueName }, index) =>
    tags
      .slice(index + 1)
      .filter((later) => uniqueName !== undefined && later.uniqueName === uniqueName)
      .reduce(
        (remaining, later) => overrideDirectives(remaining, later.conditions),
        restrictDirectives(directives, conditions),
      ),
  );

/** Finds the robots META tags in the JSX that the components of one module render. */
export class ElementTagFinder {
  private readonly module: StaticModule;
  private readonly sourceKeys: ReadonlySet<string>;
  private readonly visitedTags = new Set<string>();
  private depth = 0;

  /** Only the imported components whose URI key is in `sourceKeys` are evaluated. */
  constructor(module: StaticModule, sourceKeys: ReadonlySet<string>) {
    this.module = module;
    this.sourceKeys = sourceKeys;
  }

  findExportTags(exportNames: readonly string[], props: unknown): ElementTag[] {
    const tags = exportNames
      .map((name) => this.module.getExport(name))
      .flatMap((component) => (component.isAbsent ? [] : this.renderComponent(component, props)));
    // A tag that was created and not reached may be rendered by code that was not evaluated.
    const unreachedTags = this.module
      .getCalls()
      .filter(({ span }) => isElement(span) && !this.visitedTags.has(getSpanKey(span)))
      .filter((element) => resolveElementTags(this.findElementTags(element, false)).length > 0);
    return [...tags, ...unreachedTags.map(({ span }) => createUnknownTag(span))];
  }

  private renderComponent(component: StaticValue, props: unknown): ElementTag[] {
    // A wrapper such as `memo(Page)` renders its argument.
    const wrapped = component.origin?.args[0];
    if (wrapped && !wrapped.isAbsent && !/^(?:lazy|default)$/.test(component.origin?.name ?? ""))
      return this.renderComponent(wrapped, props);
    const render = component.isFunction ? component : component.get("prototype", "render");
    if (!render.isFunction || this.depth >= MAX_COMPONENT_DEPTH) return [createUnknownTag(component.accessSpan)];
    const output = render.call(props);
    this.depth++;
    const tags = this.findTags(output);
    this.depth--;
    // The evaluation may have reached a limit.
    const isLost = output.getAlternatives().every(({ isUnknown, origin }) => isUnknown && !origin);
    return isLost && /noindex/i.test(render.span.source) ? [createUnknownTag(render.span)] : tags;
  }

  private findTags(node: StaticValue, isManaged = false): ElementTag[] {
    return mapBranches(node, (value, items) => {
      const { origin } = value;
      return origin ? this.findElementTags(origin, isManaged) : items.flatMap((item) => this.findTags(item, isManaged));
    }).flatMap(({ conditions, result = [createUnknownTag(node.span)] }) => restrictTags(result, conditions));
  }

  private findElementTags(element: StaticCall, isManaged: boolean): ElementTag[] {
    const { name, from = "", callee, args, span } = element;
    const [props] = args;
    if (!props || !isElement(span) || /^(?:noscript|template)$/.test(name)) return [];
    this.visitedTags.add(getSpanKey(span));
    if (name === "meta") return this.readMetaElement(props, span, isManaged);
    if (SEO_PACKAGE.test(from)) return /JsonLd/.test(name) ? [] : readSeoProps(props, from.startsWith("next-seo"));
    if (this.mayHaveUnresolvedSource(element)) return [createUnknownTag(span)];
    const { file } = callee;
    const isHostElement = !file && callee.isAbsent;
    const isLocal = file ? this.isFromSource(callee) : !isHostElement && !from && isDeclared(callee);
    if (isLocal) return this.renderComponent(callee, props);
    const isHeadManager = HEAD_MANAGER.test(from);
    const tags = this.findTags(props.get("children"), isManaged || isHeadManager);
    if (isHostElement || isHeadManager || tags.length === 0) return tags;
    const renderedTags = file ? this.renderComponent(callee, props) : [];
    if (renderedTags.length > 0) return renderedTags;
    const tagName = /[\w.]+/.exec(span.source.slice(span.start, span.end))?.[0] ?? "";
    return TRANSPARENT_COMPONENT.test(tagName)
      ? tags
      : restrictTags(tags, [createCondition({ ...span, end: span.start + tagName.length + 1 })]);
  }

  /** Whether `component` is imported from a file in `sourceKeys`. A barrel file also re-exports other components. */
  private isFromSource(component: StaticValue): boolean {
    for (let link: StaticValue | undefined = component; link?.file; link = link.findReexport())
      if (!this.sourceKeys.has(getUriKey(link.file))) return false;
    return true;
  }

  /** Whether an element may come from a file with a tag, through `lazy(() => import(…))` or a bundler's alias. */
  private mayHaveUnresolvedSource({ callee, from }: StaticCall): boolean {
    if (callee.file) return false;
    const { source = "", start, end } = callee.origin?.span ?? {};
    const specifier = /\bimport\(\s*["']([^"']+)/.exec(source.slice(start, end))?.[1] ?? from;
    if (specifier === undefined || FRAMEWORK_PACKAGE.test(specifier)) return false;
    return this.sourceKeys.values().some((key) => getModuleStem(key) === getModuleStem(specifier));
  }

  private readMetaElement(attributes: StaticValue, span: SourceSpan, isManaged: boolean): ElementTag[] {
    const name = attributes.get("name");
    // A component that maps unknown data to tags is no evidence of a robots tag.
    const directives =
      name.isUnknown && !/robots|noindex/i.test(span.source) ? undefined : readMetaDescriptor(attributes);
    return directives
      ? [{ conditions: [], directives, uniqueName: isManaged ? name.text?.toLowerCase() : undefined }]
      : [];
  }
}

const isElement = ({ source, start }: SourceSpan): boolean => source[start] === "<";

const getSpanKey = ({ file, start }: SourceSpan): string => `${start} ${getUriKey(file)}`;

/** Whether `component` is a function, a class or a wrapper of one, and not a prop or a global. */
const isDeclared = (component: StaticValue): boolean =>
  component.isFunction || component.isObject || component.origin?.args[0]?.isFunction === true;

/** Only next-seo's `DefaultSeo` has a flag that a page cannot override. */
function readSeoProps(props: StaticValue, isManaged: boolean): ElementTag[] {
  const directives = [
    ...readFlagDirectives(props.get("noindex"), true, "meta"),
    ...readTextDirectives(props.get("robots"), "meta"),
  ];
  const isSet = !props.get("noindex").isAbsent;
  return [
    { conditions: [], directives, uniqueName: isManaged && isSet ? "robots" : undefined },
    { conditions: [], directives: readFlagDirectives(props.get("dangerouslySetAllPagesToNoIndex"), true, "meta") },
  ];
}
