/** `npm run test:editor -- [desktop|web|ui] [GREP] [--dev]`: the suites that need a real VS Code. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { BuildOptions } from "esbuild";
import { UserError } from "../server/src/util/user-error.ts";
import { requireChromium } from "./editor/chromium.ts";
import { fetchDesktopExecutable, runOnDesktop, type SuiteRun, shouldRunUiSuite } from "./editor/desktop.ts";
import { requireCodeServer } from "./editor/find-code-server.ts";
import { ROOT, VSIX } from "./editor/paths.ts";
import { runScript } from "./editor/run-script.ts";
import { openEditor } from "./editor/session.ts";
import { bundleModule, copyExampleSite, createExtension, createWebExtension } from "./editor/staging.ts";

const SUITES = ["desktop", "web", "ui"];
/** The first two mostly wait for timers, so they run while `npm test` keeps a core busy with the unit suite. */
const UI_TEST_FILES = ["test/ui/completion.ui.ts", "test/ui/typing.ui.ts", "test/ui/*.ui.ts"];
const SUITE_TIMEOUT_MS = 15 * 60_000;

const { values, positionals } = parseArgs({ options: { dev: { type: "boolean" } }, allowPositionals: true });
const selectedSuite = SUITES.includes(positionals[0] ?? "") ? positionals.shift() : undefined;
const grep = positionals.join(" ");

async function prepareSuiteRun(isWeb: boolean): Promise<SuiteRun> {
  // VS Code runs tests only from an extension under development, so an empty one is loaded with the installed one.
  const extensionDirectory = isWeb ? createWebExtension() : createExtension("suite");
  const define = { SUITE_OPTIONS: JSON.stringify({ isWeb, grep }) };
  // Mocha's browser build would overwrite the bundle's `exports`, so that name is defined as undefined.
  const options: BuildOptions = isWeb
    ? {
        platform: "browser",
        external: ["vscode", "node:*"],
        alias: { mocha: "mocha/mocha.mjs" },
        define: { ...define, exports: "undefined" },
      }
    : { define };
  const testsPath = await bundleModule("test/editor/index.ts", join(extensionDirectory, "suite.js"), options);
  const run = { workspace: copyExampleSite(), developmentPaths: [extensionDirectory], testsPath };
  if (isWeb) return run;
  if (values.dev) return { ...run, developmentPaths: [extensionDirectory, ROOT] };
  if (!existsSync(VSIX)) throw new UserError(`${VSIX} is missing. Run "npm run package", or pass --dev.`);
  return { ...run, vsix: VSIX };
}

async function runInBrowser(run: SuiteRun): Promise<boolean> {
  const editor = await openEditor({ ...run, onLog: console.log });
  const watchdog = setTimeout(() => {
    console.error("The suite never reported its result.");
    void editor.page.close();
  }, SUITE_TIMEOUT_MS);
  const code = await editor.exitCode;
  clearTimeout(watchdog);
  await editor.close();
  return code === 0;
}

/** The UI tests control the editor through Playwright, so they run in Node and not in the extension host. */
function runUiTests(): boolean {
  requireChromium();
  requireCodeServer();
  const mocha = [join(ROOT, "node_modules/mocha/bin/mocha.js"), "--no-config", "--timeout=180000"];
  const args = [...mocha, "--exit", ...(grep ? ["--grep", grep] : []), ...UI_TEST_FILES];
  return spawnSync(process.execPath, args, { cwd: ROOT, stdio: "inherit" }).status === 0;
}

runScript(async () => {
  const desktop = selectedSuite === "ui" ? undefined : await fetchDesktopExecutable();
  const failed: string[] = [];
  for (const suite of selectedSuite ? [selectedSuite] : SUITES) {
    console.log(`\nEditor suite: ${suite}`);
    if (suite !== "ui") {
      const run = await prepareSuiteRun(suite === "web");
      if (!(await (desktop ? runOnDesktop(desktop, run) : runInBrowser(run)))) failed.push(suite);
    } else if (shouldRunUiSuite(desktop) && !runUiTests()) failed.push(suite);
  }
  if (failed.length > 0) throw new UserError(`Failed editor suites: ${failed.join(", ")}`);
});
