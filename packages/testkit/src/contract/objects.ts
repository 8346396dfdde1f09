/** Each of these passes at once for an adapter that lacks the methods for objects. */

import assert from "node:assert/strict";
import { OBJECT_LABEL } from "#core";
import type { NewObject, ObjectKind, ObjectPatch, ObservedObject } from "namespread";
import type { ClusterAdapter } from "namespread/adapters";
import {
  assertAborts,
  assertFails,
  assertOneWins,
  comparable,
  next,
  NO_METADATA,
  type Changes,
  type Checks,
  type Subject,
} from "./subject.ts";

const METHODS = [
  "listObjects",
  "getObject",
  "createObject",
  "patchObject",
  "deleteObject",
] as const;

type ObjectAdapter = ClusterAdapter & Required<Pick<ClusterAdapter, (typeof METHODS)[number]>>;

interface Fixture {
  readonly subject: Subject;
  readonly adapter: ObjectAdapter;
  /** A ConfigMap with our label, yet to be created in a namespace of the check's own. */
  readonly sent: NewObject;
}

const RBAC = "rbac.authorization.k8s.io";

/** In the form that an API server stores, so that an adapter need not normalise them. */
const BODIES: Readonly<Record<ObjectKind, NewObject["body"]>> = {
  ResourceQuota: { spec: { hard: { pods: "10" } } },
  LimitRange: { spec: { limits: [{ type: "Pod", max: { cpu: "2" } }] } },
  NetworkPolicy: { spec: { podSelector: {}, policyTypes: ["Ingress"] } },
  Role: { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] },
  RoleBinding: { roleRef: { apiGroup: RBAC, kind: "Role", name: "contract" } },
  ServiceAccount: { automountServiceAccountToken: false },
  ConfigMap: { data: { a: "1" } },
  Secret: { type: "Opaque", data: { a: "MQ==" } },
};

const setting = (a: string): ObjectPatch => ({ ...NO_METADATA, body: { data: { a } } });

const labelling = (value: string | null): ObjectPatch => ({
  labels: { [OBJECT_LABEL]: value },
  annotations: {},
  body: {},
});

const CHECKS: Readonly<Record<string, (fixture: Fixture) => Promise<void>>> = {
  async "each kind is created, read, listed and deleted"({ adapter, sent }) {
    for (const [kind, body] of Object.entries(BODIES) as [ObjectKind, NewObject["body"]][]) {
      const object = { ...sent, kind, body };
      assert.equal(await adapter.getObject(object), undefined);
      const created = await adapter.createObject(object);
      const { uid, version } = created;
      for (const field of [uid, version]) assert.match(field, /./);
      assert.deepEqual(plain(created), plain({ ...object, uid, version }));
      // A controller may write a quota's status at any moment, and so move its version.
      const found = await adapter.getObject(object);
      const { items } = await adapter.listObjects(kind, { namespace: sent.namespace });
      assert.deepEqual(
        [found, ...items].map((item) => item && plain({ ...item, version })),
        [plain(created), plain(created)],
      );
      if (kind === "ResourceQuota") continue;
      await adapter.deleteObject(created);
      const left = await adapter.getObject(object);
      assert.ok(!left || left.terminating, `The ${kind} is still there`);
    }
  },

  async "a list has only those with the label, of one namespace or of all"(fixture) {
    const { subject, adapter, sent } = fixture;
    const other = (await subject.create()).name;
    await adapter.createObject(sent);
    await adapter.createObject({ ...sent, namespace: other });
    const unlabelled = await adapter.createObject({ ...sent, name: "theirs", labels: {} });
    const listed = async (namespace?: string): Promise<string[]> =>
      (await adapter.listObjects("ConfigMap", { namespace })).items
        .map((item) => item.namespace)
        .filter((name) => name === sent.namespace || name === other);
    assert.deepEqual((await listed()).sort(), [sent.namespace, other].sort());
    assert.deepEqual(await listed(other), [other]);
    await assertUnchanged(adapter, unlabelled);
  },

  async "of several creates, one succeeds and the rest conflict"({ adapter, sent }) {
    await assertOneWins([sent, sent, sent].map((object) => adapter.createObject(object)));
  },

  async "a create is not-found in a missing or terminating namespace"({ subject, adapter, sent }) {
    await assertFails(
      "not-found",
      adapter.createObject({ ...sent, namespace: subject.freshName() }),
    );
    const leaving = await subject.create();
    await adapter.delete(leaving);
    // An API server learns of the deletion through a cache, a moment later.
    for (let attempt = 0; ; attempt++) {
      const create = adapter.createObject({
        ...sent,
        namespace: leaving.name,
        name: `a${attempt}`,
      });
      const [{ status }] = await Promise.allSettled([create]);
      if (status === "rejected" || attempt === 20) return assertFails("not-found", create);
      await subject.pause();
    }
  },

  async "a patch merges maps, removes what is null and replaces lists"({ adapter, sent }) {
    const policy = { podSelector: { matchLabels: { kept: "1", removed: "1" } } };
    const created = await adapter.createObject({
      ...sent,
      kind: "NetworkPolicy",
      body: { spec: { ...policy, policyTypes: ["Ingress"] } },
    });
    const podSelector = { matchLabels: { removed: null, added: "1" } };
    const patched = await adapter.patchObject(created, {
      labels: { added: "1" },
      annotations: { note: null },
      body: { spec: { podSelector, policyTypes: ["Egress"] } },
    });
    const spec = {
      podSelector: { matchLabels: { kept: "1", added: "1" } },
      policyTypes: ["Egress"],
    };
    const keys = { labels: { ...sent.labels, added: "1" }, annotations: {} };
    const { version } = patched;
    assert.deepEqual(plain(patched), plain({ ...created, ...keys, version, body: { spec } }));
    assert.notEqual(version, created.version);
    await assertUnchanged(adapter, patched);
  },

  async "a patch or delete conflicts on a stale version"({ adapter, sent }) {
    const stale = await adapter.createObject(sent);
    const current = await adapter.patchObject(stale, setting("2"));
    await assertFails("conflict", adapter.patchObject(stale, setting("3")));
    await assertFails("conflict", adapter.deleteObject(stale));
    await assertUnchanged(adapter, current);
  },

  async "a patch or delete conflicts on another UID"({ adapter, sent }) {
    const target = await adapter.createObject(sent);
    const { uid } = await adapter.createObject({ ...sent, name: "other" });
    await assertFails("conflict", adapter.patchObject({ ...target, uid }, setting("2")));
    await assertFails("conflict", adapter.deleteObject({ ...target, uid }));
    await assertUnchanged(adapter, target);
  },

  async "a patch or delete of a missing one is not-found, and creates none"({ adapter, sent }) {
    const missing = { ...(await adapter.createObject(sent)), name: "missing" };
    await assertFails("not-found", adapter.patchObject(missing, setting("2")));
    await assertFails("not-found", adapter.deleteObject(missing));
    assert.equal(await adapter.getObject(missing), undefined);
  },

  async "they go with their namespace"({ subject, adapter, sent }) {
    await adapter.createObject(sent);
    await subject.erase((await adapter.get(sent.namespace))!);
    assert.equal(await adapter.getObject(sent), undefined);
    await adapter.create(sent.namespace, NO_METADATA);
    assert.equal(await adapter.getObject(sent), undefined);
  },

  async "a dry run changes nothing, and fails as the write would"({ adapter, sent }) {
    if (!adapter.supportsDryRun) return;
    const dryRun = { dryRun: true };
    await adapter.createObject(sent, dryRun);
    assert.equal(await adapter.getObject(sent), undefined);
    const created = await adapter.createObject(sent);
    await assertFails("conflict", adapter.createObject(sent, dryRun));
    const wouldPatch = await adapter.patchObject(created, setting("2"), dryRun);
    assert.deepEqual(wouldPatch.body, setting("2").body);
    await adapter.deleteObject(created, dryRun);
    await assertUnchanged(adapter, created);
  },

  async "a watch shows the label's coming and going as puts and deletes"(fixture) {
    const { subject, adapter, sent } = fixture;
    if (!adapter.watchObjects) return;
    const { cursor } = await adapter.listObjects("ConfigMap");
    const unlabelled = await adapter.createObject({ ...sent, labels: {} });
    const labelled = await adapter.patchObject(unlabelled, labelling("true"));
    const released = await adapter.patchObject(labelled, labelling(null));
    const again = await adapter.patchObject(released, labelling("true"));
    await adapter.deleteObject(again);

    const changesAfter = (from: string): Changes<ObservedObject> =>
      subject.follow(
        (at, options) => adapter.watchObjects!("ConfigMap", at, options),
        from,
        ({ namespace }) => namespace === sent.namespace,
      );
    const first = await next(changesAfter(cursor));
    assert.deepEqual([first.type, plain(first.item)], ["put", plain(labelled)]);
    const rest = changesAfter(first.cursor);
    for (const expected of ["delete", "put", "delete"]) {
      const { type, item } = await next(rest);
      assert.deepEqual([type, item.uid], [expected, labelled.uid]);
    }
  },

  async "contents shows their versions, and stops only after what stopAt accepts"(fixture) {
    const { adapter, sent } = fixture;
    if (!adapter.contents) return;
    const created = [
      await adapter.createObject(sent),
      await adapter.createObject({ ...sent, kind: "Role", body: BODIES.Role }),
    ];
    const all = await adapter.contents(sent.namespace, { stopAt: () => false });
    for (const { kind, name, version } of created) {
      const stopAt = (object: { kind: string; name: string }): boolean =>
        object.kind === kind && object.name === name;
      assert.equal(all.find(stopAt)?.version, version);
      const some = await adapter.contents(sent.namespace, { stopAt });
      assert.ok(some.some(stopAt), `The ${kind} that stopAt accepts is left out`);
    }
  },

  async "an aborted call rejects with the signal's reason"({ adapter, sent }) {
    const created = await adapter.createObject(sent);
    const other = { ...sent, name: "other" };
    await assertAborts({
      listObjects: (options) => adapter.listObjects("ConfigMap", options),
      getObject: (options) => adapter.getObject(sent, options),
      createObject: (options) => adapter.createObject(other, options),
      patchObject: (options) => adapter.patchObject(created, setting("2"), options),
      deleteObject: (options) => adapter.deleteObject(created, options),
    });
    assert.equal(await adapter.getObject(other), undefined);
    await assertUnchanged(adapter, created);
  },
};

export const OBJECT_CHECKS: Checks = Object.fromEntries(
  Object.entries(CHECKS).map(([name, check]) => [
    `objects, if supported: ${name}`,
    async (subject: Subject): Promise<void> => {
      const missing = METHODS.filter((method) => !subject.adapter[method]);
      if (missing.length === METHODS.length) return;
      assert.deepEqual(missing, [], `An adapter for objects also needs ${missing.join(", ")}`);
      const sent = {
        kind: "ConfigMap" as const,
        namespace: (await subject.create()).name,
        name: "contract",
        labels: { [OBJECT_LABEL]: "true" },
        annotations: { note: "1" },
        body: BODIES.ConfigMap,
      };
      await check({ subject, adapter: subject.adapter as ObjectAdapter, sent });
    },
  ]),
);

function plain(object: ObservedObject): object {
  const { kind, namespace, body } = object;
  return { kind, namespace, ...comparable(object), body: structuredClone(body) };
}

async function assertUnchanged(adapter: ObjectAdapter, object: ObservedObject): Promise<void> {
  const now = await adapter.getObject(object);
  assert.deepEqual(now && plain(now), plain(object));
}
