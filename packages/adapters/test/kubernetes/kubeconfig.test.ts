import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter } from "node:path";
import { inspect } from "node:util";
import { KubeConfig } from "@kubernetes/client-node";
import { InputError } from "namespread";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadKubeconfig } from "../../src/index.ts";
import { JsonClient } from "../../src/kubernetes/client.ts";
import { connector } from "../../src/kubernetes/config/connector.ts";
import { contextNames, resolveContext } from "../../src/kubernetes/config/document.ts";
import { findDocuments } from "../../src/kubernetes/config/lookup.ts";
import { connectUntrusted } from "../../src/kubernetes/kubeconfig.ts";
import { closing, config, failure, GET, identity, plugin, scratch, serve } from "./mocks.ts";

vi.mock("node:os", { spy: true });

let files;
beforeEach(() => {
  files = scratch();
  vi.stubEnv("HOME", files.folder).stubEnv("KUBECONFIG", "").stubEnv("KUBERNETES_SERVICE_HOST", "");
});
afterEach(() => void vi.unstubAllEnvs());

const signature = async (client) => (await closing(client).request(GET)).authorization;

test("KUBECONFIG's files merge: the first wins, a missing one is passed over, paths are each file's own", async () => {
  const { cluster } = await serve();
  const second = config(cluster, { token: "loses" });
  second.users.push({ name: "b", user: { tokenFile: "token" } });
  second.contexts.push({ name: "b", context: { cluster: "main", user: "b" } });
  const paths = [
    files.write("first", config(cluster, { token: "wins" })),
    files.path("absent"),
    files.write("empty", ""),
    scratch({ token: "beside" }).write("second", second),
  ];
  vi.stubEnv("KUBECONFIG", paths.join(delimiter));
  const kubeconfig = await loadKubeconfig();
  expect(kubeconfig.contexts).toEqual(["main", "b"]);
  expect(await signature(kubeconfig.connect("main"))).toBe("Bearer wins");
  expect(await signature(kubeconfig.connect("b"))).toBe("Bearer beside");
});

test("the default is ~/.kube/config, with a BOM and CRLF too, and nothing else", async () => {
  await expect(loadKubeconfig()).rejects.toThrow(/no kubeconfig at .*\.kube/);
  mkdirSync(files.path(".kube"));
  files.write(
    ".kube/config",
    "\uFEFFcontexts:\r\n- name: home\r\n  context: {cluster: a}\r\nusers: null\r\n",
  );
  expect((await loadKubeconfig()).contexts).toEqual(["home"]);
});

test("YAML anchors and merge keys are followed", async () => {
  const cluster = JSON.stringify((await serve()).cluster);
  const text = `
    clusters: [{name: a, cluster: ${cluster}}]
    users: [{name: a, user: &a {token: merged}}, {name: b, user: {<<: *a}}]
    contexts: [{name: b, context: {cluster: a, user: b}}]`;
  const kubeconfig = await loadKubeconfig(files.write("config", text), {
    requestTimeoutMs: Infinity,
  });
  expect(await signature(kubeconfig.connect("b"))).toBe("Bearer merged");
});

test("a pod's account is the context in-cluster, alone or beside a kubeconfig's", async () => {
  const { cluster, port } = await serve();
  const account = scratch({ token: "pod", "ca.crt": identity.cert }).folder;
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1").stubEnv("KUBERNETES_SERVICE_PORT", `${port}`);
  expect(contextNames(await findDocuments(undefined, account))).toEqual(["in-cluster"]);
  const documents = await findDocuments(files.write("config", config(cluster)), account);
  expect(contextNames(documents)).toEqual(["main", "in-cluster"]);
  const client = new JsonClient(
    async () => connector({})(resolveContext(documents, "in-cluster")),
    {},
  );
  expect(await signature(client)).toBe("Bearer pod");
});

test("a user without a home directory has no default file", async () => {
  vi.mocked(homedir).mockImplementation(() => {
    throw new Error("uv_os_homedir returned ENOENT");
  });
  onTestFinished(() => vi.mocked(homedir).mockRestore());
  await expect(loadKubeconfig()).rejects.toThrow(/no kubeconfig at ~/);
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1");
  const account = scratch({ token: "pod" }).folder;
  expect(contextNames(await findDocuments(undefined, account))).toEqual(["in-cluster"]);
});

test("a KubeConfig's own authenticator signs for a context, which stays as it was", async () => {
  const own = new KubeConfig();
  own.addAuthenticator({
    isAuthProvider: (user) => user.authProvider?.name === "vault",
    async applyAuthentication(user, options) {
      options.headers.Authorization = `Bearer for-${user.name}`;
    },
  });
  const user = { "auth-provider": { name: "vault" } };
  const text = { ...config((await serve()).cluster, user), "current-context": "other" };
  own.loadFromString(JSON.stringify(text));
  expect(await signature((await loadKubeconfig(own)).connect("main"))).toBe("Bearer for-main");
  expect(own.getCurrentContext()).toBe("other");
});

test("a user's own KubeConfig is taken by its shape", async () => {
  const own = new KubeConfig();
  own.loadFromString(JSON.stringify(config((await serve()).cluster, { token: "own" })));
  expect(await signature((await loadKubeconfig(own)).connect("main"))).toBe("Bearer own");
});

test("a broken context fails alone, and an unknown one names the others", async () => {
  const mixed = config((await serve()).cluster, { token: "fine" });
  mixed.clusters.push({ name: "bare", cluster: {} });
  mixed.contexts.push(
    { name: "no-server", context: { cluster: "bare" } },
    { name: "no-user", context: { cluster: "main", user: "gone" } },
  );
  const kubeconfig = await loadKubeconfig(files.write("config", mixed));
  await expect(signature(kubeconfig.connect("no-server"))).rejects.toThrow(/"bare" .*server/);
  await expect(signature(kubeconfig.connect("no-user"))).rejects.toThrow(/no user "gone"/);
  expect(await signature(kubeconfig.connect("main"))).toBe("Bearer fine");
  expect(() => kubeconfig.connect("mian")).toThrow(/no context "mian".*main/);
});

test.each([
  [undefined, /config: .*ENOENT/],
  ["users:\n- user:\n    token: *hunter2\n", /config:3: .*not valid YAML/],
  ["hunter2", /not a kubeconfig/],
  ["kind: Secret\ndata: hunter2", /not a kubeconfig/],
])("the file %j is an input error that quotes nothing", async (text, message) => {
  if (text) files.write("config", text);
  const error = await failure(loadKubeconfig(files.path("config")));
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(inspect(error)).not.toContain("hunter2");
});

describe("a kubeconfig from a Secret", () => {
  const untrusted = (cluster, user, options?) =>
    connectUntrusted(JSON.stringify(config(cluster, user)), options);

  test("connects with what it holds itself", async () => {
    expect(await signature(untrusted((await serve()).cluster, { token: "abc" }))).toBe(
      "Bearer abc",
    );
  });

  test.each([
    "tokenFile",
    "token-file",
    "client-certificate",
    "client-key",
    "certificate-authority",
  ])("may not name a file in %s", async (field) => {
    const server = await serve();
    const reference = { [field]: files.write("local", identity.cert) };
    const error = await failure(
      signature(untrusted({ ...server.cluster, ...reference }, reference)),
    );
    expect(error).toMatchObject({ kind: "denied", message: expect.stringContaining(field) });
    expect(server.connections).toBe(0);
  });

  test("may not use an auth provider", async () => {
    const provider = { name: "tokenFile", config: { tokenFile: files.write("local", "abc") } };
    const client = untrusted((await serve()).cluster, { "auth-provider": provider });
    expect(await failure(signature(client))).toMatchObject({ kind: "denied" });
  });

  test("runs only the exact command allowed, and only with harmless variables", async () => {
    const { cluster } = await serve();
    const exec = plugin(files, "{ token: process.env.AWS_REGION }");
    const allowed = { allowExec: [exec.command] };
    const setting = (name) => ({ exec: { ...exec, env: [{ name, value: "eu" }] } });
    const refused = [
      untrusted(cluster, { exec }),
      untrusted(cluster, { exec }, { allowExec: ["node", "", `${exec.command} other.js`] }),
      ...["PATH", "LD_PRELOAD", "NODE_OPTIONS", "AWS_CONFIG_FILE", "HOME"].map((name) =>
        untrusted(cluster, setting(name), allowed),
      ),
    ];
    for (const client of refused)
      expect((await failure(signature(client))).message).toMatch(/may not/);
    expect(existsSync(files.path("runs"))).toBe(false);
    expect(await signature(untrusted(cluster, setting("AWS_REGION"), allowed))).toBe("Bearer eu");
  });

  test("runs a command that is allowed together with its first argument", async () => {
    const exec = plugin(files, "{ token: 'abc' }");
    const allowExec = [`${exec.command} ${exec.args[0]}`];
    expect(await signature(untrusted((await serve()).cluster, { exec }, { allowExec }))).toBe(
      "Bearer abc",
    );
  });

  test.each([
    [["--region", "eu-west-1", "eks", "get-token", "--cluster-name", "c"], true],
    [["--region", "eu-west-1", "s3", "cp"], false],
    [["--region", "--profile", "eks", "get-token"], false],
    [["--region", "a", "b", "eks", "get-token"], false],
    [["--region"], false],
  ])("a * in an allowed command stands for one value: %j", async (args, isAllowed) => {
    const command = files.write("aws", `#!/bin/sh\necho '{"status":{"token":"abc"}}'`);
    const exec = { command, args, env: [{ name: "AWS_PROFILE", value: "prod" }] };
    const allowExec = [`${command} --region * eks get-token`, "*"];
    const client = untrusted((await serve()).cluster, { exec }, { allowExec });
    const result = await signature(client).catch(({ kind }) => kind);
    expect(result).toBe(isAllowed ? "Bearer abc" : "denied");
  });

  test.each(["AZURE_FEDERATED_TOKEN_FILE", "AZURE_AUTHORITY_HOST", "AAD_SERVER_APPLICATION_ID"])(
    "may set %s only to the process's own value",
    async (name) => {
      const { cluster } = await serve();
      const variables = { AAD_LOGIN_METHOD: "spn", AAD_ENVIRONMENT_NAME: "x", [name]: "same" };
      const env = Object.entries(variables).map(([key, value]) => ({ name: key, value }));
      const exec = { ...plugin(files, "{ token: 'abc' }"), env };
      const connect = () => signature(untrusted(cluster, { exec }, { allowExec: [exec.command] }));
      for (const own of [undefined, "other"]) {
        vi.stubEnv(name, own);
        await expect(connect()).rejects.toThrow(name);
      }
      vi.stubEnv(name, "same");
      expect(await connect()).toBe("Bearer abc");
    },
  );

  test("may not pile up aliases", async () => {
    const text = `a: &a x\nb: [${"*a, ".repeat(11)}]`;
    await expect(signature(connectUntrusted(text))).rejects.toThrow(/more than 10 YAML aliases/);
  });

  test.each(["", "token: *hunter2"])("%j is invalid on the first request", async (text) => {
    const error = await failure(signature(connectUntrusted(text)));
    expect(error.kind).toBe("invalid");
    expect(inspect(error)).not.toContain("hunter2");
  });
});

const content = JSON.stringify(config({ server: "https://127.0.0.1:1" }, { token: "hunter2" }));

test.each([
  ["YAML", "users:\n- user:\n    token: hunter2\n"],
  ["YAML on one line", "users: - user: token: hunter2"],
  ["JSON", content],
  ["base64", btoa(content)],
  ["base64 whose lines were joined", btoa(content).replace(/.{64}/g, "$& ")],
])("a kubeconfig given as %s in place of its path is not shown", async (_, text) => {
  const advice = "names no file. Give the path of a kubeconfig, not its text.";
  const messageOf = async (source) => (await failure(loadKubeconfig(source))).diagnostics;
  expect(await messageOf(text)).toMatchObject([
    { message: `The kubeconfig option ${advice}`, file: undefined },
  ]);
  vi.stubEnv("KUBECONFIG", text);
  expect(await messageOf()).toMatchObject([{ message: `KUBECONFIG ${advice}`, file: undefined }]);
});

test("a file is read however odd its name", async () => {
  const file = files.write(`{${"a".repeat(130)}}`, content);
  expect((await loadKubeconfig(file)).contexts).toEqual(["main"]);
  vi.stubEnv("KUBECONFIG", file);
  expect((await loadKubeconfig()).contexts).toEqual(["main"]);
});
