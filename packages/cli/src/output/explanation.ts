import {
  count,
  describeOrigin,
  describeWait,
  firstNames,
  formatNumber,
  groupBy,
  keyName,
  outcomeOf,
  OUTCOMES,
  shortened,
} from "#core";
import type {
  ClusterExplanation,
  Entry,
  Explanation,
  KeyExplanation,
  ObjectExplanation,
} from "namespread";
import { diagnosticLines } from "./diagnostics.ts";
import { capped, section, type Limits } from "./lists.ts";
import { markOf } from "./marks.ts";
import { styled, type Line } from "./output.ts";

export function* explanationLines(explanation: Explanation, limits: Limits): Iterable<Line> {
  const { namespace, origin, reason, message, clusters, diagnostics } = explanation;
  yield [styled("bold", origin ? describeOrigin(origin) : `Namespace/${namespace}`)];
  yield `  [${reason}] ${message}`;
  yield "";
  yield* section("Policies", policyLines(explanation, limits));
  yield* section("Clusters", clusterLines(explanation, limits));
  const others = diagnostics.filter((diagnostic) => diagnostic.message !== message);
  yield* diagnosticLines(others, limits.items);
  if (others.length > 0) yield "";
  const wanted = formatNumber(clusters.filter((cluster) => cluster.wanted).length);
  yield [
    styled("bold", `${namespace} is wanted on ${wanted} of ${count(clusters.length, "cluster")}.`),
  ];
}

function* policyLines({ policies }: Explanation, limits: Limits): Iterable<Line> {
  for (const group of groupBy(policies, ({ outcome }) => outcome)) {
    const [{ outcome }] = group;
    const style = outcome === "claims" ? "green" : outcome === "no-match" ? "dim" : "yellow";
    yield* capped(group, outcome === "no-match" ? limits.names : limits.items, (policy) => [
      ["  ", styled(style, `[${outcome}]`), ` ${describeOrigin(policy.origin)}`],
      `      ${policy.message}`,
    ]);
  }
}

/** Clusters with the same answer are folded. Each kind of answer is capped by itself. */
function* clusterLines({ clusters, entries }: Explanation, limits: Limits): Iterable<Line> {
  const copies = new Map(entries.map((entry) => [entry.cluster, entry]));
  const kindOf = ({ cluster, wanted, reason }: ClusterExplanation): string =>
    `${wanted} ${reason} ${copies.get(cluster)?.reason}`;
  const answerOf = ({ cluster, message, keys, objects }: ClusterExplanation): string => {
    const copy = copies.get(cluster);
    return JSON.stringify([message, keys, objects, copy?.message, copy?.rollout, copy?.objects]);
  };
  const wantedFirst = clusters.toSorted((a, b) => Number(b.wanted) - Number(a.wanted));
  for (const kind of groupBy(wantedFirst, kindOf)) {
    yield* capped(groupBy(kind, answerOf), limits.items, (alike) => {
      const names = alike.map(({ cluster }) => cluster);
      return answerLines(
        firstNames(names, limits.items),
        alike[0],
        copies.get(alike[0].cluster),
        limits,
      );
    });
  }
}

function* answerLines(
  names: string,
  { wanted, reason, message, keys, objects }: ClusterExplanation,
  copy: Entry | undefined,
  limits: Limits,
): Iterable<Line> {
  yield ["  ", wanted ? styled("green", "wanted") : styled("yellow", "not wanted"), ` on ${names}`];
  yield `      [${reason}] ${message}`;
  if (copy) {
    const outcome = styled(markOf(copy).style, OUTCOMES[outcomeOf(copy)].planned);
    yield ["      ", outcome, ` [${copy.reason}] ${copy.message}`];
  }
  if (copy?.rollout) yield ["      ", styled("yellow", describeWait(copy.rollout))];
  for (const key of keys) {
    yield [`      ${describeKey(key, limits)}`, styled("dim", ` ${describeOrigin(key.origin)}`)];
  }
  yield* objectLines(objects, copy);
}

/** Where each object comes from, and what there is to say of those that are not ready. */
function* objectLines(
  wanted: readonly ObjectExplanation[],
  copy: Entry | undefined,
): Iterable<Line> {
  const states = new Map(copy?.objects?.map((object) => [`${object.kind}/${object.name}`, object]));
  const sources = new Map(wanted.map((object) => [`${object.kind}/${object.name}`, object]));
  for (const id of new Set([...sources.keys(), ...states.keys()])) {
    const [source, state] = [sources.get(id), states.get(id)];
    yield [`      ${id}`, source ? styled("dim", ` ${describeSource(source)}`) : ""];
    if (state && state.status !== "ready") yield `          [${state.reason}] ${state.message}`;
  }
}

function describeSource({ baseline, origin }: ObjectExplanation): string {
  const from = `from ${describeOrigin(origin)}`;
  return origin.kind === "NamespaceBaseline"
    ? from
    : `${from}, included by NamespaceBaseline/${baseline}`;
}

function describeKey(key: KeyExplanation, limits: Limits): string {
  if (key.value !== null)
    return `${keyName(key)}: ${JSON.stringify(shortened(key.value, limits.value))} from`;
  return `${keyName(key)} is ${key.clusterLocal ? "cluster-local, so not copied from" : "removed by"}`;
}
