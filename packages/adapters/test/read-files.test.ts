import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import type { Inputs } from "namespread";
import { readInputs } from "namespread/adapters";
import { expect, onTestFinished, test } from "vitest";

const manifest = (name: string) =>
  JSON.stringify({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

const namesOf = (inputs: Inputs) => inputs.namespaces.map(({ name }) => name);

async function folderOf(files: Record<string, string | Uint8Array>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "namespread-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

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
