import * as z from "zod/mini";
import type { Format } from "../../manifests/format.ts";
import type { Target } from "../../model.ts";
import { memberSource, toMember, UNLISTED, type MemberSource } from "../inventory.ts";
import { metadata, reader, reportWarnings, type Noted } from "../reading.ts";
import { readOverride, type Override } from "./override.ts";
import { readPlacement, type Placement } from "./placement.ts";
import { byNamespace, checkSkew, toOverlay, toPolicies, type Named } from "./rules.ts";
import { concernsNamespaces } from "./selectors.ts";

interface KubeFleet {
  readonly member?: MemberSource;
  readonly placement?: Placement;
  readonly override?: Override;
}

/** The hub puts it on every member, but files leave it out. */
const MEMBER_NAME = "kubernetes-fleet.io/member-name";

const LISTED: Target = {
  fields: [{ key: "inventory", operator: "In", values: ["KubeFleet"] }],
  otherwise: "it is no MemberCluster of KubeFleet's",
};

const taint = z.object({
  key: z.string(),
  value: z.nullish(z.string()),
  effect: z.enum(["NoSchedule"]),
});

const readMember = reader(
  z.object({ metadata, spec: z.nullish(z.object({ taints: z.nullish(z.array(taint)) })) }),
  ({ metadata: meta, spec }): KubeFleet => ({
    member: memberSource("KubeFleet", meta, {
      labels: { ...meta.labels, [MEMBER_NAME]: meta.name },
      taints: (spec?.taints ?? []).map(({ value, ...rest }) => ({
        ...rest,
        ...(value && { value }),
      })),
    }),
  }),
);

const PLACEMENT = { group: "placement.kubernetes-fleet.io", clusterScoped: true };

export const kubeFleetFormat: Format<Noted<KubeFleet>> = {
  kinds: [
    {
      group: "cluster.kubernetes-fleet.io",
      kind: "MemberCluster",
      clusterScoped: true,
      read: readMember,
    },
    {
      ...PLACEMENT,
      kind: "ClusterResourcePlacement",
      concerns: concernsNamespaces("resourceSelectors"),
      read: readPlacement,
    },
    {
      ...PLACEMENT,
      kind: "ClusterResourceOverride",
      concerns: concernsNamespaces("clusterResourceSelectors"),
      read: readOverride,
    },
  ],
  translate(objects, context) {
    reportWarnings(objects, context);
    const members = objects.flatMap(({ value: { member }, origin }) =>
      member ? toMember(member, origin) : [],
    );
    // Those being deleted count too, so that losing the last one widens nothing.
    const fleet = objects.some(({ id }) => id.kind === "MemberCluster") ? LISTED : UNLISTED;
    const placements = new Map<string, Named<Placement>>();
    for (const {
      id,
      origin,
      value: { placement },
    } of objects) {
      if (!placement) continue;
      const clusters = placement.clusters.names
        ? placement.clusters
        : { ...fleet, ...placement.clusters };
      placements.set(id.name, { ...placement, clusters, name: id.name, origin });
    }
    const known = [...context.members, ...members];
    for (const placement of placements.values()) checkSkew(placement, known, context);
    const overrides = byNamespace(
      objects.flatMap(({ id, origin, value: { override } }) =>
        override ? { ...override, name: id.name, origin } : [],
      ),
      placements,
      context,
    );
    const deleting = new Map([...overrides].filter(([, it]) => it.deletedFrom.length > 0));
    return {
      members,
      policies: [...placements.values()].flatMap((it) => toPolicies(it, deleting, context)),
      overlays: [...overrides].flatMap(
        ([namespace, it]) => toOverlay(namespace, it, placements) ?? [],
      ),
    };
  },
};
