import type { URI } from "vscode-uri";
import { decompressIfGzip, splitChunks } from "../../util/chunks.ts";
import { formatMegabytes } from "../../util/text-format.ts";
import { UserError } from "../../util/user-error.ts";
import type { QueryContext } from "../../workspace/query-context.ts";
import { assertSize } from "../../workspace/workspace.ts";

/** Small enough to parse in a millisecond or two, and large enough to detect a file's format. */
const CHUNK_BYTES = 16 * 1024;

/** Streams the text of a sitemap or URL list in chunks, decompressing gzip. Only the last chunk may be short. */
export async function* streamUrlSourceText(files: QueryContext, file: URI, maxBytes: number): AsyncGenerator<string> {
  const size = await files.getSize(file);
  if (size === undefined) throw new UserError("there is no such file");
  assertSize(size, maxBytes);
  const decoder = new TextDecoder();
  let totalBytes = 0;
  let text = "";
  for await (const chunk of splitChunks(decompressIfGzip(splitChunks(files.stream(file), CHUNK_BYTES)), CHUNK_BYTES)) {
    if (totalBytes === 0 && chunk.includes(0)) throw new UserError("it is not UTF-8 text");
    totalBytes += chunk.length;
    if (totalBytes > maxBytes)
      throw new UserError(`decompressed, it is larger than the limit of ${formatMegabytes(maxBytes)}`);
    text += decoder.decode(chunk, { stream: true });
    if (text.length < CHUNK_BYTES / 2) continue;
    yield text;
    text = "";
    await files.yieldIfNeeded();
  }
  yield text + decoder.decode();
}
