import { execFile, spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BIN, cli } from "./support.ts";

const CONTEXTS = ["arn:aws:eks/prod", "dev $(touch made)"];

/** Each prints the line that one press of Tab makes of `$LINE`. */
const PRESS_TAB = {
  bash: (script: string) => inTerminal("bash --norc -i", `source ${script}`),
  zsh: (script: string) =>
    inTerminal("zsh -f -i", `autoload compinit; compinit -uD; source ${script}`),
  fish: (script: string) => [
    "fish",
    "--no-config",
    "-c",
    `source ${script}; complete -C "$LINE" | cut -f1`,
  ],
};

function inTerminal(shell: string, setUp: string) {
  return [
    "sh",
    "-c",
    `printf '%s\\n%s\\t\\001echo done: \\nexit\\n' '${setUp}' "$LINE" | script -qec '${shell}' /dev/null`,
  ];
}

const isInstalled = (program: string) => spawnSync(program, ["--version"]).status === 0;

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "namespread-completion-"));
  const command = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`;
  await writeFile(join(folder, "namespread"), command, { mode: 0o755 });
  const contexts = CONTEXTS.map((name) => ({ name, context: { cluster: "c" } }));
  await writeFile(join(folder, "kubeconfig"), JSON.stringify({ contexts }));
  await writeFile(join(folder, "tenants.yaml"), "");
});
afterAll(() => rm(folder, { recursive: true }));

test("every flag in a command's help is offered, and a hidden one is not", async () => {
  const offered = (await cli(["__complete", "apply", "--"])).stdout.match(/^--[\w-]+/gm);
  const helped = (await cli("apply --help")).stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm);
  expect(offered.toSorted()).toEqual(helped.toSorted());
  expect(offered).not.toContain("--dry-run");
});

test("an unknown shell is refused with the known ones", async () => {
  expect(await cli("completion tcsh")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("bash, zsh, fish"),
  });
});

describe.each(["bash", "zsh", "fish"] as const)("in %s", (shell) => {
  const canRun = isInstalled(shell) && (shell === "fish" || isInstalled("script"));

  test.runIf(canRun).each([
    ["expl", "explain"],
    ["plan --fail", "--fail-on"],
    ["plan -o ma", "markdown"],
    ["plan --output=ma", "--output=markdown"],
    ["plan --fail-on delete,li", "delete,lifecycle"],
    ["plan -f ten", "tenants.yaml"],
    ["plan --filename=ten", "--filename=tenants.yaml"],
    ["plan --kubeconfig kubeconfig --hub arn:a", CONTEXTS[0]],
    ["plan --kubeconfig=kubeconfig --hub de", CONTEXTS[1]],
    ["completion z", "zsh"],
  ])("`%s` completes to %s", async (typed, word) => {
    const script = join(folder, `completion.${shell}`);
    await writeFile(script, (await cli(["completion", shell])).stdout);
    const [program, ...args] = PRESS_TAB[shell](script);
    const env = {
      PATH: `${folder}:${process.env.PATH}`,
      HOME: folder,
      TERM: "dumb",
      LINE: `namespread ${typed}`,
    };
    const { stdout } = await promisify(execFile)(program, args, {
      cwd: folder,
      env,
      timeout: 30_000,
    });
    const line = `done: namespread ${typed.replace(/\S+$/, "")}${word}`;
    expect(stdout.split(/[\r\n]+/)).toContain(shell === "fish" ? word : line);
  });
});
