import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const source = (name: string, entry = "index"): string =>
  fileURLToPath(new URL(`packages/${name}/src/${entry}.ts`, import.meta.url));

// Stryker's sandbox holds copies of the tests, and `check:package` runs the consumers' own.
const EXCLUDED = [...configDefaults.exclude, ".cache/**", "test/package/consumers/**"];

export const resolve = {
  alias: [
    { find: /^#core$/, replacement: source("core", "internal") },
    { find: /^#read-files$/, replacement: source("adapters", "sources/read-files") },
    { find: /^namespread$/, replacement: source("core") },
    { find: /^namespread\/adapters$/, replacement: source("adapters") },
    { find: /^namespread\/testkit$/, replacement: source("testkit") },
  ],
};

export const unit = {
  name: "unit",
  exclude: [...EXCLUDED, "**/*.kube.test.ts"],
  testTimeout: 60_000,
};

export default defineConfig({
  resolve,
  test: {
    projects: [
      { extends: true, test: unit },
      {
        extends: true,
        test: {
          name: "kube",
          include: ["**/*.kube.test.ts"],
          exclude: EXCLUDED,
          // Each file starts API servers of its own, which would starve one another.
          fileParallelism: false,
          testTimeout: 180_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
