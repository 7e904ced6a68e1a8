import type { URI } from "vscode-uri";
import { sitemap } from "../data/fields.ts";
import { getCodeFileStem } from "../frameworks/registry.ts";
import { parseLine } from "../robots/syntax/line.ts";
import type { SettingsFile } from "../settings/file.ts";
import { EMPTY_SETTINGS } from "../settings/settings.ts";
import { getParentUri, isSameUri } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import type { DocumentContext } from "./document-context.ts";
import { loadSite } from "./load-site.ts";
import { scanSite } from "./scan.ts";
import { getServedRobots } from "./served-robots.ts";
import type { Site, SiteLayout } from "./site.ts";
import { findExpectedWebRoot, findSiteLayout, isInSettingsScope } from "./sites.ts";
import { getAllVariants, readSavedSource, readSavedText } from "./sources/source.ts";
import { loadSiteSnapshot } from "./url-state.ts";

/** Loads one part of a file's `DocumentContext`. Loaders run independently, so a slow one delays no other. */
export type ContextLoader = (
  files: QueryContext,
  file: URI,
  settings: SettingsFile | undefined,
) => Promise<Partial<DocumentContext>>;

export const loadSettingsContext: ContextLoader = async (files, file, settingsFile) => {
  const directory = getParentUri(file);
  const settingsApply = settingsFile && directory && (await isInSettingsScope(files, directory, settingsFile));
  const settings = settingsApply
    ? settingsFile.settings
    : settingsFile
      ? { checks: settingsFile.settings.checks }
      : EMPTY_SETTINGS;
  return {
    settings,
    settingsFile: settingsFile?.uri,
    settingsErrors: settingsFile?.errors,
    itemLines: settingsFile?.itemLines,
  };
};

export const loadSiteContext: ContextLoader = async (files, file, settings) => {
  const layout = await findLayoutForFile(files, file, settings);
  const missedRoot = layout && findExpectedWebRoot(layout, file);
  return {
    site: layout && (await loadSiteWithSitemaps(files, layout, file)),
    missedRoot: missedRoot && !(await isImportedBySource(files, layout, file)) ? missedRoot : undefined,
  };
};

/** Whether the site's generator serves text from `file`, as with `import text from "./robots.txt?raw"`. */
async function isImportedBySource(files: QueryContext, layout: SiteLayout, file: URI): Promise<boolean> {
  const source = layout.robots[0] && (await files.memoize(getServedRobots, layout)).source;
  const spans = source ? getAllVariants(source).flatMap(({ importedSpans }) => importedSpans) : [];
  return spans.some((span) => isSameUri(span.file, file));
}

export const loadScanContext: ContextLoader = async (files, file, settings) => {
  const { site } = await loadSiteContext(files, file, settings);
  return {
    scan: site && (await files.memoize(scanSite, site)),
    snapshot: site && (await files.memoize(loadSiteSnapshot, site)),
  };
};

/** Loads the site of a file that is not its robots source, such as a page or a host config. */
export const loadSnapshotContext: ContextLoader = async (files, file, settings) => {
  const layout = await findLayoutForFile(files, file, settings);
  const site = layout && (await loadSiteWithSitemaps(files, layout, layout.robots[0]));
  return { site, snapshot: site && (await files.memoize(loadSiteSnapshot, site)) };
};

async function findLayoutForFile(
  files: QueryContext,
  file: URI,
  settings?: SettingsFile,
): Promise<SiteLayout | undefined> {
  const directory = getParentUri(file);
  return directory && files.memoize(findSiteLayout, directory, settings);
}

/** Loads the site's URLs, including those in the sitemaps that the saved `robots` source references. */
export async function loadSiteWithSitemaps(
  files: QueryContext,
  layout: SiteLayout,
  robots: URI | undefined,
): Promise<Site> {
  const sitemapUrls =
    robots && layout.served.length > 0 ? await files.memoize(readSitemapUrls, robots).catch(() => []) : [];
  return files.memoize(loadSite, layout, ...sitemapUrls);
}

const MAX_SITEMAP_LINE_COUNT = 10_000;

async function readSitemapUrls(files: QueryContext, file: URI): Promise<string[]> {
  return extractSitemapUrls(
    getCodeFileStem(file.path) !== undefined
      ? (await files.memoize(readSavedSource, file)).document.text
      : await files.memoize(readSavedText, file),
  );
}

/** Uses a regex search, since parsing a large file would add keystroke latency. */
export const extractSitemapUrls = (text: string): string[] =>
  (text.match(/^\ufeff?[ \t]*site-?map.*/gim) ?? [])
    .slice(0, MAX_SITEMAP_LINE_COUNT)
    .map((line) => parseLine(line, "", true))
    .flatMap(({ googleField, value, isTemplate }) =>
      googleField === sitemap && !isTemplate && value?.text ? [value.text] : [],
    );
