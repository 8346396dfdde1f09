/** How Karmada's and KubeFleet's resource selectors pick namespaces. */

import { NAME_LABEL } from "../kubernetes/keys.ts";
import { labelSelector } from "../manifests/fields.ts";
import { nearest } from "../manifests/problem.ts";
import { textOf, type Fields } from "../manifests/values.ts";
import type { LabelSelector, Requirement, Target } from "../model.ts";
import { globProblem } from "../placement/glob.ts";
import { labelRequirements } from "../placement/target.ts";

/** Whether a selector's type is Namespace, or close to it. Other projects may have such a kind too. */
export function resemblesNamespace(group: string, kind: string): boolean {
  if (group.includes(".") && !/(?:k8s|karmada|kubernetes-fleet)\.io$/.test(group)) return false;
  return kind === "ns" || nearest(kind, ["Namespace"]) !== undefined;
}

/** What a mistyped selector would match. A part that cannot be read might match anything. */
export function intendedNamespaces({ name, labelSelector: labels, namespace }: Fields): Target {
  if (labels && !name) return byLabels(labelSelector.safeParse(labels).data ?? {});
  const glob = textOf(name || namespace).toLowerCase();
  return globProblem(glob) ? {} : { names: [glob] };
}

/** Files leave out the label that holds a namespace's name, so it is matched against the name. */
export function byLabels(selector: LabelSelector): Target {
  const requirements = labelRequirements({ selector });
  const onName = requirements.filter(({ key }) => key === NAME_LABEL);
  if (onName.length === 0) return { selector };
  const toNames = ({ operator, values }: Requirement): Target =>
    ({
      In: { names: values },
      NotIn: { exclude: values },
      Exists: {},
      DoesNotExist: { names: [] },
    })[operator];
  return {
    selector: { matchExpressions: requirements.filter(({ key }) => key !== NAME_LABEL) },
    allOf: onName.map(toNames),
  };
}
