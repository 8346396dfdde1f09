/**
 * Keeps a million copies in little memory. The copies of a namespace mostly differ only in the
 * names of their cluster, so each is stored as JSON with those names taken out, and equal texts
 * are shared.
 */

export class PooledText {
  readonly text: string;
  users = 0;

  constructor(text: string) {
    this.text = text;
  }
}

/** JSON never holds these characters unescaped. */
const PLACEHOLDERS = ["\u0001", "\u0002", "\u0003"];

export class TextPool {
  readonly #texts = new Map<string, PooledText>();

  /** `names` are up to three texts that differ between values which are otherwise alike. */
  pack(value: object, names: readonly string[]): PooledText {
    const text = names.reduce(
      (json, name, index) => (name ? json.replaceAll(name, PLACEHOLDERS[index] as string) : json),
      JSON.stringify(value),
    );
    let pooled = this.#texts.get(text);
    if (!pooled) this.#texts.set(text, (pooled = new PooledText(text)));
    pooled.users++;
    return pooled;
  }

  release(pooled: PooledText): void {
    if (--pooled.users === 0) this.#texts.delete(pooled.text);
  }
}

/** Takes the same `names` as `pack` did. */
export function unpack({ text }: PooledText, names: readonly string[]): unknown {
  return JSON.parse(
    names.reduceRight(
      (json, name, index) => json.split(PLACEHOLDERS[index] as string).join(name),
      text,
    ),
  );
}
