import type { Connection, RequestType } from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { assertSize, type Workspace } from "../service/types.ts";
import { getErrorMessage, UserError } from "../util/user-error.ts";
import { fileSizeRequest, listDirectoryRequest, readFileRequest } from "./messages/client.ts";

/** Reads files through the editor, for the web and for virtual file systems. Only the VS Code extension supports it. */
export function createEditorWorkspace(connection: Pick<Connection, "sendRequest">): Workspace {
  const sendFileRequest = <Result>(request: RequestType<{ uri: string }, Result, void>, uri: URI): Promise<Result> =>
    connection.sendRequest(request, { uri: uri.toString() }).catch((error) => {
      throw new UserError(getErrorMessage(error));
    });
  const getSize = async (file: URI): Promise<number | undefined> =>
    (await sendFileRequest(fileSizeRequest, file)) ?? undefined;
  return {
    async read(file, maxBytes) {
      const size = await getSize(file);
      if (size === undefined) return undefined;
      assertSize(size, maxBytes);
      const base64 = await sendFileRequest(readFileRequest, file);
      return base64 === null ? undefined : decodeBase64(base64);
    },
    list: async (directory) => (await sendFileRequest(listDirectoryRequest, directory)) ?? undefined,
    getSize,
  };
}

function decodeBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
