/** Turns the objects that formats read into rules, format by format. */

import { at, describeOrigin, InputError, type Diagnostic } from "../diagnostics.ts";
import { addTo } from "../lists.ts";
import type { DeclaredNamespace, Member, Rules } from "../model.ts";
import { distinctMembers } from "../peers/inventory.ts";
import { compareText } from "../string-map.ts";
import { checkoutFinder, type Checkouts } from "./checkouts.ts";
import { secretKey, type Entry } from "./entry.ts";
import type { Context, Format, Translation } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { toError } from "./problem.ts";
import { openSecret } from "./secret.ts";

export interface Translated {
  readonly rules: Omit<Rules, "invalid">;
  readonly implied: ReadonlyMap<string, DeclaredNamespace>;
  /** The keys of the Secrets that the rules refer to, whether or not those are there. */
  readonly secrets: ReadonlySet<string>;
  /** Those of them that cannot be used, with the reasons. */
  readonly faultySecrets: ReadonlyMap<Entry, Diagnostic[]>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Translates valid entries. `find` gives any entry by its key, for the members' Secrets. */
export function translate(
  entries: readonly Entry[],
  find: (key: string) => Entry | undefined,
  checkouts: Checkouts,
): Translated {
  const diagnostics = new Set<Diagnostic>();
  const secrets = new Set<string>();
  const faultySecrets = new Map<Entry, Diagnostic[]>();
  const members: Member[] = [];
  const context: Context = {
    members,
    checkout: checkoutFinder(checkouts),
    report: (diagnostic) => void diagnostics.add(diagnostic),
    secretValue(reference, key, wantedBy, need) {
      secrets.add(secretKey(reference));
      const entry = find(secretKey(reference));
      if (!entry?.secret) return undefined;
      if (entry.errors.length > 0) return void faultySecrets.set(entry, [...entry.errors]);
      const opened = openSecret(entry.secret, key, need);
      if (typeof opened !== "object") return opened;
      const message = `is read by ${describeOrigin(wantedBy)}, but ${opened.problem}`;
      const problem = { code: "invalid-secret", path: ["data", key], message };
      addTo(faultySecrets, entry, toError(problem, at(entry.origin)));
      return undefined;
    },
  };

  const sorted = entries.toSorted((a, b) => compareText(a.key, b.key));
  const parts = FORMATS.map((format) => {
    const objects = sorted.filter((entry) => entry.format === format);
    const part = translateFormat(format, objects, context);
    const untrusted = new Set(objects.filter((it) => it.untrusted).map(({ origin }) => origin));
    for (const member of part.members ?? []) {
      members.push(untrusted.has(member.origin) ? { ...member, untrusted: true } : member);
    }
    return part;
  });

  const rules = {
    members: distinctMembers(members, context),
    policies: parts.flatMap((part) => part.policies ?? []),
    overlays: parts.flatMap((part) => part.overlays ?? []),
    baselines: parts.flatMap((part) => part.baselines ?? []),
    ownerSettings: parts.flatMap((part) => part.ownerSettings ?? []),
  };
  // Implied namespaces of one name differ only in their origin, of which the first is kept.
  const namespaces = parts.flatMap((part) => part.namespaces ?? []);
  const implied = new Map(namespaces.toReversed().map((namespace) => [namespace.name, namespace]));
  return { rules, implied, secrets, faultySecrets, diagnostics: [...diagnostics] };
}

function translateFormat(format: Format, objects: readonly Entry[], context: Context): Translation {
  try {
    return format.translate(
      objects.map(({ id, origin, value }) => ({ id, origin, value })),
      context,
    );
  } catch (error) {
    // A file of a checkout cannot be read.
    if (!(error instanceof InputError)) throw error;
    for (const diagnostic of error.diagnostics) context.report(diagnostic);
    return {};
  }
}
