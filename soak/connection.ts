import { ClusterError } from "namespread/adapters";
import type { SimulatedCluster } from "namespread/testkit";
import { Beliefs } from "./invariants/fleet-view.ts";
import { checkByValidInputs, type Check } from "./invariants/freezes.ts";
import type { LimitMeter } from "./invariants/limits.ts";
import type { Scene } from "./invariants/scene.ts";
import { violationOf, type Violation } from "./invariants/violation.ts";
import { Knowledge } from "./knowledge.ts";
import { isFrozen, named } from "./oracle/rules.ts";
import { isHub } from "./oracle/view.ts";
import { keyOf, type Id } from "./truth.ts";

export type Trace = (line: string) => void;

/** The engine that a connection belongs to. */
export interface Caller extends Scene {
  readonly meter: LimitMeter;
  readonly paused: boolean;
  readonly trace: Trace | undefined;
  readonly report: (violation: Violation | undefined) => void;
  /** It has listed the cluster that a member reaches now. */
  listed(member: string, knowledge: Knowledge): void;
  /** It has sent a write that is no dry run. */
  wrote(): void;
}

export interface Write<Result> {
  readonly operation: keyof typeof INVARIANT_OF;
  readonly id: Id;
  readonly signal: AbortSignal | undefined;
  readonly check: Check;
  readonly send: (cluster: SimulatedCluster, knowledge: Knowledge) => Promise<Result>;
}

const INVARIANT_OF = { create: 2, patch: 3, delete: 1 } as const;

/** One adapter's way to a cluster. Once its member is rerouted, it fails until the next list. */
export class Connection {
  readonly #caller: Caller;
  readonly #member: string;
  #knowledge: Knowledge;
  #isIdentified = false;

  constructor(caller: Caller, member: string) {
    this.#caller = caller;
    this.#member = member;
    this.#knowledge = this.#knowledgeOfRoute();
  }

  /** The cluster for a request, and the record of what the engine has been shown of it. */
  reach(): [SimulatedCluster, Knowledge] {
    const { cluster } = this.#knowledge;
    if (cluster !== this.#caller.routeOf(this.#member)) {
      throw new ClusterError("unavailable", "the connection was reset");
    }
    return [this.#caller.truth.fleet.cluster(cluster), this.#knowledge];
  }

  /** A request whose answer tells which cluster this is. */
  async identify<Result>(request: string, send: Write<Result>["send"]): Promise<Result> {
    const knowledge = this.#knowledgeOfRoute();
    const cluster = this.#caller.truth.fleet.cluster(knowledge.cluster);
    const result = await this.#metered(request, () => send(cluster, knowledge));
    this.#isIdentified = true;
    if (request === "list") this.#caller.listed(this.#member, (this.#knowledge = knowledge));
    return result;
  }

  async call<Result>(verb: string, id: Id, send: Write<Result>["send"]): Promise<Result> {
    const { troubled } = this.#knowledge;
    const key = keyOf(id);
    try {
      const result = await this.#metered(`${verb} ${key}`, async () => send(...this.reach()));
      troubled.delete(key);
      return result;
    } catch (error) {
      troubled.add(key);
      throw error;
    }
  }

  /** Judges a write, and sends it. */
  async write<Result extends { version: string } | void>(write: Write<Result>): Promise<Result> {
    const { operation, id, signal, send } = write;
    const caller = this.#caller;
    const knowledge = this.#knowledge;
    const key = keyOf(id);
    signal?.throwIfAborted();
    this.#report(`${operation} ${key}`, this.#judge(write));
    this.#report(
      `${operation} ${key}`,
      violationOf(5, caller.meter.write(this.#member, this.#now)),
    );
    caller.wrote();
    try {
      const result = await this.call(operation, id, (...to) => abandonable(send(...to), signal));
      if (result) knowledge.answered(id, Number(result.version));
      knowledge.placed(key);
      return result;
    } catch (error) {
      const kind = error instanceof ClusterError && error.kind;
      if (kind === "unavailable" || kind === "conflict") knowledge.uncertain.set(key, operation);
      if (kind !== "unavailable") knowledge.placed(key);
      throw error;
    }
  }

  #judge({ operation, id, check }: Write<unknown>): Violation | undefined {
    const caller = this.#caller;
    const view = new Beliefs(caller);
    const wrong = (detail: string) => violationOf(INVARIANT_OF[operation], detail);
    const member = named(caller.rules.members, this.#member);
    if (!member) return wrong("it is no member");
    if (caller.paused || member.paused) return wrong("writes are paused");
    if (!this.#isIdentified || this.#knowledge !== caller.knowledgeOf(member.name)) {
      return wrong("the connection's cluster has not been identified");
    }
    const unread = view.unread.surely.get(member.name);
    // An invalid member counts as unread, but drift on it is still repaired.
    if (unread && unread !== "invalid") return wrong(`the member is ${unread}`);
    if (isHub(view, member)) return wrong("it is the hub");
    if (this.#knowledge.uncertain.get(keyOf(id)) === operation) {
      return wrong("it is replayed without a fresh read");
    }
    const name = typeof id === "string" ? id : id.namespace;
    if (operation !== "delete") return checkByValidInputs(view, member, name, check);
    const isHeld = isFrozen(caller.rules, { name }, member.name) && typeof id !== "string";
    return isHeld ? wrong("it is frozen") : check(view, member);
  }

  async #metered<Result>(request: string, send: () => Promise<Result>): Promise<Result> {
    const { meter, trace } = this.#caller;
    const member = this.#member;
    this.#report(request, violationOf(5, meter.begin(member, this.#now)));
    trace?.(`${member} > ${request}`);
    try {
      const result = await send();
      trace?.(`${member} < ${request}`);
      return result;
    } catch (error) {
      trace?.(`${member} < ${request}: ${String(error)}`);
      if (error instanceof ClusterError && error.retryAfterMs) {
        meter.throttled(member, this.#now, error.retryAfterMs);
      }
      throw error;
    } finally {
      meter.end(member);
    }
  }

  #report(request: string, violation: Violation | undefined): void {
    const detail = `${request} on ${this.#member}: ${violation?.detail}`;
    this.#caller.report(violation && { ...violation, detail });
  }

  #knowledgeOfRoute(): Knowledge {
    const route = this.#caller.routeOf(this.#member);
    const known = this.#caller.knowledgeOf(this.#member);
    return known.cluster === route ? known : new Knowledge(route, this.#caller.truth);
  }

  get #now(): number {
    return this.#caller.truth.fleet.clock.now();
  }
}

/** An abort frees the caller, but a write that is on the wire may still land, even after a crash. */
function abandonable<Result>(sent: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    void sent.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
