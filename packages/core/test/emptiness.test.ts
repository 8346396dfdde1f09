import { expect, test } from "vitest";
import { isPlatformObject } from "../src/kubernetes/platform-objects.ts";
import { emptinessGuard, isUsersObject } from "../src/lifecycle/emptiness.ts";
import { configure } from "../src/settings.ts";

const object = (kind, name, group = "", more = {}) => ({ group, kind, name, ...more });
const labelled = (key) => ({ labels: { [key]: "true" } });
const RBAC = "rbac.authorization.k8s.io";
const policy = (name) => object("NetworkPolicy", name, "networking.k8s.io");

const EVERYWHERE = [object("ServiceAccount", "default"), object("ConfigMap", "kube-root-ca.crt")];
const OPENSHIFT = [
  object("ConfigMap", "openshift-service-ca.crt"),
  object("ServiceAccount", "builder"),
  object("ServiceAccount", "deployer"),
  object("RoleBinding", "system:image-pullers", "rbac.authorization.k8s.io"),
  object("RoleBinding", "system:image-pullers", "authorization.openshift.io"),
  object("Secret", "builder-dockercfg-x7k2p", "", {
    annotations: { "kubernetes.io/service-account.name": "builder" },
  }),
  object("ClusterServiceVersion", "op.v1", "operators.coreos.com", {
    labels: { "olm.copiedFrom": "ops" },
  }),
];

const ROSA = [RBAC, "authorization.openshift.io"].flatMap((group) => [
  ...["admin", "dedicated-admins-project"].flatMap((role) =>
    ["dedicated-admins", "system:serviceaccounts:dedicated-admin"].map((subject) =>
      object("RoleBinding", `${role}-${subject}`, group),
    ),
  ),
  object("RoleBinding", "alert-routing-edit-dedicated-admins", group),
]);
const RANCHER = [
  object("RoleBinding", "rb-1", RBAC, labelled("authz.cluster.cattle.io/rtb-owner-updated")),
  object("RoleBinding", "rb-2", RBAC, labelled("authz.cluster.cattle.io/prtb-owner-creator")),
  ...["ResourceQuota", "LimitRange"].map((kind) =>
    object(kind, "q", "", labelled("resourcequota.management.cattle.io/default-resource-quota")),
  ),
  ...["np-default", "hn-nodes"].map((name) => ({
    ...policy(name),
    ...labelled("cattle.io/creator"),
  })),
  object("Secret", "shared", "", {
    annotations: { "management.cattle.io/project-scoped-secret-copy": "true" },
  }),
];
const BUNDLE = labelled("trust.cert-manager.io/bundle");

const DEFAULTS = configure({});

test.each([
  ["Kubernetes", [object("Event", "e"), object("Event", "e", "events.k8s.io")]],
  ["Istio", [object("ConfigMap", "istio-ca-root-cert")]],
  ["OpenShift", OPENSHIFT],
  ["ROSA", [...OPENSHIFT, ...ROSA]],
  ["GKE", [object("ResourceQuota", "gke-resource-quotas")]],
  ["Rancher", RANCHER],
  ["trust-manager", [object("ConfigMap", "ca", "", BUNDLE), object("Secret", "ca", "", BUNDLE)]],
])("what %s puts into every namespace does not count, nor stop a listing", (_, objects) => {
  const contents = [...EVERYWHERE, ...objects];
  expect(emptinessGuard(contents, DEFAULTS)).toBeUndefined();
  expect(contents.filter((each) => isUsersObject(each, DEFAULTS))).toEqual([]);
});

test.each([
  ["ConfigMap/settings", object("ConfigMap", "settings")],
  ["ConfigMap/gke-resource-quotas", object("ConfigMap", "gke-resource-quotas")],
  ["Secret/default-token-abcde", object("Secret", "default-token-abcde")],
  ["PersistentVolumeClaim/data", object("PersistentVolumeClaim", "data", "", BUNDLE)],
  [`RoleBinding.${RBAC}/admin`, object("RoleBinding", "admin", RBAC, labelled("cattle.io/x"))],
  ["NetworkPolicy.networking.k8s.io/np-default", policy("np-default")],
  ["Event.calendar.example/party", object("Event", "party", "calendar.example")],
  [
    "ClusterServiceVersion.operators.coreos.com/own",
    object("ClusterServiceVersion", "own", "operators.coreos.com"),
  ],
])("%s is a user's on any platform, and is named", (name, users) => {
  expect(isUsersObject(users, DEFAULTS)).toBe(true);
  expect(emptinessGuard([...EVERYWHERE, ...OPENSHIFT, users], DEFAULTS)).toMatchObject({
    reason: "not-empty",
    detail: `It holds ${name}.`,
  });
});

test.each([
  ["may be OpenShift's", object("ServiceAccount", "deployer")],
  ["may be a baseline's", object("Secret", "registry", "", labelled("namespread.dev/managed"))],
])("an object that %s stops no listing, but counts where it is not", (_, unsure) => {
  expect(isUsersObject(unsure, DEFAULTS)).toBe(false);
  expect(isPlatformObject(unsure)).toBe(false);
  expect(emptinessGuard([...EVERYWHERE, unsure], DEFAULTS)).toMatchObject({ reason: "not-empty" });
});

test("users extend the list by kind, group and name", () => {
  const config = configure({
    ignoreContents: ["LimitRange", "NetworkPolicy.networking.k8s.io/default-*"],
  });
  const ignored = [object("LimitRange", "l"), policy("default-deny")];
  expect(emptinessGuard(ignored, config)).toBeUndefined();
  expect(ignored.some((each) => isUsersObject(each, config))).toBe(false);
  expect(emptinessGuard([policy("mine")], config)).toMatchObject({ reason: "not-empty" });
});

test("a contents check that failed counts as not empty", () => {
  expect(emptinessGuard({ failure: "metrics.k8s.io is down." }, DEFAULTS)).toMatchObject({
    reason: "contents-unknown",
    detail: expect.stringContaining("metrics.k8s.io"),
  });
});
