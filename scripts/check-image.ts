/**
 * Checks deploy/Dockerfile without a container engine. It runs the file's own steps, each stage in
 * a folder of its own, on exactly the files that .dockerignore lets through, and starts the result.
 * This machine's Node stands in for the base image.
 */

import micromatch from "micromatch";
import { serveFleet, simulateFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, delimiter, join, posix, relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

interface Stage {
  readonly name: string | undefined;
  /** The folder that stands for `/`. */
  readonly root: string;
  readonly env: Record<string, string>;
  workdir: string;
  entrypoint: readonly string[];
}

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "namespread-image-"));

/** The lines of a file, without comments and with continued lines joined. */
function linesOf(path: string): string[] {
  return readFileSync(join(checkout, path), "utf8")
    .replaceAll(/^\s*#.*\n/gm, "")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line.trim() !== "");
}

/** As in Docker, a pattern also covers all that is below a folder, and the last match wins. */
async function buildContext(): Promise<string> {
  const rules = linesOf(".dockerignore").map((line) => ({
    admits: line.startsWith("!"),
    matches: micromatch.matcher(`${line.replace(/^!/, "")}{,/**}`, { dot: true }),
  }));
  const context = join(scratch, "context");
  const visit = async (folder: string): Promise<void> => {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = relative(checkout, join(folder, entry.name));
      if (entry.isDirectory()) await visit(join(folder, entry.name));
      else if (rules.findLast(({ matches }) => matches(path))?.admits ?? true) {
        cpSync(join(checkout, path), join(context, path), { verbatimSymlinks: true });
      }
    }
  };
  await visit(checkout);
  return context;
}

function newStage(name: string | undefined): Stage {
  const root = mkdtempSync(join(scratch, "stage-"));
  const prefix = join(root, "usr/local");
  // Keep the machine's settings, such as its registry, but none that pnpm made for this checkout.
  const { PATH = "", NODE_PATH: _, ...settings } = process.env;
  const folders = PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const path = [join(prefix, "bin"), ...folders].join(delimiter);
  const env = { ...settings, PATH: path, npm_config_prefix: prefix };
  return { name, root, env, workdir: "/", entrypoint: [] };
}

function pathIn({ root, workdir }: Stage, path: string): string {
  return join(root, posix.resolve(workdir, path));
}

function copy(from: string, sources: readonly string[], to: string): void {
  for (const source of sources) {
    const path = join(from, source);
    const intoFolder = to.endsWith("/") && !statSync(path).isDirectory();
    const target = intoFolder ? join(to, basename(source)) : to;
    cpSync(path, target, { recursive: true, verbatimSymlinks: true });
  }
}

/** Returns the last stage. The others are removed, so that it cannot depend on them. */
function build(context: string): Stage {
  const stages: Stage[] = [];
  for (const line of linesOf("deploy/Dockerfile")) {
    console.log(`> ${line}`);
    const [instruction = "", ...words] = line.split(/\s+/);
    const rest = line.slice(instruction.length);
    if (instruction === "FROM") stages.push(newStage(words[2]));
    const stage = stages.at(-1)!;
    switch (instruction) {
      case "FROM":
      case "USER":
        break;
      case "WORKDIR":
        stage.workdir = posix.resolve(stage.workdir, words[0]!);
        mkdirSync(pathIn(stage, "."), { recursive: true });
        break;
      case "ENV":
        Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split("="))));
        break;
      case "RUN":
        execSync(rest, { cwd: pathIn(stage, "."), env: stage.env, stdio: "inherit" });
        break;
      case "COPY": {
        const from = stages.find(({ name }) => words[0] === `--from=${name}`);
        const to = words.at(-1)!;
        const target = pathIn(stage, to) + (to.endsWith("/") ? "/" : "");
        copy(from?.root ?? context, words.slice(from ? 1 : 0, -1), target);
        break;
      }
      case "ENTRYPOINT":
        stage.entrypoint = JSON.parse(rest) as string[];
        break;
      default:
        throw new Error(`This check cannot run ${instruction}. Add it to scripts/check-image.ts.`);
    }
  }
  for (const { root } of stages.slice(0, -1)) rmSync(root, { recursive: true });
  return stages.at(-1)!;
}

/** `run` with an endpoint loads the packages that the command line's bundle leaves out. */
async function start(image: Stage): Promise<void> {
  const fleet = simulateFleet(["eu-1"]);
  const served = await serveFleet(fleet);
  const [program = "", ...args] = image.entrypoint.map((word) =>
    word.startsWith("/") ? pathIn(image, word) : word,
  );
  const flags = ["--auto-propagate", "--contexts=eu-1", "--listen=127.0.0.1:0", "-f", "-"];
  const child = spawn(program, [...args, "run", ...flags], {
    cwd: pathIn(image, "."),
    env: { ...image.env, KUBECONFIG: served.kubeconfig },
    timeout: 60_000,
    killSignal: "SIGKILL",
  });
  const exited = once(child, "exit");
  child.stdin.end("{ apiVersion: v1, kind: Namespace, metadata: { name: shop } }\n");
  for await (const line of createInterface(child.stderr)) {
    console.log(line);
    if (line.includes('"message":"Converged"')) child.kill("SIGTERM");
  }
  await served.close();
  assert.deepEqual(await exited, [0, null]);
  assert(fleet.cluster("eu-1").namespace("shop"), "The namespace was not created.");
}

try {
  await start(build(await buildContext()));
  console.log("The Dockerfile's steps work, and their result places a namespace.");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
