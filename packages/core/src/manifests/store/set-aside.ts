import type { Diagnostic } from "../../diagnostics.ts";
import type { InvalidObject, Origin } from "../../model.ts";
import type { Affected } from "../affected.ts";
import type { Entry } from "../entry.ts";

/** An invalid object, and what it freezes. */
export interface SetAside {
  readonly key: string;
  readonly origin: Origin;
  readonly errors: readonly Diagnostic[];
  readonly affects: readonly Affected[];
}

/** The objects of the store, as they were given and as they were last passed on. */
export interface Versions {
  given(key: string): Entry | undefined;
  lastValid(key: string): Entry | undefined;
}

/** One for each member that it freezes. */
export function toInvalidObjects({ origin, errors, affects }: SetAside): InvalidObject[] {
  const namespaces = affects.flatMap((affected) => affected.namespaces ?? []);
  const policy = affects.find((affected) => affected.policy)?.policy;
  const invalid = { origin, errors, namespaces, ...(policy && { policy }) };
  const members = new Set(affects.flatMap(({ member }) => member ?? []));
  return members.size === 0 ? [invalid] : [...members].map((member) => ({ ...invalid, member }));
}

export function errorsOf(invalid: Iterable<Pick<SetAside, "errors">>): Diagnostic[] {
  return [...new Set([...invalid].flatMap(({ errors }) => errors))];
}
