/** The entries of a kubeconfig. client-node's own reader drops some fields and opens token files. */

import english from "zod/v4/locales/en.js";
import * as z from "zod/mini";
import { ClusterError } from "../../contract.ts";
import { printable } from "../failures.ts";

/** Tools write null for what is not set. */
function optional<T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T | undefined> {
  return z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? undefined),
  );
}

function isObject(value: unknown): boolean {
  return typeof value === "object";
}

const text = optional(z.string());

const server = z
  .pipe(
    z.string(),
    z.transform((url) => (url.includes("://") ? url : `https://${url}`)),
  )
  .check(
    z.refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), "not an https or http URL"),
  );

export const clusterSchema = z.object({
  server,
  "certificate-authority": text,
  "certificate-authority-data": text,
  "insecure-skip-tls-verify": optional(z.boolean()),
  "tls-server-name": text,
  "proxy-url": text,
  "disable-compression": optional(z.boolean()),
  extensions: optional(z.array(z.object({ name: z.string(), extension: z.optional(z.unknown()) }))),
});

const execSchema = z.object({
  command: z.string().check(z.minLength(1)),
  args: optional(z.array(z.coerce.string())),
  env: optional(z.array(z.object({ name: z.string(), value: z._default(z.coerce.string(), "") }))),
  apiVersion: text,
  installHint: text,
  interactiveMode: text,
  provideClusterInfo: optional(z.boolean()),
});

export const userSchema = z.object({
  token: text,
  tokenFile: text,
  /** client-node's spelling. */
  "token-file": text,
  username: text,
  password: text,
  "client-certificate": text,
  "client-certificate-data": text,
  "client-key": text,
  "client-key-data": text,
  as: text,
  "as-uid": text,
  "as-groups": optional(z.array(z.string())),
  "as-user-extra": optional(z.record(z.string(), z.array(z.string()))),
  exec: optional(execSchema),
  "auth-provider": optional(
    // Not a copy, so that refreshed tokens reach a host's own KubeConfig.
    z.object({ name: text, config: optional(z.custom<Record<string, unknown>>(isObject)) }),
  ),
});

export const contextSchema = z.object({
  cluster: z.coerce.string(),
  user: optional(z.coerce.string()),
});

/** Relative paths start from the folder of the file that holds the entry. */
export interface Located {
  readonly folder: string;
}

export type ClusterEntry = Partial<z.infer<typeof clusterSchema>> & Located & { server: string };
export type UserEntry = Partial<z.infer<typeof userSchema>> & Located;
export type ExecConfig = z.infer<typeof execSchema>;

/** The message names the field and never its value. */
export function check<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value ?? {}, { error: english().localeError });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  const message = `The kubeconfig's ${what} is invalid: ${faults.join("; ")}.`;
  throw new ClusterError("invalid", printable(message));
}
