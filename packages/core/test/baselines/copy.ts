/** One copy on a cluster that stores what it is sent, for tests of the decision. */

import { loadInputs, type ObservedObject } from "namespread";
import {
  CompiledBaseline,
  decideObjects,
  desiredObjects,
  type DesiredObject,
  type ObjectSituation,
  type ObjectStep,
  type ObjectWrite,
} from "#core";
import { member, namespace } from "../builders.ts";
import { baseline } from "./samples.ts";

/** The desired objects of each namespace on each member, from these manifests. */
export function compile(...manifests: object[]) {
  const inputs = loadInputs(manifests);
  const roster = new Map(inputs.members.map((it) => [it.name, it]));
  const baselines = inputs.baselines.map((it) => new CompiledBaseline(it, roster));
  return (name = "shop", cluster = "eu") =>
    desiredObjects(
      baselines,
      inputs.namespaces.find((it) => it.name === name)!,
      roster.get(cluster)!,
    );
}

export const desire = (...objects: object[]) =>
  compile(namespace("shop"), member("eu"), baseline("base", { objects }))() as DesiredObject[];

export const situation = (given: Partial<ObjectSituation>): ObjectSituation => ({
  namespace: "shop",
  copyUid: "copy-1",
  desired: [],
  observed: [],
  adoption: "Never",
  additive: false,
  inputsComplete: true,
  prune: false,
  budgetHold: undefined,
  changeHeld: false,
  failures: () => undefined,
  ...given,
});

export const nextWrite = (steps: readonly ObjectStep[]) =>
  steps.find((step) => step.write && !step.deferred)?.write;

export const summary = (steps: readonly ObjectStep[]) =>
  steps.map(
    (it) => `${it.kind}/${it.name} ${it.action} ${it.reason}${it.deferred ? " later" : ""}`,
  );

function mergePatch(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const merged = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = mergePatch(merged[key], value);
  }
  return merged;
}

export class Copy {
  readonly objects = new Map<string, ObservedObject>();
  #version = 0;

  static with(...objects: object[]): Copy {
    const copy = new Copy();
    copy.converge({ desired: desire(...objects) });
    return copy;
  }

  get(id: string): ObservedObject {
    return this.objects.get(id)!;
  }

  /** Creates or changes an object, as any writer might. */
  edit(id: string, patch: object): void {
    const [kind, name] = id.split("/");
    const version = String(++this.#version);
    const blank = {
      kind,
      namespace: "shop",
      name,
      uid: version,
      labels: {},
      annotations: {},
      body: {},
    };
    this.objects.set(id, { ...mergePatch(this.objects.get(id) ?? blank, patch), version });
  }

  decide(given: Partial<ObjectSituation>): ObjectStep[] {
    return decideObjects(situation({ observed: [...this.objects.values()], ...given }));
  }

  /** Sends writes until none is left, and returns them. */
  converge(given: Partial<ObjectSituation>, beforeWrite?: (write: ObjectWrite) => void): string[] {
    const sent: string[] = [];
    for (let write; (write = nextWrite(this.decide(given)));) {
      if (sent.length > 100) throw new Error(`It never settles: ${sent.slice(-3).join(", ")}`);
      beforeWrite?.(write);
      const { kind, name } = write.type === "create-object" ? write.object : write.seen;
      const id = `${kind}/${name}`;
      if (write.type === "create-object") this.edit(id, write.object);
      else if (write.type === "patch-object") this.edit(id, write.patch);
      else this.objects.delete(id);
      sent.push(`${write.type.replace("-object", "")} ${id}`);
    }
    return sent;
  }
}
