import { loadInputs, place } from "namespread";
import { Engine, systemClock, type Clock, type EngineOptions } from "namespread/adapters";
import { SimulatedCluster } from "namespread/testkit";
import assert from "node:assert/strict";
import { Tally } from "../harness/tally.ts";
import { liveBytes } from "../harness/usage.ts";
import { overTheWire } from "./wire.ts";

/** Simulated clusters that come into being as an engine asks for them, and count their writes. */
export class Simulation {
  readonly clusters = new Map<string, SimulatedCluster>();
  readonly reads = { lists: 0, gets: 0 };
  /** Of namespaces and of the objects in them. */
  readonly writes = { create: new Tally(), patch: new Tally(), delete: new Tally() };
  readonly #clock: Clock;

  constructor(clock = systemClock) {
    this.#clock = clock;
  }

  get written(): number {
    return this.writes.create.count + this.writes.patch.count + this.writes.delete.count;
  }

  engine(options: EngineOptions): Engine {
    return new Engine({
      ...options,
      clock: this.#clock,
      adapters: ({ name }) => overTheWire(this.cluster(name), this.reads),
    });
  }

  /** Starts an engine that has nothing to read again while it is measured, and lets it converge. */
  async converged(options: EngineOptions): Promise<Engine> {
    const engine = this.engine({ ...options, resyncMs: 3_600_000 });
    await engine.start();
    await engine.whenConverged();
    return engine;
  }

  /** The engine's heap is what goes away with it, so the simulator's does not count. */
  async weigh(use: () => Promise<Engine>): Promise<number> {
    const stop = async (engine: Engine): Promise<[number, WeakRef<Engine>]> => {
      const bytes = await liveBytes();
      await engine.stop();
      return [bytes, new WeakRef(engine)];
    };
    const [bytes, engine] = await use().then(stop);
    const bytesWithout = await liveBytes();
    assert.equal(engine.deref(), undefined, "Something still holds the stopped engine.");
    return bytes - bytesWithout;
  }

  cluster(name: string): SimulatedCluster {
    let cluster = this.clusters.get(name);
    if (!cluster) {
      cluster = new SimulatedCluster(name, { clock: this.#clock, log: false, history: 100 });
      cluster.onWrite(({ operation }) => this.writes[operation].add());
      this.clusters.set(name, cluster);
    }
    return cluster;
  }

  /** Checks that every copy of these manifests exists, and returns their number. */
  assertCopies(manifests: readonly object[]): number {
    let copies = 0;
    for (const { namespace, clusters } of place(loadInputs(manifests))) {
      const lacking = clusters.find((name) => !this.cluster(name).namespace(namespace));
      assert.equal(lacking, undefined, `${namespace} is missing from ${lacking}.`);
      copies += clusters.length;
    }
    assert(copies > 0, "Nothing is placed.");
    return copies;
  }
}
