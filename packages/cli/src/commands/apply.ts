import type { Command } from "commander";
import type { ExitStatus, Io } from "../command.ts";
import { addFlags, flag, NAMESPACE, PLACEMENT, REPORTING, type Flags } from "../flags.ts";
import { online } from "../online.ts";
import { requireSource, usageError } from "../options.ts";
import { printReport } from "../output/report.ts";

export function define(command: Command): void {
  addFlags(command, PLACEMENT, NAMESPACE, [
    flag("--wait", "keep on while a copy is terminating, or awaits the tool that creates it"),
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
  const report = await online(flags, io, (fleet, inputs, options) =>
    fleet.apply(inputs, { ...options, wait: flags.wait }),
  );
  return printReport(report, flags, io, "done");
}
