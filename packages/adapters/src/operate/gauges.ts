/** No label names a namespace, nor a policy, of which there may be one for each namespace. */

import type { Engine } from "../engine/engine.ts";
import type { ClusterStatus, EngineStatus } from "../engine/status.ts";
import { deletionsOf, Waits } from "./waits.ts";

/** What all the gauges of one scrape read. */
export interface Snapshot {
  readonly status: EngineStatus;
  readonly waits: Waits;
}

export type Labels = Readonly<Record<string, string>>;

type Sample = readonly [Labels, number | boolean];

interface GaugeSpec {
  readonly help: string;
  readonly labelNames: readonly string[];
  /** `snapshot` is undefined on a standby. */
  readonly samples: (snapshot: Snapshot | undefined) => readonly Sample[];
}

export function snapshotOf(engine: Engine): Snapshot {
  const status = engine.status();
  const waits = new Waits();
  // There may be very many, so they are walked only where the counts show something to find.
  if (deletionsOf(status).scheduled > 0) for (const entry of engine.kept()) waits.add(entry);
  if (status.copies.waiting > 0) for (const entry of engine.problems()) waits.add(entry);
  return { status, waits };
}

/** It is 0 on a standby. */
const single = (help: string, value: (status: EngineStatus) => number | boolean): GaugeSpec => ({
  help,
  labelNames: [],
  samples: (snapshot) => [[{}, snapshot ? value(snapshot.status) : 0]],
});

const leaderOnly = (
  help: string,
  labelNames: readonly string[],
  samples: (snapshot: Snapshot) => readonly Sample[],
): GaugeSpec => ({ help, labelNames, samples: (snapshot) => (snapshot ? samples(snapshot) : []) });

const perMember = (help: string, value: (member: ClusterStatus) => number | boolean): GaugeSpec =>
  leaderOnly(help, ["member"], ({ status }) =>
    status.clusters.map((each) => [{ member: each.cluster }, value(each)]),
  );

const timestamp = (labels: Labels, time: string | undefined): Sample[] =>
  time === undefined ? [] : [[labels, Date.parse(time) / 1000]];

export const GAUGES: Readonly<Record<string, GaugeSpec>> = {
  namespread_leader: single("1 while this process runs the engine.", () => true),
  namespread_converged: single("1 while every wanted copy is ready.", (status) => status.converged),
  namespread_paused: single("1 while the engine is paused.", (status) => status.paused),
  namespread_inputs_valid: single(
    "1 while the inputs are complete and no object is invalid.",
    ({ inputError, invalid }) => !inputError && invalid.length === 0,
  ),
  namespread_inputs_complete: single(
    "1 while every source has been read in full.",
    ({ inputError }) => !inputError,
  ),
  namespread_invalid_objects: single(
    "Invalid objects that are set aside, and freeze what they could affect.",
    ({ invalid }) => new Set(invalid.map(({ object }) => object)).size,
  ),
  namespread_cluster_connected: perMember(
    "1 while the member is connected.",
    ({ state }) => state === "connected",
  ),
  namespread_queued_copies: perMember(
    "Copies that are queued, running or waiting for a retry.",
    ({ queued }) => queued,
  ),
  namespread_wanted_copies: perMember(
    "Copies that the inputs want.",
    ({ copies }) => copies.wanted,
  ),
  namespread_copies: leaderOnly(
    "Copies that are wanted or ours, by status.",
    ["member", "status"],
    (snapshot) =>
      snapshot.status.clusters.flatMap(({ cluster: member, copies }) =>
        Object.entries(copies)
          .filter(([status]) => status !== "wanted")
          .map(([status, count]): Sample => [{ member, status }, count]),
      ),
  ),
  namespread_deletions_scheduled: perMember(
    "Unwanted copies that are deleted once their time comes.",
    (member) => deletionsOf(member).scheduled,
  ),
  namespread_deletions_held: leaderOnly(
    "Unwanted copies that a guard keeps until something changes.",
    ["member", "reason"],
    ({ status }) =>
      status.clusters.flatMap((each) =>
        deletionsOf(each).held.map(([reason, count]): Sample => [
          { member: each.cluster, reason },
          count,
        ]),
      ),
  ),
  namespread_next_deletion_timestamp_seconds: leaderOnly(
    "When the next scheduled deletion is due.",
    [],
    ({ waits }) => timestamp({}, waits.nextDueAt),
  ),
  namespread_rollout_waiting_copies: leaderOnly(
    "Copies whose change a rollout holds, by their stage.",
    ["stage"],
    ({ waits }) => [...waits.stages].map(([stage, { waiting }]) => [{ stage }, waiting]),
  ),
  namespread_rollout_wait_until_timestamp_seconds: leaderOnly(
    "When a stage's wait ends, where it is only a matter of time.",
    ["stage"],
    ({ waits }) => [...waits.stages].flatMap(([stage, { until }]) => timestamp({ stage }, until)),
  ),
};
