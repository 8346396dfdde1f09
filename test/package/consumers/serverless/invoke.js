/** Calls the bundle as its platform would: in a folder of its own, with no node_modules. */

import { serveFleet, simulateFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "namespread-function-"));
const served = await serveFleet(simulateFleet(["cluster-1", "cluster-2", "other"]));
try {
  cpSync("dist", folder, { recursive: true });
  process.env.KUBECONFIG = served.kubeconfig;
  const { handler } = await import(pathToFileURL(join(folder, "handler.mjs")).href);
  const { ok, entries } = await handler({ name: "shop" });
  assert.deepEqual(
    [ok, ...entries.map(({ action, cluster }) => `${action} ${cluster}`)],
    [true, "create cluster-1", "create cluster-2"],
  );
} finally {
  await served.close();
  rmSync(folder, { recursive: true });
}
