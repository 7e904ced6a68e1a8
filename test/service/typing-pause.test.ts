import assert from "node:assert/strict";
import { mock } from "node:test";
import { OPEN_LIST_PAUSE_MS, TYPING_PAUSE_MS } from "../../server/src/data/typing.ts";
import type { OpenRobots } from "../../server/src/service/open-robots.ts";
import { LanguageService } from "../../server/src/service/service.ts";
import { getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";
import { createContentChange } from "../support/server.ts";

describe("the diagnostic of a partly typed line", () => {
  const uri = getProjectUri("robots.txt").toString();
  let service: LanguageService;
  let file: OpenRobots;
  let codes: unknown[];

  beforeEach(async () => {
    service = new LanguageService({
      workspace: new MemoryWorkspace({}),
      capabilities: { hasCommands: true, hasSnippets: true },
      publishDiagnostics(_uri, diagnostics) {
        codes = diagnostics.map(({ code }) => code);
      },
      getDocLink: () => undefined,
      onContextChange() {},
    });
    service.openDocument({ uri, languageId: "robots-txt", version: 1, text: "User-agent: *\nDisallow: /a/\n" });
    file = service.findRobots(uri);
    await file.subscription.waitUntilSettled();
    mock.timers.enable({ apis: ["setTimeout"] });
    service.changeDocument(uri, 2, [createContentChange(2, 0, "D")]);
  });
  afterEach(() => {
    service.closeDocument(uri);
    mock.timers.reset();
  });

  function assertPublishedAfter(delayMs: number) {
    mock.timers.tick(delayMs - 1);
    assert.deepEqual(codes, []);
    mock.timers.tick(1);
    assert.deepEqual(codes, ["unknown-field"]);
  }

  it("waits for OPEN_LIST_PAUSE_MS if a completion list never reports that it closed", () => {
    file.setCompletionListOpen(true);
    assertPublishedAfter(OPEN_LIST_PAUSE_MS);
  });

  it("waits for a full pause after the next keystroke", () => {
    mock.timers.tick(TYPING_PAUSE_MS / 2);
    service.changeDocument(uri, 3, [createContentChange(2, 1, "i")]);
    assertPublishedAfter(TYPING_PAUSE_MS);
  });

  it("does not wait longer when the file's context changes during the pause", () => {
    mock.timers.tick(TYPING_PAUSE_MS / 2);
    file.subscription.extendContext({});
    assertPublishedAfter(TYPING_PAUSE_MS / 2);
  });
});
