/** Makes `Inputs` of a store's contents, and remembers the objects behind them. */

import type { Diagnostic } from "../../diagnostics.ts";
import type { DeclaredNamespace, Inputs, Rules } from "../../model.ts";
import type { Checkouts } from "../checkouts.ts";
import { entriesOf, indexEntries, type Entry } from "../entry.ts";
import { isInputs, type InputsLike } from "../inputs-like.ts";
import { ignoredNotice, localKeyWarnings, misspeltKeyWarnings } from "../notices.ts";
import { sharesLists } from "./reuse.ts";
import { errorsOf } from "./set-aside.ts";

export interface Contents {
  readonly entries: readonly Entry[];
  readonly checkouts: Checkouts;
  readonly rules: Rules;
  readonly namespaces: readonly DeclaredNamespace[];
  /** From translating the rules. */
  readonly warnings: readonly Diagnostic[];
  /** The keys of the members' Secrets, and of what baselines include `fromNamespace`. */
  readonly usedByRules: ReadonlySet<string>;
  /** The keys of the objects that baselines include in their own namespace. */
  readonly included: ReadonlySet<string>;
}

/** What a reader knows of its inputs beside the objects. */
export interface Provenance {
  /** Such as that a file was empty. */
  readonly notices: readonly Diagnostic[];
  readonly hubId: string | undefined;
}

/** One whole set of objects, as a source gives it. */
export interface WholeSet extends Provenance, Pick<Contents, "checkouts"> {
  readonly entries: Map<string, Entry>;
}

/**
 * Kept beside each snapshot, where nothing prints a Secret, and under its list of namespaces, which
 * a spread copy shares. `derived` are the diagnostics that follow from the objects.
 */
const snapshots = new WeakMap<
  Inputs["namespaces"],
  { readonly contents: Contents; readonly derived: ReadonlySet<Diagnostic> }
>();

export function toInputs(contents: Contents, { notices = [], hubId }: Partial<Provenance>): Inputs {
  const { entries, rules, namespaces, usedByRules, included } = contents;
  const ignored = entries.filter(
    (entry) => entry.ignored && !usedByRules.has(entry.key) && !included.has(entry.key),
  );
  const derived = [
    ...errorsOf(rules.invalid),
    ...contents.warnings,
    ...misspeltKeyWarnings(namespaces),
    ...localKeyWarnings(namespaces),
    ...ignoredNotice(ignored.map(({ origin }) => origin.kind)),
  ];
  snapshots.set(namespaces, { contents, derived: new Set(derived) });
  const diagnostics = [...derived, ...notices];
  return { namespaces, ...rules, diagnostics, ...(hubId !== undefined && { hubId }) };
}

function snapshotOf(inputs: Inputs): { contents: Contents; derived: ReadonlySet<Diagnostic> } {
  const snapshot = snapshots.get(inputs.namespaces);
  if (snapshot && sharesLists(inputs, snapshot.contents.rules)) return snapshot;
  throw new TypeError(
    "These inputs were built or changed by hand: make them with loadInputs, and change them with put and delete.",
  );
}

/** The objects that inputs were read from. */
export function contentsOf(inputs: Inputs): Contents {
  return snapshotOf(inputs).contents;
}

export function wholeSetOf(inputs: InputsLike): WholeSet {
  if (!isInputs(inputs)) {
    const entries = indexEntries([...inputs].flatMap(entriesOf));
    return { entries, checkouts: {}, notices: [], hubId: undefined };
  }
  const { contents, derived } = snapshotOf(inputs);
  return {
    entries: new Map(contents.entries.map((entry) => [entry.key, entry])),
    checkouts: contents.checkouts,
    notices: inputs.diagnostics.filter((diagnostic) => !derived.has(diagnostic)),
    hubId: inputs.hubId,
  };
}
