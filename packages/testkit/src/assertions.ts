import { AssertionError } from "node:assert";
import { checkShape, SETTINGS_SHAPE } from "#core";
import {
  plan,
  type Diagnostic,
  type Entry,
  type InputsLike,
  type ObjectEntry,
  type Settings,
} from "namespread";
import { SimulatedCluster } from "./simulated/cluster.ts";
import type { FleetPlacement, SimulatedFleet } from "./simulated/fleet.ts";
import type { SimulatedRequest } from "./simulated/request-log.ts";

const MAX_SHOWN = 20;
/** With these, a plan may be empty only because the inputs reach no cluster. */
const MISDIRECTED: readonly string[] = ["no-cluster", "unknown-cluster", "no-members"];

/** Each namespace is on exactly these clusters, in any order, and there is no other namespace. */
export function assertPlacement(
  fleet: Pick<SimulatedFleet, "placement">,
  expected: FleetPlacement,
): void {
  const found = new Map(Object.entries(fleet.placement()));
  const wanted = new Map(Object.entries(expected));
  const lines = [...new Set([...found.keys(), ...wanted.keys()])].sort().flatMap((namespace) => {
    const missing = without(wanted.get(namespace), found.get(namespace));
    const stray = without(found.get(namespace), wanted.get(namespace));
    return [
      ...(missing.length > 0 ? [`${namespace}: missing from ${some(missing).join(", ")}`] : []),
      ...(stray.length > 0 ? [`${namespace}: not expected on ${some(stray).join(", ")}`] : []),
    ];
  });
  failOn(lines, "The placement differs", assertPlacement);
}

/** No create, patch or delete was sent since the log was last cleared, not even a refused one. */
export function assertNoWrites(target: SimulatedFleet | SimulatedCluster): void {
  const unlogged = ("clusters" in target ? target.clusters : [target]).find(
    (cluster) => !cluster.logging || SimulatedCluster.serverOf(cluster).handler.missedWrites,
  );
  if (unlogged)
    throw new Error(`The log of ${unlogged.name} is or was off, so its writes are unknown`);
  failOn(target.writes.map(describeWrite), "Expected no writes, but there were", assertNoWrites);
}

/**
 * A plan for these inputs finds nothing left to do: every wanted copy and object is ready, and
 * every other one of ours is kept by a guard or on its way out. It bypasses the log and the faults.
 */
export function assertConverged(
  fleet: SimulatedFleet,
  inputs: InputsLike,
  settings: Settings = {},
): void {
  checkShape(settings, SETTINGS_SHAPE, "refuse");
  const states = fleet.clusters.map((cluster) => {
    const server = SimulatedCluster.serverOf(cluster);
    const listing = server.listing();
    const objects = server.contents.written();
    const names = settings.prune ? cluster.names() : [];
    const contents = new Map(names.map((name) => [name, cluster.objects(name)]));
    return [cluster.name, { ...listing, objects, contents }] as const;
  });
  const clusters = Object.fromEntries(states);
  const { entries, diagnostics } = plan(inputs, { ...settings, clusters, now: fleet.clock.now() });
  const lines = [
    ...diagnostics
      .filter(isFailure)
      .map(({ object, message }) => (object ? `${object}: ${message}` : message)),
    ...entries.filter(isUnsettled).map(describeEntry),
    ...entries.flatMap(describeUnsettledObjects),
  ];
  failOn(lines, "The fleet has not converged", assertConverged);
}

const isFailure = ({ severity, code }: Diagnostic): boolean =>
  severity === "error" || MISDIRECTED.includes(code);

const isUnsettled = ({ action, status }: Entry | ObjectEntry): boolean =>
  action !== "none" || !["ready", "kept", "done"].includes(status);

function describeEntry({
  namespace,
  cluster,
  action,
  status,
  reason,
  message,
  changes,
}: Entry): string {
  const shown = (value: unknown): string => JSON.stringify(value ?? null);
  const head = `${namespace} on ${cluster}: ${action === "none" ? status : `needs ${action}`} (${reason})`;
  if (action === "none") return `${head}. ${message}`;
  return [
    head,
    ...changes.map(({ key, from, to }) => `${key}: ${shown(from)} -> ${shown(to)}`),
  ].join("\n    ");
}

function describeUnsettledObjects({ namespace, cluster, objects = [] }: Entry): string[] {
  return objects.filter(isUnsettled).map(({ kind, name, action, status, reason }) => {
    const state = action === "none" ? status : `needs ${action}`;
    return `${kind} ${namespace}/${name} on ${cluster}: ${state} (${reason})`;
  });
}

function describeWrite(write: SimulatedRequest): string {
  const { cluster, operation, kind, namespace, name, sent, outcome } = write;
  const target = kind ? `${kind} ${namespace}/${name}` : name;
  const shown = sent && kind !== "Secret" ? ` ${JSON.stringify(sent)}` : "";
  return `${operation} ${target} on ${cluster}: ${outcome}${shown}`;
}

function without(names: readonly string[] = [], others: readonly string[] = []): string[] {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name));
}

function some(texts: readonly string[]): readonly string[] {
  if (texts.length <= MAX_SHOWN) return texts;
  return [...texts.slice(0, MAX_SHOWN), `and ${texts.length - MAX_SHOWN} more`];
}

function failOn(
  lines: readonly string[],
  title: string,
  stackStartFn: (...args: never[]) => void,
): void {
  if (lines.length === 0) return;
  throw new AssertionError({ message: [`${title}:`, ...some(lines)].join("\n  "), stackStartFn });
}
