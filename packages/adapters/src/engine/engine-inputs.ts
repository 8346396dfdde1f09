import { AsyncResource } from "node:async_hooks";
import { isDeepStrictEqual } from "node:util";
import {
  allMembers,
  configure,
  namespaceNameProblem,
  ownerOf,
  Placer,
  resolveSettings,
  type Config,
  type Operation,
  type Rules,
} from "#core";
import {
  loadInputs,
  type InputChange,
  type InputObject,
  type Inputs,
  type Member,
  type Settings,
  type UntypedObject,
} from "namespread";
import { neededMembers } from "../fleet/commands.ts";
import type { Reconciler } from "../reconcile/reconciler.ts";
import { Advisor } from "./advisor.ts";
import type { EventPublisher } from "./events.ts";
import { InputFeed } from "./input-feed.ts";

/** Takes an engine's inputs from its feed to its reconciler, with the settings that they hold. */
export class EngineInputs {
  readonly feed: InputFeed;
  readonly #given: Settings;
  readonly #reconciler: Reconciler;
  readonly #events: EventPublisher;
  /** What arrived before `start`. */
  readonly #early: (() => void)[] = [];
  /** The namespaces that `undeclare` is taking out. */
  readonly #leaving = new Map<string, Operation>();
  /** Whoever changes the inputs, what follows runs in the context in which the engine was made. */
  readonly #context = new AsyncResource("namespread");
  #named: readonly Member[] | undefined;
  /** The owner is that of the first inputs, for as long as the engine runs. */
  #current: { rules: Rules; hubId?: string; settings: Settings; config: Config } | undefined;
  /** The message of the last `inputs` event; empty for complete inputs. */
  #published: string | undefined;

  constructor(given: Settings, reconciler: Reconciler, events: EventPublisher) {
    const advisor = new Advisor(events.logger, given);
    this.#given = given;
    this.#reconciler = reconciler;
    this.#events = events;
    this.feed = new InputFeed({
      accept: (change, hubId) => this.#whenStarted(() => this.#accept(change, hubId)),
      review: (inputs) =>
        this.#whenStarted(() => advisor.review(this.#withNotices(inputs), reconciler.state)),
      refuse: () => this.#context.runInAsyncScope(() => this.#updateCompleteness()),
    });
  }

  /** The reconciler has complete inputs, and they are the latest. */
  get areCurrent(): boolean {
    return this.#current !== undefined && !this.feed.error && !this.feed.isPending;
  }

  /** `named` are the members that the options name. */
  start(named: readonly Member[]): void {
    this.#named = named;
    for (const apply of this.#early.splice(0)) this.#whenStarted(apply);
  }

  /** A Namespace with an invalid name is no edit of any other, so it is refused and not set aside. */
  put(object: InputObject): Promise<void> {
    const { apiVersion, kind, metadata } = (object ?? {}) as UntypedObject;
    const isMisnamed =
      apiVersion === "v1" && kind === "Namespace" && namespaceNameProblem(String(metadata?.name));
    if (!isMisnamed) return this.feed.put(object);
    const refusal = Promise.resolve().then(() => void loadInputs([object]));
    // Like the feed's promises, it is safe to ignore.
    refusal.catch(() => {});
    return refusal;
  }

  /** Takes a namespace out of the host's objects. `removal` follows at once, so no prune begins. */
  async undeclare(name: string, removal: Operation): Promise<void> {
    this.#leaving.set(name, removal);
    try {
      await this.feed.delete({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
    } finally {
      this.#leaving.delete(name);
    }
  }

  #whenStarted(apply: () => void): void {
    if (this.#named) this.#context.runInAsyncScope(apply);
    else this.#early.push(apply);
  }

  #accept(
    { rules = this.#current?.rules, namespaces }: InputChange,
    hubId: string | undefined,
  ): void {
    const { state } = this.#reconciler;
    if (rules && (rules !== this.#current?.rules || hubId !== this.#current.hubId))
      this.#setRules(rules, hubId);
    for (const [name, declared] of namespaces) {
      const removal = this.#leaving.get(name);
      if (declared) state.scope.removals.delete(name);
      else if (removal && !this.feed.error) state.scope.removals.set(name, removal);
      this.#events.noteChange(name);
    }
    state.declare(namespaces);
    this.#updateCompleteness();
  }

  #setRules(rules: Rules, hubId: string | undefined): void {
    const before = this.#current;
    const owner = before?.config.owner ?? ownerOf({ ...rules, hubId }, this.#given.owner);
    const { settings } = resolveSettings({ ...rules, hubId }, { ...this.#given, owner });
    const config =
      before && isDeepStrictEqual(settings, before.settings) ? before.config : configure(settings);
    this.#current = { rules, hubId, settings, config };
    const members = allMembers(rules, this.#named ?? []);
    const placer = new Placer({ ...rules, members }, config, this.#reconciler.state.placer);
    this.#reconciler.setRules(placer, hubId, neededMembers(placer));
  }

  #withNotices(inputs: Inputs): Inputs {
    const { diagnostics } = resolveSettings(inputs, {
      ...this.#given,
      owner: this.#current?.config.owner,
    });
    return { ...inputs, diagnostics: [...inputs.diagnostics, ...diagnostics] };
  }

  #updateCompleteness(): void {
    const { error, hasEmptySource } = this.feed;
    this.#reconciler.state.setInputsComplete(!error && !hasEmptySource);
    this.#reconciler.changed();
    const message = error?.message ?? "";
    if (message === this.#published) return;
    this.#published = message;
    this.#events.inputs(error);
  }
}
