import type { ClusterAdapter } from "namespread/adapters";
import { OBJECT_CHECKS } from "./objects.ts";
import { OPTIONAL_CHECKS } from "./optional.ts";
import { REQUIRED_CHECKS } from "./required.ts";
import { Subject } from "./subject.ts";

/** One test, for any runner. `run` rejects where the adapter breaks the promise in `name`. */
export interface ContractCheck {
  readonly name: string;
  readonly run: () => Promise<void>;
}

/** How `adapterContract` runs its checks. */
export interface ContractOptions {
  /** The real time that one check may take, a whole deletion included. Default: a minute. */
  readonly timeoutMs?: number;
}

/**
 * What the engine relies on in an adapter. Each check makes an adapter, works on namespaces named
 * `contract-…`, begins their deletion and closes the adapter.
 */
export function adapterContract(
  createAdapter: () => ClusterAdapter | Promise<ClusterAdapter>,
  { timeoutMs = 60_000 }: ContractOptions = {},
): ContractCheck[] {
  return Object.entries({ ...REQUIRED_CHECKS, ...OPTIONAL_CHECKS, ...OBJECT_CHECKS }).map(
    ([name, check]) => ({
      name,
      async run() {
        const adapter = await createAdapter();
        const over = new AbortController();
        const subject = new Subject(adapter, over.signal);
        let timer: NodeJS.Timeout | undefined;
        const timeout = new Promise<never>((_, reject) => {
          const expire = (): void => reject(new Error(`"${name}" took over ${timeoutMs} ms`));
          timer = setTimeout(expire, timeoutMs);
        });
        try {
          await Promise.race([check(subject), timeout]);
        } finally {
          over.abort();
          await Promise.race([subject.cleanUp(), timeout.catch(() => {})]);
          clearTimeout(timer);
          await adapter.close?.();
        }
      },
    }),
  );
}
