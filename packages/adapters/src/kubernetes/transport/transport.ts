import type { OutgoingHttpHeaders } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { createSecureContext } from "node:tls";
import { createGunzip } from "node:zlib";
import { ClusterError } from "../../contract.ts";
import { parseJson, readText } from "../body.ts";
import type { Call } from "../call.ts";
import type { Credential, Credentials } from "../config/credentials.ts";
import { readPem } from "../config/files.ts";
import type { ClusterEntry } from "../config/schema.ts";
import { codeOf, HttpError, redactStatus, type Status } from "../failures.ts";
import { addressOf } from "./address.ts";
import { Dialer } from "./dialer.ts";
import { Pool } from "./pool.ts";
import { proxyFor } from "./proxy.ts";
import type { Answer, WireRequest } from "./wire.ts";

/** What requests under one credential share. */
interface Route {
  readonly credential: Credential;
  readonly headers: OutgoingHttpHeaders;
  /** Equal for two routes that may share a pool. */
  readonly certificates: string;
  readonly pool: Pool;
}

const USER_AGENT = `namespread (${process.platform}/${process.arch}) node/${process.version}`;

const MAX_ERROR_LENGTH = 64 * 1024;

/** Signs requests to one server and carries them there. */
export class Transport {
  readonly #cluster: ClusterEntry;
  readonly #credentials: Credentials;
  readonly #server: URL;
  readonly #pathPrefix: string;
  readonly #dialer: Dialer;
  #route: Route | undefined;
  #routing: Promise<Route> | undefined;

  constructor(cluster: ClusterEntry, credentials: Credentials) {
    this.#cluster = cluster;
    this.#server = new URL(cluster.server);
    this.#pathPrefix = this.#server.pathname.replace(/\/+$/, "");
    this.#dialer = new Dialer(this.#server, proxyFor(this.#server, cluster["proxy-url"]));
    this.#credentials = credentials;
    credentials.retain(this);
  }

  /** Resolves once a successful answer has begun. Only a 401 with stale credentials is sent again. */
  async send(request: WireRequest, call: Call): Promise<Answer> {
    let route = this.#route;
    if (!route || !this.#credentials.isCurrent(route.credential)) route = await this.#renew(call);
    try {
      return await this.#sendOn(route, request, call);
    } catch (error) {
      if (!(error instanceof HttpError && error.code === 401)) throw error;
      this.#credentials.discard(route.credential);
      const renewed = await this.#renew(call);
      const isSame =
        renewed.pool === route.pool &&
        renewed.headers.authorization === route.headers.authorization;
      if (isSame) throw error;
      return this.#sendOn(renewed, request, call);
    }
  }

  close(): Promise<void> {
    this.#credentials.release(this);
    return this.#dialer.close();
  }

  async #sendOn(route: Route, request: WireRequest, call: Call): Promise<Answer> {
    // On this path, copying with spread syntax takes several times as long as these forms.
    const headers = Object.assign({}, route.headers, request.headers);
    if (request.compress && !this.#cluster["disable-compression"])
      headers["accept-encoding"] = "gzip";
    const path = this.#pathPrefix + request.path;
    const signed = { method: request.method, path, headers, body: request.body };
    const response = await route.pool.send(signed, call);
    const { status } = response;
    const body =
      response.headers["content-encoding"] === "gzip" ? gunzip(response.body) : response.body;
    const { secrets } = route.credential;
    if (status >= 200 && status < 300) return { status, headers: response.headers, body, secrets };
    // The code alone says enough where the explanation is lost.
    const text = await readText(body, MAX_ERROR_LENGTH).catch(() => "");
    throw new HttpError(status, parseStatus(text, secrets), response.headers["retry-after"]);
  }

  async #renew(call: Call): Promise<Route> {
    call.throwIfCancelled();
    // A plugin may wait for its turn or for a login in the browser, and has a deadline of its own.
    call.pauseDeadline();
    try {
      return await (this.#routing ??= this.#nextRoute().finally(() => (this.#routing = undefined)));
    } finally {
      call.restartDeadline();
    }
  }

  async #nextRoute(): Promise<Route> {
    const credential = await this.#credentials.get();
    const { cert, key } = credential;
    const ca = await readPem(this.#cluster, "certificate-authority");
    const certificates = [ca, cert, key].join();
    const old = this.#route;
    const pool = old?.certificates === certificates ? old.pool : this.#newPool(ca, credential);
    if (pool !== old?.pool) old?.pool.retire();
    const headers = { "user-agent": USER_AGENT, ...credential.headers };
    return (this.#route = { credential, headers, certificates, pool });
  }

  #newPool(ca: string | undefined, credential: Credential): Pool {
    const { cert, key } = credential;
    try {
      return new Pool(this.#server, this.#dialer, {
        // As for kubectl, the authority may be an intermediate one.
        secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: true }),
        host: this.#cluster["tls-server-name"] || addressOf(this.#server).host,
        rejectUnauthorized: !this.#cluster["insecure-skip-tls-verify"],
      });
    } catch (error) {
      // The two files may have been caught in the middle of their rotation.
      this.#credentials.discard(credential);
      const message = `The client certificate and key are not a usable pair (${codeOf(error)}).`;
      throw new ClusterError("invalid", message);
    }
  }
}

function gunzip(body: Readable): Readable {
  // Its reader hears of a failure, since the pipeline destroys the last stream with it.
  return pipeline(body, createGunzip({ chunkSize: 64 * 1024 }), () => {});
}

/** Anything else, such as a gateway's page, may repeat our headers and is not quoted. */
function parseStatus(body: string, secrets: readonly string[]): Status | undefined {
  const status: (Status & { kind?: string }) | undefined = parseJson(body);
  return status?.kind === "Status" ? redactStatus(status, secrets) : undefined;
}
