/** Starts from the copies that release 0.1.0 wrote for upgrade-inputs.ts, as recorded. */

import { describe, expect, test } from "vitest";
import { STATE, world } from "../packages/adapters/test/safety/world.ts";
import { namespace, outcomes } from "../packages/core/test/builders.ts";
import recorded from "./fixtures/copies-of-0.1.0.json" with { type: "json" };
import { DROPPED, NAMESPACES, RULES, THEIRS } from "./upgrade-inputs.ts";

const without = (...names: string[]) => [
  ...RULES,
  ...NAMESPACES.filter(({ metadata }) => ![DROPPED, ...names].includes(metadata.name)),
];

function oldFleet() {
  const fleet = world(["m1"], { owner: "platform" });
  for (const [name, keys] of Object.entries(recorded)) fleet.a.put(name, keys);
  return fleet;
}

describe.each([
  ["apply", async ({ apply }, inputs) => expect((await apply(inputs)).ok).toBe(true)],
  [
    "an engine",
    async ({ start, clock }, inputs) => {
      const engine = await start({ inputs });
      expect(engine.status().converged).toBe(true);
      await clock.run(engine.stop());
    },
  ],
])("after an upgrade, %s", (_, converge) => {
  test("completes the marks of each copy that can be deleted, once, and changes nothing else", async () => {
    const fleet = oldFleet();
    await converge(fleet, without());
    await converge(fleet, without());
    const completed = Object.keys(recorded).filter((name) => name !== "never-1");
    expect(fleet.writes()).toEqual(completed.map((name) => `patch ${name}@m1`));
    for (const [name, keys] of Object.entries(recorded))
      if (name !== DROPPED) expect(fleet.a.namespace(name)).toMatchObject(keys);
  });

  test("puts displaced values back, even with its very first write", async () => {
    const fleet = oldFleet();
    await converge(fleet, [...without("adopted-1"), namespace("adopted-1")]);
    expect(fleet.a.namespace("adopted-1")).toMatchObject(THEIRS);
  });

  test("goes on pruning", async () => {
    const fleet = oldFleet();
    await converge(fleet, without());
    await converge(fleet, without("always-1", "empty-1", "never-1", "adopted-1", "slow-1"));
    expect(fleet.deletes()).toEqual(["always-1@m1", "empty-1@m1"]);
    expect(fleet.a.namespace("slow-1").annotations[STATE]).toContain("unwanted");
  });
});

test("a deletion that release 0.1.0 had scheduled is called off, and waits for prune NAME", async () => {
  const { a, apply, prune, deletes } = oldFleet();
  expect(outcomes(await apply(without()))[`${DROPPED}@m1`]).toBe("update unverified");
  expect(a.namespace(DROPPED).annotations[STATE]).not.toContain("unwanted");
  await prune(without(), [DROPPED]);
  expect(deletes()).toEqual([`${DROPPED}@m1`]);
});
