/** Each call of a `Fleet`, as a task for the one reconcile loop and a report of its outcome. */

import {
  conditionsOf,
  diagnosticsOf,
  handOverAdvice,
  hasEmptySource,
  leave,
  memberDiagnostics,
  placementDiagnostics,
  relevantNamespaces,
  releaseAllAdvice,
  reportOf,
  withOutcome,
  type DeclaredNamespace,
  type FleetState,
  type Operation,
  type Placer,
  type RunMode,
} from "#core";
import type { Diagnostic, Entry, Reason, Report } from "namespread";
import type {
  ApplyOptions,
  EnsureOptions,
  PruneOptions,
  ReleaseOptions,
  RemoveOptions,
} from "./options.ts";
import { run, type Call, type Outcome, type Task } from "./run.ts";

const AWAITED: readonly Reason[] = [
  "terminating",
  "awaiting-creation",
  "objects-waiting",
  "rollout-waiting",
  "pod-security",
];

const EVERY_MEMBER: Task["members"] = () => () => true;

/** The members that a run acts on, and all of them where one can depend on another. */
export function neededMembers({ needsWholeFleet, config }: Placer): (name: string) => boolean {
  return needsWholeFleet ? () => true : config.actsOnCluster;
}

/** `plan`, `plan --server`, `apply` and `explain`. */
export function converge(
  call: Call,
  task: Pick<Task, "writes" | "names" | "waitFor" | "patienceMs">,
): Promise<Outcome> {
  const namespaces: Task["namespaces"] = (state) => relevantNamespaces(call.inputs, state);
  return run(call, { ...task, operation: { type: "apply" }, namespaces, members: neededMembers });
}

export async function apply(
  call: Call,
  writes: RunMode["writes"],
  { wait, patienceMs }: ApplyOptions,
): Promise<Report> {
  const outcome = await converge(call, { writes, waitFor: wait ? AWAITED : undefined, patienceMs });
  return reportOf(entriesOf(outcome, writes), diagnosticsOf(outcome.state, call.inputs));
}

export async function ensure(
  call: Call,
  namespace: DeclaredNamespace,
  options: EnsureOptions,
): Promise<Report> {
  const { replace = false, dryRun, wait, patienceMs } = options;
  const { name } = namespace;
  const writes = dryRun ? "report" : "real";
  let selected: ReadonlySet<string> = new Set();
  const outcome = await run(call, {
    operation: { type: "ensure", replace },
    writes,
    names: [name],
    isSelfContained: true,
    namespaces: () => [namespace],
    // Clusters that no policy selects matter only for the copies that a replacement leaves behind.
    members(placer) {
      selected = placer.candidatesFor(namespace);
      return (cluster) => replace || selected.has(cluster);
    },
    waitFor: wait && !dryRun ? AWAITED : undefined,
    patienceMs,
  });
  const entries = entriesOf(outcome, writes);
  const diagnostics = [
    ...call.inputs.diagnostics.filter(({ code }) => code.startsWith("setting")),
    ...memberDiagnostics(outcome.state).map((it): Diagnostic =>
      selected.has(it.cluster ?? "") ? it : { ...it, severity: "warning" },
    ),
    ...placementDiagnostics(outcome.state, [name]),
  ];
  if (entries.some(({ status }) => status !== "kept" && status !== "done"))
    return reportOf(entries, diagnostics);
  const message = `The namespace ${name} is wanted on no cluster.`;
  return reportOf(entries, [
    { severity: "error", code: "not-placed", namespace: name, message },
    ...diagnostics,
  ]);
}

export async function prune(
  call: Call,
  names: readonly string[] | undefined,
  options: PruneOptions,
): Promise<Report> {
  const { namespaces, diagnostics } = call.inputs;
  const hasInputs = namespaces.length > 0 || hasEmptySource(call.inputs);
  const operation: Operation = names ? { type: "prune" } : { type: "prune-expired", hasInputs };
  const report = await deleting(
    call,
    { operation, names, namespaces: () => namespaces, members: EVERY_MEMBER },
    options,
  );
  const found = new Set(report.entries.map(({ namespace }) => namespace));
  const wanted = (names ?? []).filter((name) => !found.has(name)).map(nothingToPrune);
  const all = reportOf([...report.entries], [...diagnostics, ...report.diagnostics, ...wanted]);
  // A preview that a guard keeps is no failure of the job that cleans up after all of them.
  return names ? failingIfKept(all) : all;
}

export async function remove(
  call: Call,
  names: readonly string[],
  options: RemoveOptions,
): Promise<Report> {
  const operation = { type: "remove", adopted: options.adopted ?? false } as const;
  const namespaces = (): DeclaredNamespace[] =>
    call.inputs.namespaces.filter(({ name }) => names.includes(name));
  return failingIfKept(
    await deleting(call, { operation, names, namespaces, isSelfContained: true }, options),
  );
}

export async function release(
  call: Call,
  names: readonly string[] | undefined,
  options: ReleaseOptions,
): Promise<Report> {
  const { to, restore = false, dryRun } = options;
  const writes = dryRun ? "report" : "real";
  const outcome = await run(call, {
    operation: { type: "release", to, restore },
    writes,
    names,
    isSelfContained: true,
  });
  const entries = entriesOf(outcome, writes);
  return reportOf(entries, [
    ...memberDiagnostics(outcome.state),
    ...(names ? [] : releaseAllAdvice(outcome.state, entries)),
    ...(to === undefined ? [] : handOverAdvice(entries)),
  ]);
}

/** For `get` and `import`. */
export async function read(call: Call, names?: readonly string[]): Promise<FleetState> {
  return (
    await run(call, { operation: { type: "read" }, writes: "report", names, isSelfContained: true })
  ).state;
}

/** What a guard keeps is no trouble to `apply`, but here it is what the caller asked us to delete. */
export function failingIfKept(report: Report): Report {
  return { ...report, ok: report.ok && report.entries.every(({ status }) => status !== "kept") };
}

async function deleting(
  call: Call,
  task: Omit<Task, "writes">,
  { dryRun, wait }: PruneOptions,
): Promise<Report> {
  const writes = dryRun ? "report" : "real";
  const waits = wait && !dryRun;
  const outcome = await run(call, { ...task, writes, waitFor: waits ? ["deleting"] : undefined });
  const { state } = outcome;
  const entries = entriesOf(outcome, writes).map((entry) => {
    const cluster = state.members.get(entry.cluster);
    const remains = waits && cluster?.get(entry.namespace)?.status?.reason === "deleting";
    const observed = remains ? cluster.observed(entry.namespace) : undefined;
    return observed
      ? withOutcome(entry, leave("still-deleting", cluster?.failure ?? conditionsOf(observed)))
      : entry;
  });
  return reportOf(entries, memberDiagnostics(state));
}

function entriesOf({ state, writes: log }: Outcome, writes: RunMode["writes"]): Entry[] {
  return log.entries(state, writes === "real");
}

function nothingToPrune(namespace: string): Diagnostic {
  const message = `No member has a copy of ${namespace} that is ours and unwanted. To delete a wanted one, take it out of the inputs first.`;
  return { severity: "warning", code: "nothing-to-prune", namespace, message };
}
