import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** One address on loopback for a test's server, which can be pointed at another, as a tunnel can. */
export async function relayTo(first: string) {
  let target = first;
  const sockets = new Set();
  const cut = () => sockets.forEach((socket) => socket.destroy());
  const relay = createServer((client) => {
    const server = connect(Number(new URL(target).port), "127.0.0.1");
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
    client.pipe(server).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  onTestFinished(() => (cut(), void relay.close()));
  return {
    server: `https://127.0.0.1:${relay.address().port}`,
    switchTo: (next: string) => ((target = next), cut()),
  };
}
