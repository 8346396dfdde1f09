import { checkShape, type Shape, type ShapeOf } from "#core";
import type { ObjectKind } from "namespread";
import type { ObjectChange } from "./object-store.ts";
import { isObjectKind, KINDS } from "./objects/kinds.ts";
import type { Call, Operation, SimulatedRequest } from "./request-log.ts";

/** Which calls a fault applies to. The parts are ANDed, and an omitted part does not constrain. */
export interface FaultScope {
  readonly operations?: readonly Operation[];
  /** Only calls about this namespace or what is in it. A watch is about none, nor is `list`. */
  readonly namespace?: string;
  /** Only calls about objects of this kind, or with `Namespace` only the other calls. */
  readonly kind?: ObjectKind | "Namespace";
  /** Only calls about a namespace or an object of this name. */
  readonly name?: string;
  /** It applies this often, and then no more. */
  readonly times?: number;
  /** Its chance to apply to each call, from 0 to 1. */
  readonly probability?: number;
}

/** A way for a cluster to misbehave. It lasts until it is lifted. See docs/testing.md. */
export type Fault = FaultScope &
  (
    | {
        readonly type: "latency" | "late-watch";
        /** Milliseconds, or a range from which they are drawn each time. */
        readonly ms: number | readonly [min: number, max: number];
      }
    | { readonly type: "outage" | "hang" | "lost-reply" | "stuck-deletion" }
    | { readonly type: "drop-watch" | "silent-watch" | "expire-watch" }
    | { readonly type: "throttle"; readonly retryAfterMs?: number }
    | { readonly type: "forbidden"; readonly message?: string }
    | {
        readonly type: "admission";
        readonly message?: string;
        /** The refusal quotes what was sent, even a Secret's values, as some webhooks do. */
        readonly quote?: boolean;
      }
    | ({ readonly type: "rewrite" } & ObjectChange)
    | { readonly type: "before-write"; readonly run: (request: SimulatedRequest) => unknown }
  );

type FaultType = Fault["type"];

/** A fault that has been injected. */
export interface ActiveFault<Type extends FaultType = FaultType> {
  readonly fault: Fault & { readonly type: Type };
  /** Each runs once, when it is lifted. */
  readonly onLift: Set<() => void>;
  timesLeft: number;
}

const WRITES: readonly Operation[] = ["create", "patch", "delete"];
const AUTHORISED: readonly Operation[] = ["list", "get", "watch", "contents", ...WRITES];
const ALL: readonly Operation[] = [...AUTHORISED, "discovery"];

const OPERATIONS: Readonly<Record<FaultType, readonly Operation[]>> = {
  latency: ALL,
  outage: ALL,
  hang: ALL,
  throttle: ALL,
  forbidden: AUTHORISED,
  admission: WRITES,
  "lost-reply": WRITES,
  "before-write": WRITES,
  rewrite: ["create", "patch"],
  "stuck-deletion": ["delete"],
  "drop-watch": ["watch"],
  "silent-watch": ["watch"],
  "late-watch": ["watch"],
  "expire-watch": ["watch"],
};

export const SCOPE_SHAPE: ShapeOf<FaultScope> = {
  operations: ["list"],
  namespace: ["string"],
  kind: ["string"],
  name: ["string"],
  times: ["number"],
  probability: ["number"],
};

const OWN_FIELDS: Readonly<Partial<Record<FaultType, Shape>>> = {
  latency: { ms: ["number", "object"] },
  "late-watch": { ms: ["number", "object"] },
  throttle: { retryAfterMs: ["number"] },
  forbidden: { message: ["string"] },
  admission: { message: ["string"], quote: ["boolean"] },
  rewrite: { labels: ["object"], annotations: ["object"], body: ["object"] },
  "before-write": { run: ["function"] },
};

/** The faults injected into one cluster. */
export class Faults {
  readonly #active = new Set<ActiveFault>();
  readonly #random: () => number;

  constructor(random: () => number) {
    this.#random = random;
  }

  add(fault: Fault): () => void {
    check(fault);
    const active = { fault, onLift: new Set<() => void>(), timesLeft: fault.times ?? Infinity };
    this.#active.add(active);
    return () => this.#lift(active);
  }

  liftAll(): void {
    for (const active of this.#active) this.#lift(active);
  }

  /** The faults of one type that apply to this call, each of which uses up one of its `times`. */
  trigger<Type extends FaultType>(type: Type, call: Call): ActiveFault<Type>[] {
    const triggered: ActiveFault[] = [];
    for (const active of this.#active) {
      if (active.fault.type !== type || active.timesLeft <= 0) continue;
      const { operations = OPERATIONS[type], probability = 1 } = active.fault;
      if (!operations.includes(call.operation) || !isAbout(call, active.fault)) continue;
      if (probability < 1 && this.#random() >= probability) continue;
      active.timesLeft--;
      triggered.push(active);
    }
    return triggered as ActiveFault<Type>[];
  }

  triggers(type: FaultType, call: Call): boolean {
    return this.trigger(type, call).length > 0;
  }

  delay(type: "latency" | "late-watch", call: Call): number {
    return this.trigger(type, call).reduce((sum, { fault: { ms } }) => {
      return sum + (typeof ms === "number" ? ms : ms[0] + this.#random() * (ms[1] - ms[0]));
    }, 0);
  }

  #lift(active: ActiveFault): void {
    if (this.#active.delete(active)) for (const release of active.onLift) release();
  }
}

function isAbout(call: Call, { namespace, kind, name }: FaultScope): boolean {
  return (
    (namespace === undefined || namespace === (call.kind ? call.namespace : call.name)) &&
    (kind === undefined || kind === (call.kind ?? "Namespace")) &&
    (name === undefined || name === call.name)
  );
}

/** A fault that could never apply would let a test pass without testing anything. */
function check(fault: Fault): void {
  const { type, operations = [], namespace, kind, name, times = Infinity, probability = 1 } = fault;
  if (!Object.hasOwn(OPERATIONS, type)) {
    throw new TypeError(
      `Unknown fault "${type}": use one of ${Object.keys(OPERATIONS).join(", ")}`,
    );
  }
  checkShape(fault, { type: ["string"], ...SCOPE_SHAPE, ...OWN_FIELDS[type] }, "refuse");
  const stray = operations.find((operation) => !OPERATIONS[type].includes(operation));
  if (stray) {
    throw new TypeError(
      `The fault "${type}" applies to ${OPERATIONS[type].join(", ")}, and not "${stray}"`,
    );
  }
  if (kind !== undefined && kind !== "Namespace" && !isObjectKind(kind)) {
    const kinds = Object.keys(KINDS).join(", ");
    throw new TypeError(`Unknown kind "${String(kind)}": use one of Namespace, ${kinds}`);
  }
  if ((namespace ?? name) !== undefined && type.endsWith("-watch")) {
    throw new TypeError(
      `The fault "${type}" applies to a whole watch, and takes no namespace or name`,
    );
  }
  if (
    (fault.type === "latency" || fault.type === "late-watch") &&
    ![fault.ms].flat().every((ms) => ms >= 0)
  ) {
    throw new TypeError(`The fault "${type}" needs ms, 0 or more`);
  }
  if (fault.type === "before-write" && !fault.run) {
    throw new TypeError(`The fault "${type}" needs run`);
  }
  if (!(times >= 0 && Math.floor(times) === times)) {
    throw new RangeError(`times is a whole number, 0 or more, and not ${times}`);
  }
  if (!(probability >= 0 && probability <= 1)) {
    throw new RangeError(`A probability is from 0 to 1, and not ${probability}`);
  }
}
