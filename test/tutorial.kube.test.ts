import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { blocksOf, outputPattern, ROOT } from "./pages.ts";

/** Each block of commands, with the output that the page shows below it. */
const [servers, ...steps] = blocksOf("docs/tutorial.md").flatMap(
  ({ language, code }, index, blocks) => {
    const next = blocks[index + 1];
    return language === "sh" ? { code, shown: next?.language === "text" ? next.code : "" } : [];
  },
);
const SEPARATOR = "-- next step --";

test("the tutorial's commands print what it shows, and Ctrl-C cleans up", async () => {
  const terminal = spawn("bash", ["-c", servers.code], { cwd: ROOT, detached: true });
  const closed = once(terminal, "close");
  let isInterrupted = false;
  const interrupt = () => {
    // As a terminal does, to the whole process group.
    if (!isInterrupted && terminal.exitCode === null) process.kill(-terminal.pid, "SIGINT");
    isInterrupted = true;
    return closed;
  };
  onTestFinished(interrupt);
  const greeting = await Promise.race([once(terminal.stdout, "data"), text(terminal.stderr)]);
  expect(String(greeting)).toBe(servers.shown);

  const script = [...steps.map(({ code }) => code), "pwd"].join(`echo '${SEPARATOR}'\n`);
  // Only the tutorial's own first step may tell the commands where the clusters are.
  const env = { ...process.env, KUBECONFIG: "/dev/null" };
  const { stdout } = await promisify(execFile)("bash", ["-ec", script], { cwd: ROOT, env });
  const outputs = stdout.split(`${SEPARATOR}\n`);
  const workspace = outputs.pop().trim();
  expect(outputs).toEqual(steps.map(({ shown }) => expect.stringMatching(outputPattern(shown))));

  await interrupt();
  await expect.poll(() => existsSync(workspace), { timeout: 10_000 }).toBe(false);
});
