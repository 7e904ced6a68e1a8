import assert from "node:assert/strict";
import { googlebot } from "../../server/src/robots/matching/crawler-profile.ts";
import { BatchService } from "../../server/src/service/batch.ts";
import { getUrlState } from "../../server/src/site/url-state.ts";
import { getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";

describe("a run over saved files", () => {
  const TAG = '<meta name="robots" content="noindex">';

  it("selects the pages that may have something to check", async () => {
    const files = {
      "plain.html": "<p>Text</p>",
      "tag.html": TAG,
      "late-tag.html": `${" ".repeat(3_000_000)}${TAG}`,
      "utf-16.html": Buffer.from(`\ufeff${TAG}`, "utf16le"),
      "show.text.erb": "User-agent: *\nDisallow: /a\n",
      "notes.md": TAG,
    };
    const service = new BatchService(new MemoryWorkspace(files), getProjectUri());
    assert.deepEqual(await service.filterPages(getProjectUri(), Object.keys(files)), [
      "tag.html",
      "late-tag.html",
      "utf-16.html",
      "show.text.erb",
    ]);
  });

  it("takes no page for indexable that it has not read in full", async () => {
    const files = {
      "public/index.html": "<p>Text</p>",
      "public/early.html": `${TAG}${" ".repeat(3_000_000)}`,
      "public/late.html": `${" ".repeat(3_000_000)}${TAG}`,
      "public/utf-16.html": Buffer.from(`\ufeff${TAG}`, "utf16le"),
    };
    const [snapshot] = await new BatchService(new MemoryWorkspace(files), getProjectUri()).loadSnapshots([
      getProjectUri(),
    ]);
    assert.deepEqual(
      ["/", "/early.html", "/late.html", "/utf-16.html"].map((url) => getUrlState(snapshot, url, googlebot).noindex),
      [false, true, undefined, undefined],
    );
  });

  it("reads a page without a robots META tag once", async () => {
    const files = { "public/robots.txt": "User-agent: *\nDisallow: /a\n", "public/index.html": "<p>Text</p>" };
    const workspace = new MemoryWorkspace(files);
    const service = new BatchService(workspace, getProjectUri());
    assert.deepEqual(await service.filterPages(getProjectUri(), Object.keys(files)), []);
    const { context } = await service.checkInput(
      await service.readInput(getProjectUri("public/robots.txt"), "robots.txt"),
    );
    assert.equal(context.scan.pages.length, 1);
    assert.equal(workspace.requests.filter((request) => request === "read /project/public/index.html").length, 1);
  });

  it("finds a site in a served directory, but does not look for one at each index page", async () => {
    const files = {
      "public/index.html": "",
      "public/robots.txt": "",
      "public/about/index.html": "",
      "public/blog/index.html": "",
      "public/shop.example.com/index.html": "",
      "public/shop.example.com/robots.txt": "",
    };
    const workspace = new MemoryWorkspace(files);
    const service = new BatchService(workspace, getProjectUri());
    const sites = await service.findUncheckedSites(getProjectUri(), Object.keys(files).sort(), []);
    assert.deepEqual(
      sites.map(({ directory }) => directory.path),
      ["/project", "/project/public/shop.example.com"],
    );
    assert.ok(!workspace.requests.includes("list /project/public/blog"));
  });
});
