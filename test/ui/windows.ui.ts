import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { VSIX } from "../../scripts/editor/paths.ts";
import { createExtension, stageExample } from "../../scripts/editor/staging.ts";
import { getWebview, selectFromQuickOpen } from "../../scripts/editor/workbench.ts";
import { createGitRepository, createTempDirectory } from "../support/cli.ts";
import { openIsolatedWindow, openWindow, openWorkspace } from "./support.ts";

const MISSPELT = "User-agent: *\nDissallow: /drafts/\n";
const SQUIGGLE = ".squiggly-error, .squiggly-warning";

describe("the workbench", () => {
  let page: Page;

  const selectItem = (inputText: string, row: string) => selectFromQuickOpen(page, inputText, row);
  const runPaletteCommand = (command: string) => selectItem(`>${command}`, command);
  const waitForEditorText = (text: string) => page.locator(".view-line", { hasText: text }).first().waitFor();

  it("compares with git's HEAD, updates after a commit, and lists problems once in a diff view", async () => {
    const workspace = createTempDirectory({
      "public/robots.txt": MISSPELT,
      "public/index.html": "",
      "public/blog/a.html": "",
      "public/blog/b.html": "",
    });
    const runGit = (...args) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: workspace });
    runGit("init", "--quiet");
    runGit("add", ".");
    runGit("commit", "--message=First");
    writeFileSync(join(workspace, "public/robots.txt"), `${MISSPELT}Disallow: /blog/\nDisallow: /$(bug)\n`);
    page = await openWorkspace({ workspace, openFile: "public/robots.txt" });

    const item = page.locator(".statusbar-item", { hasText: "Blocks 2 more pages for Googlebot" });
    await item.click();
    const rows = page.locator(".quick-input-list .monaco-list-row");
    await rows.filter({ hasText: "(bug)" }).first().waitFor();
    assert.equal(await rows.locator(".codicon-bug").count(), 0);
    await rows.filter({ hasText: "Blocks /blog/a.html and 1 more page" }).click();
    await page.locator(".statusbar-item", { hasText: "Ln 3, Col 1" }).waitFor();

    await runPaletteCommand("Git: Open Changes");
    const original = page.locator(".monaco-diff-editor .editor.original");
    await original.getByText("Dissallow").hover();
    await page.locator(".monaco-hover", { hasText: "Disallow" }).first().waitFor();
    assert.equal(await original.locator(SQUIGGLE).count(), 0);
    await page.locator(".monaco-diff-editor .editor.modified").locator(SQUIGGLE).first().waitFor();

    runGit("commit", "--all", "--message=Second");
    await item.waitFor({ state: "hidden" });
  });

  it("reports a header that git's HEAD lacks, and acknowledges an unsaved rule at the lightbulb", async () => {
    const { cwd: workspace } = createGitRepository({
      "public/robots.txt": "User-agent: *\nDisallow: /drafts/\n",
      "public/index.html": "",
      "public/shop.html": "",
      "public/blog/a.html": "",
    });
    writeFileSync(join(workspace, "public/_headers"), "/shop.html\n  X-Robots-Tag: noindex\n");
    page = await openWorkspace({ workspace, openFile: "public/robots.txt" });
    const item = page.locator(".statusbar-item", { hasText: "Takes 1 page out of search for Googlebot" });
    await item.waitFor();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("Disallow: /blog/");
    // An open completion list defers the status bar's update.
    await page.locator(".suggest-widget.visible").waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".statusbar-item", { hasText: "Takes 2 pages out of search for Googlebot" }).waitFor();
    await runPaletteCommand("Quick Fix...");
    await page
      .locator(".action-widget .monaco-list-row.focused", { hasText: "Acknowledge that this blocks 1 page" })
      .waitFor();
    await page.keyboard.press("Enter");
    await waitForEditorText("robots-lens-ignore: indexing-regression");
  });

  it("shows the example's two mistakes, what they change, and a check's page", async () => {
    page = await openWorkspace({ workspace: stageExample(), openFile: "public/robots.txt" });
    await page.locator(".statusbar-item", { hasText: /Blocks \d+ more pages for Googlebot/ }).waitFor();
    await page.locator(SQUIGGLE).nth(1).waitFor();
    assert.equal(await page.locator(SQUIGGLE).count(), 2);

    // A CodeLens that arrives later would move the line from under the pointer.
    await page.locator(".codelens-decoration a").first().waitFor();
    await page.locator(".view-line").getByText("Dissallow").hover();
    await page.locator(".monaco-hover .code-link", { hasText: "misspelt-field" }).click();
    await getWebview(page).getByRole("heading", { name: "misspelt-field" }).waitFor();
  });

  it("goes from a removed rule in the list of changes to its former position", async () => {
    const workspace = createTempDirectory({
      "robots.txt": "User-agent: *\nDisallow: /a/\nDisallow: /b/\nDisallow: /c/\n",
    });
    page = await openWorkspace({ workspace, openFile: "robots.txt" });
    for (const key of ["ArrowDown", "ArrowDown", "ControlOrMeta+Shift+K", "ArrowUp", "ArrowUp"]) {
      await page.keyboard.press(key);
    }
    await page.locator(".statusbar-item", { hasText: "Allows more URLs for Googlebot" }).click();
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "/b/" }).click();
    await page.locator(".statusbar-item", { hasText: "Ln 3, Col 1" }).waitFor();
  });

  it("gives each workspace folder its own site and settings", async () => {
    const directory = createTempDirectory({
      "shop/robots-lens.json": JSON.stringify({ site: { urls: ["urls.txt"] } }),
      "shop/urls.txt": "/drafts/a\n/drafts/b\n/drafts/c\n",
      "shop/robots.txt": MISSPELT,
      "blog/robots-lens.json": JSON.stringify({ checks: { "misspelt-field": "off" }, site: { urls: ["urls.txt"] } }),
      "blog/urls.txt": "/drafts/a\n/drafts/b\n",
      "blog/robots.txt": MISSPELT,
    });
    page = await openWorkspace({ workspace: directory, roots: ["shop", "blog"], openFile: "shop/robots.txt" });
    await waitForEditorText("3 pages");
    await page.locator(SQUIGGLE).first().waitFor();
    await selectItem("blog/robots.txt", "blog");
    await waitForEditorText("2 pages");
    assert.equal(await page.locator(SQUIGGLE).count(), 0);
  });

  it("works when another extension claims the language of robots.txt", async () => {
    const languages = [{ id: "competing", aliases: ["Competing"], filenames: ["robots.txt"] }];
    page = await openIsolatedWindow({
      workspace: createTempDirectory({ "robots.txt": MISSPELT }),
      openFile: "robots.txt",
      vsix: VSIX,
      developmentPaths: [createExtension("competing", { contributes: { languages } })],
      settings: { "files.associations": { "robots.txt": "competing" } },
    });
    await page.locator(".statusbar-item", { hasText: "Competing" }).waitFor();
    await page.locator(SQUIGGLE).first().waitFor();
    await page.locator(".editor-actions .codicon-beaker").waitFor();
  });

  it("reads nothing outside an untrusted workspace, until it is trusted", async () => {
    const directory = createTempDirectory({
      "outside.txt": "/drafts/secret-a\n/drafts/secret-b\n",
      "site/inside.txt": "/drafts/a\n/drafts/b\n/drafts/c\n",
      "site/robots-lens.json": JSON.stringify({ site: { urls: ["inside.txt", "../outside.txt"] } }),
      "site/robots.txt": MISSPELT,
    });
    page = await openIsolatedWindow({ workspace: join(directory, "site"), openFile: "robots.txt", untrusted: true });
    await waitForEditorText("3 pages");
    const restricted = page.locator(".statusbar-item", { hasText: "Restricted Mode" });
    await restricted.click();
    await page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await restricted.waitFor({ state: "hidden" });
    await waitForEditorText("5 pages");
  });

  it("offers no formatter for HTML", async () => {
    page = await openWindow({
      workspace: createTempDirectory({
        "page.html": '<!doctype html>\n<meta name="robots" content="noindx">\n',
        ".vscode/settings.json": '{ "html.format.enable": false }',
      }),
      openFile: "page.html",
    });
    await page.locator(SQUIGGLE).first().waitFor();
    await page.keyboard.press(process.platform === "darwin" ? "Shift+Alt+F" : "Control+Shift+I");
    await page.getByText("There is no formatter for 'html' files").first().waitFor();
  });
});
