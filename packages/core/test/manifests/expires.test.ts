import { parseInputs } from "namespread";
import { expect, test } from "vitest";
import { errorsOf } from "./samples.ts";

const read = (entry: string, field = "annotations") =>
  parseInputs(`apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n  ${field}:\n    ${entry}\n`);

const expiring = (time: string) => read(`namespread.dev/expires: ${time}`);

test.each([
  ['"2030-01-31T18:00:00Z"', 0],
  ["2030-01-31T18:00:00Z", 0],
  ["2030-01-31t18:00:00z", 0],
  ["2030-01-31 19:30:00+01:30", 0],
  ["2030-01-31T13:00:00.250999-05:00", 250],
])("%s is read as a time", (time, ms) => {
  const expiresAt = Date.UTC(2030, 0, 31, 18, 0, 0, ms);
  expect(expiring(time)).toMatchObject({ namespaces: [{ expiresAt }], diagnostics: [] });
});

test.each([
  ["2031-05-06", "a zone, such as 2031-05-06T18:00:00Z"],
  ["2031-05-06T07:08:09", "a zone, such as 2031-05-06T07:08:09Z"],
  ["2030-02-30T18:00:00Z", "RFC 3339"],
  ["2030-01-31T24:00:00Z", "RFC 3339"],
  ["2030-01-31T18:00:00+25:00", "RFC 3339"],
  ["31/01/2030", "RFC 3339"],
  ["7d", "RFC 3339"],
  ["", "RFC 3339"],
  ["1893456000", "must be text"],
])("%j is refused at its line", (time, remedy) => {
  expect(errorsOf(() => expiring(time))).toMatchObject([
    { line: 6, message: expect.stringContaining(remedy) },
  ]);
});

test.each([
  ["namespread.dev/expire: x", "annotations"],
  ["namespread.dev/expires-at: x", "annotations"],
  ["namespread.io/expiry: x", "annotations"],
  ["namespread.dev/expires: x", "labels"],
])("%s among the %s is a misspelt key", (entry, field) => {
  expect(errorsOf(() => read(entry, field))).toMatchObject([
    { message: "has no effect: did you mean the annotation namespread.dev/expires?" },
  ]);
});

test("another tool's expiry means nothing", () => {
  expect(read("janitor/expires: 2030-01-31").namespaces[0]).not.toHaveProperty("expiresAt");
});
