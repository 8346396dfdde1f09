import { loadHubInputs } from "#core";
import type { Diagnostic, Inputs } from "namespread";
import { systemClock } from "../clock.ts";
import { ClusterError, type CallOptions } from "../contract.ts";
import { readWithRetries } from "../queue/retrying-read.ts";
import { FleetQueue } from "../queue/fleet-queue.ts";
import { Scope } from "../queue/scope.ts";
import { NAMESPACES, ruleCollections, type Collection } from "./catalog.ts";
import { CollectionHistory } from "./history.ts";
import { Hub, type HubOptions } from "./hub.ts";
import { readLeaseMemory, type HubLease } from "./lease-memory.ts";
import { tooNewForMs } from "./namespace-ages.ts";
import { merged, type HubObject, type Objects } from "./objects.ts";
import { memberSecrets, referencesOf } from "./references.ts";
import { RestoreGuard } from "./restore-guard.ts";

/** The options of `readHub`. */
export interface ReadHubOptions extends HubOptions, CallOptions {
  /**
   * The Lease of the engine that follows this hub. Where it can be read, a hub whose objects are
   * being restored is refused, as that engine refuses it.
   */
  readonly lease?: HubLease;
}

/**
 * Reads a hub once, in full. Invalid objects are set aside, in `invalid`. Rejects with an
 * `InputError` for CRDs that are missing or being restored, and with a `ClusterError` where the hub
 * cannot be read.
 */
export async function readHub(options: ReadHubOptions): Promise<Inputs> {
  const { context, lease } = options;
  const collections = ruleCollections(options.formats);
  const scope = new Scope(options.signal);
  const queue = new FleetQueue({}, systemClock);
  const connected: Hub[] = [];
  const connect = async (name: string): Promise<Hub> => {
    const access = { queue: queue.forCluster(name), clock: systemClock, signal: scope.signal };
    const retried = <Result>(read: () => Promise<Result>): Promise<Result> =>
      readWithRetries(access, read);
    const hub = await Hub.connect({ ...options, context: name }, scope.signal, retried);
    connected.push(hub);
    return hub;
  };
  try {
    const hub = await connect(context);
    const leaseCluster = lease?.context === undefined ? hub : await connect(lease.context);
    const text =
      lease && (await readLeaseMemory(leaseCluster, lease).catch(failureOf(leaseCluster)));
    const history = new CollectionHistory({ text }, collections);
    return await readAll(hub, collections, history).catch(failureOf(hub));
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error;
  } finally {
    scope.end();
    await Promise.all(connected.map(({ client }) => client.close()));
  }
}

function failureOf(hub: Hub): (error: unknown) => never {
  return (error) => {
    throw hub.failure(error);
  };
}

async function readAll(
  hub: Hub,
  collections: readonly Collection[],
  history: CollectionHistory,
): Promise<Inputs> {
  const read = async (collection: Collection): Promise<Objects | undefined> =>
    (await hub.list(collection))?.objects;
  // First, so that no namespace is newer than the rules that place it.
  const { objects: listed, date = 0 } = (await hub.list(NAMESPACES)) ?? {};
  const hubId = hub.identity(listed);
  const namespaces = [...(listed?.values() ?? [])].map((namespace): HubObject =>
    tooNewForMs(namespace, date) > 0 ? { ...namespace, hubState: { tooNew: true } } : namespace,
  );
  const rules = merged(
    await Promise.all(
      collections.map(async (each) => new RestoreGuard(hub, each, history).check(await read(each))),
    ),
  );

  const references = referencesOf(rules);
  const results = new Map<string, Objects | Error | undefined>();
  const [included] = await Promise.all([
    Promise.all([...references.included.values()].map(read)),
    ...[...references.secrets].map(async ([id, collection]) => {
      results.set(id, await read(collection).catch((error: unknown) => ClusterError.from(error)));
    }),
  ]);
  hub.signal.throwIfAborted();
  const secrets = memberSecrets(references, (id) => results.get(id));

  const objects = merged([...included.flatMap((each) => each ?? []), rules, secrets.objects]);
  const inputs = loadHubInputs([...namespaces, ...objects.values()]);
  const warnings = [...secrets.problems].map(([cluster, message]): Diagnostic => ({
    severity: "warning",
    code: "unusable-secret",
    cluster,
    message,
  }));
  return { ...inputs, diagnostics: [...inputs.diagnostics, ...warnings], hubId };
}
