import { SETTINGS_SHAPE, type ShapeOf } from "#core";
import type { Entry, InputsLike, Settings } from "namespread";
import type { Clock } from "../clock.ts";
import type { MemberOptions } from "../connections.ts";
import type { Limits } from "../queue/fleet-queue.ts";
import type { ClusterHealth } from "../reconcile/cluster-worker.ts";

/** `done` and `total` count the writes; `total` grows as clusters are read. */
export type ProgressEvent =
  | ({ readonly type: "cluster" } & ClusterHealth)
  | { readonly type: "copy"; readonly entry: Entry; readonly done: number; readonly total: number };

/** The settings, the members and the limits of a `Fleet`. */
export interface FleetOptions extends Settings, MemberOptions, Limits {
  readonly clock?: Clock;
}

/** The settings here replace the fleet's own for one call. */
export interface RunOptions extends Settings {
  /** Stops the call, which still resolves with what became of each copy. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: ProgressEvent) => void;
}

/** For `Fleet.apply`. */
export interface ApplyOptions extends RunOptions {
  /** Keeps on, until `signal` aborts, while a copy is terminating or awaits another tool or a stage. */
  readonly wait?: boolean;
  /** How long auto-propagation waits for a silent member before that is reported. Default: until it fails. */
  readonly patienceMs?: number;
}

/** For `Fleet.ensure`. */
export interface EnsureOptions extends ApplyOptions {
  /** Makes the namespace exactly as given: drops other keys and objects, and reports the copies left behind. */
  readonly replace?: boolean;
  /** Reads and decides, and writes nothing. */
  readonly dryRun?: boolean;
  /** Sets or extends its expiry to this long from now, such as `72h`. */
  readonly expiresIn?: string;
}

/** For `Fleet.plan`. */
export interface PreviewOptions extends RunOptions {
  /** Sends the writes as dry runs, and reports the servers' refusals and warnings. */
  readonly server?: boolean;
}

/** For `Fleet.import` and `Fleet.get`. */
export interface ImportOptions extends RunOptions {
  /** Inputs that declare members. Of the rest, only `remove` heeds their caution. */
  readonly members?: InputsLike;
}

/** For `Fleet.prune`. */
export interface PruneOptions extends RunOptions {
  /** Reads and decides, and writes nothing. */
  readonly dryRun?: boolean;
  /** Keeps on, until `signal` aborts, while a copy is still terminating. */
  readonly wait?: boolean;
}

/** For `Fleet.remove`. */
export interface RemoveOptions extends PruneOptions, ImportOptions {
  /** Deletes adopted copies too. */
  readonly adopted?: boolean;
}

/** For `Fleet.release`. */
export interface ReleaseOptions extends ImportOptions {
  /** Reads and decides, and writes nothing. */
  readonly dryRun?: boolean;
  /** The owner that takes the marks over. Without it, they are taken off. */
  readonly to?: string;
  /** Also takes our labels and annotations off, and puts back the values that they displaced. */
  readonly restore?: boolean;
}

export const FLEET_SHAPE: ShapeOf<FleetOptions> = {
  ...SETTINGS_SHAPE,
  kubeconfig: ["string", "object"],
  contexts: ["list"],
  adapters: ["object", "function"],
  requestTimeoutMs: ["number"],
  allowExec: ["list"],
  qps: ["number"],
  concurrency: ["number"],
  fleetConcurrency: ["number"],
  clock: ["object"],
};

const flag = ["boolean"] as const;
const run: ShapeOf<RunOptions> = {
  ...SETTINGS_SHAPE,
  signal: ["object"],
  onProgress: ["function"],
};
const withMembers: ShapeOf<ImportOptions> = { ...run, members: ["object"] };

const apply: ShapeOf<ApplyOptions> = { ...run, wait: flag, patienceMs: ["number"] };
const prune: ShapeOf<PruneOptions> = { ...run, dryRun: flag, wait: flag };

export const CALL_SHAPES = {
  explain: run,
  import: withMembers,
  plan: { ...run, server: flag } satisfies ShapeOf<PreviewOptions>,
  apply,
  ensure: {
    ...apply,
    replace: flag,
    dryRun: flag,
    expiresIn: ["string"],
  } satisfies ShapeOf<EnsureOptions>,
  prune,
  remove: { ...prune, ...withMembers, adopted: flag } satisfies ShapeOf<RemoveOptions>,
  release: {
    ...withMembers,
    dryRun: flag,
    to: ["string"],
    restore: flag,
  } satisfies ShapeOf<ReleaseOptions>,
};

/** The fleet's settings under a call's. A scope of namespaces leaves that of clusters in force. */
export function settingsOf(fleet: Settings, call: Settings = {}): Settings {
  const options = Object.entries({ ...given(fleet), ...given(call) });
  const settings = Object.fromEntries(
    options.filter(([key]) => Object.hasOwn(SETTINGS_SHAPE, key)),
  );
  return { ...settings, only: { ...fleet.only, ...given(call.only ?? {}) } };
}

function given<Options extends object>(options: Options): Partial<Options> {
  return Object.fromEntries(
    Object.entries(options).filter(([, value]) => value !== undefined),
  ) as Partial<Options>;
}
