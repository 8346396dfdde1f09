/** RFC 3339, which also allows a space or a lower-case letter between date and time. */
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/i;

const EXAMPLE = "2030-01-31T18:00:00Z";

/** In milliseconds since the epoch; undefined for anything but an RFC 3339 time. */
export function parseTime(text: string): number | undefined {
  const [, date, time, fraction = "", zone] = TIME.exec(text) ?? [];
  if (!zone) return undefined;
  // Date.parse would take 30 February for a day in March, and 24:00 for the next day.
  const wallClock = new Date(`${date}T${time}Z`).toJSON() as string | null;
  if (!wallClock?.startsWith(`${date}T${time}`)) return undefined;
  const ms = Date.parse(`${date}T${time}${fraction}${zone.toUpperCase()}`);
  return Number.isNaN(ms) ? undefined : ms;
}

export function timeProblem(text: string): string | undefined {
  if (parseTime(text) !== undefined) return undefined;
  const [, date, time = "18:00:00", , zone] = TIME.exec(text) ?? [];
  const completed = `${date}T${time}Z`;
  if (zone || parseTime(completed) === undefined) {
    return `must be an RFC 3339 time, such as ${EXAMPLE}`;
  }
  return `needs a time of day and a zone, such as ${completed}`;
}
