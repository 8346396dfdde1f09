import { requestTimeoutOf, type ConnectionOptions } from "../client.ts";
import { Transport } from "../transport/transport.ts";
import { Credentials } from "./credentials.ts";
import type { ResolvedContext } from "./document.ts";
import { signIn } from "./sign-in.ts";

/** Makes the transports of one kubeconfig. Contexts of one user share a run of its plugin. */
export function connector(options: ConnectionOptions): (context: ResolvedContext) => Transport {
  const timeoutMs = requestTimeoutOf(options);
  const shared = new Map<string, Credentials>();
  return (context) => {
    const { cluster, user, userName } = context;
    const audience = user.exec?.provideClusterInfo ? cluster : new URL(cluster.server).protocol;
    const key = JSON.stringify([userName, audience]);
    const credentials =
      shared.get(key) ?? new Credentials((signal) => signIn(context, { signal, timeoutMs }));
    shared.set(key, credentials);
    return new Transport(cluster, credentials);
  };
}
