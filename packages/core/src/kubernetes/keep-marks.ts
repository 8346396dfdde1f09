/** Labels and annotations that ask for a namespace not to be deleted: ours, and other tools'. */

import { METADATA_FIELDS, type Metadata } from "../model.ts";
import { valueOf } from "../string-map.ts";
import { KARMADA_PROTECT_LABEL, PROTECT_LABEL } from "./keys.ts";

/** Each key with the values that mean "keep". Letter case, spaces and the field do not matter. */
const KEEP_MARKS: readonly (readonly [key: string, value: RegExp])[] = [
  [PROTECT_LABEL, /^/],
  ["kustomize.toolkit.fluxcd.io/prune", /^disabled$/i],
  ["argocd.argoproj.io/sync-options", /(?:^|,)\s*(?:Prune|Delete)=(?:false|confirm)\s*(?:,|$)/i],
  ["helm.sh/resource-policy", /^keep$/i],
  [KARMADA_PROTECT_LABEL, /^Always$/i],
  ["client.lifecycle.config.k8s.io/deletion", /^detach$/i],
  ["cli-utils.sigs.k8s.io/on-remove", /^keep$/i],
  ["kapp.k14s.io/delete-strategy", /^orphan$/i],
];

/** The mark that protects a namespace, such as `the annotation helm.sh/resource-policy`. */
export function keepMark(metadata: Metadata): string | undefined {
  for (const [key, keeps] of KEEP_MARKS) {
    for (const field of METADATA_FIELDS) {
      const value = valueOf(metadata[field], key);
      if (value !== undefined && keeps.test(value.trim()))
        return `the ${field.slice(0, -1)} ${key}`;
    }
  }
  return undefined;
}
