import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory, ROOT } from "../scripts/editor/paths.ts";
import { openEditor } from "../scripts/editor/session.ts";
import { bundleModule, createExtension } from "../scripts/editor/staging.ts";
import { hasConformance, readConformanceSite } from "../test/support/conformance.ts";
import type { ProbePlan } from "./editor/probe.ts";
import { type BenchmarkRow, formatMilliseconds, formatRatio, getMedian } from "./row.ts";

const SIZES = [
  { lines: 26, site: "www.cornell.edu.txt" },
  { lines: 1500, site: "www.brainyquote.com.txt" },
  { lines: 1523, site: "www.sophos.com.txt" },
  { lines: 32_000, site: "docs.oracle.com.txt" },
] as const;
const OPEN_SAMPLE_COUNT = 7;

/**
 * Returns a real site's robots.txt if the conformance data is available, else a generated one of the same line count.
 */
function getRobotsText({ lines, site }: (typeof SIZES)[number]): string {
  if (hasConformance) return readConformanceSite(site);
  return `User-agent: *\n${Array.from({ length: lines - 1 }, (_, index) => `Disallow: /docs/${index}/\n`).join("")}`;
}

async function createBaselineExtension(): Promise<string> {
  const directory = createExtension("floor", {
    main: "client.js",
    activationEvents: ["onLanguage:floor"],
    contributes: { languages: [{ id: "floor", extensions: [".floor"] }] },
  });
  for (const part of ["client", "server"]) {
    await bundleModule(`bench/editor/floor-${part}.ts`, join(directory, `${part}.js`), { minify: true });
  }
  return directory;
}

/** Writes `text` once for each extension, outside the workspace so that neither activates before the measurement. */
function writeFilePair(text: string): [ours: string, floor: string] {
  const directory = createTemporaryDirectory();
  const pair: [string, string] = [join(directory, "robots.txt"), join(directory, "robots.floor")];
  for (const file of pair) writeFileSync(file, text);
  return pair;
}

/** Starts a new editor and returns the samples of each file, in milliseconds. */
async function measureInEditor(
  extensions: string[],
  action: ProbePlan["action"],
  files: string[],
): Promise<number[][]> {
  const probeDirectory = createExtension("probe");
  const plan: ProbePlan = { action, files, outputPath: join(probeDirectory, "samples.json") };
  const define = { PLAN: JSON.stringify(plan) };
  const log: string[] = [];
  const editor = await openEditor({
    workspace: createTemporaryDirectory(),
    developmentPaths: [probeDirectory, ...extensions],
    testsPath: await bundleModule("bench/editor/probe.ts", join(probeDirectory, "probe.js"), { define }),
    onLog: (message) => log.push(message),
  });
  const exitCode = await editor.exitCode;
  await editor.close();
  if (exitCode !== 0) throw new Error(`The editor's benchmark failed:\n${log.join("\n")}`);
  return JSON.parse(readFileSync(plan.outputPath, "utf8"));
}

function createComparisonRow(label: string, ourSamples: number[], baselineSamples: number[]): BenchmarkRow {
  const [ours, baseline] = [getMedian(ourSamples), getMedian(baselineSamples)];
  const measured = `${formatMilliseconds(ours)} (${ours < baseline ? "−" : "+"}${formatMilliseconds(Math.abs(ours - baseline))})`;
  return {
    label,
    measured,
    baseline: `${formatMilliseconds(baseline)}, an echo server`,
    ratio: formatRatio(ours / baseline),
  };
}

/** Returns one row for each of `sizes`, comparing the extension with the one in `baselineDirectory`. */
async function compareAtSizes(
  baselineDirectory: string,
  action: ProbePlan["action"],
  label: string,
  sizes: readonly (typeof SIZES)[number][],
): Promise<BenchmarkRow[]> {
  const rows: BenchmarkRow[] = [];
  for (const size of sizes) {
    const files = writeFilePair(getRobotsText(size));
    const [ours = [], echoSamples = []] = await measureInEditor([baselineDirectory, ROOT], action, files);
    rows.push(createComparisonRow(`${label} in VS Code, ${size.lines.toLocaleString("en")} lines`, ours, echoSamples));
  }
  return rows;
}

/** Measures hovers as `benchmarkEditor` measures squiggles. */
export async function benchmarkEditorHover(): Promise<BenchmarkRow[]> {
  const baseline = await createBaselineExtension();
  // The first file has hundreds of diagnostics, which the editor is still receiving when the hover is requested.
  const sizes = SIZES.slice(2);
  return [
    ...(await compareAtSizes(baseline, "hover-after-edit", "Hover just after an edit", sizes)),
    ...(await compareAtSizes(baseline, "hover-after-squiggle", "Hover just after an edit's squiggle", sizes)),
  ];
}

/** Measures median latencies in VS Code against a baseline extension with a no-op server. Requires a build in dist/. */
export async function benchmarkEditor(): Promise<BenchmarkRow[]> {
  const baseline = await createBaselineExtension();
  const rows = await compareAtSizes(baseline, "edit", "Edit to squiggle", SIZES);

  const [ourFile, baselineFile] = writeFilePair(`Dissallow: /typed\n${getRobotsText(SIZES[0])}`);
  const ours: number[] = [];
  const echoSamples: number[] = [];
  for (let count = 0; count < OPEN_SAMPLE_COUNT; count++) {
    ours.push(...(await measureInEditor([ROOT], "open", [ourFile])).flat());
    echoSamples.push(...(await measureInEditor([baseline], "open", [baselineFile])).flat());
  }
  return [...rows, createComparisonRow("First file opened to first squiggle in VS Code", ours, echoSamples)];
}
