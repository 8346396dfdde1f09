/** A portal's calls of `ensure` on three served clusters, which are empty or hold many other copies. */

import { loadInputs } from "namespread";
import { Fleet } from "namespread/adapters";
import { serveFleet, simulateFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { median, type Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { namespace, policy, tenants } from "../inputs/manifests.ts";

export const suite: Suite = { rows: ["ensure"], module: import.meta.url, measure };

interface Result {
  readonly oneMs: number;
  readonly requests: number;
  readonly concurrentMs: number;
}

/** The calls that warm up, and as many that are measured one by one. */
const SINGLE_CALLS = 20;

export async function measure(run: Run): Promise<Figure[]> {
  const [others, calls] = [scaled(run, 10_000), scaled(run, 200)];
  const allCalls = 2 * SINGLE_CALLS + calls;
  const contest = (present: number) => async () => {
    const simulated = simulateFleet(3);
    const filling = new Fleet({ adapters: simulated.adapters, qps: 0 });
    assert((await filling.apply([policy("all"), ...tenants(present)])).ok);
    const requestsBefore = simulated.requests.length;
    const served = await serveFleet(simulated);
    const where = { module: suite.module, profile: profileOf(run, "ensure", String(present)) };
    const result = await isolated(where, callEnsure, served.kubeconfig, calls).finally(() =>
      served.close(),
    );
    const copies = Object.values(simulated.placement()).flat().length;
    assert.equal(copies, 3 * (present + allCalls), "No call is lost.");
    return { ...result, requests: (simulated.requests.length - requestsBefore) / allCalls };
  };
  const { full, empty } = await inTurns(run.index, { full: contest(others), empty: contest(0) });
  const figure = (key: keyof Result, what: string, unit: string, most: number): Figure => ({
    row: "ensure",
    what: `${what}, beside ${others} others`,
    unit,
    ours: full[key],
    baseline: ["none", empty[key]],
    target: { of: "ratio", most },
  });
  return [
    figure("oneMs", "CPU for one call", "ms", 1.2),
    figure("requests", "Requests a call", "", 1),
    figure("concurrentMs", `CPU for ${calls} calls at once`, "ms", 1.2),
  ];
}

/** Measures the caller's CPU, since the time until an answer is mostly the simulator's. */
export async function callEnsure(
  kubeconfig: string,
  calls: number,
): Promise<Omit<Result, "requests">> {
  const fleet = new Fleet({ kubeconfig, contexts: ["*"], qps: 0 });
  const inputs = loadInputs([policy("all")]);
  const ensure = async (name: string): Promise<void> => {
    const { ok, entries } = await fleet.ensure(inputs, namespace(name, { team: "portal" }));
    assert(ok && entries.length === 3, `${name} was not placed.`);
  };
  const oneByOne = async (prefix: string): Promise<number> => {
    const all: number[] = [];
    for (let call = 0; call < SINGLE_CALLS; call++)
      all.push((await timed(() => ensure(`${prefix}-${call}`))).cpuMs);
    return median(all);
  };
  await oneByOne("warm-up");
  const oneMs = await profiled("one", () => oneByOne("single"));
  const { cpuMs } = await timed(() => Promise.all(times(calls, (call) => ensure(`burst-${call}`))));
  await fleet.close();
  return { oneMs, concurrentMs: cpuMs };
}
