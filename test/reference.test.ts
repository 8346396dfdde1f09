import { parseInputs } from "namespread";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { BIN, folderWith, fromRoot, QUICKSTART, served } from "../packages/cli/test/support.ts";
import { member, namespace, policy } from "../packages/core/test/builders.ts";
import { REFERENCE_PAGES, referencePage } from "../scripts/reference.ts";

const CONCEPT_PAGES = ["baselines", "inputs", "migration", "ownership", "policies", "rollout"].map(
  (name) => `docs/${name}.md`,
);
const PAGES = [...CONCEPT_PAGES, ...REFERENCE_PAGES];

const read = (path) => readFileSync(fromRoot(path), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const blocks = (page, language) =>
  captures(read(page), new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"));
const pagesWith = (language) => PAGES.filter((page) => blocks(page, language).length > 0);

test.each(REFERENCE_PAGES)("%s is as scripts/reference.ts generates it", async (page) => {
  expect(read(page), "Run `pnpm tsx scripts/reference.ts`.").toBe(await referencePage(page));
});

test.each(PAGES)("%s names no flag that the command line lacks", (page) => {
  const [, defined] = /generated: flags(.*?)<!-- end/s.exec(read("docs/cli.md"));
  const known = [...defined.match(/--[a-z-]+/g), "--help", "--version"];
  const named = captures(read(page), /`(?:[a-z]+ )?(--[a-z][a-z-]+)(?![a-z=-])/g);
  expect(named.filter((flag) => !known.includes(flag))).toEqual([]);
});

test.each(pagesWith("yaml"))("the manifests in %s are valid, and none is ignored", (page) => {
  for (const yaml of blocks(page, "yaml")) expect(parseInputs(yaml).diagnostics).toEqual([]);
});

describe("the table of diagnostic codes", () => {
  const source = ["core", "adapters", "cli"]
    .flatMap((name) =>
      readdirSync(fromRoot(`packages/${name}/src`), { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".ts"))
        .map((file) => read(`packages/${name}/src/${file}`)),
    )
    .join("\n");
  const [, tables] = read("docs/reasons.md").split("\n## Diagnostics\n");
  const listed = captures(tables, /^\| (`.*?) \|/gm).flatMap((cell) => captures(cell, /`(.*?)`/g));

  test("has every code that the source gives a diagnostic", () => {
    const given = captures(
      source,
      /(?:\bcode: |_CODE = |\b(?:advise|error|fileError|found|problem|refusal|refuse|warn)\(\s*(?:"(?:error|warning|info)",\s*)?)"([a-z-]+)"/g,
    );
    const notOurs = new Set(["custom"]); // Zod's issues have a `code` too.
    expect(new Set(given.filter((code) => !listed.includes(code)))).toEqual(notOurs);
  });

  test("has no code that the source lacks", () => {
    expect(listed.filter((code) => !source.includes(`"${code}"`))).toEqual([]);
  });
});

/** A fleet with the namespaces that the pages' commands name, and a shell to run them in. */
async function workspace() {
  const clusters = ["acme-prod", "globex-prod", "staging", "prod-eu", "dev-1"];
  const { kubeconfig } = await served(clusters);
  const deletable = policy("all", { deletion: "Always" });
  const folder = await folderWith({
    "before/platform.yaml": [
      ...["staging", "prod-eu"].map((name) => member(name)),
      ...["old-shop", "shop", "cart"].map((name) => namespace(name)),
      deletable,
    ],
    "before/previews.yaml": [member("dev-1"), namespace("pr-123"), namespace("pr-1432"), deletable],
  });
  cpSync(QUICKSTART, join(folder, "manifests"), { recursive: true });
  cpSync(fromRoot("examples/karmada"), join(folder, "examples/karmada"), { recursive: true });
  cpSync(QUICKSTART, join(folder, "examples/quickstart/manifests"), { recursive: true });
  const preview = blocks("docs/rollout.md", "yaml").find((yaml) => yaml.startsWith("# preview"));
  writeFileSync(join(folder, "preview.yaml"), preview);
  const shell = (script) =>
    promisify(execFile)("bash", ["-ec", `namespread() { "$NODE" "$BIN" "$@"; }\n${script}`], {
      cwd: folder,
      env: { ...process.env, KUBECONFIG: kubeconfig, NODE: process.execPath, BIN },
    });
  await shell("for o in platform previews; do namespread apply -f before/$o.yaml --owner $o; done");
  return shell;
}

/** The copies that a page's commands add or take away, as `get` lists them. */
const EFFECTS = {
  "docs/cli.md": {
    added: expect.arrayContaining(["acme-shop@acme-prod platform"]),
    removed: ["pr-1432@dev-1 previews"],
  },
  "docs/ownership.md": {
    added: expect.arrayContaining(["acme-shop@acme-prod platform", "shop@prod-eu shop-team"]),
    removed: [
      "cart@prod-eu platform",
      "old-shop@prod-eu platform",
      "old-shop@staging platform",
      "pr-123@dev-1 previews",
      "shop@prod-eu platform",
    ],
  },
};

test.each(pagesWith("sh"))("the commands in %s succeed", { timeout: 180_000 }, async (page) => {
  const shell = await workspace();
  const copies = async () =>
    JSON.parse((await shell("namespread get --contexts '*' -o json")).stdout).copies.map(
      ({ namespace, cluster, owner }) => `${namespace}@${cluster} ${owner}`,
    );
  const before = await copies();
  await shell(blocks(page, "sh").join(""));
  const after = await copies();
  expect({
    added: after.filter((copy) => !before.includes(copy)),
    removed: before.filter((copy) => !after.includes(copy)),
  }).toEqual(EFFECTS[page] ?? { added: [], removed: [] });
});
