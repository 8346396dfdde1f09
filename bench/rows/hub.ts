/** Namespaces are created and edited on a hub, and timed until watches on four members show them. */

import type { NamespaceManifest } from "namespread";
import type { RealCluster, RealFleet } from "namespread/testkit";
import { setTimeout } from "node:timers/promises";
import { namespread, type Child } from "../harness/child.ts";
import { median, type Figure } from "../harness/figure.ts";
import { Isolate } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, type Run, type Suite } from "../harness/run.ts";
import { Tally } from "../harness/tally.ts";
import { MIB } from "../harness/usage.ts";
import { nameOf, policy, tenants } from "../inputs/manifests.ts";
import { BASELINE } from "../inputs/objects.ts";
import { BARE, NAMESPACES, writeThrough, type Write } from "../real/bare.ts";
import {
  assertCopies,
  assertObjects,
  collectionOf,
  creates,
  createsWithObjects,
  endpointOf,
  MEMBERS,
  onFreshServers,
  watch,
  writesTo,
  type KubeObject,
} from "../real/servers.ts";

export const suite: Suite = {
  rows: ["hub", "edit", "objects"],
  module: import.meta.url,
  measure,
  realServers: true,
};

interface Result {
  readonly copiesASecond: number;
  readonly writesACopy: number;
  readonly cpuMsACopy: number;
  readonly peakMib: number;
  readonly editMs?: number;
}

interface Results {
  readonly hub: Result;
  readonly objects?: Result;
}

const WARM_UP_NAMESPACES = 10;
const PAUSE_BETWEEN_EDITS_MS = 20;

/** The objects come second, on the same servers, since starting servers takes longer than the race. */
export async function measure(run: Run): Promise<Figure[]> {
  const contest = (start?: typeof startProduct) => () =>
    onFreshServers(["hub", ...MEMBERS], async (fleet) => {
      await prepareHub(fleet.cluster("hub"));
      const [writer, product] = [new Isolate({ module: BARE }), start?.(run, fleet)];
      const result = race(run, fleet, writer, product);
      return (product?.during(result) ?? result).finally(() =>
        Promise.all([writer.stop(), product?.stop()]),
      );
    });
  const { ours, bare } = await inTurns(run.index, { ours: contest(startProduct), bare: contest() });
  const figure = (
    row: keyof Results,
    key: keyof Result,
    what: string,
    unit: string,
    target?: Figure["target"],
  ): Figure[] => {
    const [mine, theirs] = [ours[row]?.[key], bare[row]?.[key]];
    if (mine === undefined || theirs === undefined) return [];
    const name = key === "editMs" ? "edit" : row;
    return [{ row: name, what, unit, ours: mine, baseline: ["bare writer", theirs], target }];
  };
  return [
    figure("hub", "copiesASecond", "Copies a second", "", { of: "ratio", least: 0.9 }),
    figure("hub", "writesACopy", "Writes a copy", "", { of: "ratio", most: 1 }),
    figure("hub", "cpuMsACopy", "CPU a copy", "ms", { of: "ratio", most: 1.5 }),
    figure("hub", "peakMib", "Peak memory", "MiB", { of: "figure", most: 160 }),
    figure("hub", "editMs", "One label edit, median", "ms", { of: "ratio", most: 1.15 }),
    figure("objects", "copiesASecond", "Copies a second", "", { of: "ratio", least: 0.8 }),
    figure("objects", "writesACopy", "Writes a copy", "", { of: "ratio", most: 1 }),
    figure("objects", "cpuMsACopy", "CPU a copy", "ms"),
  ].flat();
}

async function prepareHub(hub: RealCluster): Promise<void> {
  await hub.kubectl(["create", "--filename=-"], await namespread(["crds"]).output());
  await hub.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  // Not auto-propagation, which on purpose waits 10 s for a policy to claim a new namespace.
  await hub.kubectl(["create", "--filename=-"], JSON.stringify(policy("all")));
}

function startProduct(run: Run, { kubeconfig }: RealFleet): Child {
  const flags = ["--kubeconfig", kubeconfig, "--hub=hub", "--contexts=member-*"];
  return namespread(["run", ...flags], { metered: true, profile: profileOf(run, "hub") });
}

/** Without the product, the bare writer carries each write to the members itself. */
async function race(
  run: Run,
  fleet: RealFleet,
  writer: Isolate,
  product: Child | undefined,
): Promise<Results> {
  const hub = fleet.cluster("hub");
  const members = MEMBERS.map((name) => fleet.cluster(name));
  const direct = product ? [] : members.map((member) => endpointOf(member, "namespread"));
  const contestant = product ?? writer;
  const spread = async (writes: readonly Write[], seen: Tally): Promise<number> => {
    const [start, end] = await Promise.all([
      writer.call(writeThrough, endpointOf(hub, "admin"), direct, writes),
      seen.reaches(seen.count + writes.length * members.length),
    ]);
    return end - start;
  };
  const fill = async (
    namespaces: readonly NamespaceManifest[],
    writesFor: typeof creates,
    seen: Tally,
  ): Promise<Result> => {
    await spread(writesFor(tenants(WARM_UP_NAMESPACES, `warm-up-${nameOf(namespaces[0]!)}`)), seen);
    const copies = namespaces.length * members.length;
    await setTimeout(250);
    const [writesBefore, before] = [await writesTo([hub, ...members]), await contestant.usage()];
    const ms = await spread(writesFor(namespaces), seen);
    const after = await contestant.usage();
    await assertCopies(members, namespaces);
    return {
      copiesASecond: copies / (ms / 1000),
      writesACopy: ((await writesTo([hub, ...members])) - writesBefore) / copies,
      cpuMsACopy: (after.cpuMs - before.cpuMs) / copies,
      peakMib: after.peakRss / MIB,
    };
  };

  const namespaces = tenants(scaled(run, 500));
  const copiesSeen = await watchEach(members, NAMESPACES, ({ name, labels }) =>
    labels?.["team"] ? `${name} ${labels["team"]}` : undefined,
  );
  const plain = await fill(namespaces, creates, copiesSeen);
  const edits: number[] = [];
  for (const edited of run.rows.includes("edit") ? namespaces.slice(0, 100) : []) {
    await setTimeout(PAUSE_BETWEEN_EDITS_MS);
    const body = { metadata: { labels: { team: "edited" } } };
    const path = `${NAMESPACES}/${nameOf(edited)}`;
    edits.push(await spread([{ method: "PATCH", path, body }], copiesSeen));
  }
  const results = { hub: { ...plain, ...(edits.length > 0 && { editMs: median(edits) }) } };
  if (!run.rows.includes("objects")) return results;

  const withObjects = tenants(namespaces.length, "ready");
  const spec = { ...BASELINE.spec, namespaces: { names: ["*ready-*"] } };
  await hub.kubectl(["create", "--filename=-"], JSON.stringify({ ...BASELINE, spec }));
  // A binding is written last, so it shows that its copy is complete.
  const bindings = collectionOf("rbac.authorization.k8s.io/v1", "rolebindings");
  const bindingsSeen = await watchEach(members, bindings, ({ name, namespace }) =>
    name === "tenant" ? namespace : undefined,
  );
  const objects = await fill(withObjects, createsWithObjects, bindingsSeen);
  await assertObjects(members, withObjects);
  return { ...results, objects };
}

/** Counts each key once on each member, however often its object is written. */
async function watchEach(
  members: readonly RealCluster[],
  collection: string,
  keyOf: (metadata: KubeObject["metadata"]) => string | undefined,
): Promise<Tally> {
  const tally = new Tally();
  for (const member of members) {
    const shown = new Set<string>();
    await watch(member, collection, ({ metadata }) => {
      const key = keyOf(metadata);
      if (key === undefined || shown.has(key)) return;
      shown.add(key);
      tally.add();
    });
  }
  return tally;
}
