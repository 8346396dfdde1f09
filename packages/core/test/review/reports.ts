/** Reports written out by hand, in a line for each copy. */

/** From `namespace@cluster`. Without `fields`, it is in sync. */
export const entry = (id: string, fields: object = {}) => ({
  namespace: id.slice(0, id.indexOf("@")),
  cluster: id.slice(id.indexOf("@") + 1),
  action: "none",
  reason: "in-sync",
  status: "ready",
  message: "It is as wanted.",
  policies: [],
  changes: [],
  labels: {},
  annotations: {},
  ...fields,
});

export const report = (entries: object[], diagnostics: object[] = []) => ({
  ok: true,
  entries,
  diagnostics,
});

export const CREATE = { action: "create", reason: "missing", status: "pending" };
export const ADOPT = { action: "adopt", reason: "adoptable", status: "pending" };
export const DELETE = { action: "delete", reason: "prunable", status: "pending" };
export const ORPHAN = { reason: "orphaned", status: "kept", message: "It is no longer wanted." };
export const SCHEDULED = { reason: "grace-period", status: "kept", dueAt: "2030-01-01T00:10:00Z" };

export const changing = (field: string, key: string, from: string | null, to: string | null) => ({
  action: "update",
  reason: "outdated",
  status: "pending",
  changes: [{ field, key, from, to }],
});

/** A copy in which only this object, given as `Kind/name`, changes. */
export const withObject = (action: string, id: string, changes: object[] = [], fields = {}) => ({
  objects: [
    {
      kind: id.split("/")[0],
      name: id.split("/")[1],
      action,
      status: "pending",
      reason: "outdated",
      message: "It differs.",
      changes,
      ...fields,
    },
  ],
});

const group = (name: string) => ({ apiGroup: "rbac.authorization.k8s.io", kind: "Group", name });

/** One copy for each thing that a reviewer must see, the harmless first. */
export const EVERYTHING = report([
  entry("a-calm@eu"),
  entry("b-label@eu", changing("labels", "tier", "gold", "silver")),
  entry(
    "c-quota@eu",
    withObject("update", "ResourceQuota/tenant", [{ path: "spec.hard.pods", from: "10", to: "5" }]),
  ),
  entry("d-staged@us", {
    ...changing("labels", "tier", "gold", "silver"),
    action: "none",
    status: "waiting",
    message: "An earlier stage has not had it long enough.",
    rollout: { stage: "prod", waitsFor: "canary", until: "2030-01-01T00:30:00Z" },
  }),
  entry(
    "e-access@eu",
    withObject("update", "RoleBinding/admins", [
      { path: "subjects", from: [group("old"), group("ops")], to: [group("ops"), group("new")] },
    ]),
  ),
  entry("f-adopted@eu", ADOPT),
  entry("g-orphan@eu", ORPHAN),
  entry("h-dropped@old", { ...ORPHAN, reason: "unmanaged", message: "Its cluster left." }),
  entry("i-mode@eu", changing("lifecycle", "deletion", "Never", "Always")),
  entry("j-open@eu", withObject("delete", "NetworkPolicy/default-deny")),
  entry("k-later@eu", SCHEDULED),
  entry("l-now@eu", DELETE),
  entry("l-now@us", DELETE),
]);
