import { LRUCache } from "lru-cache";
import micromatch from "micromatch";
import { namespaceNameProblem } from "../kubernetes/syntax.ts";
import { GlobIndex } from "./glob-index.ts";

export type NameMatcher = (name: string) => boolean;

const MAX_LENGTH = 253;
// Matching backtracks on each star, so its time is a power of their number.
const MAX_STARS = 3;
// Wide enough for kubeconfig contexts, such as `arn:aws:eks:eu-west-1:1:cluster/a` and `me@a`.
const ALPHABET = /^[\w.:/@*?-]+$/;

/** Up to this many, trying them all is quicker than an index. */
const FEW_GLOBS = 16;

const compiled = new LRUCache<string, NameMatcher>({ max: 10_000, memoMethod: compile });

/** What is wrong with a glob, or undefined for a valid one. */
export function globProblem(glob: string): string | undefined {
  if (glob === "") return "must not be empty";
  if (glob.startsWith("!")) return "cannot be negated with '!': list the name under exclude";
  if (glob.length > MAX_LENGTH) return `must be at most ${MAX_LENGTH} characters long`;
  if (!ALPHABET.test(glob)) {
    return "may hold only letters, digits, - _ . : / @ and the wildcards * and ?: list alternatives one by one";
  }
  if (glob.split("*").length - 1 > MAX_STARS) return `may hold at most ${MAX_STARS} stars`;
  return undefined;
}

/** What is wrong with a glob for namespaces, such as that no name can match it. */
export function namespaceGlobProblem(glob: string): string | undefined {
  const problem = globProblem(glob);
  if (problem) return problem;
  const shortestMatch = glob.replace(/\?|^\*+(?=-|$)|(?<=-)\*+$/g, "a").replaceAll("*", "");
  const nameProblem = namespaceNameProblem(shortestMatch);
  if (!nameProblem) return undefined;
  const hint = glob.includes(".")
    ? " (this is a glob, not a regular expression: * alone is any text)"
    : "";
  return `can match no namespace, whose name ${nameProblem}${hint}`;
}

export function isLiteral(glob: string): boolean {
  return !glob.includes("*") && !glob.includes("?");
}

/** Matches a name against any of the globs. */
export function anyGlob(globs: readonly string[]): NameMatcher {
  const literals = new Set(globs.filter(isLiteral));
  const wild = globs.filter((glob) => !isLiteral(glob));
  if (wild.length <= FEW_GLOBS) {
    const patterns = wild.map((glob) => compiled.memo(glob));
    return (name) => literals.has(name) || patterns.some((matches) => matches(name));
  }
  const index = new GlobIndex<string>();
  for (const glob of wild) index.add(glob, glob);
  return (name) => literals.has(name) || index.some(name, (glob) => compiled.memo(glob)(name));
}

/** In a browser, package.json swaps micromatch for picomatch, its matcher, which needs no Node. */
function compile(glob: string): NameMatcher {
  const pattern = micromatch.makeRe(flatten(glob));
  return (name) => pattern.test(flatten(name));
}

/** Names are not paths: hiding their slashes and dots keeps micromatch's path rules away. */
function flatten(text: string): string {
  return /[/.]/.test(text) ? text.replaceAll("/", "\uE000").replaceAll(".", "\uE001") : text;
}
