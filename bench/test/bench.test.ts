import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { summarize } from "../harness/figure.ts";
import { formatTable } from "../harness/table.ts";

const run = promisify(execFile);
const BUILT = ".cache/bench-test";

beforeAll(
  () => run("node_modules/.bin/tsc", ["-p", "bench/tsconfig.build.json", "--outDir", BUILT]),
  60_000,
);

// A row gives figures only once it has checked that the copies exist, by the right number of writes.
test.each([
  ["place", 3],
  ["selectors", 5],
  ["million", 6],
  ["incremental --variant=rich", 4],
  ["restart", 1],
  ["heap", 1],
  ["memory", 2],
  ["rollout", 2],
  ["ensure", 3],
  ["base", 1],
  ["urgent", 1],
  ["dead", 1],
  ["qps", 2],
  ["scaling", 40],
  ["startup", 2],
  ["churn", 2],
])(
  "the row %s verifies its results at a tiny scale",
  { timeout: 180_000 },
  async (words, count) => {
    const [row, ...flags] = words.split(" ");
    const args = [`${BUILT}/bench/main.js`, row, ...flags, "--scale=0.001", "--runs=1", "--json"];
    const { stdout } = await run(process.execPath, args).catch((failed) => failed);
    const { failures, lines } = JSON.parse(stdout);
    expect(failures).toEqual([]);
    expect(lines).toEqual(
      Array(count).fill(expect.objectContaining({ row, ours: expect.any(Number) })),
    );
  },
);

test("the table judges the medians of all runs against each target", () => {
  const race = {
    row: "a",
    what: "race",
    unit: "s",
    speedUp: true,
    target: { of: "ratio", least: 2 },
  };
  const size = { row: "b", what: "size", unit: "B", target: { of: "figure", most: 300 } };
  const runs = [
    [1, 9, 310],
    [50, 6, 100],
    [2, 1, 320],
  ].flatMap(([ours, other, bytes]) => [
    { ...race, ours, baseline: ["other", other] },
    { ...size, ours: bytes },
  ]);
  expect(formatTable(summarize(runs)).split("\n").slice(2)).toEqual([
    "| `a` | race    | 2 s        | 6 s (other) | 3× as fast | ≥ 2×    | yes    |",
    "| `b` | size    | 310 B      |             |            | ≤ 300 B | **no** |",
  ]);
});
