/** Reads whose a namespace is from its marks: the owner label and two annotations. */

import { LRUCache } from "lru-cache";
import { COPY_ANNOTATION, OWNER_LABEL, STATE_ANNOTATION } from "../kubernetes/keys.ts";
import type { Metadata } from "../model.ts";
import type { Observed } from "../observed.ts";
import { COPY_MARK_VERSION, toCopyMark, type CopyMark } from "./copy-mark.ts";
import { STATE_MARK_VERSION, toStateMark, type StateMark } from "./state-mark.ts";

export interface Marks {
  readonly state: StateMark;
  /** Absent where release 0.1.0 wrote the marks. */
  readonly copy: CopyMark | undefined;
  /** The marks were cloned or restored from another namespace or cluster. */
  readonly isClone: boolean;
}

export type Ownership =
  | { readonly by: "nobody" }
  | { readonly by: "us"; readonly marks: Marks }
  | { readonly by: "other"; readonly owner: string }
  | Unreadable;

interface Unreadable {
  readonly by: "unreadable";
  readonly problem: string;
}

const NOBODY: Ownership = { by: "nobody" };

// Most copies have the same few texts, and so share one parsed object.
const stateMarks = new LRUCache<string, StateMark>({
  maxSize: 4_000_000,
  sizeCalculation: (_, text) => text.length + 1,
});

// A copy mark is unique, but is read twice in a row: when it is cached and when it is judged.
let lastCopyMark: { readonly text: string; readonly mark: CopyMark | Unreadable } | undefined;

/** `clusterId` is the identity of the cluster that shows the namespace, where that is known. */
export function ownership(observed: Observed, owner: string, clusterId?: string): Ownership {
  const label = observed.labels[OWNER_LABEL];
  const { [STATE_ANNOTATION]: stateText, [COPY_ANNOTATION]: copyText } = observed.annotations;
  if (label === undefined) {
    return stateText === undefined ? NOBODY : unreadable(`The label ${OWNER_LABEL} is missing.`);
  }
  if (label !== owner) return { by: "other", owner: label };
  if (stateText === undefined) return unreadable(`The annotation ${STATE_ANNOTATION} is missing.`);
  const state = readStateMark(stateText);
  if ("by" in state) return state;
  const copy = copyText === undefined ? undefined : readCopyMark(copyText);
  if (copy && "by" in copy) return copy;
  const isClone =
    copy !== undefined &&
    (copy.name !== observed.name || copy.cluster !== (clusterId ?? copy.cluster));
  return { by: "us", marks: isClone ? asAdopted(state, copy) : { state, copy, isClone } };
}

/** The marks, where the namespace is ours. */
export function ourMarks(owned: Ownership | undefined): Marks | undefined {
  return owned?.by === "us" ? owned.marks : undefined;
}

/** Whether a policy placed it, under whatever owner. Marks that cannot be read may say so too. */
export function recordsPolicy({ annotations }: Metadata): boolean {
  const text = annotations[STATE_ANNOTATION];
  const state = text === undefined ? undefined : readStateMark(text);
  return state !== undefined && ("by" in state || state.policies.length > 0);
}

/** We did not create a clone, and the progress that its marks record is another copy's. */
function asAdopted(state: StateMark, { name, cluster, member, digests }: CopyMark): Marks {
  return {
    state: { ...state, origin: "adopted", unwanted: undefined },
    copy: { name, cluster, member, digests },
    isClone: true,
  };
}

function readStateMark(text: string): StateMark | Unreadable {
  const known = stateMarks.get(text);
  if (known) return known;
  const mark = parse(STATE_ANNOTATION, text, STATE_MARK_VERSION, toStateMark);
  // A running grace period makes the text unique to one copy, which would crowd out the others.
  if (!("by" in mark) && !mark.unwanted) stateMarks.set(text, mark);
  return mark;
}

function readCopyMark(text: string): CopyMark | Unreadable {
  if (lastCopyMark?.text !== text) {
    lastCopyMark = { text, mark: parse(COPY_ANNOTATION, text, COPY_MARK_VERSION, toCopyMark) };
  }
  return lastCopyMark.mark;
}

function parse<Mark>(
  annotation: string,
  text: string,
  version: number,
  toMark: (json: unknown) => Mark | undefined,
): Mark | Unreadable {
  let json: { v?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    json = null;
  }
  if (typeof json?.v === "number" && json.v > version) {
    return unreadable(`A newer namespread wrote its marks, in version ${json.v}.`);
  }
  return toMark(json) ?? unreadable(`The annotation ${annotation} is damaged.`);
}

function unreadable(problem: string): Unreadable {
  return { by: "unreadable", problem };
}
