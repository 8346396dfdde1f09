/** Groups what a report says by topic, so that a change that repeats on many copies is told once. */

import type { ObjectEntry } from "../baselines/object-entry.ts";
import { isTrouble } from "../lifecycle/reasons.ts";
import { type Entry, type Report } from "../report.ts";
import { describeKeyChange, describeObjectChange } from "./differences.ts";
import { isScheduled, outcomeOf } from "./outcome.ts";

/** In the order in which a reviewer should read them. */
const TOPICS = {
  deletions: { title: "Deletions", dangerous: true },
  "scheduled-deletions": { title: "Scheduled deletions", dangerous: true },
  "object-deletions": { title: "Object deletions", dangerous: true },
  lifecycle: { title: "Life-cycle changes", dangerous: true },
  unmanaged: { title: "No longer managed", dangerous: true },
  orphans: { title: "Unwanted but kept", dangerous: true },
  adoptions: { title: "Adoptions", dangerous: true },
  access: { title: "Access changes", dangerous: true },
  problems: { title: "Needs attention", dangerous: false },
  warnings: { title: "Warnings", dangerous: false },
  rollout: { title: "Waiting for the rollout", dangerous: false },
  terminating: { title: "Already terminating", dangerous: false },
  objects: { title: "Objects", dangerous: false },
  keys: { title: "Labels and annotations", dangerous: false },
} as const;

/** One part of a review. */
export interface ReviewSection {
  readonly topic: keyof typeof TOPICS;
  readonly title: string;
  /** It can lose data, leave a namespace behind, take one over, or change who has access. */
  readonly dangerous: boolean;
  /** The number of distinct copies that its findings concern. */
  readonly copies: number;
  readonly findings: readonly Finding[];
}

/** One thing that happens alike to one or many copies. Its texts hold users' values, unescaped. */
export interface Finding {
  /** What happens. A difference starts with `+`, `-` or `~`, and a replacement with `!`. */
  readonly summary: string;
  /** An object's fields that differ, or the cause and what to do about it. */
  readonly details: readonly string[];
  readonly copies: readonly Entry[];
}

/** For {@link review}. */
export interface ReviewOptions {
  /** Longer values are shortened. Default: 100 characters. */
  readonly maxValueLength?: number;
}

type Topic = ReviewSection["topic"];
/** The summary, then the details. */
type Lines = readonly string[];

/** What a report holds for a reviewer, the dangerous first. A topic without findings is left out. Pure. */
export function review(report: Report, options: ReviewOptions = {}): ReviewSection[] {
  const reviewer = new Reviewer(report, options.maxValueLength ?? 100);
  for (const entry of report.entries) reviewer.read(entry);
  return (Object.keys(TOPICS) as Topic[]).flatMap((topic) => reviewer.section(topic) ?? []);
}

interface Collected {
  readonly findings: Map<string, Finding & { readonly copies: Entry[] }>;
  copies: number;
  last?: Entry;
}

class Reviewer {
  readonly #topics = new Map<Topic, Collected>();
  readonly #valueLength: number;
  /** A cluster that cannot be used has one diagnostic, which speaks for all of its copies. */
  readonly #diagnosed: ReadonlySet<string>;

  constructor({ diagnostics }: Report, valueLength: number) {
    this.#valueLength = valueLength;
    this.#diagnosed = new Set(diagnostics.map(({ code, cluster }) => `${code} ${cluster}`));
  }

  read(entry: Entry): void {
    this.#readCopy(entry);
    for (const warning of entry.warnings ?? []) this.#add("warnings", entry, [warning]);
    for (const object of entry.objects ?? []) this.#readObject(entry, object);
    if (!changesApply(entry)) return;
    for (const change of entry.changes) {
      const { field, key, from, to } = change;
      const topic = field === "lifecycle" ? "lifecycle" : "keys";
      this.#addOnce(topic, entry, JSON.stringify([field, key, from, to]), () => [
        describeKeyChange(change, this.#valueLength),
      ]);
    }
  }

  section(topic: Topic): ReviewSection | undefined {
    const collected = this.#topics.get(topic);
    if (!collected) return undefined;
    const findings = [...collected.findings.values()].sort(
      (a, b) => rank(a) - rank(b) || b.copies.length - a.copies.length,
    );
    return { topic, ...TOPICS[topic], copies: collected.copies, findings };
  }

  #readCopy(entry: Entry): void {
    const { action, status, reason, message, cluster, rollout } = entry;
    const outcome = outcomeOf(entry);
    if (action === "delete") {
      this.#add("deletions", entry, [isTrouble(status) ? `${status}: ${reason}` : ""]);
    } else if (isScheduled(entry)) {
      this.#add("scheduled-deletions", entry, [`due at ${entry.dueAt}`]);
    }
    if (rollout) {
      this.#add("rollout", entry, [describeWait(rollout), message]);
    } else if (isTrouble(status)) {
      if (isAboutObjects(entry) || this.#diagnosed.has(`${reason} ${cluster}`)) return;
      this.#add("problems", entry, [`${status} [${reason}]`, message]);
    } else if (outcome === "kept") {
      this.#add("orphans", entry, [`kept [${reason}]`, message]);
    } else if (outcome === "unmanaged" || outcome === "terminating") {
      this.#add(outcome, entry, [message]);
    } else if (outcome === "adopt") {
      this.#add("adoptions", entry, ["~ Namespace (adopted)"]);
    }
  }

  #readObject(entry: Entry, object: ObjectEntry): void {
    const { kind, name, action, status, reason, message, changes } = object;
    const isWaiting = status === "waiting" && (action !== "none" || changes.length > 0);
    if (status === "kept" || (isTrouble(status) && !isWaiting)) {
      const topic = status === "kept" ? "orphans" : "problems";
      this.#add(topic, entry, [`${status} [${reason}] ${kind}/${name}`, message]);
    } else if (action !== "none" || isWaiting) {
      this.#addOnce(topicOf(object), entry, JSON.stringify([kind, name, action, changes]), () =>
        describeObjectChange(object, this.#valueLength),
      );
    }
  }

  #add(topic: Topic, entry: Entry, lines: Lines): void {
    this.#addOnce(topic, entry, lines.join("\n"), () => lines);
  }

  /** `id` tells findings apart where their shortened lines might not. */
  #addOnce(topic: Topic, entry: Entry, id: string, describe: () => Lines): void {
    let collected = this.#topics.get(topic);
    if (!collected) this.#topics.set(topic, (collected = { findings: new Map(), copies: 0 }));
    if (collected.last !== entry) collected.copies++;
    collected.last = entry;
    const known = collected.findings.get(id);
    if (!known) {
      const [summary = "", ...details] = describe();
      collected.findings.set(id, { summary, details, copies: [entry] });
    } else if (known.copies.at(-1) !== entry) {
      known.copies.push(entry);
    }
  }
}

/** The objects then tell of the trouble themselves. */
function isAboutObjects({ reason }: Entry): boolean {
  return reason === "objects-failed" || reason === "objects-conflict";
}

/** Whether its changes are made, now or after a wait. */
function changesApply(entry: Entry): boolean {
  const { status, reason } = entry;
  return status === "waiting" ? reason !== "aborted" : !isTrouble(status) || isAboutObjects(entry);
}

function topicOf({ kind, action, changes }: ObjectEntry): Topic {
  const isMarksOnly = changes.length === 0 && (action === "update" || action === "adopt");
  if ((kind === "RoleBinding" || kind === "Role") && !isMarksOnly) return "access";
  if (action === "delete") return "object-deletions";
  return action === "adopt" ? "adoptions" : "objects";
}

export function describeWait({ stage, waitsFor, until }: NonNullable<Entry["rollout"]>): string {
  const cause = waitsFor === undefined ? "is paused" : `waits for stage ${waitsFor}`;
  return `stage ${stage} ${cause}${until === undefined ? "" : ` until ${until}`}`;
}

/** Failures come before conflicts and waits, and what is taken away before what is added. */
function rank({ summary }: Finding): number {
  return ["failed", "conflict", "-", "!", "~", "+", ""].findIndex((start) =>
    summary.startsWith(start),
  );
}

/** Nobody should approve a deletion that they were not shown, so these lists are never folded. */
export function listsEveryCopy({ topic }: ReviewSection): boolean {
  return topic === "deletions" || topic === "scheduled-deletions";
}
