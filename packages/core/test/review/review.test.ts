import { countChanges, review } from "namespread";
import { describe, expect, test } from "vitest";
import {
  ADOPT,
  changing,
  CREATE,
  DELETE,
  entry,
  EVERYTHING,
  ORPHAN,
  report,
  SCHEDULED,
  withObject,
} from "./reports.ts";

const linesOf = (entries, options?) =>
  review(report(entries), options).flatMap(({ findings }) =>
    findings.map(({ summary, details }) => [summary, ...details]),
  );

describe("review", () => {
  test("what is dangerous comes first", () => {
    const sections = review(EVERYTHING).map(({ topic, dangerous, copies }) => [
      topic,
      dangerous,
      copies,
    ]);
    expect(sections).toEqual([
      ["deletions", true, 2],
      ["scheduled-deletions", true, 1],
      ["object-deletions", true, 1],
      ["lifecycle", true, 1],
      ["unmanaged", true, 1],
      ["orphans", true, 1],
      ["adoptions", true, 1],
      ["access", true, 1],
      ["rollout", false, 1],
      ["objects", false, 1],
      ["keys", false, 2],
    ]);
  });

  test("a change that repeats on 500 copies is one finding, and a removal goes before it", () => {
    const entries = Array.from({ length: 500 }, (_, index) =>
      entry(`ns-${index}@a`, changing("labels", "tier", null, "gold")),
    );
    const [{ findings }] = review(
      report([...entries, entry("x@a", changing("labels", "team", "a", null))]),
    );
    expect(findings.map(({ summary, copies }) => [summary, copies.length])).toEqual([
      ['- label team: "a"', 1],
      ['+ label tier: "gold"', 500],
    ]);
  });

  test("a list is compared item by item, and whole where only its order differs", () => {
    const [get, put] = [{ verbs: ["get"] }, { verbs: ["put"] }];
    const rules = (from, to) =>
      linesOf([entry("x@a", withObject("update", "Role/r", [{ path: "rules", from, to }]))]);
    expect(rules([get], [get, put])).toEqual([["~ Role/r", '+ rules[]: {"verbs":["put"]}']]);
    expect(rules([1, 2], [2, 1])).toEqual([["~ Role/r", "~ rules: [1,2] -> [2,1]"]]);
    expect(rules(null, [])).toEqual([["~ Role/r", "+ rules: []"]]);
  });

  test("a binding says who gets which role", () => {
    const changes = [
      { path: "roleRef", from: { kind: "Role", name: "view" }, to: { kind: "Role", name: "edit" } },
      {
        path: "subjects",
        from: [],
        to: [{ kind: "ServiceAccount", namespace: "ci", name: "bot" }],
      },
    ];
    expect(linesOf([entry("x@a", withObject("replace", "RoleBinding/b", changes))])).toEqual([
      [
        "! RoleBinding/b (replaced)",
        '~ roleRef: Role "view" -> Role "edit"',
        '+ subjects[]: ServiceAccount "ci:bot"',
      ],
    ]);
  });

  test("a binding of which only our marks change is no change of access", () => {
    const [{ topic }] = review(report([entry("x@a", withObject("update", "RoleBinding/b"))]));
    expect(topic).toBe("objects");
  });

  test("long values are shortened around their difference, and never merged", () => {
    const value = (middle: string) => `${"a".repeat(500)}${middle}${"z".repeat(500)}`;
    const entries = ["TWO", "SIX"].map((to) =>
      entry(`${to}@a`, changing("annotations", "note", value("ONE"), value(to))),
    );
    expect(linesOf(entries)).toEqual([
      [expect.stringMatching(/^.{0,120}ONE.{0,120}TWO.{0,120}$/)],
      [expect.stringMatching(/ONE.*SIX/)],
    ]);
    expect(linesOf(entries, { maxValueLength: Infinity })[0][0]).toContain(value("TWO"));
  });

  test("an object that fails needs attention, and its change is not shown as made", () => {
    const refused = { status: "failed", reason: "rejected", message: "Too much." };
    const changes = [{ path: "spec.hard.pods", from: "1", to: "2" }];
    expect(
      linesOf([entry("x@a", withObject("update", "ResourceQuota/q", changes, refused))]),
    ).toEqual([["failed [rejected] ResourceQuota/q", "Too much."]]);
  });
});

describe("countChanges", () => {
  test.each([
    ["nothing", {}, []],
    ["a new copy", CREATE, ["create"]],
    ["an adoption", ADOPT, ["adopt"]],
    ["a label", changing("labels", "a", null, "b"), ["update"]],
    [
      "a deletion mode",
      changing("lifecycle", "deletion", "Never", "Always"),
      ["update", "lifecycle"],
    ],
    ["a kept copy", ORPHAN, ["orphan"]],
    ["a deletion", DELETE, ["delete"]],
    ["a scheduled deletion", SCHEDULED, ["delete"]],
    ["the start of a grace period", { ...SCHEDULED, action: "update" }, ["delete"]],
    ["a change that a rollout holds", { status: "waiting", rollout: { stage: "s" } }, ["update"]],
    ["a deleted object", withObject("delete", "ConfigMap/c"), ["delete"]],
    ["a replaced object", withObject("replace", "ConfigMap/c"), ["update"]],
    ["a kept object", withObject("none", "ConfigMap/c", [], { status: "kept" }), ["orphan"]],
    ["a server's warning", { warnings: ["careful"] }, ["warning"]],
  ])("%s", (_, fields, classes) => {
    const counts = Object.entries(countChanges(report([entry("x@a", fields)])));
    expect(counts.filter(([, amount]) => amount > 0)).toEqual(classes.map((name) => [name, 1]));
  });

  test("a diagnostic counts only as a warning", () => {
    const diagnostics = ["error", "warning", "info"].map((severity) => ({ severity }));
    expect(countChanges(report([], diagnostics)).warning).toBe(1);
  });
});
