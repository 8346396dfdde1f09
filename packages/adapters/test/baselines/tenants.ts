/** What the tests of baselines share. */

import { Fleet } from "namespread/adapters";
import { onTestFinished } from "vitest";
import { baseline, binding, DENY, QUOTA } from "../../../core/test/baselines/samples.ts";
import { namespace, policy } from "../../../core/test/builders.ts";
import { simulation } from "../simulation.ts";

export const SHOP = namespace("shop", { tier: "tenant" });
export const TEAM = binding("team", ["ann", "bob"]);
export const STANDARD = [QUOTA, DENY, TEAM];
export const PRUNE = { prune: true };

export const tenants = (objects, spec = {}) => baseline("tenants", { objects, ...spec });

/** One namespace that goes everywhere, with these objects. */
export const shopWith = (objects, policySpec = {}) => [
  SHOP,
  policy("p", policySpec),
  ...(objects.length > 0 ? [tenants(objects)] : []),
];

/** The ID of `Kind/name` in a namespace. */
export function id(text, namespace = "shop") {
  const [kind, name] = text.split("/");
  return { kind, namespace, name };
}

/** The writes since the last call, with any refusal. */
export function takeWrites(target) {
  const writes = target.writes.map(({ operation, kind, name, outcome }) => {
    const write = `${operation} ${kind ? `${kind}/` : ""}${name}`;
    return outcome === "ok" ? write : `${write}: ${outcome}`;
  });
  target.clearLog();
  return writes;
}

/** The objects of an entry as `Kind/name`, each with its action and reason. */
export const objectOutcomes = ({ objects = [] }) =>
  Object.fromEntries(objects.map((it) => [`${it.kind}/${it.name}`, `${it.action} ${it.reason}`]));

export const usersOf = (cluster, name = "team", namespace = "shop") =>
  cluster.object(id(`RoleBinding/${name}`, namespace))?.body.subjects?.map((it) => it.name);

export function oneCluster() {
  const world = simulation(["a"], { owner: "platform" });
  const explain = (...args) => world.clock.run(new Fleet(world.options).explain(...args));
  return { ...world, explain };
}

/** One cluster that has these inputs, and an empty log. */
export async function applied(inputs, world = oneCluster()) {
  await world.apply(inputs);
  world.sim.clearLog();
  return world;
}

/** An engine that has settled, with an empty log. `output` has all its events and log lines. */
export async function running(inputs, options = {}, world = oneCluster()) {
  const output = [];
  const log = (...args) => void output.push(["log", ...args]);
  const logger = { debug: log, info: log, warn: log, error: log };
  const engine = await world.start({ inputs, logger, ...options });
  onTestFinished(() => world.clock.run(engine.stop()));
  for (const event of ["written", "repaired", "problem", "contested", "kept", "inputs"]) {
    engine.on(event, (...args) => void output.push([event, ...args]));
  }
  const settle = (ms = 1000) => world.clock.advance(ms);
  await settle();
  const firstRequests = [...world.sim.requests];
  world.sim.clearLog();
  return {
    ...world,
    engine,
    output,
    firstRequests,
    settle,
    heard: (event) => output.filter(([name]) => name === event).map(([, ...args]) => args),
    change: async (next) => {
      await engine.setInputs(next);
      await settle();
    },
  };
}
