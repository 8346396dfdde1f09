/**
 * A tenant portal. It authenticates nobody, so put it behind something that does.
 *
 *   PUT    /tenants/NAME  {"plan", "region"}   signs up, upgrades or moves
 *   GET    /tenants/NAME                       where it is, and whether it is ready
 *   DELETE /tenants/NAME                       offboards
 */

import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { InputError, type Entry, type MemberClusterManifest } from "namespread";
import { Engine, type EngineOptions } from "namespread/adapters";
import { namespaceOf, PLANS, RULES, type Tenant } from "./rules.ts";

export interface PortalOptions {
  /** Each has the label `region`. */
  readonly members: readonly MemberClusterManifest[];
  readonly adapters: EngineOptions["adapters"];
  /** Stands for your database, by namespace. A tenant that is missing from it is pruned. */
  readonly tenants: Map<string, Tenant>;
  /** How long a request waits for the clusters before it is answered with 202. */
  readonly waitMs?: number;
}

type Reply = readonly [status: number, body: object];

export class Portal {
  readonly engine: Engine;
  readonly server: Server;
  readonly #options: PortalOptions;

  constructor(options: PortalOptions) {
    const { members, adapters, tenants } = (this.#options = options);
    const namespaces = [...tenants].map(([name, tenant]) => namespaceOf(name, tenant));
    this.engine = new Engine({ adapters, inputs: [...RULES, ...members, ...namespaces] });
    this.server = createServer((request, response) => void this.#answer(request, response));
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [status, body] = await this.#route(request).catch(failure);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  async #route(request: IncomingMessage): Promise<Reply> {
    const [, tenant] = /^\/tenants\/([\w-]+)$/.exec(request.url ?? "") ?? [];
    if (!tenant) return [404, { error: "Use /tenants/NAME." }];
    // With a prefix, no tenant can be called kube-system.
    const name = `tenant-${tenant}`;
    const signal = AbortSignal.timeout(this.#options.waitMs ?? 30_000);
    if (request.method === "GET") return this.#show(name);
    if (request.method === "DELETE") return this.#offboard(name, signal);
    if (request.method !== "PUT") return [405, { error: "Use GET, PUT or DELETE." }];
    const body = await json(request).catch(() => undefined);
    if (!this.#isTenant(body)) return [400, { error: "Give a known plan and region." }];
    return this.#save(name, { plan: body.plan, region: body.region }, signal);
  }

  async #save(name: string, tenant: Tenant, signal: AbortSignal): Promise<Reply> {
    await this.engine.put(namespaceOf(name, tenant));
    this.#options.tenants.set(name, tenant);
    await this.engine.whenReady(name, { signal });
    return this.#show(name);
  }

  #show(name: string): Reply {
    const { declared, ready, entries } = this.engine.namespace(name);
    if (!declared && entries.length === 0) return [404, { error: "There is no such tenant." }];
    return [200, { ...this.#options.tenants.get(name), ready, copies: entries.map(describe) }];
  }

  async #offboard(name: string, signal: AbortSignal): Promise<Reply> {
    this.#options.tenants.delete(name);
    const { ok, entries } = await this.engine.remove(name, { signal });
    if (ok) await this.engine.whenGone(name, { signal });
    // The engine deletes a copy that was kept or out of reach as soon as it can.
    return [ok ? 200 : 202, { copies: entries.map(describe) }];
  }

  #isTenant(body: unknown): body is Tenant {
    const { plan, region } = (body ?? {}) as Partial<Tenant>;
    const regions = this.#options.members.map(({ metadata }) => metadata.labels?.region);
    return Object.keys(PLANS).some((known) => known === plan) && regions.includes(region);
  }
}

function describe({ cluster, status, message }: Entry): object {
  return { cluster, status, message };
}

function failure(error: Error): Reply {
  if (error.name === "TimeoutError") return [202, { message: "It is under way. Ask again later." }];
  return [error instanceof InputError ? 400 : 500, { error: error.message }];
}
