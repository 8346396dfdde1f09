import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { formatManifests } from "namespread";
import { startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect } from "vitest";

export const BIN = fileURLToPath(new URL("../dist/cli/bin.js", import.meta.url));
const WRITES = ["create", "update", "patch", "delete"];

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });

/** Real API servers for one test file, and the built command line aimed at them. */
export function useRealFleet(clusters, options = {}) {
  let fleet;
  beforeAll(async () => {
    fleet = await startRealFleet({ clusters, audit: true, ...options });
  });
  afterAll(() => fleet?.stop());

  /** `objects` arrive on standard input. A later flag overrides the defaults here. */
  async function run([command, ...flags], objects, bin = BIN) {
    const input = objects ? ["-f", "-"] : [];
    const child = spawn(process.execPath, [
      bin,
      command,
      "--kubeconfig",
      fleet.kubeconfig,
      ...input,
      ...flags,
    ]);
    child.stdin
      .on("error", () => {})
      .end(typeof objects === "string" ? objects : formatManifests(objects ?? []));
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  const path = (name) => `/api/v1/namespaces/${name}`;
  const get = async (cluster, name) => {
    const { status, body } = await fleet.cluster(cluster).request("GET", path(name));
    return status === 200 ? body.metadata : undefined;
  };

  return {
    run,
    get,
    cluster: (name) => fleet.cluster(name),
    kubeconfig: () => fleet.kubeconfig,
    async json(args, objects, bin = BIN) {
      const { status, stdout } = await run([...args, "-o", "json"], objects, bin);
      return { status, ...JSON.parse(stdout) };
    },
    applyTo: (cluster, ...items) =>
      fleet.cluster(cluster).kubectl(["apply", "-f", "-"], formatManifests(items)),
    create: (cluster, name, keys = {}) =>
      fleet.cluster(cluster).request("POST", "/api/v1/namespaces", { metadata: { name, ...keys } }),
    patch: (cluster, name, metadata) =>
      fleet.cluster(cluster).request("PATCH", path(name), { metadata }),
    /** The members on which it exists and is not terminating. */
    async where(name) {
      const members = clusters.filter((cluster) => cluster !== "hub");
      const copies = await Promise.all(members.map((cluster) => get(cluster, name)));
      return members.filter((_, index) => copies[index] && !copies[index].deletionTimestamp);
    },
    /** By the servers' audit logs. */
    async writes(prefix) {
      const logs = await Promise.all(clusters.map((cluster) => fleet.cluster(cluster).requests()));
      return logs.flatMap((log, index) =>
        log
          .filter(
            ({ user, verb, name, dryRun }) =>
              user === "namespread" && WRITES.includes(verb) && !dryRun && name?.startsWith(prefix),
          )
          .map(({ verb, name }) => `${verb} ${name}@${clusters[index]}`),
      );
    },
  };
}
