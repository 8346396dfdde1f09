import { expect, test } from "vitest";
import { readSurface } from "./surface.ts";

const surface = readSurface();

test("the public surface is as listed (if you meant to change it, run `pnpm surface:update`)", async () => {
  const lines = surface.flatMap(({ entryPoint, kind, name, members }) => [
    `${entryPoint}: ${kind} ${name}\n`,
    ...members.map((member) => `  ${name}.${member}\n`),
  ]);
  await expect(lines.join("")).toMatchFileSnapshot("surface.txt");
});

test("every export has a doc comment", () => {
  expect(surface.filter(({ doc }) => !doc).map(({ name }) => name)).toEqual([]);
});

test("every type that a public signature names is exported", () => {
  const hidden = surface.flatMap(({ name, hiddenTypes }) =>
    hiddenTypes.map((type) => `${type}, in ${name}`),
  );
  expect(hidden).toEqual([]);
});
