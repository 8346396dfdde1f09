/** The one-off jobs whose cost must follow their size. */

import {
  explain,
  formatManifests,
  formatMarkdown,
  loadInputs,
  parseInputs,
  place,
  plan,
  planFromBase,
  type Action,
  type Inputs,
  type Manifest,
  type Report,
} from "namespread";
import { Fleet } from "namespread/adapters";
import { simulateFleet, type SimulatedFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { nameOf } from "../inputs/manifests.ts";
import { COPIES_EACH, PEERS } from "../inputs/peers.ts";
import { workload, type Workload } from "../inputs/workload.ts";

/** Does the timed work, and returns how to check its result. */
type Job = () => (() => void) | Promise<() => void>;

/** `size` is the number of namespaces. */
type Prepare = (size: number, seed: number) => Job | Promise<Job>;

/** The clusters stay the same, so that the copies grow as the namespaces and policies do. */
function richWorkload(size: number, seed: number): Workload {
  return workload({
    shape: "rich",
    seed,
    clusters: 24,
    namespaces: size,
    policies: Math.ceil(size / 10),
  });
}

function countCopies(inputs: Inputs): number {
  return place(inputs).reduce((sum, { clusters }) => sum + clusters.length, 0);
}

/** With no limit on the pace, which would hide the cost. */
function emptyFleet(members: Workload["members"]): [Fleet, SimulatedFleet] {
  const simulated = simulateFleet(members.map(nameOf), { log: false, history: 0 });
  return [new Fleet({ adapters: simulated.adapters, owner: "bench", qps: 0 }), simulated];
}

async function filledFleet(
  { members }: Workload,
  inputs: readonly Manifest[],
): Promise<[Fleet, SimulatedFleet]> {
  const [fleet, simulated] = emptyFleet(members);
  assert((await fleet.apply(inputs)).ok);
  return [fleet, simulated];
}

const reading: Prepare = (size, seed) => {
  const text = formatManifests(richWorkload(size, seed).manifests);
  return () => {
    const { namespaces } = parseInputs(text);
    return () => assert.equal(namespaces.length, size);
  };
};

const planning: Prepare = (size, seed) => {
  const inputs = loadInputs(richWorkload(size, seed).manifests);
  return () => {
    const { entries } = plan(inputs);
    return () =>
      assert.equal(entries.filter(({ action }) => action === "create").length, countCopies(inputs));
  };
};

const explaining: Prepare = (size, seed) => {
  const inputs = loadInputs(richWorkload(size, seed).manifests);
  const { name } = inputs.namespaces[0]!;
  return () => {
    const wanted = explain(inputs, name).clusters.filter((cluster) => cluster.wanted);
    return () =>
      assert.deepEqual(
        wanted.map(({ cluster }) => cluster).sort(),
        place(inputs)[0]!.clusters.toSorted(),
      );
  };
};

function deletable({ manifests }: Workload): Manifest[] {
  return manifests.map((object) =>
    object.kind === "NamespacePolicy"
      ? { ...object, spec: { ...object.spec, deletion: "IfEmpty", gracePeriod: "0s" } }
      : object,
  );
}

/** A twentieth of the namespaces leave the inputs, and each copy's contents are checked. */
function pruning(
  prune: (fleet: Fleet, inputs: Inputs, gone: string[]) => Promise<unknown>,
): Prepare {
  return async (size, seed) => {
    const load = richWorkload(size, seed);
    const manifests = deletable(load);
    const [fleet, simulated] = await filledFleet(load, manifests);
    const gone = new Set<Manifest>(load.namespaces.slice(0, size / 20));
    const inputs = loadInputs(manifests.filter((object) => !gone.has(object)));
    return async () => {
      await prune(fleet, inputs, [...gone].map(nameOf));
      return () => {
        assert.equal(Object.values(simulated.placement()).flat().length, countCopies(inputs));
        assert.equal(Object.keys(simulated.placement()).length, size - gone.size);
      };
    };
  };
}

/** A command on a filled fleet, which returns how many copies it dealt with: all of them. */
function onEveryCopy(command: (fleet: Fleet, load: Workload) => Promise<number>): Prepare {
  return async (size, seed) => {
    const load = richWorkload(size, seed);
    const [fleet] = await filledFleet(load, deletable(load));
    return async () => {
      const copies = await command(fleet, load);
      return () => assert.equal(copies, countCopies(loadInputs(load.manifests)));
    };
  };
}

function countDone({ entries }: Report, action: Action): number {
  return entries.filter((entry) => entry.action === action && entry.status !== "failed").length;
}

const applying: Prepare = (size, seed) => {
  const { members, manifests } = richWorkload(size, seed);
  const inputs = loadInputs(manifests);
  const [fleet] = emptyFleet(members);
  return async () => {
    const report = await fleet.apply(inputs);
    return () => assert.equal(countDone(report, "create"), countCopies(inputs));
  };
};

/** A tenth of the namespaces are new. */
const planningFromBase: Prepare = (size, seed) => {
  const { manifests, namespaces } = richWorkload(size, seed);
  const added = new Set<Manifest>(namespaces.slice(0, size / 10));
  const base = loadInputs(manifests.filter((object) => !added.has(object)));
  const inputs = loadInputs(manifests);
  return () => {
    const { entries } = planFromBase(base, inputs);
    return () => assert.equal(entries.length, countCopies(inputs) - countCopies(base));
  };
};

const formattingMarkdown: Prepare = (size, seed) => {
  const report = plan(loadInputs(richWorkload(size, seed).manifests));
  return () => {
    const text = formatMarkdown(report);
    return () =>
      assert.match(text.replaceAll(",", ""), new RegExp(`${report.entries.length} to create`));
  };
};

const importing: Prepare = async (size, seed) => {
  const load = richWorkload(size, seed);
  const [fleet] = await filledFleet(load, load.manifests);
  return async () => {
    const { manifests } = await fleet.import();
    return () =>
      assert.equal(countCopies(loadInputs(manifests)), countCopies(loadInputs(load.manifests)));
  };
};

/** Placement is timed too, since a translator can be quick and leave slow rules. */
function translating(objectsFor: (size: number) => object[]): Prepare {
  return (size) => {
    const objects = objectsFor(size);
    return () => {
      const copies = countCopies(loadInputs(objects));
      return () => assert.equal(copies, size * COPIES_EACH);
    };
  };
}

export const JOBS: Readonly<Record<string, Prepare>> = {
  read: reading,
  plan: planning,
  explain: explaining,
  "plan --base": planningFromBase,
  markdown: formattingMarkdown,
  apply: applying,
  "apply --prune": pruning((fleet, inputs, gone) =>
    fleet.apply(inputs, { prune: true, maxDeletions: gone.length }),
  ),
  prune: pruning((fleet, inputs, gone) => fleet.prune(inputs, gone)),
  get: onEveryCopy(async (fleet) => (await fleet.get()).copies.length),
  delete: onEveryCopy(async (fleet, { namespaces }) =>
    countDone(await fleet.remove(namespaces.map(nameOf)), "delete"),
  ),
  release: onEveryCopy(async (fleet) => countDone(await fleet.release({ all: true }), "update")),
  import: importing,
  ...Object.fromEntries(
    Object.entries(PEERS).map(([name, objects]) => [name, translating(objects)]),
  ),
};
