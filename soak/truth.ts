import type { ObjectId, Observed, ObservedObject } from "namespread";
import type { AcceptedWrite, SimulatedFleet, SimulatedRequest } from "namespread/testkit";

/** A namespace, by its name, or an object. */
export type Id = string | ObjectId;

export type StateOf<Of extends Id> = (Of extends string ? Observed : ObservedObject) | undefined;

/** A state, with the version at which it began. Each kind counts its own versions. */
interface Moment<Of extends Id> {
  readonly version: number;
  readonly state: StateOf<Of>;
}

type Landing = (before: StateOf<Id>, after: StateOf<Id>) => void;

export const keyOf = (id: Id): string =>
  typeof id === "string" ? id : `${id.kind} ${id.namespace}/${id.name}`;

/** All that was ever on the clusters, whatever the engine saw of it. */
export class Truth {
  readonly fleet: SimulatedFleet;
  /** Every namespace and object that was ever written, by anybody. */
  readonly names = new Set<string>();
  readonly objectIds = new Map<string, ObjectId>();
  /** The UIDs that came of our own creates, or of restoring such a copy in its own place. */
  readonly created = new Set<string>();
  /** Each `name@cluster` that somebody else has written, or written in. */
  readonly touched = new Set<string>();
  readonly #timelines = new Map<string, Moment<Id>[]>();
  readonly #landings = new WeakMap<object, Landing[]>();
  #request: SimulatedRequest | undefined;

  constructor(fleet: SimulatedFleet) {
    this.fleet = fleet;
    fleet.inject({ type: "before-write", run: (request) => void (this.#request = request) });
    fleet.onWrite((write) => this.#record(write));
  }

  now<Of extends Id>(clusterName: string, id: Of): StateOf<Of> {
    const cluster = this.fleet.cluster(clusterName);
    return (typeof id === "string" ? cluster.namespace(id) : cluster.object(id)) as StateOf<Of>;
  }

  /** The state at `version`, and each one since. */
  since<Of extends Id>(cluster: string, id: Of, version: number): Moment<Of>[] {
    // A deletion finishes without a write.
    const timeline = this.#extend(cluster, id, this.now(cluster, id)) as Moment<Of>[];
    return timeline.slice(timeline.findLastIndex((moment) => moment.version <= version));
  }

  at<Of extends Id>(cluster: string, id: Of, version: string | undefined): StateOf<Of> {
    return this.since(cluster, id, Number(version))[0]?.state;
  }

  /** A write is known by its labels, and a deletion by its preconditions. It may never land. */
  whenLands(write: object, landing: Landing): void {
    this.#landings.set(write, [...(this.#landings.get(write) ?? []), landing]);
  }

  #record(write: AcceptedWrite): void {
    const { cluster, name, before, after, by, operation } = write;
    const id = write.kind ? { kind: write.kind, namespace: write.namespace, name } : name;
    if (typeof id === "string") this.names.add(id);
    else this.objectIds.set(keyOf(id), id);
    this.#extend(cluster, id, before);
    this.#extend(cluster, id, after);
    if (by !== "adapter") return void this.touched.add(`${write.namespace ?? name}@${cluster}`);
    if (after && operation === "create") this.created.add(after.uid);
    const { sent, seen } = this.#request as SimulatedRequest;
    for (const landing of this.#landings.get(sent?.labels ?? seen ?? {}) ?? []) {
      landing(before, after);
    }
  }

  #extend(cluster: string, id: Id, state: StateOf<Id>): Moment<Id>[] {
    const key = `${keyOf(id)}@${cluster}`;
    let timeline = this.#timelines.get(key);
    if (!timeline) this.#timelines.set(key, (timeline = [{ version: 0, state: undefined }]));
    const last = timeline.at(-1) as Moment<Id>;
    if (last.state !== state) {
      timeline.push({ version: state ? Number(state.version) : last.version + 0.5, state });
    }
    return timeline;
  }
}
