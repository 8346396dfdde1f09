import { validateHeaderValue, type OutgoingHttpHeaders } from "node:http";
import { ClusterError } from "../../contract.ts";

/** What a user signs in with. */
export interface Login {
  readonly token?: string;
  readonly username?: string;
  readonly password?: string;
  readonly cert?: string;
  readonly key?: string;
  /** When to fetch it again, in milliseconds since the epoch. */
  readonly renewAt: number;
}

/** A login, ready to be sent. */
export interface Credential extends Pick<Login, "cert" | "key" | "renewAt"> {
  readonly headers: OutgoingHttpHeaders;
  /** What to keep out of messages. */
  readonly secrets: readonly string[];
}

/** Leaves a request time to arrive before its token expires. */
export const RENEW_EARLY_MS = 10_000;

/** Anything shorter would blot out ordinary words. */
export const MIN_SECRET_LENGTH = 8;

/** One user's credential, fetched once for all who wait and kept until it expires or is refused. */
export class Credentials {
  readonly #fetch: (signal: AbortSignal) => Promise<Credential>;
  readonly #holders = new Set<object>();
  #current: Credential | undefined;
  #fetching: Promise<Credential> | undefined;
  #abandon = new AbortController();

  /** `fetch` needs a deadline of its own, since that of a request does not cover it. */
  constructor(fetch: (signal: AbortSignal) => Promise<Credential>) {
    this.#fetch = fetch;
  }

  isCurrent(credential: Credential): boolean {
    return credential === this.#current && Date.now() < credential.renewAt;
  }

  async get(): Promise<Credential> {
    if (this.#current && this.isCurrent(this.#current)) return this.#current;
    return (this.#fetching ??= this.#fetch(this.#abandon.signal)
      .then((credential) => (this.#current = credential))
      .finally(() => (this.#fetching = undefined)));
  }

  discard(credential: Credential): void {
    if (credential === this.#current) this.#current = undefined;
  }

  retain(holder: object): void {
    this.#holders.add(holder);
  }

  /** The last to let go ends a plugin that still runs. */
  release(holder: object): void {
    if (!this.#holders.delete(holder) || this.#holders.size > 0) return;
    this.#abandon.abort();
    this.#abandon = new AbortController();
  }
}

export function credentialOf(login: Login, extraHeaders: OutgoingHttpHeaders = {}): Credential {
  const { username, password = "", cert, key, renewAt } = login;
  if (Boolean(cert) !== Boolean(key)) {
    throw new ClusterError("invalid", "A client certificate and its key must come together.");
  }
  const token = login.token?.trim();
  const secret = token || (username && Buffer.from(`${username}:${password}`).toString("base64"));
  const headers = { ...extraHeaders };
  if (secret) headers.authorization = headerValue(`${token ? "Bearer" : "Basic"} ${secret}`);
  const secrets = [secret ?? "", password].filter(({ length }) => length >= MIN_SECRET_LENGTH);
  return { headers, secrets, cert, key, renewAt };
}

/** When to renew a JSON Web Token. Undefined for any other token, and for one that never expires. */
export function jwtRenewAt(token: string): number | undefined {
  try {
    const payload = Buffer.from(token.split(".")[1] ?? "", "base64url").toString();
    const { exp } = JSON.parse(payload) as { exp?: unknown };
    return typeof exp === "number" ? exp * 1000 - RENEW_EARLY_MS : undefined;
  } catch {
    return undefined;
  }
}

/** Node sends one byte for each character, and Kubernetes reads UTF-8. */
export function headerValue(text: string): string {
  const value = Buffer.from(text).toString("latin1");
  try {
    validateHeaderValue("value", value);
  } catch {
    const message = "A token or a name to impersonate holds a line break or a control character.";
    throw new ClusterError("invalid", message);
  }
  return value;
}
