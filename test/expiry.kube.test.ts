/** Previews that expire on real servers. */

import { writeFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { formatManifests } from "namespread";
import { expect, test } from "vitest";
import {
  baseline,
  binding,
  ownerSettings,
  quota,
} from "../packages/adapters/test/rollout-fixtures.ts";
import { eventually, startRun } from "../packages/cli/test/run/process.ts";
import { namespace, outcomes, policy } from "../packages/core/test/builders.ts";
import { useRealFleet } from "./real-fleet.ts";

const fleet = useRealFleet(["a"]);

const HOUR = 3_600_000;
const STAYING = ["extended", "protected", "with-secret"];

/** Fifty previews of one owner and three that must stay. They all expire soon. */
async function previews(owner) {
  const names = [...STAYING, ...Array(50).keys()].map((suffix) => `${owner}-${suffix}`);
  const inputs = (end, extendedEnd = end) => [
    ...names.map((name, index) => {
      const expires = new Date(index === 0 ? extendedEnd : end).toISOString();
      return namespace(name, {}, { "namespread.dev/expires": expires });
    }),
    policy("previews", { deletion: "IfEmpty" }),
    baseline([quota(5), binding("ann")]),
    ownerSettings({ prune: true }, owner),
  ];
  const apply = async (objects) =>
    expect((await fleet.run(["apply", "--contexts=a"], objects)).status).toBe(0);
  await apply(inputs(Date.now() + HOUR));
  await fleet.patch("a", names[1], { annotations: { "namespread.dev/protect": "true" } });
  await fleet.cluster("a").kubectl(["create", "secret", "generic", "mine", "-n", names[2]]);

  const end = Date.now() + 15_000;
  await apply(inputs(end));
  const extended = inputs(end, end + HOUR);
  await fleet.run(["apply", "--contexts=a"], extended);
  const left = async () => {
    const { body } = await fleet.cluster("a").request("GET", "/api/v1/namespaces");
    return body.items
      .filter(({ metadata }) => names.includes(metadata.name) && !metadata.deletionTimestamp)
      .map(({ metadata }) => metadata.name.slice(owner.length + 1));
  };
  return { end, extended, left };
}

test("prune --expired removes fifty previews with no manifests, and keeps the three", async () => {
  const { end, left } = await previews("job");
  await setTimeout(end + 1000 - Date.now());
  const report = await fleet.json(["prune", "--expired", "--contexts=a", "--owner=job"]);
  expect(report.status).toBe(0);
  expect(outcomes(report)).toMatchObject({
    "job-49@a": "delete expired",
    "job-protected@a": "none protected",
    "job-with-secret@a": "none not-empty",
  });
  expect(await left()).toEqual(STAYING);
});

test("so does a running engine", async () => {
  const { extended, left } = await previews("engine");
  const file = `${fleet.kubeconfig()}.inputs.yaml`;
  await writeFile(file, formatManifests(extended));
  const engine = startRun(fleet.kubeconfig(), "-f", file, "--contexts=a");
  await engine.logs("Deleted a copy", 50);
  await eventually(() => engine.lines.join("\n")).toContain('"reason":"not-empty"');
  expect(await left()).toEqual(STAYING);
});
