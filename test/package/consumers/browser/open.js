/** Runs the bundle with nothing of Node's, and just a few of the globals that every browser has. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const MANIFESTS = `
{ apiVersion: v1, kind: Namespace, metadata: { name: shop-1 } }
---
{ apiVersion: namespread.dev/v1alpha1, kind: MemberCluster, metadata: { name: eu-1 } }
---
{ apiVersion: namespread.dev/v1alpha1, kind: MemberCluster, metadata: { name: eu-10 } }
---
{ apiVersion: namespread.dev/v1alpha1, kind: MemberCluster, metadata: { name: "aws:us/a.b" } }
---
apiVersion: namespread.dev/v1alpha1
kind: NamespacePolicy
metadata: { name: shops }
spec:
  namespaces: { names: ["shop-*"] }
  clusters: { names: ["eu-?", "aws:*"] }
`;

const globals = { atob, btoa, structuredClone, TextDecoder, TextEncoder, URL };
const page = runInNewContext(`${readFileSync("dist/preview.js", "utf8")}; page`, globals);
assert.equal(page.preview(MANIFESTS), "shop-1: aws:us/a.b, eu-1");
