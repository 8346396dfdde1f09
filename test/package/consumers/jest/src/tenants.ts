import { loadInputs, type Report } from "namespread";
import { Fleet } from "namespread/adapters";

export async function signUp(kubeconfig: string, name: string): Promise<Report> {
  const fleet = new Fleet({ kubeconfig, contexts: ["*"], autoPropagate: true });
  try {
    return await fleet.apply(
      loadInputs([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }]),
    );
  } finally {
    await fleet.close();
  }
}

// @ts-expect-error This would compile if the types had fallen back to `any`.
export const misuse = () => new Fleet({ owner: 1 });
