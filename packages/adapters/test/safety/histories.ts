/** Random inputs, and random fleets that earlier inputs and other writers have shaped. */

import fc from "fast-check";
import {
  account,
  baseline,
  binding,
  configMap,
  DENY,
  quota,
  secret,
} from "../../../core/test/baselines/samples.ts";
import { member, namespace, on, overlay, policy } from "../../../core/test/builders.ts";
import { MINUTE, simulation } from "../simulation.ts";
import { COPY, labelled, restore } from "./world.ts";

export const CLUSTERS = ["a", "b", "c"];
const NAMES = ["n0", "n1", "n2", "n3", "n4", "n5"];
const START = Date.UTC(2030, 0);

const one = fc.constantFrom;
/** The first value, and now and then one of the others. */
const mostly = (usual: unknown, ...others: unknown[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 4 }, one(...others));
const expiring = (minutes: number) => ({
  "namespread.dev/expires": new Date(START + minutes * MINUTE).toISOString(),
});

const target = {
  namespaces: one({}, {}, labelled({ team: "web" }), { names: NAMES.slice(0, 3) }),
  clusters: one({}, {}, labelled({ env: "prod" }), { names: ["a"] }, { names: ["b", "c"] }),
};

const memberOf = (name: string) =>
  fc
    .tuple(
      one("prod", "prod", "dev"),
      mostly({}, { taints: [{ key: "gpu", effect: "NoSchedule" }] }, { paused: true }),
      mostly(true, true, false),
    )
    .map(([env, spec, isDeclared]) => (isDeclared ? member(name, { env }, spec) : undefined));

const namespaceOf = (name: string) =>
  fc
    .tuple(one("web", "db"), mostly({}, expiring(45), expiring(150)), one(true, true, false))
    .map(([team, annotations, isDeclared]) =>
      isDeclared ? namespace(name, { team }, annotations) : undefined,
    );

const policyOf = (name: string) =>
  fc
    .record({
      ...target,
      deletion: one("Always", "Always", "IfEmpty", "IfEmpty", "Never"),
      gracePeriod: one("0s", "0s", "1h"),
      adoption: one("Never", "IfCompatible", "Always"),
      creation: mostly("IfMissing", "IfMissing", "Never"),
      paused: mostly(false, false, true),
      priority: one(0, 1),
      pick: mostly(undefined, { count: 1 }, { count: 2 }),
      tolerations: one(undefined, [{ key: "gpu", operator: "Exists" }]),
    })
    .map((spec) => policy(name, JSON.parse(JSON.stringify(spec))));

const overlays = fc
  .record({ ...target, labels: fc.record({ tier: one("gold", "$(cluster.name)") }) })
  .map((spec) => overlay("o", structuredClone(spec)));

const baselines = fc
  .tuple(
    one(5, 10),
    one(["ann"], ["ann", "bob"], ["bob"]),
    mostly("edit", "view"),
    fc.subarray([0, 1, 2, 3, 4, 5]),
    fc.record(target),
  )
  .map(([pods, users, role, chosen, where]) => {
    const objects = [
      quota("tenant", { spec: { hard: { pods } } }),
      DENY,
      binding("team", users, role),
      configMap("settings", { data: { pods: `${pods}` } }),
      secret("registry", { stringData: { user: users[0] } }),
      account("default", { imagePullSecrets: [{ name: "registry" }] }),
    ].filter((_, index) => chosen.includes(index));
    return objects.length > 0 ? baseline("b", { ...where, objects }) : undefined;
  });

const maybe = (part) => fc.option(part, { nil: undefined, freq: 3 });
const PARTS = [
  ...CLUSTERS.map(memberOf),
  ...NAMES.map(namespaceOf),
  policyOf("p"),
  maybe(policyOf("q")),
  maybe(overlays),
  maybe(baselines),
];

const settings = fc.record({
  prune: mostly(true, false),
  autoPropagate: one(false, false, true, { deletion: "IfEmpty", gracePeriod: "0s" }),
  maxDeletions: one(undefined, 1, 10),
  rollout: fc.option(
    fc.tuple(one("0s", "30m"), mostly(false, true)).map(([wait, paused]) => ({
      stages: [
        { name: "canary", ...on("a"), wait },
        { name: "second", ...on("b"), paused },
      ],
    })),
    { nil: undefined, freq: 2 },
  ),
});

/** What other writers do. All but the first need the namespace to exist. */
const ACTS = {
  create: (cluster, name) => cluster.put(name),
  relabel: (cluster, name) => cluster.put(name, { labels: { team: "theirs", tier: null } }),
  protect: (cluster, name) => cluster.put(name, { labels: { "helm.sh/resource-policy": "keep" } }),
  fill: (cluster, name) => cluster.addObject(name, { group: "apps", kind: "Deployment", name }),
  remove: (cluster, name) => cluster.remove(name),
  clone: (cluster, name) =>
    cluster.namespace("n5") ?? restore(cluster.namespace(name), cluster, "n5"),
  downgrade: (cluster, name) => cluster.put(name, { annotations: { [COPY]: null } }),
  dropQuota: (cluster, name) =>
    cluster.object({ kind: "ResourceQuota", namespace: name, name: "tenant" }) &&
    cluster.removeObject(name, { kind: "ResourceQuota", name: "tenant" }),
  writeSettings: (cluster, namespace) =>
    cluster.putObject({
      kind: "ConfigMap",
      namespace,
      name: "settings",
      body: { data: { x: "1" } },
    }),
};

const steps = fc.record({
  minutes: one(1, 40, 70),
  acts: fc.array(fc.tuple(one(...Object.keys(ACTS)), one(...CLUSTERS), one(...NAMES)), {
    maxLength: 5,
  }),
  edits: fc.array(fc.oneof(...PARTS.map((part, index) => fc.tuple(fc.constant(index), part))), {
    maxLength: 6,
  }),
});

export const histories = fc.record({
  settings,
  first: fc.tuple(...PARTS),
  steps: fc.array(steps, { minLength: 1, maxLength: 3 }),
});

/** Lets the other writers of one step act, and makes its edits to `parts`. */
export function actOut({ acts, edits }, sim, parts): void {
  for (const [act, clusterName, name] of acts) {
    const cluster = sim.cluster(clusterName);
    const found = cluster.namespace(name);
    if (found ? !found.terminating : act === "create") ACTS[act](cluster, name);
  }
  for (const [index, part] of edits) parts[index] = part;
}

/** Plays a history on a new fleet. Returns that, and the last inputs, which are not yet applied. */
export async function play(history) {
  const settings = { owner: "team", ...history.settings };
  const fleet = simulation(CLUSTERS, settings);
  const parts = [...history.first];
  for (const step of history.steps) {
    await fleet.apply(parts.filter(Boolean));
    await fleet.clock.advance(step.minutes * MINUTE);
    actOut(step, fleet.sim, parts);
  }
  fleet.sim.clearLog();
  return { ...fleet, settings, inputs: parts.filter(Boolean) };
}
