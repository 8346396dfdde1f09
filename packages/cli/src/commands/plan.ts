import { CHANGE_CLASSES, formatNumber, isChanged } from "#core";
import { InvalidArgumentError, type Command } from "commander";
import {
  checkSingleNamespace,
  countChanges,
  plan,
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
  REPORTING,
  type Flags,
} from "../flags.ts";
import { offline } from "../offline.ts";
import { online } from "../online.ts";
import { requireSource } from "../options.ts";
import { printReport } from "../output/report.ts";

interface PlanFlags extends Flags {
  readonly server?: boolean;
  readonly exitCode?: boolean;
  readonly failOn?: readonly ChangeClass[];
  readonly singleNamespace?: boolean;
}

export function define(command: Command): void {
  addFlags(command, PLACEMENT, NAMESPACE, OFFLINE, [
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
  const report = failingOn(flags.failOn, await planOf(flags, io));
  const status = await printReport(report, flags, io, "planned");
  return flags.exitCode && report.entries.some(isChanged) ? EXIT.trouble : status;
}

function changeClasses(text: string, earlier?: readonly string[]): string[] {
  const names = commaSeparated(text, earlier);
  const known: readonly string[] = CHANGE_CLASSES;
  if (names.every((name) => known.includes(name))) return names;
  throw new InvalidArgumentError(`It must be a list of: ${known.join(", ")}.`);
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
