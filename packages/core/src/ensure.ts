/** The one namespace that `ensure` is about. */

import { InputError } from "./diagnostics.ts";
import { parseDuration } from "./duration.ts";
import { InputSet } from "./manifests/input-set.ts";
import type { InputObject } from "./manifests/inputs-like.ts";
import { loadInputs } from "./manifests/load.ts";
import { memoize } from "./memoize.ts";
import type { DeclaredNamespace, Inputs } from "./model.ts";
import { checked } from "./settings.ts";

/** A Namespace manifest, as we or `@kubernetes/client-node` type it. */
export type NamespaceInput = InputObject;

const byName = memoize(
  (namespaces: Inputs["namespaces"]) => new Map(namespaces.map((it) => [it.name, it])),
);

/** Throws an `InputError`. With `expiresIn`, the namespace expires that long after `now`. */
export function namespaceToEnsure(
  inputs: Inputs,
  given: string | NamespaceInput,
  expiresIn: string | undefined,
  now: number,
): DeclaredNamespace {
  const declared =
    typeof given === "string" ? byName(inputs.namespaces).get(given) : read(inputs, given);
  if (!declared) {
    const message =
      typeof given === "string"
        ? `The inputs declare no Namespace ${JSON.stringify(given)}. Declare it, or pass its manifest.`
        : "The manifest is no Namespace. Give it apiVersion: v1 and kind: Namespace.";
    throw new InputError([{ severity: "error", code: "undeclared", message }]);
  }
  if (expiresIn === undefined) return declared;
  const ms = parseDuration(expiresIn) ?? 0;
  checked((check) =>
    check(
      "expiresIn",
      expiresIn,
      ms > 0 ? undefined : "must be a duration above 0, such as 90m or 7d",
    ),
  );
  return { ...declared, expiresAt: now + ms };
}

function read(inputs: Inputs, manifest: NamespaceInput): DeclaredNamespace | undefined {
  const [declared] = loadInputs([manifest]).namespaces;
  const includesOwn = inputs.baselines.some(({ include }) =>
    include.some((it) => !it.fromNamespace),
  );
  if (!declared || !includesOwn) return declared;
  // Its own objects are among the inputs, and only reading it with them finds those.
  const together = InputSet.from(inputs);
  together.put(manifest);
  return together.snapshot().namespaces.find(({ name }) => name === declared.name);
}
