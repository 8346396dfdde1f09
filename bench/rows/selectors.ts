/** `place` by each operator of a selector, against `In` selectors that give the same placement. */

import { loadInputs, place, type NamespacePolicyManifest } from "namespread";
import assert from "node:assert/strict";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import {
  inTurns,
  profileOf,
  scaled,
  times,
  variantsOf,
  type Run,
  type Suite,
} from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { namespace, policy } from "../inputs/manifests.ts";
import { memberAt } from "../inputs/workload.ts";

export const suite: Suite = { rows: ["selectors"], module: import.meta.url, measure };

type Selector = NonNullable<NamespacePolicyManifest["spec"]["namespaces"]["selector"]>;
type Requirement = NonNullable<Selector["matchExpressions"]>[number];

interface Case {
  readonly what: string;
  readonly namespaces: number;
  /** The requirements of one team's policy, by operator. */
  readonly operators: Readonly<Record<string, (team: string) => Requirement[]>>;
}

const isIn = (key: string, value: string): Requirement => ({
  key,
  operator: "In",
  values: [value],
});
const notIn = (key: string, value: string): Requirement => ({
  key,
  operator: "NotIn",
  values: [value],
});
const lacks = (key: string): Requirement => ({ key, operator: "DoesNotExist" });

/** A selector that only rules out matches nearly all namespaces, or else nearly none. */
const CASES = {
  one: {
    what: "one policy matches",
    namespaces: 10_000,
    operators: {
      In: (team) => [isIn("team", team)],
      Exists: (team) => [{ key: `teams/${team}`, operator: "Exists" }],
    },
  },
  none: {
    what: "only a fallback matches",
    namespaces: 10_000,
    operators: {
      In: (team) => [isIn("team", team), isIn("tier", "system")],
      NotIn: (team) => [notIn("team", team), notIn("tier", "tenant")],
      DoesNotExist: (team) => [lacks(`teams/${team}`), lacks("tier")],
    },
  },
  all: {
    what: "nearly all match",
    namespaces: 1000,
    operators: {
      In: () => [isIn("tier", "tenant")],
      NotIn: (team) => [notIn("team", team)],
      DoesNotExist: (team) => [lacks(`teams/${team}`)],
    },
  },
} satisfies Record<string, Case>;

type CaseName = keyof typeof CASES;

export async function measure(run: Run): Promise<Figure[]> {
  const figures: Figure[] = [];
  const policies = scaled(run, 2000);
  for (const name of variantsOf(run, Object.keys(CASES) as CaseName[])) {
    const { what, operators } = CASES[name];
    const namespaces = scaled(run, CASES[name].namespaces);
    const where = { module: suite.module, profile: profileOf(run, "selectors", name) };
    const contestants = Object.keys(operators).map(
      (operator) =>
        [operator, () => isolated(where, timePlace, name, operator, policies, namespaces)] as const,
    );
    const { In: baseline, ...others } = await inTurns(run.index, Object.fromEntries(contestants));
    for (const [operator, ours] of Object.entries(others)) {
      figures.push({
        row: "selectors",
        what: `CPU by ${operator}, ${what}`,
        unit: "ms",
        ours,
        baseline: ["In", baseline!],
        target: { of: "ratio", most: 2 },
      });
    }
  }
  return figures;
}

/** The first call of `place` in a process. Each policy has its own priority, so that one claims. */
export async function timePlace(
  name: CaseName,
  operator: string,
  policies: number,
  namespaces: number,
): Promise<number> {
  const { operators }: Case = CASES[name];
  const inputs = loadInputs([
    ...times(12, memberAt),
    policy("fallback"),
    ...times(policies, (index) =>
      policy(`t${index}`, {
        namespaces: { selector: { matchExpressions: operators[operator]!(`t${index}`) } },
        priority: index + 1,
      }),
    ),
    ...times(namespaces, (index) => {
      const team = `t${index % (policies - 1)}`;
      return namespace(`app-${index}`, {
        tier: "tenant",
        team,
        [`teams/${team}`]: "",
        app: `a${index}`,
      });
    }),
  ]);
  const { result, cpuMs } = await profiled(operator, () => timed(() => place(inputs)));
  assert.equal(result.length, namespaces);
  for (const placed of result) {
    const own = `t${Number(placed.namespace.slice("app-".length)) % (policies - 1)}`;
    assert.deepEqual(placed.policies, [
      { one: own, none: "fallback", all: `t${policies - 1}` }[name],
    ]);
  }
  return cpuMs;
}
