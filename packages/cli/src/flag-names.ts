/** The library's messages name its options. On the command line, they name the flags instead. */

import type { Diagnostic, Report } from "namespread";

/** Each word that a message may put in backticks, and what a user of the command line types for it. */
const FLAG_OF_OPTION = new Map(
  Object.entries({
    adopted: "--adopted",
    allowExec: "--allow-exec",
    autoPropagate: "--auto-propagate",
    checkouts: "--checkout",
    concurrency: "--concurrency",
    contexts: "--contexts",
    dryRun: "--dry-run",
    exclude: "--exclude",
    expired: "--expired",
    formats: "--hub-format",
    ignoreContents: "--ignore-contents",
    kubeconfig: "--kubeconfig",
    kustomize: "-k",
    leaseName: "--lease",
    leaseNamespace: "--lease",
    maxDeletions: "--max-deletions",
    namespaces: "NAMESPACE",
    "only.clusters": "--cluster",
    "only.namespaces": "--namespace",
    owner: "--owner",
    patienceMs: "--timeout",
    prune: "--prune",
    qps: "--qps",
    requestTimeoutMs: "--request-timeout",
    restore: "--restore",
    to: "--to",
    wait: "--wait",
  }),
);

/** The flag for an option that is known to have one. */
export function flagOf(option: string): string {
  const name = option.replace("autoPropagate.", "auto-").replace(/Ms$/, "");
  return FLAG_OF_OPTION.get(option) ?? `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

export function withFlags(text: string): string {
  return text.replace(
    /`([^`]+)`/g,
    (_, words: string) =>
      `\`${FLAG_OF_OPTION.get(words) ?? words.replace(/^remove(?= |$)/, "delete")}\``,
  );
}

export function diagnosticWithFlags(diagnostic: Diagnostic): Diagnostic {
  const { code, field, object } = diagnostic;
  const isAboutFlag = code === "invalid-setting" && field !== undefined && object === undefined;
  return { ...messageWithFlags(diagnostic), ...(isAboutFlag && { field: flagOf(field) }) };
}

export function reportWithFlags<Result extends Report>(report: Result): Result {
  const entries = report.entries.map((entry) => {
    const { objects, warnings } = entry;
    if (!objects && !warnings) return messageWithFlags(entry);
    return {
      ...messageWithFlags(entry),
      objects: objects?.map(messageWithFlags),
      warnings: warnings?.map(withFlags),
    };
  });
  return { ...report, entries, diagnostics: report.diagnostics.map(diagnosticWithFlags) };
}

/** Most messages name no option, and a report may have a million, so those are not copied. */
export function messageWithFlags<Item extends { readonly message: string }>(item: Item): Item {
  return item.message.includes("`") ? { ...item, message: withFlags(item.message) } : item;
}
