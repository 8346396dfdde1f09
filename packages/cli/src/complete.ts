/**
 * Answers the scripts that `completion` prints. They pass the words typed so far, the last of them
 * unfinished, and get either the line `:files` or a line for each candidate: its text, a tab and
 * its description.
 */

import { escapeControls } from "#core";
import type { Command, Option } from "commander";
import { EXIT, type ExitStatus, type Io } from "./command.ts";
import { programFor } from "./program.ts";

interface Candidate {
  readonly text: string;
  readonly description?: string;
}

type Answer = readonly Candidate[] | "files";

export async function complete(words: readonly string[], io: Io): Promise<ExitStatus> {
  const [before, current] = [words.slice(0, -1), words.at(-1) ?? ""];
  const program = await programFor(before, io);
  const command = program.commands.find((one) => one.name() === before[0]) ?? program;
  const answer = await answerFor(command, before, current);
  const lines =
    answer === "files"
      ? [":files"]
      : answer
          .filter(({ text }) => text.startsWith(current))
          .map(({ text, description = "" }) => `${escapeControls(text)}\t${description}`);
  await io.out.write(lines.map((line) => `${line}\n`));
  return EXIT.done;
}

async function answerFor(
  command: Command,
  before: readonly string[],
  current: string,
): Promise<Answer> {
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const [, attachedTo] = /^(-[\w-]+)=/.exec(current) ?? [];
  const name = attachedTo ?? before.at(-1);
  const option = options.find(
    (one) => one.required && name && [one.long, one.short].includes(name),
  );
  if (option) {
    const values = await valuesOf(option, before);
    // What stays of the word: the flag, and the earlier items of a list.
    const [kept = ""] = /^.*,|^-[\w-]+=/.exec(current) ?? [];
    return values === "files" ? values : values.map((value) => ({ text: kept + value }));
  }
  if (current.startsWith("-")) {
    return options.map(({ long = "", description }) => ({ text: long, description }));
  }
  const choices = command.registeredArguments[0]?.argChoices ?? [];
  return [
    ...help
      .visibleCommands(command)
      .map((one) => ({ text: one.name(), description: one.description() })),
    ...choices.map((text) => ({ text })),
  ];
}

/** A flag's placeholder tells what kind of value it takes. */
async function valuesOf(
  { flags, argChoices = [] }: Option,
  before: readonly string[],
): Promise<readonly string[] | "files"> {
  if (/<(path|file|dir)>/.test(flags)) return "files";
  if (!flags.includes("context")) return argChoices;
  const words = before.flatMap((word) => /^(--kubeconfig)=(.*)$/.exec(word)?.slice(1) ?? word);
  const file = words.find((_, index) => words[index - 1] === "--kubeconfig");
  const { loadKubeconfig } = await import("namespread/adapters");
  return (await loadKubeconfig(file)).contexts;
}
