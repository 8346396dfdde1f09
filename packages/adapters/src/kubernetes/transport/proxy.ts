import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { BlockList, isIP, type Socket } from "node:net";
import { ClusterError } from "../../contract.ts";
import { addressOf, parseProxy } from "./address.ts";

/** The kubeconfig's proxy, else the environment's as kubectl reads it. */
export function proxyFor(
  server: URL,
  configured: string | undefined,
  env: NodeJS.ProcessEnv = process.env,
): URL | undefined {
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || "";
  const exempt = ["localhost", "127.0.0.0/8", "::1", ...variable("NO_PROXY").split(",")];
  const name = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = configured || (exempt.some((rule) => covers(rule, server)) ? "" : variable(name));
  if (!proxy) return undefined;
  const url = parseProxy(proxy);
  if (url) return url;
  const source = configured ? "proxy-url" : name;
  throw new ClusterError("invalid", `${source} is not an http, https or socks5 URL.`);
}

/** A rule is `*`, a CIDR range, or an address or domain with an optional port. */
function covers(text: string, server: URL): boolean {
  const rule = text.trim().toLowerCase();
  const { host, port } = addressOf(server);
  if (rule === "*" || rule === host) return true;
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(rule) ?? [];
  if (isIP(network)) {
    const family = isIP(network) === 4 ? "ipv4" : "ipv6";
    if (Number(bits) > (family === "ipv4" ? 32 : 128)) return false;
    const range = new BlockList();
    range.addSubnet(network, Number(bits), family);
    return range.check(host, family);
  }
  const [, name = "", onlyPort] = /^\*?(.*?)(?::(\d+))?$/.exec(rule) ?? [];
  if (!name || (onlyPort && Number(onlyPort) !== port)) return false;
  if (name === server.hostname) return true;
  return !isIP(host) && host.endsWith(name.startsWith(".") ? name : `.${name}`);
}

/** Asks the proxy at the other end of `socket` to join it to the server. */
export async function tunnel(socket: Socket, proxy: URL, server: URL): Promise<void> {
  const destination = addressOf(server);
  const userId = decodeURIComponent(proxy.username);
  const password = decodeURIComponent(proxy.password);
  if (proxy.protocol.startsWith("socks")) {
    const { SocksClient } = await import("socks");
    await SocksClient.createConnection({
      command: "connect",
      destination,
      proxy: { ...addressOf(proxy), type: 5, userId, password },
      existing_socket: socket,
    });
    return;
  }

  const path = `${server.hostname}:${destination.port}`;
  const basic = `Basic ${Buffer.from(`${userId}:${password}`).toString("base64")}`;
  const headers = { host: path, ...(userId && { "proxy-authorization": basic }) };
  const asked = request({ method: "CONNECT", path, headers, createConnection: () => socket });
  const [{ statusCode }] = (await once(asked.end(), "connect")) as [IncomingMessage];
  if (statusCode === 200) return;
  throw new ClusterError(
    statusCode === 403 || statusCode === 407 ? "denied" : "unavailable",
    `The proxy ${proxy.host} refuses a tunnel to ${path} (HTTP ${statusCode}).`,
  );
}
