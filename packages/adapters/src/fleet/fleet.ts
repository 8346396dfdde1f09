import { isDeepStrictEqual } from "node:util";
import {
  allMembers,
  checked,
  checkShape,
  configure,
  diagnosticsOf,
  explanationOf,
  importFleet,
  inputsOf,
  inventoryOf,
  namespaceNameProblem,
  namespaceToEnsure,
  newHistories,
  NO_MEMBERS,
  ownerProblem,
  requireChosenMembers,
  resolveSettings,
  type DeletionHistories,
} from "#core";
import {
  InputError,
  type Explanation,
  type Imported,
  type InputsLike,
  type Inventory,
  type NamespaceInput,
  type Report,
} from "namespread";
import { systemClock, timeOf } from "../clock.ts";
import { Connections } from "../connections.ts";
import { FleetQueue } from "../queue/fleet-queue.ts";
import { Scope } from "../queue/scope.ts";
import { CallOrder } from "./call-order.ts";
import { apply, converge, ensure, prune, read, release, remove } from "./commands.ts";
import {
  CALL_SHAPES,
  FLEET_SHAPE,
  settingsOf,
  type ApplyOptions,
  type EnsureOptions,
  type FleetOptions,
  type ImportOptions,
  type PreviewOptions,
  type ProgressEvent,
  type PruneOptions,
  type ReleaseOptions,
  type RemoveOptions,
  type RunOptions,
} from "./options.ts";
import type { Call } from "./run.ts";

/**
 * One-off work on a set of clusters. Calls may overlap, and share connections and limits; those that
 * name the same namespace act in the order in which they were made. Invalid inputs or options reject
 * with an `InputError` before any write. Trouble with a cluster or a copy is in the report.
 */
export class Fleet {
  readonly #options: FleetOptions;
  readonly #queue: FleetQueue;
  readonly #connections: Connections;
  readonly #calls = new Set<Scope>();
  readonly #order = new CallOrder();
  /** By owner. */
  readonly #histories = new Map<string, DeletionHistories>();

  /** Throws an `InputError` for an invalid option. */
  constructor(options: FleetOptions = {}) {
    checkShape(options, FLEET_SHAPE, "refuse");
    configure(options);
    this.#options = options;
    this.#queue = new FleetQueue(options, options.clock ?? systemClock);
    this.#connections = new Connections(options);
  }

  /** What `apply` would do. */
  plan(inputs: InputsLike, options: PreviewOptions = {}): Promise<Report> {
    return this.#call("plan", inputs, options, [], (call) =>
      apply(call, options.server ? "dry-run" : "report", {}),
    );
  }

  /** Brings every member to the inputs, which must be all of this owner's. */
  apply(inputs: InputsLike, options: ApplyOptions = {}): Promise<Report> {
    return this.#call("apply", inputs, options, [], (call) => apply(call, "real", options));
  }

  /**
   * Places one namespace: one that `inputs` declare, or one given whole. It writes no other and
   * deletes no copy. Without `replace` it removes nothing, so any number of callers may ensure at once.
   */
  async ensure(
    given: InputsLike,
    namespace: string | NamespaceInput,
    options: EnsureOptions = {},
  ): Promise<Report> {
    checkShape(options, CALL_SHAPES.ensure, "refuse");
    const inputs = inputsOf(given);
    const declared = namespaceToEnsure(
      inputs,
      namespace,
      options.expiresIn,
      timeOf(this.#queue.clock).wall,
    );
    return this.#call("ensure", inputs, options, [declared.name], (call) =>
      ensure({ ...call, config: { ...call.config, prune: false } }, declared, options),
    );
  }

  /** Why a namespace is on each cluster, or why not. */
  explain(inputs: InputsLike, namespace: string, options: RunOptions = {}): Promise<Explanation> {
    return this.#call("explain", inputs, options, [], async (call) => {
      const { state } = await converge(call, { writes: "report", names: [namespace] });
      return explanationOf(state, namespace, diagnosticsOf(state, call.inputs));
    });
  }

  /** What is on the members, from the marks alone: these namespaces, or all that have an owner. */
  async get(namespaces: readonly string[] = [], options: ImportOptions = {}): Promise<Inventory> {
    const names = checkedNames(namespaces);
    return this.#call("import", options.members ?? [], options, [], async (call) => {
      const state = await read(withMembers(call), names.length > 0 ? names : undefined);
      return inventoryOf(state, options.owner ?? this.#options.owner);
    });
  }

  /**
   * Deletes now the copies of these namespaces that the full `inputs` do not want, without waiting
   * for a grace period or the budget. With `{ expired: true }` it deletes those that have expired,
   * for which the inputs need hold no more than the members.
   */
  async prune(
    inputs: InputsLike,
    namespaces: readonly string[] | { readonly expired: true },
    options: PruneOptions = {},
  ): Promise<Report> {
    const names = namesUnless({ expired: true }, namespaces);
    return this.#call("prune", inputs, options, names ?? [], (call) =>
      prune(withMembers(call), names, options),
    );
  }

  /** Deletes these namespaces of ours at once, on every member. One that is gone is a success. */
  async remove(namespaces: readonly string[], options: RemoveOptions = {}): Promise<Report> {
    const names = checkedNames(namespaces);
    return this.#call("remove", options.members ?? [], options, names, (call) =>
      remove(withMembers(call), names, options),
    );
  }

  /** Takes our marks off these namespaces, or off all of ours, or hands them to another owner. */
  async release(
    namespaces: readonly string[] | { readonly all: true },
    options: ReleaseOptions = {},
  ): Promise<Report> {
    const names = namesUnless({ all: true }, namespaces);
    return this.#call("release", options.members ?? [], options, names ?? [], (call) => {
      const { to, restore } = options;
      checked((check) => {
        if (to === undefined) return;
        check("to", to, to === call.config.owner ? "is the owner already" : ownerProblem(to));
        if (restore)
          check("to", to, "cannot be given with `restore`: the new owner keeps our keys");
      });
      return release(withMembers(call), names, options);
    });
  }

  /** Reads the members, and describes their namespaces as manifests that would adopt them. */
  import(options: ImportOptions = {}): Promise<Imported> {
    return this.#call("import", options.members ?? [], options, [], async (call) =>
      importFleet(await read(withMembers(call))),
    );
  }

  /** Stops the calls under way and closes the connections. Idle ones keep no process alive. */
  async close(): Promise<void> {
    for (const call of this.#calls) call.end();
    await this.#connections.close();
  }

  /** `names` are the namespaces whose earlier calls must end first. */
  async #call<Result>(
    method: keyof typeof CALL_SHAPES,
    given: InputsLike,
    options: RunOptions,
    names: readonly string[],
    work: (call: Call) => Promise<Result>,
  ): Promise<Result> {
    checkShape(options, CALL_SHAPES[method], "refuse");
    const declared = inputsOf(given);
    const { settings, diagnostics } = resolveSettings(declared, settingsOf(this.#options, options));
    const config = configure(settings);
    const history = this.#histories.get(config.owner) ?? newHistories();
    this.#histories.set(config.owner, history);
    const scope = new Scope(options.signal);
    const progress = guarded(options.onProgress);
    this.#calls.add(scope);
    try {
      const [queue, connections, signal] = [this.#queue, this.#connections, scope.signal];
      const result = await this.#order.run(names, signal, async () => {
        const members = allMembers(declared, await connections.namedMembers());
        requireChosenMembers(members, settings);
        const inputs = {
          ...declared,
          members,
          diagnostics: [...declared.diagnostics, ...diagnostics],
        };
        return work({ inputs, config, queue, connections, history, signal, emit: progress.emit });
      });
      if (progress.errors.length > 0) throw progress.errors[0];
      return result;
    } finally {
      this.#calls.delete(scope);
      scope.end();
    }
  }
}

/** A listener's fault is the caller's to see, and must not pass for a cluster's. */
function guarded(listener: RunOptions["onProgress"]): { emit: Call["emit"]; errors: unknown[] } {
  const errors: unknown[] = [];
  const keep = (error: unknown): void => void (errors[0] ??= error);
  const emit = (event: ProgressEvent): void => {
    try {
      const result: unknown = listener?.(event);
      if (result instanceof Promise) result.catch(keep);
    } catch (error) {
      keep(error);
    }
  };
  return { emit: listener && emit, errors };
}

/** Undefined where the caller passed `instead`. */
function namesUnless(
  instead: object,
  namespaces: readonly string[] | object,
): string[] | undefined {
  return isDeepStrictEqual(namespaces, instead) ? undefined : checkedNames(namespaces as string[]);
}

export function checkedNames(namespaces: readonly string[]): string[] {
  checked((check) => {
    if (!Array.isArray(namespaces)) {
      return check("namespaces", namespaces, "must be a list of names; options come after it");
    }
    for (const name of namespaces) check("namespaces", name, namespaceNameProblem(String(name)));
  });
  return [...new Set(namespaces)];
}

/** With no member, "nothing is left" would be true and would mislead. */
function withMembers(call: Call): Call {
  if (call.inputs.members.length > 0) return call;
  throw new InputError([{ severity: "error", ...NO_MEMBERS }]);
}
