import { execFile } from "node:child_process";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { SYSTEM_NAMESPACES } from "../simulated/namespace-store.ts";
import { readAuditLog, type AuditedRequest } from "./audit.ts";
import type { KubeBinaries } from "./binaries.ts";
import type { Certificate } from "./certificate.ts";
import type { Daemon } from "./daemon.ts";
import { writeKubeconfig } from "./kubeconfig.ts";

export type Tokens = RealCluster["tokens"];

/** What the clusters of one fleet share. */
export interface Environment {
  readonly folder: string;
  readonly binaries: KubeBinaries;
  readonly etcd: string;
  readonly tokens: Tokens;
  readonly ca: string;
  readonly clientCertificate: Certificate;
  readonly audit: boolean;
  /** Registers a process, so that the fleet stops it. */
  readonly daemon: (path: string, args: readonly string[]) => Daemon;
}

/** One kube-apiserver. Its helpers act as the user `admin`, apart from the product's `namespread`. */
export class RealCluster {
  readonly name: string;
  /** The URL. */
  readonly server: string;
  /** The server's certificate, in PEM. */
  readonly ca: string;
  /** The bearer token of each user. `nobody` has no rights until a test grants them; the rest have all. */
  readonly tokens: Readonly<Record<"namespread" | "admin" | "controller" | "nobody", string>>;
  /** Signs in as `certificate-user`, who has no rights until a test grants them. */
  readonly clientCertificate: Certificate;
  readonly #environment: Environment;
  readonly #apiServer: Daemon;
  readonly #adminKubeconfig: string;
  readonly #auditLog: string;

  /** @internal */
  constructor(name: string, port: number, environment: Environment) {
    this.name = name;
    this.server = `https://127.0.0.1:${port}`;
    this.ca = environment.ca;
    this.tokens = environment.tokens;
    this.clientCertificate = environment.clientCertificate;
    this.#environment = environment;
    this.#adminKubeconfig = this.kubeconfigFor(environment.tokens.admin);
    const file = (base: string): string => join(environment.folder, base);
    this.#auditLog = file(`audit-${port}.log`);
    const auditFlags = [
      `--audit-policy-file=${file("audit-policy.json")}`,
      `--audit-log-path=${this.#auditLog}`,
      "--audit-log-maxsize=100000",
    ];
    this.#apiServer = environment.daemon(environment.binaries.apiServer, [
      `--etcd-servers=${environment.etcd}`,
      `--etcd-prefix=/${port}`,
      `--secure-port=${port}`,
      "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1",
      "--endpoint-reconciler-type=none",
      "--service-cluster-ip-range=10.0.0.0/24",
      `--tls-cert-file=${file("server.crt")}`,
      `--tls-private-key-file=${file("server.key")}`,
      `--client-ca-file=${file("client.crt")}`,
      `--token-auth-file=${file("tokens.csv")}`,
      "--authorization-mode=RBAC",
      // So that a test can create any pod, with no controller to make its service account.
      "--disable-admission-plugins=ServiceAccount",
      "--allow-privileged=true",
      "--service-account-issuer=https://kubernetes.default.svc",
      `--service-account-key-file=${file("server.crt")}`,
      `--service-account-signing-key-file=${file("server.key")}`,
      ...(environment.audit ? auditFlags : []),
    ]);
  }

  /** The path of a new kubeconfig whose one context, named after this cluster, uses `token`. */
  kubeconfigFor(token: string): string {
    return writeKubeconfig(this.#environment.folder, [this], token);
  }

  /** Resolves to standard output, and rejects with standard error. */
  async kubectl(args: readonly string[], input = ""): Promise<string> {
    const { binaries, folder } = this.#environment;
    const flags = [`--kubeconfig=${this.#adminKubeconfig}`, `--cache-dir=${join(folder, "cache")}`];
    const run = promisify(execFile)(binaries.kubectl, [...flags, ...args], { maxBuffer: Infinity });
    // A kubectl that exits without reading its input is judged by its exit status.
    run.child.stdin?.on("error", () => {}).end(input);
    return (await run).stdout;
  }

  /** Sends JSON (a merge patch with `PATCH`), and resolves whatever the status. */
  async request<Body = unknown>(
    method: string,
    path: string,
    body?: unknown,
  ): Promise<{ status: number; body: Body }> {
    const headers = {
      authorization: `Bearer ${this.tokens.admin}`,
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      ...(body !== undefined && { "content-length": Buffer.byteLength(JSON.stringify(body)) }),
    };
    const signal = AbortSignal.timeout(60_000);
    const sent = request(this.server + path, { method, headers, signal, ca: this.ca });
    const [response] = (await once(sent.end(JSON.stringify(body)), "response")) as [
      IncomingMessage,
    ];
    const answer = await text(response);
    const isJson = response.headers["content-type"]?.includes("json");
    return {
      status: response.statusCode ?? 0,
      body: (isJson ? JSON.parse(answer) : answer) as Body,
    };
  }

  /** Every request so far, but those of the server itself and of its controllers. */
  async requests(): Promise<AuditedRequest[]> {
    if (!this.#environment.audit)
      throw new Error("Start the fleet with `audit: true` to see requests.");
    return readAuditLog(this.#auditLog);
  }

  /** The server keeps its connections open and answers nothing, until `thaw`. */
  freeze(): void {
    this.#apiServer.signal("SIGSTOP");
  }

  /** Ends `freeze`. */
  thaw(): void {
    this.#apiServer.signal("SIGCONT");
  }

  /** Ends the server at once. `restart` brings it back. */
  kill(): Promise<void> {
    return this.#apiServer.kill();
  }

  /** Kills the server if it runs, and starts it on the same port with the same data. */
  async restart(): Promise<void> {
    await this.kill();
    const paths = ["/readyz", ...SYSTEM_NAMESPACES.map((name) => `/api/v1/namespaces/${name}`)];
    await this.#apiServer.start(async () => {
      for (const path of paths) if ((await this.request("GET", path)).status !== 200) return false;
      return true;
    });
  }
}
