const FNV_OFFSET = 0x811c9dc5;

/** FNV-1a. Pass an earlier result as `seed` to go on from it. */
export function hash(text: string, seed = FNV_OFFSET): number {
  let state = seed;
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  return state;
}

/** FNV alone keeps texts that differ in their last letter close together. */
export function mix(state: number): number {
  const a = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** A short text that tells whether `text` has changed. It is stored in the marks, so keep it stable. */
export function digest(text: string): string {
  return (hash(text) >>> 0).toString(36);
}

/** The same with twice the bits, for a text where a missed change would matter more. */
export function longDigest(text: string): string {
  return digest(text) + (hash(text, mix(text.length)) >>> 0).toString(36);
}
