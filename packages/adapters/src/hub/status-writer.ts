import { isDeepStrictEqual } from "node:util";
import { configure } from "#core";
import { InputError } from "namespread";
import { sleep } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import type { SourceContext } from "../engine/source.ts";
import type { ClusterStatus, EngineStatus } from "../engine/status.ts";
import { pathSegment } from "../kubernetes/client.ts";
import { pathOf } from "./catalog.ts";
import { firstFailures } from "./failures.ts";
import type { Hub } from "./hub.ts";
import { nameOf, type HubObject } from "./objects.ts";
import {
  ofInvalid,
  ofMember,
  ofPolicy,
  ofStalled,
  statusFor,
  type Failure,
  type ObjectStatus,
  type Readiness,
} from "./status.ts";
import type { HubSync } from "./sync.ts";

const ROUND_MS = 1000;
const AFTER_FAILURE_MS = 10_000;
/** While no count moves, the troubled copies are walked only this often. */
const FAILURES_LAST_MS = 10_000;

type Judge = (object: HubObject) => Readiness | undefined;

/** What only a walk of the copies tells, and the counts that it is good for. */
interface Troubles {
  readonly counts: string;
  readonly until: number;
  readonly failures: ReadonlyMap<string, Failure[]>;
  /** By policy, a cluster that it wants copies on and that is not connected. */
  readonly away: ReadonlyMap<string, ClusterStatus>;
}

/** Keeps the status of the hub's policies and members, in rounds that are a second apart. */
export class StatusWriter {
  readonly #hub: Hub;
  readonly #sync: HubSync;
  readonly #context: SourceContext;
  readonly #speaksFor: (object: HubObject) => boolean;
  readonly #owner: string;
  /** By UID, the version at which we took an object's status from another owner. */
  readonly #taken = new Map<string, string>();
  readonly #rivals = new Set<string>();
  #troubles: Troubles = { counts: "", until: 0, failures: new Map(), away: new Map() };

  constructor(hub: Hub, sync: HubSync, context: SourceContext) {
    this.#hub = hub;
    this.#sync = sync;
    this.#context = context;
    const { only = {} } = context.engine;
    const { actsOnCluster, owner } = configure({ only, owner: context.engine.owner });
    this.#owner = owner;
    // An engine that counts only a part of an object's copies would contradict the other parts.
    this.#speaksFor = ({ kind, metadata }) =>
      !only.namespaces &&
      kind !== "NamespaceOverlay" &&
      (kind === "MemberCluster" ? actsOnCluster(metadata.name) : !only.clusters);
  }

  /** Until the context's signal aborts. */
  async run(): Promise<void> {
    const { clock, signal, logger } = this.#context;
    let lastCause: string | undefined;
    while (!signal.aborted) {
      const cause = await this.#round().catch((error: unknown) => ClusterError.from(error).message);
      if (cause && cause !== lastCause && !signal.aborted) {
        logger.warn("A status could not be written", { hub: this.#hub.name, cause });
      }
      lastCause = cause;
      await sleep(clock, cause ? AFTER_FAILURE_MS : ROUND_MS, signal).catch(() => {});
    }
  }

  /** Returns why the hub refused a status, if it did. */
  async #round(): Promise<string | undefined> {
    const { engine, clock } = this.#context;
    const sync = this.#sync;
    // Taken in one tick, so that the counts are those of these generations.
    const { failure } = sync;
    const { rules: sent, isComplete } = sync.sent;
    const hubAnswers =
      failure instanceof ClusterError ? failure.kind === "denied" : failure !== undefined;
    const mayWrite = (): boolean => sync.sent.isComplete === isComplete && engine.mayWrite();
    if (!(isComplete || hubAnswers) || !mayWrite()) return undefined;
    const judge = failure ? judgeStalled(failure) : await this.#judge(engine.status());
    let refusal: string | undefined;
    for (const { collection, statuses, objects } of sync.rules) {
      for (const [key, { uid, version, status }] of statuses) {
        const object = (isComplete ? sent : objects)?.get(key);
        if (object?.metadata.uid !== uid || !this.#speaksFor(object)) continue;
        const current = status as ObjectStatus | undefined;
        const readiness = judge(object);
        if (!readiness || this.#yields(object, current?.owner, version)) continue;
        const next = {
          owner: this.#owner,
          ...statusFor(readiness, object.metadata.generation, current, clock.now()),
        };
        if (isDeepStrictEqual(next, current)) continue;
        if (!mayWrite()) return refusal;
        const path = `${pathOf(collection, object.apiVersion)}/${pathSegment(object.metadata.name)}`;
        const outcome = await this.#write(path, version, next);
        if (typeof outcome === "string") refusal = outcome;
        else if (outcome && current?.owner && current.owner !== this.#owner) {
          this.#taken.set(uid, version);
        }
      }
    }
    return refusal;
  }

  /** Another owner's status is replaced once, since that owner may be gone. If not, it keeps it. */
  #yields(object: HubObject, owner: string | undefined, version: string): boolean {
    const takenAt = this.#taken.get(object.metadata.uid);
    if (!owner || owner === this.#owner || takenAt === undefined) return false;
    // The same version means only that the watch has yet to bring our write.
    if (takenAt !== version && !this.#rivals.has(owner)) {
      this.#rivals.add(owner);
      const fields = { hub: this.#hub.name, owner, object: nameOf(object) };
      this.#context.logger.warn("Another owner writes status on this hub, and keeps it", fields);
    }
    return true;
  }

  /** Whether it was written, or why the hub finds it invalid. */
  async #write(path: string, version: string, status: ObjectStatus): Promise<boolean | string> {
    const body = {
      metadata: { resourceVersion: version },
      status: { copies: null, failures: null, ...status },
    };
    const { client, signal } = this.#hub;
    const query = { fieldManager: "namespread" };
    try {
      await client.request({ method: "PATCH", path: `${path}/status`, query, body, signal });
      return true;
    } catch (error) {
      const { kind, message } = ClusterError.from(error);
      if (kind === "invalid") return message;
      // An object that has moved on is judged again in the next round.
      if (kind !== "conflict" && kind !== "not-found") throw error;
      return false;
    }
  }

  async #judge(status: EngineStatus): Promise<Judge> {
    if (status.inputError) return judgeStalled(status.inputError);
    if (!status.counted) return () => undefined;
    const { secretProblems } = this.#sync;
    const { failures, away } = await this.#findTroubles(status);
    const judge = judgeCounted(status, secretProblems, away);
    return (object) => {
      const readiness = judge(object);
      return readiness && { ...readiness, failures: failures.get(nameOf(object)) };
    };
  }

  async #findTroubles({ clusters, policies }: EngineStatus): Promise<Troubles> {
    const { clock, engine } = this.#context;
    const now = clock.now();
    const counts = JSON.stringify([clusters, policies]);
    if (counts === this.#troubles.counts && now < this.#troubles.until) return this.#troubles;
    const away = new Map<string, ClusterStatus>();
    // One with no ready copy misleads no policy.
    for (const each of clusters.filter((it) => it.state !== "connected" && it.copies.ready > 0)) {
      for (const policy of engine.policiesOn(each.cluster)) away.set(policy, each);
    }
    const failures = await firstFailures(this.#context);
    return (this.#troubles = { counts, until: now + FAILURES_LAST_MS, failures, away });
  }
}

function judgeStalled(cause: Error): Judge {
  const errors = cause instanceof InputError ? cause.diagnostics : [];
  return (object) => {
    const own = errors.filter((diagnostic) => diagnostic.object === nameOf(object));
    return own.length > 0 ? ofInvalid(own) : ofStalled(cause);
  };
}

function judgeCounted(
  { clusters, policies, diagnostics }: EngineStatus,
  secretProblems: ReadonlyMap<string, string>,
  away: Troubles["away"],
): Judge {
  const members = new Map(clusters.map((cluster) => [cluster.cluster, cluster]));
  const counts = new Map(policies.map(({ policy, copies }) => [policy, copies]));
  const unknown = diagnostics.filter(({ code }) => code === "unknown-cluster");
  const advice = new Map(unknown.map((diagnostic) => [diagnostic.object, diagnostic]));
  const pendingPick = diagnostics.find(({ code }) => code === "pick-pending");
  const noMembers = diagnostics.find(({ code }) => code === "no-members");
  return (object) => {
    const { kind, metadata, spec } = object;
    const member = kind === "MemberCluster" && members.get(metadata.name);
    if (member) return ofMember(member, secretProblems.get(metadata.name));
    const copies = kind === "NamespacePolicy" && counts.get(metadata.name);
    if (!copies) return undefined;
    const pick = spec?.["pick"] ? pendingPick : undefined;
    return ofPolicy(
      copies,
      noMembers ?? advice.get(nameOf(object)) ?? pick,
      away.get(metadata.name),
    );
  };
}
