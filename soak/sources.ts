import type { InputSink } from "namespread/adapters";
import type { SimulatedFleet } from "namespread/testkit";
import type { Input, InputMove } from "./history.ts";
import { manifestOf } from "./manifests.ts";

/** In one of the host's whole sets, it holds back the whole set. */
const MISTAKE: Input = { kind: "Namespace", name: "Not_A_Name" };

/** The objects of one author: the host program, or a source that is read as a hub is. */
export class Source {
  readonly objects = new Map<string, Input>();
  readonly #fleet: SimulatedFleet;
  readonly #isHost: boolean;
  readonly #hubId: string | undefined;
  #isCutOff = false;
  #sink: InputSink | undefined;
  #committed: readonly Input[] | undefined;

  constructor(
    inputs: readonly Input[],
    fleet: SimulatedFleet,
    { isHost, hub }: { readonly isHost: boolean; readonly hub?: string },
  ) {
    this.#fleet = fleet;
    this.#isHost = isHost;
    this.#hubId = hub && fleet.cluster(hub).clusterId;
    for (const input of inputs) this.#set(input);
  }

  get isComplete(): boolean {
    return !this.#isCutOff && !(this.#isHost && this.objects.has(MISTAKE.name));
  }

  /** Its objects when it was last complete, if it has been so for this engine. */
  get committed(): readonly Input[] | undefined {
    return this.#committed;
  }

  /** Begins to feed a new engine. A source that is cut off says nothing until it is back. */
  connect(sink: InputSink): Promise<void>[] {
    this.#sink = sink;
    this.#committed = undefined;
    return this.#isCutOff && !this.#isHost ? [] : this.make({ do: "replace", drop: [], add: [] });
  }

  /** Returns the engine's answers. */
  make(move: InputMove): Promise<void>[] {
    const answers = this.#make(move).filter((answer) => answer !== undefined);
    if (this.isComplete) this.#committed = [...this.objects.values()];
    return answers;
  }

  #make(move: InputMove): (Promise<void> | undefined)[] {
    const sink = this.#sink;
    const manifest = (input: Input) => manifestOf(input, this.#fleet);
    switch (move.do) {
      case "invalidate":
        return this.#make({ do: "replace", drop: [], add: this.#isHost ? [MISTAKE] : [] });
      case "fix":
        return this.#make({ do: "replace", drop: [MISTAKE.name], add: [] });
      case "mark-incomplete":
        this.#isCutOff = true;
        sink?.markIncomplete(new Error("The source was cut off."));
        return [];
      case "put": {
        const input = this.#set(move.input);
        return [sink?.put(manifest(input))];
      }
      case "delete": {
        const input = this.objects.get(move.name);
        this.objects.delete(move.name);
        return [input && sink?.delete(manifest(input))];
      }
      case "replace": {
        for (const name of move.drop) this.objects.delete(name);
        for (const input of move.add) this.#set(input);
        this.#isCutOff = false;
        // The host's whole sets are all or nothing, so it gives invalid objects to `put`.
        const all = [...this.objects.values()];
        const singly = all.filter(({ invalid }) => invalid && this.#isHost);
        const whole = all.filter((input) => !singly.includes(input));
        return [
          sink?.setInputs(whole.map(manifest), { hubId: this.#hubId }),
          ...singly.map((input) => sink?.put(manifest(input))),
        ];
      }
    }
  }

  #set(given: Input): Input {
    let input = given;
    if (given.kind === "Namespace" && given.expiresIn !== undefined) {
      const { expiresIn, ...namespace } = given;
      const seconds = Math.ceil(this.#fleet.clock.now() / 1000) + expiresIn;
      input = { ...namespace, expiresAt: Math.max(seconds, 1) * 1000 };
    }
    this.objects.set(input.name, input);
    return input;
  }
}
