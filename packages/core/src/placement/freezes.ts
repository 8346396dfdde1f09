import type { InvalidObject } from "../model.ts";
import { TargetIndex, type Targeting } from "./target-index.ts";
import { compileTarget, type Subject } from "./target.ts";

interface FrozenTarget extends Targeting {
  readonly invalid: InvalidObject;
}

/** Finds the invalid object, if any, that could affect a namespace, a member or a policy's copies. */
export class Freezes {
  readonly all: readonly InvalidObject[];
  readonly targets: readonly FrozenTarget[];
  readonly #index: TargetIndex<FrozenTarget>;

  constructor(all: readonly InvalidObject[]) {
    this.all = all;
    this.targets = all.flatMap((invalid) =>
      invalid.namespaces.map((namespaces) => ({
        invalid,
        namespaces,
        namespaceMismatch: compileTarget(namespaces),
      })),
    );
    this.#index = new TargetIndex(this.targets);
  }

  ofNamespace(namespace: Subject | undefined): InvalidObject | undefined {
    if (!namespace || this.targets.length === 0) return undefined;
    return this.#index.matching(namespace)[0]?.invalid;
  }

  ofMember(name: string): InvalidObject | undefined {
    return this.all.find(({ member }) => member === name);
  }

  ofPolicies(names: readonly string[]): InvalidObject | undefined {
    return this.all.find(({ policy }) => policy !== undefined && names.includes(policy));
  }
}
