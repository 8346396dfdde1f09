import assert from "node:assert/strict";
import {
  assertAborts,
  assertFails,
  assertOneWins,
  comparable,
  keyed,
  labelled,
  NO_METADATA,
  type Checks,
} from "./subject.ts";

const AWKWARD_TEXT = 'two\nlines, "quotes", \\, %20, $(x), é and 🙂';
const WRITERS = ["a", "b", "c", "d"];
// Over a network, one round may miss the gap between a check and its write.
const RACE_ROUNDS = 6;

export const REQUIRED_CHECKS: Checks = {
  async "get gives undefined for a missing namespace"(subject) {
    assert.equal(await subject.adapter.get(subject.freshName()), undefined);
  },

  async "create stores labels and annotations exactly"(subject) {
    const name = subject.freshName();
    const created = await subject.adapter.create(name, {
      labels: { "example.com/team": "a", empty: "", constructor: "1" },
      annotations: { note: AWKWARD_TEXT },
    });
    assert.equal(created.name, name);
    assert.equal(created.labels["example.com/team"], "a");
    assert.equal(created.labels["empty"], "");
    assert.equal(created.labels["constructor"], "1");
    assert.equal(created.annotations["note"], AWKWARD_TEXT);
    assert.equal(created.terminating, undefined);
    await subject.assertUnchanged(created);
  },

  async "every namespace has a UID of its own, a version and both maps"(subject) {
    const [first, second] = [await subject.create(), await subject.create()];
    for (const field of ["uid", "version"] as const) assert.match(first[field], /./);
    for (const field of ["labels", "annotations"] as const) {
      assert.ok(first[field] && typeof first[field] === "object", `${field} must be an object`);
    }
    assert.notEqual(first.uid, second.uid);
  },

  async "create fails with conflict where the name is taken"(subject) {
    const first = await subject.create(labelled({ by: "first" }));
    await assertFails("conflict", subject.adapter.create(first.name, labelled({ by: "second" })));
    await subject.assertUnchanged(first);
  },

  async "of several creates at once, exactly one succeeds"(subject) {
    const name = subject.freshName();
    await assertOneWins(WRITERS.map((by) => subject.adapter.create(name, labelled({ by }))));
  },

  async "list shows each namespace once, under a steady cluster ID"(subject) {
    const before = await subject.adapter.list();
    const created = await subject.create(keyed({ team: "a" }));
    const after = await subject.adapter.list();
    const listed = after.items.filter(({ name }) => name === created.name);
    assert.deepEqual(listed.map(comparable), [comparable(created)]);
    assert.match(before.clusterId, /./);
    assert.equal(after.clusterId, before.clusterId);
    assert.equal(typeof after.cursor, "string");
  },

  async "patch sets and removes the given keys, and leaves the others"(subject) {
    const created = await subject.create(keyed({ kept: "1", changed: "1", removed: "1" }));
    const change = { changed: "2", removed: null, added: "", absent: null };
    const patched = await subject.adapter.patch(created, { labels: change, annotations: change });
    for (const field of ["labels", "annotations"] as const) {
      const { removed: _, ...others } = created[field];
      assert.deepEqual({ ...patched[field] }, { ...others, changed: "2", added: "" });
    }
    assert.equal(patched.uid, created.uid);
    assert.notEqual(patched.version, created.version);
    await subject.assertUnchanged(patched);
  },

  async "a patch of any one key changes the version"(subject) {
    let before = await subject.create();
    for (const field of ["labels", "annotations"]) {
      for (const a of ["set", "changed", null]) {
        const after = await subject.adapter.patch(before, { ...NO_METADATA, [field]: { a } });
        assert.notEqual(after.version, before.version, `A patch of ${field} kept the version`);
        before = after;
      }
    }
  },

  async "patch fails with conflict on a stale version"(subject) {
    const stale = await subject.create();
    const current = await subject.adapter.patch(stale, labelled({ by: "first" }));
    await assertFails("conflict", subject.adapter.patch(stale, labelled({ by: "second" })));
    await subject.assertUnchanged(current);
  },

  async "patch fails with conflict on another UID"(subject) {
    const [target, { uid }] = [await subject.create(), await subject.create()];
    await assertFails("conflict", subject.adapter.patch({ ...target, uid }, labelled({ a: "1" })));
    await subject.assertUnchanged(target);
  },

  async "of several patches of one version, exactly one succeeds"(subject) {
    const created = await subject.create();
    await assertOneWins(WRITERS.map((by) => subject.adapter.patch(created, labelled({ by }))));
  },

  async "patch fails with not-found on a missing namespace, and never creates"(subject) {
    const missing = { ...(await subject.create()), name: subject.freshName() };
    await assertFails("not-found", subject.adapter.patch(missing, labelled({ a: "1" })));
    assert.equal(await subject.adapter.get(missing.name), undefined);
  },

  async "delete leaves the namespace terminating or gone"(subject) {
    const created = await subject.create();
    await subject.adapter.delete(created);
    const first = await subject.adapter.get(created.name);
    const { items } = await subject.adapter.list();
    const listed = items.find(({ name }) => name === created.name);
    const last = await subject.adapter.get(created.name);
    for (const left of [first, listed, last]) {
      assert.ok(!left || Array.isArray(left.terminating?.conditions), "It is still active");
    }
    // It may go at any moment, but it cannot come back.
    assert.ok(first || !listed, "get hides a terminating namespace");
    assert.ok(listed || !last, "list omits a terminating namespace");
  },

  async "of a patch and a delete of one version, exactly one succeeds"(subject) {
    for (let round = 0; round < RACE_ROUNDS; round++) {
      const created = await subject.create();
      const writes = [
        () => subject.adapter.delete(created),
        () => subject.adapter.patch(created, labelled({ keep: "me" })),
      ];
      if (round % 2 === 1) writes.reverse();
      await assertOneWins(
        writes.map((write) => write()),
        ["conflict", "not-found"],
      );
    }
  },

  async "delete fails with conflict on a stale version"(subject) {
    const stale = await subject.create();
    const current = await subject.adapter.patch(stale, labelled({ keep: "me" }));
    await assertFails("conflict", subject.adapter.delete(stale));
    await subject.assertUnchanged(current);
  },

  async "delete fails with conflict on another UID"(subject) {
    const [target, { uid }] = [await subject.create(), await subject.create()];
    await assertFails("conflict", subject.adapter.delete({ ...target, uid }));
    await subject.assertUnchanged(target);
  },

  async "delete fails with not-found on a missing namespace"(subject) {
    const missing = { ...(await subject.create()), name: subject.freshName() };
    await assertFails("not-found", subject.adapter.delete(missing));
  },

  async "a namespace that is created again is a new one"(subject) {
    const old = await subject.create(labelled({ old: "yes" }));
    await subject.erase(old);
    const fresh = await subject.adapter.create(old.name, NO_METADATA);
    assert.notEqual(fresh.uid, old.uid);
    assert.equal(fresh.labels["old"], undefined);
    await assertFails("conflict", subject.adapter.patch(old, labelled({ a: "1" })));
    await assertFails("conflict", subject.adapter.delete(old));
    await subject.assertUnchanged(fresh);
  },

  async "an aborted call rejects with the signal's reason, and writes nothing"(subject) {
    const { adapter } = subject;
    const created = await subject.create();
    const name = subject.freshName();
    await assertAborts({
      list: (options) => adapter.list(options),
      get: (options) => adapter.get(created.name, options),
      create: (options) => adapter.create(name, NO_METADATA, options),
      patch: (options) => adapter.patch(created, labelled({ a: "1" }), options),
      delete: (options) => adapter.delete(created, options),
    });
    assert.equal(await adapter.get(name), undefined);
    await subject.assertUnchanged(created);
  },
};
