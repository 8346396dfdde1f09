/** The two ways to a client. Parsers and network code load only once one of them is used. */

import { listOf } from "#core";
import { ClusterError } from "../contract.ts";
import { JsonClient, type ConnectionOptions, type KubeClient } from "./client.ts";
import type { KubeConfigLike } from "./config/kube-config-like.ts";
import { printable } from "./failures.ts";

export type { KubeConfigLike };

/** A loaded kubeconfig, which gives a client for each of its contexts. */
export interface Kubeconfig {
  readonly contexts: readonly string[];
  /** Throws for an unknown context. Any other fault shows on the client's first request. */
  connect(context: string): KubeClient;
  /** The server's URL, unless the context is unknown or broken. */
  serverOf(context: string): string | undefined;
}

/**
 * Reads a kubeconfig: by default the files in `KUBECONFIG`, else `~/.kube/config`. In a pod, the
 * pod's own account is the context `in-cluster`. A missing or unparsable file is an `InputError`.
 */
export async function loadKubeconfig(
  source?: string | KubeConfigLike,
  options: ConnectionOptions = {},
): Promise<Kubeconfig> {
  const [{ findDocuments }, { contextNames, resolveContext }, { connector }] = await Promise.all([
    import("./config/lookup.ts"),
    import("./config/document.ts"),
    import("./config/connector.ts"),
  ]);
  const documents = await findDocuments(source);
  const contexts = contextNames(documents);
  const transportTo = connector(options);
  return {
    contexts,
    connect(context) {
      if (!contexts.includes(context)) throw unknownContext(context, contexts);
      return new JsonClient(async () => transportTo(resolveContext(documents, context)), options);
    },
    serverOf(context) {
      try {
        return resolveContext(documents, context).cluster.server;
      } catch {
        return undefined;
      }
    },
  };
}

/** Connects with a kubeconfig from a Secret, which may run no program and read no local file. */
export function connectUntrusted(text: string, options: ConnectionOptions = {}): KubeClient {
  return new JsonClient(async () => {
    const [{ resolveUntrusted }, { connector }] = await Promise.all([
      import("./config/secret.ts"),
      import("./config/connector.ts"),
    ]);
    return connector(options)(resolveUntrusted(text, options.allowExec ?? []));
  }, options);
}

function unknownContext(name: string, known: readonly string[]): ClusterError {
  const hint = `It has ${listOf(known, 10) || "none"}.`;
  return new ClusterError("invalid", printable(`The kubeconfig has no context "${name}". ${hint}`));
}
