import type { InputSource, Memory } from "../engine/source.ts";
import { ruleCollections } from "./catalog.ts";
import { EventWriter } from "./event-writer.ts";
import { Hub, type HubOptions } from "./hub.ts";
import { StatusWriter } from "./status-writer.ts";
import { HubSync, type HubIdentity } from "./sync.ts";

/** The options of `hubSource`. */
export interface HubSourceOptions extends HubOptions {
  /** Writes the status of namespread's own objects. Default: true. */
  readonly status?: boolean;
  /** Writes Kubernetes Events for failures, conflicts, deletions and repairs. Default: as `status`. */
  readonly events?: boolean;
}

/** Feeds an engine from a hub cluster. Throws an `InputError` for an unknown format. */
export function hubSource(options: HubSourceOptions): InputSource {
  const collections = ruleCollections(options.formats);
  const { status = true, events = status } = options;
  // These outlive a run, since each term of a leader has an engine of its own.
  const ownMemory: Memory = { text: undefined };
  const identity: HubIdentity = {};
  return {
    async run(sink, context) {
      const hub = await Hub.connect(options, context.signal);
      try {
        const memory = context.memory ?? ownMemory;
        const sync = new HubSync(hub, collections, sink, { ...context, memory, identity });
        await Promise.all([
          sync.run(),
          status && new StatusWriter(hub, sync, context).run(),
          events && new EventWriter(hub, context, (name) => sync.namespaceUid(name)).run(),
        ]);
      } finally {
        await hub.client.close();
      }
    },
  };
}
