const DEFAULT_PORTS: Readonly<Record<string, number>> = {
  "http:": 80,
  "https:": 443,
  "socks5:": 1080,
  "socks5h:": 1080,
};

export function addressOf(url: URL): { host: string; port: number } {
  const host = url.hostname.replaceAll(/[[\]]/g, "");
  return { host, port: Number(url.port || DEFAULT_PORTS[url.protocol]) };
}

/** Undefined for a kind of proxy that we cannot use. Without a scheme, it is an HTTP proxy. */
export function parseProxy(text: string): URL | undefined {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  return url && url.protocol in DEFAULT_PORTS ? url : undefined;
}
