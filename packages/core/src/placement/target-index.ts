import { LRUCache } from "lru-cache";
import { addTo } from "../lists.ts";
import type { Requirement, StringMap, Target } from "../model.ts";
import { GlobIndex } from "./glob-index.ts";
import { isLiteral } from "./glob.ts";
import { exactNamesOf, labelRequirements, type Mismatch, type Subject } from "./target.ts";

export interface Targeting {
  readonly namespaces: Target;
  readonly namespaceMismatch: Mismatch;
}

/** What labels alone decide. Items are given by their positions. */
interface LabelResult<Item> {
  readonly matched: readonly number[];
  /** `matched` as a key. */
  readonly key: string;
  /** These also depend on the name, so they must be tried on each namespace. */
  readonly undecided: readonly number[];
  /** The answer for a namespace that matches nothing else. */
  readonly list: readonly Item[];
}

const CACHE_SIZE = 1_000_000;

/**
 * Finds the policies or overlays that match a namespace without trying them all. Each is indexed
 * by a name, a part of a name, or its selector.
 */
export class TargetIndex<Item extends Targeting> {
  readonly #items: readonly Item[];
  /** Those that match every namespace. */
  readonly #universal: number[] = [];
  readonly #names = new Map<string, number[]>();
  readonly #globs = new GlobIndex<number>();
  readonly #selectors: SelectorIndex;
  readonly #selectorOnly = new Set<number>();
  readonly #labelResults = new LRUCache<string, LabelResult<Item>>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ list, undecided }, key) => 1 + list.length + undecided.length + key.length,
  });
  readonly #lists = new LRUCache<string, readonly Item[]>({
    maxSize: CACHE_SIZE,
    sizeCalculation: (list, key) => 1 + list.length + key.length,
  });

  constructor(items: readonly Item[]) {
    this.#items = items;
    const selectors = new Map<number, Requirement[]>();
    for (const [position, { namespaces: target }] of items.entries()) {
      const requirements = labelRequirements(target);
      const hasIn = requirements.some(({ operator }) => operator === "In");
      const selectorOnly = Object.entries(target).every(
        ([part, value]) => part === "selector" || value === undefined,
      );
      if (target.names && (!hasIn || exactNamesOf(target))) {
        for (const glob of target.names) {
          if (isLiteral(glob)) addTo(this.#names, glob, position);
          else this.#globs.add(glob, position);
        }
      } else if (selectorOnly && requirements.length === 0) {
        this.#universal.push(position);
      } else {
        selectors.set(position, requirements);
        if (selectorOnly) this.#selectorOnly.add(position);
      }
    }
    this.#selectors = new SelectorIndex(selectors);
  }

  /** In the order in which the items were given. Subjects that match alike share one list. */
  matching(subject: Subject): readonly Item[] {
    const { matched, key, undecided, list } = this.#byLabels(subject);
    const found = new Set<number>();
    const consider = (position: number): boolean => {
      if (this.#matches(position, subject)) found.add(position);
      return false;
    };
    undecided.forEach(consider);
    this.#names.get(subject.name)?.forEach(consider);
    this.#globs.some(subject.name, consider);
    return found.size === 0 ? list : this.#listOf(`${key};${[...found].join()}`, matched, found);
  }

  #byLabels(subject: Subject): LabelResult<Item> {
    const terms = this.#selectors.termsOf(subject.labels);
    const signature = JSON.stringify(terms);
    let result = this.#labelResults.get(signature);
    if (!result) {
      const [matched, undecided]: [number[], number[]] = [[], []];
      for (const position of this.#selectors.candidates(terms)) {
        if (!this.#selectorOnly.has(position)) undecided.push(position);
        else if (this.#matches(position, subject)) matched.push(position);
      }
      const key = matched.sort(ascending).join();
      result = { matched, key, undecided, list: this.#listOf(key, matched, []) };
      this.#labelResults.set(signature, result);
    }
    return result;
  }

  #matches(position: number, subject: Subject): boolean {
    return this.#items[position]?.namespaceMismatch(subject) === undefined;
  }

  #listOf(key: string, byLabels: readonly number[], byName: Iterable<number>): readonly Item[] {
    let list = this.#lists.get(key);
    if (!list) {
      const positions = [...this.#universal, ...byLabels, ...byName].sort(ascending);
      this.#lists.set(key, (list = positions.map((position) => this.#items[position] as Item)));
    }
    return list;
  }
}

/**
 * Finds the selectors that a set of labels may satisfy. A term is `key` or `key=value`. A selector
 * with `In` or `Exists` is found by the terms of its rarest such requirement. Any other is grouped
 * by its commonest requirement, so that one term rules out the whole group.
 */
class SelectorIndex {
  /** Every term of every requirement. No selector can tell apart labels that agree in these. */
  readonly #terms = new Set<string>();
  readonly #required = new Map<string, number[]>();
  /** By requirement. Selectors that have none are in a group that nothing rules out. */
  readonly #groups = new Map<string, number[]>();
  readonly #groupsRuledOut = new Map<string, string[]>();

  constructor(selectors: ReadonlyMap<number, readonly Requirement[]>) {
    const uses = new Map<string, number>();
    const described = [...selectors].map(([position, requirements]) => ({
      position,
      parts: requirements.map(({ key, operator, values = [] }) => {
        const byValue = operator === "In" || operator === "NotIn";
        const terms = byValue ? values.map((value) => `${key}=${value}`) : [key];
        const id = JSON.stringify([operator, terms]);
        uses.set(id, (uses.get(id) ?? 0) + 1);
        for (const term of terms) this.#terms.add(term);
        return { id, terms, positive: operator === "In" || operator === "Exists" };
      }),
    }));
    for (const { position, parts } of described) {
      parts.sort((a, b) => (uses.get(a.id) ?? 0) - (uses.get(b.id) ?? 0));
      const rarest = parts.find(({ positive }) => positive);
      if (rarest) {
        for (const term of new Set(rarest.terms)) addTo(this.#required, term, position);
        continue;
      }
      const { id = "", terms = [] } = parts.at(-1) ?? {};
      if (!this.#groups.has(id)) for (const term of terms) addTo(this.#groupsRuledOut, term, id);
      addTo(this.#groups, id, position);
    }
  }

  /** The terms of these labels that some selector names. */
  termsOf(labels: StringMap): string[] {
    const terms: string[] = [];
    if (this.#terms.size === 0) return terms;
    for (const [key, value] of Object.entries(labels)) {
      const pair = `${key}=${value}`;
      if (this.#terms.has(key)) terms.push(key);
      if (this.#terms.has(pair)) terms.push(pair);
    }
    return terms;
  }

  /** Each candidate once. */
  candidates(terms: readonly string[]): number[] {
    const found = terms.flatMap((term) => this.#required.get(term) ?? []);
    const ruledOut = new Set(terms.flatMap((term) => this.#groupsRuledOut.get(term) ?? []));
    for (const [id, group] of this.#groups) {
      if (!ruledOut.has(id)) for (const position of group) found.push(position);
    }
    return found;
  }
}

function ascending(a: number, b: number): number {
  return a - b;
}
