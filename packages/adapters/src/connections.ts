import { asSentence, chosenContexts, namedMember } from "#core";
import { InputError, type Member } from "namespread";
import { ClusterError, type ClusterAdapter, type FailureKind } from "./contract.ts";
import { KubernetesAdapter } from "./kubernetes/adapter.ts";
import type { ConnectionOptions } from "./kubernetes/client.ts";
import {
  connectUntrusted,
  loadKubeconfig,
  type Kubeconfig,
  type KubeConfigLike,
} from "./kubernetes/kubeconfig.ts";
import { Scope } from "./queue/scope.ts";

/** Which clusters are members beside the declared ones, and how each member is reached. */
export interface MemberOptions extends ConnectionOptions {
  /** A path, or a `KubeConfig` of `@kubernetes/client-node`. Default: as kubectl finds it. */
  readonly kubeconfig?: string | KubeConfigLike;
  /** Globs. The kubeconfig's contexts that match are members too. */
  readonly contexts?: readonly string[];
  /**
   * Your own adapters, which take the place of the kubeconfig. Each name in a record is a member,
   * declared or not, and a kubeconfig is then used only if `kubeconfig` or `contexts` is given.
   * A function adds no member, and is asked once about each declared one.
   */
  readonly adapters?:
    | Readonly<Record<string, ClusterAdapter>>
    | ((member: Member) => ClusterAdapter | undefined);
}

interface Connection {
  readonly member: Member;
  readonly adapter: ClusterAdapter;
}

/** Whether two versions of a member can share a connection. */
export function sameAccess(a: Member, b: Member): boolean {
  if (a === b) return true;
  return (
    a.context === b.context && a.untrusted === b.untrusted && a.kubeconfig?.() === b.kubeconfig?.()
  );
}

/** One pooled adapter for each member. */
export class Connections {
  readonly #options: MemberOptions;
  readonly #open = new Map<string, Connection>();
  readonly #asked = new Map<string, { member: Member; adapter: ClusterAdapter | undefined }>();
  /** The untrusted members that were shown to be the cluster whose name they take. */
  readonly #verified = new Map<string, Member>();
  readonly #verifications = new Set<Scope>();
  /** The members that `contexts` and a record of `adapters` name. */
  #named: ReadonlySet<string> | undefined;
  #kubeconfig: Promise<Kubeconfig> | undefined;
  /** By context. */
  #servers: ReadonlyMap<string, string | undefined> | undefined;

  constructor(options: MemberOptions) {
    this.#options = options;
  }

  /** The members that the options name. Throws an `InputError` for a kubeconfig or glob at fault. */
  async namedMembers(): Promise<Member[]> {
    const names = await this.#names();
    await this.#learnAddresses();
    return [...names].map(namedMember);
  }

  /**
   * The chosen members, and those at the same address as one of them. Reading just these finds a
   * context that points at another member's cluster, without reaching for the whole fleet.
   */
  withLookalikes(members: readonly Member[], isChosen: (name: string) => boolean): Member[] {
    const chosen = members.filter(({ name }) => isChosen(name));
    if (chosen.length === members.length) return chosen;
    const addresses = new Set(chosen.map((member) => this.addressOf(member)));
    addresses.delete(undefined);
    return members.filter(
      (member) => isChosen(member.name) || addresses.has(this.addressOf(member)),
    );
  }

  /** Equal for members that are reached at one place; undefined where that is not known. */
  addressOf(member: Member): unknown {
    const { adapters } = this.#options;
    // A function is asked only about the members that are used.
    const supplied = typeof adapters === "function" ? undefined : this.#supplied(member);
    const { kubeconfig, context } = member;
    if (supplied || kubeconfig || context === undefined) return supplied ?? kubeconfig?.();
    return this.#servers?.get(context);
  }

  /** Fails with a `ClusterError` where the member cannot be reached, or may not be. */
  async adapterFor(member: Member): Promise<ClusterAdapter> {
    if (!member.untrusted) return this.#connect(member);
    const { name, context } = member;
    if (context === name || !(await this.#names()).has(name)) {
      return this.#connect(member);
    }
    // We keep to the operator's connection, so that no write goes where the object's author chose.
    const adapter = await this.#connect(namedMember(name));
    await this.#requireSameCluster(member, adapter);
    return adapter;
  }

  async disconnect(name: string): Promise<void> {
    const open = this.#open.get(name);
    this.#open.delete(name);
    this.#asked.delete(name);
    this.#verified.delete(name);
    await open?.adapter.close?.();
  }

  async close(): Promise<void> {
    for (const scope of this.#verifications) scope.end();
    await Promise.all([...this.#open.keys()].map((name) => this.disconnect(name)));
  }

  async #names(): Promise<ReadonlySet<string>> {
    if (this.#named) return this.#named;
    const { adapters = {}, contexts: globs = [] } = this.#options;
    const names = new Set(typeof adapters === "function" ? [] : Object.keys(adapters));
    if (this.#asksForKubeconfig) {
      const { contexts } = await this.#loadKubeconfig();
      for (const context of chosenContexts(contexts, globs)) names.add(context);
    }
    return (this.#named = names);
  }

  get #asksForKubeconfig(): boolean {
    const { contexts = [], kubeconfig } = this.#options;
    return contexts.length > 0 || kubeconfig !== undefined;
  }

  async #connect(member: Member): Promise<ClusterAdapter> {
    const supplied = this.#supplied(member);
    if (supplied) return supplied;
    const connect = await this.#connector(member);
    const open = this.#open.get(member.name);
    if (open && sameAccess(open.member, member)) return open.adapter;
    const adapter = connect();
    this.#open.set(member.name, { member, adapter });
    await open?.adapter.close?.();
    return adapter;
  }

  /** Otherwise the member's labels would draw namespaces to a cluster that is not its author's. */
  async #requireSameCluster(member: Member, named: ClusterAdapter): Promise<void> {
    const { name, origin } = member;
    const verified = this.#verified.get(name);
    if (verified && sameAccess(verified, member)) return;
    const refusal = (cause: string, kind: FailureKind = "denied"): ClusterError =>
      new ClusterError(
        kind,
        `${origin.kind}/${origin.name} on the hub takes the name of the member ${name}, but ${cause} Rename it, or leave ${name} out of \`contexts\` and \`adapters\`.`,
      );
    const scope = new Scope();
    this.#verifications.add(scope);
    try {
      const expected = await fingerprintOf(named, scope.signal);
      const actual = await this.#ownFingerprint(member, scope.signal).catch((error: unknown) => {
        const { kind, message } = ClusterError.from(error);
        throw refusal(`its own cluster cannot be read: ${asSentence(message)}`, kind);
      });
      if (actual !== expected) throw refusal("it is another cluster.");
      this.#verified.set(name, member);
    } finally {
      this.#verifications.delete(scope);
    }
  }

  /** Read with what the member's own object gives, and not through its name. */
  async #ownFingerprint(member: Member, signal: AbortSignal): Promise<string> {
    const entry = this.#entry(member.context);
    if (entry) return fingerprintOf(entry, signal);
    const adapter = (await this.#connector(member))();
    return fingerprintOf(adapter, signal).finally(() => adapter.close?.());
  }

  #supplied(member: Member): ClusterAdapter | undefined {
    const { adapters } = this.#options;
    if (typeof adapters === "function") return this.#ask(adapters, member);
    return this.#entry(member.name) ?? this.#entry(member.context);
  }

  #entry(name: string | undefined): ClusterAdapter | undefined {
    const { adapters } = this.#options;
    return isRecord(adapters) && name && Object.hasOwn(adapters, name) ? adapters[name] : undefined;
  }

  /** Once for each version of a member, since the function may make a new adapter each time. */
  #ask(
    adapters: (member: Member) => ClusterAdapter | undefined,
    member: Member,
  ): ClusterAdapter | undefined {
    let asked = this.#asked.get(member.name);
    if (!asked || !sameAccess(asked.member, member)) {
      this.#asked.set(member.name, (asked = { member, adapter: adapters(member) }));
    }
    return asked.adapter;
  }

  async #connector(member: Member): Promise<() => ClusterAdapter> {
    const { kubeconfig, context, secret, untrusted, origin } = member;
    if (kubeconfig)
      return () => new KubernetesAdapter(connectUntrusted(kubeconfig(), this.#options));
    if (context === undefined) {
      const source = secret ? `its Secret ${secret.namespace}/${secret.name}` : "its object";
      throw new ClusterError("invalid", `no credentials were found in ${source}`);
    }
    if (isRecord(this.#options.adapters) && !this.#asksForKubeconfig) {
      const message = `\`adapters\` has no entry ${context}. Add one, or give \`kubeconfig\` to reach it through a context.`;
      throw new ClusterError("invalid", message);
    }
    if (untrusted && !(await this.#names()).has(context)) {
      const message = `${origin.kind}/${origin.name} on the hub would use the context ${context}, which \`contexts\` does not cover. Add it there if you trust that object, or give the object credentials.`;
      throw new ClusterError("denied", message);
    }
    const loaded = await this.#loadKubeconfig().catch((error: unknown) => {
      throw error instanceof InputError ? new ClusterError("invalid", error.message) : error;
    });
    return () => new KubernetesAdapter(loaded.connect(context));
  }

  /** Reads the kubeconfig for `addressOf`. Its faults show when a member is reached. */
  async #learnAddresses(): Promise<void> {
    if (this.#servers || (this.#options.adapters && !this.#kubeconfig)) return;
    const loaded = await this.#loadKubeconfig().catch(() => undefined);
    const servers = loaded?.contexts.map((context) => [context, loaded.serverOf(context)] as const);
    this.#servers = servers && new Map(servers);
  }

  #loadKubeconfig(): Promise<Kubeconfig> {
    return (this.#kubeconfig ??= loadKubeconfig(this.#options.kubeconfig, this.#options).catch(
      (error: unknown) => {
        this.#kubeconfig = undefined;
        throw error;
      },
    ));
  }
}

function isRecord(
  adapters: MemberOptions["adapters"],
): adapters is Readonly<Record<string, ClusterAdapter>> {
  return typeof adapters === "object";
}

/**
 * Something that only a reader of the cluster knows. Its address will not do, and neither will the
 * UID of `kube-system` alone, which the marks of every copy show to tenants.
 */
async function fingerprintOf(adapter: ClusterAdapter, signal: AbortSignal): Promise<string> {
  const [system, other] = await Promise.all([
    adapter.get("kube-system", { signal }),
    adapter.get("kube-public", { signal }),
  ]);
  if (!system) throw new ClusterError("unavailable", "The cluster has no namespace kube-system.");
  return `${system.uid} ${other?.uid}`;
}
