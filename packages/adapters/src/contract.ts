import type {
  Metadata,
  MetadataPatch,
  NewObject,
  ObjectId,
  ObjectKind,
  ObjectPatch,
  ObjectRef,
  ObjectVersion,
  Observed,
  ObservedObject,
  Ref,
} from "namespread";

/** What every call to a cluster takes. */
export interface CallOptions {
  readonly signal?: AbortSignal;
}

/** What every write to a cluster takes. */
export interface WriteOptions extends CallOptions {
  /** Check the write as if it were made, and change nothing. Sent only where `supportsDryRun`. */
  readonly dryRun?: boolean;
  /** Receives what the cluster has to say about a write that it accepts. */
  readonly onWarning?: (message: string) => void;
}

/** All the namespaces of a cluster at one moment. */
export interface Listing {
  /** Equal for two adapters exactly when they reach one cluster: the UID of `kube-system`. */
  readonly clusterId: string;
  /** Where `watch` takes up, so that no change after this listing is missed. */
  readonly cursor: string;
  readonly items: readonly Observed[];
}

/** For `ClusterAdapter.contents`. */
export interface ContentsOptions extends CallOptions {
  /** Whether an object shows that the namespace is not empty, so that the listing may stop. */
  readonly stopAt?: (object: ObjectRef) => boolean;
}

/** The managed objects of one kind at one moment. */
export interface ObjectListing {
  /** Where `watchObjects` takes up. */
  readonly cursor: string;
  readonly items: readonly ObservedObject[];
}

/** For `ClusterAdapter.listObjects`. */
export interface ListObjectsOptions extends CallOptions {
  /** Default: every namespace. */
  readonly namespace?: string;
}

/** One event of a watch. A bookmark only moves the cursor, and shows that the watch is alive. */
export type Change<Item = Observed> =
  | { readonly type: "put" | "delete"; readonly item: Item; readonly cursor: string }
  | { readonly type: "bookmark"; readonly cursor: string };

/**
 * The namespaces of one cluster. An adapter knows no rules and never retries. Every failure is a
 * `ClusterError`, except that an aborted call rejects with its signal's reason.
 */
export interface ClusterAdapter {
  list(options?: CallOptions): Promise<Listing>;
  get(name: string, options?: CallOptions): Promise<Observed | undefined>;
  /** Up to `limit` namespaces with this owner's label. Without it, `ensure` lists them all. */
  sample?(owner: string, limit: number, options?: CallOptions): Promise<readonly Observed[]>;
  /** Fails with `conflict` where the name is taken. */
  create(name: string, metadata: Metadata, options?: WriteOptions): Promise<Observed>;
  /** Fails with `conflict` where the UID or version has moved on; never creates. */
  patch(seen: Ref, change: MetadataPatch, options?: WriteOptions): Promise<Observed>;
  /** Begins the deletion, under the same preconditions as `patch`. */
  delete(seen: Ref, options?: WriteOptions): Promise<void>;
  /**
   * The changes after `cursor`, in order. It may end at any time, and fails with `expired` where
   * the cursor is too old. Without it the engine polls.
   */
  watch?(cursor: string, options?: CallOptions): AsyncIterable<Change>;
  /**
   * What is in a namespace; it fails where any type cannot be listed. It may stop early only
   * after an object that `stopAt` accepts. Without it no namespace counts as empty.
   */
  contents?(name: string, options?: ContentsOptions): Promise<readonly ObjectRef[]>;

  // For baselines. Without these, just the copies that need objects fail.

  /** The objects of one kind that have the label `namespread.dev/managed=true`. */
  listObjects?(kind: ObjectKind, options?: ListObjectsOptions): Promise<ObjectListing>;
  /** As `watch`. An object that loses the label shows as deleted. Without it the engine polls. */
  watchObjects?(
    kind: ObjectKind,
    cursor: string,
    options?: CallOptions,
  ): AsyncIterable<Change<ObservedObject>>;
  /** With the label or without. */
  getObject?(id: ObjectId, options?: CallOptions): Promise<ObservedObject | undefined>;
  /**
   * Fails with `conflict` where the name is taken, but only after every other check has passed.
   * Fails with `not-found` where the namespace is missing or terminating.
   */
  createObject?(object: NewObject, options?: WriteOptions): Promise<ObservedObject>;
  /** Fails with `conflict` where the UID or version has moved on; never creates. */
  patchObject?(
    seen: ObjectVersion,
    patch: ObjectPatch,
    options?: WriteOptions,
  ): Promise<ObservedObject>;
  /** Under the same preconditions as `patchObject`. */
  deleteObject?(seen: ObjectVersion, options?: WriteOptions): Promise<void>;

  readonly supportsDryRun?: boolean;
  /** Frees connections. Called only on adapters that namespread made itself. */
  close?(): Promise<void>;
}

/**
 * - `conflict`: the name is taken, or the UID or version has changed.
 * - `not-found`: what the call needs is gone.
 * - `denied`: the credentials, their rights or an admission rule refuse the call.
 * - `invalid`: the cluster will never accept this write.
 * - `throttled`: the cluster asks for fewer calls.
 * - `expired`: the cursor of a watch is too old.
 * - `unavailable`: there was no usable answer, so a write may have been made.
 */
export type FailureKind =
  | "conflict"
  | "not-found"
  | "denied"
  | "invalid"
  | "throttled"
  | "expired"
  | "unavailable";

const MAX_RETRY_AFTER_MS = 300_000;

/** The one way an adapter fails. The kind decides whether and when the work is tried again. */
export class ClusterError extends Error {
  override readonly name = "ClusterError";
  readonly kind: FailureKind;
  /** How long a throttling cluster asked us to wait, up to five minutes. */
  readonly retryAfterMs: number | undefined;

  constructor(
    kind: FailureKind,
    message: string,
    options: { readonly retryAfterMs?: number; readonly cause?: unknown } = {},
  ) {
    super(message, options);
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs && Math.min(options.retryAfterMs, MAX_RETRY_AFTER_MS);
  }

  /** Whatever else an adapter throws may have left a write half done, like a lost connection. */
  static from(error: unknown): ClusterError {
    if (error instanceof ClusterError) return error;
    const message = error instanceof Error ? error.message : String(error);
    return new ClusterError("unavailable", message, { cause: error });
  }
}
