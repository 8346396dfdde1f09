/**
 * Compiles the library, and bundles the command line, whose start is otherwise mostly the loading
 * of small modules. Plain JavaScript, because it runs before anything has been built.
 */

import { build } from "esbuild";
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const outdir = "dist/cli";

rmSync("dist", { recursive: true, force: true });
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });

const { metafile } = await build({
  entryPoints: ["packages/cli/src/bin.ts"],
  outdir,
  tsconfig: "tsconfig.base.json",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Names are kept, for stack traces and profiles.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  // Few runs load these.
  external: ["@kubernetes/client-node", "prom-client", "socks"],
  // The bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  ),
);
const notices = [...packages].map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
});
writeFileSync(join(outdir, "LICENSES.txt"), notices.join("\n\n"));
