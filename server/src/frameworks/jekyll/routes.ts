import { forEachWithYield, type Task } from "../../util/task.ts";
import { getRelativePath } from "../../util/uris.ts";
import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import type { Data } from "../toolkit/data.ts";
import { type ContentFile, isMarkdown, readContentFiles } from "../toolkit/front-matter.ts";
import {
  forEachTimeSliced,
  joinPaths,
  listEntryNames,
  listProjectFiles,
  splitFilePath,
} from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { Collections } from "./collections.ts";
import {
  createDefaultsResolver,
  createEntryFilter,
  getJekyllDirectories,
  getJekyllSiteUrl,
  getJekyllSubdirectory,
  JEKYLL_CONFIG_NAME,
  readJekyllConfig,
  readJekyllPlugins,
} from "./config.ts";
import { getCollectionAssetPath, getJekyllDocumentPath, getJekyllPagePath, type JekyllDocument } from "./permalinks.ts";
import { addJekyllPluginRoutes } from "./plugins.ts";

/** Any file may have front matter, but only files with these extensions are checked for it. */
const TEXT_FILE =
  /\.(?:md|markdown|mkd\w*|x?html?|php|xml|xsl|json|txt|js|css|s[ac]ss|coffee|ics|atom|rss|webmanifest)$/i;
/** jekyll-optional-front-matter does not render these files. */
const REPOSITORY_FILE =
  /^(?:readme|licen[cs]e|copying|code_of_conduct|contributing|issue_template|pull_request_template)\.\w+$/i;

export async function readJekyllRoutes(project: Project): Promise<Routes> {
  const { data: config } = await readJekyllConfig(project);
  const list = new RouteList(project, getJekyllSiteUrl(config));
  const { root, output } = getJekyllDirectories(config);
  const collections = new Collections(config);
  const filter = await createEntryFilter(config);
  const isCollection = (path: string): boolean =>
    collections.findMembership(`${path}/`)?.path === "" && !filter.isExcluded(path);
  const shouldTraverse = (path: string): boolean =>
    joinPaths(root, path) !== output && (filter.isRead(path) || isCollection(path));
  const paths = (await listProjectFiles(project, root, shouldTraverse)).filter(filter.isRead);
  const { pages: texts, problems } = await readContentFiles(
    project,
    root,
    paths.filter((path) => TEXT_FILE.test(path)),
  );
  list.addProblems(problems);

  const plugins = await readJekyllPlugins(project, config);
  const posts = await project.files.runTask(
    addRenderedFiles(texts, { config, collections, plugins, defaults: await createDefaultsResolver(config), list }),
  );
  addJekyllPluginRoutes(plugins, {
    config,
    configFile: project.resolveUri(project.findEntryName(JEKYLL_CONFIG_NAME) ?? ""),
    posts,
    list,
  });
  if ((await listEntryNames(project, getJekyllSubdirectory(config, "plugins"))).length > 0) list.markIncomplete();

  const rendered = new Set(texts.flatMap(({ path, isPresent }) => (isPresent ? [path] : [])));
  const copied = new Set<string>();
  await forEachTimeSliced(project, paths, (path) => {
    if (rendered.has(path) || isMarkdown(path)) return;
    const member = collections.findMembership(path);
    if (!member) copied.add(path);
    else if (member.collection !== "posts" && collections.hasOutput(member.collection)) {
      list.addCopiedFile(
        getCollectionAssetPath(member.collection, member.path, config),
        project.resolveUri(`${root}/${path}`),
      );
    }
  });
  // If build output exists, it determines which files are copied.
  const isBuilt = (await listEntryNames(project, output)).includes("index.html");
  const directory = project.resolveUri(root);
  return {
    ...list.toRoutes({ copiesPages: true }),
    isCopied: (file) => !isBuilt && copied.has(getRelativePath(directory, file) ?? ""),
  };
}

interface BuildContext {
  readonly config: Data;
  readonly collections: Collections;
  readonly plugins: ReadonlySet<string>;
  readonly defaults: (path: string, type: string) => Data;
  readonly list: RouteList;
}

/** Adds routes for the pages and collection documents, and returns the posts. */
function* addRenderedFiles(
  files: readonly ContentFile[],
  { config, collections, plugins, defaults, list }: BuildContext,
): Task<JekyllDocument[]> {
  const indexes = new Set(
    files
      .map(({ path }) => splitFilePath(path))
      .flatMap(({ directory, stem }) => (stem === "index" ? [directory] : [])),
  );
  const redirects = plugins.has("jekyll-redirect-from");
  const posts: JekyllDocument[] = [];

  function findPageUrl({ path, isPresent }: ContentFile, data: Data): string | undefined {
    if (isPresent) return getJekyllPagePath(path, data, config);
    if (!isMarkdown(path)) return undefined;
    const { directory, stem } = splitFilePath(path);
    if (plugins.has("jekyll-readme-index") && /^readme$/i.test(stem) && !indexes.has(directory)) return `/${directory}`;
    return plugins.has("jekyll-optional-front-matter") && !REPOSITORY_FILE.test(path)
      ? getJekyllPagePath(path, data, config)
      : undefined;
  }

  yield* forEachWithYield(files, (file) => {
    const member = collections.findMembership(file.path);
    const data = file.data.mergeOver(defaults(file.path, member?.collection ?? "pages"));
    // `published: false` in the config's defaults applies to collection documents, but not to pages.
    if ((member ? data : file.data).get("published").flag === false && !config.get("unpublished").flag) return;
    const document =
      member && (file.isPresent || member.collection === "posts")
        ? collections.createDocument(member, data)
        : undefined;
    const url = member ? document && getJekyllDocumentPath(document, config) : findPageUrl(file, data);
    if (url === undefined) return;
    if (document?.collection === "posts") posts.push(document);
    if (redirects && data.get("redirect_to").exists) list.addEndpoint(url, file.source);
    else list.addRenderedFile(url, file.source, { path: file.path, data, kind: member?.collection, body: file.body });
    for (const from of redirects ? data.get("redirect_from").texts : []) list.addEndpoint(from, file.source);
  });
  return posts;
}
