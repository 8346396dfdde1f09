import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { CORE_SCHEMA, loadAll, mergeTag, type YAMLException } from "js-yaml";
import { InputError } from "namespread";
import * as z from "zod/mini";
import { ClusterError } from "../../contract.ts";
import { codeOf, printable } from "../failures.ts";
import type { KubeConfigLike } from "./kube-config-like.ts";
import { check, clusterSchema, contextSchema, userSchema } from "./schema.ts";
import type { ClusterEntry, Located, UserEntry } from "./schema.ts";

const entries = z.nullish(z.array(z.looseObject({ name: z._default(z.coerce.string(), "") })));

/** Only the outline: an entry is checked when it is used, so that a broken one spoils no other. */
const outline = z.object({
  kind: z.nullish(z.literal("Config")),
  "current-context": z.nullish(z.coerce.string()),
  clusters: entries,
  users: entries,
  contexts: entries,
});

/** Where a kubeconfig came from. */
interface Source extends Located {
  readonly file?: string;
  readonly kubeConfig?: KubeConfigLike;
  readonly isFromSecret?: boolean;
}

export type ConfigDocument = z.infer<typeof outline> & { readonly source: Source };

export interface ResolvedContext {
  readonly name: string;
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly userName: string | undefined;
  /** Of the user's entry. */
  readonly source: Source;
}

/** Nested aliases let a small text stand for a huge one. */
const MAX_ALIASES_IN_SECRET = 10;

export async function readDocument(file: string): Promise<ConfigDocument> {
  const text = await readFile(file, "utf8").catch((error: unknown) => {
    throw kubeconfigError(`The kubeconfig cannot be read (${codeOf(error)}).`, file);
  });
  return parseDocument(text, { folder: dirname(resolve(file)), file });
}

export function parseDocument(text: string, source: Source): ConfigDocument {
  const { file, isFromSecret } = source;
  const maxAliases = isFromSecret ? MAX_ALIASES_IN_SECRET : -1;
  let value: unknown;
  try {
    // `json` lets a repeated key pass, as kubectl does.
    [value] = loadAll(text, { json: true, maxAliases, schema: CORE_SCHEMA.withTags(mergeTag) });
  } catch (error) {
    // The parser's message quotes the text, credentials included.
    const { mark, reason } = error as YAMLException;
    const fault = /maxAliases/.test(reason)
      ? `has more than ${maxAliases} YAML aliases`
      : "is not valid YAML or JSON";
    throw kubeconfigError(`The kubeconfig ${fault}.`, file, mark && mark.line + 1);
  }
  const result = outline.safeParse(value ?? {});
  if (result.success) return { ...result.data, source };
  const message = "This is not a kubeconfig, which has lists of clusters, users and contexts.";
  throw kubeconfigError(message, file);
}

export async function documentOf(kubeConfig: KubeConfigLike): Promise<ConfigDocument> {
  const { exportCluster, exportUser } =
    await import("@kubernetes/client-node/dist/config_types.js");
  const { clusters, users, contexts } = kubeConfig;
  return {
    source: { folder: process.cwd(), kubeConfig },
    clusters: clusters.map((cluster) => exportCluster({ skipTLSVerify: false, ...cluster })),
    users: users.map(exportUser),
    contexts: contexts.map((context) => ({ name: context.name, context })),
  };
}

export function kubeconfigError(message: string, file?: string, line?: number): InputError {
  return new InputError([{ severity: "error", code: "invalid-kubeconfig", message, file, line }]);
}

export function contextNames(documents: readonly ConfigDocument[]): string[] {
  const names = documents.flatMap(({ contexts }) => contexts?.map(({ name }) => name) ?? []);
  return [...new Set(names.filter(Boolean))];
}

/** Of several entries of one name the first wins, whole. */
export function resolveContext(
  documents: readonly ConfigDocument[],
  contextName: string,
): ResolvedContext {
  const find = <T>(
    kind: "cluster" | "user" | "context",
    name: string,
    schema: z.ZodMiniType<T>,
  ): [T & Located, Source] => {
    for (const { [`${kind}s` as const]: list, source } of documents) {
      const entry = list?.find((candidate) => candidate.name === name);
      if (!entry) continue;
      return [
        { ...check(schema, entry[kind], `${kind} "${name}"`), folder: source.folder },
        source,
      ];
    }
    throw new ClusterError("invalid", printable(`The kubeconfig has no ${kind} "${name}".`));
  };
  const [context, contextSource] = find("context", contextName, contextSchema);
  const [cluster] = find("cluster", context.cluster, clusterSchema);
  const [user, source] = context.user
    ? find("user", context.user, userSchema)
    : [{ folder: context.folder }, contextSource];
  return { name: contextName, cluster, user, userName: context.user, source };
}
