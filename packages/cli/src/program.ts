import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import type { ExitStatus, Io } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";

/** Lists every command, but loads and defines only the one that `argv` names. */
export async function programFor(
  argv: readonly string[],
  io: Io,
  onExit: (status: ExitStatus) => void = () => {},
): Promise<Command> {
  const program = new Command("namespread")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.host.stdout.write(text),
      writeErr: (text) => io.host.stderr.write(text),
      // It is thrown too, and then printed like any other error.
      outputError: () => {},
    });
  const chosen = argv.find((word) => Object.hasOwn(COMMANDS, word));
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== chosen) continue;
    const module = await load();
    module.define(command);
    command.action(async () => onExit(await module.execute(command.opts(), io, command.args)));
  }
  return program;
}
