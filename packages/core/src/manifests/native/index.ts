export { customResourceDefinitions } from "./crds.ts";
export type {
  Manifest,
  MemberClusterManifest,
  NamespaceOverlayManifest,
  NamespacePolicyManifest,
} from "./schemas.ts";
