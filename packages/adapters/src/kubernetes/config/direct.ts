/** Reaches a cluster whose address and credentials the host program gives, with no kubeconfig. */

import { ClusterError } from "../../contract.ts";
import { requestTimeoutOf } from "../client.ts";
import type { ClusterAccess, ExpiringToken } from "../cluster-access.ts";
import { Transport } from "../transport/transport.ts";
import { askCallback, type Limits } from "./callback.ts";
import { credentialOf, Credentials, jwtRenewAt, RENEW_EARLY_MS } from "./credentials.ts";
import type { Login } from "./credentials.ts";

/** Takes certificates and keys as plain PEM. */
export function directTransport(access: ClusterAccess): Transport {
  const { server, ca, token, cert, key } = access;
  const timeoutMs = requestTimeoutOf(access);
  const cluster = {
    server,
    folder: "",
    "certificate-authority-data": ca && Buffer.from(ca).toString("base64"),
    "insecure-skip-tls-verify": access.insecureSkipTlsVerify,
    "tls-server-name": access.serverName,
    "proxy-url": access.proxy,
  };
  const credentials = new Credentials(async (signal) => {
    const login =
      typeof token === "function"
        ? await fetchToken(token, { signal, timeoutMs })
        : { token, renewAt: Infinity };
    return credentialOf({ ...login, cert, key });
  });
  return new Transport(cluster, credentials);
}

async function fetchToken(fetch: () => unknown, limits: Limits): Promise<Login> {
  const result = await askCallback("token function", fetch, limits);
  const { token, expiresAt }: Partial<ExpiringToken> =
    typeof result === "object" ? { ...result } : { token: result as string };
  // A database gives null for a time that is not set, and JSON gives a string.
  const renewAt = expiresAt ? new Date(expiresAt).getTime() - RENEW_EARLY_MS : undefined;
  if (typeof token !== "string" || token.trim() === "" || Number.isNaN(renewAt)) {
    const message = "The token function must return a token, or { token, expiresAt } with a Date.";
    throw new ClusterError("invalid", message);
  }
  return { token, renewAt: renewAt ?? jwtRenewAt(token) ?? Infinity };
}
