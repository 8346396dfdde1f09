import { formatManifests } from "namespread";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { EventEmitter } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { main } from "../src/main.ts";

export const fromRoot = (path: string) =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const BIN = fromRoot("dist/cli/bin.js");
export const QUICKSTART = fromRoot("examples/quickstart/manifests");

interface Surroundings {
  /** Standard input, which `-f -` reads. */
  input?: readonly object[] | string;
  /** Makes both outputs a terminal of this width. */
  columns?: number;
  env?: Record<string, string>;
  /** Every write to standard output fails with this. */
  stdoutError?: Error;
  onStderr?: (text: string, host: EventEmitter) => void;
}

/** Runs a command line in this process. A string is split at its spaces. */
export async function cli(words: string | string[], surroundings: Surroundings = {}) {
  const { input = "", columns, env = {}, stdoutError, onStderr } = surroundings;
  const written = { stdout: "", stderr: "" };
  const stream = (name: keyof typeof written) =>
    Object.assign(
      new Writable({
        write(chunk, _encoding, done) {
          if (name === "stdout" && stdoutError) return done(stdoutError);
          written[name] += chunk;
          if (name === "stderr") onStderr?.(String(chunk), host);
          done();
        },
      }),
      { isTTY: columns !== undefined, columns },
    );
  const stdin = Readable.from([typeof input === "string" ? input : formatManifests(input)]);
  const host = Object.assign(new EventEmitter(), {
    stdin,
    stdout: stream("stdout"),
    stderr: stream("stderr"),
    env,
  });
  const status = await main(typeof words === "string" ? words.split(" ") : words, host);
  return {
    status,
    ...written,
    get json() {
      return JSON.parse(written.stdout);
    },
  };
}

/** A folder for one test, with these manifests in each file. */
export async function folderWith(files: Record<string, readonly object[]>) {
  const folder = await mkdtemp(join(tmpdir(), "namespread-cli-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [path, manifests] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), formatManifests(manifests));
  }
  return folder;
}

/** A served fleet for one test, and a command line whose members are all of its clusters. */
export async function served(clusters: Parameters<typeof simulateFleet>[0] = ["a", "b"]) {
  const fleet = simulateFleet(clusters);
  const server = await serveFleet(fleet);
  onTestFinished(() => server.close());
  const { kubeconfig } = server;
  const reach = ["--kubeconfig", kubeconfig, "--contexts", "*"];
  const run = (words: string, input?: readonly object[], surroundings?: Surroundings) =>
    cli([...words.split(" "), ...reach, ...(input ? ["-f", "-"] : [])], { input, ...surroundings });
  return { fleet, kubeconfig, reach, run };
}
