/** `npm test`: runs every suite. The `ui` suite takes longest and often waits, so the others run during it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { PassThrough, type Writable } from "node:stream";
import { fetchDesktopExecutable, shouldRunUiSuite } from "./editor/desktop.ts";
import { requireCodeServer } from "./editor/find-code-server.ts";
import { createTemporaryDirectory, ROOT } from "./editor/paths.ts";
import { runScript } from "./editor/run-script.ts";

const SUITE_ARGS = {
  unit: ["node_modules/mocha/bin/mocha.js"],
  desktop: ["scripts/test-editor.ts", "desktop"],
  web: ["scripts/test-editor.ts", "web"],
  ui: ["scripts/test-editor.ts", "ui"],
};

const failedSuites: string[] = [];

/** A new entry in an ancestor of an editor's workspace can reload its site, and the unit suite creates hundreds. */
function createUnitTempDirectory(): string {
  const directory = createTemporaryDirectory();
  // The workers of nginx and Apache run as another user.
  chmodSync(directory, 0o755);
  return directory;
}

/** Writes to `output` if it is given, else directly to this process's stdout and stderr. */
async function runSuite(suite: keyof typeof SUITE_ARGS, output?: Writable): Promise<void> {
  const env = suite === "unit" ? { ...process.env, TMPDIR: createUnitTempDirectory() } : process.env;
  const child = spawn(process.execPath, SUITE_ARGS[suite], { cwd: ROOT, env, stdio: output ? "pipe" : "inherit" });
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => output?.write(chunk));
  const [exitCode] = await once(child, "close");
  if (exitCode !== 0) failedSuites.push(suite);
}

runScript(async () => {
  // The editor is fetched first, so that two suites never install it concurrently.
  const desktop = await fetchDesktopExecutable();
  if (!desktop) requireCodeServer();

  // Buffered until the other suites end, so that their lines are not interleaved.
  const uiOutput = new PassThrough();
  const uiRun = shouldRunUiSuite(desktop) && runSuite("ui", uiOutput);
  for (const suite of ["unit", "desktop", "web"] as const) await runSuite(suite);
  uiOutput.pipe(process.stdout);
  await uiRun;
  if (failedSuites.length === 0) return;
  // Throwing would exit before the buffered output is written.
  uiOutput.end(`Failed suites: ${failedSuites.join(", ")}\n`);
  process.exitCode = 1;
});
