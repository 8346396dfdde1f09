import type { Command } from "commander";
import type { ExitStatus, Io } from "../command.ts";
import { addFlags, BY_NAME, flag, NAMESPACE, type Flags } from "../flags.ts";
import { online } from "../online.ts";
import { usageError } from "../options.ts";
import { printReport } from "../output/report.ts";

interface ReleaseFlags extends Flags {
  readonly all?: true;
  readonly to?: string;
  readonly restore?: boolean;
}

export function define(command: Command): void {
  addFlags(command.argument("[namespace...]"), BY_NAME, NAMESPACE, [
    flag("--all", "every namespace of the owner"),
    flag("--to <owner>", "hand the namespaces over to this owner"),
    flag(
      "--restore",
      "also remove the labels and annotations that we wrote, and put back the old values",
    ).conflicts("to"),
  ]);
}

export async function execute(
  flags: ReleaseFlags,
  io: Io,
  names: readonly string[],
): Promise<ExitStatus> {
  const { all, to, restore, dryRun } = flags;
  if (all && names.length > 0) throw usageError("Name namespaces or give --all, not both.");
  if (!all && names.length === 0) throw usageError("Name the namespaces, or give --all.");
  const report = await online(flags, io, (fleet, members, options) =>
    fleet.release(all ? { all } : names, { ...options, members, to, restore, dryRun }),
  );
  return printReport(report, flags, io, dryRun ? "planned" : "done");
}
