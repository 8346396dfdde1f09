/** A history is plain data, so that it can be printed, shrunk and played again. */

import type { MetadataPatch } from "namespread";
import type { Fault, Rival } from "namespread/testkit";
import type { Sample } from "./samples.ts";

export type Labels = Readonly<Record<string, string>>;

export interface Target {
  readonly names?: readonly string[];
  readonly exclude?: readonly string[];
  readonly selector?: { readonly matchLabels: Labels };
  readonly sameLabels?: readonly string[];
}

export interface LifeCycle {
  readonly creation?: "Never" | "IfMissing";
  readonly adoption?: "Never" | "IfCompatible" | "Always";
  readonly deletion?: "Never" | "IfEmpty" | "Always";
  readonly gracePeriod?: `${number}s`;
  readonly paused?: boolean;
}

interface Named {
  readonly name: string;
  /** It is given with a mistake, in its selection of namespaces or in some other field. */
  readonly invalid?: "namespaces" | "field";
}

export interface Rule extends Named {
  readonly namespaces: Target;
  readonly clusters: Target;
  readonly priority?: number;
}

export interface Namespace extends Named {
  readonly kind: "Namespace";
  readonly labels?: Labels;
  readonly annotations?: Labels;
  /** Seconds from the step that gives it, which turns this into `expiresAt`. */
  readonly expiresIn?: number;
  readonly expiresAt?: number;
}

export interface Member extends Named {
  readonly kind: "MemberCluster";
  readonly labels?: Labels;
  readonly context?: string;
  /** The cluster whose identity is its `spec.id`. */
  readonly pinnedTo?: string;
  readonly taints?: readonly { readonly key: string; readonly effect: "NoSchedule" }[];
  readonly paused?: boolean;
}

export interface Policy extends Rule, LifeCycle {
  readonly kind: "NamespacePolicy";
  readonly tolerations?: readonly { readonly key: string; readonly operator: "Exists" }[];
  readonly pick?: { readonly count: number; readonly spreadBy?: string };
  readonly allowReserved?: readonly string[];
}

export interface Overlay extends Rule {
  readonly kind: "NamespaceOverlay";
  readonly labels?: Readonly<Record<string, string | null>>;
  readonly annotations?: Labels;
}

export interface Baseline extends Rule {
  readonly kind: "NamespaceBaseline";
  readonly objects: readonly Sample[];
  /** It also includes the source Secret. */
  readonly includes?: boolean;
}

export interface SourceSecret extends Named {
  readonly kind: "Secret";
  readonly revision: number;
}

export interface Stage {
  readonly name: string;
  readonly clusters: Target;
  readonly wait?: `${number}s`;
  readonly paused?: boolean;
}

export interface OwnerSettings extends Named {
  readonly kind: "OwnerSettings";
  readonly stages: readonly Stage[];
}

/** A manifest without its envelope. No two share a name, whatever their kinds. */
export type Input = Namespace | Member | Policy | Overlay | Baseline | SourceSecret | OwnerSettings;

/** The host program makes it, or with `bySource` the engine's other source. */
export type InputMove = { readonly bySource?: boolean } & (
  | { readonly do: "put"; readonly input: Input }
  | { readonly do: "delete"; readonly name: string }
  | { readonly do: "replace"; readonly drop: readonly string[]; readonly add: readonly Input[] }
  | { readonly do: "invalidate" | "fix" | "mark-incomplete" }
);

export interface Place {
  readonly cluster: string;
  readonly name: string;
}

/** What somebody else does to a namespace, or to an object in it. */
export type OutsideMove = Place &
  (
    | ({ readonly do: "label" } & Partial<MetadataPatch>)
    | { readonly do: "remove" | "terminate" | "fill" | "empty" }
    /** Backs it up with its objects, and restores it in place of whatever is at `to`. */
    | { readonly do: "restore"; readonly to: Place }
    | { readonly do: ObjectAction; readonly object: Sample }
  );

export type ObjectAction = "put-object" | "edit-object" | "remove-object" | "unlabel" | "unmark";

export type Move =
  | InputMove
  | OutsideMove
  | { readonly do: "fault"; readonly cluster?: string; readonly fault: Fault }
  | { readonly do: "rival"; readonly cluster?: string; readonly rival: Rival }
  /** From now on these members reach these clusters, and every other the one of its own name. */
  | { readonly do: "reroute"; readonly routes: Readonly<Record<string, string>> }
  | { readonly do: "heal" | "pause" | "resume" | "crash" | "restart" };

export type Step = Move & {
  /** Without it, the next step comes in the midst of the work that this one set off. */
  readonly thenMs?: number;
  /** Cuts the wait short once a write lands, so that the next step can race its reply. */
  readonly orWrite?: boolean;
};

export interface Settings {
  /** The cluster that the inputs come from. */
  readonly hub?: string;
  readonly owner?: string;
  readonly prune?: boolean;
  readonly maxDeletions?: number;
  readonly autoPropagate?: LifeCycle;
  readonly qps?: number;
  readonly concurrency?: number;
  readonly fleetConcurrency?: number;
}

export interface History {
  readonly seed: number;
  readonly settings: Settings;
  /** The members whose adapters have no `watch`. */
  readonly polled: readonly string[];
  readonly inputs: readonly Input[];
  /** The objects of a second source, if the engine has one. */
  readonly source?: readonly Input[];
  readonly steps: readonly Step[];
}

export const CLUSTERS: readonly string[] = ["c1", "c2", "c3", "c4"];

/** JSON, with a line for each input and step. */
export function formatHistory({ inputs, source, steps, ...head }: History): string {
  const lists = Object.entries({ inputs, source, steps }).flatMap(([field, items]) => {
    const lines = items?.map((item) => `  ${JSON.stringify(item)}`);
    return lines ? `"${field}":[\n${lines.join(",\n")}]` : [];
  });
  return `${[JSON.stringify(head).slice(0, -1), ...lists].join(",\n")}}`;
}
