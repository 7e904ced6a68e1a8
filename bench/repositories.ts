import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sleep } from "../server/src/util/task.ts";
import { createGitRepository, createTempDirectory, runCli, writeFiles } from "../test/support/cli.ts";
import { CLI, startServer } from "../test/support/server.ts";
import { runNode } from "./command.ts";
import {
  createDjangoSite,
  createHugoSite,
  createLaravelSite,
  createLayoutSite,
  createMillionUrlSite,
  createNextApplication,
  createNextSite,
  createRailsSite,
  createStaticSite,
  GENERATOR,
  RULES,
} from "./generated-sites.ts";
import { type BenchmarkRow, createComparisonRow, getMedian, measureDuration } from "./row.ts";

const ROUND_COUNT = 3;
const HOVER_TIMEOUT_MS = 60_000;
const CHECK = [CLI, "check"];
const EMPTY_SCRIPT = ["-e", "0"];

const createReadScript = (extension: string): string[] => [
  "-e",
  `for (const path of fs.readdirSync(".", { recursive: true })) if (path.endsWith("${extension}")) fs.readFileSync(path, "utf8")`,
];

/** Returns the duration in milliseconds. Throws unless the exit status is 0 or 1, so that no failure is timed. */
function measureRun(args: readonly string[], cwd: string): number {
  const { time, status } = runNode(args, cwd);
  if (status !== 0 && status !== 1) throw new Error(`"node ${args.join(" ")}" exited with status ${status}.`);
  return time;
}

type NamedMeasurement = readonly [name: string, measure: () => number | Promise<number>];

/** Runs both measurements interleaved, and compares their medians. */
async function compareDurations(
  [label, measure]: NamedMeasurement,
  [baselineName, measureBaseline]: NamedMeasurement,
  roundCount = ROUND_COUNT,
): Promise<BenchmarkRow> {
  const [durations, baselineDurations]: [number[], number[]] = [[], []];
  for (let round = 0; round < roundCount; round++) {
    durations.push(await measure());
    baselineDurations.push(await measureBaseline());
  }
  return createComparisonRow(label, getMedian(durations), baselineName, getMedian(baselineDurations));
}

const compareCommands = (
  cwd: string,
  label: string,
  args: string[],
  baselineName: string,
  baselineArgs: string[],
  roundCount?: number,
): Promise<BenchmarkRow> =>
  compareDurations(
    [label, () => measureRun(args, cwd)],
    [baselineName, () => measureRun(baselineArgs, cwd)],
    roundCount,
  );

/** Measures from the start of the server until the hover on the generator's rule counts the site's pages. */
async function measureFirstHover(cwd: string, text: string): Promise<number> {
  const start = performance.now();
  const uri = pathToFileURL(join(cwd, "app/robots.ts")).href;
  const server = await startServer({ rootUri: pathToFileURL(cwd).href });
  try {
    await server.open(uri, text, "typescript");
    while (performance.now() - start < HOVER_TIMEOUT_MS) {
      const hover = await server.request("textDocument/hover", uri, { position: { line: 1, character: 42 } });
      if (hover?.contents.value.includes("/section-7/page-")) return performance.now() - start;
      await sleep(10);
    }
    throw new Error(`No hover named a page within ${HOVER_TIMEOUT_MS} ms.`);
  } finally {
    server.stop();
  }
}

async function measureApplications(): Promise<BenchmarkRow[]> {
  const files = createNextApplication(1000);
  const [smallCwd, cwd] = [createGitRepository(createNextApplication(30)).cwd, createGitRepository(files).cwd];
  const text = files["app/robots.ts"] as string;
  const rows = [
    await compareCommands(smallCwd, "check, a Next.js application of 160 files", CHECK, "node -e 0", EMPTY_SCRIPT, 9),
    await compareCommands(cwd, "check, a Next.js application of 4,000 files", CHECK, "node -e 0", EMPTY_SCRIPT),
    await compareDurations(
      ["Its generator opened, to the first hover with its pages", () => measureFirstHover(cwd, text)],
      ["check", () => measureRun(CHECK, cwd)],
    ),
  ];
  writeFiles(cwd, { "app/robots.ts": GENERATOR.replace("admin", "section-8") });
  for (const command of ["check", "diff"])
    rows.push(
      await compareCommands(cwd, `${command} --since there`, [CLI, command, "--since", "HEAD"], "check", CHECK),
    );
  return rows;
}

/** Serves a robots.txt, a sitemap and its pages on a loopback port. */
async function measureLiveCheck(): Promise<BenchmarkRow> {
  const server = createServer(({ url, headers }, response) => {
    const origin = `http://${headers.host}`;
    const [contentType, body] =
      url === "/robots.txt"
        ? ["text/plain", `${RULES}Sitemap: ${origin}/sitemap.xml\n`]
        : url === "/sitemap.xml"
          ? [
              "application/xml",
              `<urlset>${Array.from({ length: 1000 }, (_, n) => `<url><loc>${origin}/section-${n % 50}/page-${n}/</loc></url>`).join("")}</urlset>`,
            ]
          : ["text/html", "<html><head><title>A page</title></head><body></body></html>"];
    response.writeHead(200, { "content-type": contentType }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const cwd = createTempDirectory({ "robots.txt": RULES });
  const measureCheck = (target: string) => (): Promise<number> =>
    measureDuration(async () => {
      const { code, stderr } = await runCli(["check", target], { cwd });
      if (code !== 0 && code !== 1) throw new Error(`"check ${target}" exited with status ${code}: ${stderr}`);
    });
  try {
    return await compareDurations(
      ["check URL on loopback, a sitemap of 1,000 URLs", measureCheck(url)],
      ["check of the file", measureCheck("robots.txt")],
    );
  } finally {
    server.close();
  }
}

/** Measures the command and the first hover on applications, and the command on a live site. */
export const benchmarkApplications = async (): Promise<BenchmarkRow[]> => [
  ...(await measureApplications()),
  await measureLiveCheck(),
];

/** Measures how `check` scales from 1,000 to 10,000 routes. */
export async function benchmarkRoutes(): Promise<BenchmarkRow[]> {
  const siteFactories = {
    "Next.js": createNextSite,
    Hugo: createHugoSite,
    "Hugo with layouts": createLayoutSite,
    Rails: createRailsSite,
    Django: createDjangoSite,
    Laravel: createLaravelSite,
  };
  const rows: BenchmarkRow[] = [];
  for (const [name, createSite] of Object.entries(siteFactories)) {
    const [smallCwd, largeCwd] = [createTempDirectory(createSite(1000)), createTempDirectory(createSite(10_000))];
    rows.push(
      await compareDurations(
        [`check, 10,000 routes of ${name}`, () => measureRun(CHECK, largeCwd)],
        ["1,000 routes", () => measureRun(CHECK, smallCwd)],
      ),
    );
  }
  return rows;
}

/** Measures the command on sites with very many files or URLs. */
export const benchmarkLargeInputs = async (): Promise<BenchmarkRow[]> => [
  await compareCommands(
    createTempDirectory(createStaticSite()),
    "check, 10,000 HTML files of 16 KB, each with a robots tag",
    CHECK,
    "reading them",
    createReadScript(".html"),
  ),
  await compareCommands(
    createTempDirectory(createStaticSite('<meta charset="utf-8">')),
    "The same without robots tags",
    CHECK,
    "reading them",
    createReadScript(".html"),
  ),
  await compareCommands(
    createTempDirectory(createHugoSite(50_000)),
    "check, 50,000 Markdown pages",
    CHECK,
    "reading them",
    createReadScript(".md"),
  ),
  await compareCommands(
    createTempDirectory(createMillionUrlSite()),
    "pages --format json, 1,000,000 URLs, within a 512 MB heap",
    ["--max-old-space-size=512", CLI, "pages", "--format", "json"],
    "check",
    CHECK,
    1,
  ),
];
