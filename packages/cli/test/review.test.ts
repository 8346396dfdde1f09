import { expect, test } from "vitest";
import { member, namespace, policy } from "../../core/test/builders.ts";
import { EVERYTHING } from "../../core/test/review/reports.ts";
import { Output } from "../src/output/output.ts";
import { printReport } from "../src/output/report.ts";
import { cli, served } from "./support.ts";

const shop = [namespace("shop"), member("a"), policy("all")];

test("the table starts with what is dangerous, and ends by naming it again", async () => {
  let text = "";
  const stream = { on() {}, write: (chunk, done) => ((text += chunk), done()) };
  await printReport(EVERYTHING, {}, { out: new Output(stream, {}) }, "planned");
  await expect(text).toMatchFileSnapshot("everything.txt");
});

test("--fail-on fails only on the classes that it lists, and says which", async () => {
  const plan = (flags: string) => cli(`plan --offline -f - ${flags}`, { input: shop });
  expect((await plan("--fail-on delete,lifecycle --fail-on orphan")).status).toBe(0);
  for (const format of ["table", "json", "markdown"]) {
    expect(await plan(`--fail-on delete,create -o ${format}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--fail-on lists: create (1)."),
    });
  }
  expect(await plan("--fail-on destroy")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("create, update, adopt, orphan, delete, lifecycle, warning"),
  });
});

test("with -o markdown, invalid inputs show in the comment and in the log", async () => {
  const { status, stdout, stderr } = await cli("plan --offline -f - -o markdown", {
    input: [namespace("Bad")],
  });
  expect(status).toBe(2);
  expect(stdout).toMatch(/\*\*Failed: 1 error\.\*\*.*#### Errors.*stdin:\d+/s);
  expect(stderr).toContain("Bad");
});

test("a message names the flag where the library's names the option", async () => {
  const { run } = await served(["a"]);
  const rules = policy("all", { deletion: "Always", gracePeriod: "0s" });
  await run("apply --owner ci", [namespace("old"), namespace("new"), rules]);
  for (const words of ["plan", "plan -o json", "plan -o markdown", "explain old"]) {
    const flags = "--owner ci --prune --max-deletions 0";
    const { stdout } = await run(`${words} ${flags}`, [namespace("new"), rules]);
    expect(stdout).toContain("--max-deletions");
    expect(stdout).not.toContain("maxDeletions");
  }
});
