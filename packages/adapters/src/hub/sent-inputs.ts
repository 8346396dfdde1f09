import { addTo } from "#core";
import type { InputSink } from "../engine/source.ts";
import { differences, keyOf, type HubObject, type ObjectChange, type Objects } from "./objects.ts";

/** The hub's objects as the sink has them or, while the inputs are incomplete, as it will get them. */
export class SentInputs {
  /** With the members' Secrets. */
  rules: Objects = new Map();
  isComplete = false;
  readonly #sink: InputSink;
  readonly #isTerminating: (namespace: string) => boolean;
  /** By name. */
  readonly #namespaces = new Map<string, HubObject>();
  /** A Secret can be both here and among the rules. The sink then has the one of the rules. */
  readonly #included = new Map<string, HubObject>();
  /** By terminating namespace, the included objects that its deletion has taken. */
  readonly #deletedWith = new Map<string, HubObject[]>();

  constructor(sink: InputSink, isTerminating: (namespace: string) => boolean) {
    this.#sink = sink;
    this.#isTerminating = isTerminating;
  }

  namespace(name: string): HubObject | undefined {
    return this.#namespaces.get(name);
  }

  updateNamespace(change: ObjectChange): void {
    const { name, uid } = change.object.metadata;
    const hasEnded = change.deleted || this.#namespaces.get(name)?.metadata.uid !== uid;
    if (change.deleted) this.#namespaces.delete(name);
    else this.#namespaces.set(name, change.object);
    this.#send(change);
    if (!hasEnded) return;
    for (const object of this.#deletedWith.get(name) ?? []) {
      if (this.#included.get(keyOf(object)) === object)
        this.#setIncluded({ object, deleted: true });
    }
    this.#deletedWith.delete(name);
  }

  replaceRules(rules: Objects): void {
    const changes = [...differences(this.rules, rules)];
    this.rules = rules;
    for (const change of changes) {
      const included = change.deleted && this.#included.get(keyOf(change.object));
      this.#send(included ? { object: included, deleted: false } : change);
    }
  }

  /**
   * A terminating namespace stays declared while Kubernetes empties it, and its copies must not lose
   * their quotas and network policies meanwhile. Only access is taken away at once.
   */
  updateIncluded(change: ObjectChange): void {
    const { kind, metadata } = change.object;
    const { namespace = "" } = metadata;
    const sent = this.#included.get(keyOf(change.object));
    if (change.deleted && sent && kind !== "RoleBinding" && this.#isTerminating(namespace)) {
      addTo(this.#deletedWith, namespace, sent);
    } else this.#setIncluded(change);
  }

  replaceIncluded(objects: Objects): void {
    for (const change of differences(this.#included, objects)) this.updateIncluded(change);
  }

  /** Sends everything, unless the sink is up to date. */
  markComplete(hubId: string | undefined): void {
    if (this.isComplete) return;
    this.isComplete = true;
    const objects = new Map([...this.#included, ...this.rules]);
    void this.#sink.setInputs([...this.#namespaces.values(), ...objects.values()], { hubId });
  }

  markIncomplete(cause: Error): void {
    this.isComplete = false;
    this.#sink.markIncomplete(cause);
  }

  #setIncluded(change: ObjectChange): void {
    const key = keyOf(change.object);
    if (change.deleted) this.#included.delete(key);
    else this.#included.set(key, change.object);
    if (!this.rules.has(key)) this.#send(change);
  }

  #send({ object, deleted }: ObjectChange): void {
    if (this.isComplete) void (deleted ? this.#sink.delete(object) : this.#sink.put(object));
  }
}
