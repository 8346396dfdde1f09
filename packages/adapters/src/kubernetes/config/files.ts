import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { ClusterError } from "../../contract.ts";
import { codeOf } from "../failures.ts";
import type { Located } from "./schema.ts";

type PemField = "certificate-authority" | "client-certificate" | "client-key";

/** People paste the secret itself where its path belongs, so only what looks like a path is shown. */
const PATH_LIKE = /^(?=.{1,200}$)(\.*[/\\].*|.*\.\w{3})$/;

/** Reads a file that a kubeconfig refers to. */
export async function readReferenced(folder: string, path: string, field: string): Promise<string> {
  const file = resolve(folder, path);
  try {
    return await readFile(file, "utf8");
  } catch (error) {
    const what = `The ${field} file${PATH_LIKE.test(path) ? ` ${file}` : ""}`;
    throw new ClusterError("invalid", `${what} cannot be read (${codeOf(error)}).`);
  }
}

/** The field's `-data` form wins over its file, as in kubectl. */
export async function readPem(
  entry: Located & Partial<Record<PemField | `${PemField}-data`, string>>,
  field: PemField,
): Promise<string | undefined> {
  const data = entry[`${field}-data`];
  const path = entry[field];
  const pem = data
    ? Buffer.from(data, "base64").toString()
    : path && (await readReferenced(entry.folder, path, field));
  if (!data && !path) return undefined;
  if (pem?.includes("-----BEGIN ")) return pem;
  const fault = data ? `${field}-data is not PEM in base64.` : `The ${field} file is not PEM.`;
  throw new ClusterError("invalid", fault);
}
