/** Replaces @ruby/prism in the bundles. Its own loader needs `node:wasi` and the disk, which a web worker lacks. */
import type { loadPrism as loadPrismFromDisk } from "@ruby/prism";
import { parsePrism } from "@ruby/prism/src/parsePrism.js";
// @ts-expect-error: build.ts embeds the file as a Uint8Array.
import wasmBytes from "@ruby/prism/src/prism.wasm";

export * from "@ruby/prism/src/nodes.js";

const WASI_SUCCESS = 0;
const WASI_BAD_DESCRIPTOR = 8;

export async function loadPrism(): ReturnType<typeof loadPrismFromDisk> {
  const module = await WebAssembly.compile(wasmBytes);
  // Parsing uses no files. `random_get` only seeds a hash function.
  const systemCalls = WebAssembly.Module.imports(module).map(({ name }) => [
    name,
    () => (name === "random_get" ? WASI_SUCCESS : WASI_BAD_DESCRIPTOR),
  ]);
  const { exports } = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: Object.fromEntries(systemCalls),
  });
  (exports._initialize as () => void)();
  return (source, options) => parsePrism(exports, source, options);
}
