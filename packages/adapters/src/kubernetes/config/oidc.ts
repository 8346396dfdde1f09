/** kubectl's `oidc` auth-provider. client-node's cannot refresh a token. */

import { open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import PQueue from "p-queue";
import { ClusterError } from "../../contract.ts";
import { codeOf } from "../failures.ts";
import type { Limits } from "./callback.ts";
import { jwtRenewAt, type Login } from "./credentials.ts";
import { readDocument, type ResolvedContext } from "./document.ts";
import { refreshTokens, type OidcConfig, type Tokens } from "./oidc-issuer.ts";
import { userSchema } from "./schema.ts";

/** A refresh token may be good for one use, and the hub and the members may share a user. */
const refreshes = new PQueue({ concurrency: 1 });

/** The configs whose tokens are newer than their file's. */
const unsaved = new WeakSet<OidcConfig>();

const TOKEN_FIELD = /((id-token|refresh-token)["']?\s*:\s*)(["']?)([^\s"',{}]+)\3/g;

/** New tokens are kept in `config`, and in the kubeconfig's file where there is one. */
export async function oidcToken(
  config: OidcConfig,
  { user, userName, source: { file } }: ResolvedContext,
  { timeoutMs }: Limits,
): Promise<Login> {
  const refresh = async (): Promise<void> => {
    // kubectl may have refreshed them since the file was loaded.
    if (file && !unsaved.has(config)) Object.assign(config, await readConfig(file, userName));
    if (isLive(config)) return;
    const tokens = await refreshTokens(config, user.folder, timeoutMs);
    const old = { ...config };
    Object.assign(config, tokens);
    if (!file || unsaved.has(config)) return;
    await saveTokens(file, old, tokens).catch((error: unknown) => {
      unsaved.add(config);
      process.emitWarning(
        `The refreshed OIDC tokens cannot be saved in ${file} (${codeOf(error)}). You may have to log in again afterwards.`,
      );
    });
  };
  if (!isLive(config)) await refreshes.add(refresh);
  const token = String(config["id-token"]);
  return { token, renewAt: jwtRenewAt(token) ?? 0 };
}

function isLive(config: OidcConfig): boolean {
  return Date.now() < (jwtRenewAt(String(config["id-token"])) ?? 0);
}

async function readConfig(file: string, userName?: string): Promise<OidcConfig | undefined> {
  const { users } = await readDocument(file).catch((error: unknown) => {
    throw new ClusterError("invalid", ClusterError.from(error).message);
  });
  const entry = users?.find(({ name }) => name === userName);
  return userSchema.safeParse(entry?.user).data?.["auth-provider"]?.config;
}

/** Replaces just the two values, so that the rest of the file stays as its author wrote it. */
async function saveTokens(path: string, old: OidcConfig, tokens: Tokens): Promise<void> {
  const file = await realpath(path);
  // kubectl's own lock. Renaming it puts the new text in place and unlocks, in one step.
  const lockFile = `${file}.lock`;
  const lock = await open(lockFile, "wx", (await stat(file)).mode);
  try {
    const text = (await readFile(file, "utf8")).replaceAll(
      TOKEN_FIELD,
      (field, start: string, key: keyof Tokens, _quote, value: string) =>
        value === old[key] ? start + JSON.stringify(tokens[key]) : field,
    );
    await lock.writeFile(text);
    await lock.sync();
    await lock.close();
    await rename(lockFile, file);
  } catch (error) {
    await lock.close();
    await rm(lockFile, { force: true });
    throw error;
  }
}
