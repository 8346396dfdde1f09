import { load, loadAll } from "js-yaml";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN } from "./process.ts";

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

test("deploy/crds holds what `namespread crds` prints", () => {
  const printed = execFileSync(process.execPath, [BIN, "crds"], { encoding: "utf8" });
  expect(loadAll(read("deploy/crds/crds.yaml"))).toEqual(loadAll(printed));
});

test("the image and the chart have this version, and the image this package manager", () => {
  const { version, packageManager } = JSON.parse(read("package.json"));
  expect(read("deploy/Dockerfile")).toContain(packageManager);
  expect(read("deploy/hub/deployment.yaml")).toContain(`image: namespread:${version}\n`);
  expect(load(read("deploy/chart/Chart.yaml"))).toMatchObject({ version, appVersion: version });
});

test("the hub's role covers each of our kinds, its status and its CRD", () => {
  const [{ rules }] = loadAll(read("deploy/hub/rbac.yaml"));
  const granted = (verb, group, field) =>
    new Set(
      rules
        .filter(({ verbs, apiGroups }) => verbs.includes(verb) && apiGroups.includes(group))
        .flatMap((rule) => rule[field]),
    );
  const crds = loadAll(read("deploy/crds/crds.yaml"));
  const withStatus = crds.filter(({ spec }) => spec.versions[0].subresources?.status);

  expect(granted("watch", "namespread.dev", "resources")).toEqual(
    new Set(crds.map(({ spec }) => spec.names.plural)),
  );
  expect(granted("patch", "namespread.dev", "resources")).toEqual(
    new Set(withStatus.map(({ spec }) => `${spec.names.plural}/status`)),
  );
  expect(granted("get", "apiextensions.k8s.io", "resourceNames")).toEqual(
    new Set(crds.map(({ metadata }) => metadata.name)),
  );
});
