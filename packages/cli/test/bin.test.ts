import { formatManifests } from "namespread";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { member, namespace, namespaces, outcomes } from "../../core/test/builders.ts";
import { BIN, fromRoot, QUICKSTART, served } from "./support.ts";

function start(args: string[], input?: readonly object[]) {
  const child = spawn(process.execPath, [BIN, ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  if (input) child.stdin.end(formatManifests(input));
  const status = once(child, "close").then(([code]) => code);
  return { child, status, stderr: text(child.stderr) };
}

async function finish({ child, status, stderr }: ReturnType<typeof start>) {
  return { stdout: await text(child.stdout), stderr: await stderr, status: await status };
}

const LARGE_PLAN = "plan --offline --auto-propagate --exit-code -f - -o json".split(" ");
const large = [
  ...namespaces(500),
  ...Array.from({ length: 20 }, (_, index) => member(`c${index}`)),
];

test("the exit status is 0 when done, 1 with something to change, and 2 for bad usage", async () => {
  const statusOf = async (...args: string[]) => (await finish(start(args))).status;
  expect(await statusOf("--help")).toBe(0);
  expect(await statusOf("plan", "--offline", "-f", QUICKSTART)).toBe(0);
  expect(await statusOf("plan", "--offline", "-f", QUICKSTART, "--exit-code")).toBe(1);
  expect(await statusOf("plan", "--offline", "-f", `${QUICKSTART}/absent.yaml`)).toBe(2);
  expect(await statusOf()).toBe(2);
});

test("--version prints the package's", async () => {
  expect((await finish(start(["--version"]))).stdout).toBe(`${manifest.version}\n`);
});

test("a report far larger than a pipe arrives whole", async () => {
  const { stdout, status } = await finish(start(LARGE_PLAN, large));
  expect([JSON.parse(stdout).entries.length, status]).toEqual([10_000, 1]);
});

test("a reader that leaves early causes no error, and changes no status", async () => {
  const { child, status, stderr } = start(
    LARGE_PLAN.filter((word) => word !== "--exit-code"),
    large,
  );
  child.stdout.once("data", () => child.stdout.destroy());
  expect([await stderr, await status]).toEqual(["", 0]);
});

test.each(["SIGINT", "SIGTERM"] as const)("%s still prints what was done", async (signal) => {
  const { fleet, reach } = await served(["a"]);
  fleet.inject({ type: "hang", namespace: "stuck" });
  const args = ["apply", "--auto-propagate", "--concurrency", "1", "-f", "-", "-o", "json"];
  const running = start([...args, ...reach], [namespace("quick"), namespace("stuck")]);
  await expect
    .poll(() => fleet.requests.some(({ name }) => name === "stuck"), { timeout: 30_000 })
    .toBe(true);
  running.child.kill(signal);
  const { stdout, status } = await finish(running);
  expect(outcomes(JSON.parse(stdout))).toEqual({
    "quick@a": "create missing",
    "stuck@a": "create aborted",
  });
  expect(status).toBe(1);
});

test("--timeout also ends a standard input that never closes", async () => {
  const { status, stderr } = await finish(
    start(["plan", "--offline", "-f", "-", "--timeout", "100ms"]),
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining("100ms ran out")]);
});

test("the demo places its namespaces, and then has nothing to do", async () => {
  const demo = ["--import", "tsx", "examples/quickstart/demo.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, demo, { cwd: fromRoot("") });
  expect(stdout).toMatch(/^NAMESPACE +acme-prod +globex-prod +staging\nacme-shop +\+ +\. +\.$/m);
  expect(stdout).toMatch(/Done: 8 created.*received 14 writes.*Nothing to do.*received 0 writes/s);
  expect(stdout).toMatch(
    /RoleBinding\/developers.*ResourceQuota\/tenant.*NetworkPolicy\/default-deny/s,
  );
});
