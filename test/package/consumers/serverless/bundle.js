import { build } from "esbuild";

await build({
  entryPoints: ["handler.ts"],
  outfile: "dist/handler.mjs",
  bundle: true,
  format: "esm",
  platform: "node",
  // The bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
});
