import { join } from "node:path";
import { readInputs } from "namespread/adapters";
import { describe, expect, test } from "vitest";
import { folderOf, installPrograms, manifest, namesOf } from "./folders.ts";

const FILES = { "a.yaml": manifest("a"), "sub/b.yaml": manifest("b"), "values.yaml": "a: b" };
const SUB = { "sub/kustomization.yaml": "resources: [b.yaml]" };

describe("a folder with a kustomization", () => {
  test.each([
    { "kustomization.yaml": "resources: [./a.yaml, sub/b.yaml]\npatches: []" },
    { "kustomization.yml": "kind: Kustomization\nresources: [a.yaml]\nbases: [sub/]", ...SUB },
    {
      "kustomization.yaml":
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec: {}",
    },
  ])("is read where that changes nothing (%#)", async (kustomizations) => {
    const inputs = await readInputs(await folderOf({ ...FILES, ...kustomizations }));
    expect(namesOf(inputs)).toEqual(["a", "b"]);
    expect(inputs.diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  });

  test.each([
    ["kustomization.yaml", "resources: [a.yaml, sub]\nnamespace: c", "has namespace"],
    ["Kustomization", "resources: [a.yaml, sub]\nlabels: [{pairs: {a: b}}]", "has labels"],
    ["kustomization.yaml", "resources: [a.yaml]", "does not list sub/b.yaml"],
    ["kustomization.yaml", "", "does not list a.yaml"],
    ["kustomization.yaml", "resources: [a.yaml, sub, c.txt]", "lists c.txt"],
    ["sub/kustomization.yaml", "resources: [b.yaml, ../a.yaml]", "lists ../a.yaml"],
    ["kustomization.yaml", "resources: ['https://me:pw@a.example/b?t=1']", "https://a.example/b,"],
  ])("is refused otherwise: %s with %j", async (name, text, cause) => {
    const folder = await folderOf({ ...FILES, [name]: text });
    const message = expect.stringContaining(cause);
    await expect(readInputs(folder)).rejects.toMatchObject({
      diagnostics: [{ code: "needs-kustomize", file: join(folder, name), message }],
    });
  });

  test("is refused where that cannot be parsed", async () => {
    const folder = await folderOf({ ...FILES, "kustomization.yaml": "resources: [a.yaml" });
    await expect(readInputs(folder)).rejects.toThrow(/kustomization.yaml:1: is not valid YAML/);
  });
});

describe.skipIf(process.platform === "win32")("rendering", () => {
  const printing = (verb: string, name: string) =>
    `[ "$1" = ${verb} ] && [ -d "$2" ] && echo '${manifest(name)}' && echo '# Warning' >&2`;
  const rendered = async (files = {}) => readInputs([], { kustomize: [await folderOf(files)] });

  test("uses kustomize, or else kubectl, and adds to the files", async () => {
    const kubectl = printing("kustomize", "by-kubectl");
    await installPrograms({ kubectl, kustomize: printing("build", "by-kustomize") });
    const folder = await folderOf({ "a b;$c/a.yaml": manifest("a") });
    const inputs = await readInputs(folder, { kustomize: [join(folder, "a b;$c")] });
    expect(namesOf(inputs)).toEqual(["a", "by-kustomize"]);
    await installPrograms({ kubectl });
    expect(namesOf(await rendered())).toEqual(["by-kubectl"]);
  });

  test("says what to install", async () => {
    await installPrograms({});
    await expect(rendered()).rejects.toThrow("install kustomize or kubectl");
  });

  test.each([
    ["error: no such base", "(no such base)"],
    ['E0104 run.go:72] "command failed" err="no such base', "(no such base)"],
    ["Error: cannot parse [stringData: hunter2]", "(cannot parse)"],
    ["error: invalid literal source hunter2", "(it ended with 1)"],
  ])("that fails is an error, which quotes no value: %s", async (stderr, cause) => {
    await installPrograms({ kustomize: `echo '${manifest("a")}'; echo '${stderr}' >&2; exit 1` });
    await expect(rendered()).rejects.toThrow(
      `cannot be rendered ${cause}: run \`kustomize build\``,
    );
  });

  test("holds pruning where it gives nothing, or one of its resources is empty", async () => {
    await installPrograms({ kustomize: "true" });
    const { diagnostics } = await rendered({
      "kustomization.yaml": "resources: [a.yaml]",
      "a.yaml": "",
    });
    expect(diagnostics).toMatchObject([
      { code: "empty-file", file: expect.stringMatching(/\(rendered\)$/) },
      { code: "empty-file", file: expect.stringMatching(/a\.yaml$/) },
    ]);
  });
});
