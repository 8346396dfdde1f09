import { InputError, type Diagnostic } from "../diagnostics.ts";
import type { DeclaredNamespace, Inputs, Rules } from "../model.ts";
import { compareText } from "../string-map.ts";
import type { Checkouts } from "./checkouts.ts";
import {
  duplicateError,
  keyOf,
  readEntry,
  sameMeaning,
  sameNamespace,
  type Entry,
} from "./entry.ts";
import { identify } from "./identity.ts";
import { isInputs, type InputsLike } from "./inputs-like.ts";
import { itemsOf } from "./lists.ts";
import { ignoredNotice, localKeyWarnings, misspeltKeyWarnings } from "./notices.ts";
import { toError } from "./problem.ts";
import { translate, type Translated } from "./translate.ts";

/** What changed in an input set. */
export interface InputChange {
  /** All of the rules, if any of them changed. Those that did not keep their identity. */
  readonly rules?: Rules;
  /** By name; undefined for one that is no longer declared. */
  readonly namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>;
}

/** Enough of an object to name it. */
export interface ObjectKey {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: unknown };
}

/**
 * The objects behind each snapshot. They are kept beside it, where nothing prints a Secret, and
 * under its list of namespaces, which a spread copy shares.
 */
const sources = new WeakMap<Inputs["namespaces"], { entries: readonly Entry[]; rules: Rules }>();

/** Inputs that change one object at a time. */
export class InputSet {
  readonly #entries = new Map<string, Entry>();
  readonly #invalid = new Set<Entry>();
  readonly #declared = new Map<string, DeclaredNamespace>();
  #translated: Translated = translate(this.#entries, undefined);
  #stale = false;
  #checkouts: Checkouts = {};
  #hubId: string | undefined;
  #drainedRules: Rules | undefined;
  /** Each namespace that was touched since the last drain, as that drain left it. */
  readonly #touched = new Map<string, DeclaredNamespace | undefined>();

  /** Goes on from what `loadInputs`, `parseInputs`, `readInputs` or `snapshot` returned. */
  static from(inputs: Inputs): InputSet {
    const source = sourceOf(inputs);
    const set = InputSet.of(source.entries);
    set.#translated = { ...set.#translated, rules: source.rules };
    set.#hubId = inputs.hubId;
    return set;
  }

  /** @internal For `loadInputs` and `parseInputs`, whose objects are already read. */
  static of(entries: Iterable<Entry>, checkouts: Checkouts = {}): InputSet {
    const set = new InputSet();
    set.#checkouts = checkouts;
    for (const entry of entries) set.#replace(entry.key, entry);
    return set;
  }

  /**
   * Adds an object, or replaces the one of its group, kind, namespace and name. It never throws:
   * an invalid object is remembered with its errors until it is replaced or deleted.
   */
  put(object: unknown): void {
    for (const entry of entriesOf(object)) this.#update(entry);
  }

  /** Replaces the whole set, so that the next `drain` holds only what really differs. */
  replace(inputs: InputsLike): void {
    const next = new Map<string, Entry>();
    for (const entry of isInputs(inputs)
      ? sourceOf(inputs).entries
      : [...inputs].flatMap(entriesOf)) {
      const first = next.get(entry.key);
      const clashes = first && !entry.ignored && !sameMeaning(first, entry);
      const errors = clashes && [...first.errors, duplicateError(first.origin, entry.origin)];
      next.set(entry.key, errors ? { ...entry, errors } : entry);
    }
    for (const key of this.#entries.keys()) if (!next.has(key)) this.#replace(key, undefined);
    for (const entry of next.values()) this.#update(entry);
  }

  /** Removes an object, if it is there. */
  delete(object: ObjectKey): void {
    for (const item of itemsOf(object)) this.#replace(keyOf(identify(item.object)), undefined);
  }

  /** The whole set. Throws an `InputError` while anything in it is invalid. */
  snapshot(): Inputs {
    const { rules, secrets, diagnostics } = this.#settle();
    const entries = [...this.#entries.values()];
    const ignored = entries.filter((entry) => entry.ignored && !secrets.has(entry.key));
    const namespaces = this.#namespaces();
    sources.set(namespaces, { entries, rules });
    return {
      namespaces,
      ...rules,
      diagnostics: [
        ...diagnostics,
        ...misspeltKeyWarnings(namespaces),
        ...localKeyWarnings(namespaces),
        ...ignoredNotice(ignored.map(({ origin }) => origin.kind)),
      ],
      ...(this.#hubId !== undefined && { hubId: this.#hubId }),
    };
  }

  /**
   * What changed since the last drain; at first, everything. While anything is invalid it throws
   * an `InputError`, and keeps the changes for the next call.
   */
  drain(): InputChange {
    const { rules } = this.#settle();
    const namespaces = new Map<string, DeclaredNamespace | undefined>();
    if (!this.#drainedRules) {
      for (const namespace of this.#namespaces()) namespaces.set(namespace.name, namespace);
    }
    for (const [name, before] of this.#touched) {
      const now = this.#namespace(name);
      if (!sameNamespace(before, now)) namespaces.set(name, now);
    }
    this.#touched.clear();
    const rulesChanged = rules !== this.#drainedRules;
    this.#drainedRules = rules;
    return rulesChanged ? { rules, namespaces } : { namespaces };
  }

  #update(entry: Entry): void {
    const known = this.#entries.get(entry.key);
    if (!known || !sameMeaning(known, entry)) this.#replace(entry.key, entry);
  }

  #replace(key: string, entry: Entry | undefined): void {
    const old = this.#entries.get(key);
    if (old) this.#invalid.delete(old);
    if (old?.namespace) {
      this.#touch(old.namespace.name);
      this.#declared.delete(old.namespace.name);
    }
    if (entry && !entry.ignored && entry.errors.length > 0) this.#invalid.add(entry);
    if (entry?.namespace) {
      this.#touch(entry.namespace.name);
      this.#declared.set(entry.namespace.name, entry.namespace);
    }
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);
    if (old?.format || entry?.format || this.#translated.secrets.has(key)) this.#stale = true;
  }

  #touch(name: string): void {
    if (!this.#drainedRules || this.#touched.has(name)) return;
    this.#touched.set(name, this.#namespace(name));
  }

  #namespace(name: string): DeclaredNamespace | undefined {
    return this.#declared.get(name) ?? this.#translated.implied.get(name);
  }

  #namespaces(): DeclaredNamespace[] {
    const all = new Map([...this.#translated.implied, ...this.#declared]);
    return [...all.values()].sort((a, b) => compareText(a.name, b.name));
  }

  /** Brings the translation up to date, or throws with every error. */
  #settle(): Translated {
    const old = this.#translated;
    const next = this.#stale ? translate(this.#entries, old.rules, this.#checkouts) : old;
    const errors: Diagnostic[] = [
      ...[...this.#invalid].flatMap((entry) => entry.errors),
      ...next.diagnostics.filter(({ severity }) => severity === "error"),
    ];
    if (errors.length > 0) throw new InputError(errors);
    if (next !== old) {
      for (const name of [...old.implied.keys(), ...next.implied.keys()]) this.#touch(name);
    }
    this.#translated = next;
    this.#stale = false;
    return next;
  }
}

/** The objects that inputs were read from. */
export function sourceOf(inputs: Inputs): { entries: readonly Entry[]; rules: Rules } {
  const source = sources.get(inputs.namespaces);
  const lists = ["members", "policies", "overlays"] as const;
  if (!source || lists.some((list) => inputs[list] !== source.rules[list])) {
    throw new TypeError(
      "These inputs were built or changed by hand: make them with loadInputs, and change them with put and delete.",
    );
  }
  return source;
}

function entriesOf(object: unknown): Entry[] {
  return [...itemsOf(object)].map(({ object: item, problem }) => {
    const read = readEntry(item, () => ({}));
    return problem ? { ...read, ignored: false, errors: [toError(problem, {})] } : read;
  });
}
