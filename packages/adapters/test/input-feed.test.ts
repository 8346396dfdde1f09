import { loadHubInputs } from "#core";
import fc from "fast-check";
import { InputError, parseInputs, type InputChange } from "namespread";
import { describe, expect, test } from "vitest";
import {
  application,
  argoSecret,
  baseline,
  configMap,
  member,
  namespace,
  policy,
  secret,
} from "../../core/test/manifests/samples.ts";
import { InputFeed } from "../src/engine/input-feed.ts";

/** A feed, and the sum of what it has passed on. */
function fed() {
  const declared = new Map();
  const seen = { rules: undefined, hubId: undefined, changes: [] as InputChange[], refusals: [] };
  const feed = new InputFeed({
    accept(change, hubId) {
      Object.assign(seen, { rules: change.rules ?? seen.rules, hubId });
      seen.changes.push(change);
      for (const [name, value] of change.namespaces) {
        if (value) declared.set(name, value);
        else declared.delete(name);
      }
    },
    review: () => {},
    refuse: (cause) => seen.refusals.push(cause),
  });
  return {
    feed,
    seen,
    declared,
    names: () => [...declared.keys()].sort((a, b) => a.localeCompare(b)),
  };
}

const on = (name: string) => ({ namespaces: { names: [name] } });

describe("sources", () => {
  test("none erases another's objects", async () => {
    const { feed, names } = fed();
    const source = feed.addSource();
    await source.setInputs([namespace("a"), namespace("both")]);
    await feed.setInputs([namespace("both")]);
    await feed.put(namespace("tenant"));
    await source.setInputs([namespace("b")]);
    await source.delete(namespace("tenant"));
    expect(names()).toEqual(["b", "both", "tenant"]);
  });

  test("nothing is passed on until each has been complete once", async () => {
    const { feed, seen, names } = fed();
    const source = feed.addSource();
    await feed.setInputs([namespace("a")]);
    await feed.put(namespace("b"));
    expect(seen).toMatchObject({ changes: [], refusals: [] });
    expect(feed.error?.message).toMatch(/has not given complete inputs/);
    await source.setInputs([], { hubId: "hub" });
    expect([names(), seen.hubId, feed.error]).toEqual([["a", "b"], "hub", undefined]);
  });

  test("before its first setInputs the host's put rejects, and holds nothing up", async () => {
    const { feed, names } = fed();
    await feed.addSource().setInputs([namespace("a")]);
    await expect(feed.put(namespace("b"))).rejects.toThrow(/call setInputs/);
    expect([names(), feed.error]).toEqual([["a"], undefined]);
  });

  test("a host that cannot read its own store is waited for", async () => {
    const { feed, seen } = fed();
    const source = feed.addSource();
    feed.markIncomplete(new Error("no database"));
    await source.setInputs([]);
    expect([seen.changes, feed.error?.message]).toEqual([[], "no database"]);
  });

  test("one that is incomplete keeps its objects, and the others go on", async () => {
    const { feed, names } = fed();
    const source = feed.addSource();
    await Promise.all([source.setInputs([namespace("a")]), feed.setInputs([])]);
    const cause = new Error("cut off");
    source.markIncomplete(cause);
    await expect(source.delete(namespace("a"))).rejects.toBe(cause);
    await feed.put(namespace("b"));
    expect([names(), feed.error]).toEqual([["a", "b"], cause]);
    await source.setInputs([]);
    expect([names(), feed.error]).toEqual([["b"], undefined]);
  });

  test("an object that differs between two is invalid, and freezes what either selects", async () => {
    const { feed, seen } = fed();
    const source = feed.addSource();
    await Promise.all([source.setInputs([policy("p", on("a"))]), feed.setInputs([])]);
    await expect(feed.put(policy("p", on("b")))).rejects.toThrow(/other content/);
    expect(seen.rules.policies).toMatchObject([on("a")]);
    expect(seen.rules.invalid[0].namespaces).toEqual(
      expect.arrayContaining([{ names: ["a"] }, { names: ["b"] }]),
    );
    await source.setInputs([]);
    expect(seen.rules).toMatchObject({ policies: [on("b")], invalid: [] });
  });

  test("an empty file holds pruning, whatever the other sources do", async () => {
    const { feed } = fed();
    const source = feed.addSource();
    await source.setInputs(parseInputs([{ name: "a.yaml", text: "" }]));
    await feed.setInputs([]);
    expect(feed.hasEmptySource).toBe(true);
    await source.setInputs([]);
    expect(feed.hasEmptySource).toBe(false);
  });

  test("two hubs are refused", async () => {
    const { feed, seen } = fed();
    const sinks = [feed.addSource(), feed.addSource()];
    await Promise.all(sinks.map((sink, index) => sink.setInputs([], { hubId: `${index}` })));
    expect(seen).toMatchObject({ changes: [], refusals: [{ message: /two different hubs/ }] });
  });
});

describe("an invalid object", () => {
  test("rejects only its own put, and its last valid version stays in force", async () => {
    const { feed, seen, declared } = fed();
    await feed.setInputs([namespace("a", { v: "1" })]);
    const puts = [namespace("a", { v: "2" }), namespace("a", { v: 3 }), namespace("b")];
    const results = await Promise.allSettled(puts.map((object) => feed.put(object)));
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
    await feed.put(namespace("c"));
    expect([feed.error, declared.size, declared.get("a").labels]).toEqual([
      undefined,
      3,
      { v: "1" },
    ]);
    expect(seen.rules.invalid).toMatchObject([{ namespaces: [{ names: ["a"] }] }]);
    await feed.delete(namespace("a"));
    expect([declared.has("a"), seen.rules.invalid]).toEqual([false, []]);
  });

  test("keeps a member's last usable Secret, through later changes too", async () => {
    const { feed, seen } = fed();
    const holding = (kubeconfig: string) => secret("s", { stringData: { kubeconfig } });
    const reached = member("m", { secretRef: { namespace: "fleet", name: "s" } });
    await feed.setInputs([reached, holding("old")]);
    await expect(feed.put(holding(""))).rejects.toThrow(/missing or empty/);
    await feed.put(policy("p"));
    expect(seen.rules.members[0].kubeconfig()).toBe("old");
    expect(seen.rules.invalid).toMatchObject([{ member: "m" }]);
  });

  test("keeps an application's namespace, and an included object", async () => {
    const { feed, declared } = fed();
    const source = feed.addSource();
    const include = baseline("b", { include: [{ apiVersion: "v1", kind: "ConfigMap" }] });
    const objects = (name?: string, k?: unknown) => [
      include,
      application("app", { namespace: "shop", name }),
      configMap("shop", "c", { data: { k } }),
    ];
    await source.setInputs(objects("m", "v"));
    await source.setInputs(objects(undefined, 1));
    expect(declared.get("shop").objects[0].body()).toEqual({ data: { k: "v" } });
  });

  test("without a name, a Namespace that is put freezes nothing", async () => {
    const { feed, seen } = fed();
    await feed.setInputs([]);
    await expect(feed.put(namespace(""))).rejects.toThrow(InputError);
    expect(seen.rules.invalid).toMatchObject([{ namespaces: [] }]);
  });

  test("a delete with a misspelt kind rejects, and deletes nothing", async () => {
    const { feed, names } = fed();
    await feed.setInputs([namespace("a")]);
    await expect(feed.delete({ ...namespace("a"), kind: "namespace" })).rejects.toThrow(InputError);
    expect(names()).toEqual(["a"]);
  });

  test("holds back all of the host's whole set, until it is replaced", async () => {
    const { feed, names } = fed();
    await feed.setInputs([namespace("old")]);
    await expect(feed.setInputs([namespace("a"), policy("p", { pick: 1 })])).rejects.toThrow(
      /pick/,
    );
    await expect(feed.put(namespace("b"))).rejects.toThrow(/pick/);
    expect([names(), feed.error]).toEqual([["old"], expect.any(InputError)]);
    await feed.put(policy("p"));
    expect([names(), feed.error]).toEqual([["a", "b"], undefined]);
  });
});

test("a change of what a hub knows of a namespace is a change of that namespace", async () => {
  const { feed, seen } = fed();
  const hub = feed.addSource();
  await hub.setInputs([{ ...namespace("a"), hubState: { tooNew: true } }]);
  await hub.put(namespace("a"));
  expect(seen.changes[1]).toEqual({
    namespaces: new Map([["a", expect.not.objectContaining({ tooNew: true })]]),
  });
});

test("after any changes, it has passed on what a fresh read of all sources gives", async () => {
  const objects = fc
    .tuple(fc.constantFrom("a", "b"), fc.constantFrom("a", "b", 1), fc.nat(8))
    .map(([name, value, kind]) => {
      const include = { apiVersion: "v1", kind: "ConfigMap" };
      return [
        namespace(name, { value }),
        policy(name, on(value)),
        member(name, { secretRef: { namespace: "fleet", name: "a" } }),
        secret(name, { stringData: { kubeconfig: value } }),
        argoSecret(name, { name: value, server: `https://${name}.example` }),
        application(name, { namespace: value, name: "a" }),
        configMap(name, "c", { data: { value } }),
        baseline("own", {
          namespaces: { selector: { matchLabels: { value } } },
          include: [include],
        }),
        baseline("shared", { include: [{ ...include, fromNamespace: value }] }),
      ][kind];
    });
  const steps = fc.array(fc.tuple(objects, fc.nat(1), fc.nat(3)), { maxLength: 40, size: "max" });
  const printed = (value: unknown) =>
    JSON.stringify(value, (_, item) => (typeof item === "function" ? item() : item));
  await fc.assert(
    fc.asyncProperty(steps, async (changes) => {
      const { feed, seen, declared, names } = fed();
      const sinks = [feed.addSource(), feed.addSource()];
      const held = [new Map(), new Map()];
      await Promise.all(sinks.map((sink) => sink.setInputs([])));
      for (const [object, index, action] of changes) {
        const [sink, own] = [sinks[index], held[index]];
        const key = JSON.stringify([object.kind, object.metadata.namespace, object.metadata.name]);
        if (action < 2) own.delete(key);
        else own.set(key, object);
        const call = [
          () => sink.delete(object),
          () => sink.setInputs(own.values()),
          () => sink.setInputs(own.values()),
          () => sink.put(object),
        ][action];
        await call().catch((error) => expect(error).toBeInstanceOf(InputError));
        const fresh = loadHubInputs(held.flatMap((each) => [...each.values()]));
        const { namespaces, diagnostics: _diagnostics, ...rules } = fresh;
        expect(seen.rules.invalid.length > 0).toBe(rules.invalid.length > 0);
        if (rules.invalid.length > 0) continue;
        expect(printed(seen.rules)).toBe(printed(rules));
        const placeless = (each) => ({ ...each, origin: undefined });
        expect(printed(names().map((name) => placeless(declared.get(name))))).toBe(
          printed(namespaces.map(placeless)),
        );
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
