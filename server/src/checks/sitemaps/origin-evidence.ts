import type { URI } from "vscode-uri";
import { getDeclaredPageUrl } from "../../directives/page-metadata.ts";
import { parseUrl, splitUrl } from "../../robots/matching/url.ts";
import type { PageScan } from "../../site/scan.ts";
import type { Site } from "../../site/site.ts";
import { isLocalOrigin } from "../../site/urls/url-sources.ts";

/** A declaration, in the site's files, of the origin that it is published on. */
export interface OriginEvidence {
  readonly origin: string;
  /** Such as `its CNAME file`. */
  readonly description: string;
  readonly uri?: URI;
}

/** Ordered from most to least reliable. Local origins from development builds are excluded. */
export function collectOriginEvidence(
  { config, cname, urlSources }: Site,
  scan: PageScan | undefined,
): OriginEvidence[] {
  const canonicals = new Set(
    scan?.pages.flatMap(({ metadata }) => splitUrl(getDeclaredPageUrl(metadata) ?? "")?.origin ?? []),
  );
  const evidence: OriginEvidence[] = [];
  const addEvidence = (url: string, description: string, uri?: URI): void => {
    const origin = parseUrl(url)?.origin;
    if (origin && !isLocalOrigin(origin)) evidence.push({ origin, description, uri });
  };
  if (cname) addEvidence(`https://${cname.host}`, "its CNAME file", cname.uri);
  if (config.origin) addEvidence(config.origin, "its config");
  for (const origin of canonicals) addEvidence(origin, "its canonical links");
  for (const { file, uri } of urlSources.filter(({ isSitemap }) => isSitemap))
    for (const origin of file.byOrigin.keys()) addEvidence(origin, "its sitemap", uri);
  return evidence;
}

export const getOriginHost = (origin: string): string => origin.slice(origin.indexOf("//") + 2);
