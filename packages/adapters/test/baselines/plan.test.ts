import { plan as offlinePlan } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { expect, test } from "vitest";
import {
  account,
  binding,
  configMap,
  DENY,
  QUOTA,
  quota,
  secret,
} from "../../../core/test/baselines/samples.ts";
import { member } from "../../../core/test/builders.ts";
import {
  applied,
  id,
  objectOutcomes,
  oneCluster,
  PRUNE,
  shopWith,
  STANDARD,
  TEAM,
} from "./tenants.ts";

const SMALL = quota("tenant", { spec: { hard: { pods: 2 } } });
const SETTINGS = configMap("settings", { data: { key: "value" } });
const PULLS = account("default", { imagePullSecrets: [{ name: "registry" }] });
const token = (value) => secret("token", { stringData: { key: value } });
const theirQuota = (a) =>
  a.putObject({ ...id("ResourceQuota/tenant"), body: { spec: { hard: { pods: "99" } } } });

const deeds = ({ entries }) =>
  entries.map(({ action, changes, objects = [] }) => ({
    action,
    changes,
    objects: Object.fromEntries(
      objects.map((it) => [`${it.kind}/${it.name}`, [it.action, it.reason, it.changes]]),
    ),
  }));

test.each([
  { name: "a new copy", to: STANDARD },
  { name: "a new copy with the account default", to: [PULLS] },
  { name: "a first baseline", from: [], to: STANDARD },
  { name: "no change", from: STANDARD, to: STANDARD },
  { name: "an update", from: STANDARD, to: [SMALL, DENY, TEAM] },
  { name: "a rotated Secret", from: [token("old")], to: [token("new")] },
  { name: "a replacement", from: [TEAM], to: [binding("team", ["ann", "bob"], "view")] },
  {
    name: "a replacement with other subjects",
    from: [TEAM],
    to: [binding("team", ["eve"], "view")],
  },
  {
    name: "other subjects behind a guardrail",
    from: STANDARD,
    to: [SMALL, DENY, binding("team", ["eve"])],
  },
  { name: "removals without pruning", from: [...STANDARD, token("old")], to: [] },
  { name: "removals with pruning", from: [...STANDARD, SETTINGS, PULLS], to: [], options: PRUNE },
  { name: "drift", from: STANDARD, to: STANDARD, meddle: theirQuota },
  { name: "somebody else's object", from: [], to: STANDARD, meddle: theirQuota },
  { name: "an adoption", from: [], to: STANDARD, meddle: theirQuota, adoption: "Always" },
  {
    name: "an adopted namespace",
    to: STANDARD,
    meddle: (a) => (a.put("shop"), theirQuota(a)),
    adoption: "Always",
  },
  {
    name: "an adopted namespace with an object in the way",
    to: STANDARD,
    meddle: (a) => (a.put("shop"), theirQuota(a)),
    adoption: "IfCompatible",
  },
])("the plan of $name is what apply then does", async ({ from, to, meddle, adoption, options }) => {
  const { a, plan, apply } = from ? await applied(shopWith(from)) : oneCluster();
  meddle?.(a);
  const inputs = shopWith(to, { adoption });
  const planned = await plan(inputs, options);
  const checked = await plan(inputs, { ...options, server: true });
  assertNoWrites(a);
  const done = await apply(inputs, options);
  expect(deeds(planned)).toEqual(deeds(done));
  expect(deeds(checked)).toEqual(deeds(done));
  expect([planned.ok, checked.ok]).toEqual([done.ok, done.ok]);

  const written = new Set(a.writes.filter(({ kind }) => kind).map((it) => `${it.kind}/${it.name}`));
  const announced = Object.entries(deeds(planned)[0].objects).filter(
    ([, [action]]) => action !== "none",
  );
  expect(written).toEqual(new Set(announced.map(([object]) => object)));
});

test("a plan names each field that changes", async () => {
  const { plan } = await applied(shopWith([QUOTA]));
  expect((await plan(shopWith([SMALL]))).entries[0]).toMatchObject({
    action: "update",
    status: "pending",
    objects: [
      {
        kind: "ResourceQuota",
        name: "tenant",
        action: "update",
        changes: [
          { path: "spec.hard.pods", from: "10", to: "2" },
          { path: expect.stringContaining("requests.cpu"), from: "1", to: null },
        ],
      },
    ],
  });
});

test("an offline plan shows the objects of a new copy", () => {
  const { entries } = offlinePlan([member("a"), ...shopWith(STANDARD)]);
  expect(objectOutcomes(entries[0])).toEqual({
    "ResourceQuota/tenant": "create missing",
    "NetworkPolicy/deny": "create missing",
    "RoleBinding/team": "create missing",
  });
});

test("a server's plan finds the object that would be refused, and what would wait for it", async () => {
  const { a, plan } = await applied(shopWith([]));
  a.inject({ type: "admission", kind: "NetworkPolicy", message: "No policies on Fridays" });
  const { ok, entries } = await plan(shopWith(STANDARD), { server: true });
  expect(ok).toBe(false);
  expect(entries[0].message).toContain("No policies on Fridays");
  expect(entries[0].objects.map(({ status }) => status)).toEqual(["pending", "failed", "waiting"]);
  assertNoWrites(a);
});

test("a server's plan checks a replacement that also takes a subject away", async () => {
  const { a, plan } = await applied(shopWith([TEAM]));
  a.inject({ type: "forbidden", kind: "RoleBinding", operations: ["create"] });
  const { entries } = await plan(shopWith([binding("team", ["ann"], "view")]), { server: true });
  expect(entries).toMatchObject([{ status: "failed" }]);
});
