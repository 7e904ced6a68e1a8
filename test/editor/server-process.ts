import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { commands, extensions, window } from "vscode";
import {
  appendText,
  assertDeepEqual,
  closeEditors,
  expectCodes,
  getEditorDiagnostics,
  openNewFile,
  requestCompletionLabels,
  sleep,
  waitUntil,
} from "./support.ts";

// The suite runs in the same extension host as the extension, so it can observe the extension's child processes.
const children: ChildProcess[] = [];
subscribe("child_process", ({ process }) => children.push(process));

const getExtension = () => extensions.getExtension("robots-lens.robots-lens");
const getServerProcesses = () =>
  children.filter(({ spawnargs }) => spawnargs?.some((arg) => arg.startsWith(getExtension().extensionPath)));

describe("the server's process", () => {
  afterEach(closeEditors);

  it("does not start for plain text, other code or HTML, until a robots META tag is typed", async () => {
    await openNewFile("Some notes", "notes.txt");
    await openNewFile("export const robots = [];\n", "lib/robots.ts");
    await openNewFile("export default {};\n", "astro.config.mjs");
    const page = await openNewFile('<!doctype html>\n<meta name="description" content="About robots">\n', "page.html");
    await waitUntil(() => assertDeepEqual(getExtension().isActive, true));
    await appendText(page, "<title>Robots</title>\n");
    await sleep(1000);
    assertDeepEqual(getServerProcesses().length, 0);

    await appendText(page, '<meta name="robots" content="noindx">\n');
    await waitUntil(() => assertDeepEqual(getEditorDiagnostics(page.uri).length, 1));
    assertDeepEqual(getServerProcesses().length, 1);
  });

  it("is told that a list of fields is open, though its name was typed during the request", async () => {
    const document = await openNewFile("User-agent: *\nDisallow: /a/\nD");
    await commands.executeCommand("cursorBottom");
    await waitUntil(() => assertDeepEqual(window.activeTextEditor.selection.active.line, 2));
    await waitUntil(() => assertDeepEqual(getEditorDiagnostics(document.uri).length, 1));

    const server = getServerProcesses().at(-1);
    const { send } = server;
    const listStates: boolean[] = [];
    server.send = (message, ...rest) => {
      if (message.method === "robotsTxt/completionList") listStates.push(message.params.isOpen);
      const sendMessage = () => send.call(server, message, ...rest);
      if (message.method !== "textDocument/completion") return sendMessage();
      void appendText(document, "is").then(sendMessage);
      return true;
    };
    try {
      await requestCompletionLabels(document.uri, 2, 1);
      await waitUntil(() => assertDeepEqual(listStates, [true]));
    } finally {
      server.send = send;
    }
  });

  it("restarts after a crash, and receives the unsaved text", async () => {
    const document = await openNewFile("User-agent: *\n");
    await appendText(document, "Dissallow: /a/\n");
    await expectCodes(document.uri, ["misspelt-field"]);
    getServerProcesses()[0].kill("SIGKILL");
    await waitUntil(() => assertDeepEqual(getServerProcesses().length, 2));
    await appendText(document, "Dissallow: /b/\n");
    await expectCodes(document.uri, ["misspelt-field", "misspelt-field"]);
  });
});
