// Not from the index of the adapters, whose other modules an offline command has no use for.
import { readInputs } from "#read-files";
import { loadInputs, type Inputs } from "namespread";
import type { FileSourceOptions } from "namespread/adapters";
import type { Io } from "./command.ts";
import type { FileFlags, Flags } from "./flags.ts";
import { namesFiles, usageError } from "./options.ts";

/** What `-f`, `-k` or `--hub` names; without any of them, nothing. */
export async function inputsOf(flags: Flags, io: Io, signal: AbortSignal): Promise<Inputs> {
  const { hub: context, hubFormat: formats, kubeconfig, requestTimeout: requestTimeoutMs } = flags;
  if (context === undefined) {
    if (flags.lease || flags.leaseContext)
      throw usageError("--lease and --lease-context need --hub.");
    return namesFiles(flags) ? filesOf(flags, io, signal) : loadInputs([]);
  }
  const { readHub } = await import("namespread/adapters");
  const { defaultLeaseName } = await import("./lease-name.ts");
  const lease = {
    // By the owner alone: a command that acts on a few namespaces is no shard of the controller.
    name: flags.lease?.name ?? defaultLeaseName({ owner: flags.owner }),
    namespace: flags.lease?.namespace,
    context: flags.leaseContext,
  };
  return readHub({ context, kubeconfig, formats, lease, signal, requestTimeoutMs });
}

export function filesOf(flags: FileFlags, { host }: Io, signal: AbortSignal): Promise<Inputs> {
  const { filename = [] } = flags;
  // Node opens standard input when it is first touched.
  const stdin = filename.includes("-") ? host.stdin : undefined;
  return readInputs(filename, { ...fileOptionsOf(flags), signal, stdin });
}

export function fileOptionsOf({ kustomize, checkout = [] }: FileFlags): FileSourceOptions {
  const folders = new Map<string, string>();
  for (const pair of checkout) {
    // Neither message quotes the URL, which may hold a token.
    const [, url, folder] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
    if (url === undefined || folder === undefined) {
      throw usageError("--checkout takes URL=DIR, such as https://example.com/fleet.git=./fleet.");
    }
    if ((folders.get(url) ?? folder) !== folder) {
      throw usageError(
        `--checkout gives one URL both ${folders.get(url)} and ${folder}. Keep one.`,
      );
    }
    folders.set(url, folder);
  }
  return { kustomize, checkouts: Object.fromEntries(folders) };
}
