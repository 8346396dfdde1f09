/** The faults, rivals and outside writes that histories choose from. */

import type { Fault, Rival } from "namespread/testkit";
import { EDITS } from "./outsiders.ts";

export const FAULTS: readonly Fault[] = [
  { type: "latency", ms: [10, 2000] },
  { type: "latency", ms: [2000, 12_000] },
  { type: "latency", ms: [500, 8000], operations: ["list"] },
  { type: "outage" },
  { type: "outage", operations: ["get"] },
  { type: "hang" },
  { type: "hang", operations: ["create", "patch", "delete"] },
  { type: "throttle", retryAfterMs: 2000 },
  { type: "forbidden" },
  { type: "forbidden", operations: ["get", "contents"] },
  { type: "admission" },
  { type: "lost-reply" },
  { type: "stuck-deletion" },
  { type: "drop-watch" },
  { type: "silent-watch" },
  { type: "late-watch", ms: [10, 5000] },
  { type: "late-watch", ms: [5000, 40_000] },
  { type: "expire-watch" },
  { type: "rewrite", labels: { tier: "hook" } },
];

/** Under these, answers and events overtake one another. */
export const WEATHER: readonly Fault[] = [
  { type: "latency", ms: [10, 3000] },
  { type: "latency", ms: [1000, 14_000], probability: 0.4, operations: ["get", "create", "patch"] },
  { type: "late-watch", ms: [10, 15_000] },
  { type: "expire-watch", probability: 0.4 },
  { type: "lost-reply", probability: 0.3 },
];

export const RIVALS: readonly Rival[] = [
  { action: "create" },
  { action: "relabel" },
  { action: "relabel", labels: { "namespread.dev/protect": "true" } },
  { action: "delete" },
  { action: "terminate" },
  { action: "recreate" },
  { action: "revert", labels: { team: "rival" } },
];

export const OUTSIDE_LABELS: readonly Record<string, string | null>[] = [
  { theirs: "1" },
  { theirs: "2", tier: "1" },
  { tier: "9" },
  { team: null },
  { "namespread.dev/protect": "true" },
  { "namespread.dev/protect": null },
  { "namespread.dev/owner": "other" },
];

export const OBJECT_FAULTS: readonly Fault[] = [
  { type: "admission", kind: "Secret", quote: true },
  { type: "admission", kind: "Secret", quote: true },
  { type: "admission", kind: "ResourceQuota" },
  { type: "admission", kind: "RoleBinding" },
  { type: "forbidden", kind: "NetworkPolicy" },
  { type: "latency", kind: "ResourceQuota", ms: [1000, 12_000] },
  { type: "lost-reply", kind: "ResourceQuota" },
  { type: "late-watch", kind: "ResourceQuota", ms: [1000, 30_000] },
];

export const OBJECT_RIVALS: readonly Rival[] = [
  { action: "create", kind: "ResourceQuota" },
  { action: "create", kind: "RoleBinding" },
  { action: "create", kind: "ConfigMap" },
  { action: "relabel", kind: "ConfigMap", body: EDITS.ConfigMap },
  { action: "relabel", kind: "Secret", body: EDITS.Secret },
  { action: "recreate", kind: "ResourceQuota" },
  { action: "recreate", kind: "RoleBinding" },
  { action: "delete", kind: "NetworkPolicy" },
  { action: "revert", kind: "NetworkPolicy", body: EDITS.NetworkPolicy },
  { action: "revert", kind: "RoleBinding", body: EDITS.RoleBinding },
];
