import type { ObjectRef } from "namespread";
import { ClusterError, type FailureKind } from "namespread/adapters";

/** What a Kubernetes `Status` says beside its message. */
export interface StatusFields {
  readonly code: number;
  readonly reason: string;
  readonly details?: {
    readonly name?: string;
    readonly group?: string;
    readonly kind?: string;
    readonly causes?: readonly Readonly<Record<"reason" | "field" | "message", string>>[];
  };
  readonly retryAfterMs?: number;
}

/** An answer of the API server: a `ClusterError` to an adapter's caller, a `Status` when served. */
export class Refusal extends ClusterError {
  readonly status: StatusFields;

  constructor(kind: FailureKind, message: string, status: StatusFields) {
    super(kind, message, { retryAfterMs: status.retryAfterMs });
    this.status = status;
  }
}

/** No answer at all. When served, it cuts the whole connection or just the one request. */
export class NoAnswer extends ClusterError {
  readonly extent: "connection" | "request";

  constructor(extent: NoAnswer["extent"], message: string) {
    super("unavailable", message);
    this.extent = extent;
  }
}

export const namespaceRef = (name: string): ObjectRef => ({ group: "", kind: "Namespace", name });

/** The plural that stands for a kind in URLs and messages. */
export function resourceName(kind: string): string {
  return `${kind
    .toLowerCase()
    .replace(/(?<![aeiou])y$/, "ie")
    .replace(/s$/, "se")}s`;
}

/** Such as `roles.rbac.authorization.k8s.io "admin"`. */
const describe = ({ group, kind, name }: ObjectRef, type = resourceName(kind)): string =>
  `${type}${group && `.${group}`} "${name}"`;

export const detailsOf = (
  { group, kind, name }: ObjectRef,
  type = resourceName(kind),
): StatusFields["details"] => ({ name, group: group || undefined, kind: type });

export const notFound = (about: ObjectRef): Refusal =>
  new Refusal("not-found", `${describe(about)} not found`, {
    code: 404,
    reason: "NotFound",
    details: detailsOf(about),
  });

export const alreadyExists = (about: ObjectRef): Refusal =>
  new Refusal("conflict", `${describe(about)} already exists`, {
    code: 409,
    reason: "AlreadyExists",
    details: detailsOf(about),
  });

export const conflict = (about: ObjectRef, why: string): Refusal =>
  new Refusal("conflict", `Operation cannot be fulfilled on ${describe(about)}: ${why}`, {
    code: 409,
    reason: "Conflict",
    details: detailsOf(about),
  });

export const invalid = (
  about: ObjectRef,
  field: string,
  message: string,
  kind: FailureKind = "invalid",
): Refusal =>
  new Refusal(kind, `${describe(about, about.kind)} is invalid: ${field}: ${message}`, {
    code: 422,
    reason: "Invalid",
    details: {
      ...detailsOf(about, about.kind),
      causes: [{ reason: "FieldValueInvalid", field, message }],
    },
  });

/** Like a real server, it quotes the patched object, even a Secret. */
export const invalidPatch = (patched: unknown, why: string): Refusal =>
  invalid(
    { group: "", kind: "", name: "" },
    "patch",
    `Invalid value: ${JSON.stringify(JSON.stringify(patched))}: ${why}`,
  );

export function namespaceTerminating(about: ObjectRef, namespace: string): Refusal {
  const why = `unable to create new content in namespace ${namespace} because it is being terminated`;
  const cause = {
    reason: "NamespaceTerminating",
    field: "metadata.namespace",
    message: `namespace ${namespace} is being terminated`,
  };
  return new Refusal("not-found", `${describe(about)} is forbidden: ${why}`, {
    code: 403,
    reason: "Forbidden",
    details: { ...detailsOf(about), causes: [cause] },
  });
}

export const badRequest = (message: string): Refusal =>
  new Refusal("invalid", message, { code: 400, reason: "BadRequest" });

export const forbidden = (message: string): Refusal =>
  new Refusal("denied", message, { code: 403, reason: "Forbidden" });

export const throttled = (retryAfterMs: number): Refusal =>
  new Refusal("throttled", "Too many requests, please try again later.", {
    code: 429,
    reason: "TooManyRequests",
    retryAfterMs,
  });

export const expired = (cursor: string): Refusal =>
  new Refusal("expired", `too old resource version: ${cursor}`, { code: 410, reason: "Expired" });

export const outage = (): NoAnswer => new NoAnswer("connection", "the cluster is unreachable");
