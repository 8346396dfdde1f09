import { parseInputs } from "namespread";
import { expect, test } from "vitest";
import { apiVersion, errorsOf } from "./samples.ts";

const HEAD = "apiVersion: v1\nkind: Namespace\nmetadata:\n";

test.each([
  ["a bracket in its key's column", "  finalizers: [\n    x.io/y\n  ]", {}],
  ["a brace in its key's column", "  annotations: {\n  a: b,\nc: d\n  }", { a: "b", c: "d" }],
  ["text that goes on at the margin", '  annotations:\n    a: "one\ntwo"', { a: "one two" }],
  ["text in its key's column", "  annotations:\n    a: 'one\n\n    two'", { a: "one\ntwo" }],
  [
    "two such values around a block",
    '  annotations:\n    a: "1\n2"\n    # c\n    b: |\n      x\n       y\n    c: "3\n4"',
    { a: "1 2", b: "x\n y\n", c: "3 4" },
  ],
  ["a value that is left out", "  annotations:\n    a:\n    b: ~", { a: "", b: "" }],
])("as kubectl does, it reads %s", (_, text, annotations) => {
  for (const metadata of [
    `${text}\n  name: a\n`,
    `  name: a\n${text}`,
    `  name: a\n${text}\n...\n`,
  ]) {
    const { namespaces } = parseInputs(`${HEAD}  name: first\n---\n${HEAD}${metadata}`);
    expect(namespaces.map((it) => [it.name, it.annotations])).toEqual([
      ["a", annotations],
      ["first", {}],
    ]);
  }
});

test("an error after such a value keeps its line", () => {
  const text = `${HEAD}  name: first\n---\n${HEAD}  finalizers: [\n  a\n  ]\n  name: Bad\n`;
  expect(errorsOf(() => parseInputs(text))).toMatchObject([{ document: 2, line: 12 }]);
});

test.each(['  annotations:\n    a: "one\n  name: a\n', "  finalizers: [a\n\n  name: a\n"])(
  "a quote or bracket that is never closed is still an error: %j",
  (text) => {
    expect(errorsOf(() => parseInputs(HEAD + text))).toMatchObject([
      { line: 6, message: expect.stringContaining("close the quote or bracket") },
    ]);
  },
);

test("a document with too many of them is told which line to indent", () => {
  const values = Array.from({ length: 5000 }, (_, index) => `    k${index}: "a\nb"\n`);
  const text = `${HEAD}  name: a\n  annotations:\n${values.join("")}`;
  expect(errorsOf(() => parseInputs(text))).toMatchObject([
    { line: 7, message: expect.stringContaining("indent this line") },
  ]);
});

test("a label without a value is empty on any object, and refused in a selector", () => {
  const cluster =
    "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: a, labels: {b: }}";
  expect(parseInputs(cluster).members).toMatchObject([{ labels: { b: "" } }]);
  const policy = `{apiVersion: ${apiVersion}, kind: NamespacePolicy, metadata: {name: p}, spec: {namespaces: {}, clusters: {selector: {matchLabels: {b: }}}}}`;
  expect(errorsOf(() => parseInputs(policy))).toMatchObject([{ code: "null-value" }]);
});
