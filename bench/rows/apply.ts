/** Whole processes put one file of namespaces on each of four real servers, and then do so again. */

import type { RealFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { join } from "node:path";
import { Child, namespread } from "../harness/child.ts";
import { percentile, type Figure } from "../harness/figure.ts";
import { Isolate, isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, type Run, type Suite } from "../harness/run.ts";
import { timed } from "../harness/timed.ts";
import { saveManifests, tenants } from "../inputs/manifests.ts";
import { BARE, startProbe, stopProbe, writeToEach } from "../real/bare.ts";
import {
  assertCopies,
  creates,
  endpointOf,
  MEMBERS,
  onFreshServers,
  writesTo,
} from "../real/servers.ts";

export const suite: Suite = {
  rows: ["apply", "no-op"],
  module: import.meta.url,
  measure,
  realServers: true,
};

interface Pass {
  readonly seconds: number;
  readonly writes: number;
  /** Of another client of the first server, meanwhile. */
  readonly latencies: readonly number[];
}

type Contestant = (fleet: RealFleet, row: string) => Promise<unknown>;

export async function measure(run: Run): Promise<Figure[]> {
  const namespaces = tenants(scaled(run, 2000));
  const copies = namespaces.length * MEMBERS.length;
  const file = await saveManifests(run, namespaces);

  const product: Contestant = ({ kubeconfig }, row) => {
    const flags = ["-f", file, "--kubeconfig", kubeconfig, "--contexts=*", "--auto-propagate"];
    return namespread(["apply", ...flags], { profile: profileOf(run, row) }).output();
  };
  const kubectlLoop: Contestant = ({ kubeconfig, kubectlPath }) => {
    const flags = [
      "-f",
      file,
      "--kubeconfig",
      kubeconfig,
      "--cache-dir",
      join(run.folder, "cache"),
    ];
    const apply = (context: string): Promise<string> =>
      new Child(kubectlPath, ["apply", "--server-side", "--context", context, ...flags]).output();
    return Promise.all(MEMBERS.map(apply));
  };
  const bareWriter: Contestant = (fleet) => {
    const servers = MEMBERS.map((name) => endpointOf(fleet.cluster(name), "namespread"));
    return isolated({ module: BARE }, writeToEach, servers, creates(namespaces));
  };

  const contest = (contestant: Contestant, rows: readonly string[]) => () =>
    onFreshServers(MEMBERS, async (fleet) => {
      const members = MEMBERS.map((name) => fleet.cluster(name));
      const passes: Pass[] = [];
      for (const row of rows) {
        const before = await writesTo(members);
        const other = new Isolate({ module: BARE });
        await other.call(startProbe, endpointOf(members[0]!, "admin"));
        const { ms } = await timed(() => contestant(fleet, row));
        const latencies = await other.call(stopProbe).finally(() => other.stop());
        await assertCopies(members, namespaces);
        passes.push({ seconds: ms / 1000, writes: (await writesTo(members)) - before, latencies });
      }
      assert.equal(passes[0]?.writes, copies, "Each new copy takes one write.");
      return passes;
    });
  const rows = run.rows.includes("no-op") ? suite.rows : ["apply"];
  const { ours, kubectl, bare } = await inTurns(run.index, {
    ours: contest(product, rows),
    kubectl: contest(kubectlLoop, rows),
    bare: contest(bareWriter, ["apply"]),
  });

  const race = (pass: number, name: string, other: Pass[], least?: number): Figure => ({
    row: rows[pass]!,
    what: `${copies} copies, against ${name}`,
    unit: "s",
    ours: ours[pass]!.seconds,
    baseline: [name, other[pass]!.seconds],
    speedUp: true,
    target: least ? { of: "ratio", least } : undefined,
  });
  const latency = (what: string, share: number): Figure => ({
    row: "apply",
    what: `Another client's write meanwhile, ${what}`,
    unit: "ms",
    ours: percentile(ours[0]!.latencies, share),
    baseline: ["bare writer", percentile(bare[0]!.latencies, share)],
    target: { of: "ratio", most: 2 },
  });
  const figures = [
    race(0, "kubectl", kubectl, 3),
    race(0, "bare writer", bare),
    latency("median", 0.5),
    latency("95th percentile", 0.95),
  ];
  if (!ours[1]) return figures;
  assert.equal(ours[1].writes, 0, "A second apply makes no write.");
  return [
    ...figures,
    race(1, "kubectl", kubectl, 8),
    {
      row: "no-op",
      what: "Writes",
      unit: "",
      ours: ours[1].writes,
      baseline: ["kubectl", kubectl[1]!.writes],
      target: { of: "figure", most: 0 },
    },
  ];
}
