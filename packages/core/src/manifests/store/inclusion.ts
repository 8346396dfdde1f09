/** Picks the objects among the inputs that baselines include. */

import { addTo } from "../../lists.ts";
import type { Baseline, DeclaredNamespace, DeclaredObject, Include, Target } from "../../model.ts";
import { TargetIndex, type Targeting } from "../../placement/target-index.ts";
import { compileTarget } from "../../placement/target.ts";
import type { Entry } from "../entry.ts";
import type { SetAside, Versions } from "./set-aside.ts";

/** The objects that some includes take from one namespace. */
export interface Picked {
  readonly objects: readonly DeclaredObject[];
  readonly keys: readonly string[];
  readonly setAside: readonly SetAside[];
}

/** The objects that baselines can pick from. */
export interface Candidates extends Versions {
  /** The keys of the objects in a namespace that are of a kind that can be included. */
  keysIn(namespace: string): Iterable<string>;
  /** The keys of the members' Secrets, which are never included. */
  readonly credentials: ReadonlySet<string>;
}

export const NOTHING_PICKED: Picked = { objects: [], keys: [], setAside: [] };

/** The includes without `fromNamespace`, by the namespaces that their baselines select. */
export class OwnIncludes {
  readonly #index: TargetIndex<Targeting & { includes: Include[] }> | undefined;

  constructor(baselines: readonly Baseline[]) {
    const items = baselines.flatMap(({ namespaces, include }) => {
      const includes = include.filter(({ fromNamespace }) => fromNamespace === undefined);
      if (includes.length === 0) return [];
      return { namespaces, namespaceMismatch: compileTarget(namespaces), includes };
    });
    this.#index = items.length > 0 ? new TargetIndex(items) : undefined;
  }

  get isEmpty(): boolean {
    return this.#index === undefined;
  }

  pick(namespace: DeclaredNamespace, candidates: Candidates): Picked {
    const { name } = namespace;
    const includes = this.#index?.matching(namespace).flatMap((item) => item.includes) ?? [];
    return pick(includes, name, candidates, { names: [name] });
  }
}

/** Gives each include with `fromNamespace` its `sources`. */
export function withSources(
  baselines: readonly Baseline[],
  candidates: Candidates,
): { baselines: Baseline[]; keys: Set<string>; setAside: SetAside[] } {
  const keys = new Set<string>();
  const invalid = new Map<string, SetAside[]>();
  const supplied = baselines.map((baseline) => ({
    ...baseline,
    include: baseline.include.map((include) => {
      if (include.fromNamespace === undefined) return include;
      const picked = pick([include], include.fromNamespace, candidates, baseline.namespaces);
      for (const key of picked.keys) keys.add(key);
      for (const object of picked.setAside) addTo(invalid, object.key, object);
      return { ...include, sources: picked.objects };
    }),
  }));
  const setAside = [...invalid.values()].map((uses) => ({
    ...(uses[0] as SetAside),
    affects: uses.flatMap(({ affects }) => affects),
  }));
  return { baselines: supplied, keys, setAside };
}

/** An invalid object freezes the namespaces in `frozen`, and its last valid version is picked. */
function pick(
  includes: readonly Include[],
  namespace: string,
  candidates: Candidates,
  frozen: Target,
): Picked {
  if (includes.length === 0) return NOTHING_PICKED;
  const isWanted = (entry: Entry | undefined): entry is Entry =>
    entry !== undefined && includes.some((include) => selects(include, entry));
  const objects: DeclaredObject[] = [];
  const keys: string[] = [];
  const setAside: SetAside[] = [];
  for (const key of [...candidates.keysIn(namespace)].sort()) {
    const given = candidates.given(key);
    if (candidates.credentials.has(key) || !isWanted(given)) continue;
    const errors = errorsIn(given);
    if (errors.length > 0) {
      setAside.push({ key, origin: given.origin, errors, affects: [{ namespaces: [frozen] }] });
    }
    const inForce = errors.length > 0 ? candidates.lastValid(key) : given;
    const object =
      isWanted(inForce) && inForce.errors.length === 0 && inForce.includable?.read().object;
    if (object) objects.push(object);
    if (object || errors.length > 0) keys.push(key);
  }
  return { objects, keys, setAside };
}

function errorsIn({ errors, includable }: Entry): SetAside["errors"] {
  return errors.length > 0 ? errors : (includable?.read().errors ?? []);
}

/** One that is named exactly counts whatever its labels are, so that it is not taken for missing. */
function selects({ kind, objects }: Include, { id: { name }, includable }: Entry): boolean {
  if (includable?.kind !== kind) return false;
  if (objects.names?.includes(name)) return true;
  const labels = objects.selector ? includable.labels() : {};
  return compileTarget(objects)({ name, labels }) === undefined;
}
