import { expect } from "vitest";
import { OBJECT_FACTS } from "./object-facts.ts";
import { kindOf } from "./support.ts";

const keys = (labels = {}, annotations = {}) => ({ labels, annotations });

/** What Kubernetes does beyond the adapter contract. The simulator must do the same. */
export const API_FACTS = {
  ...OBJECT_FACTS,

  async "the four system namespaces exist, and three may not be deleted"(adapter) {
    const names = ["default", "kube-public", "kube-system", "kube-node-lease"];
    const attempt = async (name) =>
      kindOf(adapter.delete(await adapter.get(name), { dryRun: true }));
    expect(await Promise.all(names.map(attempt))).toEqual(["denied", "denied", "denied", "ok"]);
    expect((await adapter.list()).clusterId).toBe((await adapter.get("kube-system")).uid);
  },

  async "bad names, keys and values are invalid"(adapter) {
    const attempts = [
      adapter.create("Shop", keys()),
      adapter.create("bad", keys({ "a b": "1" })),
      adapter.create("bad", keys({ a: "b c" })),
      adapter.create("bad", keys({ a: 1 })),
      adapter.create("bad", keys({ "pod-security.kubernetes.io/enforce": "strict" })),
      adapter.create("bad", keys({}, { "a b": "1" })),
      adapter.create("bad", keys({}, { a: "x".repeat(256 * 1024) })),
    ];
    expect(await Promise.all(attempts.map(kindOf))).toEqual(attempts.map(() => "invalid"));
  },

  async "the name label cannot be changed, and a patch that changes nothing keeps the version"(
    adapter,
  ) {
    const label = "kubernetes.io/metadata.name";
    const created = await adapter.create("named", keys({ [label]: "other", a: "1" }));
    expect(created.labels).toEqual({ [label]: "named", a: "1" });
    expect(await adapter.patch(created, keys({ [label]: null, a: "1", b: null }))).toEqual(created);
  },

  async "a terminating namespace holds its name, and takes a patch and a second delete"(adapter) {
    await adapter.delete(await adapter.create("leaving", keys()));
    expect(await kindOf(adapter.create("leaving", keys()))).toBe("conflict");
    const patched = await adapter.patch(await adapter.get("leaving"), keys({ a: "1" }));
    expect(patched.terminating).toEqual({ conditions: [] });
    await adapter.delete(patched);
    expect(await adapter.get("leaving")).toEqual(patched);
  },

  async "a missing namespace has no contents"(adapter) {
    expect(await adapter.contents("missing")).toEqual([]);
  },
};

const metadata = { name: "refused" };

/** What no adapter sends: a method, a path below the namespaces, a body, and the server's code. */
export const REFUSED_REQUESTS = [
  ["POST", "", { metadata: { ...metadata, resourceVersion: "5" } }, 500],
  ["POST", "", { kind: "Pod", metadata }, 400],
  ["POST", "", { apiVersion: "apps/v1", kind: "Namespace", metadata }, 400],
  ["POST", "?dryRun=bogus", { metadata }, 422],
  ["PATCH", "/kube-node-lease", { metadata }, 400],
  ["PATCH", "/kube-node-lease?dryRun=bogus", {}, 422],
  ["DELETE", "/kube-node-lease?dryRun=bogus", undefined, 422],
  ["DELETE", "/kube-node-lease", { dryRun: ["bogus"] }, 422],
] as const;
