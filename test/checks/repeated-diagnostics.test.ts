import assert from "node:assert/strict";
import { loadTestSource, NEXT } from "../site/sources/support.ts";
import { createTempDirectory, runCli } from "../support/cli.ts";
import { runMemoryGate } from "../support/revisions.ts";

const STAR = "User-agent: *\n";

describe("unknown-rules", () => {
  it("names all expressions of a line in one diagnostic", async () => {
    const { diagnostics } = await loadTestSource(
      `${STAR}Disallow: /{{ a }}/{{ b }}\nDisallow: /x/{{ c }}\n`,
      "robots.txt.njk",
    );
    assert.deepEqual(
      diagnostics().map(({ range, message }) => [range.start.line, message.match(/\{\{ \w \}\}/g)]),
      [
        [1, ["{{ a }}", "{{ b }}"]],
        [2, ["{{ c }}"]],
      ],
    );
  });

  it("reports the expressions of imported files once", async () => {
    const { getFindings } = await loadTestSource(
      'import { paths } from "../paths";\nexport default () => ({ rules: { userAgent: "*", disallow: paths } });',
      "app/robots.ts",
      { ...NEXT, "paths.ts": "export const paths = [\n`/a/${process.env.A}`,\n`/b/${process.env.B}`,\n];" },
    );
    assert.deepEqual(getFindings(), ["unknown-rules: export default"]);
  });

  for (const [branch, isDetermined] of [
    ["x", true],
    ["x#", false],
    ["x\nDisallow: /\n", false],
  ] as const) {
    it(`is ${isDetermined ? "quiet" : "reported"} for ${JSON.stringify(branch)} in more conditions than the limit`, async () => {
      const conditions = Array.from({ length: 12 }, (_, index) => `{% if c${index} %}${branch}{% endif %}`).join("");
      const { getFindings, getVerdict } = await loadTestSource(
        `${STAR}Disallow: /a\nSitemap: https://example.com/${conditions}sitemap.xml\n`,
        "robots.txt.njk",
      );
      assert.equal(getVerdict("/") === "allowed", isDetermined);
      assert.equal(!getFindings().some((finding) => finding.startsWith("unknown-rules")), isDetermined);
    });
  }
});

describe("a mistake in a robots.txt that a generator imports", () => {
  const createProject = (name: string, text: string) => ({
    "astro.config.mjs": "export default {};",
    "src/pages/robots.txt.ts": `import text from "../${name}?raw";\nexport const GET = () => new Response(text);`,
    [`src/${name}`]: text,
  });

  for (const [name, target, expected] of [
    ["robots.txt", ".", ["src/robots.txt"]],
    ["robots.txt", "src/pages/robots.txt.ts", ["src/pages/robots.txt.ts"]],
    // By its name alone, this file is not known to be served, so only the generator has the warning.
    ["robots.base.txt", ".", ["src/pages/robots.txt.ts"]],
  ] as const) {
    it(`is reported once for ${name} by check ${target}`, async () => {
      const cwd = createTempDirectory(createProject(name, `${STAR}Disallow: /\n`));
      const { stdout, code } = await runCli(["check", target], { cwd });
      assert.deepEqual([code, stdout.match(/^[^:\n]+(?=:.*\[everything-blocked\])/gm)], [1, expected]);
    });
  }

  it("is reported once by the gate", async () => {
    const diagnostics = await runMemoryGate(createProject("robots.txt", `${STAR}Disallow: /a/\n`), {
      "src/robots.txt": `${STAR}Disallow: /a/\nDisallow: b/\n`,
    });
    assert.deepEqual(
      diagnostics.map(({ summary }) => summary),
      ["error missing-leading-slash src/robots.txt:3"],
    );
  });
});
