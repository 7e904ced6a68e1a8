import assert from "node:assert/strict";
import { formatDocument } from "../../../server/src/features/format.ts";
import { diffDocuments } from "../../../server/src/robots/analysis/diff.ts";
import { Document } from "../../../server/src/robots/syntax/document.ts";
import { runToCompletion } from "../../../server/src/util/task.ts";
import { loadTestSource } from "./support.ts";

const STAR = "User-agent: *\n";
const PRODUCTION_RULES = "\nDisallow: /drafts/\n";
const DISALLOW_ALL = "\nDisallow: /\n";

describe("a Liquid case", () => {
  it("with many values of an unknown subject leaves the other rules decided", async () => {
    const whens = Array.from({ length: 30 }, (_, n) => `{% when 'a${n}', 'b${n}', 'c${n}' %}{% assign label = ${n} %}`);
    const source = await loadTestSource(`{% case kind %}${whens.join("")}{% endcase %}\n${STAR}Disallow: /a\n`);
    assert.deepEqual([source.getVerdict("/a"), source.getVerdict("/b")], ["blocked", "allowed"]);
  });

  it("renders every when that matches", async () => {
    const source = await loadTestSource(
      `${STAR}{% case 'x' %}{% when 'w', 'x' %}\nDisallow: /a\n{% when 'x' %}\nDisallow: /b\n{% else %}\nDisallow: /c\n{% endcase %}`,
    );
    assert.deepEqual(
      ["/a", "/b", "/c"].map((path) => source.getVerdict(path)),
      ["blocked", "blocked", "allowed"],
    );
  });
});

describe("a template's production branch", () => {
  const productionFirst = [
    ["{{ if hugo.IsProduction }}", "{{ else }}", "{{ end }}"],
    ['{{- if hugo.IsProduction | or (eq site.Params.env "production") }}', "{{- else }}", "{{- end }}"],
    ['{{ if or (eq (getenv "HUGO_ENV") "production") .Site.Params.index -}}', "{{ else -}}", "{{ end -}}"],
    ['{{ $live := eq hugo.Environment "production" }}{{ if $live }}', "{{ else }}", "{{ end }}"],
    ['{{ if ne (getenv "HUGO_ENV" | default "production") "staging" }}', "{{ else }}", "{{ end }}"],
    ['{% if jekyll.environment == "production" %}', "{% else %}", "{% endif %}"],
    ["{% unless jekyll.environment == 'staging' %}", "{% else %}", "{% endunless %}"],
    ["{% case jekyll.environment %}{% when 'production' %}", "{% else %}", "{% endcase %}"],
    ["{% if app.environment not in ['dev', 'staging'] %}", "{% else %}", "{% endif %}"],
    ["{% if not settings.DEBUG %}", "{% else %}", "{% endif %}"],
    ["<% if Rails.env.production? %>", "<% else %>", "<% end %>"],
    ["<%- if Rails.env == 'production' -%>", "<%- elsif beta -%>\n<% else %>", "<%- end -%>"],
    ["<% if (process.env.NODE_ENV === 'production') { %>", "<% } else { %>", "<% } %>"],
    ["<?php if (getenv('APP_ENV') === 'prod'): ?>", "<?php else: ?>", "<?php endif; ?>"],
    ["@production", "@else", "@endproduction"],
    ["@if (app()->isProduction())", "@else", "@endif"],
    ["@if(App::environment('production'))", "@else", "@endif"],
    ["@env(['production'])", "@else", "@endenv"],
  ];
  for (const [openTag, elseTag, closeTag] of productionFirst) {
    it(`is the first of ${openTag}`, async () => {
      const correct = await loadTestSource(STAR + openTag + PRODUCTION_RULES + elseTag + DISALLOW_ALL + closeTag);
      assert.deepEqual([correct.getVerdict("/"), correct.getVerdict("/drafts/a")], ["allowed", "blocked"]);
      assert.deepEqual(correct.getFindings(), []);
      assert.match(correct.source.notes.join(), /production branch/);

      const swapped = await loadTestSource(STAR + openTag + DISALLOW_ALL + elseTag + PRODUCTION_RULES + closeTag);
      assert.equal(swapped.getVerdict("/"), "blocked");
      const codes = swapped.diagnostics().map(({ code }) => code);
      assert.deepEqual(codes, ["swapped-environments", "everything-blocked"]);
    });
  }

  for (const value of ["<?= getenv('IS_PRODUCTION') ? '' : '/' ?>", '{{ cond hugo.IsProduction "" "/" }}']) {
    it(`is chosen within ${value}`, async () =>
      assert.equal((await loadTestSource(`${STAR}Disallow: ${value}`)).getVerdict("/"), "allowed"));
  }

  it("is not called swapped if the other branch is unknown", async () => {
    const { getFindings } = await loadTestSource(
      `${STAR}{{ if hugo.IsProduction }}${DISALLOW_ALL}{{ else }}\n{{ partial "rules" . }}\n{{ end }}`,
    );
    assert.deepEqual(getFindings(), ["everything-blocked: Disallow: /"]);
  });

  it("is not the only branch checked for typos", async () => {
    const { getFindings } = await loadTestSource(
      `${STAR}{{ if hugo.IsProduction }}${PRODUCTION_RULES}{{ else }}\nDissallow: /\n{{ end }}`,
    );
    assert.deepEqual(getFindings(), ["misspelt-field: Dissallow"]);
  });

  it("is checked against the expectations", async () => {
    const settings = { "robots-lens.json": '{ "expect": [{ "agent": "*", "allowed": ["/drafts/a"] }] }' };
    const { getFindings } = await loadTestSource(
      `${STAR}{{ if hugo.IsProduction }}${PRODUCTION_RULES}{{ end }}`,
      "robots.txt",
      settings,
    );
    assert.deepEqual(getFindings(), ["broken-expectation: /drafts/"]);
  });
});

describe("text that a template does not serve", () => {
  for (const [openTag, closeTag] of [
    ["{% comment %}", "{% endcomment %}"],
    ["{% capture old %}", "{% endcapture %}"],
    ["{{/*", "*/}}"],
    ["{{- /* }} ", "*/}}"],
    ["{#", "#}"],
    ["{{--", "--}}"],
    ["{* ", "*}"],
    ["<%#", "%>"],
    ["@php /*", "*/ @endphp"],
  ]) {
    it(`is excluded from the output: ${openTag}`, async () => {
      const text = `${STAR}${openTag}\nDisallow: /\nDissallow: a b\n${closeTag}${PRODUCTION_RULES}`;
      const { getVerdict, getFindings, getFixedText } = await loadTestSource(text);
      assert.deepEqual(
        [getVerdict("/"), getVerdict("/drafts/"), getFindings(), getFixedText(true)],
        ["allowed", "blocked", [], text],
      );
    });
  }

  it("is not what follows a fence that never closes", async () => {
    const { getVerdict } = await loadTestSource(`---\r\n${STAR}${"Disallow: /a\r\n".repeat(100)}`);
    assert.equal(getVerdict("/a"), "blocked");
  });

  it("includes front matter, also after a byte order mark and with CRLF", async () => {
    const { getFindings } = await loadTestSource(
      "\ufeff---\r\nsitemap: false\r\n---\r\nUser-agent: *\r\nDisallow: admin/\r\n",
    );
    assert.deepEqual(getFindings(), ["missing-leading-slash: admin/"]);
  });
});

describe("a hole", () => {
  it("changes no verdict in a Sitemap line or a comment", async () => {
    const { getVerdict, getFindings } = await loadTestSource(
      `# {{ site.title }}\n${STAR}Disallow: /\nSitemap: {{ url }}/s.xml`,
    );
    assert.deepEqual([getVerdict("/"), getFindings()], ["blocked", ["everything-blocked: Disallow: /"]]);
  });

  for (const hole of ["{{url}}", "${URL}", "$URL", "%URL%", "{$url}", "<%= url %>"]) {
    it(`affects only the URLs that its rule could match: ${hole}`, async () => {
      const { getVerdict } = await loadTestSource(
        `${STAR}Disallow: /s/${hole}/x\nDisallow: /s/old\nUser-agent: a\nDisallow:`,
        "templates/robots.txt",
      );
      const verdicts = ["/", "/s/a", "/s/a/x", "/s/old/x"].map((url) => getVerdict(url));
      assert.deepEqual([...verdicts, getVerdict("/s/a/x", "a")], ["allowed", "allowed", hole, "blocked", "allowed"]);
    });
  }

  it("may allow a part of a site that is otherwise disallowed", async () => {
    const { getFindings } = await loadTestSource(`${STAR}Disallow: /\nAllow: {{ base }}/docs/`);
    assert.deepEqual(getFindings(), ["unknown-rules: {{ base }}"]);
  });

  it("may be any crawler's name", async () => {
    const { getVerdict } = await loadTestSource(
      `${STAR}Disallow: /a\n\nUser-agent: {{ bot }}\nDisallow: /a\nDisallow: /b`,
    );
    assert.deepEqual([getVerdict("/"), getVerdict("/a"), getVerdict("/b")], ["allowed", "blocked", "{{ bot }}"]);
  });

  it("may be any lines, where it starts one", async () => {
    const { getVerdict, diagnostics: getDiagnostics } = await loadTestSource(`${STAR}Disallow: /\n\${RULES}`);
    assert.equal(getVerdict("/"), "${RULES}");
    assert.deepEqual(
      getDiagnostics().map(({ code, severity }) => [code, severity]),
      [["unknown-rules", 4]],
    );
  });

  it("makes an expectation that it affects a warning, and leaves the others to be checked", async () => {
    const settings = { "robots-lens.json": '{ "expect": [{ "agent": "*", "allowed": ["/s/a", "/b"] }] }' };
    const { diagnostics: getDiagnostics } = await loadTestSource(
      `${STAR}Disallow: /s/{{url}}\nDisallow: /b`,
      "templates/robots.txt",
      settings,
    );
    const [unchecked, broken] = getDiagnostics().filter(({ code }) => code === "broken-expectation");
    assert.deepEqual([unchecked.severity, unchecked.range.start.line, broken.severity], [2, 1, 1]);
    assert.match(unchecked.message, /"\/s\/a".*cannot be checked.*"\{\{url\}\}"/);
  });

  it("is plain text in a file that was saved from a site", async () => {
    const { getVerdict, source } = await loadTestSource(`${STAR}Disallow: /{{url}}`, "example.com.txt");
    assert.deepEqual([getVerdict("/a"), getVerdict("/{{url}}")], ["allowed", "blocked"]);
    assert.match(source.notes.join(), /as it is written/);
  });
});

describe("an unknown condition", () => {
  const text = `${STAR}{% if a %}\nDisallow: /both\nDisallow: /one\n{% else %}\nDisallow: /both\n{% endif %}`;

  it("leaves the verdicts on which its branches agree", async () => {
    const { getVerdict } = await loadTestSource(text);
    assert.deepEqual([getVerdict("/"), getVerdict("/both"), getVerdict("/one")], ["allowed", "blocked", "{% if a %}"]);
  });

  for (const condition of ['eq .Section "test"', ".Params.live"]) {
    it(`is not treated as an environment test in ${condition}`, async () => {
      const { getVerdict } = await loadTestSource(`${STAR}{{ if ${condition} }}\nDisallow: /a\n{{ end }}`);
      assert.equal(getVerdict("/a"), `{{ if ${condition} }}`);
    });
  }

  it("reports no diagnostic that applies to only one branch", async () => {
    const { getFindings } = await loadTestSource(
      `${STAR}{% if a %}\nDisallow: /\nDisallow: /b\n{% endif %}\nDisallow: /b`,
    );
    assert.deepEqual(
      getFindings().filter((finding) => /^(?:everything|duplicate)/.test(finding)),
      [],
    );
  });

  it("leaves a difference undetermined, unless it occurs in both branches", async () => {
    const getDiffResult = async (after) =>
      runToCompletion(
        diffDocuments((await loadTestSource(text)).source.document, (await loadTestSource(after)).source.document),
      ).result;
    assert.equal(await getDiffResult(`# A comment\n${text}`), "same");
    assert.equal(await getDiffResult(text.replace("/one", "/two")), "undetermined");
    assert.equal(await getDiffResult(`${text}\nDisallow: /new`), "different");
  });

  it("becomes a hole beyond the limit", async () => {
    const conditionals = Array.from(
      { length: 30_000 },
      (_, index) => `{% if a${index} %}\nDisallow: /${index}/\n{% endif %}`,
    );
    assert.match((await loadTestSource(STAR + conditionals.join(""))).getVerdict("/1/"), /^\{% if a/);
    assert.match((await loadTestSource(STAR + "{% if a %}".repeat(30_000))).getVerdict("/"), /^\{% if a/);
  });
});

describe("formatting a template", () => {
  it("changes the served lines of every branch, and nothing within a tag", () => {
    const createTemplate = (rule) =>
      `{{/* a\n  allow:/x */}}\n{{ if hugo.IsProduction }}\n${rule}a\n{{ else }}\n${rule}\n{{ end }}\n`;
    const document = Document.parse(createTemplate("  disallow:/"));
    assert.equal(document.applyEdits(formatDocument(document)).text, createTemplate("Disallow: /"));
  });
});

describe("fixing a template in bulk", () => {
  it("fixes plain lines, and leaves every line of code", async () => {
    const code = "{if $staging}\n{/if}\n@php\n$a = 1;\n@endphp\nSitemap: $ORIGIN/s.xml\n";
    const { getFixedText } = await loadTestSource(`${code}${STAR}Dissallow: /a/\nDisallow: b/\n`);
    assert.equal(getFixedText(true), `${code}${STAR}Disallow: /a/\nDisallow: /b/\n`);
  });

  for (const value of ["$ROBOTS_DISALLOW", "%PUBLIC_URL%"]) {
    it(`leaves ${value}`, async () => {
      const text = `${STAR}Disallow: ${value}\n`;
      assert.equal((await loadTestSource(text)).getFixedText(true), text);
    });
  }

  it("keeps a rule that another environment needs", async () => {
    const text = `${STAR}{{ if hugo.IsProduction }}\nDisallow: /a/\n{{ end }}\nDisallow: /a/b/\n`;
    assert.equal((await loadTestSource(text)).getFixedText(true), text);
  });
});
