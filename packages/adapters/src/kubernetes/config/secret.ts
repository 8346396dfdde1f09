import { ClusterError } from "../../contract.ts";
import { printable } from "../failures.ts";
import { contextNames, parseDocument, resolveContext, type ResolvedContext } from "./document.ts";
import type { ExecConfig } from "./schema.ts";

/** Plain settings and keys of well-known plugins. None names a file, a program or a host. */
const HARMLESS_VARIABLES = new Set([
  "AAD_ENVIRONMENT_NAME",
  "AAD_LOGIN_METHOD",
  "AAD_SERVICE_PRINCIPAL_CLIENT_ID",
  "AAD_SERVICE_PRINCIPAL_CLIENT_SECRET",
  "AWS_ACCESS_KEY_ID",
  "AWS_DEFAULT_REGION",
  "AWS_PROFILE",
  "AWS_REGION",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "AWS_STS_REGIONAL_ENDPOINTS",
  "AZURE_CLIENT_ID",
  "AZURE_CLIENT_SECRET",
  "AZURE_TENANT_ID",
]);

/** These choose an audience, a host and a file, so a Secret may only repeat the process's values. */
const OPERATORS_VARIABLES = new Set([
  "AAD_SERVER_APPLICATION_ID",
  "AZURE_AUTHORITY_HOST",
  "AZURE_FEDERATED_TOKEN_FILE",
]);

const USER_FILES = ["tokenFile", "token-file", "client-certificate", "client-key"] as const;

/** The current or only context of a kubeconfig whose author must gain nothing of this machine. */
export function resolveUntrusted(text: string, allowExec: readonly string[]): ResolvedContext {
  const context = currentContext(text);
  const { cluster, user } = context;
  const file = cluster["certificate-authority"]
    ? "certificate-authority"
    : USER_FILES.find((field) => user[field]);
  if (file) throw refusal(`refer to a local file (${file}). Put the data itself in it`);
  if (user["auth-provider"]) throw refusal("use an auth-provider. Use a token or a certificate");
  if (user.exec && !isAllowed(user.exec, allowExec)) {
    throw refusal(`run the exec plugin "${user.exec.command}" unless the operator allows it`);
  }
  for (const { name, value } of user.exec?.env ?? []) {
    if (HARMLESS_VARIABLES.has(name)) continue;
    if (!OPERATORS_VARIABLES.has(name))
      throw refusal(`set the variable ${name} for its exec plugin`);
    if (value !== process.env[name]) {
      throw refusal(`change the variable ${name}. Give namespread's process the same value`);
    }
  }
  return context;
}

function isAllowed({ command, args = [] }: ExecConfig, allowExec: readonly string[]): boolean {
  return allowExec.some((entry) => {
    const [program, ...patterns] = entry.split(" ");
    return (
      entry === command ||
      (program === command && patterns.every((pattern, index) => fits(args[index], pattern)))
    );
  });
}

/** `*` stands for one value. It matches no flag, which could change what the next words mean. */
function fits(arg: string | undefined, pattern: string): boolean {
  return pattern === "*" ? arg !== undefined && !arg.startsWith("-") : arg === pattern;
}

function currentContext(text: string): ResolvedContext {
  try {
    const document = parseDocument(text, { folder: process.cwd(), isFromSecret: true });
    const names = contextNames([document]);
    const name = document["current-context"] || (names.length === 1 ? names[0] : undefined);
    if (name) return resolveContext([document], name);
  } catch (error) {
    throw new ClusterError("invalid", ClusterError.from(error).message);
  }
  throw new ClusterError("invalid", "The kubeconfig needs a current-context, or just one context.");
}

function refusal(what: string): ClusterError {
  return new ClusterError("denied", printable(`A kubeconfig from a Secret may not ${what}.`));
}
