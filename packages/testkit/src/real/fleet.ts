import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AUDIT_POLICY } from "./audit.ts";
import { findKubeBinaries } from "./binaries.ts";
import { selfSignedCertificate } from "./certificate.ts";
import { RealCluster, type Environment, type Tokens } from "./cluster.ts";
import { Daemon, freePorts } from "./daemon.ts";
import { writeKubeconfig } from "./kubeconfig.ts";

/** What `startRealFleet` starts. */
export interface RealFleetOptions {
  /** Their names, which are also those of their contexts. */
  readonly clusters: readonly string[];
  /** On all clusters or the named ones. Without it a deleted namespace stays Terminating. */
  readonly namespaceController?: boolean | readonly string[];
  /** On all clusters or the named ones. It fills the Secrets that hold service accounts' tokens. */
  readonly tokenController?: boolean | readonly string[];
  /** Keep the audit logs that `requests()` reads. */
  readonly audit?: boolean;
}

/** Real API servers on loopback. They have no nodes, so a pod can be created but never runs. */
export interface RealFleet {
  /** The path of a kubeconfig with a context for each cluster, as the user `namespread`. */
  readonly kubeconfig: string;
  readonly kubectlPath: string;
  cluster(name: string): RealCluster;
  /** Ends every process and removes every file. */
  stop(): Promise<void>;
}

/** Starts one etcd and a kube-apiserver for each name, on free loopback ports. */
export async function startRealFleet(options: RealFleetOptions): Promise<RealFleet> {
  const { clusters: names, audit = false } = options;
  const binaries = await findKubeBinaries();
  const folder = await mkdtemp(join(tmpdir(), "namespread-fleet-"));
  const { daemon, stop } = supervise(folder);
  try {
    const credentials = await writeCredentials(folder);
    await writeFile(join(folder, "audit-policy.json"), JSON.stringify(AUDIT_POLICY));
    const [clientPort, peerPort, ...ports] = await freePorts(names.length + 2);
    const etcd = `http://127.0.0.1:${clientPort}`;
    const environment: Environment = { folder, binaries, etcd, audit, daemon, ...credentials };
    await startEtcd(environment, `http://127.0.0.1:${peerPort}`);

    const clusters = names.map((name, index) => new RealCluster(name, ports[index]!, environment));
    const cluster = (name: string): RealCluster => {
      const found = clusters.find((candidate) => candidate.name === name);
      if (!found) throw new Error(`The fleet has no cluster "${name}", only ${names.join(", ")}.`);
      return found;
    };
    const chosen = (option: boolean | readonly string[] = false): RealCluster[] =>
      option === true ? clusters : (option || []).map(cluster);
    const controlled = {
      "namespace-controller": chosen(options.namespaceController),
      "serviceaccount-token-controller": chosen(options.tokenController),
    };
    await Promise.all(clusters.map((each) => each.restart()));
    await Promise.all(
      Object.entries(controlled).flatMap(([controller, where]) =>
        where.map((each) => startController(environment, each, controller)),
      ),
    );

    const kubeconfig = writeKubeconfig(folder, clusters, environment.tokens.namespread);
    return { kubeconfig, kubectlPath: binaries.kubectl, cluster, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Ties processes and a folder to the life of this process. */
function supervise(folder: string): Pick<Environment, "daemon"> & { stop: () => Promise<void> } {
  const daemons: Daemon[] = [];
  const cleanUp = (): void => {
    process.off("exit", cleanUp);
    for (const signal of FATAL_SIGNALS) process.off(signal, onSignal);
    for (const daemon of daemons) daemon.signal("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    cleanUp();
    // Listening took away the signal's default effect.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  process.on("exit", cleanUp);
  for (const signal of FATAL_SIGNALS) process.on(signal, onSignal);
  return {
    daemon(path, args) {
      const daemon = new Daemon(path, args);
      daemons.push(daemon);
      return daemon;
    },
    async stop() {
      await Promise.all(daemons.map((daemon) => daemon.kill()));
      cleanUp();
    },
  };
}

async function writeCredentials(
  folder: string,
): Promise<Pick<Environment, "ca" | "tokens" | "clientCertificate">> {
  const server = await selfSignedCertificate();
  const clientCertificate = await selfSignedCertificate("certificate-user");
  const tokens: Tokens = {
    namespread: randomUUID(),
    admin: randomUUID(),
    controller: randomUUID(),
    nobody: randomUUID(),
  };
  const users = Object.entries(tokens).map(
    ([user, token]) => `${token},${user},${user}${user === "nobody" ? "" : ",system:masters"}\n`,
  );
  await writeFile(join(folder, "server.crt"), server.cert);
  await writeFile(join(folder, "server.key"), server.key);
  await writeFile(join(folder, "client.crt"), clientCertificate.cert);
  await writeFile(join(folder, "tokens.csv"), users.join(""));
  return { ca: server.cert, tokens, clientCertificate };
}

function startEtcd({ daemon, binaries, folder, etcd }: Environment, peer: string): Promise<void> {
  return daemon(binaries.etcd, [
    `--data-dir=${join(folder, "etcd")}`,
    `--listen-client-urls=${etcd}`,
    `--advertise-client-urls=${etcd}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    "--unsafe-no-fsync",
  ]).start(async () => (await fetch(`${etcd}/health`)).ok);
}

function startController(
  { daemon, binaries, folder, tokens }: Environment,
  cluster: RealCluster,
  controller: string,
): Promise<void> {
  const manager = daemon(binaries.controllerManager, [
    `--kubeconfig=${cluster.kubeconfigFor(tokens.controller)}`,
    `--controllers=${controller}`,
    `--service-account-private-key-file=${join(folder, "server.key")}`,
    `--root-ca-file=${join(folder, "server.crt")}`,
    "--secure-port=0",
    "--leader-elect=false",
  ]);
  // It serves no port to ask, and catches up on what happened before it was ready.
  return manager.start(async (log) => log.includes(controller));
}
