/** `pnpm soak`. docs/soak.md lists its variables. */

import { readFile } from "node:fs/promises";
import { generate } from "./generate.ts";
import { formatHistory, type History } from "./history.ts";
import { describeViolation } from "./invariants/violation.ts";
import { shrink } from "./shrink.ts";
import { play } from "./world.ts";

const PROGRESS_SEEDS = 1000;

function wholeNumber(variable: string): number | undefined {
  const text = process.env[variable];
  if (text === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  console.error(`${variable} must be a whole number, 1 or more, and not ${JSON.stringify(text)}.`);
  process.exit(2);
}

async function readHistory(path: string): Promise<History> {
  try {
    const history = JSON.parse(await readFile(path, "utf8")) as History | null;
    if (history?.settings && [history.polled, history.inputs, history.steps].every(Array.isArray)) {
      return history;
    }
    throw new Error("It lacks settings, polled, inputs or steps.");
  } catch (error) {
    console.error(`HISTORY must name a printed history, and ${path} is none. ${String(error)}`);
    process.exit(2);
  }
}

async function replay(history: History): Promise<boolean> {
  const violation = await play(history, { trace: console.log });
  console.log(violation ? `It breaks ${describeViolation(violation)}` : "It passes.");
  return !violation;
}

async function soak(first: number, count: number): Promise<boolean> {
  let seed = first;
  const seedsWith = new Map<string, number>();
  const onEvent = (event: string): void =>
    void seedsWith.set(event, 1 + (seedsWith.get(event) ?? 0));
  // The engine's own work has no caller to throw to.
  process.on("uncaughtExceptionMonitor", () => console.log(`Seed ${seed} throws:`));
  for (; seed < first + count; seed++) {
    const history = generate(seed);
    const violation = await play(history, { onEvent });
    if (violation) {
      console.log(`Seed ${seed} breaks ${describeViolation(violation)}`);
      const shrunk = await shrink({ history, violation });
      console.log(`Shrunk, it breaks ${describeViolation(shrunk.violation)}`);
      console.log(formatHistory(shrunk.history));
      return false;
    }
    const done = seed - first + 1;
    if (done % PROGRESS_SEEDS === 0 || done === count) {
      console.log(`${done} of ${count} seeds passed, in ${process.uptime().toFixed(0)} s.`);
    }
  }
  const events = process.env["EVENTS"] ? [...seedsWith.keys()].sort() : [];
  for (const event of events) console.log(`${seedsWith.get(event)}\t${event}`);
  return true;
}

const { HISTORY } = process.env;
const [first, count] = [wholeNumber("SEED"), wholeNumber("SEEDS")];
const passed = HISTORY
  ? await replay(await readHistory(HISTORY))
  : await soak(first ?? 1, count ?? (first ? 1 : 1000));
process.exitCode = passed ? 0 : 1;
