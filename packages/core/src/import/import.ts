import type { Diagnostic } from "../diagnostics.ts";
import { trackingTool } from "../kubernetes/keys.ts";
import { foreign } from "../lifecycle/decide.ts";
import { ourMarks, ownership } from "../lifecycle/marks.ts";
import { API_VERSION as apiVersion, type Manifest } from "../manifests/native/schemas.ts";
import { isDeclared } from "../members.ts";
import type { Metadata } from "../model.ts";
import type { Observed } from "../observed.ts";
import { globProblem, isLiteral } from "../placement/glob.ts";
import { listOf } from "../words.ts";
import type { FleetState } from "../state/fleet-state.ts";
import { memberDiagnostics } from "../state/views.ts";
import { addTo } from "../lists.ts";
import { blocksOf, type Block } from "./grouping.ts";
import { importedKeys, KeySplitter } from "./keys.ts";

/** Manifests that describe a fleet as it is now. */
export interface Imported {
  /** False where a member is left out, because it could not be read or named. */
  readonly ok: boolean;
  readonly manifests: readonly Manifest[];
  /** They name all that was left out, and all that another tool tracks. */
  readonly diagnostics: readonly Diagnostic[];
}

const ALREADY_OWNED =
  "already belongs to this owner. Its policies and baselines are not imported: without them, `apply` removes the role bindings and Secrets that they gave.";

/** Describes what has been read of the members. The policies adopt, and never delete. */
export function importFleet(state: FleetState): Imported {
  const { config } = state.placer;
  const diagnostics = memberDiagnostics(state).filter(({ severity }) => severity === "error");
  const clusters = [...state.members.values()].filter(({ name, unusable }) => {
    if (!config.actsOnCluster(name) || unusable) return false;
    if (isLiteral(name) && !globProblem(name)) return true;
    const message = `No policy can name the cluster ${JSON.stringify(name)}. Declare a MemberCluster with a plainer name for its context.`;
    diagnostics.push({ severity: "error", code: "unnameable-cluster", cluster: name, message });
    return false;
  });
  const names = new Set(clusters.flatMap((cluster) => [...cluster.names()]));

  const splitter = new KeySplitter();
  const namespaces: Manifest[] = [];
  const adopted: [string, string][] = [];
  const tracked: [string, string][] = [];
  for (const name of [...names].sort()) {
    if (config.reservation(name) || !config.actsOnNamespace(name)) continue;
    const copies = new Map<string, Metadata>();
    const remarks = new Map<string, string[]>();
    for (const records of clusters) {
      const [cluster, observed] = [records.name, records.observed(name)];
      if (!observed) continue;
      const { fate, why } = fateOf(observed, config.owner);
      if (why) addTo(remarks, JSON.stringify([fate, why]), cluster);
      if (fate === "left-out") continue;
      copies.set(cluster, importedKeys(observed, ourMarks(ownership(observed, config.owner))));
      (fate === "tracked" ? tracked : adopted).push([name, cluster]);
    }
    for (const [remark, clusters] of remarks) {
      const [code, why] = JSON.parse(remark) as [string, string];
      const message = `${name} on ${listOf(clusters)} ${why}`;
      diagnostics.push({ severity: "warning", code, namespace: name, message });
    }
    if (copies.size > 0) namespaces.push(namespaceManifest(name, splitter.split(name, copies)));
  }

  const manifests: Manifest[] = [
    ...clusters
      .filter(({ member }) => !isDeclared(member))
      .map(({ name, id }): Manifest => ({
        apiVersion,
        kind: "MemberCluster",
        metadata: { name },
        spec: { id },
      })),
    ...policies("imported", adopted, { adoption: "IfCompatible" }),
    ...policies("tracked", tracked, { creation: "Never" }),
    ...splitter.overlays().map((overlay, index): Manifest => ({
      apiVersion,
      kind: "NamespaceOverlay",
      metadata: { name: `imported-${index + 1}` },
      spec: { ...targetsOf(overlay), ...overlay.keys },
    })),
    ...namespaces,
  ];
  const ok = diagnostics.every(({ severity }) => severity !== "error");
  return { ok, manifests, diagnostics: [...diagnostics, ...splitter.diagnostics] };
}

function fateOf(
  observed: Observed,
  owner: string,
): { fate: "adopted" | "already-owned" | "tracked" | "left-out"; why?: string } {
  if (observed.terminating) return { fate: "left-out", why: "is left out. It is being deleted." };
  const owned = ownership(observed, owner);
  if (owned.by === "us") return { fate: "already-owned", why: ALREADY_OWNED };
  if (owned.by !== "nobody")
    return { fate: "left-out", why: `is left out. ${foreign(owned).detail}` };
  const tool = trackingTool(observed);
  if (!tool) return { fate: "adopted" };
  return {
    fate: "tracked",
    why: `is tracked by ${tool}, so its policy neither creates nor adopts it.`,
  };
}

function namespaceManifest(name: string, { labels, annotations }: Metadata): Manifest {
  const filled = Object.entries({ labels, annotations }).filter(
    ([, map]) => Object.keys(map).length > 0,
  );
  return { apiVersion: "v1", kind: "Namespace", metadata: { name, ...Object.fromEntries(filled) } };
}

function policies(
  prefix: string,
  copies: readonly [string, string][],
  lifeCycle: { readonly adoption: "IfCompatible" } | { readonly creation: "Never" },
): Manifest[] {
  return blocksOf(copies).map((block, index) => ({
    apiVersion,
    kind: "NamespacePolicy",
    metadata: { name: `${prefix}-${index + 1}` },
    spec: { ...targetsOf(block), ...lifeCycle },
  }));
}

/** By name even where it is every cluster, so that one that joins later receives nothing. */
function targetsOf({ namespaces, clusters }: Block): Record<keyof Block, { names: string[] }> {
  return { namespaces: { names: [...namespaces] }, clusters: { names: [...clusters] } };
}
