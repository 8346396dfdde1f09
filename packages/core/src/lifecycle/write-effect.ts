/** Tells what a write came to, from what the cluster shows afterwards. */

import { valueOf } from "../string-map.ts";
import { same } from "../manifests/values.ts";
import { METADATA_FIELDS } from "../model.ts";
import type { MetadataPatch, Observed, ObservedObject } from "../observed.ts";
import { isWrite, objectOf, type Step, type Write } from "./step.ts";

/** For a write whose answer was lost. Every create and patch carries our marks or keys. */
export function hasLanded(write: Write, item: Observed | ObservedObject | undefined): boolean {
  if ("seen" in write && !("patch" in write))
    return item?.uid !== write.seen.uid || item.terminating !== undefined;
  if (!item || ("seen" in write && item.version === write.seen.version)) return false;
  const sent = "patch" in write ? write.patch : "object" in write ? write.object : write.metadata;
  return METADATA_FIELDS.every((field) =>
    Object.entries(sent[field]).every(
      ([key, value]) => (valueOf(item[field], key) ?? null) === value,
    ),
  );
}

/** Whether the very answer to `sent` needs that write again, as when a webhook undoes it. */
export function repeatsWrite(step: Step, sent: Write, next: Step | undefined): boolean {
  const request = next?.request;
  if (!request || !isWrite(request) || !("patch" in request)) return false;
  const [first, second] = [objectOf(sent), objectOf(request)];
  if (first?.kind !== second?.kind || first?.name !== second?.name) return false;
  // The mark of a grace period holds the time, so no two such patches are the same.
  if (step.unwanted) return "patch" in sent && next.reason === step.reason;
  if ("patch" in sent)
    return (
      same(request.patch, sent.patch) ||
      (!first && next.reason === "outdated" && setsSameKeys(request.patch, sent.patch))
    );
  return sent.type === "create-object" || (sent.type === "create" && next.reason === "outdated");
}

function setsSameKeys(part: MetadataPatch, whole: MetadataPatch): boolean {
  return METADATA_FIELDS.every((field) =>
    Object.entries(part[field]).every(([key, value]) => valueOf(whole[field], key) === value),
  );
}
