import fc from "fast-check";
import { InputError, InputSet, loadInputs, parseInputs } from "namespread";
import { expect, test } from "vitest";
import { errorsOf, member, namespace, overlay, policy, SAMPLE, secret } from "./samples.ts";

const NOTHING = { namespaces: new Map() };

function drained(...objects: object[]) {
  const set = InputSet.from(loadInputs(objects));
  return { set, first: set.drain() };
}

test("the first drain gives everything, and later ones only what changed", () => {
  const { set, first } = drained(namespace("a"), namespace("b"), policy("p"));
  expect([...first.namespaces.keys()]).toEqual(["a", "b"]);
  expect(first.rules?.policies).toHaveLength(1);
  set.put(namespace("c"));
  set.delete(namespace("a"));
  const { rules, namespaces } = set.drain();
  expect(rules).toBeUndefined();
  expect([...namespaces]).toMatchObject([
    ["c", { name: "c" }],
    ["a", undefined],
  ]);
});

test("a new status, a spelled-out default or a change that is undone is no change", () => {
  const { set } = drained(namespace("a"), policy("p"));
  set.put({ ...namespace("a"), metadata: { name: "a", resourceVersion: "9" } });
  set.put({ ...policy("p", { priority: 0 }), status: { observedGeneration: 2 } });
  set.put(secret("unused", {}));
  for (const object of [namespace("b"), overlay("o")]) {
    set.put(object);
    set.delete(object);
  }
  expect(set.drain()).toEqual(NOTHING);
});

test("a rotated Secret changes its member, and all else keeps its identity", () => {
  const reached = member("b", { secretRef: { namespace: "fleet", name: "s" } });
  const holding = (kubeconfig: string) => secret("s", { stringData: { kubeconfig } });
  const { set, first } = drained(member("a"), reached, holding("old"), policy("p"));
  set.put(holding("new"));
  const { rules } = set.drain();
  expect(rules?.members[1]?.kubeconfig?.()).toBe("new");
  expect(rules?.members[0]).toBe(first.rules?.members[0]);
  expect(rules?.policies).toBe(first.rules?.policies);
});

test("an invalid object holds every change back until it is fixed, and deletes nothing", () => {
  const { set } = drained(namespace("a"));
  set.put(namespace("a", { x: 1 }));
  set.put(namespace("b"));
  expect(errorsOf(() => set.drain())).toMatchObject([{ object: "Namespace/a" }]);
  expect(() => set.snapshot()).toThrow(InputError);
  set.put(namespace("a"));
  expect([...set.drain().namespaces.keys()]).toEqual(["b"]);
});

test("put takes any value without throwing", () => {
  fc.assert(
    fc.property(fc.anything(), fc.anything(), (value, spec) => {
      const set = new InputSet();
      set.put(value);
      set.put({ ...policy("p"), spec });
      set.put({ ...namespace("a"), metadata: { name: "a", labels: value, annotations: spec } });
      expect(() => set.drain()).toThrow(InputError);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a set goes on from spread inputs, and leaves them as they were", () => {
  const inputs = parseInputs(SAMPLE);
  const set = InputSet.from({ ...inputs, hubId: "hub" });
  set.delete(namespace("acme-shop"));
  expect(set.snapshot()).toMatchObject({ hubId: "hub", namespaces: [] });
  expect(set.snapshot().policies).toBe(inputs.policies);
  expect(InputSet.from(inputs).snapshot()).toEqual(inputs);
});

test("inputs that were changed by hand are refused, as the change would be lost", () => {
  expect(() => InputSet.from({ ...parseInputs(SAMPLE), policies: [] })).toThrow(/by hand/);
});

test("after any changes, the drains add up to a fresh load", () => {
  const objects = fc
    .tuple(fc.constantFrom("a", "b"), fc.constantFrom("x", "y"), fc.nat(3))
    .map(
      ([name, value, kind]) =>
        [
          namespace(name, { value }),
          policy(name, { namespaces: { names: [value] } }),
          member(name, { secretRef: { namespace: "fleet", name: "a" } }),
          secret(name, { stringData: { kubeconfig: value } }),
        ][kind]!,
    );
  const steps = fc.array(fc.tuple(objects, fc.boolean(), fc.boolean()), { maxLength: 30 });
  const printed = (value: unknown) =>
    JSON.stringify(value, (_, item) => (typeof item === "function" ? item() : item));
  fc.assert(
    fc.property(steps, (changes) => {
      const set = new InputSet();
      const current = new Map<string, object>();
      const seen = new Map<string, object | undefined>();
      let seenRules;
      for (const [object, removes, drains] of changes) {
        const key = `${object.kind}/${object.metadata.name}`;
        if (removes) set.delete(object);
        else set.put(object);
        if (removes) current.delete(key);
        else current.set(key, object);
        if (!drains) continue;
        const change = set.drain();
        seenRules = change.rules ?? seenRules;
        for (const [name, declared] of change.namespaces) seen.set(name, declared);
        const { namespaces, diagnostics: _diagnostics, ...rules } = loadInputs(current.values());
        expect(["a", "b"].flatMap((name) => seen.get(name) ?? [])).toEqual(namespaces);
        expect(printed(seenRules)).toBe(printed(rules));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
