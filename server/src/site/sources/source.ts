import { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import type { IgnoredKey, Rendering } from "../../evaluator/rendering.ts";
import { loadTemplate, renderTemplate } from "../../evaluator/template/render.ts";
import { Project } from "../../frameworks/project.ts";
import { getCodeFileStem, guessGenerator } from "../../frameworks/registry.ts";
import { createLiteral } from "../../frameworks/toolkit/generators/lines.ts";
import { Document, getContentRange, getSharedLines, isTemplateLine } from "../../robots/syntax/document.ts";
import { decodeUtf8 } from "../../robots/syntax/saved-file.ts";
import { getFrontMatterEnd } from "../../util/front-matter.ts";
import { quoteText } from "../../util/text-format.ts";
import { createNamedHole, type SourceSpan } from "../../util/text-fragments.ts";
import { getBasename, getParentUri } from "../../util/uris.ts";
import { UserError } from "../../util/user-error.ts";
import { type QueryContext, readBytes } from "../../workspace/query-context.ts";
import { findSite } from "../find-site.ts";
import { findRobotsFile } from "../layout.ts";
import type { SiteRobotsFile } from "../site.ts";
import { buildVariants, getSourceSnippet } from "./build-variants.ts";
import { RangeMapper, type RenderVariant, type SourceLocation } from "./render-variant.ts";
import { isLikelyRendered } from "./template-detection.ts";

/** Anything that produces a served robots.txt: a plain file, a template, or code. */
export interface RobotsSource {
  readonly kind: "plain" | "template" | "generator";
  /** The source's own text. For a plain file, it is `document` itself. */
  readonly sourceDocument: Document;
  /** The text that is served in production. Its holes and alternatives can make verdicts undetermined. */
  readonly document: Document;
  /** Notes on how the source was interpreted, shown with every result for it. */
  readonly notes: readonly string[];
  /** Pass it to `parseTextSource` to parse an edited text as the same kind of file. */
  readonly usage?: FrameworkUsage;
  /** Undefined for a plain file. */
  readonly rendered?: RenderedOutput;
  /** Maps a served `line` to its source location. */
  locate(line: number): SourceLocation;
  /** The first served line that originates from `line` of `sourceDocument`. */
  findServedLine(line: number): number | undefined;
}

export interface RenderedOutput {
  /** One variant per combination of unknown conditions. The first contains the source's `document`. */
  readonly variants: readonly [RenderVariant, ...RenderVariant[]];
  /** The output outside production, and the condition that distinguishes it from production. */
  readonly nonProduction?: { readonly condition: SourceSpan; readonly variants: readonly RenderVariant[] };
  /** Whether a source line may be served several times, or only under some settings. */
  readonly hasBlocks?: boolean;
  readonly lostKeys: readonly IgnoredKey[];
  readonly rangeMapper: RangeMapper;
}

/**
 * `file` is undefined for text without a file. Throws `UserError` if code does not parse or generates no robots.txt.
 */
export async function readRobotsSource(
  files: QueryContext,
  file: URI | undefined,
  text: string,
): Promise<RobotsSource> {
  const sourceDocument = Document.parse(text);
  const usage = file && (await findFrameworkUsage(files, file));
  const generator = usage?.generator ?? (file && guessGenerator(file));
  if (!file || (!generator && getCodeFileStem(file.path) === undefined))
    return parseTextSource(file, sourceDocument, file && (await loadTemplateUsage(files, file, sourceDocument, usage)));
  const rendering = generator?.contentPattern?.test(text) !== false && (await generator?.render(files, file, text));
  if (!rendering && !usage?.remedy) throw new NoRobotsOutputError(`${getBasename(file)} generates no robots.txt.`);
  return createRenderedSource(
    "generator",
    file,
    sourceDocument,
    addWrapperHole(file, usage, rendering || { fragments: [] }),
  );
}

/** How a framework turns a file into the response. */
export interface FrameworkUsage extends Omit<SiteRobotsFile, "uri"> {
  /** Renders the template with the variables and the includes that the project's files give. */
  readonly renderText?: (text: string) => Rendering;
}

/** Adds `renderText` to `usage` if the file is a template. */
export async function loadTemplateUsage(
  files: QueryContext,
  file: URI,
  document: Document,
  usage: FrameworkUsage | undefined,
): Promise<FrameworkUsage | undefined> {
  const directory = getParentUri(file);
  if (!directory || !isRenderedText(file, document, usage)) return usage;
  const site = usage && (await files.memoize(findSite, directory));
  const project = site && (await Project.load(files, site.directory));
  const context = project && (await site.framework?.readTemplateContext?.(project, document.text, file));
  const { renderEditedText } = await loadTemplate(files, file, document.text, context);
  return { ...usage, isTemplate: true, renderText: renderEditedText };
}

const hasFrontMatter = (document: Document): boolean =>
  /^(?:---|\+\+\+)/.test(document.getLine(0).content.text) && getFrontMatterEnd(document.text) > 0;

const isRenderedText = (file: URI | undefined, document: Document, usage: FrameworkUsage | undefined): boolean =>
  usage ? usage.isTemplate === true : hasFrontMatter(document) || isLikelyRendered(file?.path ?? "", document);

/** Returns undefined if `file` is not a robots file of a framework's site. */
export async function findFrameworkUsage(files: QueryContext, file: URI): Promise<FrameworkUsage | undefined> {
  const directory = getParentUri(file);
  const site = directory && (await files.memoize(findSite, directory));
  return site?.framework && findRobotsFile(site, file);
}

/** The code is valid but generates no robots.txt, as when a plugin is disabled. */
export class NoRobotsOutputError extends UserError {}

/** All variants of a source, production first. A plain file has none. */
export const getAllVariants = ({ rendered }: RobotsSource): RenderVariant[] => [
  ...(rendered?.variants ?? []),
  ...(rendered?.nonProduction?.variants ?? []),
];

export const readSavedText = async (files: QueryContext, file: URI): Promise<string> =>
  decodeUtf8((await readBytes(files, file, limits.fileBytes)) ?? new Uint8Array());

/** The source as it is on disk. */
export const readSavedSource = async (files: QueryContext, file: URI): Promise<RobotsSource> =>
  files.memoize(readRobotsSource, file, await files.memoize(readSavedText, file));

const NO_FILE = URI.from({ scheme: "untitled" });

/** Parses a plain file or a template. `usage` says which it is; without it, the path and the text do. */
export function parseTextSource(file: URI | undefined, sourceDocument: Document, usage?: FrameworkUsage): RobotsSource {
  const templateLine = sourceDocument.lines[sourceDocument.findLines(isTemplateLine).next().value ?? -1];
  // Qute's tags have single braces, which `isTemplate` does not detect.
  if (
    isRenderedText(file, sourceDocument, usage) &&
    (hasFrontMatter(sourceDocument) || templateLine || sourceDocument.lines.some(({ text }) => /\{[a-z#]/i.test(text)))
  ) {
    const uri = file ?? NO_FILE;
    const rendering = usage?.renderText?.(sourceDocument.text) ?? renderTemplate(uri, sourceDocument.text);
    return { ...createRenderedSource("template", uri, sourceDocument, addWrapperHole(uri, usage, rendering)), usage };
  }
  const note =
    templateLine &&
    `${quoteText(templateLine.content.text || templateLine.text)} looks like template code, and is read as it is written.`;
  return { ...createPlainSource(sourceDocument), usage, notes: note ? [note] : [] };
}

/** A wrapper's markup may hide any line from crawlers, so no verdict is determined. */
function addWrapperHole(file: URI, usage: FrameworkUsage | undefined, rendering: Rendering): Rendering {
  if (!usage?.wrapper) return rendering;
  const hole = createNamedHole(file, usage.wrapper.name);
  return { ...rendering, fragments: [hole, createLiteral(hole.span, "\n"), ...rendering.fragments] };
}

/** Creates a source whose text is served verbatim, even if it resembles a template, such as a live file. */
export const createPlainSource = (document: Document): RobotsSource => ({
  kind: "plain",
  sourceDocument: document,
  document,
  notes: [],
  locate: (line) => ({ range: getContentRange(document, line) }),
  findServedLine: (line) => line,
});

/** Creates a source for code that has not been evaluated. Its whole output is one hole. */
export function createUnevaluatedSource(file: URI, sourceDocument: Document): RobotsSource {
  const fragments = [createNamedHole(file, getBasename(file))];
  return createRenderedSource("generator", file, sourceDocument, { fragments });
}

function createRenderedSource(
  kind: RobotsSource["kind"],
  file: URI,
  sourceDocument: Document,
  rendering: Rendering,
): RobotsSource {
  const rangeMapper = new RangeMapper(file, sourceDocument.text);
  // Sharing line objects lets cached results for a template's plain lines survive an edit.
  const sharedLines = kind === "template" ? getSharedLines(sourceDocument) : undefined;
  const variants = buildVariants(rendering.fragments, rangeMapper, sharedLines) as [RenderVariant, ...RenderVariant[]];
  const { nonProduction, ignoredKeys = [] } = rendering;
  const [primaryVariant] = variants;
  const condition = nonProduction && quoteText(getSourceSnippet(nonProduction.condition));
  return {
    kind,
    sourceDocument,
    document: primaryVariant.document,
    notes: [...(condition ? [`Took the production branch of ${condition}.`] : []), ...(rendering.assumptions ?? [])],
    rendered: {
      variants,
      nonProduction: nonProduction && {
        condition: nonProduction.condition,
        variants: buildVariants(nonProduction.fragments, rangeMapper, sharedLines),
      },
      hasBlocks: rendering.hasBlocks,
      lostKeys: ignoredKeys,
      rangeMapper,
    },
    locate: (line) => primaryVariant.locateLine(line),
    findServedLine(line) {
      const { lines } = primaryVariant.document;
      const servedLine = lines.findIndex(
        (candidate, index) => candidate.content.text && primaryVariant.locateLine(index).range.start.line === line,
      );
      return servedLine < 0 ? undefined : servedLine;
    },
  };
}
