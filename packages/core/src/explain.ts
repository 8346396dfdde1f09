import { describeOrigin, type Diagnostic } from "./diagnostics.ts";
import { inputsOf } from "./inputs-of.ts";
import { isClusterLocalKey } from "./kubernetes/keys.ts";
import type { InputsLike } from "./manifests/inputs-like.ts";
import {
  METADATA_FIELDS,
  type Member,
  type MetadataField,
  type ObjectKind,
  type Origin,
} from "./model.ts";
import { describePlacement } from "./placement/advice.ts";
import type { Claim, RefusalReason } from "./placement/claim.ts";
import type { CompiledPolicy } from "./placement/compiled-policy.ts";
import type { Placement, PlacementReason } from "./placement/placement.ts";
import { areRivals, mayClaim } from "./placement/placer.ts";
import { decidedFleet, type PlanOptions } from "./plan.ts";
import { reportOf, type Report } from "./report.ts";
import type { FleetState } from "./state/fleet-state.ts";
import { diagnosticsOf, entriesOfNamespace } from "./state/views.ts";
import { compareText, valueOf } from "./string-map.ts";

/** Why one namespace is where it is, beside the plan for its copies. */
export interface Explanation extends Report {
  readonly namespace: string;
  /** Where it is declared. */
  readonly origin?: Origin;
  readonly reason: PlacementReason | "undeclared";
  readonly message: string;
  readonly policies: readonly PolicyExplanation[];
  readonly clusters: readonly ClusterExplanation[];
}

/** What one policy has to do with the namespace. */
export interface PolicyExplanation {
  readonly origin: Origin;
  readonly outcome: "claims" | "uses" | "outranked" | "reserved" | "no-match";
  readonly message: string;
}

/** Why the namespace is wanted on one cluster, or why not. */
export interface ClusterExplanation {
  readonly cluster: string;
  readonly wanted: boolean;
  readonly reason: Explanation["reason"] | RefusalReason;
  readonly message: string;
  /** Where each label and annotation of a wanted copy comes from. */
  readonly keys: readonly KeyExplanation[];
  /** Which baseline gives each object of a wanted copy. */
  readonly objects: readonly ObjectExplanation[];
}

/** One object of a wanted copy, and where it comes from. */
export interface ObjectExplanation {
  readonly kind: ObjectKind;
  readonly name: string;
  readonly baseline: string;
  /** The baseline that lists it, or the object that is included. */
  readonly origin: Origin;
}

/** One label or annotation of a wanted copy, and where it comes from. */
export interface KeyExplanation {
  readonly field: MetadataField;
  readonly key: string;
  /** Null where it is not written: an overlay removed it, or it is cluster-local. */
  readonly value: string | null;
  readonly origin: Origin;
  readonly clusterLocal?: true;
}

const OUTCOMES: readonly PolicyExplanation["outcome"][] = [
  "claims",
  "uses",
  "outranked",
  "reserved",
  "no-match",
];

/** Why a namespace is on each cluster, or why not. Pure. */
export function explain(given: InputsLike, name: string, options: PlanOptions = {}): Explanation {
  const { inputs, state } = decidedFleet(inputsOf(given), options, name);
  return explanationOf(state, name, diagnosticsOf(state, inputs));
}

/** The same, from a fleet's state as it is. */
export function explanationOf(
  state: FleetState,
  name: string,
  all: readonly Diagnostic[],
): Explanation {
  const { placer } = state;
  const { config } = placer;
  const concerns = ({ namespace }: Diagnostic): boolean => (namespace ?? name) === name;
  const diagnostics = all.filter(concerns);
  const report = { namespace: name, ...reportOf(entriesOfNamespace(state, name), diagnostics) };
  const members = [...placer.roster.values()].filter((member) => config.actsOnCluster(member.name));
  const placement = state.desired.get(name)?.placement;
  if (!placement) {
    const why = { reason: "undeclared", message: "The inputs declare no such Namespace." } as const;
    const clusters = members.map(({ name }) => ({
      cluster: name,
      wanted: false,
      ...why,
      keys: [],
      objects: [],
    }));
    return { ...report, ...why, policies: [], clusters };
  }
  const message = describePlacement(placement, config);
  return {
    ...report,
    origin: placement.namespace.origin,
    reason: placement.reason,
    message,
    policies: explainPolicies(placer.policies, placement, config.reservation(name) !== undefined),
    clusters: members.map((member) => explainCluster(member, placement, message)),
  };
}

/** One line for each of the user's objects, however many policies it became. */
function explainPolicies(
  policies: readonly CompiledPolicy[],
  placement: Placement,
  reserved: boolean,
): PolicyExplanation[] {
  const byObject = new Map<string, PolicyExplanation>();
  const explained = policies
    .map((source) => ({ origin: source.policy.origin, ...outcomeOf(source, placement, reserved) }))
    .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  for (const explanation of explained) {
    const object = describeOrigin(explanation.origin);
    if (!byObject.has(object)) byObject.set(object, explanation);
  }
  return [...byObject.values()];
}

function outcomeOf(
  source: CompiledPolicy,
  { namespace, claims }: Placement,
  reserved: boolean,
): Omit<PolicyExplanation, "origin"> {
  const { priority, allowReserved, specificity, role } = source.policy;
  if (claims.some((claim) => claim.source === source)) {
    return { outcome: "claims", message: `It claims the namespace, at priority ${priority}.` };
  }
  const mismatch = source.namespaceMismatch(namespace);
  if (mismatch)
    return { outcome: "no-match", message: `It does not select the namespace: ${mismatch}.` };
  if (role === "withholds") {
    return {
      outcome: "uses",
      message: "It places nothing, but keeps the namespace from auto-propagation.",
    };
  }
  if (role === "uses" || (role === "awaits" && !reserved)) {
    return { outcome: "uses", message: "It places nothing, but keeps the namespace from pruning." };
  }
  if (!mayClaim(source.policy, namespace)) {
    const message = "It matches, but must name exactly a namespace that no Namespace declares.";
    return { outcome: "no-match", message };
  }
  if (reserved && !allowReserved.includes(namespace.name)) {
    return {
      outcome: "reserved",
      message: "It matches, but allowReserved does not list the name.",
    };
  }
  const winners = claims.map((claim) => claim.source.policy);
  const top = winners.find((it) => it.priority > priority && areRivals(it, source.policy));
  const rival = winners.find((it) => it.priority === priority && it.specificity !== undefined);
  const message =
    top || !rival
      ? `It matches, but its priority ${priority} is below ${top?.priority ?? "another policy's"}.`
      : `It matches, but only one may win, and ${rival.origin.name} ${rival.specificity === specificity ? "sorts first" : "has a more specific selector"}.`;
  return { outcome: "outranked", message };
}

function explainCluster(member: Member, placement: Placement, overall: string): ClusterExplanation {
  const { claims, reason } = placement;
  const cluster = member.name;
  const who = ({ source }: Claim): string => describeOrigin(source.policy.origin);
  const covering = claims.filter((claim) => claim.covers(member));
  if (covering.length > 0) {
    const says = (claim: Claim): string => {
      const taint = claim.source.untoleratedTaint(member);
      const despite = taint ? `; the taint ${taint.key} stops only new copies` : "";
      return `${who(claim)} ${claim.source.policy.pick ? "picks" : "selects"} it${despite}.`;
    };
    const message = reason === "claimed" ? covering.map(says).join(" ") : overall;
    return {
      cluster,
      wanted: true,
      reason,
      message,
      keys: explainKeys(member, placement),
      objects: explainObjects(member, placement),
    };
  }
  const refusals = claims.map((claim) => ({ claim, ...claim.refusal(member) }));
  const nearest = refusals.find((refusal) => refusal.reason !== "not-selected") ?? refusals[0];
  const said = refusals.map(({ claim, detail }) => `${who(claim)} leaves it out: ${detail}.`);
  const message = nearest ? said.join(" ") : overall;
  return {
    cluster,
    wanted: false,
    reason: nearest?.reason ?? reason,
    message,
    keys: [],
    objects: [],
  };
}

function explainKeys(member: Member, placement: Placement): KeyExplanation[] {
  const { namespace } = placement;
  const edited = { labels: new Map<string, Origin>(), annotations: new Map<string, Origin>() };
  const desired = placement.metadataOn(member, ({ origin }, field, key) =>
    edited[field].set(key, origin),
  );
  if ("blocked" in desired) return [];
  return METADATA_FIELDS.flatMap((field) => {
    const keys = new Set([...Object.keys(namespace[field]), ...edited[field].keys()]);
    return [...keys].sort(compareText).map((key): KeyExplanation => {
      const overlay = edited[field].get(key);
      const value = valueOf(desired[field], key) ?? null;
      const explained = { field, key, value, origin: overlay ?? namespace.origin };
      return !overlay && isClusterLocalKey(key) ? { ...explained, clusterLocal: true } : explained;
    });
  });
}

function explainObjects(member: Member, placement: Placement): ObjectExplanation[] {
  const objects = placement.wantedOn(member)?.objects ?? [];
  if ("blocked" in objects) return [];
  return objects.map(({ kind, name, baseline, origin }) => ({ kind, name, baseline, origin }));
}
