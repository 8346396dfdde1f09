/**
 * - `ready`: it is as wanted.
 * - `pending`: a write is still to be made.
 * - `waiting`: something else must happen first.
 * - `conflict`: it exists, and we may not write it.
 * - `failed`: it cannot be read or written.
 * - `kept`: it is not wanted, and a guard keeps it.
 * - `done`: it was deleted or released.
 */
export type Status = "ready" | "pending" | "waiting" | "conflict" | "failed" | "kept" | "done";

/** Each stable reason code of a copy, with its status and what the user can do. */
export const REASONS = {
  missing: ["pending", "It is wanted here and did not exist."],
  adoptable: ["pending", "It existed without an owner, and the policy adopts it."],
  outdated: ["pending", "Its labels or annotations differed from the wanted ones."],
  "objects-outdated": ["pending", "Objects in it differed from what its baselines want."],
  "marks-outdated": ["pending", "What its marks record differed from the inputs."],
  "marks-incomplete": ["pending", "Its marks did not yet describe this copy and its member."],
  "wanted-again": ["pending", "It is wanted again, which ends its grace period."],
  prunable: ["pending", "It is no longer wanted, and every deletion guard passed."],
  expired: ["pending", "Every deletion guard passed."],
  "under-review": ["pending", "It is being read or decided again."],
  "delete-requested": ["pending", "Its deletion was asked for, and every guard passed."],
  "release-requested": ["pending", "It is released."],

  "in-sync": ["ready", "It is as wanted."],
  present: ["ready", "It exists, and something else manages it. Set adoption to write its keys."],
  "on-hub": ["ready", "This cluster is the hub, whose namespaces are never written."],

  "awaiting-creation": [
    "waiting",
    "Create it with the tool that owns it, or set creation: IfMissing.",
  ],
  terminating: ["waiting", "It is being deleted, and can be created again once it is gone."],
  paused: ["waiting", "Its policy or cluster is paused. Unset paused to go on."],
  frozen: ["waiting", "Nothing that the object could affect is written. Correct or delete it."],
  "unknown-taints": [
    "waiting",
    "This cluster had taints, and no MemberCluster declares it now. Declare it again to place new copies here.",
  ],
  "awaiting-policy": [
    "waiting",
    "It is new on the hub, and its policy may still be on the way. It is auto-propagated if none claims it within 10 s.",
  ],
  "awaiting-inputs": [
    "waiting",
    "An input that is out of reach or without objects may hold its policy, so it is not auto-propagated yet. Fix that input.",
  ],
  "awaiting-members": [
    "waiting",
    "An unread member may have a copy that a policy placed, so it is not auto-propagated yet. Restore access, drop the member, or write a policy.",
  ],
  "rollout-waiting": [
    "waiting",
    "The change follows by itself once the earlier stages have had it.",
  ],
  "rollout-paused": ["waiting", "Unset paused on the stage to go on."],
  "pod-security": [
    "waiting",
    "The change is held while running pods would violate it. Fix or delete them, or set onWarning: Proceed.",
  ],
  "objects-waiting": ["waiting", "Its objects say what each one waits for."],
  "still-deleting": [
    "waiting",
    "It is not gone yet. Resolve what holds it up; no finalizer is ever removed for you.",
  ],
  aborted: ["waiting", "The run was stopped before it was done. Run again."],

  unowned: [
    "conflict",
    "It exists and has no owner. Set adoption: IfCompatible or Always to take it over.",
  ],
  incompatible: ["conflict", "Make the values agree, or set adoption: Always."],
  "tracked-elsewhere": ["conflict", "Stop that tool from tracking it, or set adoption: Always."],
  "not-ours": ["conflict", "It has no owner, so it is left alone. Adopt it first, or use kubectl."],
  "other-owner": [
    "conflict",
    "Run under that owner, or have it hand over with `release` and `to`.",
  ],
  "unreadable-marks": [
    "conflict",
    "Restore the marks or upgrade, or take them off with `release`.",
  ],
  contested: ["conflict", "Stop the controller or webhook that changes it back, or drop the key."],
  "objects-conflict": ["conflict", "The copy is not ready until that is resolved."],

  blocked: ["failed", "Correct the overlay or baseline, or the value that it reads."],
  "too-large": ["failed", "Shorten the annotations."],
  "objects-failed": ["failed", "The copy is not ready until that object is written."],
  "objects-unread": [
    "failed",
    "Grant the rights for baselines on this cluster, or leave it out of them.",
  ],
  "cluster-unread": ["failed", "Its cluster could not be read. Restore access and run again."],
  "duplicate-cluster": ["failed", "Two members are one cluster. Keep only one of them."],
  "swapped-cluster": [
    "failed",
    "Check the contexts. To mean it, rename the member first and reuse its name afterwards, or pin spec.id.",
  ],
  "wrong-cluster": ["failed", "Check the member's context or Secret, or correct its spec.id."],
  denied: ["failed", "Grant the access, or satisfy the admission rule that refused it."],
  rejected: ["failed", "The cluster found the write invalid. Correct the inputs."],
  unavailable: [
    "failed",
    "The cluster did not take the request. It can be tried again once the cluster is well.",
  ],

  orphaned: ["kept", "It is no longer wanted here. Prune to delete it, or `release` it."],
  unmanaged: [
    "kept",
    "Its cluster is no longer a member, so nothing updates or deletes it. Declare the member again, or `release` or `remove` the copy before you drop the member.",
  ],
  "default-owner": ["kept", "The default owner never prunes. Name an owner for these inputs."],
  adopted: [
    "kept",
    "We did not create it. Use `release`, or `remove` with `adopted` where its deletion mode allows.",
  ],
  unverified: [
    "kept",
    "Its marks are from release 0.1.0, so it cannot be told from a clone. Check it, and delete it with `prune NAME`.",
  ],
  reserved: ["kept", "A reserved namespace is never deleted. Use `release`."],
  protected: ["kept", "Remove that mark to let it be deleted."],
  "deletion-never": [
    "kept",
    "The deletion mode on the copy, or its policy's, is Never. Declare and apply it with deletion: IfEmpty or Always before you drop it, or `release` it.",
  ],
  "in-use": ["kept", "It may go once nothing among the inputs uses it."],
  "still-declared": [
    "kept",
    "It is still declared, and no policy that placed it claims it now. Let such a policy claim it again, or remove the Namespace. Before `prune NAME` or `release`, make sure that auto-propagation would not then spread it.",
  ],
  "unknown-cluster": ["kept", "Correct the name, or take it out of the policy."],
  "undeclared-cluster": [
    "kept",
    "Its cluster has no MemberCluster, unlike those that its policy now selects. Declare the cluster, or `release` the copy.",
  ],
  "no-replacement": [
    "kept",
    "Its policy now selects no cluster. Correct the policy, or remove the Namespace.",
  ],
  "replacement-not-ready": ["kept", "It goes once every wanted copy is ready."],
  "empty-inputs": ["kept", "The inputs declare no namespace at all. Check them, or use `remove`."],
  "inputs-incomplete": [
    "kept",
    "Nothing is deleted while an input that could want it is invalid, out of reach or without objects. Fix that input, or leave a comment in an empty file.",
  ],
  "deletion-paused": [
    "kept",
    "A policy that selects it, or its cluster, is paused. Unset paused to go on.",
  ],
  "grace-period": [
    "kept",
    "A prune after that deletes it. Use `prune NAME` to skip the wait, or place it here again to keep it.",
  ],
  "expiry-unknown": [
    "kept",
    "A copy there may have been extended. Restore access, or drop the member.",
  ],
  "fleet-unread": [
    "kept",
    "The deletion budget cannot be counted. Restore access, or set `maxDeletions`.",
  ],
  "over-budget": [
    "kept",
    "Check the inputs. If all should go, use `prune NAME` or set `maxDeletions`.",
  ],
  "not-empty": ["kept", "Empty it, or list such objects in `ignoreContents`."],
  "contents-unknown": [
    "kept",
    "It counts as not empty until all of its contents can be listed in time.",
  ],

  deleting: ["done", "It is being deleted."],
  gone: ["done", "It does not exist."],
  "past-expiry": [
    "done",
    "It has expired, so no copy is created. Extend or remove its expiry to get one.",
  ],
  released: ["done", "It has no marks of this owner."],
} as const satisfies Record<string, readonly [Status, string]>;

/** The stable code for why a copy is where it is. */
export type Reason = keyof typeof REASONS;

export function statusOf(reason: Reason): Status {
  return REASONS[reason][0];
}

/** What is particular to the copy, and then the reason's own sentence. */
export function messageOf({ reason, detail }: { reason: Reason; detail?: string }): string {
  const [, sentence] = REASONS[reason];
  return detail ? `${detail} ${sentence}` : sentence;
}

export function isTrouble(status: Status): boolean {
  return status === "failed" || status === "conflict" || status === "waiting";
}
