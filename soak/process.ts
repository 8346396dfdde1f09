import type { Entry } from "namespread";
import { Engine, type Clock, type InputSink, type InputSource } from "namespread/adapters";
import type { VirtualClock } from "namespread/testkit";
import type { Trace } from "./connection.ts";
import type { History, Input, Member } from "./history.ts";
import { Beliefs } from "./invariants/fleet-view.ts";
import { LimitMeter } from "./invariants/limits.ts";
import type { WriteLogs } from "./invariants/scene.ts";
import { checkOutput } from "./invariants/secrets.ts";
import { violationOf, type Violation } from "./invariants/violation.ts";
import { Knowledge } from "./knowledge.ts";
import { desiredOf } from "./oracle/desired.ts";
import { isPaused } from "./oracle/life-cycle.ts";
import { shows, type State } from "./oracle/marks.ts";
import { isInSync } from "./oracle/objects.ts";
import { claimants, termsOn } from "./oracle/placement.ts";
import { named, rulesOf, type Rules } from "./oracle/rules.ts";
import type { Truth } from "./truth.ts";
import { witness, type Witnessed } from "./witness.ts";

/** What outlives a process. */
export interface Surroundings {
  readonly history: History;
  readonly clock: VirtualClock;
  readonly truth: Truth;
  readonly logs: WriteLogs;
  readonly trace: Trace | undefined;
  readonly report: (violation: Violation | undefined) => void;
  readonly count: (event: string) => void;
  readonly routeOf: (member: string) => string;
}

const EVENTS = [
  "written",
  "recreated",
  "problem",
  "contested",
  "kept",
  "cluster",
  "inputs",
] as const;

/** One engine from its start to its end, with all that it was told. */
export class Process implements Witnessed {
  readonly engine: Engine;
  readonly truth: Truth;
  readonly logs: WriteLogs;
  readonly meter: LimitMeter;
  readonly trace: Trace | undefined;
  readonly report: Surroundings["report"];
  readonly count: Surroundings["count"];
  readonly routeOf: Surroundings["routeOf"];
  readonly claims = new Map<string, "must" | "may">();
  readonly earlierRules: Rules[] = [];
  readonly pruned = new Set<string>();
  readonly objectsPruned = new Set<string>();
  readonly deletionsSent = { copies: new Set<string>(), objects: new Set<string>() };
  readonly reconnecting = new Set<string>();
  /** What the second source feeds, once the engine has started it. */
  sourceSink: InputSink | undefined;
  rules: Rules;
  complete = false;
  paused = false;
  writes = 0;
  readonly #clock: VirtualClock;
  readonly #timers = new Set<object>();
  readonly #knowledge = new Map<string, Knowledge>();
  readonly #heldUntil = new Map<string, number>();

  constructor({ history, clock, truth, logs, trace, report, count, routeOf }: Surroundings) {
    const { settings, polled } = history;
    this.#clock = clock;
    this.truth = truth;
    this.logs = logs;
    this.trace = trace;
    this.report = report;
    this.count = count;
    this.routeOf = routeOf;
    this.meter = new LimitMeter(settings);
    this.rules = rulesOf(settings, []);
    const { hub: _, ...options } = settings;
    const log = (...line: unknown[]): void => this.output("the log", line);
    this.engine = new Engine({
      ...options,
      source: history.source && this.#source(),
      clock: this.#countingClock(),
      logger: { debug: log, info: log, warn: log, error: log },
      adapters: ({ name }) => {
        this.reconnecting.add(name);
        return witness(this, name, !polled.includes(name));
      },
    });
    for (const event of EVENTS) this.engine.on(event, (it: unknown) => this.output(event, it));
  }

  knowledgeOf(member: string): Knowledge {
    const knowledge =
      this.#knowledge.get(member) ?? new Knowledge(this.routeOf(member), this.truth);
    this.#knowledge.set(member, knowledge);
    return knowledge;
  }

  listed(member: string, knowledge: Knowledge): void {
    this.#knowledge.set(member, knowledge);
    if (knowledge.cluster === this.routeOf(member)) this.reconnecting.delete(member);
  }

  wrote(): void {
    this.writes++;
  }

  graceStart(member: string, name: string): number {
    const { readAt = Infinity } = this.knowledgeOf(member);
    return Math.max(readAt, this.#heldUntil.get(`${name}@${member}`) ?? 0);
  }

  /** The engine has just taken these objects, of all its sources. */
  accepted(inputs: readonly Input[]): void {
    if (this.rules.settings.prune) this.#noteHeldCopies();
    this.earlierRules.push(this.rules);
    this.rules = rulesOf(this.rules.settings, inputs, this.rules.inForce);
    this.#noteClaims();
    for (const member of this.#knowledge.keys()) {
      if (!named(this.rules.members, member)) this.#knowledge.delete(member);
    }
  }

  /** Something has left the engine. */
  output(where: string, output: unknown): void {
    const hasSecrets = this.rules.baselines.length > 0 || this.rules.invalid.length > 0;
    if (hasSecrets || !this.complete) this.report(checkOutput(where, output));
  }

  /** Holds the engine to its word, that it has no work left on a cluster or that a copy is ready. */
  audit(): void {
    const entries = [...this.engine.entries()];
    const status = this.engine.status();
    this.output("an entry or the status", [entries, status]);
    const contested = entries.flatMap((e) => (e.reason === "contested" ? e.namespace : []));
    for (const { cluster, queued } of status.clusters) {
      if (queued === 0) this.knowledgeOf(cluster).catchUp(contested);
    }
    const view = new Beliefs(this);
    for (const entry of entries) {
      const { cluster, namespace, reason, objects = [] } = entry;
      this.count(`reason ${reason}`);
      for (const object of objects) this.count(`object reason ${object.reason}`);
      if (reason !== "in-sync" || mayBeInSync(view, entry, status.counted)) continue;
      this.report(
        violationOf(4, `${namespace} on ${cluster} is called ready, and was shown not to be`),
      );
    }
  }

  async stop(abruptly: boolean): Promise<void> {
    this.paused = true;
    await this.#clock.run(this.engine.stop(abruptly ? { signal: AbortSignal.abort() } : {}));
    const { size } = this.#timers;
    this.report(violationOf(4, size > 0 && `a stopped engine left ${size} timers`));
  }

  /** No grace period has run so far for a copy that was wanted or paused. */
  #noteHeldCopies(): void {
    const view = new Beliefs(this);
    const { rules } = view;
    for (const name of new Set([...view.names, ...rules.namespaces.map((it) => it.name)])) {
      if (view.mayBeFrozen(name)) continue;
      for (const member of rules.members) {
        const isHeld =
          view.placements(name).every((placement) => termsOn(placement, member.name)) ||
          view.copies(member, name).every((state) => state && isPaused(rules, member, state));
        if (isHeld) this.#heldUntil.set(`${name}@${member.name}`, view.now);
      }
    }
  }

  /** A namespace that is declared again is a new one, whose earlier claims may be forgotten. */
  #noteClaims(): void {
    const { rules, claims } = this;
    const view = new Beliefs(this);
    for (const name of claims.keys()) if (!named(rules.namespaces, name)) claims.set(name, "may");
    for (const namespace of rules.namespaces) {
      const { name } = namespace;
      if (claimants(rules, namespace).length === 0 || claims.get(name) === "must") continue;
      claims.set(name, view.mayBeFrozen(name) ? "may" : "must");
    }
  }

  #source(): InputSource {
    return {
      run: (sink, { signal }) => {
        this.sourceSink = sink;
        return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
      },
    };
  }

  #countingClock(): Clock {
    const clock = this.#clock;
    const after: Clock["after"] = (ms, task) => {
      const cancel = clock.after(ms, () => {
        this.#timers.delete(cancel);
        task();
      });
      this.#timers.add(cancel);
      return () => {
        this.#timers.delete(cancel);
        cancel();
      };
    };
    return { now: () => clock.now(), random: clock.random, after };
  }
}

/** Until `isCounted`, the entry may be of earlier inputs. */
function mayBeInSync(view: Beliefs, entry: Entry, isCounted: boolean): boolean {
  const { rules } = view;
  const { namespace } = entry;
  const member = named(rules.members, entry.cluster) as Member;
  const isKnown = isCounted && named(rules.namespaces, namespace) && !view.mayBeFrozen(namespace);
  const objects = (isKnown && desiredOf(rules, namespace, member)?.objects) || [];
  const hasAll = (state: State): boolean =>
    Boolean(state && !state.terminating && shows(state, entry)) &&
    objects.every((wanted) =>
      view
        .objects(member, { ...wanted, namespace })
        .some((it) => isInSync(it, wanted, state?.uid ?? "")),
    );
  return view.copies(member, namespace).some(hasAll);
}
