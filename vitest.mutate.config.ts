/** The tests that Stryker runs against each mutant: those that need no build and no server. */

import { defineConfig } from "vitest/config";
import { resolve, unit } from "./vitest.config.ts";

export default defineConfig({
  resolve,
  test: {
    ...unit,
    include: ["packages/{core,adapters}/test/**/*.test.ts"],
    // Stryker runs tests in worker threads, which cannot change the process's environment, and
    // which crash on the pipes that these tests open.
    exclude: [...unit.exclude, "packages/adapters/test/{kubernetes/**,read-files*,file-source*}"],
  },
});
