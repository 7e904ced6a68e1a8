import * as fc from "fast-check";

export type Engine = "liquid" | "nunjucks" | "go" | "ejs" | "handlebars";

/** The source of one construct in each engine's syntax. */
type Code = Readonly<Record<Engine, string>>;

const ENGINES: readonly Engine[] = ["liquid", "nunjucks", "go", "ejs", "handlebars"];

/** The values that the evaluator is given. `missing` is unset. */
export const KNOWN_VALUES = { yes: true, no: false, zero: 0, blank: "", path: "/a", paths: ["/a", "/b"], nothing: [] };

/** Each set of values that the evaluator is not given. */
export const HIDDEN_VALUES = [
  { flag: true, mode: "test" },
  { flag: false, mode: "production" },
  { flag: false, mode: "test" },
];

const createCode = (getSource: (engine: Engine) => string): Code =>
  Object.fromEntries(ENGINES.map((engine) => [engine, getSource(engine)])) as Code;

/** Fills `$0`, `$1` and so on in each engine's pattern. */
const combineCode = (patterns: Code, ...parts: fc.Arbitrary<Code>[]): fc.Arbitrary<Code> =>
  fc
    .tuple(...parts)
    .map((codes) => createCode((engine) => patterns[engine].replace(/\$(\d)/g, (_, index) => codes[index][engine])));

const definePatterns = (liquid: string, nunjucks: string, go: string, ejs: string, handlebars: string): Code => ({
  liquid,
  nunjucks,
  go,
  ejs,
  handlebars,
});

const constantCode = (...sources: string[]): fc.Arbitrary<Code> =>
  fc.constantFrom(...sources.map((source) => createCode(() => source)));

const selectParameter = (...names: string[]): fc.Arbitrary<Code> =>
  combineCode(
    definePatterns("site.$0", "site.$0", "site.Params.$0", "site.$0", "@root.site.$0"),
    constantCode(...names),
  );

const selectHidden = (name: string): fc.Arbitrary<Code> =>
  combineCode(
    definePatterns("hidden.$0", "hidden.$0", "page.Params.$0", "hidden.$0", "@root.hidden.$0"),
    constantCode(name),
  );

const variable = combineCode(definePatterns("v", "v", "$v", "v", "@root.site.path"));
const atom = fc.oneof(constantCode('"/a"', '""', '"test"', '"/b,/c"'), selectParameter("path", "blank"), variable);
const text = fc.oneof(
  atom,
  combineCode(definePatterns("$0 | append: $1", "($0 + $1)", "(print $0 $1)", "`${$0}${$1}`", "$0"), atom, atom),
  combineCode(
    definePatterns("$0 | default: $1", "$0 | default($1)", "($0 | default $1)", "($0 || $1)", "$1"),
    fc.oneof(atom, selectParameter("missing")),
    atom,
  ),
  combineCode(
    definePatterns(
      '$0 | replace: "/", "x"',
      '$0 | replace("/", "x")',
      '(replace $0 "/" "x")',
      '$0.replace("/", "x")',
      "$0",
    ),
    atom,
  ),
  combineCode(definePatterns("$0 | upcase", "$0 | upper", "(upper $0)", "$0.toUpperCase()", "$0"), atom),
);
const list = selectParameter("paths", "nothing");
const simpleTest = fc.oneof(
  selectParameter(...Object.keys(KNOWN_VALUES), "missing"),
  selectHidden("flag"),
  variable,
  combineCode(
    definePatterns("$0 == $1", "$0 == $1", "(eq $0 $1)", "$0 === $1", "$0"),
    fc.oneof(atom, selectHidden("mode")),
    atom,
  ),
  combineCode(
    definePatterns("$0 != $1", "$0 != $1", "(ne $0 $1)", "$0 != $1", "$1"),
    selectParameter("path", "missing", "blank"),
    atom,
  ),
  combineCode(
    definePatterns("$0 contains $1", "$1 in $0", "(in $0 $1)", "$0.includes($1)", "$0"),
    fc.oneof(list, atom),
    atom,
  ),
  combineCode(
    definePatterns(
      'jekyll.environment == "$0"',
      'process.env.NODE_ENV == "$0"',
      '(eq hugo.Environment "$0")',
      'process.env.NODE_ENV === "$0"',
      "true",
    ),
    constantCode("production", "prod", "staging"),
  ),
);
const test = fc.oneof(
  simpleTest,
  combineCode(
    definePatterns("$0 and $1 or $2", "$0 and $1 or $2", "(or (and $0 $1) $2)", "$0 && $1 || $2", "$0"),
    simpleTest,
    simpleTest,
    simpleTest,
  ),
  combineCode(
    definePatterns("$0 or $1", "not $0 or $1", "($0 | not | or $1)", "!$0 || $1", "$1"),
    simpleTest,
    simpleTest,
  ),
);

/** `«` and `»` delimit a statement, and `‹` and `›` an output. They become delimiters with random trim markers. */
function createBody(depth: number): fc.Arbitrary<Code> {
  const simpleStatements = [
    constantCode("\n", " ", "a", "b\n", "\n c", " \n"),
    constantCode("\n", "d"),
    combineCode({ ...createCode(() => "‹$0›"), handlebars: "‹@root.site.path›" }, text),
    combineCode(definePatterns("«assign v = $0»", "«set v = $0»", "«$v = $0»", "«v = $0»", ""), text),
  ];
  const body = depth > 0 ? createBody(depth - 1) : undefined;
  const blocks = body
    ? [
        combineCode(
          definePatterns(
            "«if $0»$1«elsif $2»$3«else»$4«endif»",
            "«if $0»$1«elif $2»$3«else»$4«endif»",
            "«if $0»$1«else if $2»$3«else»$4«end»",
            "«if ($0) {»$1«} else if ($2) {»$3«} else {»$4«}»",
            "«#if $0»$1«else»$4«/if»",
          ),
          test,
          body,
          test,
          body,
          body,
        ),
        combineCode(
          definePatterns(
            "«unless $0»$1«endunless»",
            "«if not ($0)»$1«endif»",
            "«with $0»$1«end»",
            "«if (!($0)) {»$1«}»",
            "«#unless $0»$1«/unless»",
          ),
          test,
          body,
        ),
        combineCode(
          definePatterns(
            "«for i in $0»‹i›$1«if $2»«break»«endif»«else»e«endfor»",
            "«for i in $0»‹i›$1«else»e«endfor»",
            "«range $0»‹.›$1«if $2»«continue»«end»f«else»e«end»",
            "«$0.forEach((i) => {»‹i›$1«})»",
            "«#each $0»‹this›$1«else»e«/each»",
          ),
          list,
          body,
          test,
        ),
        combineCode(
          definePatterns(
            '«case $0»«when "/a", "test"»$1«when "test"»t«when $0»s«else»$2«endcase»',
            '‹"x" if $0 else "y"›',
            '‹cond (eq $0 "") "x" "y"›',
            '‹$0 ? "x" : "y"›',
            "$1",
          ),
          atom,
          body,
          body,
        ),
      ]
    : [];
  return fc
    .array(fc.oneof(...simpleStatements, ...blocks), { minLength: 1, maxLength: 4 })
    .map((codes) => createCode((engine) => codes.map((code) => code[engine]).join("")));
}

/** The plain and the trimming form of each of `«`, `»`, `‹` and `›`. */
const DELIMITERS: Readonly<Record<Engine, readonly (readonly string[])[]>> = {
  liquid: [
    ["{% ", "{%- "],
    [" %}", " -%}"],
    ["{{ ", "{{- "],
    [" }}", " -}}"],
  ],
  nunjucks: [
    ["{% ", "{%- "],
    [" %}", " -%}"],
    ["{{ ", "{{- "],
    [" }}", " -}}"],
  ],
  go: [
    ["{{ ", "{{- "],
    [" }}", " -}}"],
    ["{{ ", "{{- "],
    [" }}", " -}}"],
  ],
  ejs: [
    ["<% ", "<%_ "],
    [" %>", " -%>"],
    ["<%= ", "<%- "],
    [" %>", " _%>"],
  ],
  handlebars: [
    ["{{", "{{~"],
    ["}}", "~}}"],
    ["{{", "{{~"],
    ["}}", "~}}"],
  ],
};

const DECLARATIONS = definePatterns('«assign v = "/v"»', '«set v = "/v"»', '«$v := "/v"»', '«let v = "/v"»', "");

export const createTemplates = (engine: Engine): fc.Arbitrary<string> =>
  fc.tuple(createBody(2), fc.array(fc.nat(3), { minLength: 7, maxLength: 7 })).map(([body, choices]) => {
    let count = 0;
    return (DECLARATIONS[engine] + body[engine]).replace(
      /[«»‹›]/g,
      (marker) => DELIMITERS[engine]["«»‹›".indexOf(marker)][Number(choices[count++ % choices.length] === 3)],
    );
  });
