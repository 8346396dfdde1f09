import type { Command } from "commander";
import { explain, type Explanation } from "namespread";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import { messageWithFlags, reportWithFlags } from "../flag-names.ts";
import { addFlags, OFFLINE, PLACEMENT, reporting, type Flags } from "../flags.ts";
import { offline } from "../offline.ts";
import { online } from "../online.ts";
import { requireSource } from "../options.ts";
import { explanationLines } from "../output/explanation.ts";
import { jsonOf } from "../output/json.ts";
import { limitsFor } from "../output/lists.ts";

export function define(command: Command): void {
  addFlags(command.argument("<namespace>"), PLACEMENT, OFFLINE, reporting("table", "json"));
}

export async function execute(
  flags: Flags,
  io: Io,
  [name]: readonly [string],
): Promise<ExitStatus> {
  requireSource(flags);
  const explanation = explanationWithFlags(await explanationOf(name, flags, io));
  // JSON has no `ok` for any command: the exit status says it.
  if (flags.output === "json") await io.out.write(jsonOf({ ...explanation, ok: undefined }));
  else await io.out.print(explanationLines(explanation, limitsFor(flags)));
  const unread = explanation.diagnostics.some(({ code }) => code === "cluster-unread");
  return unread ? EXIT.trouble : EXIT.done;
}

async function explanationOf(name: string, flags: Flags, io: Io): Promise<Explanation> {
  if (!flags.offline) {
    return online(flags, io, (fleet, inputs, options) => fleet.explain(inputs, name, options));
  }
  const [inputs, options] = await offline(flags, io);
  return explain(inputs, name, options);
}

function explanationWithFlags(explanation: Explanation): Explanation {
  const clusters = explanation.clusters.map(messageWithFlags);
  return { ...reportWithFlags(messageWithFlags(explanation)), clusters };
}
