import { InputError, type Diagnostic } from "../../diagnostics.ts";
import type { Inputs } from "../../model.ts";
import { combine, type Entry } from "../entry.ts";
import { ObjectStore, type InputChange } from "./object-store.ts";
import { errorsOf } from "./set-aside.ts";
import { toInputs, type Provenance } from "./snapshot.ts";
import { Source } from "./source.ts";

const NOT_YET = new InputError([
  {
    severity: "error",
    code: "no-inputs",
    message: "There are no complete inputs yet. Give `inputs` or a `source`, or call setInputs.",
  },
]);

const WAITING = new Error("A source has not given complete inputs yet.");

const TWO_HUBS = new InputError([
  {
    severity: "error",
    code: "several-hubs",
    message: "The sources read two different hubs, and an engine can follow only one: remove one.",
  },
]);

/** What a commit passes on. */
export interface Committed {
  readonly change: InputChange;
  /** A source replaced all of its objects. */
  readonly isWhole: boolean;
}

/**
 * Adds up the objects of several sources. Nothing is passed on until each has been complete once.
 * After that, one that is incomplete keeps its last complete objects while the others go on.
 */
export class InputStore {
  /** The objects that the host program gives. It is a source from its first whole set on. */
  readonly host = new Source(true);
  readonly #added: Source[] = [];
  readonly #objects = new ObjectStore();
  #isWhole = false;

  addSource(): Source {
    const source = new Source(false);
    this.#added.push(source);
    return source;
  }

  /** What a source says is wrong, as opposed to a source that has said nothing yet. */
  get failure(): Error | undefined {
    const failed = this.#sources.find((source) => source.hasSpoken && source.error);
    return failed?.error ?? (this.#hubIds.size > 1 ? TWO_HUBS : undefined);
  }

  /** Why the committed inputs are not complete. Objects that were set aside do not count here. */
  get error(): Error | undefined {
    if (this.#allHaveCommitted) return this.failure;
    return this.failure ?? (this.#sources.some(({ committed }) => committed) ? WAITING : NOT_YET);
  }

  get provenance(): Provenance {
    const [hubId] = this.#hubIds;
    return { hubId, notices: this.#sources.flatMap(({ committed }) => committed?.notices ?? []) };
  }

  /** Takes in the changes of every complete source. Undefined if there is nothing to pass on. */
  commit(): Committed | undefined {
    const sources = this.#sources;
    const commits = sources.flatMap((source) => source.commit() ?? []);
    for (const { keys } of commits) {
      for (const key of keys) this.#objects.set(key, merged(sources, key));
    }
    if (commits.some(({ isWhole }) => isWhole)) {
      this.#isWhole = true;
      const checkouts = sources.flatMap(({ committed }) =>
        Object.entries(committed?.checkouts ?? {}),
      );
      this.#objects.useCheckouts(Object.fromEntries(checkouts));
    }
    if (commits.length === 0 || !this.#allHaveCommitted || this.#hubIds.size > 1) return undefined;
    const isWhole = this.#isWhole;
    this.#isWhole = false;
    return { change: this.#objects.drain(), isWhole };
  }

  /** The errors of objects that were put and then committed. */
  errorsOf(source: Source, entries: readonly Entry[]): Diagnostic[] {
    const current = entries.filter((entry) => source.committed?.entries.get(entry.key) === entry);
    const keys = new Set(current.map(({ key }) => key));
    const setAside = this.#objects.setAside.filter(({ key }) => keys.has(key));
    const unreadable = entries.filter(({ ignored }) => !ignored);
    return errorsOf([...unreadable, ...setAside]);
  }

  snapshot(): Inputs {
    return toInputs(this.#objects.contents(), this.provenance);
  }

  get #sources(): readonly Source[] {
    return this.host.hasSpoken ? [this.host, ...this.#added] : this.#added;
  }

  get #allHaveCommitted(): boolean {
    return this.#sources.length > 0 && this.#sources.every(({ committed }) => committed);
  }

  get #hubIds(): ReadonlySet<string> {
    return new Set(this.#sources.flatMap(({ committed }) => committed?.hubId ?? []));
  }
}

function merged(sources: readonly Source[], key: string): Entry | undefined {
  let sum: Entry | undefined;
  for (const { committed } of sources) {
    const entry = committed?.entries.get(key);
    if (entry) sum = sum ? combine(sum, entry) : entry;
  }
  return sum;
}
