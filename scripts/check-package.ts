/**
 * Checks what ships. It lints the tarball and installs it, outside the checkout, into each project
 * of test/package/consumers, whose own tests it runs. One is also installed from a git URL.
 */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import manifest from "../package.json" with { type: "json" };

const NOT_SOURCE = new Set(["node_modules", "dist", ".git", ".cache"]);
const STALE_FILE = "dist/stale.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const consumers = join(root, "test/package/consumers");
const scratch = mkdtempSync(join(tmpdir(), "namespread-package-"));
const tool = (name: string): string => join(root, "node_modules/.bin", name);

// pnpm sets this for the checkout, where a consumer would then find what we forgot to declare.
delete process.env.NODE_PATH;

function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, stdio: "inherit" });
}

function outputOf(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: "utf8" }).trim();
}

/** A repository of the files as they are now, so that packing leaves the real `dist` alone. */
function snapshot(): string {
  const folder = join(scratch, "source");
  cpSync(root, folder, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => path === root || !NOT_SOURCE.has(basename(path)),
  });
  const author = ["-c", "user.name=check", "-c", "user.email=check@example.invalid"];
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", ".");
  run(folder, "git", ...author, "commit", "--quiet", "--no-gpg-sign", "--message", "Snapshot");
  return folder;
}

function pack(source: string): string {
  symlinkSync(join(root, "node_modules"), join(source, "node_modules"));
  mkdirSync(join(source, "dist"));
  writeFileSync(join(source, STALE_FILE), "");
  run(source, "npm", "pack", "--loglevel=error", "--pack-destination", scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

function check(consumer: string, spec: string): void {
  const folder = mkdtempSync(join(scratch, `${consumer}-`));
  cpSync(join(consumers, consumer), folder, { recursive: true });
  run(folder, "npm", "install", "--loglevel=error", "--no-audit", "--no-fund", spec);
  assert(!existsSync(join(folder, "node_modules/namespread", STALE_FILE)), "dist was not emptied");
  run(folder, "npm", "test");

  const bin = join(folder, "node_modules/.bin/namespread");
  const manifests = join(root, "examples/quickstart/manifests");
  assert.equal(outputOf(folder, bin, "--version"), manifest.version);
  assert.match(outputOf(folder, bin, "plan", "--offline", "-f", manifests), /Plan: \d+ to create/);
  console.log(`The ${consumer} consumer works, installed from ${spec}.`);
}

try {
  const source = snapshot();
  const tarball = pack(source);
  run(scratch, tool("publint"), "--strict", tarball);
  run(scratch, tool("attw"), "--profile", "esm-only", tarball);
  for (const consumer of readdirSync(consumers)) check(consumer, tarball);
  check("esm", `git+${pathToFileURL(source).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
