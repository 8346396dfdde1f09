import fc from "fast-check";
import { planFromBase } from "namespread";
import { Fleet } from "namespread/adapters";
import { simulateFleet, VirtualClock } from "namespread/testkit";
import { expect, test } from "vitest";
import { CLUSTERS, LIFE_CYCLE_FIELDS, manifests } from "../arbitraries.ts";
import { member, namespaces, policy } from "../builders.ts";
import { baseline, binding, object, ownerSettings, quota } from "./manifests.ts";

const DAY = 86_400_000;
const one = fc.constantFrom;
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const selecting = (key: string) => one({}, {}, { selector: { matchLabels: { [key]: "x" } } });

const objects = fc
  .tuple(
    one(null, quota("10"), quota("20")),
    one(null, binding("edit", "a"), binding("edit", "a", "b"), binding("view", "a")),
    one(
      null,
      ...["1", "$(namespace.labels.team)", "$(cluster.name)"].map((key) =>
        object("ConfigMap", "c", { data: { key } }),
      ),
    ),
    one(null, ...["a", "b"].map((key) => object("Secret", "s", { stringData: { key } }))),
    one(
      null,
      null,
      ...["a", "b"].map((name) =>
        object("ServiceAccount", "default", { imagePullSecrets: [{ name }] }),
      ),
    ),
  )
  .map((drawn) => drawn.filter(Boolean))
  .filter((drawn) => drawn.length > 0);

const baselines = fc
  .array(
    fc.tuple(objects, fc.record({ namespaces: selecting("tier"), clusters: selecting("env") })),
    { maxLength: 2 },
  )
  .map((drawn) => drawn.map(([listed, spec], index) => baseline(`b${index}`, listed, spec)));

const stage = (name: string, names: string[]) =>
  some({ wait: one("30m"), paused: one(false, false, true) }).map((rest) => ({
    name,
    clusters: { names },
    ...rest,
  }));

const settings = fc
  .tuple(
    one(true, true, true, false),
    some({
      maxDeletions: one(0, 1, 100),
      autoPropagate: one({}, { deletion: "Always", gracePeriod: "0s" }),
      exclude: one(["web-2"]),
      rollout: fc.record({
        stages: fc.tuple(stage("canary", ["eu-1"]), stage("eu", ["eu-*", "ap-1"])),
      }),
    }),
  )
  .map(([prune, rest]) => ownerSettings({ prune, ...rest }));

const policyFields = {
  ...LIFE_CYCLE_FIELDS,
  deletion: one("Always", "Always", "IfEmpty", "Never"),
  gracePeriod: one("0s", "0s", "1h"),
  paused: one(false, false, false, true),
};
/** Or most namespaces would be on no cluster. */
const fallback = fc
  .record(
    { ...policyFields, clusters: selecting("env") },
    { requiredKeys: ["deletion", "gracePeriod"] },
  )
  .map((spec) => policy("fallback", { ...spec, priority: -2 }));
const inputs = fc
  .tuple(manifests(policyFields), fc.option(fallback, { nil: [] }), baselines, settings)
  .map((parts) => parts.flat().map(withOnePick));

/** What two picks of one namespace come to depends on which copy is written first. */
function withOnePick(manifest) {
  const mayPick = ["o0", "fallback"].includes(manifest.metadata.name);
  if (mayPick || !manifest.spec?.pick) return manifest;
  const { pick: _pick, ...spec } = manifest.spec;
  return { ...manifest, spec };
}

const idOf = ({ kind, metadata }) => `${kind}/${metadata.name}`;

/** Most objects stay. The others are dropped, added, or taken from a second set. */
const pullRequests = fc
  .tuple(inputs, inputs, fc.infiniteStream(fc.nat(19)))
  .map(([base, other, dice]) => {
    const [kept, fresh] = [base, other].map((set) => new Map(set.map((it) => [idOf(it), it])));
    const head = [...new Set([...kept.keys(), ...fresh.keys()])].flatMap((id) => {
      const roll = dice.next().value;
      const original = kept.get(id);
      if (roll === 0 && original?.kind !== "OwnerSettings") return [];
      if (roll === 1 && original?.kind === "MemberCluster") {
        const { name, labels } = original.metadata;
        return member(`${name}-renamed`, labels, { ...original.spec, context: name });
      }
      return (roll < 5 ? fresh.get(id) : original) ?? [];
    });
    return { base, head };
  });

const fleetOf = (count: number, env: string) => [
  ...namespaces(count),
  member("eu-1", { env: "prod" }),
  member("eu-2", { env }),
  policy("all", {
    clusters: { selector: { matchLabels: { env: "prod" } } },
    deletion: "Always",
    gracePeriod: "0s",
  }),
  ownerSettings({ prune: true }),
];

/** Chance seldom gets there: just within the budget, just over it, and a cluster left empty. */
const AT_THE_BUDGET = [
  [{ base: fleetOf(60, "prod"), head: fleetOf(54, "prod") }],
  [{ base: fleetOf(60, "prod"), head: fleetOf(53, "prod") }],
  [{ base: fleetOf(3, "prod"), head: fleetOf(3, "prdo") }],
];

/** Applies the base as it was before any pause, and plays the tools whose namespaces it awaits. */
async function convergedOn(base) {
  const clock = new VirtualClock({ seed: 1 });
  const sim = simulateFleet(CLUSTERS, { clock });
  const fleet = new Fleet({ clock, adapters: ({ context }) => sim.cluster(context) });
  const unpaused = JSON.parse(JSON.stringify(base).replaceAll('"paused":true', '"paused":false'));
  const { entries } = await clock.run(fleet.apply(unpaused));
  for (const { reason, cluster, namespace } of entries) {
    if (reason === "awaiting-creation") sim.cluster(cluster).put(namespace);
  }
  for (let round = 0; round < 4; round++) {
    await clock.run(fleet.apply(unpaused));
    await clock.advance(DAY);
  }
  return { plan: (given) => clock.run(fleet.plan(given)), now: clock.now() };
}

/** A live plan does not read the account `default` while its write is held, and calls it missing. */
const comparable = (object) =>
  object.name === "default" && object.status === "waiting" ? object.changes : object;

const byCopy = ({ entries }) =>
  new Map(
    entries.map((it) => [
      `${it.namespace}@${it.cluster}`,
      { ...it, objects: it.objects?.map(comparable) },
    ]),
  );

test("a plan from a base is the live plan on a fleet that has converged on it", async () => {
  const reasons = new Set();
  await fc.assert(
    fc.asyncProperty(pullRequests, async ({ base, head }) => {
      const { plan, now } = await convergedOn(base);
      const [before, live] = [byCopy(await plan(base)), byCopy(await plan(head))];
      const offline = byCopy(planFromBase(base, head, { now }));
      for (const [copy, entry] of offline) {
        reasons.add(entry.reason);
        if (entry.reason !== "unmanaged") expect(entry).toEqual(live.get(copy));
        else expect([before.has(copy), live.has(copy)]).toEqual([true, false]);
      }
      for (const [copy, { action, status, reason }] of live) {
        if (offline.has(copy)) continue;
        const isAsBefore = status === "ready" || reason === before.get(copy)?.reason;
        expect([copy, action, isAsBefore]).toEqual([copy, "none", true]);
      }
    }),
    {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 103),
      endOnFailure: true,
      examples: AT_THE_BUDGET,
    },
  );
  expect([...reasons]).toEqual(
    expect.arrayContaining([
      "missing",
      "outdated",
      "objects-outdated",
      "marks-outdated",
      "marks-incomplete",
      "prunable",
      "grace-period",
      "over-budget",
      "orphaned",
      "rollout-waiting",
      "paused",
      "blocked",
      "unmanaged",
    ]),
  );
}, 180_000);
