import { loadInputs, type Report } from "namespread";
import { Fleet } from "namespread/adapters";
import { simulateFleet } from "namespread/testkit";
import assert from "node:assert/strict";

const { adapters } = simulateFleet(2);
const inputs = loadInputs([{ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }]);
const report: Report = await new Fleet({ adapters, autoPropagate: true }).apply(inputs);
assert.deepEqual(
  report.entries.map(({ action }) => action),
  ["create", "create"],
);

// @ts-expect-error This would compile if the types had fallen back to `any`.
export const misuse = () => new Fleet({ owner: 1 });
