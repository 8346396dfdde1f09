export { customResourceDefinitions } from "./crds.ts";
export { manifestJsonSchema } from "./json-schema.ts";
export type {
  BaselineObjectManifest,
  Manifest,
  MemberClusterManifest,
  NamespaceBaselineManifest,
  NamespaceOverlayManifest,
  NamespacePolicyManifest,
  OwnerSettingsManifest,
} from "./schemas.ts";
