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

export async function measure(run: Run): Promise<Figure[]> {
  const [others, calls] = [scaled(run, 10_000), scaled(run, 200)];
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
    assert.equal(copies, 3 * (present + 3 * calls), "No call is lost.");
    return { ...result, requests: (simulated.requests.length - requestsBefore) / (3 * calls) };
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
    figure("oneMs", "One call, median", "ms", 1.2),
    figure("requests", "Requests a call", "", 1),
    figure("concurrentMs", `${calls} calls at once`, "ms", 1.2),
  ];
}

/** Makes `calls` calls to warm up, as many one by one, and as many at once. */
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
    for (let call = 0; call < calls; call++)
      all.push((await timed(() => ensure(`${prefix}-${call}`))).ms);
    return median(all);
  };
  await oneByOne("warm-up");
  const oneMs = await profiled("one", () => oneByOne("single"));
  const { ms } = await timed(() => Promise.all(times(calls, (call) => ensure(`burst-${call}`))));
  await fleet.close();
  return { oneMs, concurrentMs: ms };
}
