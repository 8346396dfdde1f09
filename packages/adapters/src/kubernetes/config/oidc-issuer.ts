/** The refresh grant of OpenID Connect. */

import * as z from "zod/mini";
import { ClusterError } from "../../contract.ts";
import { parseJson, readText } from "../body.ts";
import { Call } from "../call.ts";
import { connectionFailure } from "../failures.ts";
import { Transport } from "../transport/transport.ts";
import { credentialOf, Credentials, type Login } from "./credentials.ts";
import type { ClusterEntry } from "./schema.ts";

/** The `config` of the auth-provider, as the kubeconfig has it. */
export type OidcConfig = Record<string, unknown>;

export interface Tokens {
  readonly "id-token": string;
  readonly "refresh-token": string;
}

interface IssuerRequest {
  readonly url: string;
  /** Makes it a POST. */
  readonly form?: URLSearchParams;
  readonly basic?: Pick<Login, "username" | "password">;
}

const FORM = "application/x-www-form-urlencoded";

const text = z.nullish(z.string());
const required = z.string().check(z.minLength(1));
const httpsUrl = z.url({ protocol: /^https$/ });

const configSchema = z.object({
  "idp-issuer-url": httpsUrl,
  "idp-certificate-authority": text,
  "idp-certificate-authority-data": text,
  "client-id": z.union([required, z.number()]),
  "client-secret": text,
  "refresh-token": required,
});
const issuerSchema = z.object({
  token_endpoint: httpsUrl,
  token_endpoint_auth_methods_supported: z.nullish(z.array(z.string())),
});
const grantSchema = z.object({ id_token: required, refresh_token: text });

export async function refreshTokens(
  given: OidcConfig,
  folder: string,
  timeoutMs: number,
): Promise<Tokens> {
  const config = configSchema.safeParse(given).data;
  if (!config) {
    throw new ClusterError(
      "denied",
      "The OIDC token is missing or has expired. Log in again, or give a refresh-token, a client-id and an https idp-issuer-url.",
    );
  }

  const trust = {
    folder,
    "certificate-authority": config["idp-certificate-authority"] ?? undefined,
    "certificate-authority-data": config["idp-certificate-authority-data"] ?? undefined,
  };

  const wellKnown = `${config["idp-issuer-url"].replace(/\/$/, "")}/.well-known/openid-configuration`;
  const issuer = issuerSchema.safeParse(await send({ url: wellKnown }, trust, timeoutMs)).data;
  if (!issuer) throw cannotRefresh({ message: "Its issuer names no https token_endpoint." });

  const clientId = String(config["client-id"]);
  const secret = config["client-secret"];
  const methods = issuer.token_endpoint_auth_methods_supported;
  const basic =
    secret && (methods?.includes("client_secret_basic") ?? true)
      ? { username: encodeURIComponent(clientId), password: encodeURIComponent(secret) }
      : undefined;
  const form = new URLSearchParams({
    grant_type: "refresh_token",
    refresh_token: config["refresh-token"],
    ...(!basic && { client_id: clientId, ...(secret && { client_secret: secret }) }),
  });
  const answer = await send({ url: issuer.token_endpoint, form, basic }, trust, timeoutMs);
  const grant = grantSchema.safeParse(answer).data;
  if (!grant) throw cannotRefresh({ message: "Its issuer sent no id_token." });
  return {
    "id-token": grant.id_token,
    "refresh-token": grant.refresh_token || config["refresh-token"],
  };
}

/** The issuer is reached as a cluster is, so proxies and private authorities work alike. */
async function send(
  { url, form, basic }: IssuerRequest,
  trust: Omit<ClusterEntry, "server">,
  timeoutMs: number,
): Promise<object | undefined> {
  const { origin, pathname, search } = new URL(url);
  const credentials = new Credentials(async () => credentialOf({ ...basic, renewAt: Infinity }));
  const transport = new Transport({ ...trust, server: origin }, credentials);
  const body = form?.toString();
  const headers = {
    accept: "application/json",
    ...(body && { "content-type": FORM, "content-length": body.length }),
  };
  const request = { method: body ? "POST" : "GET", path: pathname + search, headers, body };
  // It cannot be aborted, or a refresh token could be spent and its successor lost.
  const call = new Call(timeoutMs, undefined);
  try {
    const answer = await call.wait(transport.send(request, call));
    return parseJson(await call.wait(readText(answer.body)));
  } catch (error) {
    throw cannotRefresh(connectionFailure(error));
  } finally {
    call.finish();
    await transport.close();
  }
}

function cannotRefresh({ kind, message }: Partial<ClusterError>): ClusterError {
  const failure = `The OIDC token cannot be refreshed. ${message}`;
  return kind === "unavailable" || kind === "throttled"
    ? new ClusterError("unavailable", failure)
    : new ClusterError("denied", `${failure} Log in again.`);
}
