import { Range } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { SourceComparison } from "../../service/comparison.ts";
import { escapeMarkdown, formatMarkdownTable } from "../../service/markdown.ts";
import type { ChangeReport, ChangeRow } from "../../service/types.ts";
import { escapeUnprintable } from "../../util/text-format.ts";
import { toDisplayPath } from "../paths.ts";
import { colors } from "../terminal.ts";
import { type Annotation, formatAnnotation } from "./github.ts";
import { toRepositoryPath } from "./result.ts";

export function formatChangesAsJson({ result, summary, rows, notes }: ChangeReport): object {
  const changes = rows.flatMap(({ agents, url, before, after, beforeLine, afterLine, pages, isNoindex }) => {
    const states = isNoindex ? { before: true, after: true, noindex: !after } : { before, after };
    return agents.map((agent) => ({ agent, url, ...states, beforeLine, afterLine, pages }));
  });
  return { result, summary, changes, notes };
}

export function formatChangesAsText({ headline, rows, notes }: ChangeReport): string[] {
  const details = rows.flatMap(({ audience, effect, cause, after }, index) => [
    ...(audience === rows[index - 1]?.audience ? [] : ["", `For ${audience}:`]),
    `  ${after ? colors.green(effect) : colors.red(effect)}`,
    `    ${colors.dim(cause)}`,
  ]);
  return [colors.bold(headline), ...details, ...notes.flatMap((note) => ["", escapeUnprintable(note)])];
}

/** GitHub displays at most 10 annotations per level and step. */
const MAX_ANNOTATION_COUNT = 10;

export function formatChangesAsAnnotations({ file, report, regressions }: SourceComparison): string[] {
  const annotateLine = (
    { line, uri }: Pick<ChangeRow, "line" | "uri">,
    level: Annotation["level"],
    message: string,
  ): string =>
    formatAnnotation({
      level,
      file: uri?.startsWith("file:") ? toDisplayPath(URI.parse(uri)) : file,
      range: Range.create(line, 0, line, 0),
      title: report.headline,
      message,
    });
  if (report.result === "undetermined")
    return [annotateLine({ line: 0 }, "warning", `${report.summary}. ${report.notes.join(" ")}`)];
  const errors = regressions.filter(({ severity }) => severity === "error");
  const getLevel = ({ after, line, uri }: ChangeRow): Annotation["level"] =>
    after
      ? "notice"
      : errors.some((error) => error.line === line && error.uri === (uri ?? error.uri))
        ? "error"
        : "warning";
  return report.rows
    .slice(0, MAX_ANNOTATION_COUNT)
    .map((row) => annotateLine(row, getLevel(row), formatChangeRow(row)));
}

const formatChangeRow = ({ effect, audience, cause }: ChangeRow): string => `${effect}, for ${audience}. ${cause}.`;

/** Keeps the summary readable. */
const MAX_MARKDOWN_ROW_COUNT = 50;

export function formatChangesAsMarkdown({ file, report: { headline, rows, notes } }: SourceComparison): string[] {
  const cells = rows
    .slice(0, MAX_MARKDOWN_ROW_COUNT)
    .map(({ after, effect, audience, cause }) => [
      `${after ? "✅" : "⛔"} ${escapeMarkdown(effect)}`,
      escapeMarkdown(audience),
      escapeMarkdown(cause),
    ]);
  return [
    `### ${escapeMarkdown(toRepositoryPath(file))}`,
    `**${escapeMarkdown(headline)}**`,
    ...(cells.length > 0 ? [formatMarkdownTable(["Change", "For", "Why"], cells)] : []),
    ...(rows.length > cells.length ? [`The first ${cells.length} of ${rows.length} changes are listed.`] : []),
    ...notes.map(escapeMarkdown),
  ].flatMap((paragraph) => [paragraph, ""]);
}
