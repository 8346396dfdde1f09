import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { rmSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { summarize, type Figure } from "./harness/figure.ts";
import { isolated } from "./harness/isolate.ts";
import { describeMachine } from "./harness/machine.ts";
import { describeProfiles } from "./harness/profile.ts";
import type { Run, Suite } from "./harness/run.ts";
import { formatTable } from "./harness/table.ts";
import { timed } from "./harness/timed.ts";
import { SUITES } from "./suites.ts";

interface Flags {
  readonly runs: number;
  readonly scale: number;
  readonly variant?: string;
  readonly profile?: boolean;
  readonly json?: boolean;
}

const ROWS = SUITES.flatMap(({ rows }) => rows);
const PROFILES = resolve(".cache/profiles");

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

const command = new Command("pnpm bench")
  .description("Measures the built package beside its baselines. Only a wrong result fails.")
  .addArgument(new Argument("[rows...]", "default: all").choices(ROWS))
  .addOption(new Option("--runs <n>", "repeats").env("RUNS").argParser(positive).default(3))
  .addOption(
    new Option("--scale <n>", "multiplies sizes").env("SCALE").argParser(positive).default(1),
  )
  .option("--variant <name>", "only the lines that begin with this name, such as rich")
  .option("--profile", "save CPU profiles of the product, and print their hottest functions")
  .option("--json", "print every sample, in place of the table")
  .parse();
const flags = command.opts<Flags>();
const wanted = command.args.length > 0 ? command.args : ROWS;
const suites = SUITES.filter(({ rows }) => rows.some((row) => wanted.includes(row)));

const scratch = await mkdtemp(join(tmpdir(), "namespread-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Each run has a process of its own, so that none inherits a heap, a cache or a server. */
async function runOnce({ module, measure, rows }: Suite, index: number): Promise<Figure[]> {
  const run: Run = {
    index,
    rows: rows.filter((row) => wanted.includes(row)),
    scale: flags.scale,
    variant: flags.variant,
    folder: await mkdtemp(join(scratch, "run-")),
    profiles: flags.profile ? PROFILES : undefined,
  };
  const { result, ms } = await timed(() => isolated({ module }, measure, run));
  console.error(
    `${run.rows.join(", ")}: run ${index + 1} of ${flags.runs} took ${Math.round(ms / 1000)} s`,
  );
  return result.filter(({ row }) => wanted.includes(row));
}

if (flags.profile) await rm(PROFILES, { recursive: true, force: true });
const figures: Figure[] = [];
const failures: string[] = [];
for (const suite of suites) {
  try {
    const found: Figure[] = [];
    for (let index = 0; index < flags.runs; index++) found.push(...(await runOnce(suite, index)));
    if (found.length === 0) throw new Error(`It has no variant "${flags.variant}".`);
    figures.push(...found);
    // The whole takes minutes, and may be cut short.
    if (suite !== suites.at(-1)) console.error(`${formatTable(summarize(found))}\n`);
  } catch (error) {
    failures.push(`${suite.rows.join(", ")} FAILED: ${(error as Error).message}`);
  }
}

const lines = summarize(figures);
const machine = await describeMachine(suites.some(({ realServers }) => realServers));
const method = `${flags.runs === 1 ? "One run" : `Medians of ${flags.runs} runs`} at scale ${flags.scale}${flags.profile ? ", under the profiler" : ""}.`;
if (flags.profile) console.error(await describeProfiles(PROFILES));
if (flags.json) console.log(JSON.stringify({ machine, method, lines, failures }));
else console.log([formatTable(lines), `${method} ${machine}`, ...failures].join("\n\n"));
process.exitCode = failures.length > 0 ? 1 : 0;
