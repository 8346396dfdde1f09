import { readdirSync, readFileSync, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { inspect } from "node:util";
import { KubeConfig } from "@kubernetes/client-node";
import { afterEach, expect, test, vi } from "vitest";
import { loadKubeconfig } from "../../src/index.ts";
import {
  closing,
  failure,
  GET,
  identity,
  jwtUntil,
  later,
  reply,
  scratch,
  serve,
} from "./mocks.ts";

afterEach(() => void vi.useRealTimers().restoreAllMocks());

const HOUR = 3_600_000;

/** An issuer with a private authority, whose refresh tokens are good for one use. */
async function setUp({ metadata = {}, refreshToken = "refresh-0" } = {}) {
  const grants = [];
  const issuer = await serve(async (request, response) => {
    if (request.url === "/realm/.well-known/openid-configuration") {
      return reply(response, 200, {
        token_endpoint: `${issuer.cluster.server}/token`,
        ...metadata,
      });
    }
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    if (form.refresh_token !== `refresh-${grants.length}`) return reply(response, 400, form);
    const idToken = jwtUntil(Date.now() + HOUR);
    grants.push({ form, authorization: request.headers.authorization, idToken });
    reply(response, 200, { id_token: idToken, refresh_token: `refresh-${grants.length}` });
  });
  const cluster = JSON.stringify((await serve()).cluster);
  const textWith = (id, refresh) => `# Mine.
clusters: [{name: main, cluster: ${cluster}}]
contexts: [{name: main, context: {cluster: main, user: main}}]
users:
  - name: main
    user:
      auth-provider:
        name: oidc
        config:
          idp-issuer-url: ${issuer.cluster.server}/realm/
          idp-certificate-authority-data: ${btoa(identity.cert)}
          client-id: kubernetes
          client-secret: client-hunter2
          id-token: ${id}
          refresh-token: ${refresh}
`;
  const files = scratch({ config: textWith(jwtUntil(0), refreshToken) });
  const connect = async (source = files.path("config")) =>
    closing((await loadKubeconfig(source)).connect("main"));
  return { grants, files, textWith, connect };
}

const tokenOf = async (client) => (await client.request(GET)).authorization.replace("Bearer ", "");

test("an expired token is refreshed once for all, and only the tokens change in the file", async () => {
  const { grants, files, textWith, connect } = await setUp();
  const clients = [await connect(), await connect()];
  for (const count of [1, 2]) {
    const tokens = await Promise.all(clients.map(tokenOf));
    expect(grants).toHaveLength(count);
    const { idToken } = grants.at(-1);
    expect(tokens).toEqual([idToken, idToken]);
    expect(readFileSync(files.path("config"), "utf8")).toBe(
      textWith(`"${idToken}"`, `"refresh-${count}"`),
    );
    later(HOUR);
  }
  expect(grants[0]).toMatchObject({
    form: { grant_type: "refresh_token" },
    authorization: `Basic ${btoa("kubernetes:client-hunter2")}`,
  });
  expect(readdirSync(files.folder)).toEqual(["config"]);
  expect(statSync(files.path("config")).mode & 0o777).toBe(0o700);
});

test("the client's secret goes in the form where the issuer asks for that", async () => {
  const metadata = { token_endpoint_auth_methods_supported: ["client_secret_post"] };
  const { grants, connect } = await setUp({ metadata });
  await tokenOf(await connect());
  expect(grants).toMatchObject([
    {
      form: { client_id: "kubernetes", client_secret: "client-hunter2" },
      authorization: undefined,
    },
  ]);
});

test("tokens that cannot be saved are kept in memory, with one warning", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockReturnValue();
  const { grants, files, connect } = await setUp();
  files.write("config.lock", "");
  const client = await connect();
  await tokenOf(client);
  later(HOUR);
  expect(await tokenOf(client)).toBe(grants[1].idToken);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("cannot be saved")]]);
  expect(readdirSync(files.folder)).toContain("config.lock");
});

test("a host's own KubeConfig gets the new tokens", async () => {
  const { files, connect } = await setUp();
  const own = new KubeConfig();
  own.loadFromFile(files.path("config"));
  const token = await tokenOf(await connect(own));
  expect(own.users[0].authProvider.config).toMatchObject({
    "id-token": token,
    "refresh-token": "refresh-1",
  });
});

test.each([
  [{ refreshToken: "spent-hunter2" }, /HTTP 400.*Log in again/],
  [{ refreshToken: "" }, /has expired. Log in again/],
  [{ metadata: { token_endpoint: undefined } }, /no https token_endpoint/],
])("with %j the user is denied, and no secret shows", async (options, message) => {
  const error = await failure(tokenOf(await (await setUp(options)).connect()));
  expect(error).toMatchObject({ kind: "denied", message: expect.stringMatching(message) });
  expect(inspect(error)).not.toContain("hunter2");
});
