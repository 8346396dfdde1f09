/** The desired labels and annotations of a copy: the declared ones under the overlays. */

import { describeOrigin } from "../diagnostics.ts";
import { isClusterLocalKey } from "../kubernetes/keys.ts";
import { namespaceLabelProblem } from "../kubernetes/syntax.ts";
import type {
  Blocked,
  DeclaredNamespace,
  Edit,
  Member,
  Metadata,
  MetadataField,
  Overlay,
  StringMap,
  Target,
} from "../model.ts";
import { byCluster, type ByCluster } from "./by-cluster.ts";
import { ClusterSelector, type Roster } from "./cluster-selector.ts";
import type { Targeting } from "./target-index.ts";
import { compileTarget, type Mismatch } from "./target.ts";
import { fillTemplate } from "./template.ts";

/** Told of each key that an overlay sets or removes. */
export type EditListener = (overlay: Overlay, field: MetadataField, key: string) => void;

type Draft = Record<MetadataField, Record<string, string>>;
type Offer = Extract<Edit, { op: "offer" }>;
/** The last overlay to offer each key. */
type Offers = Map<string, Overlay>;

export class CompiledOverlay implements Targeting {
  readonly overlay: Overlay;
  readonly namespaces: Target;
  readonly namespaceMismatch: Mismatch;
  readonly rules: readonly { selector: ClusterSelector; edits: readonly Edit[] }[];
  readonly rulesOn: ByCluster<CompiledOverlay["rules"][number]> | undefined;

  constructor(overlay: Overlay, roster: Roster) {
    this.overlay = overlay;
    this.namespaces = overlay.namespaces;
    this.namespaceMismatch = compileTarget(overlay.namespaces);
    this.rules = overlay.rules.map(({ clusters, edits }) => ({
      selector: new ClusterSelector(clusters, roster),
      edits,
    }));
    this.rulesOn = byCluster(this.rules, ({ selector }) => [selector]);
  }
}

export function withoutLocalKeys({ labels, annotations }: Metadata): Metadata {
  const copied = (map: StringMap): StringMap =>
    Object.fromEntries(Object.entries(map).filter(([key]) => !isClusterLocalKey(key)));
  return { labels: copied(labels), annotations: copied(annotations) };
}

/** Returns `base` itself where no overlay applies, so that most copies share one object. */
export function applyOverlays(
  base: Metadata,
  overlays: readonly CompiledOverlay[],
  subjects: { readonly namespace: DeclaredNamespace; readonly cluster: Member },
  onEdit?: EditListener,
): Metadata | Blocked {
  let draft: Draft | undefined;
  let offers: Offers | undefined;
  for (const { overlay, rules, rulesOn } of overlays) {
    for (const { selector, edits } of rulesOn?.(subjects.cluster.name) ?? rules) {
      if (selector.mismatch(subjects.cluster, subjects.namespace) !== undefined) continue;
      draft ??= { labels: { ...base.labels }, annotations: { ...base.annotations } };
      for (const edit of edits) {
        const touched = (key: string): void => onEdit?.(overlay, edit.field, key);
        const problem =
          edit.op === "offer"
            ? applyOffer(draft, edit, overlay, (offers ??= new Map()), touched)
            : applyEdit(draft, edit, subjects, touched);
        if (problem) return { blocked: `${describeOrigin(overlay.origin)} ${problem}.` };
      }
    }
  }
  return draft ?? base;
}

function applyOffer(
  draft: Draft,
  { field, key, value }: Offer,
  overlay: Overlay,
  offers: Offers,
  touched: (key: string) => void,
): string | undefined {
  const map = draft[field];
  const rival = offers.get(`${field} ${key}`);
  if (rival ? rival === overlay : Object.hasOwn(map, key)) return undefined;
  if (rival && map[key] !== value) {
    return `and ${describeOrigin(rival.origin)} set ${key} to different values`;
  }
  offers.set(`${field} ${key}`, overlay);
  touched(key);
  map[key] = value;
  return undefined;
}

/** Returns what kept the edit from being made. */
function applyEdit(
  draft: Draft,
  edit: Exclude<Edit, Offer>,
  subjects: Parameters<typeof fillTemplate>[1],
  touched: (key: string) => void,
): string | undefined {
  if (edit.op === "fail") return edit.problem;
  const map = draft[edit.field];
  if (edit.op === "clear") {
    Object.keys(map).forEach(touched);
    draft[edit.field] = {};
    return undefined;
  }
  const { key } = edit;
  if ((edit.op === "replace" || edit.op === "remove") && !Object.hasOwn(map, key)) {
    return edit.strict && `cannot ${edit.op} ${key}, which is not among the ${edit.field}`;
  }
  touched(key);
  if (edit.op === "remove") {
    delete map[key];
  } else if (edit.op === "template") {
    const value = fillTemplate(edit.value, subjects);
    if (typeof value !== "string") return `sets ${key} from ${value.missing}, which is missing`;
    const problem = edit.field === "labels" && namespaceLabelProblem(key, value);
    if (problem) return `sets the label ${key} to ${JSON.stringify(value)}, but it ${problem}`;
    map[key] = value;
  } else {
    map[key] = edit.value;
  }
  return undefined;
}
