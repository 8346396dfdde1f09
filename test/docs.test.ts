import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { parseInputs } from "namespread";
import { describe, expect, test } from "vitest";
import { blocksOf, outputPattern, proseOf, read, ROOT } from "./pages.ts";

const NOT_OURS = new Set([".cache", ".git", "dist", "node_modules"]);

function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => !NOT_OURS.has(entry.name) && !entry.isSymbolicLink())
    .flatMap((entry) => (entry.isDirectory() ? filesIn : String)(join(folder, entry.name)));
}

const PAGES = filesIn(".").filter((path) => path.endsWith(".md"));

const unindented = (code) => code.replace(/^ +/gm, "").trim();
const sourcesIn = (...folders) => folders.flatMap(filesIn).map((path) => unindented(read(path)));
const isIn = (sources, code) => sources.some((source) => source.includes(unindented(code)));
const EXAMPLES = sourcesIn("examples", "test/package/consumers");

const ARCHITECTURE = "docs/architecture.md";
const CORE = sourcesIn("packages/core");

const codeIn = (page, ...languages) =>
  blocksOf(page)
    .filter(({ language }) => languages.includes(language))
    .map(({ code }) => code);

/** As GitHub makes them from headings: a repeated one gets a number. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats ? `${slug}-${repeats}` : slug;
  });
}

function localLinksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  const links = prose.match(/(?<=\]\()[^)\s]+|(?<=^\[[^\]]+\]: )\S+/gm) ?? [];
  return links.filter((link) => !/^[a-z]+:/.test(link));
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

describe.each(PAGES)("%s", (page) => {
  test("its links and their anchors lead somewhere", () => {
    expect(localLinksOf(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });

  test("its code is quoted from a tested example", () => {
    const sources = page === ARCHITECTURE ? CORE : EXAMPLES;
    expect(codeIn(page, "ts", "js").filter((code) => !isIn(sources, code))).toEqual([]);
  });

  test("its manifests are quoted from a tested example, or valid by themselves", () => {
    const manifests = codeIn(page, "yaml").filter((code) => /^apiVersion:/m.test(code));
    for (const yaml of manifests.filter((code) => !isIn(EXAMPLES, code))) {
      expect(() => parseInputs(yaml)).not.toThrow();
    }
  });
});

describe("the README", () => {
  test("lists every page", () => {
    const links = localLinksOf("README.md");
    expect(filesIn("docs").filter((page) => !links.includes(page))).toEqual([]);
  });

  test("shows the demo's manifests and its output", async () => {
    const quickstart = sourcesIn("examples/quickstart/manifests");
    const documents = codeIn("README.md", "yaml").flatMap((code) => code.split("---\n"));
    expect(documents.filter((document) => !isIn(quickstart, document))).toEqual([]);

    const demo = ["--import", "tsx", "examples/quickstart/demo.ts"];
    const { stdout } = await promisify(execFile)(process.execPath, demo, { cwd: ROOT });
    expect(stdout).toMatch(outputPattern(codeIn("README.md", "text")[0]));
  });
});

test("each name that the architecture links to a file is defined there", () => {
  const links = [...proseOf(ARCHITECTURE).matchAll(/\[`(?:\w+\.)?(\w+)`\]\((\S+?\.ts)\)/g)];
  const isDefined = ([, name, path]) =>
    new RegExp(`^(export (async )?\\w+ |  (async |\\*)?)${name}[( <]`, "m").test(
      read(join("docs", path)),
    );
  expect(links).not.toEqual([]);
  expect(links.filter((link) => !isDefined(link)).map(String)).toEqual([]);
});

test("the pages name only scripts that exist, and the pinned pnpm", () => {
  const { scripts, packageManager } = JSON.parse(read("package.json"));
  const text = PAGES.map(read).join("\n");
  const named = text.match(/(?<=(?:`|^|-y )pnpm(?:@[\d.]+)? )(?!install|tsx)[a-z][a-z:]*/gm);
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
  expect(new Set(text.match(/pnpm@[\d.]+\d/g))).toEqual(new Set([packageManager]));
});
