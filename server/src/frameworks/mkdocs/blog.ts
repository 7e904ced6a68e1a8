import type { Data } from "../toolkit/data.ts";
import { getDateFields, parseDate } from "../toolkit/dates.ts";
import { isMarkdown, readContentFiles, readHeading } from "../toolkit/front-matter.ts";
import { joinPaths, listProjectFiles, splitFilePath } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import { createPlaceholder } from "../toolkit/route-path.ts";

const getBlogDirectory = (options: Data): string => joinPaths(options.get("blog_dir").text ?? "blog");

export const getPostsDirectory = (options: Data): string =>
  joinPaths((options.get("post_dir").text ?? "{blog}/posts").replace("{blog}", getBlogDirectory(options)));

const slugify = (text: string): string =>
  text
    .replace(/<[^<>]*>|[^\p{L}\p{N}_ -]/gu, "")
    .trim()
    .toLowerCase()
    .replaceAll(" ", "-");

/** Material's blog: https://squidfunk.github.io/mkdocs-material/plugins/blog/ */
export async function addMkDocsBlogRoutes(
  list: RouteList,
  docs: string,
  options: Data,
  toPageUrl: (path: string) => string,
): Promise<void> {
  const { project } = list;
  const directory = joinPaths(docs, getPostsDirectory(options));
  const { pages, problems } = await readContentFiles(
    project,
    directory,
    (await listProjectFiles(project, directory)).filter(isMarkdown),
  );
  list.addProblems(problems);
  const posts = pages.filter(({ data }) => !data.get("draft").flag);
  for (const [index, { path, data, source }] of posts.entries()) {
    const date = parseDate(data.get("date", "created").or(data.get("date")).text);
    if (!date) continue;
    const addPage = (stem: string): void =>
      list.addPage(toPageUrl(`${joinPaths(getBlogDirectory(options), stem)}.md`), source);
    const addFormattedPage = (setting: string, defaultFormat: string, fields: Record<string, string>): void =>
      addPage(
        (options.get(setting).text ?? defaultFormat).replace(
          /\{(\w+)\}/g,
          (_, key) => fields[key] ?? createPlaceholder(key),
        ),
      );
    const { year, month, day } = getDateFields(date.localTime);
    const formatDate = (setting: string, defaultFormat: string): string =>
      (options.get(setting).text ?? defaultFormat).replace("yyyy", year).replace("MM", month).replace("dd", day);
    const title = data.get("title").text ?? (await project.files.memoize(readHeading, source));
    const categories = data.get("categories").texts.map(slugify);
    const slug = data.get("slug").text ?? slugify(title || splitFilePath(path).stem);
    const fields = {
      slug,
      file: splitFilePath(path).stem,
      categories: categories[0] ?? "",
      date: formatDate("post_url_date_format", "yyyy/MM/dd"),
    };
    addFormattedPage("post_url_format", "{date}/{slug}", fields);
    if (options.get("archive").flag !== false)
      addFormattedPage("archive_url_format", "archive/{date}", { date: formatDate("archive_url_date_format", "yyyy") });
    for (const name of options.get("categories").flag === false ? [] : categories)
      addFormattedPage("categories_url_format", "category/{slug}", { slug: name });
    if (index === 0) addPage("index");
    if (index === Number(options.get("pagination_per_page").text ?? 10))
      addFormattedPage("pagination_url_format", "page/{page}", {});
  }
}
