/** The time from an engine's start until it has converged. */

import type { Manifest } from "namespread";
import type { Engine } from "namespread/adapters";
import assert from "node:assert/strict";
import { timed } from "../harness/timed.ts";
import { watchStalls, type Stalls } from "../harness/usage.ts";
import type { Simulation } from "./simulation.ts";

export interface Start {
  readonly seconds: number;
  readonly stalls: Stalls;
}

export async function timeStart(
  simulation: Simulation,
  inputs: readonly Manifest[],
): Promise<Start & { readonly engine: Engine }> {
  const readStalls = await watchStalls();
  const { ms, result: engine } = await timed(() => simulation.converged({ inputs }));
  return { engine, seconds: ms / 1000, stalls: await readStalls() };
}

/** On clusters that already match the inputs, which may have no baseline. */
export async function timeRestart(
  simulation: Simulation,
  inputs: readonly Manifest[],
): Promise<Start> {
  const { reads, clusters } = simulation;
  const before = { ...reads, writes: simulation.written };
  const { engine, ...start } = await timeStart(simulation, inputs);
  await engine.stop();
  assert.deepEqual(
    { ...reads, writes: simulation.written },
    { ...before, lists: before.lists + clusters.size },
    "A restart takes one list of each cluster, no GET and no write.",
  );
  return start;
}
