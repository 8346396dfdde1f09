/** What the chart renders. These tests need Helm and kubectl, but no server. */

import { load, loadAll } from "js-yaml";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { deployPath, helm, kustomize } from "./tools.ts";

const CHART = deployPath("chart");
const HUB = "image.repository=namespread,image.pullPolicy=Never";
const MEMBER = "hub.enabled=false,member.enabled=true";

/** Each kustomization, and the values that stand for it. */
const EQUIVALENTS = [
  [["hub"], HUB],
  [["hub", "hub-objects"], `${HUB},hub.rights.objects=true`],
  [["hub", "hub-secrets"], `${HUB},hub.rights.secrets=true`],
  [["member"], MEMBER],
  [["member", "member-contents"], `${MEMBER},member.rights.contents=true`],
  [["member", "member-delete"], `${MEMBER},member.rights.delete=true`],
  [["member", "member-objects"], `${MEMBER},member.rights.objects=true`],
  [["member", "member-secrets"], `${MEMBER},member.rights.secrets=true`],
  [["hub", "member"], `${HUB},member.enabled=true`],
];

const render = async (values, namespace = "namespread-system") =>
  loadAll(await helm("template", "namespread", CHART, "-n", namespace, "--set", values)).filter(
    Boolean,
  );

/** Helm makes the namespace apart from the chart, and adds labels and annotations of its own. */
const comparable = (objects) =>
  Object.fromEntries(
    objects
      .filter(({ kind }) => kind !== "Namespace")
      .map(({ metadata: { name, namespace }, ...object }) => [
        `${object.kind} ${namespace}/${name}`,
        object,
      ]),
  );

beforeAll(() => Promise.all([helm("version"), kustomize(["crds"])]));

test.each(EQUIVALENTS)("the kustomizations %j and the chart agree", async (folders, values) => {
  expect(comparable(await render(values))).toEqual(comparable(await kustomize(folders)));
});

test("every kustomization is compared with the chart", () => {
  const folders = readdirSync(deployPath(""), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
  const compared = EQUIVALENTS.flatMap(([names]) => names);
  // deploy/hub includes deploy/crds.
  expect(new Set(folders)).toEqual(new Set([...compared, "crds", "chart"]));
});

test("Helm's linter accepts the chart", async () => {
  expect(await helm("lint", "--strict", CHART, "--set", HUB)).toContain("0 chart(s) failed");
});

test.each([
  ["no image", "replicas=1", "image.repository is not set"],
  ["a misspelt right", `${MEMBER},member.rights.delte=true`, "delte"],
  ["a right given as text", `${MEMBER},member.rights.delete=no`, "boolean"],
  ["a member's right on a hub", `${HUB},member.rights.delete=true`, "member.enabled is not"],
])("the chart refuses %s", async (_, values, message) => {
  await expect(render(values)).rejects.toThrow(message);
});

test("in another namespace, nothing refers to namespread-system", async () => {
  const objects = await render(`${HUB},member.enabled=true,hub.rights.secrets=true`, "platform");
  const installed = objects.filter(({ kind }) => kind !== "CustomResourceDefinition");
  expect(JSON.stringify(installed)).not.toContain("namespread-system");
  expect(JSON.stringify(installed)).toContain("--lease=platform/");
});

test("each value for the pod reaches its field", async () => {
  const values = [
    "image.repository=example.com/namespread,image.tag=next,imagePullSecrets[0].name=registry",
    "extraArgs={--owner=platform,--prune},env[0].name=AWS_REGION,env[0].value=eu-west-1",
    "podLabels.team=platform,podAnnotations.note=kept,priorityClassName=high,kubeconfigSecret=fleet",
    "nodeSelector.pool=system,tolerations[0].operator=Exists,resources.limits.memory=2Gi",
  ];
  const { spec } = (await render(values.join())).find(({ kind }) => kind === "Deployment");
  expect(spec.template).toMatchObject({
    metadata: { labels: { team: "platform" }, annotations: { note: "kept" } },
    spec: {
      imagePullSecrets: [{ name: "registry" }],
      priorityClassName: "high",
      nodeSelector: { pool: "system" },
      tolerations: [{ operator: "Exists" }],
      volumes: [{ secret: { secretName: "fleet" } }],
      containers: [
        {
          image: "example.com/namespread:next",
          imagePullPolicy: "IfNotPresent",
          args: expect.arrayContaining(["run", "--owner=platform", "--prune"]),
          env: [{ name: "AWS_REGION", value: "eu-west-1" }],
          resources: { limits: { memory: "2Gi" } },
        },
      ],
    },
  });
});

test("the hub reads Secrets in just the namespaces that are named", async () => {
  const objects = await render(`${HUB},hub.rights.secretNamespaces={platform,tls}`);
  const readers = objects.filter(({ rules }) =>
    rules?.some(({ resources }) => resources.includes("secrets")),
  );
  expect(readers).toMatchObject([
    { kind: "Role", metadata: { namespace: "platform" } },
    { kind: "Role", metadata: { namespace: "tls" } },
  ]);
});

test("monitoring scrapes the Deployment's port, and holds the rules of deploy/alerts.yaml", async () => {
  const objects = await render(`${HUB},monitoring.enabled=true,monitoring.labels.release=prom`);
  const [deployment, monitor, rule] = ["Deployment", "PodMonitor", "PrometheusRule"].map((kind) =>
    objects.find((object) => object.kind === kind),
  );
  expect(rule.spec).toEqual(load(readFileSync(deployPath("alerts.yaml"), "utf8")));
  expect(rule.metadata.labels).toMatchObject({ release: "prom" });
  expect(monitor.spec).toEqual({
    selector: deployment.spec.selector,
    podMetricsEndpoints: [{ port: deployment.spec.template.spec.containers[0].ports[0].name }],
  });
});
