import type { Ref } from "namespread";

type Version = Pick<Ref, "uid" | "version">;

/** A value for each namespace or object, from some version of it on. */
export class ByVersion<Value> {
  readonly #values = new Map<string, { readonly from: number; readonly value: Value }[]>();

  get({ uid, version }: Version): Value | undefined {
    return this.#values.get(uid)?.findLast(({ from }) => from <= Number(version))?.value;
  }

  set({ uid, version }: Version, value: Value): void {
    this.#values.set(uid, [...(this.#values.get(uid) ?? []), { from: Number(version), value }]);
  }

  /** A restored namespace or object begins where its backup was. */
  inherit(original: Version, restored: Version): void {
    const value = this.get(original);
    if (value !== undefined) this.set(restored, value);
  }
}
