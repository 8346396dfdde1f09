/** The patterns with which Go and Git match paths: `*`, `?`, `[a-z]` and `\`. */

import { invalid, overLimit } from "./expansion.ts";

const MAX_LENGTH = 1024;

const TOKEN = /\*+|\[\^?(?:\\.|[^\\\]])+\]|\\.|./gsu;

export function hasWildcard(pattern: string): boolean {
  return /[*?[\\]/.test(pattern);
}

/** `*` matches `/` too. A caller that must stop there matches one part of a path at a time. */
export function compilePattern(pattern: string): RegExp {
  if (pattern.length > MAX_LENGTH) {
    throw overLimit(`is longer than ${MAX_LENGTH} characters: shorten it`);
  }
  const runs = [""];
  for (const [token] of pattern.matchAll(TOKEN)) {
    if (token.startsWith("*")) runs.push("");
    else runs[runs.length - 1] += toExpression(token);
  }
  const [first, ...middle] = runs;
  const last = middle.pop();
  // Each run between stars takes its first match and keeps it, so that nothing backtracks.
  const between = middle.map((run, index) => `(?=(.*?${run}))\\${index + 1}`).join("");
  return new RegExp(`^${first}${between}${last === undefined ? "" : `.*${last}`}$`, "su");
}

function toExpression(token: string): string {
  if (token === "?") return ".";
  if (token === "[" || token === "\\") throw invalid(`has an unfinished ${token}: complete it`);
  if (!token.startsWith("[")) return escape(token);
  const [, negation, members = ""] = /^\[(\^?)(.+)\]$/su.exec(token) ?? [];
  const ranges = members.replace(/(\\?.)(?:-(\\?.))?/gsu, (_, low: string, high: string = low) => {
    if (codeOf(high) < codeOf(low)) throw invalid("has a range that runs backwards: reverse it");
    return `${escape(low)}-${escape(high)}`;
  });
  return `[${negation}${ranges}]`;
}

const codeOf = (char: string): number => char.replace(/^\\(?=.)/s, "").codePointAt(0) ?? 0;

const escape = (char: string): string => `\\u{${codeOf(char).toString(16)}}`;
