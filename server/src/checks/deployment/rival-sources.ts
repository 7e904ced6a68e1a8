import type { URI } from "vscode-uri";
import { findOverwritingGenerator, findRobotsFile, formatSitePath, isInBuildOutput } from "../../site/layout.ts";
import type { SiteLayout } from "../../site/site.ts";
import { formatList } from "../../util/text-format.ts";
import { getRelativePath, isSameUri } from "../../util/uris.ts";
import type { FileCheck } from "../check.ts";

export const rivalSources: FileCheck = {
  code: "rival-sources",
  severity: "warning",
  doc: {
    what: "Finds two sources of one site's robots.txt, such as `public/robots.txt` beside `app/robots.ts`, and says which is served.",
    why: "A site has one `/robots.txt`. The rules in the other source reach no crawler.",
    files: {
      "shop/package.json": '{ "dependencies": { "next": "*" } }',
      "shop/app/robots.ts": 'export default () => ({ rules: { userAgent: "*", disallow: "/cart/" } });',
    },
    badPath: "shop/public/robots.txt",
    bad: "User-agent: *\nDisallow: /admin/",
    goodPath: "shop/app/robots.ts",
    good: 'export default () => ({ rules: { userAgent: "*", disallow: ["/cart/", "/admin/"] } });',
  },
  *checkFile({ site, location }) {
    // Without a framework, a second file is often a copy that a script makes.
    if (!site?.framework || !location) return;
    const [served, ...unservedSources] = site.robots.filter((source) => isCompetingSource(site, source));
    if (!served || unservedSources.length === 0 || findRobotsFile(site, served)?.generator?.mergesStaticFiles) return;
    const isCurrentFile = (source: URI): boolean => isSameUri(source, location);
    if (unservedSources.some(isCurrentFile)) {
      yield {
        message: `${formatSitePath(site, served)} is served as /robots.txt, so no crawler sees these rules. Keep one of the two files.`,
        related: [{ uri: served.toString(), line: 0, message: "The file that is served." }],
      };
    } else if (isCurrentFile(served)) {
      yield {
        message: `This file is served as /robots.txt, so no crawler sees the rules in ${formatList(unservedSources.map((source) => formatSitePath(site, source)))}. Keep one of the files.`,
        related: unservedSources.map((source) => ({
          uri: source.toString(),
          line: 0,
          message: "This file is not served.",
        })),
      };
    }
  },
};

/** Excludes copies in build output, and theme files, which are designed to be overridden. */
function isCompetingSource(site: SiteLayout, source: URI): boolean {
  const path = getRelativePath(site.directory, source) ?? "";
  const isCopy = isInBuildOutput(site, source);
  return !isCopy && !findOverwritingGenerator(site, source) && !/^(?:themes|_vendor)\/|^$/.test(path);
}
