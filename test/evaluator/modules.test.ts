import assert from "node:assert/strict";
import { evaluateCodeFile } from "../../server/src/evaluator/evaluate-file.ts";
import { Cache } from "../../server/src/workspace/cache.ts";
import { getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";
import { evaluateDefaultExportText, evaluateFiles } from "./support.ts";

describe("imports", () => {
  const cases = {
    "a relative path without its extension": ["import { a } from './lib/a'", { "lib/a.ts": "export const a = 'x'" }],
    "a .js path to a .ts file": ["import a from './a.js'", { "a.ts": "export default 'x'" }],
    "export *": [
      "import { a } from './lib'",
      {
        "lib/index.ts": "export * from './b'; export * from './a'",
        "lib/b.ts": "export {}",
        "lib/a.ts": "const b = 'x'; export { b as a }",
      },
    ],
    "a namespace": ["import * as all from './a'; const { a } = all", { "a.ts": "export const a = 'x'" }],
    require: ["const { a } = require('./a')", { "a.js": "exports.a = 'x'" }],
    JSON: ["import data from './a.json'; const { a } = data", { "a.json": '{ "a": "x" }' }],
    "JSON with an assertion": ["import a from './a.json' assert { type: 'json' }", { "a.json": '"x"' }],
    "raw text": ["import a from './a.txt?raw'", { "a.txt": "x" }],
    "an alias from an extended tsconfig": [
      "import { a } from '@lib/a'",
      {
        "tsconfig.json": '{ /* comment */ "extends": "./config/base" }',
        "config/base.json": '{ "compilerOptions": { "paths": { "@lib/*": ["../src/*"] } } }',
        "src/a.ts": "export const a = 'x'",
      },
    ],
    $lib: ["import { a } from '$lib/a'", { "package.json": "{}", "src/lib/a.ts": "export const a = 'x'" }],
    "a cycle": [
      "import { a } from './a'",
      { "a.ts": "export * from './main'; export * from './a'; export const a = 'x'" },
    ],
    "a module beside one that never terminates": [
      "import './b'; import { a } from './a'",
      { "a.ts": "export const a = 'x'", "b.ts": "for (;;);" },
    ],
  };
  for (const [name, [code, otherFiles]] of Object.entries(cases))
    it(`follow ${name}`, async () =>
      assert.equal(await evaluateDefaultExportText(`${code}; export default a`, otherFiles), "x"));

  it("reflect another module's mutation of a shared value", async () => {
    const otherFiles = {
      "a.ts": "export const a = ['x']",
      "b.ts": "import { a } from './a'; export const b = a.push('y')",
    };
    assert.equal(
      await evaluateDefaultExportText("import { a } from './a'; import { b } from './b'; export default a", otherFiles),
      "x,y",
    );
  });

  it("are holes where the file is absent or does not parse", async () => {
    assert.equal(
      await evaluateDefaultExportText("import a from './a'; import b from './b'; export default `${a}${b}`", {
        "a.ts": "{",
      }),
      "……",
    );
  });

  it("are holes beyond the total token limit", async () => {
    const large = `export default 'x'; /* ${"; ".repeat(600_000)} */`;
    const code = "import a from './a'; import b from './b'; export default a + ' ' + b";
    assert.equal(await evaluateDefaultExportText(code, { "a.ts": large, "b.ts": large }), "x …");
  });

  it("are holes beyond the file count limit", async () => {
    const createImportChain = (length) =>
      Object.fromEntries(
        Array.from({ length }, (_, n) => [
          `${n}.ts`,
          n === length - 1 ? "export default 'x'" : `export { default } from './${n + 1}'`,
        ]),
      );
    assert.equal(await evaluateDefaultExportText("export { default } from './0'", createImportChain(200)), "x");
    assert.equal(await evaluateDefaultExportText("export { default } from './0'", createImportChain(201)), "…");
  });
});

describe("an evaluation whose files are cached", () => {
  const files = {
    "main.ts":
      "import a from './a'; import b from './b'; import c from './c'; export default [a.on ? b : c, c, process.env.X]",
    "a.ts": "export { default } from './off'",
    "off.ts": "export default { on: false }",
    "b.ts": "export default 'b'",
    "c.ts": "export default 'c'",
  };

  for (const maxFileCount of [1, 2, 3, 4])
    it(`runs once, and has the same result with a limit of ${maxFileCount} files`, async () => {
      const cache = new Cache(new MemoryWorkspace(files));
      let runCount = 0;
      const extract = (module) => {
        runCount++;
        return module.getExport("default").toPlainValue();
      };
      const evaluate = (options) =>
        cache.read((context) => evaluateCodeFile(context, getProjectUri("main.ts"), extract, options));
      const coldResult = await evaluate({ maxFileCount });
      assert.deepEqual(await evaluate({}), ["c", "c", undefined]);
      runCount = 0;
      assert.deepEqual(await evaluate({ maxFileCount }), coldResult);
      assert.equal(runCount, 1);
    });

  it("is repeated when one of them changes", async () => {
    const workspace = new MemoryWorkspace(files);
    const cache = new Cache(workspace);
    const readValue = (context) =>
      evaluateCodeFile(context, getProjectUri("main.ts"), (module) => module.getExport("default").toPlainValue());
    await cache.read(readValue);
    const values = [];
    const subscription = cache.subscribe(readValue, ([first]) => values.push(first));
    await subscription.waitUntilSettled();
    await cache.invalidatePaths([workspace.write("off.ts", "export default { on: true }")]);
    await subscription.waitUntilSettled();
    subscription.stop();
    assert.deepEqual(values, ["c", "b"]);
  });
});

describe("StaticValue", () => {
  const evaluateConfig = (code) =>
    evaluateFiles({ "config.js": code }, (module) => module.getExport("default").resolveConfig().toPlainValue());

  it("unwraps a config's wrappers and functions", async () => {
    for (const code of [
      "const withX = require('x')({ on: true }); module.exports = withX(require('y')({ base: '/a' }))",
      "import { defineConfig } from 'x'; export default defineConfig(async ({ mode }) => ({ base: mode === 'production' ? '/a' : '/' }))",
      "import x from 'x'; const c = { base: '/a' }; export default process.env.X ? x(c) : c",
    ])
      assert.deepEqual(await evaluateConfig(code), { base: "/a" });
  });

  it("has undefined for holes, and where branches disagree", async () => {
    const code = "export default { a: f(), b: g ? 1 : 2, c: [1, ...h], d: null }";
    assert.deepEqual(await evaluateConfig(code), { a: undefined, b: undefined, c: [1, undefined], d: null });
  });

  it("lists the calls that a function makes on its argument", async () => {
    const calls = await evaluateFiles(
      { "a.js": "module.exports = (c) => { c.copy('a'); if (x) c.copy('b') }" },
      (module) => {
        module.getExport("default").call(module.createUnknown("config"));
        return module.getCalls().map(({ name, args, isCertain }) => [name, args[0].text, isCertain]);
      },
    );
    assert.deepEqual(calls, [
      ["config.copy", "a", true],
      ["config.copy", "b", false],
    ]);
  });

  it("exposes JSX elements as calls, and the files that imports resolve to", async () => {
    const files = {
      "a.tsx": `import { Route } from "router"; import Home from "./home";
        export default <Route path="/" element={<Home />} lazy={() => import("./more.vue")}><Route index /></Route>`,
      "home.tsx": "export default () => null",
      "more.vue": "",
    };
    const actual = await evaluateFiles(files, (module) => {
      const {
        name,
        from,
        args: [props],
      } = module.getExport("default").origin;
      const [child] = props.get("children").getItems();
      const targets = [props.get("element").origin.callee, props.get("lazy").call()].map(({ file }) => file?.path);
      return [name, from, props.get("path").text, child.origin.args[0].toPlainValue(), ...targets];
    });
    assert.deepEqual(actual, ["Route", "router", "/", { index: true }, "/project/home.tsx", "/project/more.vue"]);
  });
});

describe("an evaluation", () => {
  it("has the same result whether or not its imports are cached", async () => {
    const cache = new Cache(
      new MemoryWorkspace({
        "a.ts": `import { isLegacy } from "./b";
          export default isLegacy ? process.env.APP_ENV === "live" : process.env.APP_ENV === "staging";`,
        "b.ts": "export const isLegacy = false;",
      }),
    );
    const evaluate = () =>
      cache.read((files) =>
        evaluateCodeFile(files, getProjectUri("a.ts"), (module) => [
          module.getExport("default").toPlainValue(),
          module.getAssumptions(),
        ]),
      );
    assert.deepEqual(await evaluate(), await evaluate());
  });
});
