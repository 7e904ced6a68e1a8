import { runInNewContext } from "node:vm";
import * as fc from "fast-check";

const oneOf = (...options: (string | fc.Arbitrary<string>)[]) =>
  fc.oneof(...options.map((option) => (typeof option === "string" ? fc.constant(option) : option)));

/** Fills each `${…}` of the template with code from that arbitrary. */
const code = (texts: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((values) => String.raw({ raw: texts }, ...values));

const textVariable = oneOf("s", "t", "o.s");
const listVariable = oneOf("a", "b", "o.a");
const path = oneOf("'/a'", "'/a/b'", '"/b"', "`/c`", "'/'", "''", "' /b\\x2fa '");

/** The files that define `ALLOW` and `PLAN`. */
export const ENVIRONMENT_FILES = {
  "package.json": '{ "dependencies": { "next": "*" } }',
  "robots-lens.json": '{ "site": { "env": { "ALLOW": "true" } } }',
  ".env": "ALLOW=false\nPLAN=test",
  ".env.production": "PLAN=live",
};

const variable = code`process.env.${oneOf("NODE_ENV", "VERCEL_ENV", "APP_ENV", "APP_ENV", "STRIPE_MODE", "ALLOW", "PLAN")}`;
const stageName = oneOf("'production'", "'prod'", "'live'", "'staging'", "'test'", "'true'");
const environmentTest = oneOf(
  code`(${variable} === ${stageName})`,
  code`(${variable} !== ${stageName})`,
  code`((${variable} ?? ${stageName}) === ${stageName})`,
  code`((${variable} || ${stageName}) !== ${stageName})`,
  code`(${variable}?.toLowerCase() === ${stageName})`,
  code`[${stageName}, ${stageName}].includes(${variable})`,
  code`({ ${stageName}: true, ${stageName}: false })[${variable}]`,
);

interface Grammar {
  readonly test: fc.Arbitrary<string>;
  readonly text: fc.Arbitrary<string>;
  readonly list: fc.Arbitrary<string>;
  readonly statement: fc.Arbitrary<string>;
}

function createGrammar(depth: number): Grammar {
  const terminals = {
    test: oneOf("true", "n > 1", "process.env.A", "!process.env.B", "lib.flag()", environmentTest, environmentTest),
    text: oneOf(path, path, path, textVariable, textVariable, "lib.path()"),
    list: oneOf(listVariable, listVariable, code`[${path}, ${path}]`, "[]", code`[${path}]`, "lib.paths()"),
    statement: oneOf(code`${listVariable}.push(${path});`, code`${textVariable} = ${path};`, "n++;", "lib.tick();"),
  };
  if (depth === 0) return terminals;
  const { test, text, list, statement } = createGrammar(depth - 1);
  const block = fc.array(statement, { minLength: 1, maxLength: 3 }).map((statements) => `{ ${statements.join(" ")} }`);
  const escaping = oneOf(listVariable, "o", "{ b }", "[a]", "() => a", code`() => ${block}`, code`() => ${block}`, "f");
  return {
    test: oneOf(
      terminals.test,
      code`(${text} === ${text})`,
      code`(${test} && ${test})`,
      code`${list}.includes(${text})`,
      code`${list}.length`,
      code`${text}.startsWith('/a')`,
      code`${list}.some((x) => x === ${text})`,
    ),
    text: oneOf(
      terminals.text,
      terminals.text,
      code`(${text} + ${text})`,
      code`\`\${${text}}/x\``,
      code`(${test} ? ${text} : ${text})`,
      code`(${text} || ${text})`,
      code`(${list}[1] ?? ${text})`,
      code`${text}.${oneOf("trim()", "slice(0, 2)", "replace('a', 'c')", "replace(/\\/+$/, '')", "replace(/\\s+/g, '')", "toUpperCase()")}`,
      code`${list}.join(${oneOf("''", "'/'")})`,
      code`(() => { if (${test}) return ${text}; ${statement} return ${text}; })()`,
    ),
    list: oneOf(
      terminals.list,
      code`[...${list}, ${text}]`,
      code`(${test} ? ${list} : ${list})`,
      code`${list}.map((x, i) => (i % 2 ? x : x + ${text}))`,
      code`${list}.filter((x) => ${oneOf("x", "x !== '/a'", test)})`,
      code`${list}.flatMap((x) => [x, ${text}])`,
      code`${list}.${oneOf("slice(1)", "reverse()", "sort()", "concat(b)", "splice(1)")}`,
      code`[...new Set(${list})]`,
      code`${text}.split('b')`,
      code`({ a: ${list}, ...(${test} ? o : {}) }).a`,
      code`o[${oneOf("'a'", "lib.key()")}]`,
      code`Object.values({ a: ${list} })[0]`,
      code`lib.same(${list})`,
    ),
    statement: oneOf(
      terminals.statement,
      code`${textVariable} ${oneOf("=", "+=", "||=")} ${text};`,
      code`${listVariable} = ${list};`,
      code`${list}.${oneOf("push", "unshift")}(${oneOf(text, code`...${list}`)});`,
      code`${list}[0] = ${text};`,
      code`[s = ${text}, ...b] = ${list};`,
      code`Object.assign(o, { s: ${text} });`,
      code`if (${test}) ${block} else ${block}`,
      code`for (const x of ${list}.slice(0, 3)) { if (${test}) ${oneOf("break", "continue")}; ${statement} s = x; }`,
      code`for (let i = 0; i < ${oneOf("2", "lib.count()")}; i++) ${block}`,
      code`${list}.slice(0, 2).forEach(() => ${block});`,
      code`switch (${text}) { case '/a': ${statement} case '/b': ${statement} break; default: ${statement} }`,
      code`try { ${statement} ${oneOf("lib.mayThrow();", code`if (${test}) throw new Error();`)} ${statement} } catch ${block}`,
      code`lib.keep(${escaping});`,
      code`try { try { ${statement} lib.mayThrow(); } catch (e) { ${statement} throw e; } } catch ${block}`,
      code`if (${test}) { ${statement} lib.keep(f); } ${statement} lib.keep(f);`,
      code`f = () => ${block};`,
      "f();",
      code`do ${block} while (false);`,
    ),
  };
}

const { list, text, statement } = createGrammar(2);

/** Small modules that export one function. They use the global `lib`, which represents code that is not evaluated. */
const createProgramArbitrary = (result: fc.Arbitrary<string>) => code`
  let s = '/s', t = '/t', n = 0, a = ['/a'], b = ['/b', '/b/a'], f = () => {};
  const o = { s: '/o', a: ['/c'] };
  module.exports = function () {
    ${fc.array(statement, { maxLength: 5 }).map((statements) => statements.join("\n"))}
    return ${result};
  };`;

export const textPrograms = createProgramArbitrary(code`[${text}, s, t, n, a, b, o.s, o.a].join('|')`);

export const robotsPrograms = createProgramArbitrary(
  code`{ rules: [{ disallow: ${list} }, { userAgent: 'Googlebot', allow: ${oneOf(list, text)}, disallow: ${listVariable} }] }`,
);

const RUN_COUNT = 6;

/**
 * The results of running `program` in production. `randomValues` determines the library's behaviour and the
 * environment, in which `APP_ENV` satisfies the stated `assumptions`.
 */
export function executeProgram(program: string, randomValues: Iterator<number>, assumptions: readonly string[]) {
  const assumption = assumptions.find((sentence) => sentence.includes("Assumed that APP_ENV"));
  const stage = /is "(\w+)"/.exec(assumption ?? "")?.[1];
  const stages = stage ? [stage] : assumption ? ["production", "main"] : ["production", "staging", ""];
  const pickValue = <Value>(values: readonly Value[]): Value => values[randomValues.next().value % values.length];
  return Array.from({ length: RUN_COUNT }).flatMap(() => {
    const [A, B] = [0, 1].map(() => (randomValues.next().value % 2 ? "1" : undefined));
    const context = {
      module: { exports: undefined },
      lib: createMutatingLibrary(randomValues),
      process: {
        env: {
          A,
          B,
          NODE_ENV: "production",
          VERCEL_ENV: "production",
          APP_ENV: pickValue(stages),
          STRIPE_MODE: pickValue(["test", "live", undefined]),
          ALLOW: "true",
          PLAN: "live",
        },
      },
    };
    runInNewContext(program, context);
    try {
      return [context.module.exports()];
    } catch (error) {
      // A program with infinite recursion has no result.
      if (error.name === "RangeError") return [];
      throw error;
    }
  });
}

export const randomStreams = fc.iterator(fc.nat(11), { minLength: Number.POSITIVE_INFINITY });

/** A library that randomly mutates or calls the values passed to it, whenever the program calls it. */
function createMutatingLibrary(randomValues: Iterator<number>) {
  const getRandomInteger = (upperBound: number) => randomValues.next().value % upperBound;
  const retainedValues = new Set();
  let isBusy = false;
  const mutateValue = (value) => {
    if (typeof value === "function") retainedValues.add(value());
    else if (value && typeof value === "object") for (const part of Object.values(value)) retainedValues.add(part);
    if (Array.isArray(value) && value.length < 5) value.push("/a/z");
    else if (typeof value?.s === "string") value.s = "/a/z";
  };
  const tick = () => {
    if (isBusy) return;
    isBusy = true;
    for (const value of [...retainedValues]) if (getRandomInteger(2)) mutateValue(value);
    isBusy = false;
  };
  const keep = (value) => {
    retainedValues.add(value);
    tick();
    return value;
  };
  return {
    tick,
    keep,
    same: keep,
    flag: () => getRandomInteger(2) === 0,
    count: () => getRandomInteger(3),
    key: () => "a",
    path: () => ["/a", "/b/a", "/", ""][getRandomInteger(4)],
    paths: () => ["/a/b", "/"].slice(getRandomInteger(3)),
    mayThrow() {
      if (getRandomInteger(2)) throw new Error();
    },
  };
}
