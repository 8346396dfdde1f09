/** ConfigMap and Secret. */

import { isDeepStrictEqual } from "node:util";
import type { StringMap } from "namespread";
import { z } from "zod";
import {
  element,
  invalidValue,
  kindRules,
  map,
  optional,
  required,
  struct,
  text,
  unlessEmpty,
  type Problem,
} from "./fields.ts";

const KEY = /^(?!\.$|\.\.)[\w.-]{1,253}$/;
const MAX_BYTES = 1024 * 1024;
const IMMUTABLE = "Forbidden: field is immutable when `immutable` is set";

const bytes = element
  .transform((given) => given.replace(/[\r\n]/g, ""))
  .pipe(z.base64("illegal base64 data"))
  .transform((given) => Buffer.from(given, "base64").toString("base64"));

const immutable = optional(z.boolean());

export const CONFIG_MAP = kindRules({
  group: "",
  schema: struct({ immutable, data: map(element), binaryData: map(bytes) }),
  *problems(body, before) {
    const { data = {}, binaryData = {} } = body;
    yield* dataProblems(data, binaryData);
    for (const key of Object.keys(data).filter((each) => Object.hasOwn(binaryData, each))) {
      yield invalidValue(`data[${key}]`, key, "duplicate of key present in binaryData");
    }
    if (before?.immutable) yield* changes(body, before, ["immutable", "data", "binaryData"]);
  },
});

/** The keys that a Secret of each type must have. */
const REQUIRED_KEYS = new Map([
  ["kubernetes.io/tls", ["tls.crt", "tls.key"]],
  ["kubernetes.io/ssh-auth", ["ssh-privatekey"]],
  ["kubernetes.io/dockercfg", [".dockercfg"]],
  ["kubernetes.io/dockerconfigjson", [".dockerconfigjson"]],
]);

export const SECRET = kindRules({
  group: "",
  schema: struct({
    immutable,
    data: map(bytes),
    stringData: map(element.transform((given) => Buffer.from(given).toString("base64"))),
    type: text.transform((type) => type ?? "Opaque"),
  }).transform(({ stringData, ...secret }) => ({
    ...secret,
    data: unlessEmpty<StringMap>({ ...secret.data, ...stringData }),
  })),
  *problems(body, before) {
    const { data = {}, type } = body;
    if (before && type !== before.type) yield invalidValue("type", type, "field is immutable");
    if (before?.immutable) yield* changes(body, before, ["immutable", "data"]);
    yield* dataProblems({}, data);
    for (const key of REQUIRED_KEYS.get(type) ?? []) {
      const value = data[key];
      if (value === undefined) yield required(`data[${key}]`);
      else if (key.startsWith(".docker") && !isJsonObject(atob(value))) {
        yield invalidValue(`data[${key}]`, "<secret contents redacted>", "not a JSON object");
      }
    }
  },
});

function* dataProblems(plain: StringMap, encoded: StringMap): Iterable<Problem> {
  for (const key of Object.keys({ ...plain, ...encoded }).filter((each) => !KEY.test(each))) {
    const why = "a valid config key must consist of alphanumeric characters, '-', '_' or '.'";
    yield invalidValue(`data[${key}]`, key, why);
  }
  const size = (values: StringMap, encoding: BufferEncoding): number =>
    Object.values(values).reduce((sum, value) => sum + Buffer.byteLength(value, encoding), 0);
  if (size(plain, "utf8") + size(encoded, "base64") > MAX_BYTES) {
    yield ["data", `Too long: may not be more than ${MAX_BYTES} bytes`];
  }
}

function changes<Body>(body: Body, before: Body, fields: (keyof Body & string)[]): Problem[] {
  return fields
    .filter((field) => !isDeepStrictEqual(body[field], before[field]))
    .map((field) => [field, IMMUTABLE]);
}

function isJsonObject(json: string): boolean {
  try {
    return z.record(z.string(), z.unknown()).safeParse(JSON.parse(json)).success;
  } catch {
    return false;
  }
}
