import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import crawlerHeaders from "crawler-user-agents";
import { type BuildOptions, build, type Metafile, type OnLoadResult, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { renderCheckDoc } from "../server/src/checks/check-docs.ts";
import { allChecks } from "../server/src/checks/registry.ts";
import { runScript } from "./editor/run-script.ts";
import { LAZY_LOADED_PACKAGES } from "./lazy-packages.ts";
import { renderThirdPartyNotices } from "./notices.ts";

const lazyLoadPlugin: Plugin = {
  name: "load-on-demand",
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^(?:${LAZY_LOADED_PACKAGES.join("|")})$`) }, ({ path }) => ({
      path: `./lib/${path}.js`,
      external: true,
    }));
    onResolve({ filter: /^\.\/main\.ts$/ }, () => ({ path: "./command.js", external: true }));
    onResolve({ filter: /^\.\/node-features\.ts$/ }, () => ({ path: "./client-features.js", external: true }));
    onResolve({ filter: /^\.\.\/lsp\/node-main\.ts$/ }, () => ({ path: "./server.js", external: true }));
  },
};

/** Strips the unused fields from package.json and the crawler-user-agents data. */
const trimDataPlugin: Plugin = {
  name: "trim-data",
  setup({ onLoad }) {
    const toJsonResult = (value: unknown): OnLoadResult => ({ contents: JSON.stringify(value), loader: "json" });
    onLoad({ filter: /crawler-user-agents[\\/]/ }, () => ({
      contents: `module.exports = ${JSON.stringify(crawlerHeaders.map(({ pattern }) => ({ pattern })))}`,
    }));
    onLoad({ filter: /package\.json$/ }, ({ path }) =>
      path === resolve("package.json")
        ? toJsonResult({
            version: manifest.version,
            description: manifest.description,
            contributes: { languages: manifest.contributes.languages },
          })
        : undefined,
    );
  },
};

const portablePrismPlugin: Plugin = {
  name: "portable-prism",
  setup({ onResolve }) {
    onResolve({ filter: /^@ruby\/prism$/ }, () => ({ path: resolve("scripts/prism-portable.ts") }));
  },
};

const sharedOptions: BuildOptions = {
  bundle: true,
  outdir: "dist",
  minify: true,
  sourcemap: "linked",
  metafile: true,
  // VS Code 1.101 runs extensions on Node 22, and web workers on Chromium 134.
  target: ["node22", "chrome134"],
  // A literal is compiled on first use. esbuild would otherwise emit `new RegExp`, which is parsed at start-up.
  supported: { "regexp-unicode-property-escapes": true },
  // Field declarations only carry types. Defining each field before the constructor assigns it slows cold code.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
  external: ["vscode"],
  loader: { ".wasm": "binary" },
  logLevel: "warning",
};

const nodeOptions: BuildOptions = {
  ...sharedOptions,
  platform: "node",
  format: "cjs",
  // Some libraries' UMD builds cannot be bundled.
  mainFields: ["module", "main"],
  // `require` starts faster than the ES module loader.
  supported: { ...sharedOptions.supported, "dynamic-import": false },
};

const bundles: BuildOptions[] = [
  {
    ...nodeOptions,
    entryPoints: { cli: "server/src/cli/launch.ts" },
    plugins: [lazyLoadPlugin],
    banner: { js: "#!/usr/bin/env node" },
  },
  { ...nodeOptions, entryPoints: { command: "server/src/cli/main.ts" }, plugins: [lazyLoadPlugin] },
  { ...nodeOptions, entryPoints: { server: "server/src/lsp/node-main.ts" }, plugins: [lazyLoadPlugin] },
  { ...nodeOptions, entryPoints: { client: "client/src/node-main.ts" }, plugins: [lazyLoadPlugin] },
  { ...nodeOptions, entryPoints: { "client-features": "client/src/node-features.ts" } },
  ...LAZY_LOADED_PACKAGES.map((name) => ({
    ...sharedOptions,
    entryPoints: { [`lib/${name}`]: name === "htmlparser2" ? "scripts/htmlparser2-parts.ts" : name },
    format: "cjs" as const,
    // php-parser reads both as it loads. A web worker lacks `process`, and Node lacks `self`.
    define: { "process.arch": '"x64"', self: "globalThis" },
  })),
  { ...sharedOptions, entryPoints: { "web/client": "client/src/web-main.ts" }, format: "cjs" },
  {
    ...sharedOptions,
    entryPoints: { "web/server": "server/src/lsp/web-main.ts" },
    format: "cjs",
    supported: { "dynamic-import": false },
    plugins: [lazyLoadPlugin],
  },
  {
    ...sharedOptions,
    entryPoints: [
      { in: "client/src/tester/view/main.ts", out: "tester" },
      { in: "client/src/tester/view/style.css", out: "tester" },
    ],
    format: "iife",
  },
];

runScript(async () => {
  await rm("dist", { recursive: true, force: true });
  await mkdir("dist/checks", { recursive: true });
  const results = await Promise.all(
    bundles.map((options) =>
      build({ ...options, plugins: [...(options.plugins ?? []), trimDataPlugin, portablePrismPlugin] }),
    ),
  );
  await Promise.all([
    writeFile(
      "dist/THIRD-PARTY-NOTICES.txt",
      renderThirdPartyNotices(results.map(({ metafile }) => metafile as Metafile)),
    ),
    ...allChecks.map((check) => writeFile(`dist/checks/${check.code}.md`, `${renderCheckDoc(check)}\n`)),
    chmod("dist/cli.js", 0o755),
  ]);
});
