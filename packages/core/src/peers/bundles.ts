/** Checks on a rendered bundle: the namespaces that its objects live in. */

import { at, describeOrigin, InputError, type Diagnostic } from "../diagnostics.ts";
import { platformReservation } from "../kubernetes/reserved.ts";
import type { Entry } from "../manifests/entry.ts";
import { FORMATS } from "../manifests/formats.ts";
import { countOf } from "../manifests/notices.ts";
import { printable } from "../manifests/problem.ts";
import { contentsOf } from "../manifests/store/snapshot.ts";
import type { Inputs, Origin } from "../model.ts";
import { CLUSTER_SCOPED_KINDS } from "./cluster-scoped.ts";

/** The objects in one namespace. Its own `Namespace` comes first, if that is there. */
interface Residents {
  readonly namespace: string;
  readonly first: Origin;
  readonly count: number;
}

/**
 * The one namespace that the objects live in, or undefined where none names one. A `Namespace`
 * counts by its own name. Throws an `InputError` that names an object of each, if there are more.
 */
export function checkSingleNamespace(inputs: Inputs): string | undefined {
  const [home, ...others] = residents(inputs, () => true);
  if (!home || others.length === 0) return home?.namespace;
  throw new InputError(
    others.map(({ namespace, first }) => ({
      severity: "error",
      code: "several-namespaces",
      ...at(first),
      message: `belongs to the namespace ${printable(namespace)}, but ${describeOrigin(home.first)} belongs to ${printable(home.namespace)}: keep the bundle in one namespace`,
    })),
  );
}

/** A warning for each namespace that objects live in, and that is neither declared nor reserved. */
export function undeclaredNamespaces(inputs: Inputs): Diagnostic[] {
  const declared = new Set(inputs.namespaces.map(({ name }) => name));
  const { usedByRules } = contentsOf(inputs);
  // What we read ourselves lives on a hub, and needs no namespace on the members.
  const isPayload = ({ ignored, key }: Entry): boolean => ignored && !usedByRules.has(key);
  return residents(inputs, isPayload)
    .filter(({ namespace }) => !declared.has(namespace) && !platformReservation(namespace))
    .map(({ namespace, first, count }) => {
      const name = printable(namespace);
      const others = count > 1 ? ` (with ${countOf(count - 1, "other object")})` : "";
      return {
        severity: "warning",
        code: "undeclared-namespace",
        ...at(first),
        namespace: name,
        message: `lives in the namespace ${name}${others}, which nothing declares: add a Namespace of that name`,
      };
    });
}

/** In the order of the inputs. */
function residents(inputs: Inputs, counts: (entry: Entry) => boolean): Residents[] {
  const { entries } = contentsOf(inputs);
  const clusterScoped = new Set([
    ...Object.entries(CLUSTER_SCOPED_KINDS).flatMap(([group, kinds]) =>
      kinds.map((kind) => `${group}/${kind}`),
    ),
    ...[
      ...FORMATS.flatMap(({ kinds }) => kinds),
      ...entries.flatMap(({ defines }) => defines ?? []),
    ]
      .filter((kind) => kind.clusterScoped)
      .map(({ group, kind }) => `${group}/${kind}`),
  ]);
  const found = new Map<string, Residents>();
  for (const entry of entries) {
    const { id, origin, namespace: declared } = entry;
    const namespace = declared?.name ?? id.namespace;
    if (!namespace || clusterScoped.has(`${id.group}/${id.kind}`) || !counts(entry)) continue;
    const { first = origin, count = 0 } = found.get(namespace) ?? {};
    found.set(namespace, { namespace, first: declared ? origin : first, count: count + 1 });
  }
  return [...found.values()];
}
