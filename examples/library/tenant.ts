import { Fleet, readInputs } from "namespread/adapters";

const rules = await readInputs(["manifests/"]);
const fleet = new Fleet({ owner: "portal" });

const report = await fleet.ensure(
  rules,
  {
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name: "outlet-shop", labels: { customer: "acme" } },
  },
  { signal: AbortSignal.timeout(30_000) },
);
for (const { cluster, status } of report.entries) console.log(`${cluster}: ${status}`);
if (!report.ok) {
  console.error(report.diagnostics);
  process.exitCode = 1;
}
await fleet.close();
