import { expect, test, vi } from "vitest";
import { KubernetesAdapter } from "../../src/index.ts";
import { clientOf, failure, reply, serve } from "./mocks.ts";

/** An answer is a body, a status code, or a function of the query that gives either. */
async function adapterOf(answers) {
  const server = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "https://localhost");
    const given = answers[pathname] ?? 404;
    const answer = typeof given === "function" ? await given(searchParams) : given;
    if (typeof answer === "number") reply(response, answer, "refused");
    else reply(response, 200, answer);
  });
  const asked = () => server.requests.map(({ url }) => url.split("?")[0]);
  return { asked, adapter: new KubernetesAdapter(await clientOf(server.cluster)) };
}

const type = (name, kind, rest = {}) => ({
  name,
  kind,
  namespaced: true,
  verbs: ["delete", "list"],
  ...rest,
});
const one = (name) => ({ items: [{ metadata: { name, resourceVersion: "7" } }] });
const OLD_SERVER = {
  "/api": { versions: ["v1"] },
  "/apis": { groups: [{ name: "x.test", versions: [{ version: "v2" }, { version: "v1" }] }] },
  "/api/v1": {
    resources: [
      type("pods", "Pod"),
      type("pods/log", "Pod"),
      type("nodes", "Node", { namespaced: false }),
      type("views", "View", { verbs: ["get", "list"] }),
      type("bindings", "Binding", { verbs: ["create"] }),
    ],
  },
  "/apis/x.test/v2": { resources: [type("cats", "Cat")] },
  "/apis/x.test/v1": { resources: [type("cats", "Cat"), type("dogs", "Dog")] },
  "/api/v1/namespaces/a/pods": { items: null },
  "/apis/x.test/v2/namespaces/a/cats": one("tom"),
  "/apis/x.test/v1/namespaces/a/dogs": one("rex"),
};

test("without aggregated discovery, contents lists each type once, in its best version", async () => {
  expect(await (await adapterOf(OLD_SERVER)).adapter.contents("a")).toMatchObject([
    { group: "x.test", kind: "Cat", name: "tom", version: "7" },
    { group: "x.test", kind: "Dog", name: "rex" },
  ]);
});

test.each(Object.keys(OLD_SERVER))(
  "contents fails when %s fails or makes no sense",
  async (path) => {
    for (const answer of [undefined, {}]) {
      const { adapter } = await adapterOf({ ...OLD_SERVER, [path]: answer });
      expect((await failure(adapter.contents("a"))).kind).toBe("unavailable");
    }
  },
);

const core = (...resources) => ({
  "/api": { versions: ["v1"] },
  "/apis": { groups: [] },
  "/api/v1": { resources },
});
const SECRETS = type("secrets", "Secret");
const PODS = type("pods", "Pod");
const item = (namespace, name) => ({ metadata: { namespace, name } });
const paged = (items) => (query) => {
  const start = Number(query.get("continue"));
  const end = start + Number(query.get("limit"));
  return {
    items: items.slice(start, end),
    metadata: { continue: end < items.length ? `${end}` : "" },
  };
};
const names = (objects) => objects.map(({ name }) => name);
const checkAll = (adapter, namespaces = ["a", "b", "c"]) =>
  Promise.all(namespaces.map(async (name) => names(await adapter.contents(name))));

test("a listing goes on to the end, or to the page with an object that stopAt accepts", async () => {
  const caches = Array.from({ length: 600 }, (_, i) => item("a", `cache-${i}`));
  const { adapter } = await adapterOf({
    ...core(SECRETS),
    "/api/v1/namespaces/a/secrets": paged([...caches, item("a", "zz-data"), ...caches]),
  });
  expect(await adapter.contents("a")).toHaveLength(1201);
  const stopped = await adapter.contents("a", { stopAt: ({ name }) => name === "zz-data" });
  expect(names(stopped)).toContain("zz-data");
  expect(stopped).toHaveLength(1000);
});

test("concurrent checks share discovery, and one list of each type that has few objects", async () => {
  const many = Array.from({ length: 40 }, (_, i) => item("elsewhere", `pod-${i}`));
  const { adapter, asked } = await adapterOf({
    ...core(SECRETS, PODS),
    "/api/v1/secrets": paged([item("b", "key"), item("elsewhere", "other")]),
    "/api/v1/pods": paged([...many, item("c", "web")]),
    "/api/v1/namespaces/a/pods": paged([]),
    "/api/v1/namespaces/b/pods": paged([]),
    "/api/v1/namespaces/c/pods": paged([item("c", "web")]),
  });
  expect(await checkAll(adapter)).toEqual([[], ["key"], ["web"]]);
  expect(asked()).toHaveLength(new Set(asked()).size);
});

const inEach = Object.fromEntries(
  ["a", "b", "c"].map((name) => [`/api/v1/namespaces/${name}/pods`, paged([item(name, name)])]),
);

test.each([
  [403, 1],
  [404, 1],
  [500, 2],
  [{}, 2],
  [{ items: [{ metadata: { name: "nowhere" } }] }, 2],
])("after %j for a cluster-wide list, each namespace is listed", async (answer, tries) => {
  const { adapter, asked } = await adapterOf({ ...core(PODS), ...inEach, "/api/v1/pods": answer });
  for (let i = 0; i < 2; i++) expect(await checkAll(adapter)).toEqual([["a"], ["b"], ["c"]]);
  expect(asked().filter((path) => path === "/api/v1/pods")).toHaveLength(tries);
});

/** A server that has read its first list of pods, and holds the answer back until `release`. */
async function slowServer() {
  const pods = [];
  const resources = [PODS];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { adapter, asked } = await adapterOf({
    ...core(),
    "/api/v1": () => ({ resources }),
    "/api/v1/secrets": paged([item("b", "new-type")]),
    "/api/v1/pods": () => {
      const items = [...pods];
      return released.then(() => ({ items }));
    },
  });
  const listing = () => vi.waitFor(() => expect(asked()).toContain("/api/v1/pods"), 10_000);
  return { adapter, pods, resources, listing, release };
}

test("a check never uses a discovery or a list that was sent before it began", async () => {
  const { adapter, pods, resources, listing, release } = await slowServer();
  const early = checkAll(adapter);
  await listing();
  pods.push(item("a", "new-pod"));
  resources.push(SECRETS);
  const late = checkAll(adapter);
  release();
  expect(await early).toEqual([[], [], []]);
  expect(await late).toEqual([["new-pod"], ["new-type"], []]);
});

test("an aborted check ends at once, and the others of its batch go on", async () => {
  const { adapter, listing, release } = await slowServer();
  const controller = new AbortController();
  const aborted = failure(adapter.contents("d", { signal: controller.signal }));
  const others = checkAll(adapter);
  await listing();
  controller.abort("enough");
  expect(await aborted).toBe("enough");
  release();
  expect(await others).toEqual([[], [], []]);
});

test("a batch that every check has left holds up no later one", async () => {
  const { adapter, resources, listing } = await slowServer();
  const controller = new AbortController();
  const { signal } = controller;
  const aborted = ["a", "b", "c"].map((name) => failure(adapter.contents(name, { signal })));
  await listing();
  controller.abort("enough");
  expect(await Promise.all(aborted)).toEqual(["enough", "enough", "enough"]);
  resources[0] = SECRETS;
  expect(await checkAll(adapter)).toEqual([[], ["new-type"], []]);
});
