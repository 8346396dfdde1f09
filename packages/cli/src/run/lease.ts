/** The flags of leader election, and the Lease that they name. */

import type { Option } from "commander";
import type { ElectionOptions } from "namespread/adapters";
import { flagOf } from "../flag-names.ts";
import { flag, positiveDuration, type Flags } from "../flags.ts";
import { usageError } from "../options.ts";

export interface LeaseFlags extends Flags {
  readonly leaseDuration?: number;
  readonly renewDeadline?: number;
  readonly retryPeriod?: number;
  readonly election: boolean;
}

export interface LeaseChoice extends Omit<ElectionOptions, "client" | "leaseName"> {
  readonly context: string | undefined;
}

const TIMINGS = ["leaseDuration", "renewDeadline", "retryPeriod"] as const;

export const ELECTION: readonly Option[] = [
  flag(
    "--lease-duration <duration>",
    "how long others wait for a leader that has stopped renewing (default: 15s)",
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
    leaseDurationMs: flags.leaseDuration,
    renewDeadlineMs: flags.renewDeadline,
    retryPeriodMs: flags.retryPeriod,
  };
}
