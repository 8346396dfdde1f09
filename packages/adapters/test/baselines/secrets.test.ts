import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { baseline, secret, settings } from "../../../core/test/baselines/samples.ts";
import { MINUTE } from "../simulation.ts";
import { applied, id, oneCluster, running, shopWith } from "./tenants.ts";

const [OLD, NEW] = ["correct-horse-battery", "staple-paper-clip"];
const STAGES = settings("platform", { rollout: { stages: [{ name: "all", clusters: {} }] } });
const TOKEN = id("Secret/token");

const listed = (value) => shopWith([secret("token", { stringData: { password: value } })]);
const included = (value) => [
  ...shopWith([]),
  secret("token", { data: { password: btoa(value) } }, { namespace: "platform" }),
  baseline("b", {
    include: [{ apiVersion: "v1", kind: "Secret", names: ["token"], fromNamespace: "platform" }],
  }),
];

function expectNoValue(...outputs) {
  const text = inspect(outputs, {
    depth: Infinity,
    maxArrayLength: Infinity,
    maxStringLength: Infinity,
  });
  expect(text).toContain("token");
  for (const form of [OLD, NEW].flatMap((value) => [value, btoa(value)])) {
    expect(text).not.toContain(form);
    expect(text).not.toContain(createHash("sha256").update(form).digest("hex").slice(0, 8));
  }
}

const marksIn = (a) => [a.namespace("shop").annotations, a.object(TOKEN).annotations];

describe.each([
  ["a listed Secret", listed],
  ["an included Secret", included],
])("%s", (_, inputs) => {
  test("is rotated without a value in any report or a change in any mark", async () => {
    const { a, plan, apply, ensure, explain, release } = oneCluster();
    const reports = [await apply([...inputs(OLD), STAGES])];
    const marks = marksIn(a);
    const next = [...inputs(NEW), STAGES];
    const onProgress = (event) => void reports.push(event);
    reports.push(
      await plan(next),
      await plan(next, { server: true }),
      await explain(next, "shop"),
      await ensure(next, "shop", { dryRun: true }),
      await apply(next, { onProgress }),
    );
    expect(a.object(TOKEN).body.data).toEqual({ password: btoa(NEW) });
    expect(marksIn(a)).toEqual(marks);
    reports.push(await plan(shopWith([])), await release(["shop"]));
    expectNoValue(reports, marks);
  });

  test("is in no report although the server's refusal quotes it", async () => {
    const { a, plan, apply } = await applied(inputs(OLD));
    a.inject({ type: "admission", kind: "Secret", quote: true });
    const reports = [await plan(inputs(NEW), { server: true }), await apply(inputs(NEW))];
    expect(reports.map(({ ok }) => ok)).toEqual([false, false]);
    expectNoValue(reports);
  });

  test("is in none of an engine's events, logs or answers", async () => {
    const { a, engine, output, change, settle } = await running(inputs(OLD));
    a.putObject({ ...TOKEN, body: { data: { password: btoa(NEW) } } });
    await settle();
    a.inject({ type: "admission", kind: "Secret", quote: true });
    await change(inputs(NEW));
    await settle(6 * MINUTE);
    expect([...engine.problems()]).toHaveLength(1);
    expectNoValue(
      output,
      engine.status(),
      engine.namespace("shop"),
      engine.explain("shop"),
      [...engine.entries()],
      marksIn(a),
    );
  });
});

test.each([
  ["is no base64", { data: { password: `${OLD}!` } }],
  ["is no text", { stringData: { password: [OLD] } }],
  ["stands where the keys belong", { stringData: OLD }],
  ["has a reference that is unknown", { stringData: { password: `${OLD}$(cluster.${NEW})` } }],
])("a value that %s is not in the error", async (_, body) => {
  const outcome = await oneCluster()
    .apply(shopWith([secret("token", body)]))
    .catch((error) => error);
  expect(outcome.name).toBe("InputError");
  expectNoValue("token", outcome);
});

test("a service account's token is never copied", async () => {
  const { a, apply } = oneCluster();
  const inputs = included(OLD).map((it) =>
    it.kind === "Secret" ? { ...it, type: "kubernetes.io/service-account-token" } : it,
  );
  expect((await apply(inputs)).entries).toMatchObject([{ reason: "blocked" }]);
  expect(a.objectsOfKind("Secret")).toEqual([]);
});
