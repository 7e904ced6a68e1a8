import { splitLines } from "../../util/line-references.ts";

/** Properties of the bytes on disk that are not visible in an editor's decoded text. */
export interface SavedFile {
  readonly isUtf16: boolean;
  /** Numbers of the lines that are not valid UTF-8. */
  readonly invalidLines: readonly number[];
  readonly hasCarriageReturns: boolean;
}

/** Keeps the byte order mark, and substitutes U+FFFD for invalid UTF-8. */
export const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export function inspectEncoding(bytes: Uint8Array): SavedFile {
  const lines = isUtf8(bytes) ? [] : splitLines(decodeUtf8(bytes));
  return {
    // In UTF-16, a robots.txt starts with a byte order mark or with a character that contains a zero byte.
    isUtf16: bytes.subarray(0, 4).includes(0) || (bytes[0] ?? 0) + (bytes[1] ?? 0) === 0xff + 0xfe,
    invalidLines: lines.flatMap((line, lineNumber) => (line.includes("\ufffd") ? [lineNumber] : [])),
    hasCarriageReturns: bytes.includes(13),
  };
}
