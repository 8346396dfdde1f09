/** The objects that Kubernetes, distributions and common add-ons put into namespaces. */

import type { ObjectRef } from "../observed.ts";

/** Describes objects that a platform creates by itself. Every condition that is given must hold. */
interface PlatformRule {
  /** Each as `Kind[.group]`. */
  readonly types: readonly string[];
  readonly names?: readonly string[];
  readonly matches?: (object: ObjectRef) => boolean;
  /** Anywhere else, a user may well choose these names. */
  readonly onlyOnOpenShift?: true;
}

const OPENSHIFT_CA = "openshift-service-ca.crt";

/** OpenShift shows each binding in both groups. */
const ROLE_BINDINGS = [
  "RoleBinding.rbac.authorization.k8s.io",
  "RoleBinding.authorization.openshift.io",
];

const PLATFORM_RULES: readonly PlatformRule[] = [
  // Kubernetes
  { types: ["Event", "Event.events.k8s.io"] },
  { types: ["ServiceAccount"], names: ["default"] },
  { types: ["ConfigMap"], names: ["kube-root-ca.crt"] },
  { types: ["Secret"], matches: isSecretOfAccount("default") },

  // Istio
  { types: ["ConfigMap"], names: ["istio-ca-root-cert", "istio-ca-crl"] },

  // trust-manager
  { types: ["ConfigMap", "Secret"], matches: hasLabel("trust.cert-manager.io/bundle") },

  // GKE
  { types: ["ResourceQuota"], names: ["gke-resource-quotas"] },

  // OpenShift
  { types: ["ConfigMap"], names: [OPENSHIFT_CA] },
  { types: ["ServiceAccount"], names: ["builder", "deployer"], onlyOnOpenShift: true },
  { types: ["Secret"], matches: isSecretOfAccount("builder", "deployer"), onlyOnOpenShift: true },
  {
    types: ROLE_BINDINGS,
    names: ["system:deployers", "system:image-builders", "system:image-pullers"],
  },

  // ROSA and OpenShift Dedicated
  {
    types: ROLE_BINDINGS,
    names: [
      "admin-dedicated-admins",
      "admin-system:serviceaccounts:dedicated-admin",
      "alert-routing-edit-dedicated-admins",
      "dedicated-admins-project-dedicated-admins",
      "dedicated-admins-project-system:serviceaccounts:dedicated-admin",
    ],
  },

  // Operator Lifecycle Manager
  { types: ["PackageManifest.packages.operators.coreos.com"] },
  { types: ["ClusterServiceVersion.operators.coreos.com"], matches: hasLabel("olm.copiedFrom") },

  // Rancher, in a project
  { types: ROLE_BINDINGS, matches: hasLabelPrefix("authz.cluster.cattle.io/rtb-owner") },
  { types: ROLE_BINDINGS, matches: hasLabelPrefix("authz.cluster.cattle.io/prtb-owner-") },
  {
    types: ["ResourceQuota", "LimitRange"],
    matches: hasLabel("resourcequota.management.cattle.io/default-resource-quota"),
  },
  {
    types: ["NetworkPolicy.networking.k8s.io"],
    names: ["np-default", "hn-nodes"],
    matches: hasLabel("cattle.io/creator"),
  },
  { types: ["Secret"], matches: hasAnnotation("management.cattle.io/project-scoped-secret-copy") },
];

const ACCOUNT_SECRET = /^(\w+)-(?:token|dockercfg)-[a-z0-9]{5}$/;
const ACCOUNT_ANNOTATIONS: readonly string[] = [
  "kubernetes.io/service-account.name",
  "openshift.io/internal-registry-auth-token.service-account",
];

export function isPlatformObject(object: ObjectRef, { onOpenShift = false } = {}): boolean {
  const type = typeOf(object);
  return PLATFORM_RULES.some(
    ({ types, names, matches, onlyOnOpenShift }) =>
      types.includes(type) &&
      (onOpenShift || !onlyOnOpenShift) &&
      (names?.includes(object.name) ?? true) &&
      (matches?.(object) ?? true),
  );
}

/** Whether a namespace's contents show that it is on OpenShift. */
export function isOpenShift(contents: readonly ObjectRef[]): boolean {
  return contents.some((object) => typeOf(object) === "ConfigMap" && object.name === OPENSHIFT_CA);
}

export function typeOf({ kind, group }: ObjectRef): string {
  return group ? `${kind}.${group}` : kind;
}

function hasLabel(key: string): (object: ObjectRef) => boolean {
  return ({ labels }) => labels?.[key] !== undefined;
}

function hasLabelPrefix(prefix: string): (object: ObjectRef) => boolean {
  return ({ labels = {} }) => Object.keys(labels).some((key) => key.startsWith(prefix));
}

function hasAnnotation(key: string): (object: ObjectRef) => boolean {
  return ({ annotations }) => annotations?.[key] !== undefined;
}

/** Matches the token or pull Secret that is generated for one of these service accounts. */
function isSecretOfAccount(...accounts: string[]): (object: ObjectRef) => boolean {
  return ({ name, annotations }) => {
    const [, account = ""] = ACCOUNT_SECRET.exec(name) ?? [];
    return (
      accounts.includes(account) &&
      ACCOUNT_ANNOTATIONS.some((key) => annotations?.[key] === account)
    );
  };
}
