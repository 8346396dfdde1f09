import type { InputSource, Memory } from "../engine/source.ts";
import { ruleCollections } from "./catalog.ts";
import { Hub, type HubOptions } from "./hub.ts";
import { StatusWriter } from "./status-writer.ts";
import { HubSync, type HubIdentity } from "./sync.ts";

/** The options of `hubSource`. */
export interface HubSourceOptions extends HubOptions {
  /** Writes the status of each NamespacePolicy and MemberCluster. Default: true. */
  readonly status?: boolean;
}

/** Feeds an engine from a hub cluster. Throws an `InputError` for an unknown format. */
export function hubSource(options: HubSourceOptions): InputSource {
  const collections = ruleCollections(options.formats);
  // These outlive a run, since each term of a leader has an engine of its own.
  const ownMemory: Memory = { text: undefined };
  const identity: HubIdentity = {};
  return {
    async run(sink, context) {
      const hub = await Hub.connect(options, context.signal);
      try {
        const memory = context.memory ?? ownMemory;
        const sync = new HubSync(hub, collections, sink, { ...context, memory, identity });
        const writer = options.status === false ? undefined : new StatusWriter(hub, sync, context);
        await Promise.all([sync.run(), writer?.run()]);
      } finally {
        await hub.client.close();
      }
    },
  };
}
