import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Inputs } from "namespread";
import { onTestFinished, vi } from "vitest";

export const manifest = (name: string) =>
  JSON.stringify({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

export const namesOf = (inputs: Inputs) => inputs.namespaces.map(({ name }) => name);

export async function folderOf(files: Record<string, string | Uint8Array>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "namespread-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

/** Makes these shell scripts the only programs on the PATH, for the rest of the test. */
export async function installPrograms(scripts: Record<string, string>): Promise<void> {
  const files = Object.entries(scripts).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`]);
  vi.stubEnv("PATH", await folderOf(Object.fromEntries(files)));
  onTestFinished(() => void vi.unstubAllEnvs());
}
