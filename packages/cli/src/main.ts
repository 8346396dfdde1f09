import { CommanderError } from "commander";
import { EXIT, type ExitStatus, type Host, type Io } from "./command.ts";
import { Output } from "./output/output.ts";
import { programFor } from "./program.ts";

/** Runs one command line, and resolves with its exit status once all output is written. */
export async function main(words: readonly string[], host: Host): Promise<ExitStatus> {
  // kubectl takes `-o=json`, where commander would keep the `=` as part of the value.
  const argv = words.flatMap((word) => /^(-[fko])=(.*)$/s.exec(word)?.slice(1) ?? word);
  const io: Io = {
    host,
    out: new Output(host.stdout, host.env),
    err: new Output(host.stderr, host.env),
  };
  try {
    if (words[0] === "__complete") {
      const { complete } = await import("./complete.ts");
      return await complete(words.slice(1), io);
    }
    let status: ExitStatus = EXIT.done;
    const program = await programFor(argv, io, (result) => (status = result));
    await program.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
    const { reportFailure } = await import("./failure.ts");
    return reportFailure(error, argv, io);
  }
}
