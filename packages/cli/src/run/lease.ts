/** The flags of leader election, and which Lease they come to. */

import { DEFAULT_OWNER } from "#core";
import { InvalidArgumentError, type Option } from "commander";
import type { ElectionOptions } from "namespread/adapters";
import { createHash } from "node:crypto";
import { flagOf } from "../flag-names.ts";
import { flag, nonEmpty, positiveDuration, type Flags } from "../flags.ts";
import { usageError } from "../options.ts";

interface LeaseName {
  readonly namespace?: string;
  readonly name?: string;
}

export interface LeaseFlags extends Flags {
  readonly lease?: LeaseName;
  readonly leaseContext?: string;
  readonly leaseDuration?: number;
  readonly renewDeadline?: number;
  readonly retryPeriod?: number;
  readonly election: boolean;
}

export interface LeaseChoice extends Omit<ElectionOptions, "client"> {
  readonly context: string | undefined;
}

const TIMINGS = ["leaseDuration", "renewDeadline", "retryPeriod"] as const;

export const ELECTION: readonly Option[] = [
  flag(
    "--lease <[namespace/]name>",
    "the Lease that replicas share (default with --hub: in default, named for owner and shard)",
    leaseName,
  ),
  flag(
    "--lease-context <context>",
    "the Lease's cluster (default: the hub, or the pod's)",
    nonEmpty,
  ),
  flag(
    "--lease-duration <duration>",
    "the wait for a silent leader (default: 15s)",
    positiveDuration,
  ),
  flag(
    "--renew-deadline <duration>",
    "how long a leader writes without renewing (default: 2/3 of the duration)",
    positiveDuration,
  ),
  flag(
    "--retry-period <duration>",
    "between renewals (default: 1/5 of the deadline)",
    positiveDuration,
  ),
  flag("--no-election", "write without a Lease").conflicts(["lease", "leaseContext", ...TIMINGS]),
].map((option) => option.helpGroup("Leader election:"));

/** Undefined where there is no election. */
export function leaseOf(flags: LeaseFlags): LeaseChoice | undefined {
  const context = flags.leaseContext ?? flags.hub;
  if (!flags.election || (context === undefined && !flags.lease)) {
    const stray = TIMINGS.find((timing) => flags[timing] !== undefined);
    if (stray) throw usageError(`${flagOf(stray)} needs --hub or --lease.`);
    return undefined;
  }
  return {
    context,
    leaseNamespace: flags.lease?.namespace,
    leaseName: flags.lease?.name ?? derivedName(flags),
    leaseDurationMs: flags.leaseDuration,
    renewDeadlineMs: flags.renewDeadline,
    retryPeriodMs: flags.retryPeriod,
  };
}

function leaseName(text: string): LeaseName {
  const [, namespace, name] = /^(?:([^/]+)\/)?([^/]*)$/.exec(text) ?? [];
  if (namespace || name) return { namespace, name: name || undefined };
  throw new InvalidArgumentError("It must be NAME, NAMESPACE/NAME or NAMESPACE/.");
}

/** The same for replicas, in whatever order they list their globs, and different for each part. */
function derivedName({ owner = DEFAULT_OWNER, cluster = [], namespace = [] }: Flags): string {
  const readable = owner.toLowerCase().replaceAll(/[^a-z\d]+/g, "-");
  const shard = [cluster, namespace].map((globs) => [...new Set(globs)].sort());
  if (readable === owner && shard.flat().length === 0) return `namespread-${owner}`;
  const digest = createHash("sha256")
    .update(JSON.stringify([owner, shard]))
    .digest("hex");
  return `namespread-${readable}.${digest.slice(0, 10)}`;
}
