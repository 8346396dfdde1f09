import fc from "fast-check";
import { formatMarkdown } from "namespread";
import { expect, test } from "vitest";
import { changing, DELETE, entry, EVERYTHING, report, SCHEDULED, withObject } from "./reports.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index)).flat();

/** What a renderer does not take for code. As in CommonMark, a fence may have three spaces before it. */
function prose(markdown: string) {
  let isCode = false;
  const lines = markdown.split(/\r\n|\r|\n/).filter((line) => {
    if (!/^ {0,3}```/.test(line)) return !isCode;
    isCode = !isCode;
    return false;
  });
  expect(isCode).toBe(false);
  return lines.join("\n");
}

/** The copies that a section lists, and the number that it says it leaves out. */
function deletionsIn(markdown: string, title: string) {
  const section = markdown.split("#### ").find((part) => part.startsWith(title));
  const blocks = section.split("\n- on ").slice(1);
  const listed = blocks.flatMap((block) => {
    const [where, ...rows] = block.split("\n-     ");
    const names = rows.join(" ").match(/ns-\d+/g);
    return where.match(/c-\d+/g).flatMap((cluster) => names.map((name) => `${name}@${cluster}`));
  });
  const [, left = "0"] = /Not shown: ([\d,]+) more deletions/.exec(section) ?? [];
  return { listed: new Set(listed).size, left: Number(left.replaceAll(",", "")) };
}

test("a reviewer sees the counts and what is dangerous before anything else", async () => {
  await expect(formatMarkdown(EVERYTHING)).toMatchFileSnapshot("everything.md.txt");
});

test("no name, value or message gets out of its code block", () => {
  const piece = fc.constantFrom(
    "|",
    "`",
    "```",
    "\n",
    "\r",
    "\n```\n",
    " ",
    "- ",
    "<img src=x>",
    "@all",
    "[a](b)",
    "x".repeat(99),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  const markdownWith = (word: string) =>
    formatMarkdown(
      report(
        [
          entry(`a${word}@${word}`, { ...DELETE, warnings: [word] }),
          entry(`b@${word}`, { ...SCHEDULED, dueAt: word }),
          entry(`c@${word}`, { ...SCHEDULED, dueAt: word }),
          entry("d@a", changing("labels", word, word, `${word}!`)),
          entry(
            "e@a",
            withObject("update", `ConfigMap/${word}`, [{ path: word, from: null, to: word }]),
          ),
          entry("f@a", { status: "failed", reason: "denied", message: word }),
          entry("g@a", { status: "waiting", rollout: { stage: word, waitsFor: word } }),
        ],
        [{ severity: "warning", code: "some-code", message: word, file: word }],
      ),
    );
  const harmless = prose(markdownWith("harmless"));
  fc.assert(
    fc.property(text, (word) => {
      expect(prose(markdownWith(word))).toBe(harmless);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("5,000 namespaces that leave 20 clusters are all listed", () => {
  const entries = times(5000, (n) => times(20, (c) => entry(`ns-${n}@c-${c}`, DELETE)));
  const markdown = formatMarkdown(report(entries));
  expect(markdown.length).toBeLessThanOrEqual(65_000);
  expect(deletionsIn(markdown, "Deletions")).toEqual({ listed: 100_000, left: 0 });
});

test("what does not fit is counted, and every other danger still shows", () => {
  const entries = times(20_000, (n) => [
    entry(`ns-${n}@c-1`, DELETE),
    entry(`ns-${n}@c-2`, SCHEDULED),
    entry(`ns-${n}@c-3`, changing("annotations", "note", null, `${n}`.repeat(200))),
  ]);
  const errors = times(1000, () => ({
    severity: "error",
    code: "c",
    message: "long ".repeat(999),
  }));
  const mode = entry("x@c-1", changing("lifecycle", "deletion", "Never", "Always"));
  const markdown = formatMarkdown(report([...entries, mode], errors));
  expect(markdown.length).toBeLessThanOrEqual(65_000);
  for (const title of ["Deletions", "Scheduled deletions"]) {
    const { listed, left } = deletionsIn(markdown, title);
    expect([listed > 0, left > 0, listed + left]).toEqual([true, true, 20_000]);
  }
  expect(markdown).toContain("~ deletion: Never -> Always");
});
