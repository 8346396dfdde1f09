/** From flags to the library's options. A flag that is not given leaves its option to `OwnerSettings`. */

import { InputError, type Settings } from "namespread";
import type { FleetOptions } from "namespread/adapters";
import { flagOf } from "./flag-names.ts";
import type { FileFlags, Flags } from "./flags.ts";

export function usageError(message: string): InputError {
  return new InputError([{ severity: "error", code: "usage", message }]);
}

export function namesFiles({ filename, kustomize }: FileFlags): boolean {
  return filename !== undefined || kustomize !== undefined;
}

export function requireSource(flags: Flags): void {
  if (!namesFiles(flags) && flags.hub === undefined) {
    throw usageError("There are no inputs. Name them with -k DIR, -f PATH or --hub CONTEXT.");
  }
}

/** For a `Fleet` or an `Engine`. */
export function optionsOf(flags: Flags): FleetOptions {
  if (flags.hubFormat && flags.hub === undefined) throw usageError("--hub-format needs --hub.");
  return {
    owner: flags.owner,
    autoPropagate: autoPropagationOf(flags),
    exclude: flags.exclude,
    prune: flags.prune,
    maxDeletions: flags.maxDeletions,
    ignoreContents: flags.ignoreContents,
    only: { namespaces: flags.namespace, clusters: flags.cluster },
    kubeconfig: flags.kubeconfig,
    contexts: flags.contexts,
    allowExec: flags.allowExec,
    qps: flags.qps,
    concurrency: flags.concurrency,
    requestTimeoutMs: flags.requestTimeout,
  };
}

function autoPropagationOf(flags: Flags): Settings["autoPropagate"] {
  const lifeCycle = {
    creation: flags.autoCreation,
    adoption: flags.autoAdoption,
    deletion: flags.autoDeletion,
    gracePeriod: flags.autoGracePeriod,
  };
  if (flags.autoPropagate) return lifeCycle;
  const stray = Object.entries(lifeCycle).find(([, value]) => value !== undefined);
  if (stray) throw usageError(`${flagOf(`autoPropagate.${stray[0]}`)} needs --auto-propagate.`);
  return flags.autoPropagate;
}
