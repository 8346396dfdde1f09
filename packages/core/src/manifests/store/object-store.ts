import type { DeclaredNamespace, Rules } from "../../model.ts";
import { compareText } from "../../string-map.ts";
import type { Checkouts } from "../checkouts.ts";
import {
  affectsOf,
  isNamespace,
  namespaceKey,
  sameMeaning,
  sameNamespace,
  type Entry,
} from "../entry.ts";
import { NOTHING_PICKED, OwnIncludes, withSources, type Candidates } from "./inclusion.ts";
import { NO_RULES, reuseRules } from "./reuse.ts";
import { toInvalidObjects, type SetAside, type Versions } from "./set-aside.ts";
import type { Contents } from "./snapshot.ts";
import { translateValid, type ValidRules } from "./valid-rules.ts";

/** What changed in the inputs. */
export interface InputChange {
  /** All of the rules, if any of them changed. Those that did not keep their identity. */
  readonly rules?: Rules;
  /** By name; undefined for one that is no longer declared. */
  readonly namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>;
}

/** A Namespace is not a rule, and neither is an object that no format reads. */
const isRule = (entry?: Entry): boolean => !!entry && !entry.ignored && !isNamespace(entry.id);

/**
 * Turns one set of objects into rules and namespaces, and redoes only what a change touches. It sets
 * an invalid object aside, and keeps in force the version that the last `drain` passed on.
 */
export class ObjectStore {
  readonly #entries = new Map<string, Entry>();
  /** What the last drain had in force, for the keys that changed since or are invalid. */
  readonly #lastValid = new Map<string, Entry | undefined>();
  readonly #versions: Versions = {
    given: (key) => this.#entries.get(key),
    lastValid: (key) => {
      if (!this.#drainedRules) return undefined;
      return (this.#lastValid.has(key) ? this.#lastValid : this.#entries).get(key);
    },
  };
  readonly #ruleKeys = new Set<string>();
  /** By namespace: the keys of the objects that a baseline could include. */
  readonly #includableKeys = new Map<string, Set<string>>();
  #checkouts: Checkouts = {};

  #needsTranslation = false;
  #needsSources = false;
  readonly #staleNamespaces = new Set<string>();

  #translated: ValidRules = translateValid([], this.#versions, {});
  #sources = withSources([], this.#candidates);
  #sourceNamespaces: ReadonlySet<string | undefined> = new Set();
  #ownIncludes = new OwnIncludes([]);
  #rules: Rules;
  readonly #namespaces = new Map<string, DeclaredNamespace>();
  /** By namespace: its Namespace and its own included objects, where they are invalid. */
  readonly #invalidIn = new Map<string, readonly SetAside[]>();
  #setAside: readonly SetAside[] = [];

  #drainedRules: Rules | undefined;
  /** Each namespace that changed since the last drain, as that drain left it. */
  readonly #drainedNamespaces = new Map<string, DeclaredNamespace | undefined>();

  /** Rules that turn out equal to those in `known` are those very objects. */
  constructor(entries: Iterable<Entry> = [], checkouts: Checkouts = {}, known = NO_RULES) {
    this.#rules = known;
    this.useCheckouts(checkouts);
    for (const entry of entries) this.set(entry.key, entry);
  }

  get entries(): ReadonlyMap<string, Entry> {
    return this.#entries;
  }

  /** The invalid objects. */
  get setAside(): readonly SetAside[] {
    this.#update();
    return this.#setAside;
  }

  set(key: string, entry: Entry | undefined): void {
    const old = this.#entries.get(key);
    const id = (entry ?? old)?.id;
    if (!id || entry === old || (old && entry && sameMeaning(old, entry))) return;
    if (this.#drainedRules && !this.#lastValid.has(key)) this.#lastValid.set(key, old);
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);

    if (isRule(entry)) this.#ruleKeys.add(key);
    else this.#ruleKeys.delete(key);
    if (isRule(old) || isRule(entry) || this.#translated.secrets.has(key)) {
      this.#needsTranslation = true;
    }
    if (isNamespace(id)) this.#staleNamespaces.add(id.name);
    if (old?.includable || entry?.includable) this.#index(id.namespace, key, !!entry?.includable);
  }

  /** Translates again even with the same checkouts, since their files may have changed. */
  useCheckouts(checkouts: Checkouts): void {
    this.#checkouts = checkouts;
    this.#needsTranslation = true;
  }

  /** What changed since the last drain; at first, everything. */
  drain(): InputChange {
    this.#update();
    const rules = this.#rules;
    const namespaces = new Map<string, DeclaredNamespace | undefined>();
    if (!this.#drainedRules) {
      for (const namespace of this.#sortedNamespaces()) namespaces.set(namespace.name, namespace);
    }
    for (const [name, before] of this.#drainedNamespaces) {
      const now = this.#namespaces.get(name);
      if (!sameNamespace(before, now)) namespaces.set(name, now);
    }
    this.#drainedNamespaces.clear();

    const { replacements } = this.#translated;
    const inForce = this.#setAside.map(({ key }) => {
      const entry = replacements.has(key) ? replacements.get(key) : this.#versions.lastValid(key);
      return [key, entry] as const;
    });
    this.#lastValid.clear();
    for (const [key, entry] of inForce) this.#lastValid.set(key, entry);

    const rulesChanged = rules !== this.#drainedRules;
    this.#drainedRules = rules;
    return rulesChanged ? { rules, namespaces } : { namespaces };
  }

  contents(): Contents {
    this.#update();
    const included = new Set<string>();
    for (const name of this.#ownIncludes.isEmpty ? [] : this.#includableKeys.keys()) {
      const namespace = this.#namespaces.get(name);
      const { keys } = namespace
        ? this.#ownIncludes.pick(namespace, this.#candidates)
        : NOTHING_PICKED;
      for (const key of keys) included.add(key);
    }
    return {
      entries: [...this.#entries.values()],
      checkouts: this.#checkouts,
      rules: this.#rules,
      namespaces: this.#sortedNamespaces(),
      warnings: this.#translated.diagnostics,
      usedByRules: new Set([...this.#translated.secrets, ...this.#sources.keys]),
      included,
    };
  }

  get #candidates(): Candidates {
    return {
      ...this.#versions,
      keysIn: (namespace) => this.#includableKeys.get(namespace) ?? [],
      credentials: this.#translated.secrets,
    };
  }

  #sortedNamespaces(): DeclaredNamespace[] {
    return [...this.#namespaces.values()].sort((a, b) => compareText(a.name, b.name));
  }

  #index(namespace: string, key: string, isIncludable: boolean): void {
    const keys = this.#includableKeys.get(namespace) ?? new Set();
    if (isIncludable) keys.add(key);
    else keys.delete(key);
    if (keys.size > 0) this.#includableKeys.set(namespace, keys);
    else this.#includableKeys.delete(namespace);
    if (!this.#ownIncludes.isEmpty) this.#staleNamespaces.add(namespace);
    if (this.#sourceNamespaces.has(namespace)) this.#needsSources = true;
  }

  #update(): void {
    let rulesAreStale = this.#needsTranslation || this.#needsSources;
    if (this.#needsTranslation) this.#translate();
    if (rulesAreStale) {
      this.#sources = withSources(this.#translated.rules.baselines, this.#candidates);
    }
    this.#needsTranslation = this.#needsSources = false;
    for (const name of this.#staleNamespaces) {
      if (this.#updateNamespace(name)) rulesAreStale = true;
    }
    this.#staleNamespaces.clear();
    if (!rulesAreStale) return;

    this.#setAside = [
      ...this.#translated.setAside,
      ...this.#sources.setAside,
      ...[...this.#invalidIn.values()].flat(),
    ].sort((a, b) => compareText(a.key, b.key));
    const invalid = this.#setAside.flatMap(toInvalidObjects);
    const rules = { ...this.#translated.rules, baselines: this.#sources.baselines, invalid };
    this.#rules = reuseRules(rules, this.#drainedRules ?? this.#rules);
  }

  #translate(): void {
    const old = this.#translated;
    const next = translateValid(this.#ruleKeys, this.#versions, this.#checkouts);
    const { baselines } = next.rules;
    const ownIncludes = new OwnIncludes(baselines);
    const includesAny = !ownIncludes.isEmpty || !this.#ownIncludes.isEmpty;
    const stale = [old.implied, next.implied, ...(includesAny ? [this.#includableKeys] : [])];
    for (const byName of stale) for (const name of byName.keys()) this.#staleNamespaces.add(name);
    this.#translated = next;
    this.#ownIncludes = ownIncludes;
    this.#sourceNamespaces = new Set(
      baselines.flatMap(({ include }) => include.map(({ fromNamespace }) => fromNamespace)),
    );
  }

  /** Returns whether the namespace has, or had, anything invalid. */
  #updateNamespace(name: string): boolean {
    const key = namespaceKey(name);
    const given = this.#entries.get(key);
    const isInvalid = given !== undefined && given.errors.length > 0;
    const declared =
      (isInvalid ? this.#versions.lastValid(key) : given)?.namespace ??
      this.#translated.implied.get(name);
    const { objects, setAside } =
      declared && this.#includableKeys.has(name)
        ? this.#ownIncludes.pick(declared, this.#candidates)
        : NOTHING_PICKED;

    if (this.#drainedRules && !this.#drainedNamespaces.has(name)) {
      this.#drainedNamespaces.set(name, this.#namespaces.get(name));
    }
    if (!declared) this.#namespaces.delete(name);
    else this.#namespaces.set(name, objects.length > 0 ? { ...declared, objects } : declared);

    const invalid = isInvalid
      ? [
          { key, origin: given.origin, errors: given.errors, affects: affectsOf(given) },
          ...setAside,
        ]
      : setAside;
    if (invalid.length === 0) return this.#invalidIn.delete(name);
    this.#invalidIn.set(name, invalid);
    return true;
  }
}
