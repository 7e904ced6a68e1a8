import type { URI } from "vscode-uri";
import type { MarkupSummary } from "../../directives/markup-summary.ts";
import { appendToGroup } from "../../util/groups.ts";
import { Data } from "../toolkit/data.ts";
import { type ContentFile, readContentFiles } from "../toolkit/front-matter.ts";
import {
  createGlobMatcher,
  forEachTimeSliced,
  getAncestorDirectories,
  listProjectFiles,
  splitFilePath,
} from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import { getHugoMounts, getHugoThemeDirectories, type HugoLanguage, type HugoMount } from "./config.ts";
import { getHugoVersions, selectHugoVersions } from "./versions.ts";

type HugoPageKind = "home" | "section" | "page" | "taxonomy" | "term";

export interface HugoPage {
  readonly kind: HugoPageKind;
  /** Hugo's logical path, such as `blog/first` for `blog/first.md` and `blog/first/index.md`. Empty for the home page. */
  readonly path: string;
  /** With its keys in lower case. */
  readonly data: Data;
  readonly source: URI;
  readonly body?: MarkupSummary;
}

/** One language's content: https://gohugo.io/content-management/page-bundles/ */
export interface ContentTree {
  readonly pages: Map<string, HugoPage>;
  /** The non-page files, by path. */
  readonly resources: Map<string, URI>;
}

const CONTENT_FILE = /\.(?:md|markdown|mdown|html?|adoc|asciidoc|ad|org|rst|pandoc|pdc)$/i;

/** Groups the content files of one version by language. If several mounts define a page, the first takes precedence. */
export async function readContentTrees(
  list: RouteList,
  config: Data,
  languages: readonly [HugoLanguage, ...HugoLanguage[]],
): Promise<Map<string, ContentTree>> {
  const { project } = list;
  const trees = new Map(
    languages.map(({ code }): [string, ContentTree] => [code, { pages: new Map(), resources: new Map() }]),
  );
  const codes = new Set(config.get("languages").entries.map(([code]) => code));
  const defaultCode = languages[0].code;
  const allVersions = getHugoVersions(config);
  const { name: versionName } = languages[0].version;
  const isInVersion = async (matchers: readonly string[]): Promise<boolean> =>
    (matchers.length > 0 ? await selectHugoVersions(allVersions, matchers) : allVersions.slice(0, 1)).some(
      ({ name }) => name === versionName,
    );
  for (const { directory, target, language = defaultCode, versions = [] } of getContentMounts(config, languages)) {
    const isMounted = await isInVersion(versions);
    const paths = (await listProjectFiles(project, directory)).filter(
      createContentFilter(config, project.resolveUri(directory).path),
    );
    if (paths.some((path) => /(?:^|\/)_content\.[^/]*gotmpl$/.test(path))) list.markIncomplete();
    const { pages: allPages, problems } = await readContentFiles(
      project,
      directory,
      paths.filter((path) => CONTENT_FILE.test(path)),
    );
    if (versionName === allVersions[0].name) list.addProblems(problems);
    const pages: ContentFile[] = [];
    for (const page of allPages) {
      const matchers = page.data.get("sites", "matrix", "versions").texts;
      if (matchers.length > 0 ? await isInVersion(matchers) : isMounted) pages.push(page);
    }
    const toMountedPath = (path: string): string => (target ? `${target}/${path}` : path);
    const bundles = new Set(pages.flatMap(({ path }) => /^(.+\/)index\.[^/]+$/.exec(path)?.[1] ?? []));

    await forEachTimeSliced(project, pages, ({ path, data, source, body }) => {
      const { directory: parent, stem: fullStem } = splitFilePath(path);
      const suffix = splitFilePath(fullStem);
      const hasLanguage = codes.has(suffix.extension.slice(1).toLowerCase());
      const stem = hasLanguage ? suffix.stem : fullStem;
      const tree = trees.get(hasLanguage ? suffix.extension.slice(1).toLowerCase() : language);
      // The other content files of a leaf bundle are parts of its page.
      if (
        !tree ||
        getAncestorDirectories(path).some(
          (ancestor) => bundles.has(ancestor) && (ancestor !== parent || stem !== "index"),
        )
      )
        return;
      const logical = toMountedPath(stem === "index" || stem === "_index" ? parent : parent + stem).replace(/\/$/, "");
      const kind = logical === "" ? "home" : stem === "_index" ? "section" : "page";
      if (!tree.pages.has(logical))
        tree.pages.set(logical, { kind, path: logical, data: data.withLowerCaseKeys, source, body });
    });
    await forEachTimeSliced(project, paths, (path) => {
      if (isMounted && !CONTENT_FILE.test(path) && !path.endsWith(".gotmpl"))
        trees.get(language)?.resources.set(toMountedPath(path), project.resolveUri(`${directory}/${path}`));
    });
  }
  return trees;
}

function getContentMounts(config: Data, languages: readonly HugoLanguage[]): HugoMount[] {
  const shared = getHugoMounts(config, "content");
  const languageMounts = languages.flatMap(({ code }) => {
    const language = config.get("languages", code);
    return language.get("contentdir").exists
      ? getHugoMounts(language, "content").map((mount) => ({ ...mount, language: code }))
      : [];
  });
  const hasMounts = shared.some(({ language }) => language);
  const defaultLanguageHasMount = languageMounts.some(({ language }) => language === languages[0]?.code);
  return [
    ...(hasMounts ? shared : defaultLanguageHasMount ? languageMounts : [...shared, ...languageMounts]),
    ...getHugoThemeDirectories(config).map((theme) => ({ directory: `${theme}/content`, target: "" })),
  ];
}

/**
 * `ignoreFiles` contains regular expressions, which could backtrack catastrophically, so only their literal text is
 * matched.
 */
function createContentFilter(config: Data, directory: string): (path: string) => boolean {
  const tests = config.get("ignorefiles").texts.map((pattern) => {
    const text = pattern.replace(/^(?:\^?\.\*|\^)|(?:\.\*\$?|\/\*|\$)$/g, "").replace(/\\(\W)/g, "$1");
    return (path: string) => (/(?<!\.\*)\$$/.test(pattern) ? path.endsWith(text) : path.includes(text));
  });
  return (path) => !/(?:^|\/)[.#][^/]*$|~$/.test(path) && !tests.some((test) => test(`${directory}/${path}`));
}

/** Creates a predicate for the `target` of a cascade or a permalink rule. */
export async function createPageMatcher(
  target: Data,
  { code, version, config }: HugoLanguage,
): Promise<(page: HugoPage) => boolean> {
  const createFieldMatcher = async (field: Data): Promise<(text: string) => boolean> => {
    // In Hugo's globs, `**` may be part of a segment, and `/a/**` does not match `/a`.
    const globs = field.texts.map((glob) => glob.toLowerCase().replace(/\*\*(?!\/)/g, "{*,*/**}"));
    return globs.length > 0 ? createGlobMatcher(globs) : () => true;
  };
  const matrix = target.get("sites", "matrix");
  const versions = await selectHugoVersions(getHugoVersions(config), matrix.get("versions").texts);
  const matchesSite =
    (await createFieldMatcher(matrix.get("languages").or(target.get("lang"))))(code) &&
    (await createFieldMatcher(target.get("environment")))("production") &&
    versions.some(({ name }) => name === version.name);
  const [matchesPath, matchesKind] = [
    await createFieldMatcher(target.get("path")),
    await createFieldMatcher(target.get("kind")),
  ];
  return ({ path, kind }) => matchesSite && matchesKind(kind) && matchesPath(`/${path.toLowerCase()}`);
}

interface Cascade {
  readonly values: Data;
  readonly appliesTo: (page: HugoPage) => boolean;
}

/**
 * Creates a function that applies inherited front matter to a page:
 * https://gohugo.io/content-management/front-matter/#cascade-1
 */
export async function createCascadeResolver(
  { pages }: ContentTree,
  language: HugoLanguage,
): Promise<(page: HugoPage) => HugoPage> {
  const byDirectory = new Map<string, Cascade[]>();
  const owners: [string, Data][] = [...pages.values()].flatMap(({ kind, path, data }) =>
    kind === "page" ? [] : [[path && `${path}/`, data]],
  );
  for (const [directory, data] of [...owners, ["", language.config] as const]) {
    for (const values of data.get("cascade").items) {
      const appliesTo = await createPageMatcher(values.get("target").or(values.get("_target")), language);
      appendToGroup(byDirectory, directory, { values, appliesTo });
    }
  }
  return (page) => {
    const inherited = getAncestorDirectories(`${page.path}/`)
      .toReversed()
      .flatMap((directory) => byDirectory.get(directory) ?? []);
    // A top-level key is a parameter too, and so overrides one in the `params` of an outer cascade.
    const inherit = (merged: Data, values: Data): Data =>
      merged.mergeOver(values.get("params").exists ? new Data({ params: merged.raw }).mergeOver(values) : values);
    const data = inherited.reduce(
      (merged, { values, appliesTo }) => (appliesTo(page) ? inherit(merged, values) : merged),
      page.data,
    );
    return data === page.data ? page : { ...page, data };
  };
}
