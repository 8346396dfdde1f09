import type { Command } from "commander";
import type { ExitStatus, Io } from "../command.ts";
import {
  addFlags,
  AUTO_PROPAGATION,
  BY_NAME,
  flag,
  IGNORE_CONTENTS,
  LEASE,
  NAMESPACE,
  type Flags,
} from "../flags.ts";
import { online } from "../online.ts";
import { requireSource, usageError } from "../options.ts";
import { printReport } from "../output/report.ts";

interface PruneFlags extends Flags {
  readonly expired?: true;
}

export function define(command: Command): void {
  command.argument("[namespace...]");
  addFlags(command, BY_NAME, NAMESPACE, AUTO_PROPAGATION, IGNORE_CONTENTS, LEASE, [
    flag("--expired", "delete every copy that has expired; this needs no manifests"),
    flag("--wait", "wait until the deleted copies are gone"),
  ]);
}

export async function execute(
  flags: PruneFlags,
  io: Io,
  names: readonly string[],
): Promise<ExitStatus> {
  const { expired, dryRun, wait } = flags;
  if (expired && names.length > 0) throw usageError("Name namespaces or give --expired, not both.");
  if (!expired && names.length === 0) throw usageError("Name the namespaces, or give --expired.");
  if (!expired) requireSource(flags);
  const report = await online(flags, io, (fleet, inputs, options) =>
    fleet.prune(inputs, expired ? { expired } : names, { ...options, dryRun, wait }),
  );
  return printReport(report, flags, io, dryRun ? "planned" : "done");
}
