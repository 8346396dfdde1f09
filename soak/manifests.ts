import type { InputObject } from "namespread";
import type { SimulatedFleet } from "namespread/testkit";
import type { Input } from "./history.ts";
import { SAMPLES, secretBody, SOURCE_SECRET, type Listed } from "./samples.ts";

const API_VERSIONS: Readonly<Record<string, string>> = {
  NetworkPolicy: "networking.k8s.io/v1",
  Role: "rbac.authorization.k8s.io/v1",
  RoleBinding: "rbac.authorization.k8s.io/v1",
};

const INCLUDE = {
  apiVersion: "v1",
  kind: "Secret",
  names: [SOURCE_SECRET.name],
  fromNamespace: SOURCE_SECRET.namespace,
};

/** An input as its author gives it, with its mistake if it has one. */
export function manifestOf({ invalid, ...input }: Input, fleet: SimulatedFleet) {
  const { kind, name } = input;
  if (input.kind === "Namespace") {
    const { expiresAt } = input;
    const labels = { ...input.labels, ...(invalid && { mistake: "not a label value" }) };
    const annotations = {
      ...input.annotations,
      ...(expiresAt !== undefined && { "namespread.dev/expires": new Date(expiresAt).toJSON() }),
    };
    return typed({ apiVersion: "v1", kind, metadata: { name, labels, annotations } });
  }
  if (input.kind === "Secret") {
    const body = secretBody(input.revision);
    // The mistake holds the value, which an error message must not quote.
    const mistake = invalid && { immutable: JSON.stringify(body) };
    return typed({ apiVersion: "v1", kind, metadata: SOURCE_SECRET, ...body, ...mistake });
  }
  const labels = input.kind === "MemberCluster" ? input.labels : undefined;
  const mistake = invalid && (invalid === "field" ? { mistake: true } : { namespaces: "all" });
  return typed({
    apiVersion: "namespread.dev/v1alpha1",
    kind,
    metadata: { name, ...(labels && { labels }) },
    spec: { ...specOf(input, fleet), ...mistake },
  });
}

function specOf(input: Input, fleet: SimulatedFleet): object {
  if (input.kind === "OwnerSettings") return { rollout: { stages: input.stages } };
  if (input.kind === "MemberCluster") {
    const { kind: _kind, name: _name, labels: _labels, pinnedTo, ...spec } = input;
    return { ...spec, ...(pinnedTo && { id: fleet.cluster(pinnedTo).clusterId }) };
  }
  if (input.kind === "NamespaceBaseline") {
    const { kind: _kind, name: _name, objects, includes, ...spec } = input;
    const listed = objects.map((sample) => listedManifest(SAMPLES[sample]));
    return { ...spec, objects: listed, ...(includes && { include: [INCLUDE] }) };
  }
  const { kind: _kind, name: _name, ...spec } = input;
  return spec;
}

function listedManifest({ kind, name, body }: Listed): object {
  return { apiVersion: API_VERSIONS[kind] ?? "v1", kind, metadata: { name }, ...body };
}

/** The compiler would refuse the mistakes. */
const typed = <Manifest extends object>(manifest: Manifest) => manifest as Manifest & InputObject;
