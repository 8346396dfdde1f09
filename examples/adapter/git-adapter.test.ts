import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Fleet } from "namespread/adapters";
import { adapterContract } from "namespread/testkit";
import { expect, onTestFinished, test } from "vitest";
import { BATCH_LIMITS, GitAdapter } from "./git-adapter.ts";

function repository() {
  const folder = mkdtempSync(join(tmpdir(), "git-adapter-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (...args) => execFileSync("git", args, { cwd: folder, encoding: "utf8" }).trim();
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "namespread");
  git("config", "user.email", "namespread@example.com");
  git("config", "commit.gpgSign", "false");
  const commits = () => Number(git("rev-list", "--all", "--count"));
  return { folder, git, commits };
}

const inputs = (count, labels = {}) => [
  {
    apiVersion: "namespread.dev/v1alpha1",
    kind: "NamespacePolicy",
    metadata: { name: "all" },
    spec: { namespaces: {}, clusters: {} },
  },
  ...Array.from({ length: count }, (_, index) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name: `team-${index}`, labels },
  })),
];

test("300 copies are one commit, a change to all of them is another, and no change is none", async () => {
  const { folder, git, commits } = repository();
  const fleet = new Fleet({ adapters: { eu: new GitAdapter(folder, 1000) }, ...BATCH_LIMITS });
  for (const [tier, expected] of [
    ["iron", 1],
    ["gold", 2],
    ["gold", 2],
  ]) {
    expect((await fleet.apply(inputs(300, { tier }))).ok).toBe(true);
    expect(commits()).toBe(expected);
    expect(git("grep", "--files-with-matches", tier, "HEAD").split("\n")).toHaveLength(300);
  }
});

test("nothing passes for done until it is committed", async () => {
  const { folder, commits } = repository();
  const adapter = new GitAdapter(folder, 10);
  const lock = join(folder, ".git", "index.lock");
  writeFileSync(lock, "");
  const unavailable = { kind: "unavailable" };
  const created = adapter.create("team-0", { labels: {}, annotations: {} });
  await expect(created).rejects.toMatchObject(unavailable);
  await expect(adapter.get("team-0")).rejects.toMatchObject(unavailable);

  rmSync(lock);
  expect(await new GitAdapter(folder, 10).get("team-0")).toMatchObject({ name: "team-0" });
  expect(commits()).toBe(1);
});

for (const { name, run } of adapterContract(() => new GitAdapter(repository().folder, 0))) {
  test(name, run);
}
