import { allMembers, chosenContexts, configure, namedMember, requireChosenMembers } from "#core";
import type { BasePlanOptions, Inputs, PlanOptions } from "namespread";
import type { Io } from "./command.ts";
import type { FileFlags, Flags } from "./flags.ts";
import { filesOf, inputsOf } from "./inputs.ts";
import { interruptible } from "./interrupt.ts";
import { optionsOf } from "./options.ts";

/** What the pure `plan` and `explain` take, with every member empty. */
export function offline(flags: Flags, io: Io): Promise<[Inputs, PlanOptions]> {
  const settings = optionsOf(flags);
  configure(settings);
  return interruptible(io.host, flags.timeout, async (signal) => {
    const inputs = await inputsOf(flags, io, signal);
    const named = (await contextsOf(flags)).map(namedMember);
    const members = allMembers(inputs, named);
    requireChosenMembers(members, settings);
    const clusters = Object.fromEntries(members.map(({ name }) => [name, { items: [] }]));
    return [inputs, { ...settings, clusters, now: Date.now() }];
  });
}

/** What `planFromBase` takes. */
export function offlineWithBase(
  base: FileFlags,
  flags: Flags,
  io: Io,
): Promise<[Inputs, Inputs, BasePlanOptions]> {
  const settings = optionsOf(flags);
  configure(settings);
  return interruptible(io.host, flags.timeout, async (signal) => [
    await filesOf(base, io, signal),
    await inputsOf(flags, io, signal),
    { ...settings, contexts: await contextsOf(flags), now: Date.now() },
  ]);
}

async function contextsOf({ contexts: globs, kubeconfig }: Flags): Promise<string[]> {
  if (!globs) return [];
  const { loadKubeconfig } = await import("namespread/adapters");
  const { contexts } = await loadKubeconfig(kubeconfig);
  return chosenContexts(contexts, globs);
}
