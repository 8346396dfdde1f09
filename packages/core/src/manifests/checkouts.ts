/** Finds the checkout of a Git repository, however its URL is spelt. */

import type { Checkout } from "./format.ts";

/** Checkouts by the URL of their repository. */
export type Checkouts = Readonly<Record<string, Checkout>>;

/** `scheme://user@host:port/path`, or scp's `user@host:path`. */
const GIT_URL = /^(?:[a-z][a-z\d+]*:\/\/)?(?:[^/]*@)?([^/:]+)(?::(\d+)(?=\/)|:)?\/*(.*)$/is;
const DEFAULT_PORTS = ["22", "80", "443"];

/** Equal for URLs that differ only in scheme, user, the host's case, `.git` or a trailing slash. A `#revision` counts. */
export function repositoryId(url: string): string {
  const [, host = "", port, path = url] = GIT_URL.exec(url.trim()) ?? [];
  const address = port && !DEFAULT_PORTS.includes(port) ? `${host}:${port}` : host;
  return `${address.toLowerCase()}/${path.replace(/(?:\.git)?(?<!\/)\/*(?=#|$)/, "")}`;
}

export function checkoutFinder(checkouts: Checkouts): (url: string) => Checkout | undefined {
  const byId = new Map(Object.entries(checkouts).map(([url, files]) => [repositoryId(url), files]));
  return (url) => byId.get(repositoryId(url));
}
