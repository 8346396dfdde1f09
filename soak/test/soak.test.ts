import { expect, test } from "vitest";
import { generate } from "../generate.ts";
import { formatHistory } from "../history.ts";
import { play } from "../world.ts";

/** Without these, an invariant could hold only because nothing ever put it to the test. */
const EVENTS = [
  "a copy is cloned",
  "a copy is restored on another cluster",
  "a wanted clone is adopted",
  "reason swapped-cluster",
  "reason duplicate-cluster",
  "reason wrong-cluster",
  "reason frozen",
  "reason protected",
  "a source has yet to speak",
  "two sources differ",
  "a binding follows a guardrail",
  "a subject is taken away",
  "a Secret is written",
  "an object is replaced",
  "an unwanted object is deleted",
  "a copy with only our objects is empty",
  "a change follows a stage's wait",
  "an expired copy is deleted",
];

test("the engine keeps the ten invariants through 200 histories", async () => {
  const seen = new Set<string>();
  const onEvent = (event: string) => void seen.add(event);
  for (let seed = 1; seed <= 200; seed++) {
    expect(await play(generate(seed), { onEvent }), `SEED=${seed} pnpm soak`).toBeUndefined();
  }
  expect(EVENTS.filter((event) => !seen.has(event))).toEqual([]);
}, 300_000);

test.each([557, 1848, 3933, 8988, 9130])("seed %i keeps the invariants", async (seed) => {
  expect(await play(generate(seed))).toBeUndefined();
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
