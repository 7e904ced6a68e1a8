import { cpus } from "node:os";
import { getErrorMessage } from "../server/src/util/user-error.ts";
import { benchmarkCommand } from "./command.ts";
import { benchmarkEditor, benchmarkEditorHover } from "./editor.ts";
import { benchmarkLogs } from "./logs.ts";
import { benchmarkPathologicalInputs } from "./pathological-inputs.ts";
import { benchmarkProject } from "./project.ts";
import { benchmarkApplications, benchmarkLargeInputs, benchmarkRoutes } from "./repositories.ts";
import type { BenchmarkRow } from "./row.ts";
import { benchmarkServer } from "./server.ts";
import { benchmarkSite } from "./site.ts";
import { benchmarkTester } from "./tester.ts";
import { benchmarkVerdicts } from "./verdicts.ts";

const benchmarks: Readonly<Record<string, () => Promise<BenchmarkRow[]>>> = {
  server: benchmarkServer,
  verdicts: benchmarkVerdicts,
  command: benchmarkCommand,
  site: benchmarkSite,
  project: benchmarkProject,
  applications: benchmarkApplications,
  routes: benchmarkRoutes,
  "large-inputs": benchmarkLargeInputs,
  tester: benchmarkTester,
  logs: benchmarkLogs,
  "hard-shapes": benchmarkPathologicalInputs,
  editor: benchmarkEditor,
  hover: benchmarkEditorHover,
};

/** Prints a Markdown table for each benchmark in `names`, or for all if `names` is empty. */
async function main(names: readonly string[]): Promise<void> {
  console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const name of names.length > 0 ? names : Object.keys(benchmarks)) {
    console.log(`\n## ${name}\n`);
    const start = performance.now();
    try {
      const runBenchmark = benchmarks[name];
      if (!runBenchmark)
        throw new Error(`Unknown benchmark "${name}". The benchmarks are ${Object.keys(benchmarks).join(", ")}.`);
      const rows = (await runBenchmark()).map(({ label, measured, baseline = "", ratio = "" }) => [
        label,
        measured,
        baseline,
        ratio,
      ]);
      const table = [["Work", "Measured", "Baseline", "Ratio"], ["---", "---", "---", "---"], ...rows];
      console.log(table.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
      console.log(`\nThis part took ${Math.round((performance.now() - start) / 1000)} s.`);
    } catch (error) {
      console.error(`Not measured: ${getErrorMessage(error)}`);
      process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2));
