import type { ObjectId } from "namespread";
import type { Member } from "../history.ts";
import { copyMarkIn, isClone, ourMarks, stateMarkIn, type State } from "../oracle/marks.ts";
import { unreadIn, type Unread } from "../oracle/members.ts";
import type { ObjectState } from "../oracle/objects.ts";
import { combinations, placements, type Evidence, type Placement } from "../oracle/placement.ts";
import { mayBeFrozen, type Rules } from "../oracle/rules.ts";
import type { View } from "../oracle/view.ts";
import type { Scene } from "./scene.ts";

/** All that placement asks of one copy. */
interface CopyFacts {
  readonly ours: boolean;
  readonly recordsPolicy: boolean;
  readonly isAutoPropagated: boolean;
}

/** The fleet as it really is, at one moment. Make a new one for each check. */
export class FleetView implements View {
  readonly scene: Scene;
  readonly rules: Rules;
  readonly now: number;
  readonly names: readonly string[];
  #unread: Unread | undefined;
  readonly #placements = new Map<string, Placement[]>();

  constructor(scene: Scene, rules = scene.rules) {
    this.scene = scene;
    this.rules = rules;
    this.now = scene.truth.fleet.clock.now();
    this.names = [...scene.truth.names];
  }

  get unread(): Unread {
    return (this.#unread ??= unreadIn(this));
  }

  clusterOf({ name }: Member): ReturnType<View["clusterOf"]> {
    return this.scene.truth.fleet.cluster(this.scene.routeOf(name));
  }

  isInDoubt(_member: Member): boolean {
    return false;
  }

  copies(member: Member, name: string): readonly State[] {
    return [this.scene.truth.now(this.scene.routeOf(member.name), name)];
  }

  objects(member: Member, id: ObjectId): readonly ObjectState[] {
    return [this.scene.truth.now(this.scene.routeOf(member.name), id)];
  }

  mayBeFrozen(name: string, rules = this.rules): boolean {
    const { members, invalid } = rules;
    if (invalid.length === 0) return false;
    const copies = members.flatMap((member) => this.copies(member, name));
    const recorded = copies.flatMap((state) => stateMarkIn(state)?.policies ?? []);
    return mayBeFrozen(rules, name, recorded);
  }

  /** The placements that follow from any mix of what each member may hold. */
  placements(name: string): Placement[] {
    const found =
      this.#placements.get(name) ??
      distinct(this.#evidence(name)).flatMap((evidence) => placements(this.rules, name, evidence));
    this.#placements.set(name, found);
    return found;
  }

  protected factsOn(member: Member, name: string): CopyFacts[] {
    const states = this.copies(member, name);
    const isUnread = this.unread.possibly.has(member.name);
    return (isUnread ? [undefined, ...states] : states).flatMap((state) => {
      const policies = stateMarkIn(state)?.policies;
      const ours = ourMarks(this.rules, state) !== undefined;
      // A clone of another namespace says nothing about this one.
      const isAutoPropagated = policies?.length === 0 && copyMarkIn(state)?.name === name;
      const facts = { ours, recordsPolicy: Boolean(policies?.length), isAutoPropagated };
      // The design does not say whether another owner's copy or a restored one is evidence.
      const isOriginal = state && ours && !isClone(state, this.clusterOf(member)?.clusterId);
      return isOriginal ? facts : [facts, { ...facts, isAutoPropagated: false }];
    });
  }

  #evidence(name: string): Evidence[] {
    const { members } = this.rules;
    const { surely, possibly } = this.unread;
    const unreadSets = combinations(
      [...possibly].map((it) => (surely.has(it) ? [[it]] : [[], [it]])),
    );
    const claim = this.scene.claims.get(name);
    const remembers = claim === "may" ? [false, true] : [claim === "must"];
    const mixes = combinations(members.map((member) => distinct(this.factsOn(member, name))));
    return mixes.flatMap((facts) =>
      unreadSets.flatMap((unread) =>
        remembers.map((remembered) => ({
          holders: members.filter((_, index) => facts[index]?.ours).map((member) => member.name),
          unread: unread.flat(),
          wasClaimed: remembered || facts.some(({ recordsPolicy }) => recordsPolicy),
          isAutoPropagated: facts.some(({ isAutoPropagated }) => isAutoPropagated),
        })),
      ),
    );
  }
}

/** The fleet in every state that the engine may still believe in. */
export class Beliefs extends FleetView {
  override clusterOf({ name }: Member): ReturnType<View["clusterOf"]> {
    const { cluster, readAt } = this.scene.knowledgeOf(name);
    return readAt === undefined ? undefined : this.scene.truth.fleet.cluster(cluster);
  }

  override isInDoubt({ name }: Member): boolean {
    return this.scene.knowledgeOf(name).mayBeUnread || this.scene.reconnecting.has(name);
  }

  override copies(member: Member, name: string): readonly State[] {
    return this.scene.knowledgeOf(member.name).copies(name);
  }

  override objects(member: Member, id: ObjectId): readonly ObjectState[] {
    return this.scene.knowledgeOf(member.name).objects(id);
  }

  /** A copy that it may just have placed counts as held, or a pick could place one too many. */
  protected override factsOn(member: Member, name: string): CopyFacts[] {
    const seen = super.factsOn(member, name);
    const placed = seen.map((facts) => ({ ...facts, ours: true }));
    const until = this.scene.knowledgeOf(member.name).placingUntil.get(name) ?? -Infinity;
    if (until < this.now) return seen;
    const isSure = until === Infinity && !this.unread.possibly.has(member.name);
    return isSure ? placed : [...seen, ...placed];
  }
}

function distinct<Item>(items: readonly Item[]): Item[] {
  if (items.length < 2) return [...items];
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
