import type { CommandModule } from "../command.ts";

interface Listed {
  readonly summary: string;
  readonly load: () => Promise<CommandModule>;
}

/** In the order of the help. Only the command that is asked for is loaded. */
export const COMMANDS: Readonly<Record<string, Listed>> = {
  plan: { summary: "show what apply would do", load: () => import("./plan.ts") },
  apply: { summary: "make the clusters match the inputs, once", load: () => import("./apply.ts") },
  run: {
    summary: "keep the clusters matching the inputs, as a controller",
    load: () => import("./run.ts"),
  },
  explain: {
    summary: "say why a namespace is on a cluster, or why not",
    load: () => import("./explain.ts"),
  },
  get: {
    summary: "list the managed namespaces on the clusters, and what is due when",
    load: () => import("./get.ts"),
  },
  prune: {
    summary: "delete unwanted or expired copies now, without a grace period or budget",
    load: () => import("./prune.ts"),
  },
  delete: {
    summary: "delete every copy of these namespaces now, wanted or not",
    load: () => import("./delete.ts"),
  },
  release: {
    summary: "stop managing namespaces, or hand them to another owner",
    load: () => import("./release.ts"),
  },
  import: {
    summary: "print manifests for the namespaces that exist on the clusters",
    load: () => import("./import.ts"),
  },
  crds: {
    summary: "print the custom resource definitions for a hub",
    load: () => import("./crds.ts"),
  },
  schema: {
    summary: "print the manifests' JSON Schema, for editors",
    load: () => import("./schema.ts"),
  },
  completion: {
    summary: "print the completion script for bash, zsh or fish",
    load: () => import("./completion.ts"),
  },
};
