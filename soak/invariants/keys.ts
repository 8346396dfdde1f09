import type { Metadata, MetadataPatch, Observed } from "namespread";
import { keysOf, type Key } from "../oracle/marks.ts";
import type { Truth } from "../truth.ts";
import { ByVersion } from "./by-version.ts";

/** A key that we took over. Its `value` is the one that we displaced. */
interface Taken extends Key {
  readonly wrote: string | null;
}

interface Written {
  readonly taken: readonly Taken[];
  /** What was wanted when it was last written in full. */
  readonly desired: Metadata | undefined;
}

/** Which keys our writes have taken over, and what stood there. */
export class KeyLog extends ByVersion<Written> {
  readonly #truth: Truth;

  constructor(truth: Truth) {
    super();
    this.#truth = truth;
  }

  /** Without `desired`, the write only repairs drift. */
  sending(sent: MetadataPatch, desired: Metadata | undefined): void {
    this.#truth.whenLands(sent.labels, (before, after) => {
      if (!after) return;
      const earlier = this.get(after);
      const held = earlier?.taken ?? [];
      const added = keysOf(sent)
        .filter(({ field, key }) => !held.some((it) => it.field === field && it.key === key))
        .map(({ field, key }) => ({
          field,
          key,
          value: before?.[field][key] ?? null,
          wrote: null,
        }));
      const taken = [...held, ...added]
        .filter(({ field, key }) => !desired || key in desired[field])
        .map((it) => ({ ...it, wrote: (desired ?? sent)[it.field][it.key] ?? it.wrote }));
      this.set(after, { taken, desired: desired ?? earlier?.desired });
    });
  }

  /** The keys that we took over and no longer want. One that another writer has changed stays. */
  dropped(state: Observed, desired: Metadata): Key[] {
    return this.#unwanted(state, desired).filter((it) => state[it.field][it.key] === it.wrote);
  }

  /** Whether a key that we no longer want has been changed by another writer. */
  hasYielded(state: Observed, desired: Metadata): boolean {
    return this.#unwanted(state, desired).length > this.dropped(state, desired).length;
  }

  /** What a patch must write: the wanted values that differ, and what dropped keys displaced. */
  due(state: Observed, desired: Metadata): Key[] {
    return [...keysOf(desired), ...this.dropped(state, desired)].filter(
      ({ field, key, value }) => (state[field][key] ?? null) !== value,
    );
  }

  #unwanted(state: Observed, desired: Metadata): Taken[] {
    return (this.get(state)?.taken ?? []).filter(({ field, key }) => !(key in desired[field]));
  }
}

export const describeKeys = (keys: readonly Key[]): string =>
  keys
    .map(({ key, value }) => `${key}=${value}`)
    .sort()
    .join(", ");
