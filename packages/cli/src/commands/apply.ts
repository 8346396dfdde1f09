import { configure, resolveSettings } from "#core";
import type { Command } from "commander";
import type { Inputs } from "namespread";
import type { ExitStatus, Io } from "../command.ts";
import { addFlags, flag, NAMESPACE, PLACEMENT, REPORTING, type Flags } from "../flags.ts";
import { online } from "../online.ts";
import { requireSource, usageError } from "../options.ts";
import { printReport } from "../output/report.ts";

export function define(command: Command): void {
  addFlags(command, PLACEMENT, NAMESPACE, [
    flag("--wait", "wait for a rollout, a terminating copy, or the tool that creates one"),
    flag("--offline", "refused, with the command that takes it").hideHelp(),
    flag("--dry-run [mode]", "refused, with the command that does it").hideHelp(),
    ...REPORTING,
  ]);
}

export async function execute(flags: Flags, io: Io): Promise<ExitStatus> {
  if (flags.offline) throw usageError("apply writes to the clusters. Use `plan --offline`.");
  if (flags.dryRun !== undefined) {
    throw usageError("apply has no --dry-run. Use `plan`, or `plan --server` to ask the servers.");
  }
  requireSource(flags);
  const report = await online(
    flags,
    io,
    (fleet, inputs, options) => fleet.apply(inputs, { ...options, wait: flags.wait }),
    (inputs) => rolloutMs(inputs, flags),
  );
  return printReport(report, flags, io, "done");
}

function rolloutMs(inputs: Inputs, { owner }: Flags): number {
  const { stages } = configure(resolveSettings(inputs, { owner }).settings);
  return stages.reduce((sum, { waitMs }) => sum + waitMs, 0);
}
