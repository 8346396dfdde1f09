import { InputError } from "namespread";
import { ClusterError } from "../contract.ts";
import { notKubernetes, pathSegment, type KubeClient, type Page } from "../kubernetes/client.ts";
import { HttpError, isNotFound, printable } from "../kubernetes/failures.ts";
import { loadKubeconfig, type KubeConfigLike } from "../kubernetes/kubeconfig.ts";
import { apiVersionOf, pathOf, resourceName, type Collection, type HubFormat } from "./catalog.ts";
import {
  clusterIdOf,
  keyOf,
  trim,
  type HubObject,
  type Objects,
  type ServedObject,
} from "./objects.ts";

/** Which cluster holds the inputs, and what is read of it. */
export interface HubOptions {
  /** The hub's context in the kubeconfig. */
  readonly context: string;
  /** A path, or a `KubeConfig` of `@kubernetes/client-node`. Default: as kubectl finds it. */
  readonly kubeconfig?: string | KubeConfigLike;
  /** The other tools whose objects are read too. */
  readonly formats?: readonly HubFormat[];
  /** The deadline of each request. Default: 15 s. */
  readonly requestTimeoutMs?: number;
}

export interface HubListing {
  readonly apiVersion: string;
  readonly cursor: string;
  /** When it was listed, by the hub's own clock, which is the one that dates its objects. */
  readonly date: number;
  readonly objects: Map<string, HubObject>;
}

interface ResourceList {
  readonly resources?: readonly { readonly name: string }[] | null;
}

type OnObject = (key: string, served: ServedObject) => void;

/** Runs one read, perhaps more than once. */
type Attempt = <Result>(read: () => Promise<Result>) => Promise<Result>;

/** The connection to a hub. */
export class Hub {
  readonly context: string;
  readonly name: string;
  /** The start of a shell command that reaches this hub. */
  readonly kubectl: string;
  readonly client: KubeClient;
  readonly signal: AbortSignal;
  readonly #attempt: Attempt;
  /** Those that discovery has shown, and that no list has failed for since. */
  readonly #discovered = new Set<Collection>();

  private constructor(name: string, client: KubeClient, signal: AbortSignal, attempt: Attempt) {
    this.context = name;
    this.name = printable(name);
    // The pod's own account is no context that the reader has.
    this.kubectl = name === "in-cluster" ? "kubectl" : `kubectl --context ${shellWord(this.name)}`;
    this.client = client;
    this.signal = signal;
    this.#attempt = attempt;
  }

  /** Throws an `InputError` for a faulty kubeconfig or an unknown context. */
  static async connect(
    options: HubOptions,
    signal: AbortSignal,
    attempt: Attempt = (read) => read(),
  ): Promise<Hub> {
    const kubeconfig = await loadKubeconfig(options.kubeconfig, options);
    try {
      return new Hub(options.context, kubeconfig.connect(options.context), signal, attempt);
    } catch (error) {
      const { message } = ClusterError.from(error);
      throw new InputError([{ severity: "error", code: "invalid-setting", field: "hub", message }]);
    }
  }

  /**
   * Undefined where the kind is not served, which does not prove that it is not installed.
   * `onObject` gets each object untrimmed.
   */
  async list(collection: Collection, onObject?: OnObject): Promise<HubListing | undefined> {
    if (collection.needsDiscovery) return this.#listIfDiscovered(collection, onObject);
    const listing = await this.#listAnyVersion(collection, onObject);
    if (listing || collection.servedBy !== "kubernetes") return listing;
    throw strayNotFound(`the list of ${resourceName(collection)}`);
  }

  /** Undefined only where Kubernetes itself says that this very object does not exist. */
  get<Result = ServedObject>(collectionPath: string, name: string): Promise<Result | undefined> {
    const path = `${collectionPath}/${pathSegment(name)}`;
    return this.#attempt(() =>
      this.client
        .request<Result>({ method: "GET", path, signal: this.signal })
        .catch((error: unknown) => {
          if (isNotFound(error, name)) return undefined;
          throw is404(error) ? strayNotFound(name) : error;
        }),
    );
  }

  /** The hub's identity. A list of namespaces without `kube-system` cannot be complete. */
  identity(namespaces: Objects | undefined): string {
    const clusterId = clusterIdOf(namespaces);
    if (clusterId) return clusterId;
    const message = "Its namespaces lack kube-system: it is starting, or hides some.";
    throw new ClusterError("unavailable", message);
  }

  /** Says that it is the hub that failed. */
  failure(thrown: unknown): InputError | ClusterError {
    if (thrown instanceof InputError) return thrown;
    const { kind, message, retryAfterMs } = ClusterError.from(thrown);
    const named = `The hub ${this.name} could not be read: ${message}`;
    return new ClusterError(kind, named, { retryAfterMs, cause: thrown });
  }

  /** For a hub that answers, but whose objects cannot be used. */
  refusal(code: string, predicate: string): InputError {
    const message = `The hub ${this.name} ${predicate}`;
    return new InputError([{ severity: "error", code, message }]);
  }

  async #listIfDiscovered(
    collection: Collection,
    onObject: OnObject | undefined,
  ): Promise<HubListing | undefined> {
    if (!this.#discovered.has(collection) && !(await this.#serves(collection))) return undefined;
    let listing: HubListing | undefined;
    try {
      return (listing = await this.#listAnyVersion(collection, onObject));
    } finally {
      if (listing) this.#discovered.add(collection);
      else this.#discovered.delete(collection);
    }
  }

  async #serves({ group, versions: [version = ""], plural }: Collection): Promise<boolean> {
    const request = { method: "GET", path: `/apis/${group}/${version}`, signal: this.signal };
    const served = await this.#unless404(async () => {
      const { resources } = await this.client.request<ResourceList>(request);
      if (resources === undefined) throw notKubernetes();
      return resources?.some(({ name }) => name === plural);
    });
    return served === true;
  }

  async #listAnyVersion(
    collection: Collection,
    onObject: OnObject | undefined,
  ): Promise<HubListing | undefined> {
    const options = { query: collection.query, signal: this.signal };
    for (const version of collection.versions) {
      const apiVersion = apiVersionOf(collection, version);
      const path = pathOf(collection, apiVersion);
      const listing = await this.#unless404(async () => {
        const objects = new Map<string, HubObject>();
        let last: Page<ServedObject> | undefined;
        for await (const page of this.client.pages<ServedObject>(path, options)) {
          last = page;
          for (const served of page.items) {
            const object = trim(served, collection, apiVersion, this.context);
            objects.set(keyOf(object), object);
            onObject?.(keyOf(object), served);
          }
        }
        return { apiVersion, cursor: last?.cursor ?? "", date: last?.date ?? Date.now(), objects };
      });
      if (listing) return listing;
    }
    return undefined;
  }

  #unless404<Result>(read: () => Promise<Result>): Promise<Result | undefined> {
    return this.#attempt(() =>
      read().catch((error: unknown) => {
        if (is404(error)) return undefined;
        throw error;
      }),
    );
  }
}

function is404(error: unknown): error is HttpError {
  return error instanceof HttpError && error.code === 404;
}

/** The credentials are accepted, and lack the right. */
export function isForbidden(error: unknown): boolean {
  return error instanceof HttpError && error.code === 403;
}

function strayNotFound(what: string): ClusterError {
  const message = `Something other than Kubernetes answered HTTP 404 for ${what}. Check the server's URL, and any gateway before it.`;
  return new ClusterError("unavailable", message);
}

function shellWord(text: string): string {
  return /^[\w@:./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
