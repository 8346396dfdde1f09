import type { Metadata } from "namespread";
import type { SimulatedObject } from "./contents.ts";

const ENFORCE = "pod-security.kubernetes.io/enforce";
const LEVELS = ["privileged", "baseline", "restricted"];

/** What `restricted` finds in a pod without a security context. */
const NOT_RESTRICTED =
  "allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, seccompProfile";

/** What Pod Security admission says of existing pods when a namespace's labels change. */
export function podSecurityWarnings(
  before: Metadata,
  after: Metadata & { readonly name: string },
  contents: () => readonly SimulatedObject[],
): string[] {
  const [from, to] = [policyOf(before), policyOf(after)];
  if (to.strictness === 0) return [];
  if (to.version === from.version && to.strictness <= from.strictness) return [];

  const pods = contents();
  const warnings = (["baseline", "restricted"] as const)
    .slice(0, to.strictness)
    .flatMap((level) => {
      const [first, ...others] = pods
        .filter(({ violates }) => violates === level)
        .map(({ name }) => name)
        .sort();
      if (first === undefined) return [];
      const more = ` (and ${others.length} other pod${others.length > 1 ? "s" : ""})`;
      const checks = [
        ...(level === "baseline" ? ["privileged"] : []),
        ...(to.level === "restricted" ? [NOT_RESTRICTED] : []),
      ];
      return `${first}${others.length > 0 ? more : ""}: ${checks.join(", ")}`;
    });
  if (warnings.length === 0) return [];
  return [
    `existing pods in namespace "${after.name}" violate the new PodSecurity enforce level "${to.level}:${to.version}"`,
    ...warnings.sort(),
  ];
}

function policyOf({ labels }: Metadata): { level: string; strictness: number; version: string } {
  const level = labels[ENFORCE] ?? "privileged";
  const version = labels[`${ENFORCE}-version`] ?? "latest";
  return { level, strictness: LEVELS.indexOf(level), version };
}
