/** Reads one object, by itself, into what the input store remembers of it. */

import { at, describePosition, type Diagnostic } from "../diagnostics.ts";
import { METADATA_FIELDS, type DeclaredNamespace, type Origin } from "../model.ts";
import { affectedBy, EVERYTHING, named, type Affected } from "./affected.ts";
import type { Format, Identity, Kind } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { identify, includableKind, meantKind, typeProblems } from "./identity.ts";
import { Includable } from "./includable.ts";
import { itemsOf } from "./lists.ts";
import { misspeltKeys } from "./mistakes.ts";
import { readNamespace } from "./namespace.ts";
import { printable, toError, type Locate, type Problem } from "./problem.ts";
import { keepSecret, type SecretContent } from "./secret.ts";
import { fieldsOf, same, textOf, type Fields } from "./values.ts";

export interface Entry {
  readonly key: string;
  readonly id: Identity;
  readonly origin: Origin;
  /** No format reads it. Its errors count only once a member or a baseline uses it. */
  readonly ignored: boolean;
  readonly errors: readonly Diagnostic[];
  /** What it freezes while it is invalid. Several, where its sources disagree. */
  readonly affects?: readonly Affected[];
  readonly namespace?: DeclaredNamespace;
  readonly format?: Format;
  /** What its format kept of it. */
  readonly value?: unknown;
  /** It is another tool's object on a hub. */
  readonly untrusted?: true;
  readonly secret?: SecretContent;
  readonly includable?: Includable;
  /** The kind that a CustomResourceDefinition brings. */
  readonly defines?: Pick<Kind<unknown>, "group" | "kind" | "clusterScoped">;
}

type Content = Partial<Entry> & { readonly problems?: readonly Problem[] };

const READERS = FORMATS.flatMap((format) => format.kinds.map((kind) => ({ format, kind })));

const NO_ERRORS: readonly Diagnostic[] = [];

const NOWHERE: Locate = () => ({});

export const isNamespace = ({ group, kind }: Omit<Identity, "version">): boolean =>
  group === "" && kind === "Namespace";

const isOfKind = (id: Omit<Identity, "version">, { group, kind }: Kind<unknown>): boolean =>
  id.group === group && id.kind === kind;

export function keyOf(id: Omit<Identity, "version">): string {
  const clusterScoped =
    isNamespace(id) || READERS.some(({ kind }) => kind.clusterScoped && isOfKind(id, kind));
  return [id.group, id.kind, clusterScoped ? "" : id.namespace, id.name].join("\0");
}

export const namespaceKey = (name: string): string =>
  keyOf({ group: "", kind: "Namespace", namespace: "", name });

export const secretKey = (secret: Pick<Identity, "namespace" | "name">): string =>
  keyOf({ group: "", kind: "Secret", ...secret });

/** Reads an object that a program gave, or each item of a list. */
export function entriesOf(object: unknown): Entry[] {
  return Array.from(itemsOf(object), ({ object: item, problem }) => {
    const entry = readEntry(item, NOWHERE);
    if (!problem) return entry;
    return { ...entry, ignored: false, errors: [toError(problem, {})], affects: [EVERYTHING] };
  });
}

/** The keys of what `entriesOf` would read. */
export function keysOf(object: unknown): string[] {
  return Array.from(itemsOf(object), (item) => keyOf(identify(item.object)));
}

/** `flaws` are errors in the object's text that matter only if the object does. */
export function readEntry(given: unknown, locate: Locate, flaws = NO_ERRORS): Entry {
  const object = withoutNullValues(given);
  const id = identify(object);
  const origin = { kind: printable(id.kind), name: printable(id.name), ...locate([]) };
  const { problems = [], ...content } = readContent(object, id, origin, locate);
  const errors = problems
    .map((problem) => toError(problem, locate(problem.path)))
    .concat(flaws)
    .map((error) => ({ ...error, ...describeObject(origin) }));
  return {
    key: keyOf(id),
    id,
    origin,
    ignored: false,
    errors: errors.length > 0 ? errors : NO_ERRORS,
    ...content,
  };
}

/** As for kubectl, a label or annotation with nothing after its colon is empty text. */
function withoutNullValues(object: unknown): unknown {
  const metadata = fieldsOf(fieldsOf(object)["metadata"]);
  const filled = METADATA_FIELDS.flatMap((field) => {
    const map = fieldsOf(metadata[field]);
    if (!Object.values(map).includes(null)) return [];
    const pairs = Object.entries(map).map(([key, value]) => [key, value === null ? "" : value]);
    return [[field, Object.fromEntries(pairs)]];
  });
  if (filled.length === 0) return object;
  return { ...fieldsOf(object), metadata: { ...metadata, ...Object.fromEntries(filled) } };
}

function describeObject({ kind, name }: Origin): { object?: string } {
  return kind || name ? { object: [kind, name].filter(Boolean).join("/") } : {};
}

function readContent(object: unknown, id: Identity, origin: Origin, locate: Locate): Content {
  const isText = origin.line !== undefined;
  // Only a hub's reader may say that an object is from a hub.
  const given = fieldsOf(object);
  const fields = isText && "hubContext" in given ? { ...given, hubContext: undefined } : given;
  const mistyped = typeProblems(object, id);
  if (mistyped.length > 0) {
    return { problems: mistyped, affects: [affectedBy({ ...id, kind: meantKind(id) }, fields)] };
  }
  if (isNamespace(id)) {
    const { value, problems } = readNamespace(object, origin);
    // An API server accepts a misspelt key, so on a hub or from a portal it is only a warning.
    const misspelt = value && isText ? misspeltKeys(value) : [];
    return { namespace: value, problems: problems ?? misspelt };
  }
  const secret = id.group === "" && id.kind === "Secret" ? keepSecret(fields) : undefined;
  const reader = READERS.find(
    ({ kind }) => isOfKind(id, kind) && (kind.concerns?.(fields) ?? true),
  );
  if (reader) {
    return {
      format: reader.format,
      secret,
      affects: [affectedBy(id, fields)],
      ...(fields["hubContext"] !== undefined && { untrusted: true }),
      ...reader.kind.read(fields),
    };
  }
  const kind = id.namespace === "" ? undefined : includableKind(id);
  const includable = kind && new Includable(kind, fields, origin, locate);
  return { ignored: true, secret, includable, defines: definedKind(id, fields) };
}

function definedKind({ group, kind }: Identity, { spec }: Fields): Entry["defines"] {
  if (group !== "apiextensions.k8s.io" || kind !== "CustomResourceDefinition") return undefined;
  const definition = fieldsOf(spec);
  return {
    group: textOf(definition["group"]),
    kind: textOf(fieldsOf(definition["names"])["kind"]),
    clusterScoped: definition["scope"] === "Cluster",
  };
}

/** What an entry could affect. A Namespace has no need to store it. */
export function affectsOf({ id, affects }: Entry): readonly Affected[] {
  return affects ?? (isNamespace(id) ? [{ namespaces: named(id.name) }] : []);
}

/** Whether two namespaces differ in nothing but where they were declared. */
export function sameNamespace(a?: DeclaredNamespace, b?: DeclaredNamespace): boolean {
  return a && b ? same(a, { ...b, origin: a.origin }) : a === b;
}

/** Whether two entries are valid, and differ in nothing that we read. */
export function sameMeaning(a: Entry, b: Entry): boolean {
  return (
    a.errors.length + b.errors.length === 0 &&
    sameNamespace(a.namespace, b.namespace) &&
    same(
      [a.value, a.untrusted, a.secret, a.defines],
      [b.value, b.untrusted, b.secret, b.defines],
    ) &&
    (a.includable && b.includable
      ? a.includable.means(b.includable)
      : a.includable === b.includable)
  );
}

/** One entry for two of one key that are meant to hold at once. It is invalid if they differ. */
export function combine(first: Entry, second: Entry): Entry {
  if (sameMeaning(first, second)) return first;
  const ownErrors = [...first.errors, ...second.errors];
  return {
    ...(first.ignored && !second.ignored ? second : first),
    errors: ownErrors.length > 0 ? ownErrors : [duplicateError(first.origin, second.origin)],
    affects: [...affectsOf(first), ...affectsOf(second)],
  };
}

function duplicateError(first: Origin, second: Origin): Diagnostic {
  const place = describePosition(first);
  return {
    severity: "error",
    code: "duplicate-object",
    message: `is also declared${place && ` at ${place}`}, with other content: keep one of the two`,
    ...at(second),
  };
}

/** By key, in the order given. */
export function indexEntries(entries: Iterable<Entry>): Map<string, Entry> {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const first = byKey.get(entry.key);
    // Objects with a generateName are all different.
    const key = first && entry.id.name === "" ? `${entry.key}\0${byKey.size}` : entry.key;
    if (key !== entry.key) byKey.set(key, { ...entry, key });
    else byKey.set(key, first ? combine(first, entry) : entry);
  }
  return byKey;
}
