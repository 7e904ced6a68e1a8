import { UserError } from "./user-error.ts";

type Chunks = AsyncIterable<Uint8Array>;

const GZIP_MAGIC_BYTES = [0x1f, 0x8b];

/**
 * Yields the bytes of `chunks`, decompressed if they are gzip. Detection uses the magic bytes, because browsers
 * decompress a download but keep its file name. Throws a `UserError` for corrupt data.
 */
export async function* decompressIfGzip(
  chunks: Chunks,
  gunzip: (compressed: Chunks) => Chunks = gunzipWithWebStreams,
): Chunks {
  const source = chunks[Symbol.asyncIterator]();
  const head: Uint8Array[] = [];
  const firstBytes: number[] = [];
  let sourceError: unknown;
  async function* replayChunks(): Chunks {
    yield* head;
    try {
      for (let next = await source.next(); !next.done; next = await source.next()) yield next.value;
    } catch (error) {
      sourceError = error;
      throw error;
    }
  }
  // A pipe may deliver one byte at a time.
  while (firstBytes.length < GZIP_MAGIC_BYTES.length) {
    const next = await source.next();
    if (next.done) break;
    head.push(next.value);
    firstBytes.push(...next.value.subarray(0, GZIP_MAGIC_BYTES.length));
  }
  try {
    yield* GZIP_MAGIC_BYTES.every((byte, index) => firstBytes[index] === byte)
      ? gunzip(replayChunks())
      : replayChunks();
  } catch {
    throw sourceError ?? new UserError("its gzip data is corrupt or truncated");
  } finally {
    await source.return?.();
  }
}

/** Also works in a web worker, but is slower than Node's zlib stream. */
async function* gunzipWithWebStreams(chunks: Chunks): Chunks {
  const source = chunks[Symbol.asyncIterator]();
  const compressed = new ReadableStream({
    async pull(controller) {
      const next = await source.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
  yield* compressed.pipeThrough(new DecompressionStream("gzip"));
}

/** Splits each chunk that is longer than `maxSize` bytes. */
export async function* splitChunks(chunks: Chunks, maxSize: number): Chunks {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += maxSize) yield chunk.subarray(start, start + maxSize);
  }
}
