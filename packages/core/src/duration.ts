const UNITS = Object.entries({ d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 });

/** Whole numbers with units, largest first: `90s`, `1h30m`, `7d`. Zero needs no unit. */
export const DURATION_PATTERN =
  /^(?:0|(?:(\d{1,5})d)?(?:(\d{1,6})h)?(?:(\d{1,8})m)?(?:(\d{1,9})s)?(?:(\d{1,12})ms)?)$/;

/** The milliseconds in a duration such as `1h30m`, or undefined if the text is not one. */
export function parseDuration(text: string): number | undefined {
  const match = text === "" ? null : DURATION_PATTERN.exec(text);
  if (!match) return undefined;
  return UNITS.reduce((sum, [, ms], i) => sum + Number(match[i + 1] ?? 0) * ms, 0);
}

/** Milliseconds as a duration, such as `1h30m`. */
export function formatDuration(ms: number): string {
  let text = "";
  let rest = Math.ceil(ms);
  for (const [unit, size] of UNITS) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || "0s";
}
