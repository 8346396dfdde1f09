/** Compiled by types.test.ts: each marked line must fail to compile, and every other must pass. */

import type { V1Namespace, V1Pod } from "@kubernetes/client-node";
import type { NamespaceInput, NamespacePolicyManifest } from "namespread";
import { Engine, Fleet } from "namespread/adapters";
import { pino } from "pino";

const metadata = { name: "shop", labels: { plan: "paid" } };
const widened = { apiVersion: "v1", kind: "Namespace", metadata };
declare const fromClient: V1Namespace;
declare const pod: V1Pod;
declare const policy: NamespacePolicyManifest;

export const accepted: NamespaceInput[] = [
  fromClient,
  widened,
  { metadata },
  { apiVersion: "v1", kind: "Namespace", metadata: { name: "a", annotations: { b: "c" } } },
];

export const refused: NamespaceInput[] = [
  // @ts-expect-error: Namespace
  { apiVersion: "v1", kind: "Namespaec", metadata },
  // @ts-expect-error: another kind
  { apiVersion: "v1", kind: "ConfigMap", metadata },
  // @ts-expect-error: v1
  { apiVersion: "v2", kind: "Namespace", metadata },
  // @ts-expect-error: labels
  { apiVersion: "v1", kind: "Namespace", metadata: { name: "a", lables: {} } },
  // @ts-expect-error: labels belong in metadata
  { metadata, labels: {} },
  // @ts-expect-error: a label's value is text
  { metadata: { name: "a", labels: { b: 1 } } },
  // @ts-expect-error: another kind
  pod,
  // @ts-expect-error: another kind
  policy,
];

await new Fleet().ensure([], fromClient);
// @ts-expect-error: another kind
await new Fleet().ensure([], { apiVersion: "v1", kind: "Secret", metadata });

export const engines = [pino(), pino().child({}), console].map((logger) => new Engine({ logger }));
