/** The flags that commands share. The library validates their values. */

import { InvalidArgumentError, Option, type Command } from "commander";
import { parseDuration, type AutoPropagation } from "namespread";
import type { HubFormat } from "namespread/adapters";

/** The flags that name one set of inputs on disk. */
export interface FileFlags {
  readonly filename?: readonly string[];
  readonly kustomize?: readonly string[];
  readonly checkout?: readonly string[];
}

interface LeaseName {
  readonly namespace?: string;
  readonly name?: string;
}

/** As parsed. Durations are milliseconds. */
export interface Flags extends FileFlags {
  readonly hub?: string;
  readonly hubFormat?: readonly HubFormat[];
  readonly lease?: LeaseName;
  readonly leaseContext?: string;
  readonly kubeconfig?: string;
  readonly contexts?: readonly string[];
  readonly cluster?: readonly string[];
  readonly namespace?: readonly string[];
  readonly owner?: string;
  readonly exclude?: readonly string[];
  readonly autoPropagate?: boolean;
  readonly autoCreation?: AutoPropagation["creation"];
  readonly autoAdoption?: AutoPropagation["adoption"];
  readonly autoDeletion?: AutoPropagation["deletion"];
  readonly autoGracePeriod?: string;
  readonly prune?: boolean;
  readonly maxDeletions?: number;
  readonly ignoreContents?: readonly string[];
  readonly qps?: number;
  readonly concurrency?: number;
  readonly requestTimeout?: number;
  readonly allowExec?: readonly string[];
  readonly offline?: boolean;
  readonly wait?: boolean;
  readonly dryRun?: boolean;
  readonly timeout?: number;
  readonly output?: string;
  readonly verbose?: boolean;
}

/** Node's timers fire at once beyond 24.8 days. */
export const MAX_DURATION_MS = 24 * 86_400_000;

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

export function commaSeparated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(",").map((part) => part.trim())];
}

function number(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number, 0 or more.");
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined && ms <= MAX_DURATION_MS) return ms;
  throw new InvalidArgumentError("It must be a duration of at most 24d, such as 90s or 1h30m.");
}

export function positiveDuration(text: string): number {
  const ms = duration(text);
  if (ms > 0) return ms;
  throw new InvalidArgumentError("It must be more than 0.");
}

/** An empty value is most often a shell variable that was not set, and must not mean the default. */
export function nonEmpty(text: string): string {
  if (text !== "") return text;
  throw new InvalidArgumentError("It must not be empty.");
}

function leaseName(text: string): LeaseName {
  const [, namespace, name] = /^(?:([^/]+)\/)?([^/]*)$/.exec(text) ?? [];
  if (namespace || name) return { namespace, name: name || undefined };
  throw new InvalidArgumentError("It must be NAME, NAMESPACE/NAME or NAMESPACE/.");
}

export function flag<Value>(
  usage: string,
  description: string,
  parse?: (text: string, earlier?: Value) => Value,
): Option {
  const option = new Option(usage, description);
  return parse ? option.argParser(parse) : option;
}

function group(heading: string, options: readonly Option[]): Option[] {
  return options.map((option) => option.helpGroup(`${heading}:`));
}

export function addFlags(command: Command, ...flags: (Option | readonly Option[])[]): void {
  for (const option of flags.flat()) command.addOption(option);
}

export const SOURCE = group("Inputs", [
  flag("-f, --filename <path>", "a file, a folder, or - for standard input; repeatable", repeated),
  flag(
    "-k, --kustomize <dir>",
    "a folder to render with kustomize or kubectl; repeatable",
    repeated,
  ),
  flag(
    "--checkout <url=dir>",
    "where a Git repository that the inputs name is on disk; repeatable",
    repeated,
  ),
  flag("--hub <context>", "read the inputs from this cluster", nonEmpty).conflicts([
    "filename",
    "kustomize",
    "checkout",
  ]),
  flag(
    "--hub-format <name>",
    "also read karmada, fleet, kubefleet, argocd, cluster-api or cluster-profile objects on the hub, as NAME[:NAMESPACE]",
    commaSeparated,
  ),
]);

/** `run` holds the Lease. Other commands read it, to learn whether the hub is being restored. */
export const LEASE = group("Leader election", [
  flag(
    "--lease <[namespace/]name>",
    "the Lease that the replicas of run share (default with --hub: named for the owner)",
    leaseName,
  ),
  flag(
    "--lease-context <context>",
    "the Lease's cluster (default: the hub, or the pod's)",
    nonEmpty,
  ),
]);

export const MEMBERS = group("Clusters", [
  flag("--kubeconfig <file>", "the kubeconfig to use (default: as kubectl finds it)", nonEmpty),
  flag("--contexts <glob>", "these kubeconfig contexts are members too", commaSeparated),
  flag("--cluster <glob>", "act only on these members", commaSeparated),
  flag("--qps <n>", "writes a second on each cluster; 0: no limit (default: 500)", number),
  flag("--concurrency <n>", "requests in flight on each cluster (default: 16)", number),
  flag(
    "--request-timeout <duration>",
    "the time limit of each request (default: 15s)",
    positiveDuration,
  ),
  flag(
    "--allow-exec <command>",
    'an exec plugin that credentials in a Secret may run; fix its first arguments too, as in "aws eks get-token"',
    repeated,
  ),
]);

export const OFFLINE = group("Clusters", [
  flag("--offline", "count every cluster as empty, and use no network").conflicts("hub"),
]);

export const NAMESPACE = group("Namespaces", [
  flag("--namespace <glob>", "act only on these namespaces", commaSeparated),
]);

export const EXCLUDE = group("Namespaces", [
  flag("--exclude <glob>", "never touch these namespaces, as with kube-system", commaSeparated),
]);

export const OWNER = group("Namespaces", [
  flag(
    "--owner <name>",
    "who manages these namespaces (default: the name of the files' only OwnerSettings, else default)",
  ),
]);

export const AUTO_PROPAGATION = group("Auto-propagation", [
  flag("--auto-propagate", "send a namespace that no policy claims to every cluster"),
  flag("--no-auto-propagate", "auto-propagate nothing, even if the OwnerSettings say so"),
  flag("--auto-creation <mode>", "IfMissing (default) or Never"),
  flag("--auto-adoption <mode>", "Never (default), IfCompatible or Always"),
  flag("--auto-deletion <mode>", "Never (default), IfEmpty or Always"),
  flag("--auto-grace-period <duration>", "how long an unwanted copy stays (default: 10m)"),
]);

export const IGNORE_CONTENTS = group("Deletion", [
  flag(
    "--ignore-contents <pattern>",
    "objects that do not count as a namespace's contents, as Kind[.group][/glob]",
    commaSeparated,
  ),
]);

const PRUNING = group("Deletion", [
  flag("--prune", "delete unwanted copies that pass every guard"),
  flag("--no-prune", "delete none, even if the OwnerSettings say so"),
  flag(
    "--max-deletions <n>",
    "the most namespaces that may be deleted, in place of the default budget",
    number,
  ),
  ...IGNORE_CONTENTS,
]);

/** All that placing namespaces takes, once or continuously. */
export const PLACEMENT = [SOURCE, MEMBERS, OWNER, EXCLUDE, AUTO_PROPAGATION, PRUNING, LEASE].flat();

export const TIMEOUT = flag(
  "--timeout <duration>",
  "the time limit of the whole command; 0: no limit (default: none; with --wait, 5m plus the waits of a rollout)",
  duration,
);

/** For a command that prints a result. The first format is the default. */
export function reporting(...formats: string[]): Option[] {
  return [
    TIMEOUT,
    flag("-o, --output <format>", "what to print").choices(formats).default(formats[0]),
    flag("-v, --verbose", "show every list and value in full"),
  ];
}

export const REPORTING = reporting("table", "json", "markdown");

/** For work on named namespaces, and not on all that the inputs declare. */
export const BY_NAME = [
  ...[SOURCE, MEMBERS, OWNER, EXCLUDE, REPORTING].flat(),
  flag("--dry-run", "show what would be done, and write nothing"),
];
