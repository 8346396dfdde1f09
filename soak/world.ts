import type { InputSink } from "namespread/adapters";
import { simulateFleet, VirtualClock, type SimulatedFleet } from "namespread/testkit";
import type { Trace } from "./connection.ts";
import { CLUSTERS, type History, type InputMove, type Move, type Step } from "./history.ts";
import { ChangeLog } from "./invariants/changes.ts";
import { workLeft } from "./invariants/convergence.ts";
import { EntryLog } from "./invariants/entries.ts";
import { KeyLog } from "./invariants/keys.ts";
import type { WriteLogs } from "./invariants/scene.ts";
import { violationOf, type Violation } from "./invariants/violation.ts";
import { meddle } from "./outsiders.ts";
import { Process, type Surroundings } from "./process.ts";
import { Source } from "./sources.ts";
import { keyOf, Truth } from "./truth.ts";

const MINUTE = 60_000;
/** For the longest late watch, the longest reconnection, and all writes at the lowest rate. */
const CATCH_UP_MS = 2 * MINUTE;
/** The longest wait of a refused write, a contested copy, or a second contents check. */
const BACK_OFF_MS = 5 * MINUTE;
/** For the waits of all stages, and for the objects of all copies at the lowest rate. */
const DELIVERY_MS = 3 * MINUTE;

export interface Observers {
  readonly trace?: Trace;
  /** Receives each kind of event that a history has, once. */
  readonly onEvent?: (event: string) => void;
}

/** Plays a history to its end, and returns the first violation. */
export async function play(
  history: History,
  observers?: Observers,
): Promise<Violation | undefined> {
  const world = new World(history, observers?.trace);
  await world.playSteps();
  if (!world.violation) await world.settle();
  await world.process?.stop(false);
  for (const event of world.events) observers?.onEvent?.(event);
  return world.violation;
}

/** A simulated fleet, the inputs as their authors have them, and the engine that runs now. */
export class World implements Surroundings {
  readonly history: History;
  readonly clock: VirtualClock;
  readonly fleet: SimulatedFleet;
  readonly truth: Truth;
  readonly logs: WriteLogs;
  readonly trace: Trace | undefined;
  readonly events = new Set<string>();
  process: Process | undefined;
  violation: Violation | undefined;
  readonly #host: Source;
  readonly #source: Source | undefined;
  readonly #lifts: (() => void)[] = [];
  #routes: Readonly<Record<string, string>> = {};

  constructor(history: History, trace?: Trace) {
    const { seed, inputs, source, settings } = history;
    const clock = (this.clock = new VirtualClock({ seed, start: 0 }));
    const fleet = (this.fleet = simulateFleet(CLUSTERS, { clock, seed, log: false, history: 12 }));
    const truth = (this.truth = new Truth(fleet));
    this.history = history;
    this.logs = { keys: new KeyLog(truth), entries: new EntryLog(truth), changes: new ChangeLog() };
    this.#host = new Source(inputs, fleet, { isHost: true, hub: settings.hub });
    this.#source = source && new Source(source, fleet, { isHost: false });
    this.trace = trace && ((line) => trace(`${(clock.now() / 1000).toFixed(3)} ${line}`));
    if (!trace) return;
    fleet.onWrite((write) => {
      const { cluster, by, operation, after } = write;
      const key = keyOf(write.kind ? write : write.name);
      this.trace?.(`${cluster} took ${by} ${operation} ${key}: version ${after?.version}`);
    });
  }

  readonly report = (violation: Violation | undefined): void => {
    if (violation) this.trace?.(`VIOLATION ${violation.detail}`);
    this.violation ??= violation;
  };

  readonly count = (event: string): void => void this.events.add(event);

  readonly routeOf = (member: string): string => this.#routes[member] ?? member;

  async playSteps(): Promise<void> {
    for (const step of this.history.steps) if (!this.violation) await this.step(step);
  }

  async step({ thenMs, orWrite, ...move }: Step): Promise<void> {
    this.trace?.(JSON.stringify(move));
    await this.#make(move);
    if (thenMs === undefined) return;
    await (orWrite ? this.#nextWrite(thenMs) : this.clock.advance(thenMs));
    this.process?.audit();
  }

  /** Ends every fault, and checks invariant 4. Invalid objects and wrong routes stay. */
  async settle(): Promise<void> {
    if (!this.process) await this.step({ do: "restart" });
    for (const move of ["heal", "resume", "fix"] as const) await this.step({ do: move });
    if (this.#source) await this.step({ do: "fix", bySource: true });
    const { clock } = this;
    const process = this.process as Process;
    const { settings, stages, baselines } = process.rules;
    await clock.advance(CATCH_UP_MS);
    if (isBackingOff(process)) await clock.advance(BACK_OFF_MS);
    if (stages.length > 0 || baselines.length > 0) await clock.advance(DELIVERY_MS);
    this.report(violationOf(4, workLeft(process)));
    const hasObjects = this.truth.objectIds.size > 0;
    if (settings.prune || hasObjects) await clock.advance(BACK_OFF_MS + CATCH_UP_MS);
    this.report(violationOf(4, workLeft(process, process.deletionsSent)));
    process.audit();
    const { writes } = process;
    await clock.advance(BACK_OFF_MS + MINUTE);
    this.report(violationOf(4, process.writes > writes && "the writes do not stop"));
  }

  #make(move: Move): Promise<void> | void {
    const { process } = this;
    switch (move.do) {
      case "fault":
        return void this.#lifts.push(this.#reach(move.cluster).inject(move.fault));
      case "rival":
        return void this.#lifts.push(this.#reach(move.cluster).addRival(move.rival));
      case "heal":
        return this.#lifts.splice(0).forEach((lift) => lift());
      case "reroute":
        return this.#reroute(move.routes);
      case "pause":
      case "resume":
        if (process) process.paused = move.do === "pause";
        return process?.engine[move.do]();
      case "crash":
      case "restart":
        return this.#restart(move.do === "crash");
      default:
        return "cluster" in move ? meddle(this, move) : this.#edit(move as InputMove);
    }
  }

  #nextWrite(limitMs: number): Promise<void> {
    const landed = new Promise<void>((resolve) => {
      const end = (): void => {
        for (const cancel of cancels) cancel();
        resolve();
      };
      const cancels = [this.clock.after(limitMs, end), this.fleet.onWrite(end)];
    });
    return this.clock.run(landed);
  }

  #reach(cluster: string | undefined): Pick<SimulatedFleet, "inject" | "addRival"> {
    return cluster ? this.fleet.cluster(cluster) : this.fleet;
  }

  #reroute(routes: Readonly<Record<string, string>>): void {
    const moved = CLUSTERS.filter((member) => this.routeOf(member) !== (routes[member] ?? member));
    for (const member of moved) {
      this.process?.reconnecting.add(member);
      const lift = this.fleet.cluster(this.routeOf(member)).inject({ type: "drop-watch" });
      lift();
    }
    this.#routes = routes;
  }

  async #restart(abruptly: boolean): Promise<void> {
    await this.process?.stop(abruptly);
    const process = (this.process = new Process(this));
    await process.engine.start();
    this.#passOn([
      ...this.#host.connect(process.engine),
      ...(this.#source?.connect(process.sourceSink as InputSink) ?? []),
    ]);
  }

  #edit(move: InputMove): void {
    this.#passOn(((move.bySource && this.#source) || this.#host).make(move));
  }

  /** The engine takes a change at the end of its tick, and the oracle right behind it. */
  #passOn(answers: readonly Promise<void>[]): void {
    const { process } = this;
    if (!process) return;
    for (const answer of answers) answer.catch((error) => process.output("an error", error));
    const sources = this.#source ? [this.#host, this.#source] : [this.#host];
    queueMicrotask(() => {
      process.complete = sources.every(({ isComplete }) => isComplete);
      const sets = sources.map(({ committed }) => committed);
      if (!sets.every((set) => set !== undefined)) return this.count("a source has yet to speak");
      process.accepted(sets.flat());
      if (process.rules.invalid.some(({ invalid }) => !invalid)) this.count("two sources differ");
    });
  }
}

function isBackingOff({ engine }: Process): boolean {
  return [...engine.problems()]
    .flatMap((entry) => [entry, ...(entry.objects ?? [])])
    .some(({ reason }) => reason === "denied" || reason === "contested");
}
