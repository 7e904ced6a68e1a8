import type { Data } from "../toolkit/data.ts";
import { getDateFields } from "../toolkit/dates.ts";
import { isMarkdown } from "../toolkit/front-matter.ts";
import { splitFilePath } from "../toolkit/project-paths.ts";
import { createPlaceholder } from "../toolkit/route-path.ts";

/** https://jekyllrb.com/docs/permalinks/ */
const STYLES = new Map([
  ["date", "/:categories/:year/:month/:day/:title:output_ext"],
  ["pretty", "/:categories/:year/:month/:day/:title/"],
  ["ordinal", "/:categories/:year/:y_day/:title:output_ext"],
  ["weekdate", "/:categories/:year/W:week/:short_day/:title:output_ext"],
  ["none", "/:categories/:title:output_ext"],
]);

export const DATED_NAME = /^(\d{2,4}-\d\d?-\d\d?)-(.+)/;

export const toJekyllSlug = (text: string, excludePattern = /[^\p{M}\p{L}\p{Nd}]+/gu): string =>
  text.replace(excludePattern, "-").replace(/^-|-$/g, "");

const getOutputExtension = (extension: string): string =>
  isMarkdown(extension) ? ".html" : extension.replace(/^\.s[ac]ss$/, ".css").replace(/^\.coffee$/, ".js");

function getPostTemplate(config: Data): string {
  const style = config.get("permalink").text ?? "date";
  return STYLES.get(style) ?? style;
}

/** Page and collection URLs use the same suffix as the post permalink template. */
const getPermalinkSuffix = (config: Data): string => /(?:\/|:output_ext)$/.exec(getPostTemplate(config))?.[0] ?? "";

/** Jekyll removes `./` from a permalink, which also affects a directory name that ends in a dot. */
const sanitizeUrl = (url: string): string => url.replaceAll("./", "");

export function getJekyllPagePath(path: string, data: Data, config: Data): string {
  const { directory, stem, extension } = splitFilePath(path);
  const output = getOutputExtension(extension);
  const suffix = !/^\.x?html?$/.test(output)
    ? ":basename:output_ext"
    : stem === "index"
      ? ""
      : `:basename${getPermalinkSuffix(config)}`;
  const fields = { path: directory, basename: stem, output_ext: output };
  const template = data.get("permalink").text ?? `/:path/${suffix}`;
  return sanitizeUrl(template.replace(/:(path|basename|output_ext)/g, (_, key: keyof typeof fields) => fields[key]));
}

export interface JekyllDocument {
  readonly collection: string;
  /** Relative to the collection's directory. */
  readonly path: string;
  readonly data: Data;
  readonly localTime: Date;
  readonly categories: readonly string[];
}

export function getJekyllDocumentPath(document: JekyllDocument, config: Data): string {
  const { collection, data, localTime } = document;
  const defaultTemplate =
    collection === "posts" ? getPostTemplate(config) : `/:collection/:path${getPermalinkSuffix(config)}`;
  const template = data.get("permalink").or(config.get("collections", collection, "permalink")).text ?? defaultTemplate;
  const date = getDatePlaceholders(localTime);
  return sanitizeUrl(
    template.replace(
      /:([a-z]+(?:_[a-z]+)*)/g,
      (_, key: string) => date.get(key) ?? resolveNameField(key, document) ?? createPlaceholder(key),
    ),
  );
}

function getDatePlaceholders(localTime: Date): Map<string, string> {
  const { monthName, yearDay, ...date } = getDateFields(localTime);
  return new Map([
    ...Object.entries(date),
    ["i_month", String(Number(date.month))],
    ["i_day", String(Number(date.day))],
    ["short_year", date.year.slice(2)],
    ["short_month", monthName.slice(0, 3)],
    ["long_month", monthName],
    ["y_day", yearDay.padStart(3, "0")],
  ]);
}

function resolveNameField(key: string, { collection, path, data, categories }: JekyllDocument): string | undefined {
  const { directory, stem, extension } = splitFilePath(path);
  const slug = data.get("slug").text ?? DATED_NAME.exec(stem)?.[2] ?? stem;
  switch (key) {
    case "collection":
      return collection;
    case "path":
      return directory + stem;
    case "output_ext":
      return getOutputExtension(extension);
    case "name":
      return toJekyllSlug(stem).toLowerCase();
    case "title":
      return toJekyllSlug(slug, /[^\p{M}\p{L}\p{Nd}._~!$&'()+,;=@]+/gu);
    case "slug":
      return toJekyllSlug(slug).toLowerCase();
    case "categories":
      return [...new Set(categories.map((name) => name.toLowerCase()))].join("/");
    case "slugified_categories":
      return [...new Set(categories.map((name) => toJekyllSlug(name).toLowerCase()))].join("/");
    default:
      return undefined;
  }
}

/** Returns the output path of a collection file without front matter, which Jekyll copies unchanged. */
export function getCollectionAssetPath(collection: string, path: string, config: Data): string {
  const { directory, stem, extension } = splitFilePath(path);
  const template = config.get("collections", collection, "permalink").text ?? "/:collection/:path";
  const filled = template.replace(/:\w+/g, (key) =>
    key === ":collection" ? collection : key === ":path" ? directory + stem : key === ":name" ? stem : "",
  );
  return filled.replace(/\/+$/, "") + extension;
}
