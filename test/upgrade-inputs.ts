/** The inputs with which release 0.1.0 shapes the fleet that the upgrade tests start from. */

import { member, namespace, overlay, policy } from "../packages/core/test/builders.ts";

const placing = (name: string, spec: object) =>
  policy(name, { namespaces: { names: [`${name}-*`] }, ...spec });

export const RULES = [
  member("m1", { env: "prod" }),
  placing("never", { deletion: "Never" }),
  placing("always", { deletion: "Always", gracePeriod: "0s" }),
  placing("empty", { deletion: "IfEmpty", gracePeriod: "0s" }),
  placing("slow", { deletion: "Always", gracePeriod: "24h" }),
  placing("adopted", { adoption: "Always", deletion: "Always", gracePeriod: "0s" }),
  overlay("env", { labels: { env: "$(cluster.labels.env)" } }),
];

/** Each is on the member before the first run, with these keys. */
export const ADOPTED = ["adopted-1", "adopted-2", "adopted-3"];
export const THEIRS = { labels: { tier: "theirs" }, annotations: { note: "theirs" } };

export const NAMESPACES = [
  ...["never-1", "always-1", "always-2", "always-3", "empty-1", "slow-1", "slow-2"].map((name) =>
    namespace(name),
  ),
  ...ADOPTED.map((name) => namespace(name, { tier: "ours" }, { note: "ours" })),
];

/** Release 0.1.0 saw this one dropped, and started its grace period. */
export const DROPPED = "slow-2";
