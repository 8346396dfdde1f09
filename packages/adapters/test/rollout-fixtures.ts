/** A fleet of three stages, and the manifests that the tests of rollout, expiry and settings share. */

import { Fleet } from "namespread/adapters";
import { namespace, on, policy } from "../../core/test/builders.ts";
import { simulation } from "./simulation.ts";

export const ENFORCE = "pod-security.kubernetes.io/enforce";

export const ownerSettings = (spec, name = "team") => ({
  apiVersion: "namespread.dev/v1alpha1",
  kind: "OwnerSettings",
  metadata: { name },
  spec,
});

export const baseline = (objects, spec = {}) => ({
  ...policy("base", { objects, ...spec }),
  kind: "NamespaceBaseline",
});

export const quota = (pods, name = "quota") => ({
  apiVersion: "v1",
  kind: "ResourceQuota",
  metadata: { name },
  spec: { hard: { pods: String(pods) } },
});

export const binding = (...users) => ({
  apiVersion: "rbac.authorization.k8s.io/v1",
  kind: "RoleBinding",
  metadata: { name: "admins" },
  roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "admin" },
  subjects: users.map((name) => ({ apiGroup: "rbac.authorization.k8s.io", kind: "User", name })),
});

export const CANARY = { name: "canary", ...on("dev*"), wait: "30m" };
export const STAGING = { name: "staging", ...on("qa*"), wait: "10m" };

/** `prod` is in neither stage, and so in the last. */
export const staged = (rollout = {}) =>
  ownerSettings({ rollout: { stages: [CANARY, STAGING], ...rollout } });

/** The namespace `shop` on every cluster, with the label `v`. */
export const shop = (v, ...more) => [namespace("shop", { v }), policy("p"), ...more];

/** A time on the virtual clock's first day, as reports write it. */
export const at = (time) => `2030-01-01T${time}Z`;

export const copyMarkOf = (observed) => JSON.parse(observed.annotations["namespread.dev/copy"]);

/** A simulation to which `inputs` were applied an hour ago, at midnight, with an empty log. */
export async function applied(inputs, clusters = ["dev", "qa", "prod"], defaults = {}) {
  const world = simulation(clusters, defaults);
  const { clock, sim, options } = world;
  const advanceTo = (time) => clock.advance(Date.parse(at(time)) - clock.now());
  await world.apply(inputs);
  await advanceTo("01:00:00");
  sim.clearLog();
  return {
    ...world,
    ...Object.fromEntries(sim.clusters.map((cluster) => [cluster.name, cluster])),
    advanceTo,
    get: (...args) => clock.run(new Fleet(options).get(...args)),
    prune: (...args) => clock.run(new Fleet(options).prune(...args)),
    explain: (...args) => clock.run(new Fleet(options).explain(...args)),
    /** The value of one label of `shop` on each cluster. */
    labels: (key = "v") => sim.clusters.map((cluster) => cluster.namespace("shop")?.labels[key]),
    pods: (name = "shop") =>
      sim.clusters.map(
        (cluster) =>
          cluster.object({ kind: "ResourceQuota", namespace: name, name: "quota" })?.body.spec.hard
            .pods,
      ),
    /** Each write since the log was cleared, with its time of day. */
    writes: () =>
      sim.writes.map(({ time, cluster, operation, kind, name }) => {
        const what = kind ? `${kind}/${name}` : name;
        return `${new Date(time).toISOString().slice(11, 19)} ${operation} ${what}@${cluster}`;
      }),
  };
}

/** The same, with an engine that has converged on `inputs`. */
export async function running(inputs, clusters, defaults) {
  const world = await applied(inputs, clusters, defaults);
  const engine = await world.start({ inputs });
  await world.clock.advance(0);
  const set = async (next) => {
    await engine.setInputs(next);
    await world.clock.advance(0);
  };
  return { ...world, engine, set };
}
