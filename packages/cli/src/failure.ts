/** Turns what a command throws into diagnostics and an exit status. */

import { CommanderError } from "commander";
import { formatMarkdown, InputError, type Diagnostic } from "namespread";
import { parseArgs } from "node:util";
import { EXIT, type ExitStatus, type Io } from "./command.ts";
import { diagnosticWithFlags } from "./flag-names.ts";
import { Stopped } from "./interrupt.ts";
import { diagnosticLines } from "./output/diagnostics.ts";
import { jsonOf } from "./output/json.ts";

export async function reportFailure(
  error: unknown,
  argv: readonly string[],
  { out, err }: Io,
): Promise<ExitStatus> {
  const invalid = error instanceof InputError || error instanceof CommanderError;
  const { output, filename } = flagsIn(argv);
  const diagnostics = diagnosticsOf(error, filename !== undefined).map(diagnosticWithFlags);
  const asJson = output === "json";
  if (asJson) await out.write(jsonOf({ entries: [], diagnostics })).catch(() => {});
  if (output === "markdown") {
    // The pull request's comment then says why there is no plan, and so does the job's log.
    await out.write([formatMarkdown({ ok: false, entries: [], diagnostics })]).catch(() => {});
  }
  if (!asJson || out.hasFailed) await err.print(diagnosticLines(diagnostics));
  return invalid ? EXIT.invalid : EXIT.trouble;
}

function diagnosticsOf(error: unknown, namesFiles: boolean): readonly Diagnostic[] {
  if (error instanceof InputError) return error.diagnostics;
  if (error instanceof Stopped) return [error.diagnostic];
  if (error instanceof CommanderError) {
    const message =
      error.code === "commander.help"
        ? "Name a command."
        : error.message.replace(/^error: /, "").replaceAll("\n", " ");
    const remedy =
      namesFiles && error.code === "commander.excessArguments"
        ? " -f takes one path: repeat it for each file, or name their folder."
        : "";
    return [{ severity: "error", code: "usage", message: message + remedy }];
  }
  const message = error instanceof Error ? error.message : String(error);
  return [{ severity: "error", code: "command-failed", message }];
}

/** Parses the words again, since parsing may have failed before it came to the flag. */
function flagsIn(argv: readonly string[]): Readonly<Record<string, unknown>> {
  const options = {
    output: { type: "string", short: "o" },
    filename: { type: "string", short: "f" },
  } as const;
  return parseArgs({ args: [...argv], options, strict: false }).values;
}
