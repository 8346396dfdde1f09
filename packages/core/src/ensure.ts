/** The one namespace that `ensure` is about. */

import { InputError } from "./diagnostics.ts";
import { parseDuration } from "./duration.ts";
import { InputSet } from "./manifests/input-set.ts";
import type { UntypedObject } from "./manifests/inputs-like.ts";
import { loadInputs } from "./manifests/load.ts";
import type { NamespaceManifest } from "./manifests/namespace.ts";
import { memoize } from "./memoize.ts";
import type { DeclaredNamespace, Inputs } from "./model.ts";
import { checked } from "./settings.ts";

/**
 * A Namespace manifest, or a `V1Namespace` of `@kubernetes/client-node`. In a literal, an unknown
 * field or another kind fails to compile. `apiVersion` and `kind` may be left out.
 */
export type NamespaceInput =
  | NamespaceManifest
  // It lists no `kind`, so that a literal's is checked against the manifest's.
  | (Pick<UntypedObject, "metadata"> & { readonly spec?: NamespaceManifest["spec"] });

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

function read(inputs: Inputs, given: NamespaceInput): DeclaredNamespace | undefined {
  // The items of a list have neither field.
  const { apiVersion = "v1", kind = "Namespace" } = given as UntypedObject;
  const manifest = { ...given, apiVersion, kind } as UntypedObject;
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
