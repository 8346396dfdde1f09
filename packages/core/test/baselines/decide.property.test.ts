import fc from "fast-check";
import { expect, test } from "vitest";
import { OBJECT_ANNOTATION, OBJECT_KINDS, type ObjectWrite } from "#core";
import { Copy, desire } from "./copy.ts";
import { account, binding, configMap, limits, networkPolicy, quota, secret } from "./samples.ts";

const name = fc.constantFrom("a", "default");
const data = fc.dictionary(fc.constantFrom("x", "y"), fc.constantFrom("1", "2"), {
  noNullPrototype: true,
});
const some = <Item>(...items: Item[]) => fc.shuffledSubarray(items);

const manifest = fc.oneof(
  fc
    .tuple(name, fc.constantFrom("1000m", 2), some("BestEffort", "Terminating"))
    .map(([n, cpu, scopes]) => quota(n, { spec: { hard: { cpu }, scopes } })),
  fc
    .tuple(name, some({ type: "Container", max: { memory: "0.5Gi" } }))
    .map(([n, list]) => limits(n, { spec: { limits: list } })),
  fc
    .tuple(name, some({}, { ports: [{ port: 80 }] }), data)
    .map(([n, ingress, matchLabels]) =>
      networkPolicy(n, { spec: { ingress, podSelector: { matchLabels } } }),
    ),
  fc.tuple(name, some("ann", "bob"), fc.constantFrom("view", "edit")).map((it) => binding(...it)),
  fc
    .tuple(name, data, data, fc.boolean())
    .map(([n, map, labels, immutable]) => configMap(n, { data: map, immutable }, { labels })),
  fc.tuple(name, data).map(([n, stringData]) => secret(n, { stringData })),
  fc
    .tuple(name, some({ name: "p" }, { name: "q" }))
    .map(([n, imagePullSecrets]) => account(n, { imagePullSecrets })),
);
const manifests = fc.uniqueArray(manifest, {
  selector: (it) => it.kind + it.metadata.name,
  maxLength: 8,
});
const rarely = fc.constantFrom(false, false, true);

const round = fc.record({
  wanted: manifests,
  /** Another writer creates these, or overwrites ours with them. */
  meddled: fc.array(manifest, { maxLength: 2 }),
  refused: fc.constantFrom("", "", "ResourceQuota", "RoleBinding"),
  flags: fc.record({
    adoption: fc.constantFrom("Never", "IfCompatible", "Always"),
    prune: fc.boolean(),
    additive: rarely,
    changeHeld: rarely,
  }),
});

const idOf = ({ kind, name }) => `${kind}/${name}`;
const subjects = (body) => (body?.subjects ?? []).map((it) => it.name);

function grants(write: ObjectWrite, copy: Copy): boolean {
  if (write.type === "create-object") return write.object.kind === "RoleBinding";
  if (write.type !== "patch-object") return false;
  const present = subjects(copy.get(idOf(write.seen)).body);
  return subjects(write.patch.body).some((user) => !present.includes(user));
}

test("any history settles, grants no access before its guardrails, and spares other writers", () => {
  const property = fc.property(fc.array(round, { minLength: 1, maxLength: 5 }), (rounds) => {
    const copy = new Copy();
    for (const { wanted, meddled, refused, flags } of rounds) {
      for (const object of meddled.flatMap((it) => desire(it))) {
        const extra = object.kind === "ConfigMap" && { data: { theirs: "1" } };
        copy.edit(idOf(object), { body: { ...object.body(), ...extra } });
      }
      const before = new Map(copy.objects);
      const desired = desire(...wanted);
      const failure = { status: "failed", reason: "denied", message: "" } as const;
      const given = {
        ...flags,
        desired,
        failures: (kind) => (kind === refused ? failure : undefined),
      };
      const bodyOf = (object) => copy.get(idOf(object))?.body;

      copy.converge(given, (write) => {
        if (!grants(write, copy)) return;
        for (const guardrail of desired.filter(({ kind }) => OBJECT_KINDS[kind].restricts)) {
          if (flags.changeHeld) expect(bodyOf(guardrail)).toBeDefined();
          else
            expect(OBJECT_KINDS[guardrail.kind].normalize(bodyOf(guardrail))).toEqual(
              guardrail.body(),
            );
        }
      });

      expect(
        copy.decide(given).filter(({ status, write }) => write ?? status === "pending"),
      ).toEqual([]);
      for (const [id, object] of before) {
        if (object.body.data?.theirs) expect(bodyOf(object).data.theirs).toBe("1");
        const isOurs = OBJECT_ANNOTATION in object.annotations;
        if (!isOurs && flags.adoption === "Never" && id !== "ServiceAccount/default") {
          expect(copy.get(id)).toBe(object);
        }
        if (isOurs && object.kind === "RoleBinding" && refused !== object.kind && !flags.additive) {
          const allowed = subjects(desired.find((it) => idOf(it) === id)?.body());
          expect(allowed).toEqual(expect.arrayContaining(subjects(bodyOf(object))));
        }
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
