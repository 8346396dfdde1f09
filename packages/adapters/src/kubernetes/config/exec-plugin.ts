import { basename, resolve } from "node:path";
import * as z from "zod/mini";
import { ClusterError } from "../../contract.ts";
import { parseJson } from "../body.ts";
import { codeOf, printable, redact } from "../failures.ts";
import type { Limits } from "./callback.ts";
import { MIN_SECRET_LENGTH, RENEW_EARLY_MS, type Login } from "./credentials.ts";
import type { ResolvedContext } from "./document.ts";
import { readPem } from "./files.ts";
import { runProgram } from "./run-program.ts";
import type { ClusterEntry, ExecConfig } from "./schema.ts";

const field = z.nullish(z.string());
const output = z.object({
  status: z.object({
    token: field,
    clientCertificateData: field,
    clientKeyData: field,
    expirationTimestamp: field,
  }),
});

/** A login in the browser takes longer than a request. */
const TIMEOUT_IN_REQUESTS = 4;

/** Asks a credential plugin for a token or a certificate. */
export async function runPlugin(
  exec: ExecConfig,
  { cluster, user, source }: ResolvedContext,
  { signal, timeoutMs }: Limits,
): Promise<Login> {
  const plugin = `The exec plugin "${printable(exec.command)}"`;
  if (exec.interactiveMode === "Always") {
    throw new ClusterError("invalid", `${plugin} needs a terminal, which it is never given.`);
  }
  const env = {
    ...process.env,
    ...Object.fromEntries(exec.env?.map(({ name, value }) => [name, value]) ?? []),
    KUBERNETES_EXEC_INFO: JSON.stringify(await execInfo(exec, cluster)),
  };
  const isBare = basename(exec.command) === exec.command;
  const command = isBare ? exec.command : resolve(user.folder, exec.command);
  // People must see a plugin's prompt, but a Secret's author must not write to our log.
  const program = { command, args: exec.args ?? [], env, showsStderr: !source.isFromSecret };
  const limits = { signal, timeoutMs: TIMEOUT_IN_REQUESTS * timeoutMs };
  const { failure, stdout, stderr } = await runProgram(program, limits).catch((error: unknown) => {
    if (error instanceof ClusterError) throw error;
    // Node's own error repeats the arguments.
    const message = `${plugin} cannot be run (${codeOf(error)}). ${exec.installHint ?? ""}`;
    throw new ClusterError("invalid", printable(message));
  });
  if (failure) {
    const message = `${plugin} failed (${failure}): ${censor(stderr, exec)}`;
    throw new ClusterError("denied", printable(message));
  }
  const login = parseOutput(stdout);
  if (login?.token || login?.cert) return login;
  throw new ClusterError(
    "invalid",
    `${plugin} printed no ExecCredential with a token or certificate.`,
  );
}

async function execInfo(exec: ExecConfig, cluster: ClusterEntry): Promise<object> {
  const apiVersion = exec.apiVersion ?? "client.authentication.k8s.io/v1";
  const info = { apiVersion, kind: "ExecCredential", spec: { interactive: false } };
  if (!exec.provideClusterInfo) return info;
  const ca = await readPem(cluster, "certificate-authority");
  const own = cluster.extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec");
  const described = {
    server: cluster.server,
    "tls-server-name": cluster["tls-server-name"],
    "insecure-skip-tls-verify": cluster["insecure-skip-tls-verify"],
    "certificate-authority-data": ca && Buffer.from(ca).toString("base64"),
    "proxy-url": cluster["proxy-url"],
    "disable-compression": cluster["disable-compression"],
    config: own?.extension,
  };
  return { ...info, spec: { ...info.spec, cluster: described } };
}

function parseOutput(stdout: string): Login | undefined {
  const status = output.safeParse(parseJson(stdout)).data?.status;
  if (!status) return undefined;
  return {
    token: status.token ?? undefined,
    cert: status.clientCertificateData ?? undefined,
    key: status.clientKeyData ?? undefined,
    renewAt: Date.parse(status.expirationTimestamp ?? "") - RENEW_EARLY_MS || Infinity,
  };
}

/** The end of stderr names the cause, but an error also reaches reports and a hub's status. */
function censor(stderr: string, { args = [], env = [] }: ExecConfig): string {
  const given = [
    ...args.map((arg) => arg.replace(/^-[^=]*=?/, "")),
    ...env.map(({ value }) => value),
  ];
  const secrets = given.filter(({ length }) => length >= MIN_SECRET_LENGTH);
  return redact(stderr, secrets)
    .replaceAll(/[\w+/=.~-]{32,}/g, "[hidden]")
    .slice(-500);
}
