import * as z from "zod/mini";
import { at, describeOrigin } from "../../diagnostics.ts";
import { labelSelector } from "../../manifests/fields.ts";
import type { Context, Format, Identity, Read } from "../../manifests/format.ts";
import { printable } from "../../manifests/problem.ts";
import { fieldsOf } from "../../manifests/values.ts";
import type { LabelSelector, Target } from "../../model.ts";
import { compileTarget } from "../../placement/target.ts";
import { Budget, keepDefinition, toExpand, type Unexpanded } from "../expansion.ts";
import { translateRequests, type Request } from "../implied.ts";
import { memberSource, toMember, type MemberSource } from "../inventory.ts";
import { metadata, reader, reportOnce, reportWarnings, type Noted } from "../reading.ts";
import { Repositories } from "../repository.ts";
import { readBundle, type Bundle, type Criteria } from "./bundle.ts";
import { expandGitRepo, mayHaveNamespaces } from "./git-repo.ts";
import { expandHelmOp } from "./helm-op.ts";
import { deploymentsOf } from "./targeting.ts";
import { workspaceOf, Workspaces, type Group } from "./workspaces.ts";

interface Rancher extends Unexpanded {
  readonly member?: MemberSource;
  readonly group?: Group;
  readonly bundle?: Bundle;
  readonly policy?: { readonly restricts: boolean; readonly allows: boolean };
  /** The bundles that a BundleNamespaceMapping sends to other workspaces. */
  readonly mapped?: LabelSelector;
}

const flag = z.nullish(z.boolean());
const selector = z.nullish(labelSelector);

const readCluster = reader(
  z.object({ metadata, spec: z.nullish(z.object({ paused: flag })) }),
  ({ metadata: meta, spec }): Rancher => ({
    member: memberSource("Fleet", meta, {
      fields: { workspace: [workspaceOf(meta.namespace)] },
      paused: spec?.paused ?? false,
    }),
  }),
);

const readGroup = reader(
  z.object({ metadata, spec: z.nullish(z.strictObject({ selector })) }),
  ({ metadata: { name, labels }, spec }): Rancher => ({
    group: { name, labels: labels ?? {}, selector: spec?.selector ?? undefined },
  }),
);

const policyFields = { requireServiceAccount: flag, allowNamespaceCreation: flag };

const readPolicy = reader(
  z.object({ ...policyFields, spec: z.nullish(z.object(policyFields)) }),
  (object): Rancher => {
    const { requireServiceAccount, allowNamespaceCreation } = { ...object, ...object.spec };
    return {
      policy: {
        restricts: Boolean(requireServiceAccount),
        allows: Boolean(allowNamespaceCreation),
      },
    };
  },
);

const readMapping = reader(
  z.object({ bundleSelector: selector, namespaceSelector: selector }),
  ({ bundleSelector, namespaceSelector }): Rancher => ({
    mapped: (namespaceSelector && bundleSelector) ?? undefined,
  }),
);

const BUNDLES = { plural: "Bundles", exporter: "kubectl get bundles.fleet.cattle.io -A -o yaml" };

const FLEET = { group: "fleet.cattle.io", clusterScoped: false };

export const fleetFormat: Format<Noted<Rancher>> = {
  kinds: [
    { ...FLEET, kind: "Cluster", read: readCluster },
    { ...FLEET, kind: "ClusterGroup", read: readGroup },
    { ...FLEET, kind: "Bundle", read: readBundle },
    { ...FLEET, kind: "Policy", read: readPolicy },
    { ...FLEET, kind: "BundleNamespaceMapping", read: readMapping },
    { ...FLEET, kind: "GitRepo", read: keepDefinition },
    { ...FLEET, kind: "HelmOp", read: keepDefinition },
  ],
  translate(given, context) {
    reportWarnings(given, context);
    const objects: readonly Read<Rancher>[] = [...given, ...generatedBundles(given, context)];
    const workspaces = new Workspaces(objects.some(({ id }) => id.kind === "Cluster"));
    const restricted = new Set<string>();
    const allowed = new Set<string>();
    for (const object of objects) {
      const { member, group, policy, mapped } = object.value;
      const workspace = workspaceOf(object.id.namespace);
      if (member) workspaces.addCluster(workspace, member);
      if (group) workspaces.addGroup(workspace, group);
      if (policy?.restricts) restricted.add(workspace);
      if (policy?.allows) allowed.add(workspace);
      if (mapped) refuseMapping(object, objects, context);
    }
    const report = reportOnce(context);
    const mayCreate = (workspace: string): boolean =>
      allowed.has(workspace) || !restricted.has(workspace);
    return {
      members: objects.flatMap(({ value: { member }, origin }) =>
        member ? toMember(member, origin) : [],
      ),
      ...translateRequests(
        objects.flatMap((object) => toRequests(object, workspaces, mayCreate, report)),
      ),
    };
  },
};

/** A Bundle that is given replaces the one that would be generated under its name. */
function generatedBundles(objects: readonly Read<Rancher>[], context: Context): Read<Rancher>[] {
  const budget = new Budget();
  const repositories = new Repositories(context, budget);
  const given = new Set(objects.flatMap(({ id, value }) => (value.bundle ? policyName(id) : [])));
  const generated: Read<Rancher>[] = [];
  for (const { id, origin, object, reporter } of toExpand(objects, BUNDLES, budget, context)) {
    if (fieldsOf(object["metadata"])["deletionTimestamp"]) continue;
    const bundles = reporter.attempt(mayHaveNamespaces(object), () => {
      const expanded =
        id.kind === "HelmOp"
          ? expandHelmOp(id.name, object, reporter)
          : expandGitRepo(object, repositories, reporter);
      budget.generate(expanded.length);
      return expanded;
    });
    for (const { name, bundle } of bundles ?? []) {
      generated.push({ id: { ...id, name }, origin, value: { bundle } });
    }
  }
  return generated.filter(({ id }) => !given.has(policyName(id)));
}

const policyName = ({ namespace, name }: Identity): string =>
  `fleet:${workspaceOf(namespace)}/${name}`;

function toRequests(
  { id, origin, value: { bundle } }: Read<Rancher>,
  workspaces: Workspaces,
  mayCreate: (workspace: string) => boolean,
  report: Context["report"],
): Request[] {
  if (!bundle) return [];
  const workspace = workspaceOf(id.namespace);
  const missingGroups = new Set<string>();
  const toTarget = (criteria: Criteria): Target => {
    const { clusterGroup } = criteria;
    if (clusterGroup && !workspaces.hasGroup(workspace, clusterGroup))
      missingGroups.add(clusterGroup);
    return workspaces.toTarget(workspace, criteria);
  };
  const deployments = deploymentsOf(bundle, toTarget);
  for (const group of deployments.length > 0 ? missingGroups : []) {
    const message = `no ClusterGroup ${printable(`${workspace}/${group}`)} is among the inputs, so it matches no cluster: add it`;
    report({
      severity: "warning",
      code: "missing-dependency",
      ...at(origin),
      field: "spec.targets",
      message,
    });
  }
  const creates = bundle.alwaysCreates || (bundle.createNamespace && mayCreate(workspace));
  return deployments.map((deployment) => ({
    ...deployment,
    name: policyName(id),
    role: creates ? "creates" : "awaits",
    lifeCycle: {
      creation: creates ? "IfMissing" : "Never",
      // Fleet uses a namespace that exists. One that is only awaited needs no write without keys.
      adoption: creates || deployment.rules.length > 0 ? "Always" : "Never",
      paused: bundle.paused,
    },
    origin,
  }));
}

function refuseMapping(
  { id, origin, value: { mapped } }: Read<Rancher>,
  objects: readonly Read<Rancher>[],
  context: Context,
): void {
  const mismatch = compileTarget({ selector: mapped });
  const sent = objects.find(
    ({ id: { namespace, name }, value: { bundle } }) =>
      bundle && namespace === id.namespace && !mismatch({ name, labels: bundle.labels }),
  );
  if (!sent) return;
  context.report({
    severity: "error",
    code: "unsupported-field",
    ...at(origin),
    field: "bundleSelector",
    message: `sends ${describeOrigin(sent.origin)} to other workspaces, which cannot be followed: place its namespace with a NamespacePolicy, and leave the mapping out`,
  });
}
