/** Pure planning: the same state and steps as a live run, over clusters that the caller describes. */

import { hasEmptySource, inputsOf } from "./inputs-of.ts";
import type { RecentlyDeleted } from "./lifecycle/budget.ts";
import { checkedContents } from "./lifecycle/contents-check.ts";
import type { Contents } from "./lifecycle/emptiness.ts";
import { OBJECT_KIND_NAMES } from "./baselines/kinds.ts";
import type { InputsLike } from "./manifests/inputs-like.ts";
import { allMembers, namedMember } from "./members.ts";
import type { Inputs } from "./model.ts";
import type { Observed, ObservedObject } from "./observed.ts";
import { resolveSettings } from "./owner-settings.ts";
import type { PlacementReason } from "./placement/placement.ts";
import { Placer } from "./placement/placer.ts";
import { reportOf, type Report } from "./report.ts";
import { configure, type Settings } from "./settings.ts";
import type { ClusterRecords } from "./state/cluster-records.ts";
import { newHistories } from "./state/deletion-history.ts";
import { FleetState } from "./state/fleet-state.ts";
import { diagnosticsOf, entriesOf } from "./state/views.ts";
import { valueOf } from "./string-map.ts";
import { asSentence } from "./words.ts";

/** What was read of one cluster, or why it could not be. */
export type ClusterState =
  | {
      readonly clusterId?: string;
      readonly items: readonly Observed[];
      /** The objects of the kinds that baselines manage. Default: there are none. */
      readonly objects?: readonly ObservedObject[];
      /** What is in its namespaces, for those whose contents were listed. */
      readonly contents?: ReadonlyMap<string, Contents>;
    }
  | { readonly failure: string };

/** The settings, and what a pure function cannot find out by itself. */
export interface PlanOptions extends Settings {
  /**
   * What is on each cluster. A name that the inputs do not declare is a member too, and a member
   * that is left out is unread. Without it, every declared member counts as empty.
   */
  readonly clusters?: Readonly<Record<string, ClusterState>>;
  /** Milliseconds since the epoch, for grace periods, waits and expiry. Without it, none has run out. */
  readonly now?: number;
  /** What counts against the deletion budget already. Default: nothing. */
  readonly recentlyDeleted?: RecentlyDeleted;
}

/** Where one namespace is wanted. */
export interface Placed {
  readonly namespace: string;
  readonly reason: PlacementReason;
  /** The policies that claim it. */
  readonly policies: readonly string[];
  readonly clusters: readonly string[];
}

const NOT_READ: ClusterState = { failure: "It was not read" };
const EMPTY: ClusterState = { items: [] };

/** Which clusters each declared namespace belongs on, in the order of the inputs. Pure. */
export function place(given: InputsLike, options: PlanOptions = {}): Placed[] {
  const { inputs, state } = describedFleet(inputsOf(given), options);
  return inputs.namespaces.map((namespace) => {
    const placement = state.placer.place(namespace, state.desired.copiesOf(namespace.name));
    const clusters = placement.clusters().map(({ name }) => name);
    const { reason, policies } = placement;
    return { namespace: namespace.name, reason, policies, clusters };
  });
}

/** What would be done to each copy that is wanted or ours. Pure. */
export function plan(given: InputsLike, options: PlanOptions = {}): Report {
  const { inputs, state } = decidedFleet(inputsOf(given), options);
  return reportOf([...entriesOf(state)], diagnosticsOf(state, inputs));
}

/** A fleet's state, and the inputs with every member and with what the settings have to say. */
export interface DescribedFleet {
  readonly inputs: Inputs;
  readonly state: FleetState;
}

/** With every copy decided. With `name`, only that namespace is reported on. */
export function decidedFleet(given: Inputs, options: PlanOptions, name?: string): DescribedFleet {
  const { inputs, state } = describedFleet(given, options, name);
  state.declare(new Map(relevantNamespaces(inputs, state).map((it) => [it.name, it])));
  while (state.hasWork) state.work();
  return { inputs, state };
}

/** Namespaces that a run does not act on matter only to a deletion budget. */
export function relevantNamespaces(
  { namespaces }: Inputs,
  state: FleetState,
): Inputs["namespaces"] {
  const { config, baselines } = state.placer;
  const needsAll = config.prune || baselines.length > 0;
  return needsAll
    ? namespaces
    : namespaces.filter(({ name }) => state.scope.includesNamespace(name, state));
}

/** With the rules and what is on the clusters, and no namespace declared yet. */
export function describedFleet(given: Inputs, options: PlanOptions, name?: string): DescribedFleet {
  const { clusters, now = 0, recentlyDeleted } = options;
  const { settings, diagnostics } = resolveSettings(given, options);
  const members = allMembers(given, Object.keys(clusters ?? {}).map(namedMember));
  const inputs = { ...given, members, diagnostics: [...given.diagnostics, ...diagnostics] };
  const config = configure(settings);
  const history = newHistories();
  const state = new FleetState({
    config,
    operation: { type: "apply" },
    names: name === undefined ? undefined : [name],
    mode: { writes: "report", offline: true },
    time: () => ({ wall: now, monotonic: 0 }),
    history,
  });
  state.setRules(new Placer(inputs, config), members, inputs.hubId);
  state.setInputsComplete(!hasEmptySource(inputs));
  for (const cluster of state.members.values()) {
    const described = clusters ? (valueOf(clusters, cluster.name) ?? NOT_READ) : EMPTY;
    if ("failure" in described) cluster.failure = asSentence(described.failure);
    else load(state, cluster, described);
    for (const deleted of recentlyDeleted?.(cluster.name).keys() ?? [])
      history.copies.add(cluster.name, deleted, 0);
    state.sweep(cluster);
  }
  for (const deleted of recentlyDeleted?.().keys() ?? []) history.copies.add(undefined, deleted, 0);
  state.reviewMembers();
  return { inputs, state };
}

function load(
  state: FleetState,
  cluster: ClusterRecords,
  described: Exclude<ClusterState, { failure: string }>,
): void {
  state.identify(cluster, described.clusterId);
  for (const item of described.items) state.observe(cluster, item.name, item);
  for (const object of described.objects ?? []) cluster.setObject(object, object);
  for (const kind of OBJECT_KIND_NAMES) cluster.kinds.set(kind, true);
  for (const [name, found] of described.contents ?? []) {
    cluster
      .get(name)
      ?.note({ contents: checkedContents(state.situationOf(cluster, name), found, 0) });
  }
  cluster.isRead = true;
}
