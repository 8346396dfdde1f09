import type { Fault, Rival } from "namespread/testkit";
import type { Dice } from "./dice.ts";
import type { InputMove, Move, Place } from "./history.ts";
import {
  BASELINES,
  KEEP_MARKS,
  OVERLAYS,
  OWNER,
  POLICIES,
  type Feature,
  type RandomInputs,
} from "./random-inputs.ts";
import { SOURCE_SECRET } from "./samples.ts";
import { FAULTS, OBJECT_FAULTS, OBJECT_RIVALS, OUTSIDE_LABELS, RIVALS } from "./troubles.ts";

type Maker = () => Move;

/** The kinds of move, each as a function that makes a new one. */
export class RandomMoves {
  /** The inputs that the second source has, if there is one. */
  readonly bySource: readonly string[];
  readonly #dice: Dice;
  readonly #world: RandomInputs;
  readonly #everything: readonly string[];
  /** The inputs that were made invalid, or were given to the source that does not have them. */
  readonly #mistakes: { readonly name: string; readonly bySource: boolean }[] = [];
  /** A member whose cluster another one reaches too. Once it leaves, that is a rename. */
  readonly #duplicated: string[] = [];

  constructor(dice: Dice, world: RandomInputs) {
    this.#dice = dice;
    this.#world = world;
    this.#everything = [...world.namespaces, ...world.clusters, ...world.rules];
    this.bySource = world.features.has("source") ? dice.someOf(this.#everything, 0.5) : [];
  }

  get trouble(): Maker[] {
    const dice = this.#dice;
    return [
      ...Array.from({ length: 3 }, () => this.#fault(FAULTS)),
      this.#rival(RIVALS),
      () => ({ do: "label", ...this.#place(), labels: dice.oneOf(OUTSIDE_LABELS) }),
      () => ({ do: dice.oneOf(["remove", "terminate"]), ...this.#place() }),
      () => ({ do: dice.oneOf(["fill", "fill", "empty"]), ...this.#place() }),
    ];
  }

  get changes(): Maker[] {
    const dice = this.#dice;
    const { namespaces, clusters } = this.#world;
    const everything = this.#everything;
    return [
      this.#edit(namespaces, 0.45),
      this.#edit(["p1", ...POLICIES], 0.25),
      this.#edit(clusters, 0.3),
      this.#edit(OVERLAYS, 0.3),
      () => this.#replace(dice.someOf(everything, 0.1), dice.someOf(everything, 0.2)),
      () =>
        dice.chance(0.6)
          ? this.#replace(dice.someOf(namespaces, 0.85), [])
          : this.#replace([], namespaces),
      () => ({ do: dice.oneOf(["invalidate", "mark-incomplete", "fix", "fix", "fix"]) }),
      () => ({ do: dice.oneOf(["pause", "resume", "resume"]) }),
      () => ({ do: dice.oneOf(["crash", "crash", "restart"]) }),
      () => ({ do: "heal" }),
    ];
  }

  ofFeature(feature: Feature): Maker[] {
    const dice = this.#dice;
    const world = this.#world;
    switch (feature) {
      case "keepMarks":
        return [() => ({ do: "label", ...this.#place(), ...dice.oneOf(KEEP_MARKS) })];
      case "restores":
        return [() => this.#restore(), () => this.#restore()];
      case "routes":
        return [() => this.#reroute(), this.#edit(world.clusters, 0.3)];
      case "source":
        return [
          () => ({ do: dice.oneOf(["mark-incomplete", "fix", "fix"]), bySource: true }),
          () =>
            this.#mistakeOrCorrection((name) => {
              const bySource = !this.bySource.includes(name);
              return { do: "put", input: world.named(name), bySource };
            }),
        ];
      case "invalid": {
        const invalid = (name: string): InputMove & { do: "put" } => {
          return { do: "put", input: world.invalid(name), ...this.#author(name) };
        };
        return [() => this.#mistakeOrCorrection(invalid), () => this.#mistakeOrCorrection(invalid)];
      }
      case "objects":
        return [
          this.#edit(["base1", ...BASELINES], 0.2),
          this.#edit(["base1", ...BASELINES, SOURCE_SECRET.name], 0.15),
          () => this.#touchObject(),
          () => this.#touchObject(),
          ...dice.someOf([this.#fault(OBJECT_FAULTS), this.#rival(OBJECT_RIVALS)], 0.6),
        ];
      case "stages":
        return [
          ...dice.someOf([this.#edit([OWNER], 0.2)], 0.5),
          this.#edit([...world.namespaces, ...OVERLAYS], 0.05),
          this.#edit(world.namespaces, 0),
        ];
      case "expiry":
        return [this.#edit(world.namespaces, 0.1)];
    }
  }

  #edit(names: readonly string[], deletions: number): Maker {
    return () => {
      const name = this.#dice.oneOf(names);
      return this.#dice.chance(deletions)
        ? { do: "delete", name, ...this.#author(name) }
        : { do: "put", input: this.#world.named(name), ...this.#author(name) };
    };
  }

  #replace(drop: readonly string[], add: readonly string[]): Move {
    const author = this.#author(this.#dice.oneOf(this.#everything));
    const own = add.filter((name) => this.#author(name)?.bySource === author?.bySource);
    return { do: "replace", drop, add: own.map((name) => this.#world.named(name)), ...author };
  }

  /** Most mistakes are corrected, or little else would happen in the rest of the history. */
  #mistakeOrCorrection(mistake: (name: string) => InputMove): Move {
    const earlier = this.#dice.chance(0.75) ? this.#mistakes.shift() : undefined;
    if (earlier) {
      const isOwn = earlier.bySource === this.bySource.includes(earlier.name);
      return isOwn ? this.#edit([earlier.name], 0.2)() : { do: "delete", ...earlier };
    }
    const name = this.#dice.oneOf(this.#everything);
    const move = mistake(name);
    this.#mistakes.push({ name, bySource: move.bySource === true });
    return move;
  }

  #restore(): Move {
    const dice = this.#dice;
    const [from, { cluster, name }] = [this.#place(), this.#place()];
    const to = dice.oneOf([{ cluster }, { cluster }, { name }, { name: "debug" }, {}]);
    return { do: "restore", ...from, to: { ...from, ...to } };
  }

  #reroute(): Move {
    const renamed = this.#duplicated.shift();
    if (renamed && this.#dice.chance(0.6)) return this.#edit([renamed], 1)();
    const [a = "", b = ""] = this.#dice.shuffled(this.#world.clusters);
    const [swapped, duplicate, right] = [{ [a]: b, [b]: a }, { [a]: b }, {}];
    const routes = this.#dice.oneOf([swapped, duplicate, right]);
    if (routes === duplicate) this.#duplicated.push(b);
    return { do: "reroute", routes };
  }

  #touchObject(): Move {
    const dice = this.#dice;
    const common = ["put-object", "edit-object", "remove-object"] as const;
    const action = dice.chance(0.85) ? dice.oneOf(common) : dice.oneOf(["unlabel", "unmark"]);
    return { do: action, ...this.#place(), object: dice.oneOf(this.#world.samples) };
  }

  #fault(faults: readonly Fault[]): Maker {
    return () => {
      const fault = { ...this.#dice.oneOf(faults), ...this.#often() };
      return { do: "fault", ...this.#where(), fault };
    };
  }

  #rival(rivals: readonly Rival[]): Maker {
    return () => {
      const rival = { ...this.#dice.oneOf(rivals), ...this.#often() };
      return { do: "rival", ...this.#where(), rival };
    };
  }

  #author(name: string): { bySource: true } | undefined {
    return this.bySource.includes(name) ? { bySource: true } : undefined;
  }

  #place(): Place {
    const { clusters, namespaces } = this.#world;
    return { cluster: this.#dice.oneOf(clusters), name: this.#dice.oneOf(namespaces) };
  }

  #where(): { cluster: string } | undefined {
    return this.#dice.maybe(0.7, { cluster: this.#dice.oneOf(this.#world.clusters) });
  }

  #often(): { probability?: number; times?: number } {
    return this.#dice.oneOf([{}, {}, { probability: 0.3 }, { times: this.#dice.between(1, 3) }]);
  }
}
