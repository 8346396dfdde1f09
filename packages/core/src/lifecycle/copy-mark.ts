/** The annotation `namespread.dev/copy`: which copy the marks belong to, and its progress. */

import * as z from "zod/mini";
import { OBJECT_KINDS } from "../baselines/kinds.ts";
import type { Metadata, ObjectKind, StringMap } from "../model.ts";
import { sortKeys } from "../string-map.ts";
import { formatTime } from "../time.ts";

export interface CopyMark {
  readonly name: string;
  /** The UID of the cluster's `kube-system`. */
  readonly cluster: string;
  readonly member: string;
  readonly tainted?: true;
  /** A digest of each value that we wrote, which tells it from another writer's. */
  readonly digests: Metadata;
  /** The kinds of object that baselines have put into it. */
  readonly kinds?: readonly ObjectKind[];
  /** The desired state that was last written in full, when, and its objects as `Kind/name`. */
  readonly rollout?: {
    readonly digest: string;
    readonly changedAt: number;
    readonly objects?: readonly string[];
  };
  readonly expiresAt?: number;
}

export const COPY_MARK_VERSION = 1;

const digests = z.optional(z.record(z.string(), z.string()));
const storedMark = z.strictObject({
  v: z.literal(COPY_MARK_VERSION),
  name: z.string(),
  cluster: z.string(),
  member: z.string(),
  tainted: z.optional(z.literal(true)),
  labels: digests,
  annotations: digests,
  kinds: z.optional(z.array(z.enum(Object.keys(OBJECT_KINDS) as ObjectKind[]))),
  rollout: z.optional(
    z.strictObject({
      digest: z.string(),
      changed: z.iso.datetime(),
      objects: z.optional(z.array(z.string())),
    }),
  ),
  expires: z.optional(z.iso.datetime()),
});

/** Canonical: equal marks give equal text, so that comparing them causes no write. */
export function formatCopyMark(mark: CopyMark): string {
  const { name, cluster, member, tainted, digests, kinds, rollout, expiresAt } = mark;
  return JSON.stringify({
    v: COPY_MARK_VERSION,
    name,
    cluster,
    member,
    tainted,
    labels: sortedIfAny(digests.labels),
    annotations: sortedIfAny(digests.annotations),
    kinds: ifAny(kinds),
    rollout: rollout && {
      digest: rollout.digest,
      changed: formatTime(rollout.changedAt),
      objects: ifAny(rollout.objects),
    },
    expires: expiresAt === undefined ? undefined : formatTime(expiresAt),
  });
}

/** Undefined where it is damaged. */
export function toCopyMark(json: unknown): CopyMark | undefined {
  const { data } = storedMark.safeParse(json);
  if (!data) return undefined;
  const { name, cluster, member, tainted, kinds, rollout, expires } = data;
  return {
    name,
    cluster,
    member,
    tainted,
    digests: { labels: data.labels ?? {}, annotations: data.annotations ?? {} },
    kinds,
    rollout: rollout && {
      digest: rollout.digest,
      changedAt: Date.parse(rollout.changed),
      objects: rollout.objects,
    },
    expiresAt: expires === undefined ? undefined : Date.parse(expires),
  };
}

function sortedIfAny(map: StringMap): StringMap | undefined {
  return Object.keys(map).length > 0 ? sortKeys(map) : undefined;
}

function ifAny<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}
