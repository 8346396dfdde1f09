/** Which labels and annotations another tool's object may put on a namespace. */

import { isClusterLocalKey, trackingTool } from "../kubernetes/keys.ts";
import {
  annotationKeyProblem,
  labelKeyProblem,
  namespaceLabelProblem,
} from "../kubernetes/syntax.ts";
import type { MetadataField } from "../model.ts";
import type { Notes } from "./reading.ts";

const CONTROL_KEY = /(?:^|\.)(?:namespread\.dev|karmada\.io)\/|^kubernetes\.io\/metadata\.name$/;

/** Whether the key may be written, with this value if that is known. If not, `notes` is told why. */
export function isWritable(
  field: MetadataField,
  key: string,
  value: string | undefined,
  notes: Notes,
): boolean {
  const keyProblem = field === "labels" ? labelKeyProblem(key) : annotationKeyProblem(key);
  const problem = keyProblem
    ? `the key ${keyProblem}`
    : field === "labels" && value !== undefined && namespaceLabelProblem(key, value);
  if (problem) {
    notes.invalid(problem);
    return false;
  }
  if (!isClusterLocalKey(key)) return true;
  if (
    !CONTROL_KEY.test(key) &&
    !trackingTool({ labels: { [key]: value ?? "" }, annotations: {} })
  ) {
    return true;
  }
  notes.ineffective(
    "is not written, since it tells who owns a namespace and may delete it: remove it",
  );
  return false;
}
