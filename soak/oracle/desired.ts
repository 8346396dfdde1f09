/** What a wanted copy should have: its labels, annotations and objects. */

import type { Metadata } from "namespread";
import type { Member, Namespace, Rule } from "../history.ts";
import { SAMPLES, secretBody, SOURCE_SECRET, type Listed } from "../samples.ts";
import { covers, named, type Rules } from "./rules.ts";

export interface Desired extends Metadata {
  readonly objects: readonly Listed[];
}

/** Undefined where a missing reference or Secret blocks the copy. */
export function desiredOf(rules: Rules, name: string, member: Member): Desired | undefined {
  const namespace = named(rules.namespaces, name) as Namespace;
  const metadata = metadataOf(rules, namespace, member);
  const objects = objectsOf(rules, namespace, member);
  return metadata && objects && { ...metadata, objects };
}

export const labelOf = ({ kind, name }: Pick<Listed, "kind" | "name">): string => `${kind}/${name}`;

function metadataOf(rules: Rules, namespace: Namespace, member: Member): Metadata | undefined {
  const metadata = { labels: { ...namespace.labels }, annotations: { ...namespace.annotations } };
  delete metadata.labels["namespread.dev/skip-auto-propagation"];
  for (const overlay of applying(rules.overlays, namespace, member)) {
    for (const field of ["labels", "annotations"] as const) {
      for (const [key, template] of Object.entries(overlay[field] ?? {})) {
        if (template === null) {
          delete metadata[field][key];
          continue;
        }
        const value = filledIn(template, namespace, member);
        if (value === undefined) return undefined;
        metadata[field][key] = value;
      }
    }
  }
  return metadata;
}

function objectsOf(rules: Rules, namespace: Namespace, member: Member): Listed[] | undefined {
  const baselines = applying(rules.baselines, namespace, member);
  const listed = baselines.flatMap(({ objects }) => objects.map((sample) => SAMPLES[sample]));
  const objects: Listed[] = [];
  for (const winner of new Map(listed.map((object) => [labelOf(object), object])).values()) {
    const text = filledIn(JSON.stringify(winner), namespace, member);
    if (text === undefined) return undefined;
    objects.push(JSON.parse(text) as Listed);
  }
  if (!baselines.some(({ includes }) => includes)) return objects;
  if (!rules.secret) return undefined;
  const body = secretBody(rules.secret.revision);
  return [...objects, { kind: "Secret", name: SOURCE_SECRET.name, body }];
}

/** In order, so that the last wins. */
function applying<Item extends Rule>(items: readonly Item[], namespace: Namespace, member: Member) {
  return items
    .filter((item) => covers(item, member, namespace))
    .sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
}

function filledIn(template: string, namespace: Namespace, member: Member): string | undefined {
  const text = template.replace(
    /\$\((cluster|namespace)\.(?:name|labels\.(\w+))\)/g,
    (reference, of: string, label: string | undefined) => {
      const { name, labels } = of === "cluster" ? member : namespace;
      return label === undefined ? name : (labels?.[label] ?? reference);
    },
  );
  return text.includes("$(") ? undefined : text;
}
