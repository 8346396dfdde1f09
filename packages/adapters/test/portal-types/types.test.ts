import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("ensure takes a Namespace and no other kind, and pino is a logger", () => {
  const tsc = fileURLToPath(new URL("../../../../node_modules/.bin/tsc", import.meta.url));
  const { status, stdout } = spawnSync(tsc, ["-p", import.meta.dirname], { encoding: "utf8" });
  expect([status, stdout]).toEqual([0, ""]);
}, 120_000);
