import type { Metadata, ObjectBody, ObjectKind } from "./model.ts";

/** One version of one namespace. `uid` and `version` are opaque. */
export interface Ref {
  readonly name: string;
  readonly uid: string;
  readonly version: string;
}

/** A namespace as a cluster shows it. */
export interface Observed extends Ref, Metadata {
  /** Present once deletion has begun, with the message of each condition that holds it up. */
  readonly terminating?: { readonly conditions: readonly string[] };
  /** The last writer other than namespread, where the cluster tells: a field manager's name. */
  readonly changedBy?: string;
}

/** The keys to write; null removes one. */
export interface MetadataPatch {
  readonly labels: Readonly<Record<string, string | null>>;
  readonly annotations: Readonly<Record<string, string | null>>;
}

/** An object inside a namespace. */
export interface ObjectRef {
  /** The API group; empty for the core group. */
  readonly group: string;
  readonly kind: string;
  readonly name: string;
  /** These tell the platform's own objects from users' objects of a similar name. */
  readonly labels?: Metadata["labels"];
  readonly annotations?: Metadata["annotations"];
  /** Tells whether an object that a baseline wrote has changed since it was last judged. */
  readonly version?: string;
}

/** Names one object of a kind that baselines manage. */
export interface ObjectId {
  readonly kind: ObjectKind;
  readonly namespace: string;
  readonly name: string;
}

/** One version of an object inside a namespace. */
export interface ObjectVersion extends ObjectId, Ref {}

/** An object inside a namespace, as it is sent to be created. */
export interface NewObject extends ObjectId, Metadata {
  readonly body: ObjectBody;
}

/** An object inside a namespace, as a cluster shows it. */
export interface ObservedObject extends NewObject, ObjectVersion {
  /** Its deletion has begun. */
  readonly terminating?: true;
  /** The last writer other than namespread, where the cluster tells. */
  readonly changedBy?: string;
}

/** A JSON merge patch of an object: null removes a key, and a list is replaced whole. */
export interface ObjectPatch extends MetadataPatch {
  readonly body: ObjectBody;
}
