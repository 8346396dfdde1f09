import type { Status } from "../lifecycle/reasons.ts";

/** Each stable reason code of an object inside a copy, with its status and what the user can do. */
export const OBJECT_REASONS = {
  missing: ["pending", "A baseline wants it, and it did not exist."],
  adoptable: ["pending", "It existed without an owner, and the policy adopts it."],
  restored: ["pending", "It was restored or cloned from another copy, and counts as adopted."],
  outdated: ["pending", "It differed from the baseline."],
  "marks-outdated": ["pending", "Only its marks differed."],
  replaced: [
    "pending",
    "A field that cannot be changed differed, so it is deleted and created again.",
  ],
  revoked: ["pending", "No baseline grants this access any more."],
  prunable: ["pending", "No baseline wants it any more."],
  "entries-unwanted": [
    "pending",
    "No baseline wants it any more. It is shared with others, so only our entries are removed.",
  ],
  "release-requested": ["pending", "Only the marks change; everything else stays."],

  "in-sync": ["ready", "It is as wanted."],

  "awaiting-guardrails": ["waiting", "No access is granted until the guardrails are ready."],
  "rollout-held": ["waiting", "It changes when the rollout reaches this cluster."],
  terminating: ["waiting", "It is being deleted, and is created again once it is gone."],

  unowned: [
    "conflict",
    "It exists and has no owner. Delete it, or set adoption: IfCompatible or Always to take it over.",
  ],
  incompatible: ["conflict", "Make the values agree, or set adoption: Always."],
  "tracked-elsewhere": ["conflict", "Stop that tool from tracking it, or set adoption: Always."],
  "unreadable-marks": ["conflict", "A newer namespread wrote its marks. Upgrade this one."],
  immutable: ["conflict", "Delete it yourself to have it created again, or undo the change."],

  "kind-unread": ["failed", "Objects of its kind could not be listed on this cluster."],

  orphaned: ["kept", "No baseline wants it, but it is still in force. Prune to delete it."],
  adopted: [
    "kept",
    "No baseline wants it, but it is still in force. We did not create it, so delete it yourself.",
  ],
  "holds-other-data": [
    "kept",
    "No baseline wants it, but it cannot be changed and holds entries that we did not write. Delete it yourself.",
  ],
  "not-requested": ["kept", "This call did not ask for it. Use `replace` to remove such objects."],
  "inputs-incomplete": [
    "kept",
    "It is still in force, since nothing is removed while an input is invalid, unreachable or empty. Fix the input.",
  ],
  "replacement-not-ready": ["kept", "It stays in force until the other objects are as wanted."],

  deleting: ["done", "It is being deleted."],
} as const satisfies Record<string, readonly [Status, string]>;

export type ObjectReason = keyof typeof OBJECT_REASONS;
