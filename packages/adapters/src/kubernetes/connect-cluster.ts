import { checkShape, type ShapeOf } from "#core";
import { InputError } from "namespread";
import { KubernetesAdapter } from "./adapter.ts";
import { JsonClient } from "./client.ts";
import type { ClusterAccess } from "./cluster-access.ts";
import { parseProxy } from "./transport/address.ts";

const SHAPE: ShapeOf<ClusterAccess> = {
  server: ["string"],
  ca: ["string"],
  token: ["string", "function"],
  cert: ["string"],
  key: ["string"],
  serverName: ["string"],
  proxy: ["string"],
  insecureSkipTlsVerify: ["boolean"],
  requestTimeoutMs: ["number"],
};

/**
 * The adapter for a cluster whose address and credentials you hold yourself, with no kubeconfig.
 * It dials nothing before the first request. A wrong option is an `InputError`.
 *
 * ```ts
 * const eu = connectCluster({ server, ca, token: () => vault.tokenFor("eu") });
 * const fleet = new Fleet({ adapters: { eu } });
 * ```
 */
export function connectCluster(options: ClusterAccess): KubernetesAdapter {
  const given = { ...options };
  checkShape(given, SHAPE, "refuse");
  const access = { ...given, ca: pemOf(given.ca), cert: pemOf(given.cert), key: pemOf(given.key) };
  const errors = Object.entries(problemsOf(access)).flatMap(([field, message]) =>
    message ? { severity: "error" as const, code: "invalid-setting", field, message } : [],
  );
  if (errors.length > 0) throw new InputError(errors);
  const client = new JsonClient(async () => {
    const { directTransport } = await import("./config/direct.ts");
    return directTransport(access);
  }, access);
  return new KubernetesAdapter(client);
}

/** By option. No message shows a value, since a misplaced one may be a credential. */
function problemsOf(access: ClusterAccess): Record<string, string | false> {
  const { server, ca, token, cert, key, proxy, requestTimeoutMs = 1 } = access;
  const protocol = URL.parse(server)?.protocol;
  const pemProblem = (text: string | undefined): string | false =>
    text !== undefined && !isPem(text) && "must be PEM text, plain or in base64, and not a path.";
  return {
    server:
      protocol === "http:"
        ? Boolean(token || cert) && "must be an https URL: credentials are never sent in the clear."
        : protocol !== "https:" && "must be a URL, such as https://eu.example.com:6443.",
    ca: pemProblem(ca),
    token: typeof token === "string" && token.trim() === "" && "must not be empty.",
    cert: pemProblem(cert) || (cert === undefined && key !== undefined && "is needed with key."),
    key: pemProblem(key) || (key === undefined && cert !== undefined && "is needed with cert."),
    proxy: proxy !== undefined && !parseProxy(proxy) && "must be an http, https or socks5 URL.",
    insecureSkipTlsVerify:
      access.insecureSkipTlsVerify === true && ca !== undefined && "cannot be used with ca.",
    requestTimeoutMs: !(requestTimeoutMs > 0) && "must be more than 0.",
  };
}

/** The clouds' SDKs and kubeconfigs give PEM in base64. */
function pemOf(text: string | undefined): string | undefined {
  return text === undefined || isPem(text) ? text : Buffer.from(text, "base64").toString();
}

function isPem(text: string): boolean {
  return text.includes("-----BEGIN ");
}
