import { expect, test } from "vitest";
import { generate } from "../generate.ts";
import { formatHistory } from "../history.ts";
import { play } from "../world.ts";

test("the engine keeps the five invariants through 200 histories", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    expect(await play(generate(seed)), `SEED=${seed} pnpm soak`).toBeUndefined();
  }
});

test("a printed history replays exactly", async () => {
  const traceOf = async (history) => {
    const lines: string[] = [];
    await play(history, { trace: (line) => lines.push(line) });
    return lines;
  };
  const history = generate(7);
  const trace = await traceOf(history);
  expect(trace.join()).toContain("took adapter create");
  expect(await traceOf(JSON.parse(formatHistory(history)))).toEqual(trace);
});
