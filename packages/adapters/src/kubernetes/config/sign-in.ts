/** Turns the user of a kubeconfig's context into a credential. */

import type { OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import type { KubeConfig } from "@kubernetes/client-node";
import { ClusterError } from "../../contract.ts";
import { printable } from "../failures.ts";
import { askCallback, type Limits } from "./callback.ts";
import { credentialOf, headerValue, type Credential, type Login } from "./credentials.ts";
import type { ResolvedContext } from "./document.ts";
import { runPlugin } from "./exec-plugin.ts";
import { readPem, readReferenced } from "./files.ts";
import { oidcToken } from "./oidc.ts";
import type { UserEntry } from "./schema.ts";

/** Files rotate unannounced. */
const REREAD_MS = 60_000;

export async function signIn(context: ResolvedContext, limits: Limits): Promise<Credential> {
  // Like kubectl, we send no credentials in the clear.
  const isEncrypted = /^https:/i.test(context.cluster.server);
  const login = isEncrypted ? await loginOf(context, limits) : { renewAt: Infinity };
  return credentialOf(login, impersonation(context.user));
}

async function loginOf(context: ResolvedContext, limits: Limits): Promise<Login> {
  const { user } = context;
  const { username, password, exec } = user;
  const login = {
    username,
    password,
    cert: await readPem(user, "client-certificate"),
    key: await readPem(user, "client-key"),
    renewAt: Date.now() + REREAD_MS,
    ...(await readToken(context, limits)),
  };
  if (!exec || login.token || login.cert || username) return login;
  return runPlugin(exec, context, limits);
}

async function readToken(context: ResolvedContext, limits: Limits): Promise<Partial<Login>> {
  const { user, source } = context;
  const provider = user["auth-provider"];
  // The last is how a KubeConfig of client-node holds a pod's account.
  const file = user.tokenFile || user["token-file"] || provider?.config?.tokenFile;
  if (file && typeof file === "string") {
    return { token: await readReferenced(user.folder, file, "token") };
  }
  if (user.token || !provider) return { token: user.token };
  if (provider.name === "oidc") return oidcToken(provider.config ?? {}, context, limits);
  const what = `auth-provider "${printable(provider.name ?? "")}"`;
  const { kubeConfig } = source;
  const token =
    kubeConfig &&
    "applyToHTTPSOptions" in kubeConfig &&
    (await askCallback(what, () => tokenFrom(kubeConfig, context.name), limits));
  if (token) return { token };
  throw new ClusterError("invalid", `The ${what} is retired or unknown. Use its exec plugin.`);
}

/** client-node runs the authenticators that it has built in, and those that the host has added. */
async function tokenFrom(kubeConfig: object, context: string): Promise<string | undefined> {
  // It signs only for the current context, which in the host's own object must stay as it is.
  const view = Object.create(kubeConfig) as KubeConfig;
  view.setCurrentContext(context);
  const options: RequestOptions = {};
  await view.applyToHTTPSOptions(options);
  const { Authorization, authorization = Authorization } = options.headers as OutgoingHttpHeaders;
  return /^Bearer (.+)/i.exec(String(authorization))?.[1];
}

function impersonation(user: UserEntry): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  if (user.as) headers["impersonate-user"] = headerValue(user.as);
  if (user["as-uid"]) headers["impersonate-uid"] = headerValue(user["as-uid"]);
  if (user["as-groups"]?.length) headers["impersonate-group"] = user["as-groups"].map(headerValue);
  for (const [key, values] of Object.entries(user["as-user-extra"] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(key)}`] = values.map(headerValue);
  }
  return headers;
}
