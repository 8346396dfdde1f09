import { readHub, type EngineOptions, type HubFormat } from "namespread/adapters";
import { beforeAll, expect, test } from "vitest";
import { namespace } from "../../../core/test/builders.ts";
import { eventually, hurriedClock, pause, secret, useRig } from "./rig.ts";

// The hub never gets namespread's own CRDs, as with a user who only tries it out.
const rig = useRig({ namespaceController: ["m1"] });
const { apply, start, holders } = rig;

const definition = (
  group: string,
  kind: string,
  plural: string,
  scope = "Namespaced",
  name = "v1alpha1",
) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `${plural}.${group}` },
  spec: {
    group,
    scope,
    names: { kind, plural },
    versions: [
      {
        name,
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
        },
      },
    ],
  },
});
const APPLICATIONS = definition("argoproj.io", "Application", "applications");

const object = (apiVersion: string, kind: string, id: string, spec: object) => {
  const [name, home] = id.split("/").reverse();
  return { apiVersion, kind, metadata: { name, namespace: home }, spec };
};

const application = (id: string, destination: string, ...syncOptions: string[]) =>
  object("argoproj.io/v1alpha1", "Application", id, {
    destination: { name: "argo-1", namespace: destination },
    syncPolicy: { syncOptions },
  });
const BOTH = ["CreateNamespace=true", "DeleteNamespace=true"];

function argoCluster(home: string, name: string, cluster: string, config?: string) {
  const { server, ca, tokens } = rig.fleet.cluster(cluster);
  config ??= JSON.stringify({
    bearerToken: tokens.namespread,
    tlsClientConfig: { caData: btoa(ca) },
  });
  return secret(
    home,
    name,
    { name, server, config },
    { "argocd.argoproj.io/secret-type": "cluster" },
  );
}

const auto = (name: string): EngineOptions => ({
  autoPropagate: true,
  only: { namespaces: [name] },
});
const memberNames = async (...formats: HubFormat[]) =>
  (await readHub({ ...rig.options, formats })).members.map(({ name }) => name);

beforeAll(async () => {
  await rig.install([
    APPLICATIONS,
    definition(
      "policy.karmada.io",
      "ClusterPropagationPolicy",
      "clusterpropagationpolicies",
      "Cluster",
    ),
    definition("policy.karmada.io", "ClusterOverridePolicy", "clusteroverridepolicies", "Cluster"),
    definition("cluster.karmada.io", "Cluster", "clusters", "Cluster"),
    definition("cluster.x-k8s.io", "Cluster", "clusters", "Namespaced", "v1beta1"),
    definition("fleet.cattle.io", "Bundle", "bundles"),
    definition("fleet.cattle.io", "Cluster", "clusters"),
    definition("fleet.cattle.io", "ClusterGroup", "clustergroups"),
    definition("fleet.cattle.io", "Policy", "policies"),
    definition("fleet.cattle.io", "BundleNamespaceMapping", "bundlenamespacemappings"),
  ]);
  await apply(
    ...["argocd", "karmada-cluster", "fleet-default", "tenant"].map((name) => namespace(name)),
  );
  await apply(argoCluster("argocd", "argo-1", "m1"));
});

test.each([
  ["cluster-profile", "lacks the resource clusterprofiles.multicluster.x-k8s.io"],
  ["argocd:elsewhere", "lacks the namespace elsewhere"],
  ["karmada:x", "takes no namespace"],
  ["flux", "must be one of karmada"],
])("the format %s is refused with its cause", async (format, message) => {
  await expect(memberNames(format as HubFormat)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("a member from a Karmada Secret receives what a Karmada policy places", async () => {
  const { server, ca, tokens } = rig.fleet.cluster("m2");
  await apply(
    namespace("by-karmada"),
    secret("karmada-cluster", "k", { token: tokens.namespread, caBundle: ca }),
    object("cluster.karmada.io/v1alpha1", "Cluster", "karmada-2", {
      apiEndpoint: server,
      secretRef: { namespace: "karmada-cluster", name: "k" },
    }),
    object("policy.karmada.io/v1alpha1", "ClusterPropagationPolicy", "p", {
      resourceSelectors: [{ apiVersion: "v1", kind: "Namespace", name: "by-karmada" }],
      placement: { clusterAffinity: { clusterNames: ["karmada-2"] } },
    }),
  );
  await start({}, { formats: ["karmada"] });
  await eventually(() => holders("by-karmada")).toEqual(["m2"]);
});

test("members from Argo CD and Cluster API Secrets receive their namespaces", async () => {
  await apply(
    namespace("by-both"),
    object("cluster.x-k8s.io/v1beta1", "Cluster", "default/capi-2", {}),
    secret("default", "capi-2-kubeconfig", { value: rig.kubeconfigOf("m2") }),
  );
  await start(auto("by-both"), { formats: ["argocd", "cluster-api"] });
  await eventually(() => holders("by-both")).toEqual(["m1", "m2"]);
  expect(await rig.writes("hub")).toEqual([]);
});

test("a tenant's own objects count only where the operator names their namespace", async () => {
  await apply(argoCluster("tenant", "mine", "m2"), application("tenant/mine", "grabbed", ...BOTH));
  const inputs = await readHub({ ...rig.options, formats: ["argocd"] });
  expect(inputs.members.map(({ name }) => name)).toEqual(["argo-1"]);
  expect(inputs.policies).toEqual([]);
  expect(await memberNames("argocd:tenant")).toEqual(["mine"]);
  expect(await memberNames("argocd:*")).toEqual(["argo-1", "mine"]);
});

test("a broken Argo CD Secret stops no other member", async () => {
  await apply(argoCluster("tenant", "broken", "m2", '{"bearerToken": "hush'));
  const inputs = await readHub({ ...rig.options, formats: ["argocd:tenant"] });
  expect(inputs.members.find(({ name }) => name === "mine")).toHaveProperty("kubeconfig");
  expect(inputs.invalid).toMatchObject([{ member: "broken", namespaces: [] }]);
  expect(JSON.stringify(inputs)).not.toContain("hush");
});

test("a Secret's author cannot choose one of the operator's contexts", async () => {
  const local = argoCluster("authors", "chosen", "m1");
  await apply(namespace("authors"), argoCluster("authors", "m1", "m1", ""), {
    ...local,
    stringData: { server: "https://kubernetes.default.svc" },
  });
  const formats: HubFormat[] = ["argocd:authors"];
  const { members, diagnostics } = await readHub({ ...rig.options, formats });
  expect(members.map(({ context }) => context)).toEqual(["hub", undefined]);
  const unusable = diagnostics.filter(({ code }) => code === "unusable-secret");
  expect(unusable).toMatchObject([{ cluster: "m1" }]);
  const engine = await start(auto("authors"), { formats });
  const states = () => engine.status().clusters.map(({ state }) => state);
  await eventually(() => states().filter((state) => state === "unreachable")).toHaveLength(2);
  expect(await holders("authors")).toEqual([]);
});

test("a Secret that repeats a member's name does not displace it, and is named", async () => {
  await apply(namespace("rival"), argoCluster("rival", "argo-1", "m2"));
  const { invalid } = await readHub({ ...rig.options, formats: ["argocd", "argocd:rival"] });
  expect(invalid).toContainEqual(
    expect.objectContaining({
      origin: { kind: "Secret", name: "argo-1" },
      member: "argo-1",
      errors: [expect.objectContaining({ code: "duplicate-object" })],
    }),
  );
});

const aboutAnother = { kind: "Status", reason: "NotFound", details: { name: "route" } };

test.each([
  ["a kind whose CRD exists", /fleet-default\/policies/, undefined, "does not serve it now"],
  ["a kind and its CRD", /namespaceoverlays/, undefined, "other than Kubernetes"],
  ["a CRD, with a Status about something else", /namespaceoverlays/, aboutAnother, "other than"],
  ["a built-in kind", /secrets/, aboutAnother, "404 for the list of secrets"],
])("a gateway's 404 for %s is no empty collection", async (_, hidden, status, cause) => {
  const kubeconfig = await rig.gateway((url) =>
    hidden.test(url) ? { status: 404, body: status } : undefined,
  );
  const formats: HubFormat[] = ["fleet", "argocd"];
  await expect(readHub({ context: "hub", kubeconfig, formats })).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringContaining(cause),
  });
});

test("KubeFleet's members and placements are read, and the newest ClusterProfile", async () => {
  const placement = "placement.kubernetes-fleet.io";
  const inventory = "cluster.kubernetes-fleet.io";
  await rig.install([
    definition(inventory, "MemberCluster", "memberclusters", "Cluster", "v1"),
    definition(placement, "ClusterResourcePlacement", "clusterresourceplacements", "Cluster", "v1"),
    definition(placement, "ClusterResourceOverride", "clusterresourceoverrides", "Cluster"),
    definition(
      "multicluster.x-k8s.io",
      "ClusterProfile",
      "clusterprofiles",
      "Namespaced",
      "v1alpha2",
    ),
  ]);
  await apply(
    namespace("by-kubefleet"),
    object(`${inventory}/v1`, "MemberCluster", "m1", {}),
    object(`${inventory}/v1`, "MemberCluster", "m2", {}),
    object(`${placement}/v1`, "ClusterResourcePlacement", "p", {
      resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name: "by-kubefleet" }],
    }),
    object("multicluster.x-k8s.io/v1alpha2", "ClusterProfile", "default/profiled", {}),
  );
  expect(await memberNames("cluster-profile")).toEqual(["profiled"]);

  // The kubeconfig has both contexts, and the operator names only one.
  const engine = await start({ contexts: ["m1"] }, { formats: ["kubefleet"] });
  await engine.whenReady("by-kubefleet", "m1");
  await eventually(() => engine.status().clusters[1]?.message).toContain("does not cover");
  expect(await holders("by-kubefleet")).toEqual(["m1"]);
});

test.each([
  ["another cluster is refused", "m2", []],
  ["the same cluster is accepted", "m1", ["m1"]],
])("a Secret with the name of a context for %s", async (_, cluster, placed) => {
  const name = `named-${cluster}`;
  await apply(namespace(name), argoCluster(name, "m1", cluster), {
    ...application(`${name}/app`, name),
    spec: {
      destination: { name: "m1", namespace: name },
      syncPolicy: { syncOptions: ["CreateNamespace=true"] },
    },
  });
  const engine = await start({ contexts: ["m1"] }, { formats: [`argocd:${name}`] });
  if (placed.length > 0) await engine.whenReady(name, "m1");
  else await eventually(() => engine.status().clusters[0]?.message).toContain("another cluster");
  expect(await holders(name)).toEqual(placed);
});

test("Karmada's annotations on a Namespace, and Fleet's top-level fields, count", async () => {
  const annotations = { "work.karmada.io/conflict-resolution": "overwrite" };
  const fleet = (kind: string, id: string, spec = {}) =>
    object("fleet.cattle.io/v1alpha1", kind, id, spec);
  await apply(
    { ...namespace("strict"), metadata: { name: "strict", annotations } },
    fleet("Bundle", "strict/b", { defaultNamespace: "made", targets: [{ clusterName: "m1" }] }),
  );
  const creationUnder = async (fields: object) => {
    await apply({ ...fleet("Policy", "strict/p"), ...fields });
    const inputs = await readHub({ ...rig.options, formats: ["fleet:strict"] });
    expect(inputs.namespaces.find(({ name }) => name === "strict")?.adoption).toBe("Always");
    return inputs.policies.map(({ lifeCycle }) => lifeCycle.creation);
  };
  expect(await creationUnder({ requireServiceAccount: true })).toEqual(["Never"]);
  expect(await creationUnder({ allowNamespaceCreation: true })).toEqual(["IfMissing"]);
  await apply({
    ...fleet("BundleNamespaceMapping", "strict/m"),
    bundleSelector: {},
    namespaceSelector: {},
  });
  const { invalid } = await readHub({ ...rig.options, formats: ["fleet:strict"] });
  expect(invalid).toMatchObject([{ origin: { kind: "BundleNamespaceMapping" } }]);
});

test("a Fleet bundle with createNamespace: false waits for its namespace", async () => {
  await apply(
    object("fleet.cattle.io/v1alpha1", "Cluster", "fleet-default/m2", {}),
    object("fleet.cattle.io/v1alpha1", "Bundle", "fleet-default/b", {
      defaultNamespace: "awaited",
      createNamespace: false,
      targets: [{ clusterName: "m2" }],
    }),
  );
  const engine = await start({ contexts: ["m2"] }, { formats: ["fleet"] });
  await eventually(() => [...engine.problems()]).toMatchObject([
    { namespace: "awaited", cluster: "m2", reason: "awaiting-creation" },
  ]);
  expect(await holders("awaited")).toEqual([]);
  await rig.fleet.cluster("m2").request("POST", "/api/v1/namespaces", namespace("awaited"));
  await engine.whenReady("awaited", "m2");
});

test("an application's namespace is pruned once it is empty and no application uses it", async () => {
  const clock = hurriedClock();
  const remove = (name: string) =>
    rig.hub.kubectl(["delete", "-n", "argocd", "applications", name]);
  const m1 = rig.fleet.cluster("m1");
  await apply(
    application("argocd/first", "shared", ...BOTH),
    application("argocd/second", "shared"),
  );
  const engine = await start({ clock, owner: "argo", prune: true }, { formats: ["argocd"] });
  const reason = () => [...engine.entries()].find((entry) => entry.namespace === "shared")?.reason;
  const inTime = <T>(read: () => T) =>
    expect.poll(() => (clock.skip(601_000), read()), { timeout: 60_000, interval: 2000 });
  await engine.whenReady("shared", "argo-1");
  await m1.kubectl(["create", "configmap", "-n", "shared", "data"]);

  await remove("first");
  await eventually(() => engine.status().policies.length).toBe(1);
  await engine.whenConverged();
  expect(reason()).not.toBe("grace-period");
  clock.skip(601_000);
  await pause(1000);
  expect(await holders("shared")).toEqual(["m1"]);

  await remove("second");
  await eventually(reason).toBe("grace-period");
  await inTime(reason).toBe("not-empty");
  await m1.kubectl(["delete", "configmap", "-n", "shared", "data"]);
  await inTime(() => holders("shared")).toEqual([]);
});

test("uninstalling Argo CD is not taken for the deletion of its applications", async () => {
  await apply(application("argocd/stays", "stays", ...BOTH));
  const engine = await start({ owner: "uninstall", prune: true }, { formats: ["argocd"] });
  await engine.whenConverged();
  const before = await rig.writes("m1");
  const inputError = () => engine.status().inputError?.message;
  await rig.hub.kubectl(["delete", "crd", "applications.argoproj.io"]);
  await rig.install([APPLICATIONS]);
  await eventually(inputError).toContain("not yet Application/stays");
  await apply(application("argocd/stays", "stays", ...BOTH));
  await engine.whenConverged();
  expect(await rig.writes("m1")).toEqual(before);
});
