import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, loadInputs } from "../../src/index.ts";
import { applicationSet, CLUSTERS, env, list, matrix } from "./application-sets.ts";
import { failure, planOf } from "./helpers.ts";

const DATA = {
  text: "My_Shop",
  empty: "",
  none: null,
  on: true,
  count: 3,
  large: 1e6,
  items: ["a", "b"],
  map: { key: "v" },
};

/** What a template gives for the cluster lab and `DATA`, as an annotation of its namespace. */
function render(template, { goTemplate = true, missingKey = "default" } = {}) {
  const generator = matrix({ clusters: env("dev") }, list(goTemplate ? DATA : { text: DATA.text }));
  const set = applicationSet(generator, {
    cluster: "lab",
    goTemplate,
    goTemplateOptions: [`missingkey=${missingKey}`],
    syncPolicy: { managedNamespaceMetadata: { annotations: { out: template } } },
  });
  return planOf(loadInputs([CLUSTERS[2], set])).entries[0].annotations.out;
}

const problem = (...args) => failure(() => render(...args)).diagnostics[0];

test.each([
  ["{{name}}-{{ text }}", "lab-My_Shop"],
  ["{{metadata.labels.env}}", "dev"],
  ["{{ absent }} {{.name}} {{}} {{constructor}}", "{{ absent }} {{.name}} {{}} {{constructor}}"],
  ["a {{ b", "a {{ b"],
])("the default syntax renders %j as %j", (template, expected) => {
  expect(render(template, { goTemplate: false })).toBe(expected);
});

test.each([
  ["{{.name}}/{{ $.map.key }}/{{ (.map).key }}", "lab/v/v"],
  ["a  {{- .name -}} \n b {{/* note */}}", "alabb "],
  ["{{.on}} {{.count}} {{.large}} {{-3}}", "true 3 1e+06 -3"],
  [
    "{{.absent}} {{.absent.deeper}} {{.none}} {{.constructor}}",
    "<no value> <no value> <no value> <no value>",
  ],
  ['{{default "d" .absent}}{{.empty | default `e`}}{{default "d" .name}}', "delab"],
  ['{{index .items 1}}{{index . "map" "key"}}', "bv"],
  ['[{{index .metadata.labels "absent"}}] {{index .map "absent"}}', "[] <no value>"],
  ['{{.text | normalize}} {{normalize "-Ünï.c-"}} {{lower .text}}', "my-shop n-.c my_shop"],
  ['{{.text | replace "_" "--" | trimPrefix "My" | trimSuffix "op"}}', "--Sh"],
  ["{{trunc 2 .text}} {{trunc -2 .text}} {{trunc 99 .text}}", "My op My_Shop"],
  ['{{printf "%s-%s" .name (toString .count)}} {{"}}\\"\\\\"}}', 'lab-3 }}"\\'],
  ["{{toJson .map}}", '{"key":"v"}'],
  ['{{if .empty}}a{{else if eq .name "x" "lab"}}b{{else}}c{{end}}', "b"],
  ['{{if and .absent (index .absent "x")}}a{{end}}{{or .empty .name}}{{not .items}}', "labfalse"],
  ['{{eq .absent "x"}} {{ne .on true}}', "false false"],
])("a Go template renders %j as %j", (template, expected) => {
  expect(render(template)).toBe(expected);
});

test("missingkey decides what an absent key gives", () => {
  expect(render("[{{.metadata.labels.absent}}] {{.absent}}", { missingKey: "zero" })).toBe(
    "[] <no value>",
  );
  expect(problem('{{default "d" .absent}}', { missingKey: "error" }).code).toBe(
    "missing-parameter",
  );
  expect(render('{{index . "absent" | default "d"}}', { missingKey: "error" })).toBe("d");
});

test.each([
  ["{{range .items}}x{{end}}", "uses range"],
  ["{{with .map}}x{{end}}", "uses with"],
  ["{{$x := .name}}", "uses $x"],
  ["{{.name | sha256sum}}", "uses sha256sum"],
  ["{{if false}}{{slugify .name}}{{end}}", "uses slugify"],
  ["{{default 1.5 .name}}", "uses 1.5"],
  ['{{printf "%03d" 1}}', "calls printf"],
  ["{{.map}}", "prints a whole list or mapping"],
])("%j is refused by name", (template, expected) => {
  expect(problem(template)).toMatchObject({
    code: "unsupported-field",
    field: "spec.template.spec.syncPolicy.managedNamespaceMetadata.annotations.out",
    message: expect.stringContaining(expected),
  });
});

test.each([
  "{{.name",
  "{{}}",
  "{{.metadata.labels.some-key}}",
  '{{"open}}',
  "{{(.name}}",
  "{{.name .name}}",
  "{{.name | .name}}",
  "{{if .on}}",
  "{{end}}",
  "{{normalize .absent}}",
  "{{lower .count}}",
  "{{index .items 2}}",
  "{{eq .count 3}}",
])("%j fails, as it does in Go", (template) => {
  expect(problem(template).code).toBe("invalid-value");
});

test.each([
  ["nesting", `{{${"(".repeat(10_000)}`],
  ["branches", `{{if .on}}${"{{else if .on}}".repeat(10_000)}{{end}}`],
  ["length", `{{.name}}${"x".repeat(2 ** 20)}`],
  ["growth", `{{.name${' | replace "a" "aaaaaaaaaa"'.repeat(100)}}}`],
])("a template is limited in %s", (_, template) => {
  expect(problem(template).code).toBe("input-limit");
});

const WORDS =
  String.raw`{{ {{ }} }} {{- -}} ( ) | . $ .name .map .map.key .items .none .absent .count "a" "\ " ${"`"} 0 -1 99 1.5 true nil /* */ := if else end range default index normalize replace trunc printf "%s" toJson toString eq not and or __proto__ é 😀`.split(
    " ",
  );

test("no template crashes the reader", () => {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...WORDS) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
  );
  const action = fc.array(fc.tuple(piece, fc.constantFrom(" ", " ", "", "\n")), { maxLength: 6 });
  const template = fc
    .array(action, { maxLength: 3 })
    .map((actions) => actions.map((words) => `{{${words.flat().join("")}}}`).join("x"));
  const outcomes = new Set();
  fc.assert(
    fc.property(
      template,
      fc.boolean(),
      fc.constantFrom("default", "zero", "error"),
      (text, goTemplate, missingKey) => {
        try {
          outcomes.add(typeof render(text, { goTemplate, missingKey }));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcomes.add(error.diagnostics[0].code);
        }
      },
    ),
    { seed: 16, numRuns: 3000 },
  );
  expect(outcomes).toEqual(
    new Set(["invalid-value", "missing-parameter", "string", "unsupported-field"]),
  );
});
