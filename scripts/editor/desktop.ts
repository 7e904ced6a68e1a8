import { existsSync, readdirSync } from "node:fs";
import { downloadAndUnzipVSCode, runTests, runVSCodeCommand, TestRunFailedError } from "@vscode/test-electron";
import { getErrorMessage } from "../../server/src/util/user-error.ts";
import { findChromium } from "./chromium.ts";
import { findCodeServer, findPreferredCodeServer } from "./find-code-server.ts";
import { EDITOR_CACHE_DIRECTORY } from "./paths.ts";
import { createProfile } from "./profile.ts";
import type { EditorOptions } from "./session.ts";

const DOWNLOAD_TIMEOUT_MS = 5000;

export const hasDisplay = (): boolean =>
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const wasDownloaded = (): boolean =>
  existsSync(EDITOR_CACHE_DIRECTORY) && readdirSync(EDITOR_CACHE_DIRECTORY).some((name) => name.startsWith("vscode-"));

/**
 * Returns the VS Code executable, downloading it if necessary. Undefined means that the caller must use code-server.
 */
export async function fetchDesktopExecutable(): Promise<string | undefined> {
  if (!hasDisplay() || process.env.CODE_SERVER) return undefined;
  // A fetched code-server without a VS Code download means that the download failed before, so do not retry it.
  if (findPreferredCodeServer() && !wasDownloaded()) return undefined;
  try {
    return await downloadAndUnzipVSCode({ cachePath: EDITOR_CACHE_DIRECTORY, timeout: DOWNLOAD_TIMEOUT_MS });
  } catch (error) {
    console.log(`VS Code could not be downloaded (${getErrorMessage(error)}), so code-server is used instead.`);
    return undefined;
  }
}

/** With a `desktopExecutable`, the `ui` suite is skipped with a message unless its programs are installed. */
export function shouldRunUiSuite(desktopExecutable: string | undefined): boolean {
  if (!desktopExecutable || (findCodeServer() && findChromium())) return true;
  console.log("The ui suite is not run: install code-server and Chromium to run it.");
  return false;
}

export interface SuiteRun extends EditorOptions {
  readonly developmentPaths: readonly string[];
  readonly testsPath: string;
}

/** Runs a suite in desktop VS Code. Resolves to true if it passes. */
export async function runOnDesktop(executable: string, run: SuiteRun): Promise<boolean> {
  const profile = createProfile(run.settings);
  if (run.vsix)
    await runVSCodeCommand([...profile.args, "--install-extension", run.vsix], { cachePath: EDITOR_CACHE_DIRECTORY });
  try {
    await runTests({
      vscodeExecutablePath: executable,
      extensionDevelopmentPath: [...run.developmentPaths],
      extensionTestsPath: run.testsPath,
      launchArgs: [run.workspace, ...profile.args],
    });
    return true;
  } catch (error) {
    if (error instanceof TestRunFailedError) return false;
    throw error;
  }
}
