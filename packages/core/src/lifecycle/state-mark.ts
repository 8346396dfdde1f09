/** The annotation `namespread.dev/state`: how a copy came to be ours, and its life cycle. */

import * as z from "zod/mini";
import { formatDuration, parseDuration } from "../duration.ts";
import type { MetadataPatch } from "../observed.ts";
import { sortKeys } from "../string-map.ts";
import { CAUTION, type DeletionTerms } from "./terms.ts";

export interface StateMark extends DeletionTerms {
  readonly origin: "created" | "adopted";
  readonly policies: readonly string[];
  /** The keys that we wrote, each with the value that it displaced: the patch that undoes us. */
  readonly written: MetadataPatch;
  /** Tied to the UID, so that a copy restored from a backup starts its grace period afresh. */
  readonly unwanted?: { readonly uid: string; readonly since: number };
}

export const STATE_MARK_VERSION = 1;

const writtenKeys = z.record(z.string(), z.nullable(z.string()));
const storedMark = z.strictObject({
  v: z.literal(STATE_MARK_VERSION),
  origin: z.enum(["created", "adopted"]),
  policies: z.array(z.string()),
  labels: writtenKeys,
  annotations: writtenKeys,
  deletion: z.enum(CAUTION.deletion),
  gracePeriod: z.string(),
  unwanted: z.optional(z.strictObject({ uid: z.string(), since: z.iso.datetime() })),
});

/** Canonical: equal marks give equal text, so that comparing them causes no write. */
export function formatStateMark(mark: StateMark): string {
  const { origin, policies, written, deletion, gracePeriodMs, unwanted } = mark;
  return JSON.stringify({
    v: STATE_MARK_VERSION,
    origin,
    policies,
    labels: sortKeys(written.labels),
    annotations: sortKeys(written.annotations),
    deletion,
    gracePeriod: formatDuration(gracePeriodMs),
    unwanted: unwanted && {
      uid: unwanted.uid,
      since: new Date(Math.ceil(unwanted.since)).toISOString(),
    },
  });
}

/** Undefined where it is damaged. */
export function toStateMark(json: unknown): StateMark | undefined {
  const { data } = storedMark.safeParse(json);
  const gracePeriodMs = data && parseDuration(data.gracePeriod);
  if (!data || gracePeriodMs === undefined) return undefined;
  const { origin, policies, labels, annotations, deletion, unwanted } = data;
  return {
    origin,
    policies,
    written: { labels, annotations },
    deletion,
    gracePeriodMs,
    unwanted: unwanted && { uid: unwanted.uid, since: Date.parse(unwanted.since) },
  };
}

/** Since when this very namespace has been unwanted, if its mark says so. */
export function unwantedSince({ unwanted }: StateMark, uid: string): number | undefined {
  return unwanted?.uid === uid ? unwanted.since : undefined;
}
