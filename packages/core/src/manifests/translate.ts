/** Turns all objects but the Namespaces into rules, format by format. */

import { at, describeOrigin, type Diagnostic } from "../diagnostics.ts";
import { addTo } from "../lists.ts";
import type { DeclaredNamespace, Member, Rules } from "../model.ts";
import { distinctMembers } from "../peers/inventory.ts";
import { compareText } from "../string-map.ts";
import { checkoutFinder, type Checkouts } from "./checkouts.ts";
import { keyOf, type Entry } from "./entry.ts";
import type { Context } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { toError } from "./problem.ts";
import { openSecret } from "./secret.ts";
import { same } from "./values.ts";

export interface Translated {
  readonly rules: Rules;
  readonly implied: ReadonlyMap<string, DeclaredNamespace>;
  /** The keys of the Secrets that the rules refer to, whether or not those are there. */
  readonly secrets: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Whatever is equal to its counterpart in `previous` is that very object. */
export function translate(
  entries: ReadonlyMap<string, Entry>,
  previous: Rules | undefined,
  checkouts: Checkouts = {},
): Translated {
  const diagnostics = new Set<Diagnostic>();
  const secrets = new Set<string>();
  const members: Member[] = [];
  const context: Context = {
    members,
    checkout: checkoutFinder(checkouts),
    report: (diagnostic) => void diagnostics.add(diagnostic),
    secretValue(reference, key, wantedBy, need) {
      const secretKey = keyOf({ group: "", kind: "Secret", ...reference });
      secrets.add(secretKey);
      const entry = entries.get(secretKey);
      if (!entry?.secret) return undefined;
      if (entry.ignored) for (const error of entry.errors) diagnostics.add(error);
      const opened = openSecret(entry.secret, key, need);
      if (typeof opened !== "object") return opened;
      const message = `is read by ${describeOrigin(wantedBy)}, but ${opened.problem}`;
      const problem = { code: "invalid-secret", path: ["data", key], message };
      diagnostics.add(toError(problem, at(entry.origin)));
      return undefined;
    },
  };

  const valid = [...entries.values()]
    .filter(({ format, errors }) => format && errors.length === 0)
    .sort((a, b) => compareText(a.key, b.key));
  const parts = FORMATS.map((format) => {
    const objects = valid.filter((entry) => entry.format === format);
    const part = format.translate(
      objects.map(({ id, origin, value }) => ({ id, origin, value })),
      context,
    );
    for (const member of part.members ?? []) members.push(member);
    return part;
  });

  const namespaces = parts.flatMap((part) => part.namespaces ?? []);
  const policies = parts.flatMap((part) => part.policies ?? []);
  const overlays = parts.flatMap((part) => part.overlays ?? []);
  const rules: Rules = {
    members: reuse(distinctMembers(members, context), previous?.members),
    policies: reuse(policies, previous?.policies),
    overlays: reuse(overlays, previous?.overlays),
    baselines: reuse(
      parts.flatMap((part) => part.baselines ?? []),
      previous?.baselines,
    ),
    ownerSettings: reuse(
      parts.flatMap((part) => part.ownerSettings ?? []),
      previous?.ownerSettings,
    ),
    invalid: [],
  };
  // Implied namespaces of one name differ only in their origin, of which the first is kept.
  const implied = new Map(namespaces.toReversed().map((namespace) => [namespace.name, namespace]));
  return {
    rules: previous && same(rules, previous) ? previous : rules,
    implied,
    secrets,
    diagnostics: [...diagnostics],
  };
}

function reuse<Item extends { readonly name: string }>(
  items: readonly Item[],
  previous?: readonly Item[],
): readonly Item[] {
  if (!previous) return items;
  const known = new Map<string, Item[]>();
  for (const item of previous) addTo(known, item.name, item);
  const kept = items.map((item) => known.get(item.name)?.find((old) => same(old, item)) ?? item);
  return same(kept, previous) ? previous : kept;
}
