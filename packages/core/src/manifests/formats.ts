import { argoCdFormat } from "../peers/argocd/format.ts";
import { clusterApiFormat, clusterProfileFormat } from "../peers/cluster-api.ts";
import { fleetFormat } from "../peers/fleet/format.ts";
import { karmadaFormat } from "../peers/karmada/format.ts";
import { kubeFleetFormat } from "../peers/kubefleet/format.ts";
import type { Format } from "./format.ts";
import { nativeFormat } from "./native/format.ts";

/** Every format that is read. Each sees the members of those before it. */
export const FORMATS: readonly Format[] = [
  nativeFormat,
  karmadaFormat,
  fleetFormat,
  argoCdFormat,
  clusterApiFormat,
  clusterProfileFormat,
  kubeFleetFormat,
];
