import { isTrouble, REASONS } from "#core";
import type { Counter, Registry } from "prom-client";
import type { CallOptions } from "../contract.ts";
import type { Engine } from "../engine/engine.ts";
import type { EngineStatus } from "../engine/status.ts";
import { GAUGES, snapshotOf, type Labels, type Snapshot } from "./gauges.ts";

/** Prometheus metrics of one engine at a time. */
export interface EngineMetrics {
  readonly registry: Registry;
  /** Reports on this engine until `signal` aborts, or until the next call. Counters carry on. */
  observe(engine: Engine, options?: CallOptions): void;
}

interface CounterSpec {
  readonly help: string;
  /** Beside `member`. All values are known, so that each series can start at 0. */
  readonly label?: readonly [name: string, values: readonly string[]];
}

const PROBLEM_REASONS = Object.entries(REASONS).flatMap(([reason, [status]]) =>
  isTrouble(status) ? reason : [],
);

const COUNTERS = {
  writes: {
    help: "Writes of namespaces that were made.",
    label: ["action", ["create", "adopt", "update", "delete"]],
  },
  object_writes: {
    help: "Writes of baselines' objects that were made.",
    label: ["action", ["create", "adopt", "update", "replace", "delete"]],
  },
  problems: {
    help: "Times that a copy became failed, in conflict or waiting.",
    label: ["reason", PROBLEM_REASONS],
  },
  recreated: { help: "Copies that something else deleted, and that were created again." },
  repaired: { help: "Changes by something else to a copy or its objects that were undone." },
} as const satisfies Record<string, CounterSpec>;

/**
 * Adds namespread's metrics to a prom-client `registry`. Without one, it makes one that has Node's
 * process metrics too.
 */
export async function createMetrics(given?: Registry): Promise<EngineMetrics> {
  const prom = await import("prom-client");
  const registry = given ?? new prom.Registry();
  if (!given) prom.collectDefaultMetrics({ register: registry });
  const registers = [registry];
  let observed: { readonly engine: Engine; readonly forget: () => void } | undefined;
  let latest: Snapshot | undefined;

  /** One snapshot serves all the metrics of a scrape. */
  const snapshot = (): Snapshot | undefined => {
    if (latest || !observed) return latest;
    queueMicrotask(() => (latest = undefined));
    return (latest = snapshotOf(observed.engine));
  };

  for (const [name, { help, labelNames, samples }] of Object.entries(GAUGES)) {
    const gauge = new prom.Gauge({
      name,
      help,
      labelNames,
      registers,
      collect(): void {
        gauge.reset();
        // A reset leaves a gauge without labels at 0, which is no time of day.
        if (labelNames.length === 0) gauge.remove();
        for (const [labels, value] of samples(snapshot())) gauge.set(labels, Number(value));
      },
    });
  }

  const counter = (name: keyof typeof COUNTERS): MemberCounter => {
    const { help, label }: CounterSpec = COUNTERS[name];
    const series: MemberCounter = new MemberCounter(
      new prom.Counter({
        name: `namespread_${name}_total`,
        help,
        labelNames: label ? ["member", label[0]] : ["member"],
        registers,
        collect: () => series.follow(snapshot()?.status),
      }),
      label,
    );
    return series;
  };
  const writes = counter("writes");
  const objectWrites = counter("object_writes");
  const problems = counter("problems");
  const recreated = counter("recreated");
  const repaired = counter("repaired");

  return {
    registry,
    observe(engine, { signal } = {}) {
      observed?.forget();
      if (signal?.aborted) return;
      const listeners = [
        engine.on("written", ({ cluster, action, objects }) => {
          if (objects?.[0]) objectWrites.add(cluster, objects[0].action);
          else writes.add(cluster, action);
        }),
        engine.on("problem", ({ cluster, reason }) => problems.add(cluster, reason)),
        engine.on("recreated", ({ cluster }) => recreated.add(cluster)),
        engine.on("repaired", ({ cluster }) => repaired.add(cluster)),
      ];
      const forget = (): void => {
        for (const remove of listeners) remove();
        signal?.removeEventListener("abort", forget);
        observed = undefined;
      };
      signal?.addEventListener("abort", forget);
      observed = { engine, forget };
    },
  };
}

/** A counter whose series start at 0, so that `increase` sees the first event, and go with their member. */
class MemberCounter {
  readonly #counter: Counter;
  readonly #label: CounterSpec["label"];
  readonly #members = new Set<string>();

  constructor(counter: Counter, label: CounterSpec["label"]) {
    this.#counter = counter;
    this.#label = label;
  }

  add(member: string, value = ""): void {
    this.#start(member);
    this.#counter.inc({ member, ...(this.#label && { [this.#label[0]]: value }) });
  }

  follow(status: EngineStatus | undefined): void {
    const current = new Set(status?.clusters.map(({ cluster }) => cluster));
    for (const member of current) this.#start(member);
    if (!status?.counted) return;
    for (const member of this.#members) {
      if (current.has(member)) continue;
      for (const labels of this.#seriesOf(member)) this.#counter.remove(labels);
      this.#members.delete(member);
    }
  }

  #start(member: string): void {
    if (this.#members.has(member)) return;
    this.#members.add(member);
    for (const labels of this.#seriesOf(member)) this.#counter.inc(labels, 0);
  }

  #seriesOf(member: string): Labels[] {
    if (!this.#label) return [{ member }];
    const [name, values] = this.#label;
    return values.map((value) => ({ member, [name]: value }));
  }
}
