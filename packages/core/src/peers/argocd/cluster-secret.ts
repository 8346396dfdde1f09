/** Argo CD's cluster Secrets. No message here may quote a value. */

import * as z from "zod/mini";
import { unread } from "../../manifests/fields.ts";
import { keepSecret, openSecret } from "../../manifests/secret.ts";
import { validate } from "../../manifests/validate.ts";
import { fieldsOf, isFields, type Fields } from "../../manifests/values.ts";
import { formatKubeconfig, memberSource, normalServer, type MemberSource } from "../inventory.ts";
import { metadata, reader, type Notes } from "../reading.ts";

/** The cluster that Argo CD runs in. From anywhere else, the address is some other cluster's. */
export const IN_CLUSTER = { name: "in-cluster", server: "https://kubernetes.default.svc" };

const MEMBER_NAME = /^[^\p{Cc}\p{Cf}*?]{1,253}$/u;

const text = z.nullish(z.string());
const flag = z.nullish(z.boolean());

/** Argo CD reads the config with Go's JSON reader, which matches a field's name in any case. */
function struct<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>> {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  const respell = (value: unknown): unknown => {
    if (!isFields(value)) return value;
    const fields = Object.entries(value);
    return Object.fromEntries(
      fields.map(([key, field]) => [names.get(key.toLowerCase()) ?? key, field]),
    );
  };
  return z.pipe(z.transform(respell), z.object(shape));
}

const configSchema = struct({
  bearerToken: text,
  username: text,
  password: text,
  proxyUrl: text,
  disableCompression: flag,
  tlsClientConfig: z.nullish(
    struct({
      insecure: flag,
      serverName: text,
      caData: text,
      certData: text,
      keyData: text,
    }),
  ),
  execProviderConfig: z.nullish(
    struct({
      command: z.string(),
      args: z.nullish(z.array(z.string())),
      env: z.nullish(z.record(z.string(), z.string())),
      apiVersion: text,
      installHint: text,
      provideClusterInfo: flag,
      config: z.optional(z.unknown()),
    }),
  ),
  awsAuthConfig: z.nullish(struct({ clusterName: z.string(), roleARN: text, profile: text })),
});

type Config = z.output<typeof configSchema>;

export interface ArgoCluster {
  readonly member: MemberSource;
  /** Whether the Secret serves one project alone. */
  readonly scoped: boolean;
  readonly kubeconfig?: () => string;
  /** The context of the hub that the Secret was read from, if it was. */
  readonly hubContext?: string;
}

export function isClusterSecret(secret: Fields): boolean {
  const labels = fieldsOf(fieldsOf(secret["metadata"])["labels"]);
  return labels["argocd.argoproj.io/secret-type"] === "cluster";
}

export const readClusterSecret = reader(
  z.object({ metadata, data: unread, stringData: unread, hubContext: text }),
  (secret, notes): { cluster?: ArgoCluster } => {
    const content = keepSecret(secret);
    const valueAt = (key: string, need?: "optional"): string => {
      const opened = openSecret(content, key, need);
      if (typeof opened === "function") return opened().trim();
      if (opened) notes.at("data", key).invalid(opened.problem);
      return "";
    };
    const server = normalServer(valueAt("server"));
    const local = server === IN_CLUSTER.server;
    const name = valueAt("name", "optional") || (local ? IN_CLUSTER.name : secret.metadata.name);
    if (!MEMBER_NAME.test(name)) {
      notes.at("data", "name").invalid("must be at most 253 printable characters, without * or ?");
    }
    const config = parseConfig(valueAt("config", "optional"), notes.at("data", "config"));
    const user = local ? undefined : userOf(config);
    const kubeconfig = user && formatKubeconfig(clusterOf(server, config), user);
    const reference = { namespace: secret.metadata.namespace ?? "", name: secret.metadata.name };
    const member = memberSource("Argo CD", secret.metadata, {
      name,
      secret: reference,
      server: () => server,
    });
    return {
      cluster: member && {
        member,
        scoped: valueAt("project", "optional") !== "",
        kubeconfig: kubeconfig ? () => kubeconfig : undefined,
        hubContext: secret.hubContext ?? undefined,
      },
    };
  },
);

function parseConfig(json: string, notes: Notes): Config {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json || "{}");
  } catch {
    notes.invalid("is not valid JSON: check its quotes and commas");
    return {};
  }
  const { value = {}, problems = [] } = validate(configSchema, parsed, (config) => config);
  for (const { path, message } of problems) notes.at(...path).invalid(message);
  return value;
}

function clusterOf(server: string, config: Config): object {
  const { tlsClientConfig: tls, proxyUrl, disableCompression, execProviderConfig: plugin } = config;
  const extension = plugin?.config ?? undefined;
  return {
    server,
    "proxy-url": proxyUrl || undefined,
    "tls-server-name": tls?.serverName || undefined,
    "insecure-skip-tls-verify": tls?.insecure || undefined,
    "certificate-authority-data": (!tls?.insecure && tls?.caData) || undefined,
    "disable-compression": disableCompression || undefined,
    extensions: extension && [{ name: "client.authentication.k8s.io/exec", extension }],
  };
}

/** Undefined where the Secret holds no credentials. */
function userOf(config: Config): object | undefined {
  const { bearerToken: token, username, password, tlsClientConfig: tls } = config;
  const exec = execOf(config);
  const given = Object.entries({
    ...(exec ? { exec } : { token, username, password }),
    "client-certificate-data": tls?.certData,
    "client-key-data": tls?.keyData,
  }).filter(([, value]) => value);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

function execOf({ awsAuthConfig: aws, execProviderConfig: plugin }: Config): object | undefined {
  const apiVersion = "client.authentication.k8s.io/v1beta1";
  if (aws) {
    const flags = {
      "cluster-name": aws.clusterName,
      "role-arn": aws.roleARN,
      profile: aws.profile,
      // Otherwise it prints in whatever format its user has configured.
      output: "json",
    };
    const args = Object.entries(flags).flatMap(([name, value]) =>
      value ? `--${name}=${value}` : [],
    );
    return {
      apiVersion,
      command: "aws",
      args: ["eks", "get-token", ...args],
      interactiveMode: "Never",
    };
  }
  if (!plugin) return undefined;
  const { config: _, env, ...exec } = plugin;
  return {
    ...exec,
    apiVersion: exec.apiVersion || apiVersion,
    env: Object.entries(env ?? {}).map(([name, value]) => ({ name, value })),
    interactiveMode: "Never",
  };
}
