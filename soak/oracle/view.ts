import type { ObjectId } from "namespread";
import type { Member } from "../history.ts";
import type { State } from "./marks.ts";
import type { ObjectState } from "./objects.ts";
import type { Rules } from "./rules.ts";

/** The fleet at one moment, either as it is or in every way that an engine may believe it to be. */
export interface View {
  readonly rules: Rules;
  readonly now: number;
  /** Every namespace that was ever on any cluster. */
  readonly names: readonly string[];
  /** The cluster that a member reaches, once it has been read. */
  clusterOf(member: Member): { readonly name: string; readonly clusterId: string } | undefined;
  /** It has only just been read, or its connection has changed since. */
  isInDoubt(member: Member): boolean;
  copies(member: Member, name: string): readonly State[];
  objects(member: Member, id: ObjectId): readonly ObjectState[];
}

export const isHub = (view: View, member: Member): boolean =>
  view.rules.settings.hub !== undefined && view.clusterOf(member)?.name === view.rules.settings.hub;
