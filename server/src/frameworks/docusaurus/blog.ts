import { readDataConfig } from "../toolkit/data-file.ts";
import { forEachTimeSliced, joinPaths } from "../toolkit/project-paths.ts";
import { addTags, getRouteBasePath, type PluginContext, readPublishedPages, toKebabCase } from "./plugin.ts";

const DATED_PATH = /^(.*)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*)$/;
const FEEDS = { rss: "rss.xml", atom: "atom.xml", json: "feed.json" };

/** https://docusaurus.io/docs/api/plugins/@docusaurus/plugin-content-blog */
export async function addDocusaurusBlogRoutes(context: PluginContext): Promise<void> {
  const { project, options, configFile, list } = context;
  const directory = joinPaths(options.get("path").text ?? "blog");
  const base = getRouteBasePath(options, "blog");
  const posts = await readPublishedPages(context, directory);
  if (posts.length === 0) return;
  await forEachTimeSliced(project, posts, ({ path, data, source }) => {
    const stem = path.replace(/(?:\/index)?\.mdx?$/, "");
    const datedPath = stem.replace(
      DATED_PATH,
      (_, prefix, date, rest) => `${date.replaceAll("-", "/")}/${prefix}${rest}`,
    );
    list.addPage(`${base}/${data.get("slug").text ?? datedPath}`, source);
  });

  const listed = posts.filter(({ data }) => !data.get("unlisted").flag);
  const perPage = Number(options.get("postsPerPage").text ?? 10);
  const addPaginatedList = (path: string, postCount: number): void => {
    list.addPage(path, configFile);
    for (let number = 2; perPage >= 1 && (number - 1) * perPage < postCount; number++) {
      list.addPage(`${path}/${options.get("pageBasePath").text ?? "page"}/${number}`, configFile);
    }
  };
  addPaginatedList(base, listed.length);
  for (const [path, postCount] of await addTags(context, directory, base, listed)) addPaginatedList(path, postCount);
  if (options.get("archiveBasePath").raw !== null)
    list.addPage(`${base}/${options.get("archiveBasePath").text ?? "archive"}`, configFile);

  const authors = await readDataConfig(project, `${directory}/${options.get("authorsMapPath").text ?? "authors.yml"}`);
  list.addProblems(authors.problems);
  const authorsBase = `${base}/${options.get("authorsBasePath").text ?? "authors"}`;
  if (authors.data.entries.length > 0) list.addPage(authorsBase, configFile);
  for (const [key, author] of authors.data.entries) {
    const name = author.get("page", "permalink").text ?? (author.get("page").flag && toKebabCase(key));
    if (name)
      addPaginatedList(
        `${authorsBase}/${name}`,
        listed.filter(({ data }) => data.get("authors").texts.includes(key)).length,
      );
  }

  const types = options.get("feedOptions", "type");
  const enabledFeedTypes = types.raw === undefined ? ["rss", "atom"] : types.texts;
  for (const [type, name] of Object.entries(FEEDS))
    if (enabledFeedTypes.includes(type) || enabledFeedTypes.includes("all"))
      list.addEndpoint(`${base}/${name}`, configFile);
}
