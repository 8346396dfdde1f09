import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

test("typos in our kinds fail to compile, and other objects fit", { timeout: 120_000 }, () => {
  const tsc = pathOf("../../../../node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, ["-p", pathOf("fixtures")], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
