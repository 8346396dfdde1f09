import { Fleet } from "namespread/adapters";
import { onTestFinished } from "vitest";
import { namespace, policy } from "../../../core/test/builders.ts";
import { simulation } from "../simulation.ts";

export const STATE = "namespread.dev/state";
export const COPY = "namespread.dev/copy";
export const [KEEP, SHOP] = [namespace("keep"), namespace("shop")];

/** A policy that deletes as soon as it may. */
export const deleting = (spec = {}, name = "p") =>
  policy(name, { deletion: "Always", gracePeriod: "0s", ...spec });

export const only = (...names: string[]) => ({ namespaces: { names } });
export const labelled = (matchLabels: object) => ({ selector: { matchLabels } });

/** A simulated fleet whose owner prunes. Its engines are stopped after the test. */
export function world(clusters = ["a", "b"], settings = {}) {
  const base = simulation(clusters, { owner: "team", prune: true, ...settings });
  const { clock, sim, options } = base;
  return {
    ...base,
    prune: (...args) => clock.run(new Fleet(options).prune(...args)),
    where: (name: string) => sim.placement()[name] ?? [],
    writes: () =>
      sim.writes.map(({ operation, name, cluster }) => `${operation} ${name}@${cluster}`).sort(),
    /** Starts an engine, and gives it a second to act. */
    start: async (more = {}) => {
      const engine = await base.start(more);
      onTestFinished(() => clock.run(engine.stop()));
      await clock.advance(1000);
      return engine;
    },
    /** Waits for a change of an engine's inputs, and gives the engine a second to act. */
    settle: async (change: Promise<unknown>) => {
      await clock.run(change);
      await clock.advance(1000);
    },
  };
}

/** Copies a namespace's labels and annotations, as a backup tool does. */
export function restore(original, cluster, name = original.name) {
  const { "kubernetes.io/metadata.name": _, ...labels } = original.labels;
  return cluster.put(name, { labels, annotations: original.annotations });
}

/** A source that sends `objects` at its start, and whose sink the test drives afterwards. */
export function sourceOf(objects?: object[]) {
  const source = {
    sink: undefined,
    run(sink, { signal }) {
      source.sink = sink;
      if (objects) void sink.setInputs(objects);
      return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
    },
  };
  return source;
}

export const errorsOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message)
    .join("\n");

export const entryOf = ({ entries }, id: string) =>
  entries.find(({ namespace, cluster }) => `${namespace}@${cluster}` === id);
