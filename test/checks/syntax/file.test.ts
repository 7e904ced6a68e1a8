import assert from "node:assert/strict";
import { decodeUtf8, inspectEncoding } from "../../../server/src/robots/syntax/saved-file.ts";
import { checkRobotsText, expectFindings, expectNoFindings, getFixtureFixes } from "../../support/fixture.ts";

const FILE = "User-agent: *\nDisallow: /a/\n";
const summarizeDiagnostics = (diagnostics: ReturnType<typeof checkRobotsText>) =>
  diagnostics.map(({ code, level, line }) => `${code} ${level} ${line}`);
const checkSavedBytes = (bytes: Buffer) =>
  summarizeDiagnostics(checkRobotsText(decodeUtf8(bytes), { saved: inspectEncoding(bytes) }));

describe("the file itself", () => {
  it("gives an HTML page one diagnostic", () => {
    assert.deepEqual(
      summarizeDiagnostics(checkRobotsText(`\n<!DOCTYPE html>\n<html>\n${"<p>a: b</p>\n".repeat(300)}`)),
      ["html-page error 1"],
    );
  });

  const expect = [{ agent: "Googlebot", blocked: ["/private/"] }];
  const utf16Bytes = Buffer.from(`\ufeff${FILE}`, "utf16le");
  for (const [code, text, saved] of [
    ["html-page", "<!DOCTYPE html>\n<html></html>\n", undefined],
    ["utf16-encoding", decodeUtf8(utf16Bytes), inspectEncoding(utf16Bytes)],
    ["file-too-large", `User-agent: *\n${"Disallow: /a/\n".repeat(100_000)}`, undefined],
  ] as const) {
    it(`checks the expectations at any level of ${code}`, () => {
      for (const level of ["off", "information", "error"] as const) {
        const diagnostics = checkRobotsText(text, { saved, settings: { checks: { [code]: level }, expect } });
        const codes = diagnostics.map((diagnostic) => diagnostic.code);
        assert.ok(codes.includes("broken-expectation"), level);
        assert.equal(codes.includes(code), level !== "off");
      }
    });
  }

  it("runs the other checks on an HTML page if html-page is off", () => {
    const diagnostics = checkRobotsText("<html>\nUser-agent: *\nDisallow: drafts/\n", {
      settings: { checks: { "html-page": "off" } },
    });
    assert.ok(diagnostics.some(({ code }) => code === "missing-leading-slash"));
  });

  it("still reads the rules below a stray tag", () => {
    assert.deepEqual(summarizeDiagnostics(checkRobotsText(`<br />\n${FILE}`)), ["unknown-field warning 0"]);
  });

  it("marks where Google stops reading", () => {
    const rules = Array.from({ length: 6000 }, (_, index) => `Disallow: /${String(index).padStart(87, "0")}/\n`);
    assert.deepEqual(summarizeDiagnostics(checkRobotsText(`User-agent: *\n${rules.join("")}`)), [
      "file-too-large error 5120",
    ]);
  });

  it("rejects a file over the size limit with one diagnostic", () => {
    const diagnostics = checkRobotsText("Dissallow: /a\n".repeat(800_000));
    assert.deepEqual(summarizeDiagnostics(diagnostics), ["over-limit error 0"]);
    assert.match(diagnostics[0]?.message as string, /10 MB/);
  });

  it("stops at the diagnostic limit, and reports that", () => {
    const diagnostics = checkRobotsText(`User-agent: *\n${"x\n".repeat(30_000)}Disallow: drafts/`);
    assert.equal(diagnostics.length, 20_001);
    assert.deepEqual(summarizeDiagnostics(diagnostics.slice(-1)), ["too-many-findings warning 20001"]);
  });

  it("checks a file of too many fields line by line, and reports that", () => {
    const diagnostics = checkRobotsText(`User-agent: *\n${"Disallow: /a/\n".repeat(100_000)}Disallow: drafts/`);
    assert.deepEqual(summarizeDiagnostics(diagnostics), [
      "file-too-large error 36571",
      "missing-leading-slash error 100001",
    ]);
    assert.match(diagnostics[0].message, /only line by line/);
  });

  it("flags file names that crawlers never request", () => {
    const isFlagged = (name: string) => checkRobotsText(FILE, { path: `/site/${name}` }).length > 0;
    assert.ok(["robot.txt", "Robots.txt", "ROBOTS.TXT", "robots.txt.txt"].every(isFlagged));
    assert.ok(!["robots.txt", "robots.prod.txt", "robots.txt.njk", "example.com.txt"].some(isFlagged));
  });

  it("names the encoding", () => {
    assert.deepEqual(checkSavedBytes(Buffer.from(`\ufeff${FILE}`, "utf16le")), ["utf16-encoding error 0"]);
    assert.deepEqual(checkSavedBytes(Buffer.from(`${FILE}Disallow: /menü/`, "latin1")), ["invalid-utf8 error 2"]);
    assert.deepEqual(checkSavedBytes(Buffer.from(`${FILE}# menü`, "latin1")), ["invalid-utf8 hint 2"]);
    assert.deepEqual(checkSavedBytes(Buffer.from(`\ufeff${FILE}Disallow: /menü/`)), []);
  });
});

describe("merge-conflict", () => {
  const [upper, lower] = ["Disallow: /a/\n", "Disallow: /b/\n"];
  const createRobotsText = (middle: string) => `User-agent: *\n${middle}Disallow: /c/\n`;

  for (const base of ["", "||||||| base\nDisallow: /a/\n"]) {
    it(`gives one error, and prefers neither side${base && ", in the diff3 style"}`, () => {
      const text = createRobotsText(`<<<<<<< HEAD\n${upper}${base}=======\n${lower}>>>>>>> feature/x\n`);
      assert.deepEqual(summarizeDiagnostics(checkRobotsText(text)), ["merge-conflict error 1"]);
      assert.deepEqual(getFixtureFixes(text), [upper, lower, upper + lower].map(createRobotsText));
    });
  }

  it("finds a marker that was left behind, and a conflict on the first line", () => {
    assert.deepEqual(summarizeDiagnostics(checkRobotsText(createRobotsText(">>>>>>> main\n"))), [
      "merge-conflict error 1",
    ]);
    assert.deepEqual(summarizeDiagnostics(checkRobotsText(`<<<<<<< HEAD\n# a\n=======\n# b\n>>>>>>> main\n`)), [
      "merge-conflict error 0",
    ]);
  });

  it("treats a lone ======= line as a note", () =>
    assert.deepEqual(summarizeDiagnostics(checkRobotsText(createRobotsText("=======\n"))), [
      "unknown-field information 1",
    ]));
});

describe("old-crawlers", () => {
  const settings = { checks: { "old-crawlers": "warning" } } as const;

  it("is off by default", () => expectNoFindings("User-agent: *\r\n\r\n  Disallow: /*.pdf$ # note"));

  it("finds each difference", () => {
    expectFindings(
      "old-crawlers",
      `
      User-agent: *
      Disallow: /a/
      Allow: /a/b
      ^^^^^^^^^^^ warning
      Allow: /c
      ^^^^^^^^^ warning
      Disallow: /*.pdf
      ^^^^^^^^^^^^^^^^ warning
        Disallow: /d/
      # ^^^^^^^^^^^^^ warning
      Disallow: /e/ # note
      #             ^^^^^^ warning
      User-agent: Foo
      ^^^^^^^^^^^^^^^ warning
      Disallow: /

      User-agent: *
      ^^^^^^^^^^^^^ warning
      Disallow: /f/
    `,
      { settings },
    );
    assert.deepEqual(summarizeDiagnostics(checkRobotsText("User-agent: *\r\n\r\nDisallow: /a/", { settings })), [
      "old-crawlers warning 0",
      "old-crawlers warning 1",
    ]);
  });
});

describe("templates", () => {
  for (const text of [
    'User-agent: *\n{{- if eq .Env "prod" }}\nAllow: /\n{{- else }}\nDisallow: /\n{{- end }}\nSitemap: https://example.com/s.xml',
    "{# Disalow: all #}\nUser-agent: *\n{% if debug %}Disallow: /{% endif %}",
    "<?php\n$live = true;\nheader('Content-Type: text/plain');\n?>\nUser-agent: *\nDisallow: <?= $live ? '' : '/' ?>",
    "User-agent: *\n${RULES}\nSitemap: ${ORIGIN}/sitemap.xml",
    "---\npermalink: /robots.txt\n---\nUser-agent: *\nDisallow: {{ site.baseurl }}/a/",
    "User-agent: *\n@if (app()->isProduction())\nAllow: /\n@else\nDisallow: /\n@endif",
  ]) {
    it(`reports nothing in ${JSON.stringify(text.slice(0, 40))}`, () => assert.deepEqual(checkRobotsText(text), []));
  }

  it("still finds a typo between the tags", () => {
    assert.deepEqual(summarizeDiagnostics(checkRobotsText("User-agent: *\n{% if x %}\nDissallow: /a/\n{% endif %}")), [
      "misspelt-field warning 2",
    ]);
  });
});
