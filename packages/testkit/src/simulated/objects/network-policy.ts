import { isIP } from "node:net";
import { z } from "zod";
import {
  element,
  indexed,
  invalidValue,
  kindRules,
  list,
  map,
  oneOf,
  optional,
  required,
  struct,
  text,
  type Problem,
} from "./fields.ts";

const selector = struct({
  matchLabels: map(element),
  matchExpressions: list(struct({ key: text, operator: text, values: list(element) })),
});

const port = struct({
  protocol: optional(z.string()).transform((protocol) => protocol ?? "TCP"),
  port: optional(z.union([z.int(), z.string()])),
  endPort: optional(z.int()),
});

const peer = struct({
  podSelector: optional(selector),
  namespaceSelector: optional(selector),
  ipBlock: optional(struct({ cidr: element, except: list(element) })),
});

export const NETWORK_POLICY = kindRules({
  group: "networking.k8s.io",
  schema: struct({
    spec: struct({
      podSelector: selector,
      ingress: list(struct({ ports: list(port), from: list(peer) })),
      egress: list(struct({ ports: list(port), to: list(peer) })),
      policyTypes: list(element),
    }).transform((spec) => ({
      ...spec,
      policyTypes: spec.policyTypes ?? (spec.egress ? ["Ingress", "Egress"] : ["Ingress"]),
    })),
  }),
  *problems({ spec }) {
    yield* selectorProblems("spec.podSelector", spec.podSelector);
    for (const [field, { ports, from }] of indexed("spec.ingress", spec.ingress)) {
      yield* portProblems(`${field}.ports`, ports);
      yield* peerProblems(`${field}.from`, from);
    }
    for (const [field, { ports, to }] of indexed("spec.egress", spec.egress)) {
      yield* portProblems(`${field}.ports`, ports);
      yield* peerProblems(`${field}.to`, to);
    }
    for (const [field, type] of indexed("spec.policyTypes", spec.policyTypes)) {
      yield* oneOf(field, type, ["Ingress", "Egress"]);
    }
  },
});

function* selectorProblems(path: string, given?: z.output<typeof selector>): Iterable<Problem> {
  const expressions = indexed(`${path}.matchExpressions`, given?.matchExpressions);
  for (const [field, { operator = "", values }] of expressions) {
    yield* oneOf(`${field}.operator`, operator, ["In", "NotIn", "Exists", "DoesNotExist"]);
    if (operator.endsWith("In") !== Boolean(values)) {
      const why = "must be specified exactly when `operator` is 'In' or 'NotIn'";
      yield invalidValue(`${field}.values`, values, why);
    }
  }
}

function* portProblems(path: string, ports?: z.output<typeof port>[]): Iterable<Problem> {
  for (const [field, { protocol, port: first, endPort }] of indexed(path, ports)) {
    yield* oneOf(`${field}.protocol`, protocol, ["TCP", "UDP", "SCTP"]);
    if (typeof first === "string" && !/[a-z]/.test(first)) {
      yield invalidValue(`${field}.port`, first, "must contain at least one letter (a-z)");
    }
    if (typeof first === "number" && (first < 1 || first > 65_535)) {
      yield invalidValue(`${field}.port`, first, "must be between 1 and 65535, inclusive");
    }
    if (endPort !== undefined && !(typeof first === "number" && first <= endPort)) {
      yield invalidValue(`${field}.endPort`, endPort, "must be greater than or equal to `port`");
    }
  }
}

function* peerProblems(path: string, peers?: z.output<typeof peer>[]): Iterable<Problem> {
  for (const [field, { podSelector, namespaceSelector, ipBlock }] of indexed(path, peers)) {
    yield* selectorProblems(`${field}.podSelector`, podSelector);
    yield* selectorProblems(`${field}.namespaceSelector`, namespaceSelector);
    const selects = podSelector ?? namespaceSelector;
    if (!selects && !ipBlock) yield required(field, "must specify a peer");
    if (!ipBlock) continue;
    if (selects) yield [field, "Forbidden: may not specify both ipBlock and another peer"];
    for (const cidr of [ipBlock.cidr, ...(ipBlock.except ?? [])].filter((each) => !isCidr(each))) {
      yield invalidValue(`${field}.ipBlock.cidr`, cidr, "must be a valid CIDR value");
    }
  }
}

function isCidr(cidr: string): boolean {
  const [, address = "", bits] = /^(.+)\/(\d+)$/.exec(cidr) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}
