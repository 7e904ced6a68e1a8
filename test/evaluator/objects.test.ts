import assert from "node:assert/strict";
import { evaluateDefaultExportText } from "./support.ts";

describe("a generator's objects", () => {
  const files = { "package.json": "{}", "robots-lens.json": '{ "site": { "env": { "A": "a" } } }' };
  const cases: [statements: string, expression: string, expected: string][] = [
    ['const copy = { ...process.env, B: "b" }', "copy.A + copy.B", "ab"],
    ['const copy = { A: "x", ...process.env }', "copy.A", "a"],
    ['const copy = { ...process.env }; process.env.A = "x"', "copy.A", "a"],
    ["const copy = { ...process.env, ...other }", "copy.A", "…"],
    ['const site = { a: "a", get b() { return this.a + "b" } }', "site.b", "ab"],
    ['let a = "a"; const site = { get b() { return a } }; a = "c"; const { b } = site', "b", "c"],
    ['let a = "a"; const site = { get b() { a = "c" } }; const copy = { ...site }', "a", "…"],
    ['let a = "a"; const site = { get b() { a = "c" } }; other(site)', "a", "…"],
    [
      'const map = new Map([["a", "1"], ["b", "2"]]); map.set("a", "3")',
      '[...map].map(([k, v]) => k + v).join("")',
      "a3b2",
    ],
    [
      'const map = new Map([["a", "1"]])',
      '[map.get("a"), map.has("b"), map.size, ...map.keys()].join()',
      "1,false,1,a",
    ],
    ['let a = ""; new Map(Object.entries({ b: 1 })).forEach((v, k) => { a += k + v })', "a", "b1"],
    ['let a = ""; for (const key of new Map([["b", 1]]).keys()) a += key', "a", "b"],
    ['const keys = new Map([["a", 1]]).keys(); const first = [...keys]', "[...keys].join()", "…"],
    ['const map = new Map([["a", 1]]); const keys = map.keys(); map.set("b", 2)', "[...keys].join()", "…"],
    [
      'let a = ""; const map = new Map([["a", 1]]); for (const key of map.keys()) { map.set("b", 2); a += key }',
      "a",
      "…",
    ],
    ['const pattern = /a/y; pattern.test("a")', 'pattern.test("a")', "…"],
    ['const map = new Map([["a", "1"]]); map.set(other, "2")', 'map.get("a")', "…"],
  ];
  for (const [statements, expression, expected] of cases)
    it(`give ${expected}: ${statements}`, async () =>
      assert.equal(await evaluateDefaultExportText(`${statements}; export default ${expression}`, files), expected));
});

describe("SvelteKit's $lib", () => {
  for (const [path, config] of [
    ["svelte.config.js", '{ kit: { files: { src: "app" } } }'],
    ["svelte.config.js", '{ kit: { files: { lib: "app/lib" } } }'],
    ["vite.config.ts", '{ plugins: [sveltekit({ files: { src: "app" } })] }'],
  ])
    it(`follows ${config}`, async () => {
      const files = {
        "package.json": "{}",
        [path]: `export default ${config}`,
        "app/lib/a.ts": 'export default "configured"',
        "src/lib/a.ts": 'export default "conventional"',
      };
      assert.equal(await evaluateDefaultExportText('import a from "$lib/a"; export default a', files), "configured");
    });
});
