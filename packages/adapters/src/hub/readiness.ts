/** What the status of each of our kinds says, given the engine's. */

import { addTo, listOf } from "#core";
import { describeDiagnostic, InputError, type Diagnostic } from "namespread";
import type { ClusterStatus, CopyCounts, EngineStatus } from "../engine/status.ts";
import { printable } from "../kubernetes/failures.ts";
import { deletionsOf } from "../operate/waits.ts";
import { CopySummary, FLEET } from "./copy-summaries.ts";
import { nameOf, type HubObject } from "./objects.ts";
import type { Readiness, StatusDetails } from "./status.ts";

const MAX_INVALID = 5;

/** Worst first. */
const UNREADY = [
  ["failed", "CopiesFailed"],
  ["conflict", "CopiesInConflict"],
  ["waiting", "CopiesWaiting"],
  ["pending", "CopiesPending"],
] as const;

const HUB_REASONS: Readonly<Record<string, string>> = {
  "hub-not-installed": "HubNotInstalled",
  "hub-uninstalling": "HubUninstalling",
  "hub-refilling": "HubRefilling",
  "hub-replaced": "HubReplaced",
};

const MEMBER_REASONS = {
  reading: "Reading",
  unreachable: "Unreachable",
  duplicate: "Duplicate",
  refused: "Refused",
};

type Invalid = NonNullable<StatusDetails["invalid"]>[number];

/** What a walk of the copies has found. */
export interface CopyFacts {
  readonly summaries: ReadonlyMap<string, CopySummary>;
  /** By policy, a member that it wants copies on and that is not connected. */
  readonly disconnected: ReadonlyMap<string, ClusterStatus>;
}

/** For every object, while the inputs are incomplete. */
export function whileIncomplete(cause: Error): Readiness {
  const code = cause instanceof InputError ? cause.diagnostics[0]?.code : undefined;
  return { reason: HUB_REASONS[code ?? ""] ?? "InputsUnreadable", message: cause.message };
}

/** Tells how each object is doing, from one snapshot of the engine. */
export class ReadinessReport {
  readonly #status: EngineStatus;
  readonly #facts: CopyFacts;
  readonly #secretProblems: ReadonlyMap<string, string>;
  readonly #members: ReadonlyMap<string, ClusterStatus>;
  readonly #policies: ReadonlyMap<string, CopyCounts>;
  /** By `Kind/name`. */
  readonly #invalid: ReadonlyMap<string, Invalid>;
  /** What an object says if some of its copies are frozen. Undefined while nothing is invalid. */
  readonly #frozen: Readiness | undefined;
  readonly #unknownClusters: ReadonlyMap<string | undefined, Diagnostic>;
  readonly #pendingPick: Diagnostic | undefined;
  readonly #noMembers: Diagnostic | undefined;

  constructor(status: EngineStatus, facts: CopyFacts, secretProblems: ReadonlyMap<string, string>) {
    const { clusters, policies, invalid, diagnostics } = status;
    this.#status = status;
    this.#facts = facts;
    this.#secretProblems = secretProblems;
    this.#members = new Map(clusters.map((cluster) => [cluster.cluster, cluster]));
    this.#policies = new Map(policies.map((each) => [each.policy, each]));
    this.#invalid = byObject(invalid);
    this.#frozen = invalid.length > 0 ? ofFrozen([...this.#invalid.values()]) : undefined;
    const unknown = diagnostics.filter(({ code }) => code === "unknown-cluster");
    this.#unknownClusters = new Map(unknown.map((diagnostic) => [diagnostic.object, diagnostic]));
    this.#pendingPick = diagnostics.find(({ code }) => code === "pick-pending");
    this.#noMembers = diagnostics.find(({ code }) => code === "no-members");
  }

  /** Undefined where the engine does not know the object yet. */
  of(object: HubObject): Readiness | undefined {
    const invalid = this.#invalid.get(nameOf(object));
    if (invalid) return { reason: "Invalid", message: invalid.message, invalid: [invalid] };
    const summary = this.#facts.summaries.get(nameOf(object));
    switch (object.kind) {
      case "NamespacePolicy":
        return this.#ofPolicy(object, summary);
      case "MemberCluster":
        return this.#ofMember(object, summary);
      case "OwnerSettings":
        return this.#ofFleet();
      default:
        return ofRule(summary);
    }
  }

  #ofPolicy(object: HubObject, summary: CopySummary | undefined): Readiness | undefined {
    const { name } = object.metadata;
    const counts = this.#policies.get(name);
    if (!counts) return undefined;
    const readiness = ofCopies(counts, summary);
    const pick = object.spec?.["pick"] ? this.#pendingPick : undefined;
    const advice = this.#noMembers ?? this.#unknownClusters.get(nameOf(object)) ?? pick;
    if (this.#frozen && hasFrozen(counts)) return { ...readiness, ...this.#frozen };
    if (!advice) return unlessDisconnected(readiness, this.#facts.disconnected.get(name));
    const reason = advice.code === "pick-pending" ? "PickPending" : "UnknownCluster";
    return { ...readiness, reason, message: advice.message };
  }

  #ofMember(
    { metadata: { name }, spec }: HubObject,
    summary: CopySummary | undefined,
  ): Readiness | undefined {
    const { secretRef } = (spec ?? {}) as { secretRef?: { name: string } };
    const secret = secretRef && this.#invalid.get(`Secret/${secretRef.name}`);
    if (secret) return { reason: "NoCredentials", message: describe(secret), invalid: [secret] };
    const member = this.#members.get(name);
    if (!member) return undefined;
    const { state, secretIsBroken, message = "It is being read." } = member;
    const readiness = ofCopies(member, summary);
    const secretProblem = this.#secretProblems.get(name);
    if (secretProblem || secretIsBroken) {
      return { ...readiness, reason: "NoCredentials", message: secretProblem ?? message };
    }
    if (state !== "connected") return { ...readiness, reason: MEMBER_REASONS[state], message };
    if (this.#frozen && hasFrozen(member)) return { ...readiness, ...this.#frozen };
    return readiness;
  }

  #ofFleet(): Readiness {
    const { reasons, clusters } = this.#status;
    const readiness = ofCopies(this.#status, this.#facts.summaries.get(FLEET));
    if (this.#frozen) return { ...readiness, ...this.#frozen };
    const overBudget = reasons["over-budget"];
    if (overBudget && readiness.reason === "Ready") {
      const message = `The deletion budget holds ${overBudget} unwanted copies. Check the inputs. If all should go, use \`prune NAME\` or set maxDeletions.`;
      return { ...readiness, reason: "DeletionsHeld", message };
    }
    return unlessDisconnected(
      readiness,
      clusters.find(({ state }) => state !== "connected"),
    );
  }
}

function ofCopies(counts: CopyCounts, summary = new CopySummary()): Readiness {
  const { done: _done, ...copies } = counts.copies;
  const [, reason = "Ready"] = UNREADY.find(([status]) => copies[status] > 0) ?? [];
  const { failures, waits } = summary;
  const rollout = [...waits.stages.keys()].sort().flatMap((stage) => waits.stages.get(stage) ?? []);
  return {
    reason,
    message: `${copies.ready} of ${copies.wanted} wanted copies are ready.`,
    copies,
    ...(failures.length > 0 && { failures }),
    ...(copies.kept > 0 && { deletions: deletionsField(counts, waits.nextDueAt) }),
    ...(rollout.length > 0 && { rollout }),
  };
}

function deletionsField(
  counts: CopyCounts,
  nextDueAt: string | undefined,
): StatusDetails["deletions"] {
  const { scheduled, held } = deletionsOf(counts);
  return {
    scheduled,
    held: counts.copies.kept - scheduled,
    ...(nextDueAt && { nextDueAt }),
    reasons: { ...Object.fromEntries(held), ...(scheduled > 0 && { "grace-period": scheduled }) },
  };
}

/** An invalid object holds back a write or a deletion. */
function hasFrozen({ reasons }: CopyCounts): boolean {
  return Boolean(reasons.frozen || reasons["inputs-incomplete"]);
}

/** An overlay or a baseline. */
function ofRule(summary: CopySummary | undefined): Readiness {
  const [first] = summary?.failures ?? [];
  if (!first) return { reason: "Ready", message: "It is valid, and in force." };
  return {
    reason: "ObjectsFailed",
    message: `${first.namespace} on ${first.cluster}: ${first.message}`,
  };
}

function unlessDisconnected(readiness: Readiness, member: ClusterStatus | undefined): Readiness {
  if (!member || readiness.reason !== "Ready") return readiness;
  const message = `The copies on ${member.cluster} cannot be checked: the cluster is ${member.state}.`;
  return { ...readiness, reason: "ClusterNotConnected", message };
}

function ofFrozen(invalid: readonly Invalid[]): Readiness {
  const message = `An invalid object freezes what it could affect. ${listOf(invalid.map(describe), 1)}`;
  return { reason: "InputsInvalid", message, invalid: invalid.slice(0, MAX_INVALID) };
}

/** By name, so that every engine shows the same ones. */
function byObject(errors: readonly Diagnostic[]): Map<string, Invalid> {
  const messages = new Map<string, string[]>();
  for (const { object = "", ...error } of errors)
    addTo(messages, object, describeDiagnostic(error));
  const names = [...messages.keys()].sort();
  return new Map(
    names.map((object) => [
      object,
      { object, message: printable(messages.get(object)?.join("; ") ?? "") },
    ]),
  );
}

function describe({ object, message }: Invalid): string {
  return `${object}: ${message}`;
}
