import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { allChecks } from "../../server/src/checks/registry.ts";
import { TYPING_PAUSE_MS } from "../../server/src/data/typing.ts";
import { createTempDirectory } from "../support/cli.ts";
import { MARKER_SELECTOR, watchMarkers } from "./markers.ts";
import { captureScreenshot, openSite, openWorkspace, waitForValue } from "./support.ts";

const START = "User-agent: *\nDisallow: /admin/\n";
const PAGES = ["index", "about", "account/orders", "account/sign-up", "admin/users", "cart/checkout", "shop/kettle"];
const SHOP = {
  ...Object.fromEntries(PAGES.map((name) => [`public/${name}.html`, "<title>A page</title>"])),
  "robots-lens.json": JSON.stringify({ site: { origin: "https://shop.example", root: "public" } }),
  "public/sitemap.xml": "<urlset><url><loc>https://shop.example/shop/kettle.html</loc></url></urlset>",
  "public/robots.txt": START,
};

let page: Page;
let expectSaved: (text: string) => Promise<void>;

async function pressKeys(...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types at a fast typist's speed, so that lists open and close between the keys. */
const typeText = (text: string) => page.keyboard.type(text, { delay: 100 });

const waitForFocusedRow = (label: string) =>
  page
    .locator(".suggest-widget.visible .monaco-list-row.focused .label-name")
    .getByText(label, { exact: true })
    .waitFor();

/** The first row of the list that opens after each start of a line. */
const FIRST_LABELS = {
  "User-agent: ": "*",
  "Disallow: ": "(empty)",
  "Allow: ": "(empty)",
  "Sitemap: ": "https://shop.example/sitemap.xml",
  "Crawl-delay: ": "1",
  "Content-Signal: ": "search=yes",
  "# robots-lens-ignore: ": allChecks[0].code,
};

/** Waits for the list between `start` and `value`. If keys overtake that list, VS Code opens none until the next key. */
async function typeLine(start: string, value: string) {
  await page.keyboard.type(start);
  await waitForFocusedRow(FIRST_LABELS[start]);
  await typeText(value);
}

/** Types `text`, and presses Tab once the list for it is open. */
async function completeText(text: string, focusedLabel = text) {
  await typeText(text);
  await waitForFocusedRow(focusedLabel);
  await pressKeys("Tab");
}

async function replaceText(text: string) {
  await pressKeys("Escape", "Escape", "ControlOrMeta+A", "Delete");
  await page.keyboard.insertText(text);
  await expectSaved(text);
}

describe("completion, with default settings and the real typing pause", () => {
  before(async () => {
    ({ page, expectSaved } = await openSite(SHOP));
  });
  beforeEach(() => replaceText(START));

  for (const [start, typed, expected, focusedLabel = typed] of [
    ["User-agent: ", "GPT", "GPTBot"],
    ["User-agent: ", "openai", "GPTBot"],
    ["User-agent: ", "googlebot", "Googlebot"],
    ["User-agent: ", "Yandex", "Yandex"],
    ["Disallow: ", "/acc", "/account/"],
    ["Disallow: ", "/account/", "/account/"],
    ["Allow: ", "/admin/u", "/admin/users.html"],
    ["Sitemap: ", "htt", "https://shop.example/sitemap.xml"],
    ["Sitemap: ", "https://shop.example/", "https://shop.example/sitemap.xml"],
    ["Crawl-delay: ", "1", "1"],
    ["Content-Signal: ", "sea", "search=yes", "search=yes"],
    ["# robots-lens-ignore: ", "short-p", "short-prefix", "short-prefix"],
  ]) {
    it(`completes ${JSON.stringify(start + typed)} to ${JSON.stringify(expected)} with Tab`, async () => {
      await typeLine(start, typed);
      // The editor opens no list by itself in a comment, or for a number.
      if (start.startsWith("#") || /^\d/.test(typed)) await pressKeys("Control+Space");
      await completeText("", focusedLabel);
      await expectSaved(START + start + expected);
    });
  }

  it("keeps a partly typed value on Enter, and accepts a chosen row with Tab", async () => {
    await typeText("Disallow: /acc");
    await waitForFocusedRow("/acc");
    await typeText("\nDisallow: /a");
    await waitForFocusedRow("/a");
    await pressKeys("ArrowDown", "ArrowDown", "Tab");
    await expectSaved(`${START}Disallow: /acc\nDisallow: /account/`);
  });

  it("completes with Tab, and not with Enter, in a list that Ctrl+Space opened", async () => {
    // Text that ends in a word would open a list by itself, possibly after Escape.
    await replaceText(`${START}User-agent: GPT\n`);
    await pressKeys("ArrowLeft");
    for (const [key, expected] of [
      ["Enter", "GPT"],
      ["Tab", "GPTBot"],
    ]) {
      await pressKeys("Escape", "Control+Space");
      await waitForFocusedRow("GPT");
      await pressKeys(key);
      await page.locator(".view-line", { hasText: new RegExp(`${expected}$`) }).waitFor();
      await expectSaved(`${START}User-agent: ${expected}\n`);
    }
  });

  for (const [name, openList, closingKey] of [
    ["fields", () => typeText("Use"), "Escape"],
    ["crawlers", () => completeText("Use", "User-agent"), "Escape"],
    ["paths", () => typeText("Disallow: /"), "ControlOrMeta+Home"],
    ["sitemaps", () => typeLine("Sitemap: ", "htt"), "ControlOrMeta+S"],
  ] as const) {
    it(`shows no problem while a list of ${name} is open, and does after ${closingKey}`, async () => {
      const statusItem = page.locator(".statusbar-item", { hasText: "the whole site" });
      await statusItem.waitFor({ state: "hidden" });
      const getMarkedTexts = await watchMarkers(page);
      await openList();
      await page.locator(".suggest-widget.visible").waitFor();
      // The subject of this test is that nothing happens when the pause has passed.
      await page.waitForTimeout(2 * TYPING_PAUSE_MS);
      assert.deepEqual(await getMarkedTexts(), []);
      assert.equal(await statusItem.count(), 0);
      await pressKeys(closingKey);
      // Well below the time after which an open list no longer defers problems.
      await page.locator(MARKER_SELECTOR).first().waitFor({ timeout: 15_000 });
      if (name === "paths") await statusItem.waitFor();
    });
  }

  it("shows no problem while a starter is found and its placeholders are filled in", async () => {
    await replaceText("");
    const getMarkedTexts = await watchMarkers(page);
    await completeText("typ", "A typical site");
    await completeText("/ca");
    await waitForFocusedRow("/cart/");
    await pressKeys("Tab");
    await typeText("https://shop.example");
    assert.deepEqual(await getMarkedTexts(), []);
    await expectSaved("User-agent: *\nDisallow: /cart/\n\nSitemap: https://shop.example/sitemap.xml\n");
  });

  it("shows no problem while a rule is typed in front of an old one, and keeps the old one", async () => {
    await pressKeys("ArrowUp");
    const getMarkedTexts = await watchMarkers(page);
    await typeText("Disallow: /ca");
    await completeText("", "/ca");
    await waitForFocusedRow("/cart/");
    await pressKeys("Enter");
    assert.deepEqual(await getMarkedTexts(), []);
    await expectSaved("User-agent: *\nDisallow: /cart/\nDisallow: /admin/\n");
  });
});

describe("completion in a generator", () => {
  it("completes a path with Tab", async () => {
    const workspace = createTempDirectory({
      "package.json": '{ "dependencies": { "next": "*" } }',
      "app/robots.ts": 'export default () => ({ rules: { userAgent: "*", disallow: ["/cart",\n""] } });',
      "app/account/orders/page.tsx": "",
      "app/cart/page.tsx": "",
    });
    page = await openWorkspace({ workspace, openFile: "app/robots.ts" });
    await page.locator(".view-line", { hasText: /1\spage/ }).waitFor();
    await pressKeys("ArrowDown", "ArrowRight");
    await completeText("/acc");
    await waitForValue(() => page.locator(".view-line", { hasText: "] }" }).innerText(), /^"\/account\/"/);
  });
});

for (const theme of ["Light", "Dark"]) {
  describe(`a shop's file, in the ${theme.toLowerCase()} theme`, () => {
    it("is written with completion alone, without a marker", async () => {
      const settings = { "workbench.colorTheme": `Default ${theme} Modern` };
      ({ page, expectSaved } = await openSite(SHOP, (options) => openWorkspace({ ...options, settings })));
      await replaceText("");
      const getMarkedTexts = await watchMarkers(page);
      // Each line's field, the first row of its empty value, and the typed text.
      const lines = [
        ["User-agent", "*", ""],
        ["Disallow", "(empty)", "/acc"],
        ["Allow", "(empty)", "/account/s"],
        ["Disallow", "(empty)", "/ca"],
        [],
        ["User-agent", "*", "GPT"],
        ["Disallow", "(empty)", "/"],
        [],
        ["Sitemap", "https://shop.example/sitemap.xml", ""],
      ];
      for (const [index, [field, firstLabel, typed]] of lines.entries()) {
        if (field) {
          await typeText(field.slice(0, 3));
          await completeText("", field);
          await waitForFocusedRow(firstLabel);
          await typeText(typed);
          await waitForFocusedRow(typed || firstLabel);
          await captureScreenshot(`shop-${theme}-${index}`);
          await pressKeys("Tab");
          // Accepting a directory opens the list of its contents.
          if (/^\/\w+$/.test(typed)) await page.locator(".suggest-widget.visible", { hasText: ".html" }).waitFor();
        }
        await pressKeys("Enter");
      }
      assert.deepEqual(await getMarkedTexts(), []);
      await expectSaved(
        "User-agent: *\nDisallow: /account/\nAllow: /account/sign-up.html\nDisallow: /cart/\n\n" +
          "User-agent: GPTBot\nDisallow: /\n\nSitemap: https://shop.example/sitemap.xml\n",
      );
      await page.locator(".view-line").getByText("/account/", { exact: true }).hover();
      await page.locator(".monaco-hover", { hasText: "your page" }).waitFor();
      await captureScreenshot(`shop-${theme}-hover`);
    });
  });
}
