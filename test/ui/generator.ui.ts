import assert from "node:assert/strict";
import { createWebExtension } from "../../scripts/editor/staging.ts";
import { openTester } from "../../scripts/editor/workbench.ts";
import { createTempDirectory } from "../support/cli.ts";
import { captureScreenshot, openWindow, openWorkspace } from "./support.ts";

const ROBOTS = `export default function robots() {
  return {
    rules: [
      {
        userAgent: '*',
        disallow: ['/cart/', /* more */],
      },
    ],
  };
}
`;

for (const build of ["desktop", "web"]) {
  describe(`app/robots.ts in the ${build} build`, () => {
    it("responds to real keystrokes with completion, a count, a squiggle, a fix and the preview", async () => {
      const workspace = createTempDirectory({
        "package.json": '{ "dependencies": { "next": "*" } }',
        "app/robots.ts": ROBOTS,
        "app/blog/page.tsx": "",
        "app/blog/first/page.tsx": "",
        "app/cart/items/page.tsx": "",
      });
      const options = { workspace, openFile: "app/robots.ts", viewport: { width: 1700, height: 700 } };
      const page = await (build === "web"
        ? openWindow({ ...options, developmentPath: createWebExtension() })
        : openWorkspace(options));
      const [code, preview] = [0, 1].map((column) => page.locator(".editor-group-container").nth(column));
      const getEditorLine = (group, text) => group.locator(".view-line", { hasText: text }).first();

      await getEditorLine(code, /1\spage/).waitFor();
      // While another extension starts, the editor shows each CodeLens as plain text, which ignores a click.
      await code.locator(".codelens-decoration a", { hasText: "Preview robots.txt" }).click();
      await getEditorLine(preview, "Disallow: /cart/").waitFor();
      await preview.locator(".tab", { hasText: "robots.preview (robots.ts).txt" }).waitFor();
      await preview.locator('[data-mode-id="robots-txt"]').first().waitFor();

      await code.getByText("/* more */").click();
      await page.keyboard.press("End");
      for (let step = 0; step < "],".length; step++) await page.keyboard.press("ArrowLeft");
      for (let step = 0; step < "/* more */".length; step++) await page.keyboard.press("Backspace");
      await page.keyboard.type("'/bl", { delay: 150 });
      await getEditorLine(preview, "Disallow: /bl").waitFor();
      await captureScreenshot(`${build}-completion`);
      await page.locator(".suggest-widget .monaco-list-row", { hasText: "/blog" }).first().click();
      await getEditorLine(preview, "Disallow: /blog").waitFor();
      await page.keyboard.press("Escape");

      await page.keyboard.type("', 'admin/", { delay: 150 });
      await page.keyboard.press("Escape");
      await getEditorLine(code, /2\spages/).waitFor();
      await getEditorLine(preview, "Disallow: admin/").waitFor();
      await code.locator(".squiggly-error").first().waitFor();
      // The editor's own request for the lightbulb would cancel the one that the next key makes.
      await code.locator('[class*="lightbulb-auto"]').first().waitFor();
      await captureScreenshot(`${build}-problem`);
      await page.keyboard.press("ControlOrMeta+.");
      await page.locator(".action-widget", { hasText: 'Change to "/admin/"' }).waitFor();
      await captureScreenshot(`${build}-fix`);
      await page.keyboard.press("Enter");
      await getEditorLine(preview, "Disallow: /admin/").waitFor();
      assert.match(await getEditorLine(code, "disallow").innerText(), /'\/admin\/'\]/);
      await code.getByText("/cart/").hover();
      await page.locator(".monaco-hover", { hasText: "Blocks every URL" }).waitFor();
      await captureScreenshot(`${build}-hover`);
      await page.keyboard.press("Escape");

      const tester = await openTester(page);
      await tester.getByText("/cart/items").first().waitFor();
      await captureScreenshot(`${build}-tester`);
    });
  });
}
