import type { Command } from "commander";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import { diagnosticWithFlags } from "../flag-names.ts";
import {
  addFlags,
  EXCLUDE,
  MEMBERS,
  NAMESPACE,
  OWNER,
  SOURCE,
  TIMEOUT,
  type Flags,
} from "../flags.ts";
import { online } from "../online.ts";
import { diagnosticLines } from "../output/diagnostics.ts";
import { MANIFEST_FORMAT, printManifests } from "../output/manifests.ts";

export function define(command: Command): void {
  addFlags(command, SOURCE, MEMBERS, OWNER, EXCLUDE, NAMESPACE, TIMEOUT, MANIFEST_FORMAT);
}

export async function execute(flags: Flags, io: Io): Promise<ExitStatus> {
  const { ok, manifests, diagnostics } = await online(flags, io, (fleet, members, options) =>
    fleet.import({ ...options, members }),
  );
  await printManifests(manifests, flags, io.out);
  await io.err.print(diagnosticLines(diagnostics.map(diagnosticWithFlags)));
  return ok ? EXIT.done : EXIT.trouble;
}
