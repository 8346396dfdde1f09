/**
 * Follows a how-to page as a reader would, in a folder of its own.
 *
 *   yaml   is saved in the file that its first line names
 *   diff   is applied to that file
 *   sh     is run, and must succeed unless it says "# exits with N"
 *   text   must be in the output of the commands above it; a line of "..." skips any text
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { expect, onTestFinished } from "vitest";

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const BIN = fromRoot("dist/cli/bin.js");

export function blocksOf(page) {
  const markdown = readFileSync(fromRoot(`docs/how-to/${page}.md`), "utf8");
  return markdown.split(/^## /m).flatMap((section) =>
    [...section.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({
      heading: section.slice(0, section.indexOf("\n")),
      language,
      code,
    })),
  );
}

/** A folder with the built command on its PATH, and a kubeconfig for these simulated clusters. */
export async function workstation(clusters) {
  const fleet = simulateFleet(clusters);
  const server = await serveFleet(fleet);
  const home = mkdtempSync(join(tmpdir(), "namespread-how-to-"));
  onTestFinished(async () => {
    await server.close();
    rmSync(home, { recursive: true });
  });
  const cwd = join(home, "work");
  const bin = join(home, "bin");
  for (const folder of [cwd, bin]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, "node"));
  const PATH = [bin, process.env.PATH].join(delimiter);

  const read = (path) => readFileSync(join(cwd, path), "utf8");
  function write(path, content, mode = 0o644) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content, { mode });
  }
  const install = (name, script) => write(`../bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  install("namespread", `exec node "${BIN}" "$@"`);

  async function shell(script, variables = {}) {
    const env = { PATH, HOME: home, KUBECONFIG: server.kubeconfig, ...variables };
    const child = spawn("bash", ["-ec", `exec 2>&1\n${script}`], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    return { output, status };
  }
  return { fleet, home, read, write, install, shell };
}

/** Returns a function that does a section's steps. The test fails if it leaves a block out. */
export function open(page, station) {
  const blocks = blocksOf(page);
  const left = new Set(blocks);
  onTestFinished(() => expect([...left], "blocks that were not run").toEqual([]));

  return async function follow(heading, variables = {}) {
    const section = blocks.filter((block) => block.heading === heading);
    expect(section, `the blocks under "${heading}"`).not.toEqual([]);
    let output = "";
    for (const block of section) {
      const { language, code } = block;
      if (language === "sh") output = await run(station, code, variables);
      else if (language === "text") expectExcerpt(output, code);
      else edit(station, block);
      left.delete(block);
    }
    return output;
  };
}

export function edit({ read, write }, { language, code }) {
  const [first, ...lines] = code.trimEnd().split("\n");
  const path = first.replace(/^# /, "");
  if (language === "yaml") return write(path, code);
  expect(language).toBe("diff");
  const without = (sign) =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join("");
  const parts = read(path).split(without("+"));
  expect(parts, `${path}, split at the lines to replace`).toHaveLength(2);
  write(path, parts.join(without("-")));
}

async function run({ shell }, script, variables) {
  const { output, status } = await shell(script, variables);
  expect(status, `${script}\n${output}`).toBe(Number(/# exits with (\d)/.exec(script)?.[1] ?? 0));
  return output;
}

function expectExcerpt(output, excerpt) {
  const comparable = (lines) =>
    lines.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME").replace(/\s+/g, " ");
  let rest = comparable(output);
  for (const part of excerpt.split(/^ *\.\.\.$/m).map((lines) => comparable(lines).trim())) {
    expect(rest, output).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}
