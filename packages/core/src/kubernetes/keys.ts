/** Label and annotation keys that mean something to us or to other tools. */

import type { Metadata } from "../model.ts";

export const OWNER_LABEL = "namespread.dev/owner";
export const STATE_ANNOTATION = "namespread.dev/state";
export const COPY_ANNOTATION = "namespread.dev/copy";
export const PROTECT_LABEL = "namespread.dev/protect";
export const KARMADA_PROTECT_LABEL = "resourcetemplate.karmada.io/deletion-protected";
export const EXPIRES_ANNOTATION = "namespread.dev/expires";

/** On each object that a baseline wrote, with the value `true`. Lists and watches select by it. */
export const OBJECT_LABEL = "namespread.dev/managed";
export const OBJECT_ANNOTATION = "namespread.dev/object";

/** The server puts it on every namespace, but files leave it out. */
export const NAME_LABEL = "kubernetes.io/metadata.name";
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

export const SKIP_LABELS: readonly string[] = [
  "namespread.dev/skip-auto-propagation",
  "namespace.karmada.io/skip-auto-propagation",
];

/** A trailing `*` stands for any ending. */
const TRACKING_KEYS: Readonly<Record<string, readonly string[]>> = {
  "Argo CD": ["argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance"],
  "Argo CD or Helm": ["app.kubernetes.io/instance"],
  Flux: ["kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace"],
  Helm: ["meta.helm.sh/*"],
  Karmada: ["karmada.io/managed"],
  "Config Sync": [
    "configmanagement.gke.io/*",
    "configsync.gke.io/*",
    "config.k8s.io/owning-inventory",
  ],
  Capsule: ["capsule.clastix.io/tenant"],
};

const LOCAL_KEYS: readonly string[] = [
  NAME_LABEL,
  LAST_APPLIED,
  "openshift.io/sa.scc.*",
  "openshift.io/requester",
  "security.openshift.io/MinimallySufficientPodSecurityStandard",
  "olm.operatorgroup.uid/*",
  "fleet.gke.io/*",
  "kubernetes.azure.com/managed*",
  "addonmanager.kubernetes.io/mode",
  "app.kubernetes.io/managed-by",
  ...Object.values(TRACKING_KEYS).flat(),
];

const LOCAL_DOMAIN = /(?:^|\.)(?:cattle\.io|karmada\.io|hnc\.x-k8s\.io|namespread\.dev)\//;

const covers = (pattern: string, key: string): boolean =>
  pattern.endsWith("*") ? key.startsWith(pattern.slice(0, -1)) : key === pattern;

/** Whether a key belongs to one cluster, and so is never copied from a declared namespace. */
export function isClusterLocalKey(key: string): boolean {
  if (!key.includes("/") || key === PROTECT_LABEL || key === KARMADA_PROTECT_LABEL) return false;
  return LOCAL_DOMAIN.test(key) || LOCAL_KEYS.some((pattern) => covers(pattern, key));
}

/** The other tool that tracks a namespace and may delete it, with the key that shows it. */
export function trackingTool({ labels, annotations }: Metadata): string | undefined {
  for (const key of [...Object.keys(labels), ...Object.keys(annotations)].sort()) {
    for (const [tool, patterns] of Object.entries(TRACKING_KEYS)) {
      if (patterns.some((pattern) => covers(pattern, key))) return `${tool} (${key})`;
    }
  }
  return undefined;
}
