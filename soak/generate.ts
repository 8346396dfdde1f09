import { Dice } from "./dice.ts";
import type { History, Move, Settings, Step } from "./history.ts";
import { BASELINES, OVERLAYS, OWNER, RandomInputs, type Feature } from "./random-inputs.ts";
import { RandomMoves } from "./random-moves.ts";
import { SOURCE_SECRET } from "./samples.ts";
import { WEATHER } from "./troubles.ts";

const WAITS = [undefined, undefined, 0, 20, 300, 300, 1500, 1500, 6000, 20_000, 70_000];

/** The history of one seed. Each uses only some kinds of move, and so goes deeper into them. */
export function generate(seed: number, without: readonly Feature[] = []): History {
  const dice = new Dice(seed);
  const world = new RandomInputs(dice, without);
  const { namespaces, clusters, features, rules } = world;
  const moves = new RandomMoves(dice, world);
  const { trouble, changes } = moves;
  const chosen = [
    ...dice.someOf([...trouble, ...changes], 0.55),
    ...changes.slice(0, 2),
    ...[...features].flatMap((feature) => moves.ofFeature(feature)),
  ];
  const stepOf = (move: () => Move): Step => {
    const thenMs = dice.oneOf(WAITS);
    if (thenMs === undefined) return move();
    return { ...move(), thenMs, ...dice.maybe(0.4, { orWrite: true }) };
  };
  const declared = [
    ...dice.someOf([...clusters, ...namespaces, "p1", "base1", SOURCE_SECRET.name, OWNER], 0.9),
    ...dice.someOf(["p2", ...OVERLAYS, ...BASELINES.slice(1)], 0.3),
  ]
    .filter((name) => [...clusters, ...namespaces, ...rules].includes(name))
    .map((name) => world.named(name));
  const inSource = declared.filter(({ name }) => moves.bySource.includes(name));
  return {
    seed,
    settings: settingsOf(dice, world),
    polled: dice.someOf(clusters, 0.15),
    // A few objects are in both sources, and equal there.
    inputs: declared.filter((input) => !inSource.includes(input) || dice.chance(0.1)),
    ...(features.has("source") && { source: inSource }),
    steps: [
      // Before the engine's first read.
      ...dice.someOf(WEATHER, dice.oneOf([0, 0.6])).map((fault): Step => ({ do: "fault", fault })),
      ...Array.from({ length: dice.between(0, 4) }, () => dice.oneOf(trouble)()),
      stepOf(() => ({ do: "restart" })),
      ...Array.from({ length: dice.between(5, 50) }, () => stepOf(dice.oneOf(chosen))),
    ],
  };
}

function settingsOf(dice: Dice, world: RandomInputs): Settings {
  return {
    ...dice.maybe(0.1, { hub: "c2" }),
    // Without an owner, the engine would take that of the settings.
    ...dice.maybe(world.features.has("stages") ? 1 : 0.95, { owner: OWNER }),
    ...dice.maybe(0.8, { prune: true }),
    ...dice.maybe(0.25, { maxDeletions: dice.oneOf([1, 2, 20]) }),
    ...dice.maybe(0.35, { autoPropagate: world.lifeCycle() }),
    ...dice.maybe(0.4, { qps: dice.oneOf([0, 1, 3, 50]) }),
    ...dice.maybe(0.4, { concurrency: dice.between(1, 3) }),
    ...dice.maybe(0.3, { fleetConcurrency: dice.between(1, 6) }),
  };
}
