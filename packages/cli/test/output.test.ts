import fc from "fast-check";
import { expect, test } from "vitest";
import { member, namespace, namespaces, on, policy } from "../../core/test/builders.ts";
import { cli, served } from "./support.ts";

const ESCAPE = "\u001B";
const PLAIN = { NO_COLOR: "1" };
const shop = [namespace("shop"), member("a"), member("b"), policy("all")];
const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const gridOf = (stdout: string) =>
  stdout
    .split("\n\n")
    .find((part) => part.includes("NAMESPACE"))
    .split("\n");

/** Each namespace goes to the clusters of its customer. */
const customers = (count: number, clusters = count, name = "cluster") => [
  ...times(clusters, (index) => member(`${name}-${index}`, { customer: `c${index % count}` })),
  ...times(count, (index) => namespace(`shop-${index}`, { customer: `c${index}` })),
  policy("customers", { clusters: { sameLabels: ["customer"] } }),
];

test("a small fleet is shown cell by cell, with what needs attention first", async () => {
  const { fleet, run } = await served();
  await run("apply", [namespace("calm"), policy("all")]);
  fleet.cluster("b").put("taken");
  const input = [
    ...["calm", "new", "taken"].map((name) => namespace(name)),
    policy("all"),
    policy("one", { priority: 1, namespaces: { names: ["new"] }, ...on("a") }),
  ];
  const { stdout } = await run("plan", input);
  expect(gridOf(stdout)).toEqual([
    "NAMESPACE  a  b",
    "taken      +  !",
    "new        +  .",
    "calm       =  =",
  ]);
  expect(stdout).toContain("! in conflict   + to create   = unchanged   . no copy");
  expect(stdout).toContain("conflict [unowned] taken on b\n      It exists and has no owner.");
});

test("like rows and columns fold into counts, and a shared change is told once", async () => {
  const input = [
    ...times(300, (index) => namespace(`ns-${index}`, { team: "a" })),
    ...times(100, (index) => member(`c-${index}`)),
  ];
  const { stdout } = await cli("plan --offline --auto-propagate -f -", { input });
  expect(gridOf(stdout).slice(0, 2)).toEqual(["NAMESPACE    c-0 (+99)", "ns-0 (+299)  +"]);
  expect(stdout.match(/label team/g)).toHaveLength(1);
  expect(stdout).toContain("Plan: 30,000 to create.");
});

test("the grid of any fleet fits the terminal", async () => {
  const fleets = fc.tuple(
    fc.integer({ min: 1, max: 60 }),
    fc.integer({ min: 0, max: 80 }),
    fc.integer({ min: 1, max: 50 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fleets,
      fc.integer({ min: 40, max: 160 }),
      async ([count, more, length], columns) => {
        const input = customers(count, count + more, "c".repeat(length));
        const grid = gridOf(
          (await cli("plan --offline -f -", { input, columns, env: PLAIN })).stdout,
        );
        expect(grid.length).toBeLessThan(30);
        expect(grid.filter((line) => line.length > columns)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test("--verbose shows every copy and key that the short form leaves out", async () => {
  const input = customers(60);
  const short = await cli("plan --offline -f -", { input });
  expect(short.stdout).toContain("... and 36 more namespaces");
  expect(short.stdout).toContain("... and 50 more; --verbose shows all");
  const { stdout } = await cli("plan --offline -f - --verbose", { input });
  expect(stdout.match(/^shop-\d+ .*\+/gm)).toHaveLength(60);
  expect(stdout.match(/\+ label customer/g)).toHaveLength(60);
});

test("a dead cluster is one line, and the others converge", async () => {
  const { fleet, run } = await served(["alive", "dead"]);
  fleet.cluster("dead").inject({ type: "forbidden" });
  const { status, stdout } = await run("apply", [...namespaces(40), policy("all")]);
  expect(status).toBe(1);
  expect(stdout.match(/^.*(cluster-unread|could not be read).*$/gm)).toEqual([
    expect.stringContaining("Cluster dead"),
  ]);
  expect(stdout).toMatch(/Not done: 40 failed, 40 created, 1 error\.\n$/);
});

test("every copy that would be deleted is listed, however many", async () => {
  const { run } = await served();
  const auto = "--owner ci --auto-propagate --auto-deletion Always --auto-grace-period 0";
  await run(`apply ${auto}`, namespaces(41));
  const { stdout } = await run(`plan ${auto} --prune --max-deletions 100`, namespaces(1));
  expect(new Set(stdout.match(/^ {2}- ns-\d+ on a, b$/gm)).size).toBe(40);
});

test("a replaced value is shown with the old one, and a warning with its copy", async () => {
  const { fleet, run } = await served(["a"]);
  fleet.cluster("a").put("shop", {
    labels: { team: "old", "app.kubernetes.io/managed-by": "Helm" },
    annotations: { "meta.helm.sh/release-name": "shop" },
  });
  const { stdout } = await run("plan", [
    namespace("shop", { team: "new" }),
    policy("all", { adoption: "Always" }),
  ]);
  expect(stdout).toContain('~ label team: "old" -> "new"\n      shop on a');
  expect(stdout).toMatch(/Warnings \(1 copy\)\n.*Helm.*\n {6}shop on a/);
});

test("colour is for a terminal only, and NO_COLOR turns it off", async () => {
  const coloured = async (surroundings: object) =>
    (await cli("plan --offline -f -", { input: shop, ...surroundings })).stdout.includes(ESCAPE);
  expect(await coloured({ columns: 80 })).toBe(true);
  expect(await coloured({ columns: 80, env: PLAIN })).toBe(false);
  expect(await coloured({ columns: 80, env: { TERM: "dumb" } })).toBe(false);
  expect(await coloured({})).toBe(false);
});

test("no control character from a manifest, a server or an argument is printed", async () => {
  const hostile = `${ESCAPE}[2J\u009B31m\u007F\r\u202E`;
  const { fleet, run } = await served();
  fleet.cluster("b").inject({ type: "admission", message: hostile });
  const input = [namespace("shop", {}, { note: hostile }), policy("all")];
  fleet.cluster("a").put("plain", { annotations: { note: "a\u202Eb" } });
  const asJson = await run("plan -o json", input);
  const results = [
    asJson,
    await run("apply", input),
    await run("explain shop", input),
    await run(`explain ${hostile}`, input),
    await run("import"),
    await run("plan", [namespace(hostile)]),
    await run(`plan --${hostile}`),
  ];
  for (const { stdout, stderr } of results) {
    expect((stdout + stderr).replaceAll("\n", "")).toMatch(/^[^\p{Cc}\u202E]+$/u);
  }
  expect(asJson.json.entries[0].annotations.note).toBe(hostile);
  const reread = await cli("plan --offline -f - -o json", { input: results[4].stdout });
  expect(reread.json.entries.map(({ annotations }) => annotations.note)).toEqual([
    "a\u202Eb",
    hostile,
  ]);
});

test("long work shows progress on a terminal, and clears it before the report", async () => {
  const { fleet, run } = await served();
  fleet.cluster("b").inject({ type: "hang" });
  const onStderr = (text, host) => text.includes("1 cluster read") && host.emit("SIGINT");
  const { stderr, stdout } = await run("plan", shop, { columns: 80, onStderr });
  expect(stderr.endsWith(`\r${ESCAPE}[K`)).toBe(true);
  expect(stdout).toContain("interrupted");
  expect((await run("plan --timeout 1s", shop)).stderr).toBe("");
});
