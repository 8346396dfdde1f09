/** Each of these passes at once for an adapter that lacks the ability. */

import assert from "node:assert/strict";
import type { Observed } from "namespread";
import {
  assertFails,
  comparable,
  keyed,
  labelled,
  next,
  type Changes,
  type Checks,
  type Subject,
} from "./subject.ts";

export const OPTIONAL_CHECKS: Checks = {
  async "watch, if present, gives the changes after a listing, in order"(subject) {
    if (!subject.adapter.watch) return;
    const existing = await subject.create();
    const { cursor } = await subject.adapter.list();
    const first = await subject.adapter.patch(existing, keyed({ step: "1" }));
    const changes = changesOf(subject, existing.name, cursor);
    assert.deepEqual(comparable((await next(changes)).item), comparable(first));
    const second = await subject.adapter.patch(first, keyed({ step: "2" }));
    assert.deepEqual(comparable((await next(changes)).item), comparable(second));
  },

  async "watch, if present, resumes from the cursor of a change"(subject) {
    if (!subject.adapter.watch) return;
    const { cursor } = await subject.adapter.list();
    const created = await subject.create();
    const patched = await subject.adapter.patch(created, keyed({ step: "1" }));
    const first = await next(changesOf(subject, created.name, cursor));
    assert.deepEqual(comparable(first.item), comparable(created));
    const second = await next(changesOf(subject, created.name, first.cursor));
    assert.deepEqual(comparable(second.item), comparable(patched));
  },

  async "watch, if present, tells when a deletion begins"(subject) {
    if (!subject.adapter.watch) return;
    const created = await subject.create();
    const { cursor } = await subject.adapter.list();
    await subject.adapter.delete(created);
    if (!(await subject.adapter.get(created.name))) return;
    const { type, item } = await next(changesOf(subject, created.name, cursor));
    assert.ok(type === "put" && item.terminating, "No put showed the namespace as terminating");
  },

  async "watch, if present, tells when a namespace is gone"(subject) {
    if (!subject.adapter.watch) return;
    const created = await subject.create();
    const { cursor } = await subject.adapter.list();
    await subject.erase(created);
    for await (const { type, item } of changesOf(subject, created.name, cursor)) {
      assert.equal(item.uid, created.uid);
      if (type === "delete") return;
      assert.ok(item.terminating, "A change after the deletion began shows it as active");
    }
  },

  async "watch, if present, stops when its signal aborts"(subject) {
    const { adapter } = subject;
    if (!adapter.watch) return;
    const stop = new AbortController();
    const changes = adapter.watch((await adapter.list()).cursor, { signal: stop.signal });
    await subject.create();
    try {
      for await (const _ of changes) setTimeout(() => stop.abort(new Error("called off")));
    } catch (error) {
      assert.equal(error, stop.signal.reason);
    }
  },

  async "contents, if present, names the group, kind and name of each object"(subject) {
    if (!subject.adapter.contents) return;
    const objects = await subject.adapter.contents((await subject.create()).name);
    assert.ok(Array.isArray(objects), "contents must give an array");
    for (const { group, kind, name } of objects) {
      assert.deepEqual([typeof group, typeof kind, typeof name], ["string", "string", "string"]);
    }
  },

  async "a dry run, if supported, changes nothing"(subject) {
    const { adapter } = subject;
    if (!adapter.supportsDryRun) return;
    const name = subject.freshName();
    const wouldCreate = await adapter.create(name, labelled({ a: "1" }), { dryRun: true });
    assert.equal(wouldCreate.labels["a"], "1");
    assert.equal(await adapter.get(name), undefined);
    const created = await subject.create();
    const wouldPatch = await adapter.patch(created, labelled({ a: "2" }), { dryRun: true });
    assert.equal(wouldPatch.labels["a"], "2");
    await adapter.delete(created, { dryRun: true });
    await subject.assertUnchanged(created);
  },

  async "a dry run, if supported, fails as the write would"(subject) {
    const { adapter } = subject;
    if (!adapter.supportsDryRun) return;
    const stale = await subject.create();
    await adapter.patch(stale, labelled({ a: "1" }));
    await assertFails("conflict", adapter.create(stale.name, labelled({}), { dryRun: true }));
    await assertFails("conflict", adapter.patch(stale, labelled({ a: "2" }), { dryRun: true }));
    await assertFails("conflict", adapter.delete(stale, { dryRun: true }));
  },
};

const changesOf = (subject: Subject, name: string, cursor: string): Changes<Observed> =>
  subject.follow(
    (at, options) => subject.adapter.watch!(at, options),
    cursor,
    (item) => item.name === name,
  );
