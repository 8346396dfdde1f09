import { describe, expect, test } from "vitest";
import { member, namespace, outcomes, policy } from "../../core/test/builders.ts";
import { baseline, binding, ownerSettings, quota } from "../../core/test/review/manifests.ts";
import { cli, folderWith, served } from "./support.ts";

const members = [member("a"), member("b")];
const [shop, blog] = [namespace("shop"), namespace("blog")];
const pruning = [ownerSettings({ prune: true }), policy("all", { deletion: "Always" })];

/** Runs `plan --base` with no kubeconfig at all. */
async function compare(base, head, flags = "") {
  const folder = await folderWith({ "base/all.yaml": base, "head/all.yaml": head });
  return cli(
    `plan --base ${folder}/base -f ${folder}/head --kubeconfig ${folder}/none ${flags}`.trim(),
  );
}

/** Runs `plan` on clusters to which the base has been applied. */
async function planLive(base, head, flags = "") {
  const { run } = await served();
  await run("apply", base);
  return run(`plan ${flags}`.trim(), head);
}

describe.each([
  ["against a base", compare],
  ["against the clusters", planLive],
])("a pull request checked %s", (_, check) => {
  test("a change of the deletion mode is the first thing shown", async () => {
    const inputs = (deletion) => [...members, shop, policy("all", { deletion })];
    const { status, stdout } = await check(
      inputs("Never"),
      inputs("Always"),
      "--fail-on lifecycle",
    );
    expect(stdout).toMatch(
      /^Life-cycle changes \(2 copies\)\n {2}~ deletion: Never -> Always\n +shop on a, b\n/,
    );
    expect(status).toBe(1);
  });

  test("a removed namespace is a scheduled deletion, with its time and its own mark", async () => {
    const rules = [...members, ...pruning];
    const started = Date.now();
    const { status, stdout } = await check(
      [...rules, shop, blog],
      [...rules, shop],
      "--fail-on delete",
    );
    const [, due] = /^Scheduled deletions \(2 copies\)\n {2}- blog on a.* \(due at (\S+)\)/.exec(
      stdout,
    );
    expect(Date.parse(due) - started).toBeGreaterThanOrEqual(600_000);
    expect(stdout).toMatch(/^blog +d +d$/m);
    expect(status).toBe(1);
  });

  test("revoked and granted access comes before a quota's fields", async () => {
    const inputs = (...objects) => [...members, shop, policy("all"), baseline("tenants", objects)];
    const { stdout } = await check(
      inputs(quota("10"), binding("edit", "old")),
      inputs(quota("5"), binding("edit", "new")),
      "-o markdown",
    );
    expect(stdout).toMatch(
      /Access changes.*^- +subjects\[\]: Group "old"\n\+ +subjects\[\]: Group "new".*^~ +spec.hard.pods: "10" -> "5"/ms,
    );
  });

  test("a change that waits for its stage says until when, and fails no check", async () => {
    const stages = [{ name: "canary", clusters: { names: ["a"] }, wait: "30m" }];
    const rules = [...members, policy("all"), ownerSettings({ rollout: { stages } })];
    const changed = [...rules, namespace("shop", { tier: "gold" })];
    const { status, stdout } = await check([...rules, shop], changed, "--fail-on delete");
    expect(stdout).toMatch(/waits for stage canary until \S+Z\n(.*\n)? +shop on b\n/);
    expect(stdout).toContain('+ label tier: "gold"\n      shop on a, b');
    expect(status).toBe(0);
  });

  test("a policy that names a namespace which nobody declares is a warning", async () => {
    const inputs = (...names) => [...members, shop, policy("some", { namespaces: { names } })];
    const { status, stdout } = await check(
      inputs("shop"),
      inputs("shop", "blgo"),
      "--fail-on warning",
    );
    expect(stdout).toMatch(/^warning .*NamespacePolicy\/some.*blgo/m);
    expect(status).toBe(1);
  });
});

test("without credentials, only what the pull request changes is shown", async () => {
  const rules = [...members, policy("all"), shop];
  const { status, json } = await compare(rules, [...rules, blog], "-o json");
  expect(outcomes(json)).toEqual({ "blog@a": "create missing", "blog@b": "create missing" });
  expect(status).toBe(0);
  expect(await compare(rules, rules, "--exit-code")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Nothing to do: no copy is affected\.\n$/),
  });
});

test("a dropped member leaves its copies unmanaged", async () => {
  const rules = [shop, blog, policy("all"), member("a")];
  const { status, stdout } = await compare([...rules, member("b")], rules, "--fail-on orphan");
  expect(stdout).toMatch(/^No longer managed \(2 copies\)\n.*\n +blog, shop on b\n/);
  expect(stdout).toContain("Plan: 2 left unmanaged");
  expect(status).toBe(1);
});

test("an error in the base names the base's file", async () => {
  expect(await compare([namespace("Bad")], [shop])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/base\/all\.yaml:\d/),
  });
});
