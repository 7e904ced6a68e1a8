import { URI } from "vscode-uri";
import { allChecks } from "../../checks/registry.ts";
import { isStagingVariant } from "../../data/file-names.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { googlebot } from "../../robots/matching/crawler-profile.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { validateAgentName } from "../../settings/agent-name.ts";
import { findNearestSettingsFile } from "../../settings/file.ts";
import { loadSiteContext } from "../../site/context-loaders.ts";
import type { Site } from "../../site/site.ts";
import { isInSettingsScope } from "../../site/sites.ts";
import { NoRobotsOutputError, readSavedSource } from "../../site/sources/source.ts";
import { isNoindexPage, loadSiteSnapshot, type SiteSnapshot } from "../../site/url-state.ts";
import { forEachWithYield, type Task } from "../../util/task.ts";
import { escapeUnprintable, formatCount, formatList, quoteText } from "../../util/text-format.ts";
import { getBasename, getParentUri, getRelativePath, getUriKey } from "../../util/uris.ts";
import { UserError } from "../../util/user-error.ts";
import type { QueryContext } from "../../workspace/query-context.ts";
import { createUrlTester, prepareUrlTester } from "../test-urls.ts";
import type { PinnedVerdict } from "../tester/pins.ts";
import { resolveSettingsLocation, type SettingsLocation } from "../tester/settings-location.ts";
import { getDeclaredAgentNames } from "../tester/setup.ts";
import { selectMainUrls } from "./sections.ts";

/** The pins to add to one `robots-lens.json`. */
export interface InitPlan {
  readonly location: SettingsLocation;
  readonly origin?: string;
  readonly pins: readonly PinnedVerdict[];
  /** Such as `Pinned 12 URLs for Googlebot and GPTBot`. */
  readonly summary: string;
  /** Warnings for the user, as full sentences. */
  readonly notes: readonly string[];
}

export interface InitScope {
  /** The robots sources whose sites are to be pinned. */
  readonly sources: readonly URI[];
  /** No file is created above this directory. */
  readonly rootDirectory: URI;
  /** The robots sources in a directory and below it, as `check` finds them. */
  findSources(directory: URI): Promise<URI[]>;
}

/** A site, with the source that it serves. */
interface InitTarget {
  readonly file: URI;
  readonly site: Site | undefined;
  readonly snapshot: SiteSnapshot | undefined;
  readonly document: Document;
  readonly location: SettingsLocation;
}

const getSettingsDirectory = ({ uri }: SettingsLocation): URI => getParentUri(URI.parse(uri)) as URI;

/**
 * Plans pins for the current verdicts on each site's main sections. Each pin passes for every source that uses its
 * settings.
 */
export async function planInit(files: QueryContext, scope: InitScope): Promise<InitPlan[]> {
  const targets = new Map<string, InitTarget>();
  for (const source of scope.sources.filter(({ path }) => !isStagingVariant(path))) {
    const target = await loadTarget(files, source, scope);
    if (target) targets.set(getUriKey(target.file), target);
  }
  const targetGroups = [...Map.groupBy(targets.values(), ({ location }) => location.uri).values()];
  const locations = targetGroups.map((group) => (group.at(-1) as InitTarget).location);
  const plans: InitPlan[] = [];
  for (const locationTargets of targetGroups) {
    const { location } = locationTargets.at(-1) as InitTarget;
    const notes: string[] = [];
    let pins: PinnedVerdict[] = [];
    for (const target of locationTargets) pins = pins.concat(await files.runTask(createPins(target, notes)));
    for (const file of await scope.findSources(getSettingsDirectory(location))) {
      // A source that cannot be read breaks no expectation.
      const usesSettings = !isStagingVariant(file.path) && (await willUseSettings(files, location, file, locations));
      const source = usesSettings && (await files.memoize(readSavedSource, file).catch(() => undefined));
      if (!source) continue;
      const passingPins = await files.runTask(filterPassingPins(source.document, pins));
      const name = escapeUnprintable(getRelativePath(getSettingsDirectory(location), file) ?? "");
      if (passingPins.length < pins.length) {
        notes.push(
          `Left out ${formatCount(pins.length - passingPins.length, "pin")} that ${name} would break. It uses the same settings file: give it its own, or delete it if it is not served.`,
        );
      }
      pins = passingPins;
    }
    plans.push({ location, origin: locationTargets[0]?.site?.origin, pins, summary: formatPinSummary(pins), notes });
  }
  return plans;
}

function formatPinSummary(pins: readonly PinnedVerdict[]): string {
  const agents = [...new Set(pins.map(({ agent }) => escapeUnprintable(agent)))];
  return `Pinned ${formatCount(new Set(pins.map(({ url }) => url)).size, "URL")} for ${formatList(agents)}`;
}

async function loadTarget(
  files: QueryContext,
  source: URI,
  { rootDirectory, findSources }: InitScope,
): Promise<InitTarget | undefined> {
  const { site } = await loadSiteContext(files, source, await findNearestSettingsFile(files, source, allChecks));
  const file = site?.robots[0] ?? source;
  const robotsSource = await files.memoize(readSavedSource, file).catch((error) => {
    if (!(error instanceof NoRobotsOutputError))
      throw error instanceof UserError ? createReadError(file, error) : error;
  });
  if (!robotsSource) return undefined;
  const belongsToOtherSite = (other: URI): boolean =>
    getRelativePath(site?.directory ?? (getParentUri(file) as URI), other) === undefined;
  const nearest = await resolveSettingsLocation(files, file, rootDirectory);
  const otherSiteSources =
    nearest.seed === undefined ? (await findSources(getSettingsDirectory(nearest))).filter(belongsToOtherSite) : [];
  return {
    file,
    site,
    snapshot: site && (await files.memoize(loadSiteSnapshot, site)),
    document: robotsSource.document,
    location: await resolveSettingsLocation(files, file, rootDirectory, otherSiteSources),
  };
}

const createReadError = (file: URI, { message }: Error): UserError =>
  new UserError(`Nothing was pinned, since ${getBasename(file)} cannot be read: ${message}`);

/** Whether these settings apply to a source, once all the planned files exist. */
async function willUseSettings(
  files: QueryContext,
  location: SettingsLocation,
  file: URI,
  planned: readonly SettingsLocation[],
): Promise<boolean> {
  const settingsFile = await findNearestSettingsFile(files, file, allChecks);
  const directories = [...planned.map(getSettingsDirectory), ...(settingsFile ? [settingsFile.directory] : [])];
  const isNearer = (other: URI): boolean =>
    !!getRelativePath(getSettingsDirectory(location), other) && !!getRelativePath(other, file);
  if (directories.some(isNearer)) return false;
  return (
    location.seed !== undefined || !settingsFile || isInSettingsScope(files, getParentUri(file) as URI, settingsFile)
  );
}

function* createPins({ file, site, snapshot, document }: InitTarget, notes: string[]): Task<PinnedVerdict[]> {
  const name = escapeUnprintable(getBasename(file));
  yield* prepareUrlTester(document, { agent: googlebot.name });
  const googlebotMatcher = createMatcher(document, googlebot);
  const urls = selectMainUrls(site, (url) => googlebotMatcher.getVerdict(url).allowed && !isNoindexPage(snapshot, url));
  // Googlebot represents the `*` group, unless it has a group of its own.
  const namedAgents = getDeclaredAgentNames(document).filter((agent) =>
    agent === "*" ? googlebotMatcher.token !== "*" : !validateAgentName(agent),
  );
  const pins: PinnedVerdict[] = [];
  const unresolvedExpressions = new Set<string>();
  for (const agent of new Set([googlebot.name, ...namedAgents])) {
    const test = createUrlTester(document, { agent });
    for (const { url, allowed, doubt = "" } of urls.map((url) => test(url))) {
      if (allowed === null) unresolvedExpressions.add(doubt);
      else pins.push({ agent, url, allowed });
    }
    yield;
  }
  if (unresolvedExpressions.size > 0)
    notes.push(
      `Left out the verdicts of ${name} that depend on ${formatList([...unresolvedExpressions].map(quoteText))}.`,
    );
  if (site?.missingPagesNote) notes.push(site.missingPagesNote);
  else if (urls.length === 1)
    notes.push(`No page is known for ${name} but the home page. To pin more, list them in "site.urls".`);
  if (pins[0]?.agent === googlebot.name && pins[0].url === "/" && !pins[0].allowed) {
    notes.push(
      `${name} blocks Googlebot from the home page, and the pin marks that as intended. If it is not, fix both.`,
    );
  }
  if (isNoindexPage(snapshot, "/"))
    notes.push(`The home page says noindex. If that is intended, list "/" under "noindex" in the "expect" setting.`);
  return pins;
}

function* filterPassingPins(document: Document, pins: readonly PinnedVerdict[]): Task<PinnedVerdict[]> {
  const passingPins: PinnedVerdict[] = [];
  yield* forEachWithYield(
    pins,
    (pin) => createUrlTester(document, pin)(pin.url).allowed === pin.allowed && passingPins.push(pin),
  );
  return passingPins;
}
