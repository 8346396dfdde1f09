import { existsSync } from "node:fs";
import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { documentOf, kubeconfigError, readDocument, type ConfigDocument } from "./document.ts";
import type { KubeConfigLike } from "./kube-config-like.ts";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/** Signs of YAML, JSON or base64. Such a value may hold credentials, so no message shows it. */
const UNLIKE_A_PATH = /[\p{Cc}{"]|:\s|[\w+/ -]{128}/u;

/** The documents to take contexts from, the one that wins first. */
export async function findDocuments(
  source: string | KubeConfigLike | undefined,
  serviceAccount = SERVICE_ACCOUNT,
): Promise<ConfigDocument[]> {
  const pod = inCluster(serviceAccount);
  if (typeof source === "object") return [await documentOf(source), ...pod];
  if (source !== undefined) {
    if (UNLIKE_A_PATH.test(source) && !existsSync(source)) throw notAPath("The kubeconfig option");
    return [await readDocument(source), ...pod];
  }

  const variable = process.env.KUBECONFIG ?? "";
  const listed = variable.split(delimiter).filter(Boolean);
  const candidates = listed.length > 0 ? listed : defaultFiles();
  // Like kubectl, pass over the missing files of a list.
  const files = candidates.filter((file) => existsSync(file));
  if (files.length === 0 && (listed.length > 0 || pod.length === 0)) {
    if (UNLIKE_A_PATH.test(variable)) throw notAPath("KUBECONFIG");
    const where = candidates.join(" or ") || "~/.kube/config";
    throw kubeconfigError(
      `There is no kubeconfig at ${where}. Name one with the option \`kubeconfig\`, or KUBECONFIG.`,
    );
  }
  return [...(await Promise.all(files.map(readDocument))), ...pod];
}

function notAPath(what: string): Error {
  return kubeconfigError(`${what} names no file. Give the path of a kubeconfig, not its text.`);
}

function defaultFiles(): string[] {
  try {
    return [join(homedir(), ".kube", "config")];
  } catch {
    // A container's user may have no home directory.
    return [];
  }
}

function inCluster(folder: string): ConfigDocument[] {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = "443" } = process.env;
  if (!host || !existsSync(join(folder, "token"))) return [];
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  // No kubeconfig's cluster or user has this name, so none can be paired with the pod's.
  const name = "the pod's service account";
  return [
    {
      source: { folder },
      clusters: [{ name, cluster: { server, "certificate-authority": "./ca.crt" } }],
      users: [{ name, user: { tokenFile: "./token" } }],
      contexts: [{ name: "in-cluster", context: { cluster: name, user: name } }],
    },
  ];
}
