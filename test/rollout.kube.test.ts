/** Rollouts on real servers, by the built command. */

import { writeFile } from "node:fs/promises";
import { formatManifests } from "namespread";
import { expect, test } from "vitest";
import { baseline, ENFORCE, quota, staged } from "../packages/adapters/test/rollout-fixtures.ts";
import { eventually, startRun } from "../packages/cli/test/run/process.ts";
import { namespace, on, outcomes, policy } from "../packages/core/test/builders.ts";
import { useRealFleet } from "./real-fleet.ts";

const CLUSTERS = ["dev", "qa", "prod"];
const fleet = useRealFleet(CLUSTERS);

const stages = (wait) => [
  { name: "canary", ...on("dev"), wait },
  { name: "staging", ...on("qa"), wait },
];

async function engineOn(inputs) {
  const file = `${fleet.kubeconfig()}.inputs.yaml`;
  await writeFile(file, formatManifests(inputs));
  return (...flags) => startRun(fleet.kubeconfig(), "-f", file, "--contexts=*", ...flags);
}

test("a raised Pod Security level stops at a canary with a violating pod, until the pod is gone", async () => {
  const enforcing = (level) => [
    namespace("secure", { [ENFORCE]: level }),
    policy("p"),
    staged({ onWarning: "Hold", stages: stages("0s") }),
  ];
  const levels = () =>
    Promise.all(CLUSTERS.map(async (it) => (await fleet.get(it, "secure")).labels[ENFORCE]));
  const kubectl = (...args) => fleet.cluster("dev").kubectl([...args, "--namespace=secure"]);
  expect((await fleet.run(["apply", "--contexts=*"], enforcing("baseline"))).status).toBe(0);
  await kubectl("run", "legacy-web", "--image=web");

  const plan = await fleet.json(["plan", "--server", "--contexts=*"], enforcing("restricted"));
  expect(outcomes(plan)).toEqual({
    "secure@dev": "none pod-security",
    "secure@qa": "none rollout-waiting",
    "secure@prod": "none rollout-waiting",
  });
  expect(plan.entries[0].message).toContain("legacy-web: allowPrivilegeEscalation");

  const engine = (await engineOn(enforcing("restricted")))();
  await eventually(() => engine.lines.join("\n")).toContain("legacy-web: allowPrivilegeEscalation");
  expect(await levels()).toEqual(["baseline", "baseline", "baseline"]);
  await kubectl("delete", "pod", "legacy-web");
  await eventually(levels).toEqual(["restricted", "restricted", "restricted"]);
  expect(await fleet.writes("secure")).toHaveLength(6);
});

test("a change of quota passes three stages in order, across kill -9 and a change of leader", async () => {
  const WAIT_MS = 20_000;
  const sized = (pods, wait) => [
    namespace("sized"),
    policy("p"),
    baseline([quota(pods)]),
    staged({ stages: stages(wait) }),
  ];
  const path = "/api/v1/namespaces/sized/resourcequotas/quota";
  const quotas = () =>
    Promise.all(CLUSTERS.map(async (it) => (await fleet.cluster(it).request("GET", path)).body));
  const pods = async () => (await quotas()).map(({ spec }) => spec.hard.pods);
  expect((await fleet.run(["apply", "--contexts=*"], sized(1))).status).toBe(0);

  const start = await engineOn(sized(2, `${WAIT_MS / 1000}s`));
  const replica = () => start("--lease-context=prod", "--lease=default/", "--lease-duration=8s");
  const isWaiting = (engine, stage) =>
    eventually(() => engine.lines.join("\n")).toContain(`waits for the stage ${stage}`);
  const first = replica();
  await first.logs("Leading");
  const second = replica();
  await Promise.all([second.logs("Standing by"), isWaiting(first, "canary")]);
  await eventually(pods).toEqual(["2", "1", "1"]);
  await first.end("SIGKILL");

  const third = replica();
  await eventually(pods).toEqual(["2", "2", "1"]);
  const [leader, standby] = second.logged("Leading").length > 0 ? [second, third] : [third, second];
  await leader.end("SIGKILL");
  await standby.logs("Converged");
  expect(await pods()).toEqual(["2", "2", "2"]);

  const [dev, qa, prod] = (await quotas()).map(({ metadata }) =>
    Math.max(...metadata.managedFields.map(({ time }) => Date.parse(time))),
  );
  expect(qa - dev).toBeGreaterThanOrEqual(WAIT_MS);
  expect(prod - qa).toBeGreaterThanOrEqual(WAIT_MS);
  expect((await fleet.writes("quota")).filter((it) => it.startsWith("patch"))).toHaveLength(3);
});
