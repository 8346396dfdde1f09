import { formatManifests } from "namespread";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { namespace, policy } from "../../../core/test/builders.ts";
import { eventually, startRun } from "./process.ts";

const LISTEN = "--listen=127.0.0.1:0";

async function setUp() {
  const fleet = simulateFleet(["m1", "m2"]);
  const served = await serveFleet(fleet);
  const folder = await mkdtemp(join(tmpdir(), "namespread-run-"));
  onTestFinished(async () => {
    await served.close();
    await rm(folder, { recursive: true });
  });
  const file = join(folder, "inputs.yaml");
  const declare = (...names) =>
    writeFile(file, formatManifests([policy("all"), ...names.map((name) => namespace(name))]));
  await declare("shop");
  const bare = (...args) => startRun(served.kubeconfig, ...args);
  const run = (...args) => bare("-f", file, "--contexts=m*", ...args);
  return { fleet, file, declare, bare, run };
}

test.each(["SIGTERM", "SIGINT"])("it follows a file, and exits with 0 on %s", async (signal) => {
  const { fleet, declare, run } = await setUp();
  const replica = run();
  expect(await replica.logs("Converged")).toMatchObject({ level: "info", copies: 2 });
  await declare("shop", "blog");
  await eventually(() => fleet.placement()).toEqual({ blog: ["m1", "m2"], shop: ["m1", "m2"] });
  expect(await replica.end(signal)).toBe(0);
  for (const unasked of ["Listening", "Leading", "Wrote a copy"]) {
    expect(replica.logged(unasked)).toEqual([]);
  }
});

test("it stops on a signal while it still waits for standard input", async () => {
  const replica = (await setUp()).bare("-f", "-", LISTEN);
  await replica.logs("Listening");
  expect(await replica.end("SIGTERM")).toBe(0);
});

test("a dead member shows in the metrics, and fails neither probe", async () => {
  const { fleet, run } = await setUp();
  fleet.cluster("m2").inject({ type: "outage" });
  const replica = run(LISTEN);
  await replica.logs("A cluster is unreachable");
  await eventually(async () => (await replica.get("/metrics")).text).toContain(
    'namespread_writes_total{member="m1",action="create"} 1',
  );
  expect((await replica.get("/metrics")).text).toContain('_connected{member="m2"} 0');
  const statuses = ["/healthz", "/readyz", "/"].map(
    async (path) => (await replica.get(path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 404]);
  expect(await replica.end("SIGTERM")).toBe(0);
});

test("it is alive but not ready, and writes nothing, until its inputs are valid", async () => {
  const { fleet, file, declare, run } = await setUp();
  await declare("shop", "Not A Name");
  const replica = run(LISTEN);
  const { cause } = await replica.logs("The inputs are incomplete, so nothing is deleted");
  expect(cause).toContain(file);
  expect((await replica.get("/healthz")).status).toBe(200);
  expect((await replica.get("/readyz")).status).toBe(503);
  expect(fleet.writes).toEqual([]);
  await declare("shop");
  await replica.logs("Converged");
  expect((await replica.get("/readyz")).status).toBe(200);
});

test("without its Lease it writes nothing, and is not ready", async () => {
  const { fleet, run } = await setUp();
  const replica = run(LISTEN, "--lease=team/mine", "--lease-context=m1");
  expect(await replica.logs("The Lease cannot be read or written")).toMatchObject({
    lease: "team/mine",
  });
  expect((await replica.get("/readyz")).status).toBe(503);
  expect(await replica.end("SIGTERM")).toBe(0);
  expect(fleet.writes).toEqual([]);
});

test("--request-timeout bounds the Lease's requests too", async () => {
  const { fleet, file } = await setUp();
  const silent = createServer(() => {}).listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close());
  const config = {
    clusters: [{ name: "c", cluster: { server: `http://127.0.0.1:${silent.address().port}` } }],
    contexts: [{ name: "silent", context: { cluster: "c" } }],
  };
  await writeFile(`${file}.config`, JSON.stringify(config));
  const flags = ["--lease-context=silent", "--lease-duration=1d", "--request-timeout=123ms"];
  const replica = startRun(`${file}.config`, "-f", file, ...flags);
  expect((await replica.logs("The Lease cannot be read or written")).cause).toContain("123");
  expect(fleet.writes).toEqual([]);
});

test("replicas share a Lease, and owners and parts of a fleet do not", async () => {
  const { run } = await setUp();
  const leaseOf = async (...args) =>
    (await run("--lease-context=m1", ...args).logs("The Lease cannot be read or written")).lease;
  expect(await leaseOf()).toBe("default/namespread-default");
  expect(await leaseOf("--owner=team-a", "--lease=ops/")).toBe("ops/namespread-team-a");
  expect(await leaseOf("--cluster=m1,m2")).toBe(await leaseOf("--cluster=m2", "--cluster=m1"));
  const parts = [
    "--owner=team-a",
    "--owner=Team_A",
    "--cluster=m1",
    "--cluster=m2",
    "--namespace=m1",
  ];
  expect(new Set(await Promise.all(parts.map((part) => leaseOf(part)))).size).toBe(parts.length);
});

test("without --owner, the Lease is named for the files' OwnerSettings, once they are valid", async () => {
  const { file, declare, run } = await setUp();
  await declare("Not A Name");
  const replica = run("--lease-context=m1", LISTEN);
  await replica.logs("Waiting for valid inputs");
  expect((await replica.get("/healthz")).status).toBe(200);
  const settings = { ...policy("platform"), kind: "OwnerSettings", spec: {} };
  await writeFile(file, formatManifests([settings]));
  expect(await replica.logs("The Lease cannot be read or written")).toMatchObject({
    lease: "default/namespread-platform",
  });
});

test("it stops on a signal while it waits to learn its owner", async () => {
  const { declare, run } = await setUp();
  await declare("Not A Name");
  const replica = run("--lease-context=m1");
  await replica.logs("Waiting for valid inputs");
  expect(await replica.end("SIGTERM")).toBe(0);
});

test.each([
  ["", "There are no inputs"],
  ["--hub nowhere", 'no context "nowhere"'],
  ["--hub nowhere --no-election", 'no context "nowhere"'],
  ["--hub m1 --contexts x*", "--contexts"],
  ["--hub m1 --hub-format argocd:Bad", "--hub-format"],
  ["--hub m1 --listen 8080", "HOST:PORT"],
  ["--hub m1 --lease Bad_Name", "--lease"],
  ["--hub m1 --lease a/b/c", "NAMESPACE/NAME"],
  ["--hub m1 --lease mine --no-election", "cannot be used with"],
  ["--hub m1 --renew-deadline 20s", "--renew-deadline"],
  ["-f inputs --lease mine", "--lease-context"],
  ["-f inputs --lease-duration 5s", "needs --hub or --lease"],
])("`run %s` is a usage error", async (args, message) => {
  const replica = (await setUp()).bare(...args.split(" ").filter(Boolean));
  expect(await replica.exited).toBe(2);
  expect(replica.lines.join("\n")).toContain(message);
});
