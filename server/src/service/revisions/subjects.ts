import type { URI } from "vscode-uri";
import { isProductionVariant, isStagingVariant } from "../../data/file-names.ts";
import { listPageUrls, pairPages, type Renames } from "../../site/compare-pages.ts";
import { loadSiteContext, loadSnapshotContext } from "../../site/context-loaders.ts";
import { createEmptyLayout } from "../../site/layout.ts";
import { loadSite } from "../../site/load-site.ts";
import { EMPTY_SOURCE, readSourceResponse, type ServedRobots } from "../../site/served-robots.ts";
import type { Site } from "../../site/site.ts";
import type { SiteSnapshot } from "../../site/url-state.ts";
import { runToCompletion } from "../../util/task.ts";
import { quoteText } from "../../util/text-format.ts";
import { getBasename, getParentUri, getUriKey, isSameUri, joinUri } from "../../util/uris.ts";
import type { ProjectManager } from "../projects.ts";

/** What is compared in one revision: a site, or a robots source that no known site serves. */
export interface Subject {
  /** The site's directory, or the source. */
  readonly uri: URI;
  readonly isSite: boolean;
  readonly snapshot: SiteSnapshot;
  /** False for a file that production does not serve, such as a staging variant. It cannot lose pages. */
  readonly isPublished: boolean;
}

/** Where a search has found sites and robots sources. */
export interface ScopeContents {
  readonly directories: URI[];
  readonly sources: URI[];
}

export const NO_ROBOTS: ServedRobots = { kind: "none", source: EMPTY_SOURCE, reason: "" };

/** Creates the snapshot of a robots.txt alone. */
export const createRobotsSnapshot = (site: Site, robots: ServedRobots): SiteSnapshot => ({
  site,
  robots,
  directives: { providers: [], uses: [], problems: [] },
});

/** Loads a site whose only known page is its home page. */
export const loadEmptySite = (projects: ProjectManager, directory: URI): Promise<Site> =>
  projects.cache.read((files) => loadSite(files, createEmptyLayout(directory)));

/** Loads the sites that contain `directories` or `sources`, and those of `sources` that none of them serves. */
export async function loadSubjects(
  projects: ProjectManager,
  { directories, sources }: ScopeContents,
): Promise<Subject[]> {
  const subjects = new Map<string, Subject>();
  for (const directory of [...directories, ...sources.flatMap((file) => getParentUri(file) ?? [])]) {
    const { snapshot } = await projects.loadContext(joinUri(directory, "robots.txt"), [loadSnapshotContext]);
    if (!snapshot) continue;
    const { site, robots } = snapshot;
    const isPublished = !isStagingVariant(robots.uri?.path ?? "");
    subjects.set(getUriKey(site.directory), { uri: site.directory, isSite: true, snapshot, isPublished });
  }
  const servedKeys = new Set(
    [...subjects.values()].map(({ snapshot: { robots } }) => robots.uri && getUriKey(robots.uri)),
  );
  for (const file of sources) {
    const subject = servedKeys.has(getUriKey(file)) ? undefined : await loadSourceSubject(projects, file);
    if (subject) subjects.set(getUriKey(file), subject);
  }
  return [...subjects.values()];
}

async function loadSourceSubject(projects: ProjectManager, uri: URI): Promise<Subject | undefined> {
  const robots = await projects.cache.read(async (files) => {
    // For a file that exists but cannot be read, `readSourceResponse` gives the reason.
    const exists = (await files.getSize(uri).catch(() => 0)) !== undefined;
    return exists ? readSourceResponse(files, uri, quoteText(getBasename(uri))) : undefined;
  });
  if (!robots) return undefined;
  const { site, missedRoot } = await projects.loadContext(uri, [loadSiteContext]);
  // A deployment script may copy the file into a site that has no source of its own.
  const mayBeCopied = isProductionVariant(uri.path) || (!site?.robotsFiles.length && !missedRoot);
  const snapshot = createRobotsSnapshot(site ?? (await loadEmptySite(projects, getParentUri(uri) ?? uri)), robots);
  return { uri, isSite: false, snapshot, isPublished: mayBeCopied && !isStagingVariant(uri.path) };
}

/** Two sites in different directories are one site that has moved if they have this share of the smaller one's pages in common. */
const MIN_SHARED_PAGE_RATIO = 0.5;

const countSharedPages = (base: Site, head: Site, renames: Renames): number =>
  runToCompletion(pairPages(base, head, renames)).length;

const getSourceKey = ({ snapshot: { robots } }: Subject): string | undefined => robots.uri && getUriKey(robots.uri);

/** Maps each subject in `heads` to its earlier version in `bases`. A new one has no entry. */
export function pairSubjects(
  bases: readonly Subject[],
  heads: readonly Subject[],
  renames: Renames,
): Map<Subject, Subject> {
  const findSame = (subjects: readonly Subject[], { uri }: Subject): Subject | undefined =>
    subjects.find((other) => isSameUri(other.uri, uri));
  const baseByHead = new Map<Subject, Subject>();
  const newSites = heads.filter((head) => head.isSite && !findSame(bases, head));
  for (const base of bases) {
    const sameHead = findSame(heads, base);
    const candidates = base.isSite ? newSites.filter((head) => !baseByHead.has(head)) : [];
    const countShared = (head: Subject): number => countSharedPages(base.snapshot.site, head.snapshot.site, renames);
    const [best] = candidates.map((head) => ({ head, count: countShared(head) })).sort((a, b) => b.count - a.count);
    const hasMoved =
      best &&
      best.count >=
        MIN_SHARED_PAGE_RATIO *
          Math.min(...[base, best.head].map(({ snapshot }) => listPageUrls(snapshot.site).size)) &&
      (!sameHead || best.count > countShared(sameHead));
    const head = hasMoved ? best.head : sameHead;
    if (head) baseByHead.set(head, base);
  }
  for (const head of heads) {
    const headKey = getSourceKey(head);
    if (!headKey || baseByHead.has(head)) continue;
    const base = bases.find((other) => [getSourceKey(other), renames.get(getSourceKey(other) ?? "")].includes(headKey));
    if (base) baseByHead.set(head, base);
  }
  return baseByHead;
}

/** Lists the files by which `subjects` may be recognised in another directory, unless `others` has them in the same one. */
export const listMovableFiles = (subjects: readonly Subject[], others: readonly Subject[]): URI[] =>
  subjects.flatMap(({ uri, isSite, snapshot: { site, robots } }) => {
    const hasMoved = isSite && !hasSubject(others, uri);
    const pageFiles = hasMoved ? [...listPageUrls(site)].flatMap((url) => site.findRouteByUrl(url)?.source ?? []) : [];
    return [...(robots.uri ? [robots.uri] : []), ...pageFiles];
  });

export const hasSubject = (subjects: readonly Subject[], uri: URI): boolean =>
  subjects.some((subject) => isSameUri(subject.uri, uri));
