import { CHANGE_CLASSES, formatNumber, isChanged, reportOf } from "#core";
import { InvalidArgumentError, type Command } from "commander";
import {
  checkSingleNamespace,
  countChanges,
  plan,
  planFromBase,
  undeclaredNamespaces,
  type ChangeClass,
  type Inputs,
  type Report,
} from "namespread";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import {
  addFlags,
  commaSeparated,
  flag,
  NAMESPACE,
  OFFLINE,
  PLACEMENT,
  repeated,
  REPORTING,
  type Flags,
} from "../flags.ts";
import { offline, offlineWithBase } from "../offline.ts";
import { online } from "../online.ts";
import { namesFiles, requireSource, usageError } from "../options.ts";
import { printReport } from "../output/report.ts";

interface PlanFlags extends Flags {
  readonly base?: readonly string[];
  readonly baseKustomize?: readonly string[];
  readonly baseCheckout?: readonly string[];
  readonly server?: boolean;
  readonly exitCode?: boolean;
  readonly failOn?: readonly ChangeClass[];
  readonly singleNamespace?: boolean;
}

const BASE = [
  flag(
    "--base <path>",
    "show what changes from these inputs, and read no cluster; repeatable",
    repeated,
  ),
  flag("--base-kustomize <dir>", "the same, for a folder to render; repeatable", repeated),
  flag(
    "--base-checkout <url=dir>",
    "--checkout for the base (default: the same folders)",
    repeated,
  ),
].map((option) => option.conflicts(["hub", "server"]).helpGroup("Comparing with a base:"));

export function define(command: Command): void {
  addFlags(command, PLACEMENT, NAMESPACE, OFFLINE, BASE, [
    flag("--server", "send the writes as dry runs, and show the answers").conflicts("offline"),
    flag("--exit-code", "exit with 1 also when there is something to change"),
    flag("--fail-on <list>", "exit with 1 on any change of these classes")
      .choices(CHANGE_CLASSES)
      .argParser(changeClasses),
    flag("--single-namespace", "refuse inputs whose objects live in more than one namespace"),
    ...REPORTING,
  ]);
}

export async function execute(flags: PlanFlags, io: Io): Promise<ExitStatus> {
  requireSource(flags);
  const report = failingOn(flags.failOn, expectingWaits(await planOf(flags, io)));
  const status = await printReport(report, flags, io, "planned");
  return flags.exitCode && report.entries.some(isChanged) ? EXIT.trouble : status;
}

function changeClasses(text: string, earlier?: readonly string[]): string[] {
  const names = commaSeparated(text, earlier);
  const known: readonly string[] = CHANGE_CLASSES;
  if (names.every((name) => known.includes(name))) return names;
  throw new InvalidArgumentError(`It must be a list of: ${known.join(", ")}.`);
}

/** A change that waits for its stage is a rollout at work, and must not fail a pull request. */
function expectingWaits(report: Report): Report {
  if (report.ok) return report;
  const others = report.entries.filter(({ rollout }) => !rollout);
  return { ...report, ok: reportOf(others, report.diagnostics).ok };
}

/** As an error in the report, so that every format says why the check failed. */
function failingOn(classes: readonly ChangeClass[] | undefined, report: Report): Report {
  if (!classes) return report;
  const counts = countChanges(report);
  const found = [...new Set(classes)].filter((name) => counts[name] > 0);
  if (found.length === 0) return report;
  const listed = found.map((name) => `${name} (${formatNumber(counts[name])})`).join(", ");
  const message = `The plan has changes that --fail-on lists: ${listed}.`;
  const error = { severity: "error", code: "fail-on", message } as const;
  return { ...report, ok: false, diagnostics: [...report.diagnostics, error] };
}

async function planOf(flags: PlanFlags, io: Io): Promise<Report> {
  const base = {
    filename: flags.base,
    kustomize: flags.baseKustomize,
    checkout: flags.baseCheckout ?? flags.checkout,
  };
  if (namesFiles(base)) {
    if (flags.base?.includes("-") && flags.filename?.includes("-")) {
      throw usageError("Standard input can be read only once. Give it to --base or to -f.");
    }
    const [before, inputs, options] = await offlineWithBase(base, flags, io);
    return planFromBase(before, checkedBundle(inputs, flags), options);
  }
  if (flags.baseCheckout) throw usageError("--base-checkout needs --base or --base-kustomize.");
  if (flags.offline) {
    const [inputs, options] = await offline(flags, io);
    return plan(checkedBundle(inputs, flags), options);
  }
  return online(flags, io, (fleet, inputs, options) =>
    fleet.plan(checkedBundle(inputs, flags), { ...options, server: flags.server }),
  );
}

/** The inputs, with what there is to say of the namespaces that their other objects live in. */
function checkedBundle(inputs: Inputs, { singleNamespace }: PlanFlags): Inputs {
  const diagnostics = [...inputs.diagnostics, ...undeclaredNamespaces(inputs)];
  if (singleNamespace) {
    const namespace = checkSingleNamespace(inputs);
    const message = namespace
      ? `The objects live in the namespace ${namespace}.`
      : "No object names a namespace.";
    diagnostics.push({ severity: "info", code: "single-namespace", message, namespace });
  }
  return { ...inputs, diagnostics };
}
