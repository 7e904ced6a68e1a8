import { forEachTimeSliced } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import { joinRoutePath } from "../toolkit/route-path.ts";
import { readCollectionDocuments } from "./collections.ts";
import type { StarlightConfig } from "./config.ts";

/** https://starlight.astro.build/guides/i18n/ */
export async function addStarlightRoutes(
  routeList: RouteList,
  directory: string,
  { locales, fallback }: StarlightConfig,
): Promise<void> {
  const documents = (await readCollectionDocuments(routeList, { directory })).filter(
    ({ slug, isDraft }) => !isDraft && !slug.endsWith("/404"),
  );
  await forEachTimeSliced(routeList.project, documents, ({ slug, source }) => routeList.addRoute(slug, "page", source));
  // Starlight serves an untranslated page in every locale, with the fallback locale's content.
  await forEachTimeSliced(routeList.project, documents, ({ slug, source }) => {
    const [, first = "", ...rest] = slug.split("/");
    const locale = locales.includes(first) ? first : "";
    if (locale !== fallback) return;
    for (const targetLocale of locales)
      routeList.addRoute(joinRoutePath(targetLocale, ...(locale ? rest : [slug])), "page", source);
  });
}
