/** package.json gives browsers picomatch in place of micromatch, so the two must agree. */

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { anyGlob, globProblem } from "../../packages/core/src/placement/glob.ts";

const textOf = (alphabet) =>
  fc.string({ unit: fc.constantFrom(...alphabet.split("")), minLength: 1, maxLength: 5 });

test("a glob matches the same names in a browser", async () => {
  vi.resetModules();
  vi.doMock("micromatch", () => import("picomatch"));
  const inBrowser = await import("../../packages/core/src/placement/glob.ts");
  expect(inBrowser.anyGlob).not.toBe(anyGlob);

  const globs = textOf("aa**?-_.:/@").filter((glob) => !globProblem(glob));
  const names = fc.array(textOf("aaa-_.:/@"), { minLength: 50 });
  fc.assert(
    fc.property(globs, names, (glob, some) => {
      expect(some.filter(inBrowser.anyGlob([glob]))).toEqual(some.filter(anyGlob([glob])));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
