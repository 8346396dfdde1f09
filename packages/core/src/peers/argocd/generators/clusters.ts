import * as z from "zod/mini";
import { labelSelector } from "../../../manifests/fields.ts";
import { memoize, memoizePair } from "../../../memoize.ts";
import { parseAt, within, type Budget } from "../../expansion.ts";
import { anyTextMap } from "../../reading.ts";
import type { ListedCluster } from "../cluster-list.ts";
import { normalize } from "../template/functions.ts";
import { ofStrings, type Parameters } from "../template/values.ts";
import { flatten, withValues, type Generate } from "./scope.ts";

const clustersSchema = z.strictObject({
  selector: z.nullish(labelSelector),
  values: z.nullish(anyTextMap),
  flatList: z.nullish(z.boolean()),
  template: z.optional(z.unknown()),
});

// Many sets select the same cluster, which may have a hundred labels and annotations.
const nested = memoize(parametersOf);
const flat = memoizePair((cluster: ListedCluster, budget: Budget) =>
  flatten(nested(cluster), budget),
);

export const generateClusters: Generate = (generator, path, scope) => {
  const { selector, values, flatList } = parseAt(clustersSchema, generator, path);
  const clusters = within(path, () => scope.selectClusters(selector ?? {})).map((cluster) =>
    withValues(
      scope.renderer.isGo ? nested(cluster) : flat(cluster, scope.budget),
      values,
      path,
      scope,
    ),
  );
  return flatList ? [{ clusters }] : clusters;
};

function parametersOf({ name, server, project, metadata }: ListedCluster): Parameters {
  const own = { name, nameNormalized: normalize(name), server, project };
  if (!metadata) return own;
  const maps = Object.entries({ labels: metadata.labels, annotations: metadata.annotations })
    .filter(([, map]) => Object.keys(map).length > 0)
    .map(([field, map]) => [field, ofStrings({ ...map })]);
  return { ...own, metadata: Object.fromEntries(maps) };
}
