import { loadInputs, plan } from "namespread";
import { describe, expect, test } from "vitest";
import { member, namespace, outcomes, policy } from "./builders.ts";
import { clustersWith, found, ours, state } from "./standing.ts";

const WANTED = namespace("x", { team: "web" });

function entryFor(observed, spec = {}, declared = WANTED) {
  const clusters = clustersWith({ a: observed ? [observed] : [] });
  return plan(loadInputs([declared, policy("p", spec)]), { clusters }).entries[0];
}

const settled = ours("x", { labels: { team: null } }, { team: "web" });
const tracked = found("x", {}, { "argocd.argoproj.io/tracking-id": "app" });
const terminating = { ...settled, terminating: { conditions: ["Some resources are remaining"] } };
const marked = (text) =>
  found("x", { "namespread.dev/owner": "default" }, { "namespread.dev/state": text });

describe.each([
  ["absent", undefined, "Never", "create missing", "none awaiting-creation"],
  ["ours and right", settled, "Never", "none in-sync", "none in-sync"],
  ["ours and different", ours("x"), "Never", "update outdated", "update outdated"],
  ["nobody's", found("x"), "Never", "none unowned", "none present"],
  [
    "nobody's",
    found("x", { team: "web", other: "o" }),
    "IfCompatible",
    "adopt adoptable",
    "adopt adoptable",
  ],
  [
    "nobody's, with another value",
    found("x", { team: "db" }),
    "IfCompatible",
    "none incompatible",
    "none incompatible",
  ],
  [
    "tracked by another tool",
    tracked,
    "IfCompatible",
    "none tracked-elsewhere",
    "none tracked-elsewhere",
  ],
  [
    "nobody's, with another value",
    found("x", { team: "db" }),
    "Always",
    "adopt adoptable",
    "adopt adoptable",
  ],
  ["another owner's", ours("x", {}, {}, "them"), "Always", "none other-owner", "none other-owner"],
  ["terminating", terminating, "Always", "none terminating", "none terminating"],
])("%s", (_, observed, adoption, whenCreating, whenNot) => {
  test(`under adoption: ${adoption} gives ${whenCreating}, or ${whenNot} under creation: Never`, () => {
    const outcome = (creation) =>
      Object.values(outcomes({ entries: [entryFor(observed, { adoption, creation })] }))[0];
    expect([outcome("IfMissing"), outcome("Never")]).toEqual([whenCreating, whenNot]);
  });
});

test.each([
  ["no JSON", marked("{")],
  ["null", marked("null")],
  ["an unknown field", marked(state({ extra: 1 }))],
  ["an unknown mode", marked(state({ deletion: "Soon" }))],
  ["a newer version", marked(state({ v: 2 }))],
  ["no annotation", found("x", { "namespread.dev/owner": "default" })],
  ["no label", found("x", {}, { "namespread.dev/state": state() })],
])("marks with %s are a conflict, even under adoption: Always", (_, observed) => {
  expect(entryFor(observed, { adoption: "Always" })).toMatchObject({
    action: "none",
    reason: "unreadable-marks",
    status: "conflict",
  });
});

test("marks in format 1 are read whole", () => {
  const text =
    '{"v":1,"origin":"adopted","policies":["p"],"labels":{"old":"theirs","team":null},"annotations":{"note":null},"deletion":"IfEmpty","gracePeriod":"1h30m","unwanted":{"uid":"uid-x","since":"2027-01-01T00:00:00.000Z"}}';
  const observed = found(
    "x",
    { "namespread.dev/owner": "default", team: "web", old: "ours" },
    { "namespread.dev/state": text, note: "n" },
  );
  expect(entryFor(observed).changes).toEqual([
    { field: "labels", key: "old", from: "ours", to: "theirs" },
    { field: "annotations", key: "note", from: "n", to: null },
    { field: "lifecycle", key: "deletion", from: "IfEmpty", to: "Never" },
    { field: "lifecycle", key: "gracePeriod", from: "1h30m", to: "10m" },
  ]);
});

test("what is neither wanted nor ours has no entry, and what is ours is kept", () => {
  const clusters = clustersWith({
    a: [found("theirs"), ours("other", {}, {}, "them"), ours("old")],
  });
  expect(outcomes(plan(loadInputs([]), { clusters }))).toEqual({ "old@a": "none orphaned" });
});

test("adopting what another tool tracks comes with a warning", () => {
  expect(entryFor(tracked, { adoption: "Always" }).warnings).toEqual([
    expect.stringContaining("Argo CD"),
  ]);
});

test("a terminating copy shows its conditions", () => {
  expect(entryFor(terminating).message).toContain("Some resources are remaining.");
});

test("a changed life cycle is written to the marks", () => {
  expect(entryFor(settled, { deletion: "IfEmpty" })).toMatchObject({
    action: "update",
    reason: "marks-outdated",
    changes: [{ field: "lifecycle", key: "deletion", from: "Never", to: "IfEmpty" }],
  });
});

test("a pause stops the write, and leaves a right copy ready", () => {
  expect(entryFor(undefined, { paused: true })).toMatchObject({ action: "none", reason: "paused" });
  expect(entryFor(settled, { paused: true }).reason).toBe("in-sync");
  const report = plan(loadInputs([member("a", {}, { paused: true }), WANTED, policy("p")]));
  expect(outcomes(report)).toEqual({ "x@a": "none paused" });
});

test("annotations that fit only without our marks are refused before the write", () => {
  const declared = namespace("x", {}, { big: "b".repeat(256 * 1024 - 10) });
  expect(entryFor(undefined, {}, declared)).toMatchObject({ action: "none", reason: "too-large" });
});

test("two members that are one cluster are both refused, and the hub is never written", () => {
  const at = (clusterId, items = []) => ({ clusterId, items });
  const clusters = { a: at("1"), b: at("1"), c: at("2"), hub: at("3", [found("x")]) };
  const inputs = { ...loadInputs([WANTED, policy("p", { adoption: "Always" })]), hubId: "3" };
  expect(outcomes(plan(inputs, { clusters }))).toEqual({
    "x@a": "none duplicate-cluster",
    "x@b": "none duplicate-cluster",
    "x@c": "create missing",
    "x@hub": "none on-hub",
  });
});
