import { rm, symlink, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repositoryId } from "#core";
import { readInputs } from "namespread/adapters";
import { expect, test } from "vitest";
import { listCheckouts } from "../src/sources/checkout.ts";
import { folderOf, namesOf } from "./folders.ts";

const URL = "https://git.example/org/repo";

test.each([
  "https://git.example/org/repo.git",
  "https://GIT.example:443/org/repo.git/",
  "http://me:token@git.example/org/repo/",
  "git@git.example:org/repo.git",
  "ssh://git@git.example:22/org/repo",
])("%s is the same repository", (url) => {
  expect(repositoryId(url)).toBe(repositoryId(URL));
  expect(repositoryId(`${url}#dev`)).toBe(`${repositoryId(URL)}#dev`);
});

test.each([`${URL}2`, `${URL}/sub`, "https://git.example:8443/org/repo", "git@other:org/repo"])(
  "%s is another",
  (url) => expect(repositoryId(url)).not.toBe(repositoryId(URL)),
);

test("nothing outside the folder, or in .git, is listed or read", async () => {
  const folder = await folderOf({
    "outside/secret": "x",
    "repo/.git/config": "x",
    "repo/a/b.json": "b",
    "repo/.c": "c",
    "repo/swapped": "",
  });
  const links = { in: "a/b.json", out: "../outside/secret", up: "../outside", git: ".git/config" };
  for (const [name, target] of Object.entries(links)) {
    await symlink(target, join(folder, "repo", name));
  }
  const checkout = (await listCheckouts({ [URL]: join(folder, "repo") })).checkouts[URL];
  expect(checkout.files()).toEqual([".c", "a/b.json", "in", "swapped"]);
  expect(checkout.read("in")).toBe("b");
  await rm(join(folder, "repo/swapped"));
  await symlink(links.out, join(folder, "repo/swapped"));
  for (const path of ["out", "up/secret", links.out, links.git, "swapped"]) {
    expect(() => checkout.read(path)).toThrow("not a file of the checkout");
  }
});

test("a file past the limit is refused", async () => {
  const folder = await folderOf({ big: "" });
  await truncate(join(folder, "big"), 17 * 2 ** 20);
  const { checkouts } = await listCheckouts({ [URL]: folder });
  expect(() => checkouts[URL].read("big")).toThrow("16 MiB each");
});

test("a checkout that is missing, empty or given twice is an error", async () => {
  const folder = await folderOf({ "empty/.git/HEAD": "", "a/x": "", "b/x": "" });
  const read = (checkouts) => readInputs([], { checkouts });
  await expect(read({ [URL]: join(folder, "missing") })).rejects.toThrow("cannot be read");
  await expect(read({ [URL]: join(folder, "empty") })).rejects.toThrow("is empty");
  await expect(
    read({ [URL]: join(folder, "a"), [`${URL}.git`]: join(folder, "b") }),
  ).rejects.toThrow("second checkout");
});

test("a format gets the checkout by any spelling, and a file that cannot be read is an error", async () => {
  const folder = await folderOf({
    "repo/app/fleet.yaml": "defaultNamespace: shop",
    "repo.json": JSON.stringify({
      apiVersion: "fleet.cattle.io/v1alpha1",
      kind: "GitRepo",
      metadata: { namespace: "fleet-default", name: "apps" },
      spec: {
        repo: "git@git.example:org/repo.git",
        paths: ["app"],
        targets: [{ clusterName: "a" }],
      },
    }),
  });
  const read = () =>
    readInputs(join(folder, "repo.json"), { checkouts: { [URL]: join(folder, "repo") } });
  expect(namesOf(await read())).toEqual(["shop"]);
  await writeFile(join(folder, "repo/app/fleet.yaml"), Uint8Array.of(0xff));
  await expect(read()).rejects.toThrow(/fleet.yaml: .*save it as UTF-8/);
});
