import type { Command } from "commander";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import { diagnosticWithFlags } from "../flag-names.ts";
import { addFlags, flag, MEMBERS, NAMESPACE, reporting, SOURCE, type Flags } from "../flags.ts";
import { online } from "../online.ts";
import { diagnosticLines } from "../output/diagnostics.ts";
import { inventoryLines } from "../output/inventory.ts";
import { jsonOf } from "../output/json.ts";
import { limitsFor } from "../output/lists.ts";

export function define(command: Command): void {
  addFlags(command.argument("[namespace...]"), SOURCE, MEMBERS, NAMESPACE, [
    flag("--owner <name>", "list only this owner's namespaces (default: every owner's)"),
    ...reporting("table", "json"),
  ]);
}

export async function execute(flags: Flags, io: Io, names: readonly string[]): Promise<ExitStatus> {
  const inventory = await online(flags, io, (fleet, members, options) =>
    fleet.get(names, { ...options, members }),
  );
  const diagnostics = inventory.diagnostics.map(diagnosticWithFlags);
  if (flags.output === "json") {
    await io.out.write(jsonOf({ copies: inventory.copies, diagnostics }));
  } else {
    await io.out.print(inventoryLines(inventory.copies, limitsFor(flags)));
    await io.err.print(diagnosticLines(diagnostics));
  }
  return inventory.ok ? EXIT.done : EXIT.trouble;
}
