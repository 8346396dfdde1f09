import { loadAll } from "js-yaml";
import { findKubeBinaries } from "namespread/testkit";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const exec = promisify(execFile);

export const deployPath = (path) => fileURLToPath(new URL(`../../deploy/${path}`, import.meta.url));

/** A program from the PATH. Failing that, it is installed once from conda-forge, in the cache. */
export async function findProgram(name, condaPackage = name) {
  const { PATH = "", XDG_CACHE_HOME } = process.env;
  const cache = join(XDG_CACHE_HOME || join(homedir(), ".cache"), "namespread", name);
  const installed = join(cache, "bin", name);
  const candidates = [...PATH.split(delimiter).map((folder) => join(folder, name)), installed];
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  const channel = ["--override-channels", "-c", "conda-forge"];
  await exec("micromamba", ["create", "-qy", "-p", cache, ...channel, condaPackage]).catch(
    (cause) => {
      throw new Error(`Put ${name} on the PATH, or micromamba to install it.`, { cause });
    },
  );
  return installed;
}

export async function helm(...args) {
  const program = await findProgram("helm", "kubernetes-helm");
  return (await exec(program, args, { maxBuffer: Infinity })).stdout;
}

/** The objects that these kustomizations yield. */
export async function kustomize(folders) {
  const { kubectl } = await findKubeBinaries();
  const outputs = await Promise.all(
    folders.map((folder) =>
      exec(kubectl, ["kustomize", deployPath(folder)], { maxBuffer: Infinity }),
    ),
  );
  return outputs.flatMap(({ stdout }) => loadAll(stdout));
}
