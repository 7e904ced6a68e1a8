import type { Location, Range } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { escapeUnprintable } from "./text-format.ts";
import { getBasename } from "./uris.ts";

export interface LineReference {
  /** Zero-based. */
  readonly line: number;
  /** Set if `line` is in another file than the one that the text is shown for. */
  readonly uri?: string;
}

/** Maps a line of one text, such as a served robots.txt, to the line of another, such as its generator. */
export type LineMapper = (line: number) => LineReference;

/** Text whose line references stay data until it is displayed, so that they can be mapped. */
export type Message = string | readonly (string | LineReference)[];

/** Template tag for a message with line references: composeMessage`This repeats ${{ line }}.` */
export function composeMessage(texts: TemplateStringsArray, ...values: (Message | LineReference)[]): Message {
  const parts = texts.flatMap((text, index) => [text, values[index] ?? []].flat());
  return parts.every((part) => typeof part === "string") ? parts.join("") : parts;
}

/** Maps the references to lines of the same file. */
export const mapLineReferences = (message: Message, mapLine: LineMapper): Message =>
  typeof message === "string"
    ? message
    : message.map((part) => (typeof part === "string" || part.uri ? part : mapLine(part.line)));

export const renderMessage = (message: Message): string =>
  typeof message === "string"
    ? message
    : message.map((part) => (typeof part === "string" ? part : formatLineReference(part))).join("");

/** Returns "line 3", or "line 3 of rules.ts" for another file. */
export const formatLineReference = ({ line, uri }: LineReference): string =>
  `line ${line + 1}${uri ? ` of ${escapeUnprintable(getBasename(URI.parse(uri)))}` : ""}`;

/** Refers to the line on which a source location is written, which may be in an imported file. */
export const toLineReference = ({ range, imported }: { range: Range; imported?: Location }): LineReference =>
  imported ? { uri: imported.uri, line: imported.range.start.line } : { line: range.start.line };

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

/** Returns the zero-based line of `offset` in `text`. */
export const getLineIndex = (text: string, offset: number): number => splitLines(text.slice(0, offset)).length - 1;
