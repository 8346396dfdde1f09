import type { ObjectRef, Ref } from "namespread";
import { conflict, invalid } from "./refusals.ts";

/** A `Ref`, but as in Kubernetes a write may leave out either condition. */
export interface Preconditions {
  readonly name: string;
  readonly uid?: string;
  readonly version?: string;
}

/** How a write is made. */
export interface Write {
  readonly dryRun?: boolean;
  /** The field manager of a writer other than namespread. */
  readonly manager?: string;
}

export function checkUpdate(about: ObjectRef, { uid, version }: Preconditions, now: Ref): void {
  if (version !== undefined && version !== now.version) {
    throw conflict(
      about,
      "the object has been modified; please apply your changes to the latest version and try again",
    );
  }
  if (uid !== undefined && uid !== now.uid) {
    throw invalid(about, "metadata.uid", `Invalid value: "${uid}": field is immutable`, "conflict");
  }
}

export function checkDelete(about: ObjectRef, seen: Preconditions, now: Ref): void {
  for (const [field, word] of [
    ["uid", "UID"],
    ["version", "ResourceVersion"],
  ] as const) {
    if (seen[field] === undefined || seen[field] === now[field]) continue;
    throw conflict(
      about,
      `Precondition failed: ${word} in precondition: ${seen[field]}, ${word} in object meta: ${now[field]}`,
    );
  }
}
