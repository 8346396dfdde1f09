import { parseInputs, place } from "namespread";

/** A line for each namespace in these manifests, with the clusters that it would be placed on. */
export function preview(text: string): string {
  return place(parseInputs([{ name: "editor.yaml", text }]))
    .map(({ namespace, clusters }) => `${namespace}: ${clusters.join(", ")}`)
    .join("\n");
}

// @ts-expect-error This would compile if the types had fallen back to `any`.
export const misuse = () => parseInputs(1);
