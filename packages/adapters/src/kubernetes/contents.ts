import type { ObjectRef } from "namespread";
import PQueue from "p-queue";
import { ClusterError, type ContentsOptions, type FailureKind } from "../contract.ts";
import { Batcher } from "./batcher.ts";
import { PAGE_SIZE, pathSegment, type KubeClient } from "./client.ts";
import { cannotList, discoverTypes, type Limit } from "./discovery.ts";
import { observeContent, type KubeObject } from "./observe.ts";
import { collectionPath, typeName, type ResourceType } from "./resources.ts";

/** A type, with all of its objects in the cluster where one short list held them. */
interface Overview {
  readonly type: ResourceType;
  readonly items?: readonly KubeObject[];
}

const CONCURRENCY = 16;

/** For fewer checks, the cluster-wide lists cost about what they save. */
const MIN_CHECKS_TO_SHARE = 3;

/** Keeps a cluster-wide list that proves too short cheaper than the lists that must follow it. */
const ITEMS_PER_CHECK = 10;

/** These say that a cluster-wide list is not to be had, rather than that the cluster is unwell. */
const LASTING_FAILURES: ReadonlySet<FailureKind> = new Set(["denied", "not-found", "invalid"]);

/** Some aggregated APIs can only send whole objects. */
const METADATA_ONLY =
  "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList,application/json";

/**
 * Lists what is in the namespaces of one cluster. Concurrent checks share their discovery, and one
 * cluster-wide list for each type that has few objects, as most types do. Whatever a check is told
 * was asked after it began.
 */
export class ContentsReader {
  readonly #client: KubeClient;
  readonly #overviews = new Batcher((checks, signal) => this.#readOverviews(checks, signal));
  /** The names of the types whose cluster-wide list was refused. */
  readonly #refused = new Set<string>();

  constructor(client: KubeClient) {
    this.#client = client;
  }

  async read(namespace: string, options: ContentsOptions = {}): Promise<ObjectRef[]> {
    // Refuses an impossible name before any request.
    pathSegment(namespace);
    const overviews = await this.#overviews.join(options.signal);
    return withLimit(async (limit) => {
      const lists = overviews.map(async ({ type, items }) => {
        if (!items) return limit(() => this.#listInNamespace(type, namespace, options));
        const inside = items.filter(({ metadata }) => metadata?.namespace === namespace);
        return inside.map((item) => observeContent(type, item));
      });
      // Handles the failures of the lists that an early stop leaves unawaited.
      void Promise.allSettled(lists);
      // In the order of the types, so that the same contents always give the same result.
      const found: ObjectRef[][] = [];
      for (const list of lists) {
        const objects = await list;
        found.push(objects);
        if (objects.some((object) => options.stopAt?.(object))) break;
      }
      return found.flat();
    });
  }

  async #listInNamespace(
    type: ResourceType,
    namespace: string,
    { signal, stopAt }: ContentsOptions,
  ): Promise<ObjectRef[]> {
    const path = collectionPath(type, namespace);
    const pages = this.#client.pages<KubeObject>(path, { accept: METADATA_ONLY, signal });
    const found: ObjectRef[][] = [];
    try {
      for await (const { items } of pages) {
        const objects = items.map((item) => observeContent(type, item));
        found.push(objects);
        if (objects.some((object) => stopAt?.(object))) break;
      }
    } catch (error) {
      throw cannotList(`The type ${typeName(type)}`, error, signal);
    }
    return found.flat();
  }

  #readOverviews(checks: number, signal: AbortSignal): Promise<Overview[]> {
    return withLimit(async (limit) => {
      const types = await discoverTypes(this.#client, limit, signal);
      if (checks < MIN_CHECKS_TO_SHARE) return types.map((type) => ({ type }));
      const most = Math.min(checks * ITEMS_PER_CHECK, PAGE_SIZE);
      const overviews = types.map(async (type) => {
        return { type, items: await limit(() => this.#listClusterWide(type, most, signal)) };
      });
      return Promise.all(overviews);
    });
  }

  /** Undefined unless the answer is known to hold every object of the type, with its namespace. */
  async #listClusterWide(
    type: ResourceType,
    limit: number,
    signal: AbortSignal,
  ): Promise<KubeObject[] | undefined> {
    if (this.#refused.has(typeName(type))) return undefined;
    const options = { query: { limit }, accept: METADATA_ONLY, signal };
    try {
      for await (const page of this.#client.pages<KubeObject>(collectionPath(type), options)) {
        if (page.next) break;
        if (page.items.every((item) => item.metadata?.namespace)) return page.items;
      }
    } catch (error) {
      const { kind } = ClusterError.from(error);
      if (kind === "throttled") throw cannotList(`The type ${typeName(type)}`, error, signal);
      // Any other failure may come from another namespace's objects, so each check tries by itself.
      if (LASTING_FAILURES.has(kind)) this.#refused.add(typeName(type));
    }
    return undefined;
  }
}

/** Lets `work` run a few requests at a time, and drops those still queued when it ends. */
async function withLimit<Result>(work: (limit: Limit) => Promise<Result>): Promise<Result> {
  const queue = new PQueue({ concurrency: CONCURRENCY });
  try {
    return await work((task) => queue.add(task));
  } finally {
    queue.pause();
  }
}
