import { InputError, type Diagnostic } from "../../diagnostics.ts";
import { entriesOf, isNamespace, sameMeaning, type Entry } from "../entry.ts";
import { isInputs, type InputsLike } from "../inputs-like.ts";
import { ObjectStore } from "./object-store.ts";
import { errorsOf } from "./set-aside.ts";
import { wholeSetOf, type WholeSet } from "./snapshot.ts";

const NO_WHOLE_SET = new InputError([
  {
    severity: "error",
    code: "no-inputs",
    message:
      "There are no complete inputs yet to change. Give `inputs`, or call setInputs, first: an empty list will do.",
  },
]);

/** The objects of one source. Its changes wait here until they are committed together. */
export class Source {
  /** As of the last commit; undefined until it has been complete once. */
  committed: WholeSet | undefined;
  /** Whether it has ever given a whole set, or said that it cannot. */
  hasSpoken = false;
  /** Why it has no whole set now. Until it has, its single changes are dropped. */
  incomplete: Error | undefined = NO_WHOLE_SET;
  /** What held its changes back at the last commit. */
  heldBackBy: Error | undefined;
  readonly #allOrNothing: boolean;
  #replacement: WholeSet | undefined;
  readonly #changes = new Map<string, Entry | undefined>();
  /** An all-or-nothing set that was invalid, and the keys of the objects that made it so. */
  #refused: { readonly objects: ObjectStore; readonly keys: ReadonlySet<string> } | undefined;

  /** With `allOrNothing`, one invalid object among those given to `replace` holds them all back. */
  constructor(allOrNothing: boolean) {
    this.#allOrNothing = allOrNothing;
  }

  /** Why its changes cannot be committed now. */
  get error(): Error | undefined {
    if (this.incomplete || !this.#refused) return this.incomplete;
    const { objects, keys } = this.#refused;
    const errors = errorsOf(objects.setAside.filter(({ key }) => keys.has(key)));
    return errors.length > 0 ? new InputError(errors) : undefined;
  }

  replace(inputs: InputsLike, hubId?: string): void {
    const whole = wholeSetOf(inputs);
    this.#replacement = { ...whole, hubId: hubId ?? whole.hubId };
    this.#changes.clear();
    this.hasSpoken = true;
    this.incomplete = this.#refused = undefined;
    // Inputs that were already read have been checked.
    if (!this.#allOrNothing || isInputs(inputs)) return;
    const objects = new ObjectStore(whole.entries.values());
    const keys = new Set(objects.setAside.map(({ key }) => key));
    if (keys.size > 0) this.#refused = { objects, keys };
  }

  /** Returns what was read, so that the caller can ask what came of it. */
  put(object: unknown): readonly Entry[] {
    const entries = entriesOf(object).map((entry) =>
      // Without a name it replaces no Namespace, so unlike one in a whole set it hides none.
      isNamespace(entry.id) && entry.id.name === "" ? { ...entry, affects: [] } : entry,
    );
    for (const entry of entries) this.#change(entry.key, entry);
    return entries;
  }

  /** Returns what is wrong with the type of an object that it does not have. */
  delete(object: unknown): readonly Diagnostic[] {
    return entriesOf(object).flatMap(({ key, errors }) => {
      const { entries } = this.#replacement ?? this.committed ?? {};
      const isKnown = this.#changes.has(key) || entries?.has(key);
      this.#change(key, undefined);
      return isKnown
        ? []
        : errors.filter(({ field }) => field === "kind" || field === "apiVersion");
    });
  }

  markIncomplete(cause: Error): void {
    this.hasSpoken = true;
    this.incomplete = cause;
  }

  /** Returns the keys that may have changed, and whether the whole set was replaced. */
  commit(): { keys: Iterable<string>; isWhole: boolean } | undefined {
    const whole = this.#replacement ?? this.committed;
    this.heldBackBy = this.error;
    if (!whole || this.heldBackBy) return undefined;
    const isWhole = whole !== this.committed;
    const keys = isWhole
      ? differingKeys(this.committed?.entries, whole.entries)
      : new Set<string>();
    for (const [key, entry] of this.#changes) {
      keys.add(key);
      if (entry) whole.entries.set(key, entry);
      else whole.entries.delete(key);
    }
    this.committed = whole;
    this.#replacement = this.#refused = undefined;
    this.#changes.clear();
    return { keys, isWhole };
  }

  #change(key: string, entry: Entry | undefined): void {
    // The next whole set will replace it anyway.
    if (this.incomplete) return;
    this.#changes.set(key, entry);
    this.#refused?.objects.set(key, entry);
  }
}

/** An entry that means the same is taken over from `before`, so that only one is kept in memory. */
function differingKeys(
  before: Map<string, Entry> | undefined,
  after: Map<string, Entry>,
): Set<string> {
  const keys = new Set<string>();
  for (const key of before?.keys() ?? []) if (!after.has(key)) keys.add(key);
  for (const [key, entry] of after) {
    const old = before?.get(key);
    if (old && sameMeaning(old, entry)) after.set(key, old);
    else keys.add(key);
  }
  return keys;
}
