/** An ApplicationSet's `templatePatch`, which is rendered as one text and merged in last. */

import { isFields } from "../../manifests/values.ts";
import { valueOf } from "../../string-map.ts";
import { unsupported } from "../expansion.ts";

const PARENTS = ["metadata", "spec", "spec.syncPolicy"];
const USED = [
  "metadata.name",
  "spec.destination",
  "spec.syncPolicy.syncOptions",
  "spec.syncPolicy.managedNamespaceMetadata",
];

/** Stands for whatever an action prints. */
const OUTPUT = "\0";

/**
 * False only if everything in the patch is under a key that we do not use, as Helm values are.
 * Such a patch is not rendered, and so may use all of Go's templates.
 */
export function mayChangePlacement(patch: string): boolean {
  const parents: { readonly indent: number; readonly path: string }[] = [];
  for (const line of withoutActions(patch).split("\n")) {
    const content = line.trim();
    if (content === "" || content === "---" || content.startsWith("#")) continue;
    // A list's items may stand in the column of its key.
    const indent = line.search(/\S/) + Number(content.startsWith("-"));
    while (indent <= (parents.at(-1)?.indent ?? -1)) parents.pop();
    const parent = parents.at(-1)?.path;
    if (parent !== undefined && !PARENTS.includes(parent)) continue;
    const [, key, rest] = /^(\w+):(?:\s+#.*|\s+(.*))?$/.exec(content) ?? [];
    const path = parent === undefined ? key : `${parent}.${key}`;
    if (!key || !path || USED.includes(path) || (rest && PARENTS.includes(path))) return true;
    parents.push({ indent, path });
  }
  return false;
}

/** Each action that prints becomes `OUTPUT`, in the column where `indent` or `nindent` puts it. */
function withoutActions(patch: string): string {
  const [start = "", ...rest] = patch.split("{{");
  const pieces = rest.map((piece) => {
    const [action = ""] = piece.split("}}", 1);
    const after = piece.slice(action.length + 2);
    if (/^-?\s*(?:\/\*|(?:if|else|end|range|with)\b|\$\w+\s*:?=)/.test(action)) return after;
    const [, newLine, columns] = /\b(n?)indent\s+(\d{1,2})\b/.exec(action) ?? [];
    return `${newLine ? "\n" : ""}${" ".repeat(Number(columns ?? 0))}${OUTPUT}${after}`;
  });
  return start + pieces.join("");
}

/** None of the lists that we use is merged by key, so this is a plain JSON merge patch. */
export function applyPatch(target: unknown, patch: unknown): unknown {
  if (!isFields(patch)) return patch;
  const base = isFields(target) ? target : {};
  const patched = Object.entries(patch).map(([key, value]): [string, unknown] => {
    if (/^\$(?:patch|retainKeys|setElementOrder|deleteFromPrimitiveList)/.test(key)) {
      throw unsupported(
        `uses the directive ${/^\$\w+/.exec(key)?.[0].slice(0, 24)}: write plain values`,
      );
    }
    return [key, applyPatch(valueOf(base, key), value)];
  });
  const entries = Object.entries({ ...base, ...Object.fromEntries(patched) });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}
