import { execFileSync } from "node:child_process";
import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { InputSet } from "namespread";
import { readInputs } from "namespread/adapters";
import { expect, test } from "vitest";
import { folderOf, manifest, namesOf } from "./folders.ts";

test("a folder is read to any depth, through links and without dot entries", async () => {
  const folder = await folderOf({
    "a.YAML": manifest("a"),
    "deep/er/b.yml": manifest("b"),
    "c.json": manifest("c"),
    "d.yaml.bak": manifest("d"),
    ".git/e.yaml": manifest("e"),
    "..2027/f.yaml": manifest("f"),
  });
  await symlink("..2027", join(folder, "..data"));
  await symlink("..data/f.yaml", join(folder, "f.yaml"));
  await symlink(folder, join(folder, "deep/loop"));
  const inputs = await readInputs([folder]);
  expect(namesOf(inputs)).toEqual(["a", "b", "c", "f"]);
  expect(inputs.namespaces[3]?.origin.file).toBe(join(folder, "f.yaml"));
});

test("one path needs no list, and an empty file in its folder gets a warning", async () => {
  const folder = await folderOf({ "a.yaml": manifest("a"), "p.yaml": "" });
  const inputs = await readInputs(folder);
  expect(namesOf(inputs)).toEqual(["a"]);
  expect(inputs.diagnostics).toMatchObject([{ code: "empty-file", file: join(folder, "p.yaml") }]);
});

test("files that are no manifests are passed over in a folder, and refused by name", async () => {
  const folder = await folderOf({
    "a.yaml": manifest("a"),
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0",
    "kustomization.yaml": "kind: Kustomization\nresources: [a.yaml]",
    "values.yaml": `kind: DaemonSet\nextraObjects: [${manifest("b")}]`,
    "package.json": '{"name": "shop"}',
    "tsconfig.json": '// comments are no JSON\n{"a": [}',
  });
  const inputs = await readInputs([folder]);
  expect(namesOf(inputs)).toEqual(["a"]);
  expect(inputs.diagnostics).toMatchObject([{ message: expect.stringContaining("4 files") }]);
  await expect(readInputs([join(folder, "package.json")])).rejects.toThrow("apiVersion");
});

test.each([
  "apiVersion: v1\nmetadata: {name: a}",
  "kind: Namespace",
  "metadata: {name: a}",
  "apiVersion: v1",
  `labels: {a: b}\n---\n${manifest("a")}`,
])("a manifest that lacks its type is an error, in a folder too: %j", async (text) => {
  const reading = readInputs([await folderOf({ "a.yaml": text })]);
  await expect(reading).rejects.toThrow(/a\.yaml:1: .*is required/);
});

test("whatever cannot be read is an error, beside the errors of the rest", async () => {
  const folder = await folderOf({
    "bad.yaml": manifest("Bad"),
    "wide.yaml": Buffer.from(`\uFEFF${manifest("a")}`, "utf16le"),
    "wider.yaml": Buffer.from(manifest("a"), "utf16le"),
  });
  await symlink("gone", join(folder, "dangling"));
  const saveAsUtf8 = expect.stringContaining("as UTF-8");
  await expect(readInputs([folder, join(folder, "missing.yaml")])).rejects.toMatchObject({
    diagnostics: [
      { code: "unreadable-file", file: join(folder, "dangling") },
      { code: "unreadable-file", file: join(folder, "missing.yaml") },
      { file: join(folder, "wide.yaml"), message: saveAsUtf8 },
      { file: join(folder, "bad.yaml"), code: "invalid-value" },
      { file: join(folder, "wider.yaml"), message: saveAsUtf8 },
    ],
  });
});

test("pipes and standard input are read", async () => {
  const pipe = join(await folderOf({}), "63");
  execFileSync("mkfifo", [pipe]);
  const [inputs] = await Promise.all([
    readInputs([pipe, "-", "-"], { stdin: Readable.from([manifest("b")]) }),
    writeFile(pipe, manifest("a")),
  ]);
  expect(namesOf(inputs)).toEqual(["a", "b"]);
});

test("a stream that breaks off is not taken for whole inputs", async () => {
  const stdin = new PassThrough();
  stdin.write(manifest("a"));
  stdin.once("resume", () => stdin.destroy());
  await expect(readInputs(["-"], { stdin })).rejects.toThrow("stdin: cannot be read");
});

test("an endless stream is refused at the limit", async () => {
  const chunk = Buffer.alloc(2 ** 20, " ");
  const stdin = new Readable({ read: () => stdin.push(chunk) });
  await expect(readInputs(["-"], { stdin })).rejects.toThrow("128 MiB");
});

test("an abort ends the wait for a silent stream", async () => {
  const controller = new AbortController();
  const stdin = new PassThrough();
  stdin.once("resume", () => controller.abort(new Error("enough")));
  await expect(readInputs(["-"], { stdin, signal: controller.signal })).rejects.toThrow(/^enough/);
});

test.runIf(process.platform === "linux")(
  "an abort lets the process exit while a pipe stays silent",
  async () => {
    const pipe = join(await folderOf({}), "63");
    execFileSync("mkfifo", [pipe]);
    const script = `
      import { readInputs } from "${new URL("../src/sources/read-files.ts", import.meta.url).href}";
      const controller = new AbortController();
      setTimeout(() => controller.abort("enough"), 200);
      await readInputs(process.argv[1], { signal: controller.signal }).catch(console.log);`;
    const args = ["--import=tsx", "--input-type=module", "-e", script, pipe];
    const options = { encoding: "utf8", timeout: 20_000, killSignal: "SIGKILL" } as const;
    expect(execFileSync(process.execPath, args, options)).toBe("enough\n");
  },
);

const holdsOf = ({ diagnostics }) =>
  diagnostics.filter(({ code }) => code === "empty-file").map(({ file }) => file);

test.each([
  "404: Not Found",
  '{"message":"Bad credentials"}',
  "<html><body>502 Bad Gateway</body></html>",
  "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
  '{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","code":403}',
  `${manifest("b")}\n{"kind":"Status","apiVersion":"v1","status":"Failure"}`,
  "apiVersion: v1\nkind: List\nitems: []",
  "# generated\n[]",
  "{}",
])("a file that yields no object holds pruning, and is named: %j", async (text) => {
  const folder = await folderOf({ "a.yaml": manifest("a"), "tenants.yaml": text });
  expect(holdsOf(await readInputs(folder))).toEqual([join(folder, "tenants.yaml")]);
});

test("other tools' files, comments and what .namespreadignore lists hold nothing", async () => {
  const folder = await folderOf({
    "a.yaml": manifest("a"),
    "none.yaml": "# none yet",
    "values-prod.yaml": "",
    "package-lock.json": "{}",
    "tsconfig.build.json": "{}",
    "renovate.json": "{}",
    ".namespreadignore": "\uFEFF*.json\r\n/charts/\r\ndangling.yaml\r\n",
    "data.json": "{}",
    "charts/b.yaml": "a: {{ .Values }}\nkind: x",
    "team/.namespreadignore": "!c.json",
    "team/c.json": manifest("c"),
    "team/d.json": manifest("d"),
    "team/charts/e.yaml": manifest("e"),
  });
  await symlink("nowhere", join(folder, "dangling.yaml"));
  const inputs = await readInputs(folder);
  expect([namesOf(inputs), holdsOf(inputs)]).toEqual([["a", "c", "e"], []]);
  expect(namesOf(await readInputs(join(folder, "team/d.json")))).toEqual(["d"]);
});

test.each([
  [{}, true],
  [{ "README.md": "", "sub/package.json": "{}" }, true],
  [{ "a.yaml": manifest("a"), ".namespreadignore": "*" }, true],
  [{ "kustomization.yaml": "resources: []" }, true],
  [{ "none.yaml": "# none yet" }, false],
  [{ "sub/a.yaml": manifest("a"), "empty/.keep": "" }, false],
])("a named folder without manifests holds pruning: %j", async (files, holds) => {
  const folder = await folderOf(files);
  expect(holdsOf(await readInputs(folder))).toEqual(holds ? [folder] : []);
});

test("a folder that is named, and also inside another, has its manifests", async () => {
  const folder = await folderOf({ "sub/a.yaml": manifest("a") });
  expect(holdsOf(await readInputs([folder, join(folder, "sub")]))).toEqual([]);
});

test("a hold survives an InputSet, until the set is replaced", async () => {
  const inputs = await readInputs([await folderOf({}), await folderOf({ "a.yaml": "" })]);
  const [continued, replaced] = [InputSet.from(inputs), new InputSet()];
  replaced.replace(inputs);
  for (const set of [continued, replaced]) {
    set.put(JSON.parse(manifest("a")));
    expect(holdsOf(InputSet.from(set.snapshot()).snapshot())).toHaveLength(2);
    set.replace([]);
    expect(holdsOf(set.snapshot())).toEqual([]);
  }
});

test("a misspelt option is refused, since it would leave inputs out", async () => {
  await expect(readInputs([], { kustomise: ["a"] })).rejects.toThrow("did you mean kustomize?");
});
