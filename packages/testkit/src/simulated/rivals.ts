import { checkShape, type ShapeOf } from "#core";
import type { ObjectId } from "namespread";
import type { ApiServer } from "./api-server.ts";
import * as direct from "./direct.ts";
import { SCOPE_SHAPE, type Fault, type FaultScope } from "./faults.ts";
import type { ObjectChange } from "./object-store.ts";
import { refOf } from "./objects/kinds.ts";
import type { Operation, SimulatedRequest } from "./request-log.ts";

/**
 * Another tool that acts on the very namespace that a write is about to land on or, with a `kind`,
 * on the very object.
 */
export interface Rival extends FaultScope, ObjectChange, direct.DirectWriteOptions {
  /**
   * `revert` sets its keys and body again after each write. The others act just before one:
   * `relabel` writes them, `delete` takes the target away, `terminate` only begins to, and
   * `recreate` gives it a new UID.
   */
  readonly action: "create" | "relabel" | "delete" | "terminate" | "recreate" | "revert";
  /** How long `revert` takes to react. Default: 100 ms. */
  readonly afterMs?: number;
}

/** The namespace or the object that a request is about. */
interface Target {
  exists(): boolean;
  put(change: ObjectChange): void;
  terminate(): void;
  remove(): void;
}

const OPERATIONS: Readonly<Record<Rival["action"], readonly Operation[]>> = {
  create: ["create"],
  relabel: ["patch", "delete"],
  delete: ["patch", "delete"],
  terminate: ["patch", "delete"],
  recreate: ["patch", "delete"],
  revert: ["create", "patch"],
};

const RIVAL_SHAPE: ShapeOf<Rival> = {
  ...SCOPE_SHAPE,
  action: ["string"],
  labels: ["object"],
  annotations: ["object"],
  body: ["object"],
  manager: ["string"],
  afterMs: ["number"],
};

export function rivalFault(server: ApiServer, rival: Rival): Fault {
  checkShape(rival, RIVAL_SHAPE, "refuse");
  const { action, labels, annotations, body, manager, afterMs = 100, ...scope } = rival;
  if (!Object.hasOwn(OPERATIONS, action)) {
    const actions = Object.keys(OPERATIONS).join(", ");
    throw new TypeError(`Unknown rival action "${action}": use one of ${actions}`);
  }
  const { kind = "Namespace", operations = OPERATIONS[action] } = scope;
  if (body && kind === "Namespace") throw new TypeError("A rival with a body needs a kind");
  let writes = 0;
  // With nothing given, a new value each time makes sure that the version moves.
  const change = (): ObjectChange =>
    labels || annotations || body
      ? { labels, annotations, body }
      : { labels: { rival: String(++writes) } };
  const relabel = (target: Target): void => {
    if (target.exists()) target.put(change());
  };
  const create = (target: Target): void => {
    if (!target.exists()) target.put(change());
  };
  const actions: Record<Rival["action"], (target: Target) => void> = {
    create,
    relabel,
    delete: (target) => target.remove(),
    terminate: (target) => target.terminate(),
    recreate: (target) => {
      target.remove();
      create(target);
    },
    revert: (target) => void server.clock.after(afterMs, () => relabel(target)),
  };
  const targetOf = kind === "Namespace" ? namespaceTarget : objectTarget;
  const run = (request: SimulatedRequest): void =>
    actions[action](targetOf(server, request, { manager }));
  return { ...scope, type: "before-write", kind, operations, run };
}

function namespaceTarget(
  server: ApiServer,
  request: SimulatedRequest,
  options: direct.DirectWriteOptions,
): Target {
  const name = request.name!;
  return {
    exists: () => server.namespaces.get(name) !== undefined,
    put: (change) => void direct.put(server, name, change, options),
    terminate: () => direct.terminate(server, name),
    remove: () => direct.remove(server, name),
  };
}

function objectTarget(
  server: ApiServer,
  request: SimulatedRequest,
  options: direct.DirectWriteOptions,
): Target {
  const id = request as ObjectId;
  // Some kinds are not valid without a body, so a rival that has none borrows one.
  const borrowed = server.objects.get(id)?.body ?? request.sent?.body;
  const exists = (): boolean => server.objects.get(id) !== undefined;
  return {
    exists,
    put({ body, ...keys }) {
      const change = { ...keys, body: body ?? (exists() ? undefined : borrowed) };
      if (exists() || isActive(server, id.namespace)) direct.putObject(server, id, change, options);
    },
    terminate: () => direct.terminateObject(server, id),
    remove: () => direct.removeObject(server, id.namespace, refOf(id)),
  };
}

function isActive(server: ApiServer, name: string): boolean {
  const namespace = server.namespaces.get(name);
  return namespace !== undefined && !namespace.terminating;
}
