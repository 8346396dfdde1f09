/** Bounds on the ratio to the baseline, or on our own figure. */
export interface Target {
  readonly of: "ratio" | "figure";
  readonly least?: number;
  readonly most?: number;
}

/** One measurement of one run. Without a target, it is there to explain another. */
export interface Figure {
  readonly row: string;
  /** The same in every run. */
  readonly what: string;
  readonly unit: string;
  readonly ours: number;
  readonly baseline?: readonly [name: string, value: number];
  /** The ratio is the baseline over ours, in place of ours over the baseline. */
  readonly speedUp?: boolean;
  readonly target?: Target;
}

/** A figure as the median of all runs. */
export interface Line extends Figure {
  readonly samples: readonly (readonly [ours: number, baseline?: number])[];
  readonly ratio: number | undefined;
  readonly met: boolean | undefined;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** The least value that this share of all values does not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

export function summarize(figures: readonly Figure[]): Line[] {
  const runs = new Map<string, Figure[]>();
  for (const figure of figures) {
    const key = `${figure.row} ${figure.what}`;
    runs.set(key, [...(runs.get(key) ?? []), figure]);
  }
  const rows = figures.map(({ row }) => row);
  return [...runs.values()].map(lineOf).sort((a, b) => rows.indexOf(a.row) - rows.indexOf(b.row));
}

function lineOf(runs: readonly Figure[]): Line {
  const first = runs[0]!;
  const { target, speedUp } = first;
  const ours = median(runs.map((run) => run.ours));
  const baseline =
    first.baseline && ([first.baseline[0], median(runs.map((run) => run.baseline![1]))] as const);
  const ratio = baseline && (speedUp ? baseline[1] / ours : ours / baseline[1]);
  const judged = target?.of === "ratio" ? ratio! : ours;
  const met =
    target && judged >= (target.least ?? -Infinity) && judged <= (target.most ?? Infinity);
  const samples = runs.map((run) => [run.ours, run.baseline?.[1]] as const);
  return { ...first, ours, baseline, samples, ratio, met };
}
