import { getFileName } from "../../data/file-names.ts";
import type { Data } from "../toolkit/data.ts";
import { type ContentDate, getDateFields, isFuture, parseDate } from "../toolkit/dates.ts";
import { getAncestorDirectories } from "../toolkit/project-paths.ts";
import { createPlaceholder } from "../toolkit/route-path.ts";
import type { HugoLanguage } from "./config.ts";
import { type ContentTree, createPageMatcher, type HugoPage } from "./pages.ts";

const DATE_KEYS = ["date", "publishdate", "pubdate", "published", "lastmod", "modified"];
const DATED_NAME = /^(\d{4}-\d\d-\d\d)[-_ ]*(.*)/;

/** Returns the page's date. If the date comes from the file name, also returns the rest of the name as `slug`. */
function getPageDate({ path, data }: HugoPage, config: Data): { date?: ContentDate; slug?: string } {
  const listed = config.get("frontmatter", "date").texts.map((key) => key.toLowerCase());
  const keys = listed.length > 0 ? listed.flatMap((key) => (key === ":default" ? DATE_KEYS : key)) : DATE_KEYS;
  for (const key of keys) {
    const [, text, slug] = key === ":filename" ? (DATED_NAME.exec(getFileName(path)) ?? []) : [key, data.get(key).text];
    const date = parseDate(text);
    if (date) return { date, slug: slug || undefined };
  }
  return {};
}

/** Whether a production build includes `page`. */
export function isHugoPagePublished(page: HugoPage, config: Data): boolean {
  const { data } = page;
  const start = parseDate(data.get("publishdate").or(data.get("pubdate")).text) ?? getPageDate(page, config).date;
  const end = parseDate(data.get("expirydate").or(data.get("unpublishdate")).text);
  const isDraft = data.get("draft").flag ?? data.get("published").flag === false;
  return (
    (!isDraft || config.get("builddrafts").flag === true) &&
    (!isFuture(start) || config.get("buildfuture").flag === true) &&
    (!end || isFuture(end) || config.get("buildexpired").flag === true)
  );
}

export const getHugoBuildOptions = (data: Data): Data => data.get("build").or(data.get("_build"));

export function isHugoPageRendered({ data }: HugoPage): boolean {
  const render = getHugoBuildOptions(data).get("render");
  return !data.get("headless").flag && render.flag !== false && !/^(?:never|link)$/.test(render.text ?? "");
}

/** Hugo's `urlize`. */
export function urlize(text: string, config: Data): string {
  // Fast path: most text needs no conversion, and the Unicode patterns below are slow.
  if (/^[a-z\d/-]*$/.test(text)) return text;
  const plain = config.get("removepathaccents").flag
    ? text
        .normalize("NFD")
        .replace(/\p{Mn}/gu, "")
        .normalize()
    : text;
  const path = plain
    .replace(/[^\p{L}\p{Nd}\p{M}\s./_#+~@%-]|%(?![\da-f]{2})/giu, "")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?- ?| /g, "-");
  return config.get("disablepathtolower").flag ? path : path.toLowerCase();
}

/** Creates a lookup from a page to its pattern: https://gohugo.io/configuration/permalinks/ */
export async function createPermalinkLookup(language: HugoLanguage): Promise<(page: HugoPage) => string | undefined> {
  const permalinks = language.config.get("permalinks");
  if (!Array.isArray(permalinks.raw)) {
    return (page) => {
      const key = getSectionName(page).toLowerCase() || "/";
      const isLeaf = page.kind === "page" || page.kind === "term";
      return permalinks.get(page.kind, key).text ?? (isLeaf ? permalinks.get(key).text : undefined);
    };
  }
  const rules = await Promise.all(
    permalinks.items.map(async (rule) => ({
      pattern: rule.get("pattern").text,
      appliesTo: await createPageMatcher(rule.get("target"), language),
    })),
  );
  return (page) => rules.find(({ appliesTo }) => appliesTo(page))?.pattern;
}

const getSectionName = ({ kind, path }: HugoPage): string =>
  kind === "page" && !path.includes("/") ? "" : (path.split("/", 1)[0] as string);

/** Replaces each segment of the page's path with the `slug` of the section at that segment, and the last with `slug`. */
function applySlugs({ path }: HugoPage, { pages }: ContentTree, slug: string | undefined): string {
  const directories = getAncestorDirectories(path);
  const getSlug = (index: number): string | undefined => {
    if (index === directories.length - 1) return slug;
    const ancestor = pages.get((directories[index + 1] as string).slice(0, -1));
    return ancestor?.kind === "page" ? undefined : ancestor?.data.get("slug").text;
  };
  return path
    .split("/")
    .map((name, index) => getSlug(index) ?? name.replaceAll(" ", "-"))
    .join("/");
}

/** Returns the page's path relative to the base URL: https://gohugo.io/content-management/urls/ */
export function getHugoPagePath(
  page: HugoPage,
  tree: ContentTree,
  { prefix, config }: HugoLanguage,
  pattern: string | undefined,
): string {
  const { kind, data } = page;
  const section = getSectionName(page);
  const dated = getPageDate(page, config);
  const slug = data.get("slug").text ?? dated.slug;
  const expandPattern = (pattern: string): string =>
    pattern.replace(/\\:|:(\w+)(\[[^\]]*\])?/g, (_, token?: string, range = "") => {
      if (!token) return ":";
      const value = resolvePermalinkToken(token, range, { page, tree, section, slug, date: dated.date });
      return value === undefined
        ? createPlaceholder(token.startsWith("section") ? "section" : "date")
        : urlize(value.replaceAll("#", ""), config);
    });

  const url = data.get("url").text;
  if (url)
    return `${url.startsWith("/") ? "" : prefix}/${/:\w/.test(url) ? expandPattern(url) : url}${/\.\w+$/.test(url) ? "" : "/"}`;
  if (kind === "home" && !pattern) return `${prefix}/`;
  const stem = (pattern ? expandPattern(pattern) : urlize(applySlugs(page, tree, slug), config)).replace(/\/+$/, "");
  const isUgly = config.get("uglyurls").flag ?? config.get("uglyurls", section.toLowerCase() || "/").flag;
  return `${prefix}/${stem}${isUgly && (kind === "page" || kind === "term") ? ".html" : "/"}`;
}

interface TokenSource {
  readonly page: HugoPage;
  readonly tree: ContentTree;
  readonly section: string;
  readonly slug: string | undefined;
  readonly date: ContentDate | undefined;
}

/** Returns undefined for a rarely used date format, and for a section's title that Hugo derives. */
function resolvePermalinkToken(
  token: string,
  range: string,
  { page, tree, section, slug, date }: TokenSource,
): string | undefined {
  const name = getFileName(page.path).replaceAll(" ", "-");
  const title = page.data.get("title").text ?? (page.kind === "page" ? "" : name);
  switch (token) {
    case "section":
      return section;
    case "sections":
      return applySliceRange(getSectionPages(page, tree).at(-1)?.path.split("/") ?? [], range).join("/");
    case "sectionslug":
    case "sectionslugs": {
      const slugs = applySliceRange(
        getSectionPages(page, tree).map(findSectionSlug),
        token === "sectionslug" ? "[0]" : range,
      );
      return slugs.includes(undefined) ? undefined : slugs.join("/");
    }
    case "title":
      return page.kind === "term" ? title : title.replaceAll("/", "-");
    case "slug":
      return slug ?? title;
    case "filename":
    case "contentbasename":
      return name;
    case "slugorfilename":
    case "slugorcontentbasename":
      return slug ?? name;
  }
  // A page without a date has Go's zero time.
  const { year, month, day, monthName, yearDay } = getDateFields(date?.localTime ?? new Date("0001-01-01T00:00Z"));
  const fields = {
    year: String(Number(year)),
    month,
    day,
    monthname: monthName,
    yearday: yearDay,
    2006: year,
    "06": year.slice(2),
    "01": month,
    "02": day,
  };
  return Object.hasOwn(fields, token) ? fields[token as keyof typeof fields] : undefined;
}

/** Returns the sections that contain `page`, outermost first. A section contains itself. */
const getSectionPages = ({ kind, path }: HugoPage, { pages }: ContentTree): HugoPage[] =>
  getAncestorDirectories(kind === "page" ? path : `${path}/`).flatMap(
    (directory) => (directory && pages.get(directory.slice(0, -1))) || [],
  );

/** A section without a content file has its pluralised name as its title, so only a plural name is certain. */
const findSectionSlug = ({ path, data }: HugoPage): string | undefined =>
  data.get("slug").or(data.get("title")).text ?? (path.endsWith("s") ? getFileName(path) : undefined);

/** Applies a `range` in Hugo's slice syntax, such as `[1:]` or `[last]`. */
function applySliceRange<Item>(items: readonly Item[], range: string): readonly Item[] {
  const bounds = range
    .slice(1, -1)
    .split(":")
    .map((bound) => (bound === "last" ? items.length - 1 : bound ? Number(bound) : undefined));
  const [start, end] = bounds;
  return items.slice(start, bounds.length === 1 && start !== undefined ? start + 1 : end);
}
