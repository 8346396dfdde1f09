import { loadInputs, type Report } from "namespread";
import { Fleet } from "namespread/adapters";

const fleet = new Fleet({ contexts: ["cluster-*"], autoPropagate: true });

export function handler({ name }: { name: string }): Promise<Report> {
  return fleet.apply(loadInputs([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }]));
}

// @ts-expect-error This would compile if the types had fallen back to `any`.
export const misuse = () => new Fleet({ owner: 1 });
