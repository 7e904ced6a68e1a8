import { isStagingVariant } from "../../data/file-names.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import { splitUrl, toRequestPath } from "../../robots/matching/url.ts";
import { SETTINGS_FILE_NAME } from "../../settings/settings.ts";
import type { DocumentContext } from "../../site/document-context.ts";
import { getUrlState } from "../../site/url-state.ts";
import { appendToGroup } from "../../util/groups.ts";
import { escapeUnprintable, formatList, quoteText } from "../../util/text-format.ts";
import type { FileCheck, FileContext, FileFinding, RelatedLocation, SiteCheck } from "../check.ts";

export const brokenExpectation = {
  code: "broken-expectation",
  severity: "error",
  doc: {
    what: "Finds verdicts that differ from those under `expect` in `robots-lens.json`. A URL under `noindex` that does not say `noindex` is reported in that file.",
    why: "An expectation pins what must stay allowed or blocked, so that a later edit cannot change it unseen. Staging variants are exempt. Where code hides the verdict, the expectation cannot be checked, and that is a warning.",
    files: { [SETTINGS_FILE_NAME]: '{ "expect": [{ "agent": "Googlebot", "allowed": ["/pricing"] }] }' },
    bad: "User-agent: *\nDisallow: /pricing",
    good: "User-agent: *\nDisallow: /pricing/drafts/",
  },
  *checkFile({
    document,
    settings,
    settingsFile,
    itemLines,
    path,
  }: DocumentContext & Pick<FileContext, "document">): Iterable<FileFinding | undefined> {
    if (isStagingVariant(path)) return;
    const origin = settings.site?.origin;
    for (const expectation of settings.expect ?? []) {
      const matcher = createMatcher(document, createCrawlerProfile(expectation.agent));
      const crawler = expectation.agent === "*" ? "crawlers that no group names" : escapeUnprintable(expectation.agent);
      for (const expected of ["allowed", "blocked"] as const) {
        const urls = expectation[expected] ?? [];
        const toRelated = (index: number): RelatedLocation => ({
          uri: settingsFile?.toString(),
          line: itemLines?.get(urls)?.[index] ?? 0,
          message: "The expectation",
        });
        const byLine = new Map<number | null, number[]>();
        const byUnresolvedExpression = new Map<string, number[]>();
        for (const [index, url] of urls.entries()) {
          yield;
          const parts = splitUrl(url);
          if (origin && parts?.origin && parts.origin !== origin) {
            const message = `${SETTINGS_FILE_NAME} expects ${quoteText(url)} to be ${expected}, but this file governs only ${origin}. Give a URL of that origin, or a path.`;
            yield { severity: "warning", message, related: settingsFile && [toRelated(index)] };
            continue;
          }
          const { allowed, line, unresolvedExpression } = matcher.getVerdict(parts?.path ?? url);
          if (unresolvedExpression !== undefined) appendToGroup(byUnresolvedExpression, unresolvedExpression, index);
          else if (allowed !== (expected === "allowed")) appendToGroup(byLine, line, index);
        }
        const formatUrls = (indexes: readonly number[]): string =>
          formatList(indexes.map((urlIndex) => quoteText(urls[urlIndex] as string)));
        for (const [expression, unchecked] of byUnresolvedExpression) {
          yield {
            line:
              document.holes.find((line) => document.getLine(line).hole?.expression === expression) ??
              findObeyedAgentLine(matcher),
            severity: "warning",
            message: `${SETTINGS_FILE_NAME} expects ${formatUrls(unchecked)} to be ${expected} for ${crawler}, but that cannot be checked: the verdict depends on ${quoteText(expression)}. Write the rule out, or check the site's URL instead.`,
            related: settingsFile && unchecked.slice(0, 1).map(toRelated),
          };
        }
        for (const [decidingLine, broken] of byLine) {
          const line = decidingLine ?? findObeyedAgentLine(matcher);
          const cause =
            decidingLine === null ? "No rule blocks" : `This rule ${expected === "allowed" ? "blocks" : "allows"}`;
          yield {
            line,
            span: line === undefined ? undefined : document.getLine(line).value,
            message: `${cause} ${formatUrls(broken)} for ${crawler}, and ${SETTINGS_FILE_NAME} expects ${broken.length > 1 ? "them" : "it"} to be ${expected}. Change the rules, or the expectation.`,
            related: settingsFile && broken.slice(0, 1).map(toRelated),
          };
        }
      }
    }
  },
  *checkSite({ snapshot, settings, settingsFile, itemLines }) {
    if (!snapshot || !settingsFile) return;
    for (const { agent, noindex: urls = [] } of settings.expect ?? []) {
      const crawler = createCrawlerProfile(agent);
      for (const [index, url] of urls.entries()) {
        const { noindex, directives } = getUrlState(snapshot, toRequestPath(splitUrl(url)?.path ?? url), crawler);
        const expression = directives[0]?.conditions[0]?.expression;
        const subject = `${quoteText(url)} is expected to say noindex${agent === "*" ? "" : ` to ${escapeUnprintable(agent)}`}`;
        const cause = expression
          ? `it depends on ${quoteText(expression)}`
          : "the tags or headers of that URL are not known";
        yield noindex
          ? undefined
          : {
              uri: settingsFile.toString(),
              line: itemLines?.get(urls)?.[index] ?? 0,
              severity: noindex === undefined ? "warning" : undefined,
              message:
                noindex === undefined
                  ? `${subject}, but that cannot be checked: ${cause}.`
                  : `${subject}, but no tag or header sets it. Add the "noindex", or change the expectation.`,
            };
      }
    }
  },
} satisfies FileCheck & SiteCheck;

/** The User-agent line that gives the crawler its group. */
function findObeyedAgentLine({ groups: [group], token }: CrawlerMatcher): number | undefined {
  return group?.agents.find(({ name }) => name === token)?.line ?? group?.line;
}
