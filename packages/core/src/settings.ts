import { InputError, type Diagnostic } from "./diagnostics.ts";
import { parseDuration } from "./duration.ts";
import { platformReservation } from "./kubernetes/reserved.ts";
import { labelValueProblem } from "./kubernetes/syntax.ts";
import { rolloutSchema } from "./manifests/native/schemas.ts";
import { toError } from "./manifests/problem.ts";
import { validate } from "./manifests/validate.ts";
import { CAUTION } from "./lifecycle/terms.ts";
import {
  DEFAULT_LIFE_CYCLE,
  type AutoPropagation,
  type LifeCycle,
  type Rollout,
  type Target,
  type SharedSettings,
} from "./model.ts";
import { checkShape, type ShapeOf } from "./option-shape.ts";
import { anyGlob, globProblem, namespaceGlobProblem, type NameMatcher } from "./placement/glob.ts";

export const DEFAULT_OWNER = "default";

/** What holds for a whole run, beside the inputs. */
export interface Settings extends SharedSettings {
  /** Names this set of inputs on the namespaces that it writes. Default: `default`. */
  readonly owner?: string;
  /** Globs that narrow what is acted on. Placement is still computed from everything. */
  readonly only?: {
    readonly namespaces?: readonly string[];
    readonly clusters?: readonly string[];
  };
}

export const SETTINGS_SHAPE: ShapeOf<Settings> = {
  owner: ["string"],
  autoPropagate: [
    "boolean",
    {
      creation: ["string"],
      adoption: ["string"],
      deletion: ["string"],
      gracePeriod: ["string"],
      paused: ["boolean"],
    },
  ],
  exclude: ["list"],
  prune: ["boolean"],
  maxDeletions: ["number"],
  ignoreContents: ["list"],
  rollout: ["object"],
  only: [{ namespaces: ["list"], clusters: ["list"] }],
};

export interface IgnoredContent {
  readonly kind: string;
  readonly group: string;
  readonly name: NameMatcher;
}

export interface Stage {
  readonly name: string;
  readonly clusters: Target;
  readonly waitMs: number;
  readonly paused: boolean;
}

/** Settings that were checked, with their defaults filled in and their globs compiled. */
export interface Config {
  readonly owner: string;
  readonly autoPropagate: LifeCycle | undefined;
  readonly prune: boolean;
  readonly maxDeletions: number | undefined;
  readonly ignoreContents: readonly IgnoredContent[];
  readonly stages: readonly Stage[];
  readonly holdsOnWarning: boolean;
  readonly namespaceGlobs: readonly string[];
  readonly actsOnNamespace: NameMatcher;
  readonly actsOnCluster: NameMatcher;
  /** The built-in or excluded name or glob that reserves a namespace, if any. */
  readonly reservation: (namespace: string) => string | undefined;
}

type Check = (field: string, value: unknown, problem: string | undefined) => void;

const CONTENT_PATTERN = /^([A-Z]\w*)(?:\.([a-z0-9.-]+))?(?:\/(.+))?$/;

/** Runs `read`, and throws one `InputError` for all the problems that it reports. */
export function checked<Result>(read: (check: Check) => Result): Result {
  const errors: Diagnostic[] = [];
  const result = read((field, value, problem) => {
    if (problem === undefined) return;
    const message = `${JSON.stringify(value)} ${problem}.`;
    errors.push({ severity: "error", code: "invalid-setting", field, message });
  });
  if (errors.length > 0) throw new InputError(errors);
  return result;
}

export function ownerProblem(owner: string): string | undefined {
  return owner === "" ? "must not be empty" : labelValueProblem(owner)?.replace("empty or ", "");
}

export function configure(settings: Settings = {}): Config {
  checkShape(settings, SETTINGS_SHAPE, "ignore");
  const { owner = DEFAULT_OWNER, autoPropagate, maxDeletions, only = {} } = settings;
  return checked((check) => {
    check("owner", owner, ownerProblem(owner));
    if (maxDeletions !== undefined && !(Number.isInteger(maxDeletions) && maxDeletions >= 0)) {
      check("maxDeletions", maxDeletions, "must be a whole number, 0 or more");
    }
    const exclusions = (settings.exclude ?? []).map((glob) => ({
      glob,
      matches: checkedGlobs(check, "exclude", [glob], namespaceGlobProblem),
    }));
    return {
      owner,
      autoPropagate: autoPropagate
        ? autoLifeCycle(check, autoPropagate === true ? {} : autoPropagate)
        : undefined,
      prune: settings.prune === true,
      maxDeletions,
      ignoreContents: (settings.ignoreContents ?? []).map((text) => ignoredContent(check, text)),
      ...(settings.rollout ? rolloutOf(settings.rollout) : { stages: [], holdsOnWarning: false }),
      namespaceGlobs: only.namespaces ?? [],
      actsOnNamespace: checkedGlobs(
        check,
        "only.namespaces",
        only.namespaces,
        namespaceGlobProblem,
      ),
      actsOnCluster: checkedGlobs(check, "only.clusters", only.clusters),
      reservation: (namespace) =>
        platformReservation(namespace) ??
        exclusions.find(({ matches }) => matches(namespace))?.glob,
    };
  });
}

/** Without globs, everything matches. */
export function checkedGlobs(
  check: Check,
  field: string,
  globs: readonly string[] | undefined,
  problemOf = globProblem,
): NameMatcher {
  if (globs === undefined) return () => true;
  for (const glob of globs) check(field, glob, problemOf(glob));
  return anyGlob(globs.filter((glob) => problemOf(glob) === undefined));
}

function autoLifeCycle(check: Check, given: AutoPropagation): LifeCycle {
  const mode = <Field extends keyof typeof CAUTION>(field: Field): LifeCycle[Field] => {
    const value = (given[field] ?? DEFAULT_LIFE_CYCLE[field]) as LifeCycle[Field];
    const allowed: readonly string[] = CAUTION[field];
    if (!allowed.includes(value)) {
      check(`autoPropagate.${field}`, value, `must be one of ${allowed.join(", ")}`);
    }
    return value;
  };
  const { gracePeriod } = given;
  const gracePeriodMs =
    gracePeriod === undefined ? DEFAULT_LIFE_CYCLE.gracePeriodMs : parseDuration(gracePeriod);
  if (gracePeriodMs === undefined) {
    check("autoPropagate.gracePeriod", gracePeriod, "must be a duration, such as 90s or 1h30m");
  }
  return {
    creation: mode("creation"),
    adoption: mode("adoption"),
    deletion: mode("deletion"),
    gracePeriodMs: gracePeriodMs ?? 0,
    paused: given.paused ?? false,
  };
}

/** The option is checked by the schema of `OwnerSettings`, so that the two take the same. */
function rolloutOf(given: Rollout): Pick<Config, "stages" | "holdsOnWarning"> {
  const { value, problems } = validate(rolloutSchema, given, ({ stages = [], onWarning }) => ({
    stages: stages.map(({ name, clusters, wait = "0", paused = false }) => ({
      name,
      clusters,
      waitMs: parseDuration(wait) ?? 0,
      paused,
    })),
    holdsOnWarning: onWarning === "Hold",
  }));
  if (value) return value;
  throw new InputError(
    problems.map(({ path, message }) =>
      toError({ code: "invalid-setting", path: ["rollout", ...path], message }, {}),
    ),
  );
}

function ignoredContent(check: Check, text: string): IgnoredContent {
  const [, kind = "", group = "", name = "*"] = CONTENT_PATTERN.exec(text) ?? [];
  if (kind === "") {
    const example = "ConfigMap/ca-bundle or NetworkPolicy.networking.k8s.io/default-*";
    check("ignoreContents", text, `must be Kind[.group][/name], such as ${example}`);
  }
  return { kind, group, name: checkedGlobs(check, "ignoreContents", [name]) };
}
