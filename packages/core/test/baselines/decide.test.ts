import { describe, expect, test } from "vitest";
import {
  isOnlyOurs,
  kindsOf,
  OBJECT_ANNOTATION,
  OBJECT_LABEL,
  releaseObjects,
  simulatedObjects,
} from "#core";
import { Copy, desire, summary } from "./copy.ts";
import {
  account,
  binding,
  configMap,
  DENY,
  networkPolicy,
  QUOTA,
  quota,
  role,
  roleBinding,
  secret,
} from "./samples.ts";

const TEAM = binding("team", ["ann", "bob"]);
const TOKEN = secret("token", { stringData: { key: "hunter2" } });
const DENIED = { status: "failed", reason: "denied", message: "No." } as const;
const HOLD = { reason: "held", message: "Wait." };

const refusing = (refused: string) => ({
  failures: (kind, name) => (`${kind}/${name}` === refused ? DENIED : undefined),
});
const users = (copy: Copy) => copy.get("RoleBinding/team").body.subjects?.map(({ name }) => name);
const open = (copy: Copy) => copy.edit("NetworkPolicy/deny", { body: { spec: { ingress: [{}] } } });

describe("order", () => {
  test("a new copy takes one write for each object, with the binding last", () => {
    const copy = new Copy();
    const desired = desire(TEAM, TOKEN, DENY, QUOTA);
    expect(copy.converge({ desired })).toEqual([
      "create ResourceQuota/tenant",
      "create NetworkPolicy/deny",
      "create Secret/token",
      "create RoleBinding/team",
    ]);
    expect(copy.decide({ desired }).map(({ status }) => status)).toEqual(Array(4).fill("ready"));
  });

  test("the plan of a copy that does not exist yet shows its objects, without writes", () => {
    const steps = new Copy().decide({ desired: desire(TEAM, QUOTA), copyUid: undefined });
    expect(summary(steps)).toEqual([
      "ResourceQuota/tenant create missing",
      "RoleBinding/team create missing later",
    ]);
    expect(steps.some(({ write }) => write)).toBe(false);
    expect(steps.map(({ changes }) => changes.map(({ path }) => path))).toEqual([
      ["spec.hard.pods", "spec.hard.requests.cpu"],
      ["roleRef", "subjects"],
    ]);
  });

  test("a refused guardrail holds the binding, and nothing else", () => {
    const copy = new Copy();
    const given = { desired: desire(TEAM, TOKEN, QUOTA), ...refusing("ResourceQuota/tenant") };
    expect(copy.converge(given)).toEqual(["create Secret/token"]);
    expect(copy.decide(given)).toMatchObject([
      DENIED,
      { status: "ready" },
      { status: "waiting", message: expect.stringContaining("ResourceQuota/tenant") },
    ]);
  });

  test("a binding waits while its Role is someone else's", () => {
    const copy = new Copy();
    copy.edit("Role/reader", {});
    const bound = roleBinding("team", { roleRef: { kind: "Role", name: "reader" } });
    expect(summary(copy.decide({ desired: desire(role("reader"), bound) }))).toEqual([
      "Role/reader none unowned",
      "RoleBinding/team none awaiting-guardrails",
    ]);
  });

  test("a subject is taken away before the guardrails, and one is added after them", () => {
    const copy = Copy.with(TEAM);
    const seen: string[][] = [];
    const desired = desire(QUOTA, binding("team", ["ann", "cy"]));
    expect(copy.converge({ desired }, () => seen.push(users(copy)))).toEqual([
      "patch RoleBinding/team",
      "create ResourceQuota/tenant",
      "patch RoleBinding/team",
    ]);
    expect([...seen, users(copy)]).toEqual([["ann", "bob"], ["ann"], ["ann"], ["ann", "cy"]]);
  });

  test("with the guardrails in place, swapping a subject is one write", () => {
    const desired = desire(QUOTA, binding("team", ["ann", "cy"]));
    expect(Copy.with(QUOTA, TEAM).converge({ desired })).toEqual(["patch RoleBinding/team"]);
  });

  test("a refused guardrail does not hold a revocation", () => {
    const copy = Copy.with(TEAM);
    copy.converge({
      desired: desire(QUOTA, binding("team", ["cy"])),
      ...refusing("ResourceQuota/tenant"),
    });
    expect(users(copy)).toBeUndefined();
  });

  test("a terminating guardrail holds new access, and a terminating binding loses its subjects", () => {
    const copy = Copy.with(QUOTA, TEAM);
    copy.edit("ResourceQuota/tenant", { terminating: true });
    copy.edit("RoleBinding/team", { terminating: true });
    const desired = desire(QUOTA, binding("new", ["cy"]));
    expect(copy.converge({ desired })).toEqual(["patch RoleBinding/team"]);
    expect(users(copy)).toBeUndefined();
    expect(summary(copy.decide({ desired }))).toEqual([
      "RoleBinding/team none deleting",
      "ResourceQuota/tenant none terminating",
      "RoleBinding/new none awaiting-guardrails",
    ]);
  });
});

describe("drift", () => {
  test("an opened default-deny policy is shut, under the version that was judged", () => {
    const copy = Copy.with(DENY);
    open(copy);
    const { uid, version } = copy.get("NetworkPolicy/deny");
    expect(copy.decide({ desired: desire(DENY) })).toMatchObject([
      {
        changes: [{ path: "spec.ingress", from: [{}], to: null }],
        write: { seen: { uid, version }, patch: { body: { spec: { ingress: null } } } },
      },
    ]);
  });

  test("we remove the entries that we stop wanting, and keep other writers'", () => {
    const copy = Copy.with(configMap("c", { data: { a: "1", b: "2" } }, { labels: { x: "1" } }));
    copy.edit("ConfigMap/c", { labels: { y: "1" }, body: { data: { a: "0", c: "3" } } });
    const desired = desire(configMap("c", { data: { a: "1" } }));
    for (const partial of [{ additive: true }, { inputsComplete: false }]) {
      copy.converge({ desired, ...partial });
      expect(copy.get("ConfigMap/c").body).toEqual({ data: { a: "1", b: "2", c: "3" } });
    }
    copy.converge({ desired });
    expect(copy.get("ConfigMap/c").body).toEqual({ data: { a: "1", c: "3" } });
    expect(copy.get("ConfigMap/c").labels).toEqual({ y: "1", [OBJECT_LABEL]: "true" });
  });

  test("a label of ours that was taken off is put back", () => {
    const copy = Copy.with(QUOTA);
    copy.edit("ResourceQuota/tenant", { labels: { [OBJECT_LABEL]: null } });
    expect(summary(copy.decide({ desired: desire(QUOTA) }))).toEqual([
      "ResourceQuota/tenant update marks-outdated",
    ]);
  });

  test("a changed roleRef replaces the binding, which stays if the new one is refused", () => {
    const copy = Copy.with(TEAM);
    const desired = desire(binding("team", ["ann", "bob"], "admin"));
    expect(copy.converge({ desired, ...refusing("RoleBinding/team") })).toEqual([]);
    expect(copy.converge({ desired })).toEqual([
      "replace RoleBinding/team",
      "create RoleBinding/team",
    ]);
  });

  test("an immutable object that holds another writer's entry is not replaced", () => {
    const copy = Copy.with(configMap("c", { data: { a: "1" } }));
    copy.edit("ConfigMap/c", { body: { data: { b: "2" }, immutable: true } });
    const desired = desire(configMap("c", { data: { a: "2" } }));
    expect(summary(copy.decide({ desired }))).toEqual(["ConfigMap/c none immutable"]);
    expect(summary(copy.decide({ prune: true }))).toEqual(["ConfigMap/c none holds-other-data"]);
  });

  test("making a Secret immutable does not stop its rotation", () => {
    const copy = Copy.with(TOKEN);
    copy.edit("Secret/token", { body: { immutable: true } });
    copy.converge({ desired: desire(secret("token", { stringData: { key: "new" } })) });
    expect(copy.get("Secret/token").body.data).toEqual({ key: btoa("new") });
  });
});

describe("ownership", () => {
  const theirs = (pods: string, more: object = {}) => {
    const copy = new Copy();
    copy.edit("ResourceQuota/q", { body: { spec: { hard: { pods } } }, ...more });
    return copy;
  };
  const wanted = quota("q", { spec: { hard: { pods: 1 } } });

  test.each([
    ["Never", theirs("1"), "none unowned"],
    ["IfCompatible", theirs("1"), "adopt adoptable"],
    ["IfCompatible", theirs("2"), "none incompatible"],
    ["IfCompatible", theirs("1", { body: {} }), "none incompatible"],
    [
      "IfCompatible",
      theirs("1", { annotations: { "meta.helm.sh/release-name": "r" } }),
      "none tracked-elsewhere",
    ],
    ["Always", theirs("2"), "adopt adoptable"],
    ["Always", theirs("2", { annotations: { [OBJECT_ANNOTATION]: "{" } }), "adopt adoptable"],
    [
      "Always",
      theirs("2", { annotations: { [OBJECT_ANNOTATION]: '{"v":2}' } }),
      "none unreadable-marks",
    ],
    ["Always", theirs("2", { body: { spec: { scopes: ["BestEffort"] } } }), "none immutable"],
  ])("an object of someone else's under adoption: %s (%#)", (adoption, copy, outcome) => {
    expect(summary(copy.decide({ desired: desire(wanted), adoption }))).toEqual([
      `ResourceQuota/q ${outcome}`,
    ]);
  });

  test("a restored object is adopted where it is wanted, and a user's otherwise", () => {
    const copy = Copy.with(QUOTA, TEAM);
    const restored = { copyUid: "copy-2", prune: true };
    expect(copy.converge({ ...restored, desired: desire(QUOTA) })).toEqual([
      "patch ResourceQuota/tenant",
    ]);
    expect(summary(copy.decide(restored))).toEqual(["ResourceQuota/tenant none adopted"]);
  });

  test("a restored binding loses a subject without waiting for the guardrails", () => {
    const copy = Copy.with(TEAM);
    const desired = desire(QUOTA, binding("team", ["ann", "cy"]));
    copy.converge({ desired, copyUid: "copy-2", ...refusing("ResourceQuota/tenant") });
    expect(users(copy)).toEqual(["ann"]);
  });

  test("a clone under another name is a user's", () => {
    const copy = Copy.with(TEAM);
    copy.edit("RoleBinding/mine", { ...copy.get("RoleBinding/team"), name: "mine" });
    expect(copy.converge({})).toEqual(["delete RoleBinding/team"]);
  });

  test("the default account gets our entries, loses them again, and is never deleted", () => {
    const copy = new Copy();
    const body = { imagePullSecrets: [{ name: "theirs" }] };
    copy.edit("ServiceAccount/default", { body });
    const ours = account("default", { imagePullSecrets: [{ name: "ours" }, { name: "theirs" }] });
    copy.converge({ desired: desire(ours) });
    expect(copy.get("ServiceAccount/default").body.imagePullSecrets).toEqual([
      { name: "theirs" },
      { name: "ours" },
    ]);
    expect(copy.converge({})).toEqual(["patch ServiceAccount/default"]);
    const { labels, annotations, body: left } = copy.get("ServiceAccount/default");
    expect([labels, annotations, left]).toEqual([{}, {}, body]);
    expect(Copy.with(ours).converge({ prune: true })).toEqual(["patch ServiceAccount/default"]);
  });
});

describe("removal", () => {
  test("without pruning, bindings and Secrets go, and a quota is reported as still in force", () => {
    const steps = Copy.with(QUOTA, TOKEN, TEAM).decide({});
    expect(summary(steps)).toEqual([
      "RoleBinding/team delete revoked",
      "Secret/token delete prunable later",
      "ResourceQuota/tenant none orphaned",
    ]);
    expect(steps.map((step) => step.countsForBudget)).toEqual([undefined, true, undefined]);
    expect(steps[2]).toMatchObject({
      status: "kept",
      message: expect.stringContaining("still in force"),
    });
  });

  test.each([
    [{ additive: true }, "not-requested"],
    [{ inputsComplete: false }, "inputs-incomplete"],
  ])("%j keeps everything", (given, reason) => {
    const steps = Copy.with(QUOTA, TOKEN, TEAM).decide({ prune: true, ...given });
    expect(steps.map((it) => [it.status, it.reason, it.write])).toEqual(
      Array(3).fill(["kept", reason, undefined]),
    );
  });

  test("the budget holds all but bindings, and what it holds still counts", () => {
    const copy = Copy.with(QUOTA, TOKEN, TEAM);
    const given = { prune: true, budgetHold: HOLD };
    expect(copy.converge(given)).toEqual(["delete RoleBinding/team"]);
    const held = { ...HOLD, status: "kept", countsForBudget: true };
    expect(copy.decide(given)).toMatchObject([held, held]);
  });

  test("an old policy goes only after its replacement is in place", () => {
    const copy = Copy.with(DENY);
    const given = { desired: desire(networkPolicy("new")), prune: true };
    expect(copy.converge({ ...given, ...refusing("NetworkPolicy/new") })).toEqual([]);
    expect(copy.converge(given)).toEqual(["create NetworkPolicy/new", "delete NetworkPolicy/deny"]);
  });

  test("guardrails stay while a binding cannot be removed", () => {
    expect(
      Copy.with(QUOTA, TEAM).converge({ prune: true, ...refusing("RoleBinding/team") }),
    ).toEqual([]);
  });

  test("a Secret that holds a user's key loses only ours", () => {
    const copy = Copy.with(TOKEN);
    copy.edit("Secret/token", { body: { data: { mine: "eA==" } } });
    copy.converge({});
    expect(copy.get("Secret/token").body).toEqual({ type: "Opaque", data: { mine: "eA==" } });
  });
});

describe("while a rollout holds the change", () => {
  const changeHeld = true;

  test("Secrets and revocations go ahead, and the rest waits", () => {
    const copy = Copy.with(QUOTA, DENY, TOKEN, TEAM, binding("old", ["di"]));
    const desired = desire(
      quota("tenant"),
      secret("token"),
      configMap("c"),
      binding("team", ["ann", "cy"]),
    );
    const given = { desired, changeHeld, prune: true };
    expect(copy.converge(given)).toEqual([
      "patch RoleBinding/team",
      "delete RoleBinding/old",
      "patch Secret/token",
    ]);
    expect(users(copy)).toEqual(["ann"]);
    const held = copy.decide(given).filter(({ status }) => status === "waiting");
    expect(held.map(({ name }) => name)).toEqual(["tenant", "c", "team", "deny"]);
  });

  test("what the copy had comes back, and what the change adds waits", () => {
    const desired = desire(QUOTA, TEAM, account("app"));
    expect(
      new Copy().converge({ desired, changeHeld, had: (kind) => kind !== "ServiceAccount" }),
    ).toEqual(["create ResourceQuota/tenant", "create RoleBinding/team"]);
  });

  test("a binding does not come back while a guardrail waits", () => {
    const desired = desire(QUOTA, DENY, TEAM);
    expect(
      new Copy().converge({ desired, changeHeld, had: (kind) => kind !== "NetworkPolicy" }),
    ).toEqual(["create ResourceQuota/tenant"]);
  });

  test("where it is unknown what the copy had, only its restrictions are created", () => {
    expect(new Copy().converge({ desired: desire(QUOTA, TEAM), changeHeld })).toEqual([
      "create ResourceQuota/tenant",
    ]);
  });

  test("a renamed pull secret stays until its account has changed", () => {
    const pulling = (name: string) => [
      secret(name),
      account("app", { imagePullSecrets: [{ name }] }),
    ];
    const copy = Copy.with(...pulling("old"), TOKEN);
    const desired = desire(...pulling("new"));
    expect(copy.converge({ desired, changeHeld })).toEqual([
      "create Secret/new",
      "delete Secret/token",
    ]);
    expect(copy.converge({ desired })).toEqual(["patch ServiceAccount/app", "delete Secret/old"]);
  });
});

test("no entry or mark shows a Secret's values, nor changes with them", () => {
  const holding = (key: string) =>
    secret("token", { stringData: { key } }, { annotations: { sum: key } });
  const shown = (from: string, to: string) => {
    const copy = Copy.with(holding(from));
    const desired = desire(holding(to));
    const steps = [
      new Copy().decide({ desired }),
      copy.decide({ desired }),
      copy.decide({}),
    ].flat();
    const marks = copy.get("Secret/token").annotations[OBJECT_ANNOTATION];
    return JSON.stringify([marks, steps.map((step) => ({ ...step, write: undefined }))]);
  };
  expect(shown("hunter2", "hunter3")).toBe(shown("a", "b"));
  expect(shown("a", "b")).toContain('{"path":"data.key","from":"(hidden)","to":"(hidden)"}');
});

describe("the rest of the life cycle", () => {
  test("a release takes off our marks and nothing else", () => {
    const copy = Copy.with(TOKEN);
    copy.edit("ConfigMap/theirs", { labels: { [OBJECT_LABEL]: "true" } });
    expect(
      releaseObjects([...copy.objects.values()], "copy-1").map(({ write }) => write.patch),
    ).toEqual([
      { labels: { [OBJECT_LABEL]: null }, annotations: { [OBJECT_ANNOTATION]: null }, body: {} },
    ]);
  });

  test("only what we created, with nobody else's data, leaves a copy empty", () => {
    const copy = Copy.with(QUOTA, TOKEN, account("app"), account("default"));
    copy.edit("Secret/token", { body: { data: { mine: "eA==" } } });
    copy.edit("ServiceAccount/app", { body: { secrets: [{ name: "app-token-x7k2p" }] } });
    const empty = (uid: string) => [...copy.objects.values()].filter((it) => isOnlyOurs(it, uid));
    expect(empty("copy-1").map(({ name }) => name)).toEqual(["tenant", "app"]);
    expect(empty("copy-2")).toEqual([]);
  });

  test("a kind is in use while it is wanted, or an object of ours is left", () => {
    const observed = [...Copy.with(QUOTA).objects.values()];
    expect(kindsOf(desire(TOKEN, DENY), observed, "copy-1")).toEqual([
      "NetworkPolicy",
      "ResourceQuota",
      "Secret",
    ]);
    expect(kindsOf([], observed, "copy-2")).toEqual([]);
  });

  test("simulated objects need no write", () => {
    const desired = desire(QUOTA, TOKEN, TEAM, account("default"));
    const steps = new Copy().decide({
      desired,
      observed: simulatedObjects("shop", "copy-1", desired),
    });
    expect(steps.map(({ reason }) => reason)).toEqual(Array(4).fill("in-sync"));
  });
});
