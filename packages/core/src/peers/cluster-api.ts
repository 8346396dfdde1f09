/** Cluster API's clusters and SIG Multicluster's profiles, which are inventories and no more. */

import * as z from "zod/mini";
import type { Format } from "../manifests/format.ts";
import { memberSource, toMember, type MemberSource } from "./inventory.ts";
import { metadata, reader } from "./reading.ts";

const clusterSchema = z.object({
  metadata,
  spec: z.nullish(z.object({ paused: z.nullish(z.boolean()) })),
});

/** It pauses a cluster whatever its value. */
const PAUSED = "cluster.x-k8s.io/paused";

interface Listed {
  readonly member: MemberSource | undefined;
}

const listFormat = (kind: Format<Listed>["kinds"][number]): Format<Listed> => ({
  kinds: [kind],
  translate: (objects, context) => ({
    members: objects.flatMap(({ value: { member }, origin }) => {
      if (!member) return [];
      return toMember(
        member,
        origin,
        member.secret && context.secretValue(member.secret, "value", origin),
      );
    }),
  }),
});

export const clusterApiFormat = listFormat({
  group: "cluster.x-k8s.io",
  kind: "Cluster",
  clusterScoped: false,
  read: reader(clusterSchema, ({ metadata: meta, spec }) => ({
    member: memberSource("Cluster API", meta, {
      paused: Boolean(spec?.paused) || PAUSED in (meta.annotations ?? {}),
      secret: { namespace: meta.namespace ?? "", name: `${meta.name}-kubeconfig` },
    }),
  })),
});

export const clusterProfileFormat = listFormat({
  group: "multicluster.x-k8s.io",
  kind: "ClusterProfile",
  clusterScoped: false,
  read: reader(z.object({ metadata }), (profile) => ({
    member: memberSource("SIG Multicluster", profile.metadata),
  })),
});
