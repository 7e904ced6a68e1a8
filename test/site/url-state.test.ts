import assert from "node:assert/strict";
import { join } from "node:path";
import { URI } from "vscode-uri";
import { combineReports } from "../../server/src/checks/combine-reports.ts";
import { LineEditor } from "../../server/src/checks/line-editor.ts";
import { getRuleHover } from "../../server/src/features/hover/rule.ts";
import { createTesterRows } from "../../server/src/features/tester/rows.ts";
import { createCrawlerProfile, googlebot } from "../../server/src/robots/matching/crawler-profile.ts";
import { Document } from "../../server/src/robots/syntax/document.ts";
import { BatchService } from "../../server/src/service/batch.ts";
import { getUrlState } from "../../server/src/site/url-state.ts";
import { runToCompletion } from "../../server/src/util/task.ts";
import { loadTestTarget } from "../features/tester/support.ts";
import { createTempDirectory, runCli } from "../support/cli.ts";
import { createFeatureContext } from "../support/features.ts";
import { getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";
import { startServer } from "../support/server.ts";
import { loadTestSnapshot, NEXT_SITE, STATIC_SITE, summarizeTestProject } from "./directive-support.ts";
import { createSitemapXml, getCheckReports, loadTestContext } from "./support.ts";

const METADATA = "export const metadata = {\n  robots: { index: false },\n};";
const TAG = '<meta name="robots" content="noindex">';
const createRobots = (...rules: string[]) => ({ "public/robots.txt": ["User-agent: *", ...rules].join("\n") });

describe("getUrlState", () => {
  const files = {
    ...NEXT_SITE,
    "app/blog/[slug]/page.tsx": METADATA,
    "public/sitemap.xml": createSitemapXml("/blog/first"),
    ...createRobots("Disallow: /blog/draft", "Disallow: /offer"),
  };

  it("gives the verdict, the noindex and the sitemap membership of URLs and patterns", async () => {
    const snapshot = await loadTestSnapshot(files);
    const summarizeUrl = (url: string) => {
      const { allowed, noindex, isInSitemap } = getUrlState(snapshot, url, googlebot);
      return [allowed, noindex, isInSitemap];
    };
    assert.deepEqual(["/offer?a=1", "/blog/first", "/blog/:slug", "/missing"].map(summarizeUrl), [
      [false, false, false],
      [true, true, true],
      [undefined, true, false],
      [true, undefined, false],
    ]);
  });

  it("applies a crawler's tag to that crawler and those that follow its name", async () => {
    const snapshot = await loadTestSnapshot({
      ...STATIC_SITE,
      "public/index.html": TAG.replace("robots", "googlebot"),
    });
    const getNoindex = (name: string) => getUrlState(snapshot, "/", createCrawlerProfile(name)).noindex;
    assert.deepEqual(["Googlebot", "Googlebot-Image", "bingbot"].map(getNoindex), [true, true, false]);
  });

  it("keys an unknown condition equally in two revisions that format it differently", async () => {
    const getConditions = async (code: string) => {
      const snapshot = await loadTestSnapshot({ ...NEXT_SITE, "app/layout.tsx": code });
      return getUrlState(snapshot, "/", googlebot).directives.flatMap(({ conditions }) =>
        conditions.map(({ key, value }) => [key, value]),
      );
    };
    const before = await getConditions('export const metadata = { robots: { index: process.env.SHOW === "1" } };');
    assert.equal(before.length, 1);
    assert.deepEqual(
      await getConditions("\nexport const metadata = {robots: {index: process.env.SHOW==='1'}};"),
      before,
    );
  });

  it("is listed by the pages command", async () => {
    const cwd = createTempDirectory({
      ...files,
      ...createRobots("Disallow: /offer", "User-agent: GPTBot", "Disallow:"),
    });
    const listPages = async (...args: string[]) =>
      JSON.parse((await runCli(["pages", "--format", "json", ...args], { cwd })).stdout)[0]
        .pages.filter(({ isPattern, url }) => isPattern || url === "/offer")
        .map(({ allowed, noindex, decidedBy }) => [
          allowed,
          noindex,
          decidedBy && [join(decidedBy.file), decidedBy.line],
        ]);
    const noindexRow = [true, true, [join("app/blog/[slug]/page.tsx"), 1]];
    assert.deepEqual(await listPages(), [noindexRow, [false, false, [join("public/robots.txt"), 1]]]);
    assert.deepEqual(await listPages("--agent", "GPTBot"), [noindexRow, [true, false, null]]);
  });

  it("reads each HTML file once, and only the changed one after a change", async () => {
    const workspace = new MemoryWorkspace({ ...STATIC_SITE, ...createRobots(), "public/offer/index.html": TAG });
    const service = new BatchService(workspace, getProjectUri());
    const listHtmlReads = async () => {
      await service.checkInput(await service.readInput(getProjectUri("public/robots.txt"), "robots.txt"));
      return workspace.requests.splice(0).filter((request) => /^read .*\.html$/.test(request));
    };
    assert.deepEqual(await listHtmlReads(), [
      "read /project/public/index.html",
      "read /project/public/offer/index.html",
    ]);
    await service.invalidateFiles([workspace.write("public/index.html", TAG)]);
    assert.deepEqual(await listHtmlReads(), ["read /project/public/index.html"]);
  });
});

describe("the checks that use a URL's state", () => {
  it("give information for a blocked account page, unless a sitemap lists it", async () => {
    const files = { ...NEXT_SITE, "app/account/page.tsx": METADATA, ...createRobots("Disallow: /account") };
    assert.deepEqual(await summarizeTestProject(files), ["public/robots.txt hidden-noindex information"]);
    const summaries = await summarizeTestProject({ ...files, "public/sitemap.xml": createSitemapXml("/account") });
    assert.deepEqual(summaries, ["public/robots.txt sitemap-lists-blocked warning"]);
  });

  for (const [code, rule] of [
    ["open-section-page", "Disallow: /offer/"],
    ["near-miss", "Disallow: /offers"],
  ]) {
    it(`do not advise blocking a noindex page: ${code}`, async () => {
      const files = { ...NEXT_SITE, ...createRobots(rule) };
      assert.deepEqual(await summarizeTestProject(files), [`public/robots.txt ${code} warning`]);
      assert.deepEqual(await summarizeTestProject({ ...files, "app/offer/page.tsx": METADATA }), []);
    });
  }

  it("report an allow-list that omits the framework's assets only if it allows a page", async () => {
    const summarizeRules = (...rules: string[]) =>
      summarizeTestProject({ ...NEXT_SITE, ...createRobots(...rules, "Disallow: /") });
    assert.deepEqual(await summarizeRules("Allow: /$"), ["public/robots.txt blocked-assets warning"]);
    assert.deepEqual(await summarizeRules("Allow: /$", "Allow: /_next/"), []);
    assert.ok(!(await summarizeRules("Allow: /q/")).includes("public/robots.txt blocked-assets warning"));
  });

  it("report one mistake in several groups once, and fix all of them", async () => {
    const text = "User-agent: *\nDisallow: /offers\n\nUser-agent: bingbot\nDisallow: /offers\n";
    const document = Document.parse(text);
    const reports = await getCheckReports("near-miss", text, NEXT_SITE);
    const [{ finding, line }, ...others] = combineReports(document, reports);
    assert.deepEqual(others, []);
    const [{ edits }] = finding.createFixes(new LineEditor(document, line));
    assert.equal(document.applyEdits(edits).text, text.replaceAll("/offers", "/offer"));
  });

  for (const head of ["<head><Header /><Head></Head>", "<head>{/* <div> */}", "<head></head><body></body><head>"]) {
    it(`find no tag outside the head after ${head}`, async () => {
      assert.deepEqual(
        await summarizeTestProject({ ...STATIC_SITE, "public/offer/index.html": `${head}${TAG}</head>` }),
        [],
      );
    });
  }
});

describe("a noindex beside the verdict", () => {
  const files = { ...NEXT_SITE, "app/offer/page.tsx": METADATA, ...createRobots("Allow: /offer") };
  const pageUri = getProjectUri("app/offer/page.tsx").toString();

  it("leads to its line in the tester", async () => {
    const target = { ...(await loadTestTarget(files)), snapshot: await loadTestSnapshot(files) };
    const rows = runToCompletion(
      createTesterRows(target, { agents: ["Googlebot"] }, ["/", "https://example.com/offer"]),
    );
    assert.deepEqual(
      rows.map(({ cells }) => cells[0].noindexAt),
      [undefined, { uri: pageUri, line: 1 }],
    );
  });

  it("leads to its line in a rule's hover", async () => {
    const context = createFeatureContext({ ...(await loadTestContext(files)), hasCommands: false });
    const { value } = getRuleHover(Document.parse(files["public/robots.txt"]), 1, context);
    assert.ok(value.includes("allowed, noindex") && value.includes(`${pageUri}#L2`), value);
  });
});

describe("a directive's file in the editor", () => {
  for (const [path, text] of [
    ["app/layout.tsx", METADATA],
    ["public/_headers", "/*\n  X-Robots-Tag: noindex"],
  ]) {
    it(`shows its findings with no robots.txt, until it is closed: ${path}`, async () => {
      const uri = URI.file(join(createTempDirectory({ ...NEXT_SITE, [path]: text }), path)).toString();
      const server = await startServer();
      const waitForCodes = async (count: number) => {
        // The server does not track the versions of a file that only the site checks report in.
        const diagnostics = await server.diagnostics(uri, ({ length }) => length === count);
        return diagnostics.map(({ code }) => code);
      };
      try {
        const textDocument = { uri, languageId: "plaintext", version: 1, text };
        await server.connection.sendNotification("textDocument/didOpen", { textDocument });
        assert.deepEqual(await waitForCodes(1), ["site-noindex"]);
        await server.connection.sendNotification("textDocument/didClose", { textDocument });
        assert.deepEqual(await waitForCodes(0), []);
      } finally {
        server.stop();
      }
    });
  }
});
