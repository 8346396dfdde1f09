/** Runs the tutorial's two API servers until it is interrupted. */

import { startRealFleet } from "namespread/testkit";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

const fleet = await startRealFleet({ clusters: ["eu-1", "us-1"], namespaceController: true });

// The fleet removes its own folder when it stops, and this one with it.
const workspace = join(dirname(fleet.kubeconfig), "tutorial");
await mkdir(join(workspace, "manifests"), { recursive: true });

await mkdir(fromRoot(".cache"), { recursive: true });
await writeFile(
  fromRoot(".cache/tutorial.sh"),
  `export KUBECONFIG=${quoted(fleet.kubeconfig)}
kubectl() { ${quoted(fleet.kubectlPath)} "$@"; }
namespread() { node ${quoted(fromRoot("dist/cli/bin.js"))} "$@"; }
cd ${quoted(workspace)} || echo "The servers have stopped. Start them again, as in step 1."
`,
);

console.log("eu-1 and us-1 are up. Press Ctrl-C to stop them.");
setInterval(() => {}, 60_000);
