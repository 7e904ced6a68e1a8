import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { type Audit, type AuditOptions, auditLogs } from "../logs/audit.ts";
import type { Log } from "../logs/read-log.ts";
import { decompressIfGzip } from "../util/chunks.ts";
import { TemporaryFile } from "./temporary-file.ts";

/** `-` is standard input. The file is opened on the first read. `onRead` receives byte counts before decompression. */
export function openLog(path: string, name: string, onRead?: (bytes: number) => void): Log {
  async function* readRawChunks(): AsyncIterable<Uint8Array> {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      onRead?.(chunk.length);
      yield chunk;
    }
  }
  // A static import would slow the start of every command.
  const { createGunzip } = process.getBuiltinModule("node:zlib");
  // An error reaches the reader through the last stream, so the callback has nothing to do.
  const chunks = decompressIfGzip(readRawChunks(), (compressed) =>
    pipeline(compressed, createGunzip({ chunkSize: 64 * 1024 }), () => {}),
  );
  return { name, chunks };
}

/** Runs `auditLogs` with a temporary file for data that does not fit in memory. */
export async function auditWithTemporaryFile(logs: readonly Log[], options: AuditOptions): Promise<Audit> {
  const temporaryFile = new TemporaryFile();
  try {
    return await auditLogs(logs, temporaryFile, options);
  } finally {
    temporaryFile.close();
  }
}
