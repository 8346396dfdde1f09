const RESERVED_PREFIXES: readonly string[] = [
  "kube-",
  "openshift-",
  "cattle-",
  "gke-",
  "aks-istio-",
  "karmada-es-",
  "open-cluster-management-",
  "config-management-",
  "fleet-member-",
];

const RESERVED_NAMES: ReadonlySet<string> = new Set([
  "default",
  "openshift",
  "karmada-system",
  "karmada-cluster",
  "open-cluster-management",
  "gmp-system",
  "gmp-public",
  "amazon-cloudwatch",
  "amazon-guardduty",
  "app-routing-system",
  "aks-command",
  "fleet-default",
  "fleet-local",
  "fleet-system",
  "namespread-system",
]);

/** The built-in name or prefix (as a glob) that keeps a namespace for the platform, if any. */
export function platformReservation(name: string): string | undefined {
  if (RESERVED_NAMES.has(name)) return name;
  const prefix = RESERVED_PREFIXES.find((candidate) => name.startsWith(candidate));
  return prefix && `${prefix}*`;
}
