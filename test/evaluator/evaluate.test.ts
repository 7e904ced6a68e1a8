import assert from "node:assert/strict";
import { evaluateDefaultExportText, evaluateFiles } from "./support.ts";

function defineEvaluationTests(cases: [string, string][]) {
  for (const [code, expected] of cases)
    it(code.replace(/\s+/g, " ").slice(0, 110), async () => {
      const program = /\bexport default\b/.test(code) ? code : `export default ${code}`;
      assert.equal(await evaluateDefaultExportText(`import { lib, list } from "lib";\n${program}`), expected);
    });
}

describe("the evaluator", () => {
  describe("evaluates", () => {
    defineEvaluationTests([
      ["`a${1 + 2}b` + 'c'", "a3bc"],
      ["['a', ...['b', 'c']].map((x, i) => x + i).filter(Boolean).join('-')", "a0-b1-c2"],
      ["'  a\\n  b '.trim().split('\\n').map((line) => line.trim()).join()", "a,b"],
      ["'  a\\n  b'.replace(/^\\s+/gm, '')", "a\nb"],
      ["'a-b-c'.replaceAll('-', () => '+').slice(1, -1).toUpperCase()", "+B+"],
      ["Object.entries({ b: 1, 2: 'x', ...{ a: 2 } }).flatMap(([k, v]) => [k, v])", "2,x,b,1,a,2"],
      ["[...new Set(['b', 'a', 'b'])].sort()", "a,b"],
      ["new URL('sitemap.xml', 'https://a.com/x/').href", "https://a.com/x/sitemap.xml"],
      ["'/a/b'.replace(/^\\/(\\w)/, '/$1$1') + '-'.repeat(2)", "/aa/b--"],
      ["const a = [1, 2, 3]; export default [a.pop(), a.shift(), Array.from(a, (x) => x * 2)]", "3,1,4"],
      ["import dedent from 'dedent'; export default dedent`a${1}b`", "a1b"],
      ["function f() { try { return 'a' } finally { lib() } } export default f()", "a"],
      ["enum E { A = '/a', B = 4, C } export default E.A + E.C + E[4]", "/a5B"],
      ["const { a = 'x', b: [c], ...rest } = { b: ['y'], d: 'z' } as any; export default a + c + rest.d", "xyz"],
      ["const o = {} as any; export default `${o.a?.b.c ?? 'none'}`", "none"],
      [
        "function f(n) { let s = ''; for (let i = 0; i < n; i++) { if (i == 1) continue; s += i } return s } export default f(4)",
        "023",
      ],
      [
        "function f(x) { switch (x) { case 1: case 2: return 'low'; default: return 'high' } } export default f(2) + f(3)",
        "lowhigh",
      ],
      ["const f = async () => 'a'; export default (await f()) + (await f().then((x) => x + 'b'))", "aab"],
      ["function f() { try { return 'a' } catch { return 'b' } } export default f()", "a"],
      ["function f() { try { lib(); return 'a' } catch (e) { lib(e); throw e } } export default f()", "a"],
    ]);
  });

  describe("leaves a hole for", () => {
    defineEvaluationTests([
      ["`a${lib()}b`", "a…b"],
      ["`${process.env.SITE}/x`.trim()", "?/x"],
      ["`${new URL('/x', lib.base)}`", "?/x"],
      ["`${lib.url.origin.replace(/\\/$/, '')}`", "?"],
      ["['a', ...list, 'b'].map((x) => `/${x}`).join()", "/a…,/b"],
      ["'a'.normalize()", "?"],
      ["/(a+)+$/.test('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!')", "…"],
    ]);
  });

  describe("stays within its step limit for", () => {
    const createLevels = (createLevel: (name: string, inner: string) => string) =>
      Array.from({ length: 30 }, (_, n) => createLevel(`f${n + 1}`, `f${n}`)).join("\n");
    defineEvaluationTests([
      [
        `/* functions that escape many times */ const f0 = () => 0; ${createLevels((name, inner) => `const ${name} = () => lib(${inner}, ${inner});`)} lib(f30); export default 'x'`,
        "x",
      ],
    ]);

    it("nested tests of unknown values in a config", async () => {
      const code = `import { lib } from "lib";
        const isRetry = (e) => e.a === 1 || e.b === 1 || e.c === 1 || e.d === 1;
        const f0 = () => 0;
        ${createLevels((name, inner) => `function ${name}() { if (isRetry(lib())) ${inner}() }`)}
        f30();
        export default "x";`;
      assert.equal(await evaluateFiles({ "main.ts": code }, (module) => module.getExport("default").text), "x");
    });
  });

  describe("invalidates what unknown code could change:", () => {
    defineEvaluationTests([
      ["const a = ['x']; lib(a); export default a.join()", "…"],
      ["const a = ['x']; lib({ deep: [a] }); export default a.join()", "…"],
      ["const a = ['x']; lib.store = a; export default a.join()", "…"],
      ["const a = ['x']; list.forEach((p) => a.push(p)); export default a.join()", "…"],
      ["const a = ['x']; for (const p of list) a.push(p); export default a.join()", "…"],
      ["let a = 'x'; lib(() => { a = 'y' }); a = 'z'; lib(); export default a", "…"],
      ["let on = false, a = 'x'; lib(() => { if (on) a = 'y' }); on = true; lib(); export default a", "…"],
      [
        "const a = ['x']; let t = a, r = 'x'; const f = () => t.push('y'); if (list) { t = []; lib(f) } else { lib(f); r = a.join() } export default r",
        "{x|…}",
      ],
      ["const a = ['x']; ({ a })[lib.key].push('y'); export default a.join()", "…"],
      ["const a = ['x']; class C { static { a.push('y') } } export default a.join()", "…"],
      ["let a = 'x'; try { try { lib() } catch (e) { a = 'y'; throw e } } catch {} export default a", "…"],
      [
        "let s = 'x'; for (const n of [1]) { try { lib() } catch (e) { if (list) continue; throw e } s = 'y' } export default s",
        "…",
      ],
      ["const a = ['x']; a.fill('y'); export default a.join()", "…"],
      ["const a = ['x']; (async () => { await 0; a.push('y') })(); export default a.join()", "…"],
      ["const u = new URL('https://a.com'); u.pathname = '/b'; export default `${u}`", "?"],
      ["({ a: 'x', ...lib }).a", "…"],
      ["let a = 'x'; do [a] = list; while (lib); export default a", "…"],
      ["let a = 'x'; eval('a = 1'); export default a", "…"],
      ["Array.prototype.join = lib; export default ['x'].join()", "…"],
    ]);
  });

  describe("keeps what unknown code only reads:", () => {
    defineEvaluationTests([
      ["const c = { a: 'x' }; list.map((p) => c.a + p); export default c.a", "x"],
      ["const a = ['x']; console.log(a); lib(a.join()); export default a.join()", "x"],
      ["({ ...lib, a: 'x' }).a", "x"],
      ["function f() { return 'x' } class C { m() { return f() } } export default f()", "x"],
    ]);
  });

  describe("evaluates both branches of", () => {
    defineEvaluationTests([
      ["lib.on ? 'a' : 'b'", "{a|b}"],
      ["const a = ['x']; if (lib.on) a.push('y'); export default a.join()", "x{,y|}"],
      ["function f() { if (lib.on) return 'a'; return 'b' } export default f()", "{a|b}"],
      ["(process.env.A ? 'a' : 'b') + (process.env.A ? 'c' : 'd')", "{ac|bd}"],
      ["function f() { try { lib(); return 'a' } catch { return 'b' } } export default f()", "{a|b}"],
      [
        "const u = process.env.U || 'a'; function f() { try { return u.trim() } catch { return 'b' } } export default f()",
        "{?|a}",
      ],
      ["if (!process.env.A) throw new Error('unset'); export default 'a'", "a"],
    ]);
  });

  describe("takes the production branch of", () => {
    defineEvaluationTests([
      ["process.env.NODE_ENV === 'production' ? 'a' : 'b'", "a"],
      ["process.env.APP_ENV !== 'staging' ? 'a' : 'b'", "a"],
      ["(process.env.STAGE ?? 'development') === 'production' ? 'a' : 'b'", "a"],
      ["['preview', 'development'].includes(process.env.VERCEL_ENV) ? 'b' : 'a'", "a"],
      ["({ production: 'a', development: 'b' })[process.env.NODE_ENV]", "a"],
      ["process.env.NODE_ENV === 'prod' ? 'b' : 'a'", "a"],
      ["import.meta.env.PROD ? 'a' : 'b'", "a"],
      ["import { dev } from '$app/environment'; export default dev ? 'b' : 'a'", "a"],
    ]);
  });

  describe("terminates on", () => {
    defineEvaluationTests([
      ["while (true) {} export default 'a'", "…"],
      ["const f = () => f(); export default f()", "…"],
      ["let s = 'ab'; for (;;) s += s; export default s", "…"],
      ["let a = [1]; for (;;) a = [...a, ...a]; export default a", "…"],
      ["const f = (x) => (x.next ? f(x.next) + f(x.last) : 0); f(lib); export default 'a'", "a"],
      ["const a = []; for (let i = 0; i < 40; i++) if (lib(i)) a.push(i); export default 'a'", "a"],
      ["lib(() => { while (true) {} }); export default 'a'", "a"],
    ]);
  });

  it("maps each part of a string between escape sequences to its source span", async () => {
    const code = "export default ` a\\tb `.trim() + 'c'";
    const fragments = await evaluateFiles({ "a.ts": code }, (module) => module.getExport("default").toFragments());
    assert.deepEqual(
      fragments.map(({ text, span, isVerbatim, quote }) => [text, code.slice(span.start, span.end), isVerbatim, quote]),
      [
        ["a", "a", true, "`"],
        ["\t", "\\t", false, "`"],
        ["b", "b", true, "`"],
        ["c", "c", true, "'"],
      ],
    );
  });

  it("names the line that does not parse", () =>
    assert.rejects(
      evaluateDefaultExportText("const a = 1;\nexport default {"),
      /^Error: line 2 does not parse: Unexpected token$/,
    ));
});
