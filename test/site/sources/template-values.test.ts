import assert from "node:assert/strict";
import { renderTemplate } from "../../../server/src/evaluator/template/render.ts";
import { getProjectUri } from "../../support/memory-workspace.ts";
import { loadTestSource } from "./support.ts";

/** Returns undefined if the output is undetermined. */
function renderText(extension: string, text: string): string | undefined {
  const { fragments } = renderTemplate(getProjectUri(`robots.txt.${extension}`), text);
  return fragments.every((part) => part.kind === "literal") ? fragments.map((part) => part.text).join("") : undefined;
}

describe("Hugo's Scratch", () => {
  const cases: [text: string, expected: string | undefined][] = [
    ['{{ .Scratch.Set "k" "a" }}{{ .Scratch.Add "k" "b" }}{{ .Scratch.Get "k" }}', "ab"],
    [
      '{{ $s := newScratch }}{{ $s.Set "k" (slice "a") }}{{ $s.Add "k" "b" }}{{ range $s.Get "k" }}{{ . }}{{ end }}',
      "ab",
    ],
    ['{{ $s := newScratch }}{{ $t := newScratch }}{{ $s.Set "k" "a" }}{{ $t.Get "k" }}', undefined],
    ['{{ .Store.Set "k" "a" }}{{ .Page.Store.Set "k" "b" }}{{ .Store.Get "k" }}', undefined],
    ['{{ .Store.Set "k" "a" }}{{ .Store.Delete "k" }}{{ .Store.Get "k" }}', undefined],
    ['{{ .Store.Set "k" "a" }}{{ $x := partial "x" . }}{{ .Store.Get "k" }}', undefined],
    ['{{ .Store.Set "k" "a" }}{{ range .Pages }}{{ $.Store.Add "k" "b" }}{{ end }}{{ .Store.Get "k" }}', undefined],
  ];
  for (const [text, expected] of cases)
    it(`gives ${expected ?? "an undetermined value"}: ${text}`, () => assert.equal(renderText("tmpl", text), expected));
});

describe("a Jekyll template", () => {
  const files = { "_config.yml": "bots:\n  Googlebot: /a", "seo/rules.txt": "User-agent: *\nDisallow: /a\n" };
  for (const text of [
    "{% include_relative rules.txt %}",
    "{% for bot in site.bots %}\nUser-agent: {{ bot[0] }}\nDisallow: {{ bot[1] }}\n{% endfor %}",
  ])
    it(`determines the verdicts of ${JSON.stringify(text)}`, async () => {
      const { getVerdict } = await loadTestSource(`---\npermalink: /robots.txt\n---\n${text}`, "seo/robots.txt", files);
      assert.deepEqual([getVerdict("/"), getVerdict("/a")], ["allowed", "blocked"]);
    });
});

describe("a template's output", () => {
  const cases: [extension: string, text: string, expected: string | undefined][] = [
    ["erb", '<% a = "x"; b = a; b << "y" %><%= a %>', undefined],
    ["erb", '<% a = "x"; b = [a]; b[0].upcase! %><%= a %>', undefined],
    ["erb", '<% a = ["x"]; b = a[0]; c = b.concat("y") %><%= a[0] %>', undefined],
    ["erb", '<% a = "x"; b = a; b += "y" %><%= a %>', "x"],
    ["erb", '<% a = "x"; b = true; a << "y" %><%= b %>', "true"],
    ["liquid", '{% case "a" %}{% when x %}{% when "b" %}b{% endcase %}', ""],
    ["twig", '{{ 1 + 2 ~ "a" }}', undefined],
    ["twig", '{{ (1 + 2) ~ "a" ~ "b" }}', "3ab"],
    ["twig", '{{ "a" ?? "b" ~ "c" }}', undefined],
    ["twig", '{{ "a" ?? ("b" ~ "c") }}', "a"],
    ["j2", '{{ 1 + 2 ~ "a" }}', undefined],
    ["njk", '{% for k, v in {b: "1", a: "2"} %}{{ k }}{{ v }}{{ loop.index }}{% endfor %}', "b11a22"],
    ["njk", '{% for k, v in [["a", "b"]] %}{{ k }}{{ v }}{% endfor %}', "ab"],
    ["j2", '{% for k, v in {"b": 1, "a": 2}.items() %}{{ k }}{{ v }}{% endfor %}', "b1a2"],
    ["j2", '{% for k in {"b": 1} %}{{ k }}{% endfor %}', "b"],
    ["twig", "{% for k, v in {b: 1} %}{{ k }}{{ v }}{% endfor %}", "b1"],
    ["twig", '{% for k, v in ["a"] %}{{ k }}{{ v }}{% endfor %}', "0a"],
    ["erb", '<% h = { "b" => 1, "a" => 2 } %><% h.each do |k, v| %><%= k %><%= v %><% end %>', "b1a2"],
    ["erb", '<% h = { "b" => 1 } %><% h.sort.each do |k, v| %><%= k %><% end %>', undefined],
    ["php", '<?php foreach (["b" => 1, "a" => 2] as $k => $v): ?><?= $k . $v ?><?php endforeach; ?>', "b1a2"],
    ["php", '<?php $a = array("b" => 1); foreach ($a as $v) { echo $v; } ?>', "1"],
  ];
  for (const [extension, text, expected] of cases)
    it(`is ${expected ?? "undetermined"} in ${extension}: ${text}`, () =>
      assert.equal(renderText(extension, text), expected));
});
