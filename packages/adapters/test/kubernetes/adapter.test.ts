import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { KubernetesAdapter } from "../../src/index.ts";
import { clientOf, collect, failure, reply, serve } from "./mocks.ts";

async function answering(code, body, headers?) {
  const server = await serve((_, response) => reply(response, code, body, headers));
  return { server, adapter: new KubernetesAdapter(await clientOf(server.cluster)) };
}

test.each(["", ".", "..", "a/b", "../nodes", "a%2Fb", "\ud800"])(
  "the name %j reaches no path",
  async (name) => {
    const { server, adapter } = await answering(200, {});
    const seen = { name, uid: "u", version: "1" };
    const change = { labels: {}, annotations: {} };
    const calls = [
      adapter.get(name),
      adapter.patch(seen, change),
      adapter.delete(seen),
      adapter.contents(name),
    ];
    for (const error of await Promise.all(calls.map(failure))) expect(error.kind).toBe("invalid");
    expect(server.requests).toHaveLength(0);
  },
);

test("no write goes out without its preconditions", async () => {
  const { server, adapter } = await answering(200, {});
  await expect(adapter.delete({ name: "a", uid: "u", version: "" })).rejects.toThrow(/version/);
  expect(server.requests).toHaveLength(0);
});

const BARE = { labels: {}, annotations: {} };
const SEEN = { name: "a", uid: "u", version: "1" };
const SECRET = { ...SEEN, ...BARE, kind: "Secret", namespace: "shop" };
const notFound = (details) => ({ kind: "Status", reason: "NotFound", details });

test.each([
  ["a page", "no such page"],
  ["no subject", notFound({})],
  ["another name", notFound({ name: "b", kind: "namespaces" })],
  ["another type", notFound({ name: "a", kind: "clusters", group: "management.cattle.io" })],
  ["another group", notFound({ name: "a", kind: "secrets", group: "x.test" })],
])("a 404 with %s does not mean that anything is gone", async (_, body) => {
  const { adapter } = await answering(404, body);
  const calls = [
    adapter.list(),
    adapter.get("a"),
    adapter.create("a", BARE),
    adapter.patch(SEEN, BARE),
    adapter.delete(SEEN),
    collect(adapter.watch("1")),
    adapter.listObjects("Secret"),
    adapter.getObject(SECRET),
    adapter.createObject({ ...SECRET, body: {} }),
    adapter.patchObject(SECRET, { ...BARE, body: {} }),
    adapter.deleteObject(SECRET),
  ];
  for (const error of await Promise.all(calls.map(failure))) expect(error.kind).toBe("unavailable");
});

test("changedBy is the last other writer of the object itself", async () => {
  const at = (second) => `2027-01-01T00:00:0${second}Z`;
  const managedFields = [
    { manager: "kubectl-edit", time: at(2) },
    { manager: "helm", time: at(1) },
    { manager: "namespread", time: at(3) },
    { manager: "kube-controller-manager", time: at(4), subresource: "status" },
  ];
  const { adapter } = await answering(200, { metadata: { name: "a", uid: "u", managedFields } });
  expect(await adapter.get("a")).toMatchObject({ changedBy: "kubectl-edit" });
});

test.each([400, 403, 409, 422, 429, 500])(
  "a %i that quotes a Secret is not repeated",
  async (code) => {
    const quoted = `pw ${btoa("hunter2")} hunter2 hunte... not-sent-by-us`;
    const message = `admission webhook "vault.test" denied the request: ${quoted}`;
    const status = { kind: "Status", message, details: { causes: [{ message: quoted }] } };
    const { adapter } = await answering(code, status, { "retry-after": "3" });
    const body = { data: { a: btoa("hunter2"), b: btoa("pw") } };
    const calls = [
      adapter.createObject({ ...SECRET, body }),
      adapter.patchObject(SECRET, { ...BARE, body }),
      adapter.deleteObject(SECRET),
    ];
    for (const error of await Promise.all(calls.map(failure))) {
      expect(error).toMatchObject({ code, retryAfterMs: 3000 });
      expect(error.message).toContain('admission webhook "vault.test" denied the request');
      const shown = inspect(error, { showHidden: true, getters: true, depth: 9 });
      expect(shown).not.toMatch(/\bpw\b|hunte|aHVudGVy|not-sent/);
    }
  },
);

test("a warning is passed on, except for the text of one about a Secret", async () => {
  const metadata = { name: "a", namespace: "shop", uid: "u" };
  const { adapter } = await answering(201, { metadata }, { warning: '299 - "hunter2 is weak"' });
  const onWarning = vi.fn();
  await adapter.createObject({ ...SECRET, kind: "ConfigMap", body: {} }, { onWarning });
  await adapter.createObject({ ...SECRET, body: {} }, { onWarning });
  expect(onWarning.mock.calls).toEqual([
    ["hunter2 is weak"],
    [expect.not.stringMatching(/hunter/)],
  ]);
});
