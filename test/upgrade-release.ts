/** Release 0.1.0, built from this repository's history. */

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMIT = "53a1c5a";
const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Returns the folder with its files, and the path of its command. */
export async function buildOldRelease() {
  const folder = join(ROOT, ".cache", "release-0.1.0");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const input = execFileSync("git", ["archive", COMMIT], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", folder], { input });
  const bin = join(folder, "dist", "bin.js");
  await build({
    absWorkingDir: folder,
    entryPoints: ["packages/cli/src/bin.ts"],
    outfile: bin,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["@kubernetes/client-node", "prom-client", "socks"],
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
  });
  return { folder, bin };
}
