import { realpathSync, statSync } from "node:fs";
import { createFileError } from "../node/files.ts";
import { auditWithTemporaryFile, openLog } from "../node/logs.ts";
import { auditSourceLogs, type LogAuditQuery } from "../service/log-audit.ts";
import type { Audit, AuditOptions, ExemptCrawler, RobotsSource } from "../service/types.ts";
import { deduplicateBy } from "../util/groups.ts";
import { quoteText } from "../util/text-format.ts";
import { UserError } from "../util/user-error.ts";
import { ProgressBar } from "./progress-bar.ts";
import { colors, ExitCode, printJson, printLines, printWarning } from "./terminal.ts";

export interface LogsOptions extends LogAuditQuery {
  readonly format: "text" | "json";
}

interface LogFile {
  readonly path: string;
  /** Equal for two paths to one file. */
  readonly identityKey: string;
  /** Undefined for a pipe. */
  readonly size?: number;
}

export async function runLogs(source: RobotsSource, paths: string[], options: LogsOptions): Promise<ExitCode> {
  if (options.include?.length && !options.deny) throw new UserError("--include needs --deny apache or --deny nginx.");
  const audit = await auditSourceLogs(source, options, (auditOptions) => auditWithProgress(paths, auditOptions));
  const { crawlers, unreadLines, readLines, hasExactPathCounts, deny } = audit;
  audit.warnings.forEach(printWarning);
  if (options.format === "json") {
    printJson({
      crawlers,
      unreadLines,
      readLines,
      hasExactPathCounts,
      deny: deny && { snippet: deny.snippet.join("\n"), spared: deny.spared },
    });
  } else {
    printLines(deny?.snippet ?? audit.formatText(colors));
    if (deny) [...deny.spared.map(formatExemptionReason), ...deny.caveats].forEach(printWarning);
  }
  if (crawlers.some(({ blocked }) => blocked > 0)) return ExitCode.findings;
  if (!crawlers.some(({ undetermined }) => undetermined > 0)) return ExitCode.clean;
  throw new UserError(
    `${quoteText(source.document.unresolvedExpression ?? "")} hides rules that could forbid some requests. Give the file that it renders, or the site's URL.`,
  );
}

async function auditWithProgress(paths: readonly string[], options: AuditOptions): Promise<Audit> {
  // Overlapping globs may list a log twice, and its requests must be counted once.
  const files = deduplicateBy(paths.map(statLogFile), ({ identityKey }) => identityKey);
  const isSizeKnown = files.every(({ size }) => size !== undefined);
  const bar = new ProgressBar(isSizeKnown ? files.reduce((total, { size = 0 }) => total + size, 0) : undefined);
  const logs = files.map(({ path }) =>
    openLog(path, path === "-" ? "standard input" : path, (bytes) => bar.advance(bytes)),
  );
  try {
    return await auditWithTemporaryFile(logs, options);
  } finally {
    bar.clear();
  }
}

/** Throws for an invalid `path`, so that the command fails before any log is read. */
function statLogFile(path: string): LogFile {
  if (path === "-") return { path, identityKey: path };
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new UserError(`${path} is a directory. Name the logs in it.`);
    return stats.isFile() ? { path, identityKey: realpathSync(path), size: stats.size } : { path, identityKey: path };
  } catch (error) {
    throw createFileError("read", path, error);
  }
}

const RISKS: Readonly<Record<Exclude<ExemptCrawler["reason"], "nameless">, string>> = {
  "search-engine": "refusing a search engine takes the site out of its results",
  "may-be-needed": "it is no known training, SEO or scraping bot, and may be your CDN, a webhook or visitors' software",
};

function formatExemptionReason({ name, reason }: ExemptCrawler): string {
  if (reason === "nameless") return `${quoteText(name)} is not refused: there is no name to refuse it by.`;
  return `${quoteText(name)} is not refused: ${RISKS[reason]}. To refuse it anyway, add --include ${quoteShellArgument(name)}`;
}

/** `name` is untrusted input from a log, and the user may paste it into a shell. */
const quoteShellArgument = (name: string): string =>
  /^[\w.-]+$/.test(name) ? name : /^[\w .-]+$/.test(name) ? `"${name}"` : `'${name.replaceAll("'", String.raw`'\''`)}'`;
