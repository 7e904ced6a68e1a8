import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { createMessageConnection, ErrorCodes, ParameterStructures } from "vscode-languageserver/node";
import { aiPolicyRequests, initRequests } from "../../server/src/lsp/messages/commands.ts";
import { testerRequests } from "../../server/src/lsp/messages/tester.ts";
import { createTempDirectory } from "../support/cli.ts";
import { CLI, MODERN_CLIENT, startServer, type TestServer } from "../support/server.ts";

const TEXT = "User-agent: *\nDissallow: /a/\n";
const directory = pathToFileURL(createTempDirectory({ "robots.txt": TEXT })).href;
const textDocument = { uri: `${directory}/robots.txt` };
const position = { line: 1, character: 3 };
const range = { start: position, end: position };
const columns = { agents: ["Googlebot"], reading: "google" };
const query = { ...columns, source: "own", typed: "/a", filter: "", onlyBlocked: false, line: 1 };
const tester = { textDocument, origin: "https://example.com", view: "1" };

/** Valid params for each request. The requests that fetch a URL get none that could be fetched. */
const PARAMS_BY_METHOD = {
  "textDocument/codeAction": { textDocument, range, context: { only: ["quickfix"] } },
  "textDocument/codeLens": { textDocument },
  "textDocument/completion": { textDocument, position, context: { triggerCharacter: ":" } },
  "textDocument/documentHighlight": { textDocument, position },
  "textDocument/documentLink": { textDocument },
  "textDocument/documentSymbol": { textDocument },
  "textDocument/foldingRange": { textDocument },
  "textDocument/formatting": { textDocument },
  "textDocument/hover": { textDocument, position },
  "textDocument/inlayHint": { textDocument, range },
  "workspace/executeCommand": { command: "robotsLens.applyEdit", arguments: [{ changes: {} }] },
  "robotsTxt/changesSince": { textDocument, before: "", isServed: true },
  "robotsTxt/servedText": { textDocument },
  "robotsTxt/siteOrigin": textDocument,
  "robotsTxt/visitors": textDocument,
  "robotsTxt/fetchLive": {},
  "robotsTxt/fetchSitemaps": { textDocument },
  "robotsTxt/testUrls": { ...tester, agent: "Googlebot", urls: ["/a"], reading: "google" },
  [aiPolicyRequests.current.method]: textDocument,
  [aiPolicyRequests.propose.method]: { textDocument, purposes: ["ai-training"] },
  [initRequests.plan.method]: { directory, files: [textDocument.uri] },
  [initRequests.apply.method]: {
    settings: "{}",
    pins: [{ agent: "*", url: "/", allowed: true }],
    origin: tester.origin,
  },
  [initRequests.robotsLocations.method]: { directories: [directory] },
  [testerRequests.setup.method]: tester,
  [testerRequests.paste.method]: { ...tester, texts: ["/a"] },
  [testerRequests.filterRows.method]: { ...tester, query },
  [testerRequests.rows.method]: { ...tester, ...columns, start: 0, count: 1 },
  [testerRequests.csv.method]: { ...tester, query },
  [testerRequests.settingsLocation.method]: { ...tester, directory },
  [testerRequests.pin.method]: { ...tester, ...columns, action: "pin", url: "/a", settings: "{}" },
};

const BAD_VALUES = [undefined, null, true, -1.5, "", "x:////", [], [null], {}];

/** Yields copies of `value` in which one value, at any depth, is replaced. */
function* mutateValue(value: unknown): Generator<unknown> {
  if (typeof value !== "object") return;
  for (const [key, child] of Object.entries(value)) {
    for (const replacement of [...BAD_VALUES, ...mutateValue(child)])
      yield Array.isArray(value) ? value.with(Number(key), replacement) : { ...value, [key]: replacement };
  }
}

const getErrorCode = (response: Promise<unknown>) =>
  response.then(
    () => undefined,
    ({ code }) => code,
  );

describe("a malformed request", () => {
  let server: TestServer;
  before(async () => {
    server = await startServer();
    await server.open(textDocument.uri, TEXT);
  });
  after(() => server.stop());

  for (const [method, params] of Object.entries(PARAMS_BY_METHOD)) {
    it(`to ${method} gets InvalidParams, and never an internal error`, async () => {
      const { connection } = server;
      for (const args of [[], [{}], [ParameterStructures.byPosition, params], [1, 2]])
        assert.equal(await getErrorCode(connection.sendRequest(method, ...args)), ErrorCodes.InvalidParams);
      for (const mutated of mutateValue(params))
        assert.notEqual(
          await getErrorCode(connection.sendRequest(method, mutated)),
          ErrorCodes.InternalError,
          JSON.stringify(mutated),
        );
    });
  }

  it("to initialize gets InvalidParams, and a valid one may follow", async () => {
    const child = spawn(process.execPath, [CLI, "lsp", "--stdio"]);
    const connection = createMessageConnection(child.stdout, child.stdin);
    connection.listen();
    try {
      for (const args of [
        [],
        [{ capabilities: 1 }],
        [{ workspaceFolders: [null] }],
        [{ workspaceFolders: [{ uri: "x:////" }] }],
      ])
        assert.equal(await getErrorCode(connection.sendRequest("initialize", ...args)), ErrorCodes.InvalidParams);
      assert.equal(
        await getErrorCode(connection.sendRequest("initialize", { capabilities: MODERN_CLIENT })),
        undefined,
      );
    } finally {
      connection.dispose();
      child.kill();
    }
  });
});
