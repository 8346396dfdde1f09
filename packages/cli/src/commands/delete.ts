import type { Command } from "commander";
import type { ExitStatus, Io } from "../command.ts";
import { addFlags, BY_NAME, flag, IGNORE_CONTENTS, type Flags } from "../flags.ts";
import { online } from "../online.ts";
import { printReport } from "../output/report.ts";

interface DeleteFlags extends Flags {
  readonly adopted?: boolean;
}

export function define(command: Command): void {
  addFlags(command.argument("<namespace...>"), BY_NAME, IGNORE_CONTENTS, [
    flag("--adopted", "delete adopted copies too"),
    flag("--wait", "wait until every copy is gone"),
  ]);
}

export async function execute(
  flags: DeleteFlags,
  io: Io,
  names: readonly string[],
): Promise<ExitStatus> {
  const { adopted, dryRun, wait } = flags;
  const report = await online(flags, io, (fleet, members, options) =>
    fleet.remove(names, { ...options, members, adopted, dryRun, wait }),
  );
  return printReport(report, flags, io, dryRun ? "planned" : "done");
}
