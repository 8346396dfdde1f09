import { inspect } from "node:util";
import { expect, test } from "vitest";
import { InputSet, loadInputs } from "../../src/index.ts";
import { member } from "../builders.ts";
import { argoCluster, errors, failure, object, secret } from "./helpers.ts";

const HIDDEN = "hunter2";

const karmada = (spec = {}) =>
  object("cluster.karmada.io/v1alpha1", "Cluster", "k", {
    spec: { apiEndpoint: "https://k.example", secretRef: { namespace: "hub", name: "k" }, ...spec },
  });
const clusterApi = (name) =>
  object("cluster.x-k8s.io/v1beta2", "Cluster", {
    name,
    namespace: "hub",
    labels: { env: "prod" },
  });
const argo = (config, metadata) => argoCluster("a", { config: JSON.stringify(config) }, metadata);

const memberOf = (...objects) => loadInputs(objects).members[0];

function accessOf(...objects) {
  const { clusters, users } = JSON.parse(memberOf(...objects).kubeconfig());
  return { ...clusters[0].cluster, ...users[0].user };
}

test("a Karmada cluster is reached with its endpoint, proxy, token and optional authority", () => {
  const credentials = secret("hub", "k", { token: "t\n", caBundle: "PEM" });
  const plain = { server: "https://k.example", token: "t" };
  expect(accessOf(karmada({ proxyURL: "http://p.example" }), credentials)).toEqual({
    ...plain,
    "proxy-url": "http://p.example",
    "certificate-authority-data": btoa("PEM"),
  });
  expect(accessOf(karmada({ insecureSkipTLSVerification: true }), credentials)).toEqual({
    ...plain,
    "insecure-skip-tls-verify": true,
  });
  expect(accessOf(karmada(), secret("hub", "k", { token: "t" }))).toEqual(plain);
  expect(errors([karmada(), secret("hub", "k", {})])).toEqual(["invalid-secret data.token"]);
});

test("an Argo CD Secret gives its labels and each kind of credentials", () => {
  const server = "https://a.example";
  const tlsClientConfig = { serverName: "n", caData: "CA", certData: "C", keyData: "K" };
  expect(memberOf(argo({}, { labels: { env: "prod" } })).labels.env).toBe("prod");
  expect(
    accessOf(argo({ bearerToken: "t", proxyUrl: "http://p.example", tlsClientConfig })),
  ).toEqual({
    server,
    token: "t",
    "proxy-url": "http://p.example",
    "tls-server-name": "n",
    "certificate-authority-data": "CA",
    "client-certificate-data": "C",
    "client-key-data": "K",
  });
  expect(accessOf(argo({ username: "u", password: "p" }))).toEqual({
    server,
    username: "u",
    password: "p",
  });
  expect(
    accessOf(argo({ execProviderConfig: { command: "login", args: ["x"], env: { A: "1" } } })).exec,
  ).toMatchObject({
    command: "login",
    args: ["x"],
    env: [{ name: "A", value: "1" }],
  });
  expect(accessOf(argo({ awsAuthConfig: { clusterName: "c", roleARN: "r" } })).exec).toMatchObject({
    command: "aws",
    args: ["eks", "get-token", "--cluster-name=c", "--role-arn=r", "--output=json"],
  });
});

test("without credentials a member falls back on its context, and still names its Secret", () => {
  const profile = object("multicluster.x-k8s.io/v1alpha1", "ClusterProfile", {
    name: "p",
    labels: { env: "dev" },
  });
  const local = argoCluster("home", {
    server: "https://kubernetes.default.svc",
    config: '{"bearerToken":"t"}',
  });
  const { members } = loadInputs([karmada(), clusterApi("c"), profile, local]);
  expect(
    members.map(({ context, secret, kubeconfig, labels }) => [
      context,
      secret?.name,
      kubeconfig,
      labels.env,
    ]),
  ).toEqual([
    ["k", "k", undefined, undefined],
    ["home", "cluster-home", undefined, undefined],
    ["c", "c-kubeconfig", undefined, "prod"],
    ["p", undefined, undefined, "dev"],
  ]);
});

test("a Cluster API cluster follows its kubeconfig Secret as that comes and changes", () => {
  const set = InputSet.from(loadInputs([clusterApi("c")]));
  for (const value of ["first", "second"]) {
    set.put(
      object(
        "v1",
        "Secret",
        { namespace: "hub", name: "c-kubeconfig" },
        { data: { value: btoa(value) } },
      ),
    );
    expect(set.drain().rules.members[0].kubeconfig()).toBe(value);
  }
});

test("kinds called Cluster are told apart by group, and one name in two inventories is refused", () => {
  expect(loadInputs([object("postgresql.cnpg.io/v1", "Cluster", "db")]).members).toEqual([]);
  expect(failure(() => loadInputs([karmada(), clusterApi("k")])).message).toMatch(
    /Cluster API.*Karmada/,
  );
  expect(errors([member("a"), argo({})])).toEqual(["duplicate-object"]);
});

test.each(["", "true", "false"])(
  "Cluster API's pause annotation pauses with the value %j",
  (value) => {
    const cluster = clusterApi("c");
    cluster.metadata.annotations = { "cluster.x-k8s.io/paused": value };
    expect(loadInputs([cluster, clusterApi("d")]).members.map(({ paused }) => paused)).toEqual([
      true,
      false,
    ]);
  },
);

test("Rancher's pair is one member, with Fleet's labels and Cluster API's credentials", () => {
  const fleet = (namespace) =>
    object("fleet.cattle.io/v1alpha1", "Cluster", { name: "c", namespace, labels: { x: "1" } });
  const paused = { ...clusterApi("c"), spec: { paused: true } };
  const { members } = loadInputs([
    fleet("hub"),
    paused,
    secret("hub", "c-kubeconfig", { value: "v" }),
  ]);
  expect(members.map((it) => [it.labels, it.kubeconfig(), it.paused])).toEqual([
    [{ x: "1" }, "v", true],
  ]);
  expect(errors([fleet("other"), clusterApi("c")])).toEqual(["duplicate-object"]);
});

test("no credential shows in the inputs or in an error", () => {
  const copy = JSON.stringify({ stringData: { config: HIDDEN } });
  const annotations = {
    "kubectl.kubernetes.io/last-applied-configuration": copy,
    backup: copy,
    team: "x",
  };
  const inputs = loadInputs([
    argo({ bearerToken: HIDDEN }, { annotations }),
    karmada({
      apiEndpoint: `https://u:${HIDDEN}@k.example`,
      proxyURL: `http://u:${HIDDEN}@p.example`,
    }),
    secret("hub", "k", { token: HIDDEN }),
    clusterApi("c"),
    secret("hub", "c-kubeconfig", { value: HIDDEN }),
  ]);
  expect(inputs.members.every(({ kubeconfig }) => kubeconfig().includes(HIDDEN))).toBe(true);
  expect(JSON.stringify(inputs) + inspect(inputs, { depth: null })).not.toContain(HIDDEN);
  expect(inputs.members.find(({ name }) => name === "a").annotations).toEqual({ team: "x" });

  for (const config of [
    `{"bearerToken": ${HIDDEN}}`,
    `{"bearerToken": ["${HIDDEN}"]}`,
    `"${HIDDEN}"`,
  ]) {
    const { message } = failure(() => loadInputs([argoCluster("a", { config })]));
    expect(message).toContain("data.config");
    expect(message).not.toContain(HIDDEN);
  }
});
