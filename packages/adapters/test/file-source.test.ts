import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Inputs } from "namespread";
import {
  fileSource,
  type InputSink,
  type InputSource,
  type SourceContext,
} from "namespread/adapters";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { installPrograms } from "./folders.ts";

let folder: string;
const at = (...parts: string[]) => join(folder, ...parts);
beforeEach(async () => {
  const made = (folder = await mkdtemp(join(tmpdir(), "namespread-source-")));
  return () => rm(made, { recursive: true });
});

const yaml = (...names: string[]) =>
  names.map((name) => `apiVersion: v1\nkind: Namespace\nmetadata: {name: ${name}}\n`).join("---\n");

const POLICY = `apiVersion: namespread.dev/v1alpha1
kind: NamespacePolicy
metadata: {name: p}
spec:
  namespaces: {}
  clusters:
    exclude: [lab]
    selector: {matchLabels: {env: prod}}
`;

/** Runs a source on real files, and on a clock that moves only while the source sleeps. */
const watch = (...paths: string[]) => follow(fileSource(paths));

async function follow(source: InputSource) {
  const loads: Inputs[] = [];
  const state = { error: "" };
  const sink = {
    setInputs: async (inputs: Inputs) => {
      loads.push(inputs);
      state.error = "";
    },
    markIncomplete: (cause: Error) => void (state.error = cause.message),
  } as unknown as InputSink;

  let now = 0;
  let onSleep: (wake: () => void) => void;
  const nextSleep = () => new Promise<() => void>((resolve) => (onSleep = resolve));
  const after = (ms: number, task: () => void) => {
    onSleep(() => {
      now += ms;
      task();
    });
    return () => {};
  };
  let asleep = nextSleep();
  const controller = new AbortController();
  const context = { clock: { now: () => now, after }, signal: controller.signal };
  const running = source.run(sink, context as SourceContext);
  onTestFinished(() => (controller.abort(), running));

  /** Returns the names of the namespaces that count afterwards. */
  async function pass(ms = 2000) {
    const until = now + ms;
    for (let wake = await asleep; ; wake = await asleep) {
      if (now >= until) return loads.at(-1)?.namespaces.map(({ name }) => name);
      asleep = nextSleep();
      wake();
    }
  }
  await pass();
  return { loads, state, pass };
}

test("edits, new and removed files and new folders are loaded, and nothing else", async () => {
  await writeFile(at("a.yaml"), yaml("a"));
  const { pass, loads } = await watch(folder);
  await writeFile(at("a.yaml"), yaml("b"));
  expect(await pass()).toEqual(["b"]);
  await mkdir(at("team"));
  await writeFile(at("team", "c.yaml"), yaml("c"));
  expect(await pass()).toEqual(["b", "c"]);
  await rm(at("a.yaml"));
  expect(await pass()).toEqual(["c"]);
  await writeFile(at(".c.yaml.swp"), "x");
  await pass(20_000);
  expect(loads).toHaveLength(4);
});

test("an editor's save by renaming acts once, and the moment without the file does not", async () => {
  await writeFile(at("a.yaml"), yaml("a", "b"));
  const { pass, loads } = await watch(folder);
  await rename(at("a.yaml"), at("a.yaml~"));
  await pass(500);
  await writeFile(at("a.yaml"), yaml("a"));
  expect(await pass()).toEqual(["a"]);
  expect(loads).toHaveLength(2);
});

test("the swap of a mounted ConfigMap is loaded", async () => {
  const mount = async (version: string, text: string) => {
    await mkdir(at(version));
    await writeFile(at(version, "a.yaml"), text);
    await symlink(version, at("..data_tmp"));
    await rename(at("..data_tmp"), at("..data"));
  };
  await mount("..1", yaml("a"));
  await symlink("..data/a.yaml", at("a.yaml"));
  const { pass } = await watch(folder);
  await mount("..2", yaml("b"));
  expect(await pass()).toEqual(["b"]);
});

test("a file does not act while it grows, though every stage of it parses", async () => {
  await writeFile(at("a.yaml"), yaml("old"));
  const { pass } = await watch(folder);
  const names = ["a", "b", "c", "d", "e", "f"];
  for (const index of names.keys()) {
    await writeFile(at("a.yaml"), yaml(...names.slice(0, index + 1)));
    expect(await pass(500)).toEqual(["old"]);
  }
  expect(await pass()).toEqual(names);
});

test("a policy whose writer stalls before the selector does not act", async () => {
  await writeFile(at("p.yaml"), POLICY);
  const { pass, loads } = await watch(folder);
  await writeFile(at("p.yaml"), POLICY.slice(0, POLICY.indexOf("    selector")));
  await pass(4000);
  await writeFile(at("p.yaml"), POLICY.replace("prod", "test"));
  await pass();
  const selectors = loads.map(({ policies }) => policies[0]?.clusters[0]?.selector?.matchLabels);
  expect(selectors).toEqual([{ env: "prod" }, { env: "test" }]);
});

test("removing the end of a file on purpose acts after the longer wait", async () => {
  await writeFile(at("a.yaml"), yaml("a", "b"));
  const { pass } = await watch(folder);
  await writeFile(at("a.yaml"), yaml("a"));
  expect(await pass(6000)).toEqual(["a"]);
});

test.each([
  ["emptied", () => writeFile(at("a.yaml"), ""), "has become empty"],
  ["invalid", () => writeFile(at("a.yaml"), yaml("Not_Valid")), "metadata.name"],
  ["missing", () => rm(at("a.yaml")), "cannot be read"],
])("an %s file leaves the inputs incomplete until it is fixed", async (_, spoil, message) => {
  await writeFile(at("a.yaml"), yaml("a"));
  const { pass, state } = await watch(at("a.yaml"));
  await spoil();
  expect(await pass(30_000)).toEqual(["a"]);
  expect(state.error).toContain(message);
  await writeFile(at("a.yaml"), yaml("b"));
  expect(await pass()).toEqual(["b"]);
  expect(state.error).toBe("");
});

test.skipIf(process.platform === "win32")("a pipe is read once, and kept for reloads", async () => {
  execFileSync("mkfifo", [at("pipe")]);
  await writeFile(at("a.yaml"), yaml("a"));
  const [{ pass }] = await Promise.all([
    watch(at("pipe"), at("a.yaml")),
    writeFile(at("pipe"), yaml("piped")),
  ]);
  await writeFile(at("a.yaml"), yaml("b"));
  expect(await pass()).toEqual(["b", "piped"]);
});

test.skipIf(process.platform === "win32")("a pipe is kept for a second engine too", async () => {
  execFileSync("mkfifo", [at("pipe")]);
  const source = fileSource([at("pipe")]);
  const [first] = await Promise.all([follow(source), writeFile(at("pipe"), yaml("piped"))]);
  await first.pass();
  expect(await (await follow(source)).pass()).toEqual(["piped"]);
});

test("a change to .namespreadignore is loaded", async () => {
  await writeFile(at("a.yaml"), yaml("a"));
  await writeFile(at("b.yaml"), yaml("b"));
  const { pass } = await watch(folder);
  await writeFile(at(".namespreadignore"), "b.yaml\n");
  expect(await pass()).toEqual(["a"]);
  await writeFile(at(".namespreadignore"), "a.yaml\n");
  expect(await pass()).toEqual(["b"]);
});

test.skipIf(process.platform === "win32")(
  "an overlay is rendered again when its base changes",
  async () => {
    await installPrograms({ kustomize: '/bin/cat "$2/../base/a.yaml"' });
    for (const [name, resource] of Object.entries({ base: "a.yaml", overlay: "../base" })) {
      await mkdir(at(name));
      await writeFile(at(name, "kustomization.yaml"), `resources: [${resource}]`);
    }
    await writeFile(at("base", "a.yaml"), yaml("a"));
    const { pass, state } = await follow(fileSource([], { kustomize: [at("overlay")] }));
    await writeFile(at("base", "a.yaml"), yaml("b"));
    expect(await pass()).toEqual(["b"]);
    await rm(at("base", "a.yaml"));
    expect([await pass(), state.error]).toEqual([
      ["b"],
      expect.stringContaining("cannot be rendered"),
    ]);
  },
);

test("a change in a checkout is loaded", async () => {
  await mkdir(at("repo"));
  await writeFile(at("repo", "config.json"), "{}");
  const checkouts = { "https://git.example/repo": at("repo") };
  const { pass, loads } = await follow(fileSource([], { checkouts }));
  await writeFile(at("repo", "config.json"), '{"a": 1}');
  await pass();
  expect(loads).toHaveLength(2);
});
