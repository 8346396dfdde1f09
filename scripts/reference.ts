/** Fills in the generated parts of the reference. Run `pnpm tsx scripts/reference.ts` to update them. */

import { Command } from "commander";
import { customResourceDefinitions } from "namespread";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { format } from "oxfmt";
import { COMMANDS } from "../packages/cli/src/commands/index.ts";
import { OBJECT_REASONS, type ObjectReason } from "../packages/core/src/baselines/reasons.ts";
import { REASONS, type Reason } from "../packages/core/src/lifecycle/reasons.ts";
import type { OpenApi } from "../packages/core/src/manifests/native/open-api.ts";
import { listOf } from "../packages/core/src/words.ts";

export const REFERENCE_PAGES = ["docs/cli.md", "docs/fields.md", "docs/reasons.md"];

type Row = readonly string[];

/** Where a message gives only the remedy: the cause, which a report fills in for each copy. */
const CAUSES: Partial<Record<Reason, string>> = {
  expired: "It has expired.",
  "awaiting-creation": "It is absent, and its policy has `creation: Never`.",
  frozen: "An invalid object could affect it.",
  "rollout-waiting": "A change to it waits for an earlier stage.",
  "rollout-paused": "A change to it waits in a paused stage.",
  "objects-waiting": "An object in it is waiting.",
  incompatible: "Under `IfCompatible`, adopting it would change a value.",
  "tracked-elsewhere": "Under `IfCompatible`, another tool tracks it.",
  "other-owner": "It has another owner's marks.",
  "unreadable-marks": "Its marks are damaged, half missing, or of a later version.",
  contested: "Something keeps undoing the write.",
  "objects-conflict": "An object in it is in conflict.",
  blocked: "An overlay or baseline reads something that is missing, or gives an invalid value.",
  "too-large": "With the marks, its annotations pass 256 KiB.",
  "objects-failed": "An object in it could not be written.",
  "objects-unread": "A kind of object that it needs could not be listed.",
  "swapped-cluster": "Its member seems to have swapped clusters with another.",
  "wrong-cluster": "Its cluster is not the one that the member's `spec.id` names.",
  denied: "Authorisation or admission refused the request.",
  protected: "It has a keep mark.",
  "in-use": "An Argo CD application or a Fleet bundle deploys into it there.",
  "unknown-cluster": "A policy that claims it names a cluster that is no member.",
  "replacement-not-ready": "A wanted copy elsewhere is not ready.",
  "grace-period": "It is unwanted, and is kept until `dueAt`.",
  "expiry-unknown": "It has expired, but a member is unread.",
  "fleet-unread": "A member is unread.",
  "over-budget": "Too many namespaces are up for deletion.",
  "not-empty": "It holds the objects that the message names.",
  "contents-unknown": "Its contents could not be checked.",
};

const OBJECT_CAUSES: Partial<Record<ObjectReason, string>> = {
  "release-requested": "Its copy is released.",
  incompatible: CAUSES.incompatible,
  "tracked-elsewhere": CAUSES["tracked-elsewhere"],
  immutable: "A field that cannot be changed differs, and namespread may not replace the object.",
};

const SECTIONS: Readonly<Record<string, () => string | Promise<string>>> = {
  commands: commandTable,
  flags: flagTables,
  fields: fieldTables,
  reasons: () => reasonTable(REASONS, CAUSES),
  "object-reasons": () => reasonTable(OBJECT_REASONS, OBJECT_CAUSES),
};

const pathOf = (page: string): string => fileURLToPath(new URL(`../${page}`, import.meta.url));

/** The page as it should be: each `<!-- generated: NAME -->` part is made anew. */
export async function referencePage(page: string): Promise<string> {
  let text = await readFile(pathOf(page), "utf8");
  for (const [name, generate] of Object.entries(SECTIONS)) {
    const part = new RegExp(`(?<=<!-- generated: ${name} -->).*?(?=<!-- end -->)`, "s");
    const generated = await generate();
    text = text.replace(part, () => `\n\n${generated}\n\n`);
  }
  return (await format(page, text)).code;
}

const code = (text: string): string => `\`${text}\``;
const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Markdown would take `*` for emphasis, and `<` for a tag. */
const plain = (text: string): string => text.replace(/[*<]/g, "\\$&");

function table(header: Row, rows: readonly Row[]): string {
  return [header, header.map(() => "-"), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function definedCommands(): Promise<Command[]> {
  return Promise.all(
    Object.entries(COMMANDS).map(async ([name, { summary, load }]) => {
      const command = new Command(name).description(summary);
      (await load()).define(command);
      return command;
    }),
  );
}

async function commandTable(): Promise<string> {
  const rows = (await definedCommands()).map((command) => [
    code(`${command.name()}${command.usage().replace("[options]", "")}`),
    plain(capitalized(command.description())),
  ]);
  return table(["Command", "What it does"], rows);
}

/** A flag that several commands share is listed once, under its heading in the help. */
async function flagTables(): Promise<string> {
  const flags = new Map<string, { flag: string; meaning: string; group: string; of: string[] }>();
  const commands = await definedCommands();
  for (const command of commands) {
    for (const option of command.options.filter(({ hidden }) => !hidden)) {
      const flag = code(option.flags);
      const meaning = plain(capitalized(command.createHelp().optionDescription(option)));
      const group = option.helpGroupHeading?.replace(/:$/, "") ?? "Other shared flags";
      const listed = flags.get(flag + meaning) ?? { flag, meaning, group, of: [] };
      flags.set(flag + meaning, { ...listed, of: [...listed.of, command.name()] });
    }
  }
  const shared = [...flags.values()].filter(({ of }) => of.length > 1);
  const groups = [...new Set(shared.map(({ group }) => group))].map((heading) => {
    const rows = shared
      .filter(({ group }) => group === heading)
      .map(({ flag, meaning, of }) => [flag, meaning, of.join(", ")]);
    return `### ${heading}\n\n${table(["Flag", "Meaning", "Commands"], rows)}`;
  });
  const own = commands.flatMap((command) => {
    const rows = [...flags.values()]
      .filter(({ of }) => of.join() === command.name())
      .map(({ flag, meaning }) => [flag, meaning]);
    if (rows.length === 0) return [];
    return `### Flags of ${code(command.name())}\n\n${table(["Flag", "Meaning"], rows)}`;
  });
  return [...groups, ...own].join("\n\n");
}

interface Definition {
  readonly spec: {
    readonly names: { readonly kind: string };
    readonly versions: readonly [{ readonly schema: { readonly openAPIV3Schema: OpenApi } }];
  };
}

interface Kind {
  readonly name: string;
  readonly description: string;
  readonly spec: OpenApi;
  readonly status: OpenApi;
}

/** The fields that several kinds share. Their insides are listed once, under "Selectors". */
const SELECTORS = ["namespaces", "clusters", "selector"];

const fieldTable = (rows: readonly Row[]): string => table(["Field", "Type", "Description"], rows);

function fieldTables(): string {
  const kinds = (customResourceDefinitions() as Definition[]).map(({ spec: crd }): Kind => {
    const { description, properties } = crd.versions[0].schema.openAPIV3Schema;
    const { spec = {}, status = {} } = properties ?? {};
    return { name: crd.names.kind, description: description as string, spec, status };
  });
  const specs = kinds.map(
    ({ name, description, spec }) =>
      `## ${name}\n\n${description}\n\n${fieldTable(fieldRows(spec, "spec"))}`,
  );
  return [...specs, selectorSection(kinds), statusSection(kinds)].join("\n\n");
}

function selectorSection(kinds: readonly Kind[]): string {
  const policy = kinds.find(({ name }) => name === "NamespacePolicy");
  const { namespaces = {}, clusters = {} } = policy?.spec.properties ?? {};
  return `## Selectors\n\n${fieldTable([
    ...fieldRows(namespaces, "namespaces"),
    ...fieldRows(clusters, "clusters"),
    ...fieldRows(clusters.properties?.["selector"] ?? {}, "selector"),
  ])}`;
}

/** There are two statuses: a short one, and a full one that adds to it. */
function statusSection(kinds: readonly Kind[]): string {
  const statuses = kinds.map(({ status }) => fieldRows(status, "status"));
  const bySize = statuses.toSorted((a, b) => a.length - b.length);
  const [short = [], full = []] = [bySize.at(0), bySize.at(-1)];
  const withFull = kinds.filter((_, index) => statuses[index]?.length === full.length);
  return [
    "## Status",
    "The controller writes a status on a [hub](hub.md). Every kind has these fields:",
    fieldTable(short),
    `${listOf(withFull.map(({ name }) => code(name)))} also have these:`,
    fieldTable(full.filter(([field]) => !short.some(([other]) => other === field))),
  ].join("\n\n");
}

function fieldRows({ properties = {}, required, items }: OpenApi, path: string): Row[] {
  if (items) return fieldRows(items, `${path}[]`);
  return Object.entries(properties).flatMap(([name, field]) => [
    [
      code(`${path}.${name}`),
      (SELECTORS.includes(name) ? "[selector](#selectors)" : typeOf(field)) +
        (required?.includes(name) ? " (required)" : ""),
      plain(field["description"] as string),
    ],
    ...(SELECTORS.includes(name) ? [] : fieldRows(field, `${path}.${name}`)),
  ]);
}

function typeOf(field: OpenApi): string {
  if (field.items) return `list of ${typeOf(field.items)}s`;
  if (field.additionalProperties) return "map";
  const values = field["enum"] as readonly string[] | undefined;
  return values?.map(code).join(", ") ?? (field["type"] as string | undefined) ?? "any";
}

function reasonTable(
  reasons: Readonly<Record<string, readonly [status: string, message: string]>>,
  causes: Readonly<Record<string, string | undefined>>,
): string {
  const rows = Object.entries(reasons).map(([reason, [status, message]]) => [
    code(reason),
    status,
    `${causes[reason] ?? ""} ${message}`.trim(),
  ]);
  return table(["Reason", "Status", "Meaning, and what to do"], rows);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const page of REFERENCE_PAGES) await writeFile(pathOf(page), await referencePage(page));
}
