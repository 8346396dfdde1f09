/**
 * Keeps a Secret's values out of errors and warnings. A server or webhook may quote any part of
 * them in any encoding, also values that we did not send, so searching for them is not enough.
 * Only wording that is known to hold no value is passed on.
 */

import { ClusterError } from "../contract.ts";
import { HttpError } from "./failures.ts";

/** Those that include a name are anchored, so that a quoted value cannot supply it. */
const KNOWN_WORDING: readonly RegExp[] = [
  /(?<=^secrets(?: "[^"]*")? is forbidden: )User "[^"]*" cannot \w+ resource "secrets"/,
  /(?<=^secrets "[^"]*" is forbidden: )(?:exceeded|status unknown for) quota: [-\w.]+/,
  /(?<=^secrets "[^"]*" is forbidden: )ValidatingAdmissionPolicy '[-\w.]+'/,
  /^admission webhook "[-\w.]+" denied the request/,
  /(?<=^Internal error occurred: )failed calling webhook "[-\w.]+"/,
  /(?<=^Secret "[^"]*" is invalid: \[?)[\w.]+(?:\[[-\w./]+\])?: (?:Invalid value|Required value|Too long|Forbidden)/,
  /^(?:secrets|namespaces) "[-\w.]+" (?:not found|already exists)/,
  /the object has been modified|Precondition failed|field is immutable/,
  /illegal base64 data|unknown field/,
  /^The connection failed|^The cluster's adapter has no dry runs/,
];

const WITHHELD = "The server's full message is not shown, since it may quote the Secret's values";

export const SECRET_WARNING =
  "The server warns about this Secret. The text is not shown, since it may quote the Secret's values. To read it, use kubectl apply --dry-run=server.";

export function withoutSecretValues(error: unknown): unknown {
  if (!(error instanceof HttpError)) return error;
  const message = `The Secret was refused${knownPart(error)}. ${WITHHELD}`;
  const retryAfterSeconds = error.retryAfterMs && Math.ceil(error.retryAfterMs / 1000);
  return new HttpError(error.code, { message, details: { retryAfterSeconds } });
}

/** For what any adapter throws. The Kubernetes adapter has already cleaned its servers' answers. */
export function secretWriteFailure(thrown: unknown): ClusterError {
  if (thrown instanceof HttpError) return thrown;
  const error = ClusterError.from(thrown);
  const message = `The Secret could not be written${knownPart(error)}. ${WITHHELD}`;
  return new ClusterError(error.kind, message, { retryAfterMs: error.retryAfterMs });
}

function knownPart({ message }: Error): string {
  const known = KNOWN_WORDING.flatMap((wording) => wording.exec(message) ?? []);
  return known.map((words) => `: ${words}`).join("");
}
