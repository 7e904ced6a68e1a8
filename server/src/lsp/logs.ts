import type { Connection } from "vscode-languageserver";
import { auditWithTemporaryFile, openLog } from "../node/logs.ts";
import type { LanguageService } from "../service/service.ts";
import type { Log } from "../service/types.ts";
import type { VisitCounter } from "../service/visits.ts";
import { splitChunks } from "../util/chunks.ts";
import { TimeSliceScheduler } from "../util/time-slice-scheduler.ts";
import { getBasename } from "../util/uris.ts";
import { visitorsRequest } from "./messages/commands.ts";
import * as is from "./params.ts";

/** About twenty lines. */
const SLICE_BYTES = 4096;

/** Wraps a log so that reading it yields to the event loop, and requests are still handled. */
function toTimeSlicedLog({ name, chunks }: Log): Log {
  async function* readSlices(): AsyncIterable<Uint8Array> {
    const scheduler = new TimeSliceScheduler();
    for await (const slice of splitChunks(chunks, SLICE_BYTES)) {
      await scheduler.yieldIfNeeded();
      yield slice;
    }
  }
  return { name, chunks: readSlices() };
}

export const countVisits: VisitCounter = (logs, options) =>
  auditWithTemporaryFile(
    logs.map((log) => toTimeSlicedLog(openLog(log.fsPath, getBasename(log)))),
    options,
  );

/** Node only: a web worker would have to load a whole log into memory. */
export function registerLogHandlers(connection: Connection, service: LanguageService): void {
  is.handleRequest(connection, visitorsRequest, is.textDocument, ({ uri }) =>
    service.createVisitorsReport(uri, countVisits),
  );
}
