/** What the platform itself puts into a namespace. Each cluster makes its own, so none is copied. */

import { isPlatformObject } from "../kubernetes/platform-objects.ts";
import { fieldsOf, textOf, type Fields } from "../manifests/values.ts";
import type { ObjectBody, StringMap } from "../model.ts";
import { TOKEN_TYPE } from "./schemas.ts";

/** For a manifest that has not been checked yet. */
export function isMadeByPlatform(object: Fields): boolean {
  if (object["kind"] === "Secret" && object["type"] === TOKEN_TYPE) return true;
  const { name, labels, annotations } = fieldsOf(object["metadata"]);
  const reference = {
    group: textOf(object["apiVersion"]).replace(/\/?[^/]*$/, ""),
    kind: textOf(object["kind"]),
    name: textOf(name),
    labels: fieldsOf(labels) as StringMap,
    annotations: fieldsOf(annotations) as StringMap,
  };
  // OpenShift generates a pull secret for each service account.
  const pullSecrets = [object["imagePullSecrets"]].flat();
  const onOpenShift =
    reference.kind === "Secret" || pullSecrets.some((it) => isGenerated(reference.name, it));
  return isPlatformObject(reference, { onOpenShift });
}

/** A service account's body without the references that its own cluster added. */
export function withoutGeneratedSecrets(account: string, body: ObjectBody): ObjectBody {
  const own = (secrets: unknown): unknown[] =>
    [secrets ?? []].flat().filter((secret) => !isGenerated(account, secret));
  return {
    ...body,
    secrets: own(body["secrets"]),
    imagePullSecrets: own(body["imagePullSecrets"]),
  };
}

function isGenerated(account: string, secret: unknown): boolean {
  const name = textOf(fieldsOf(secret)["name"]);
  return /^(.+)-(?:token|dockercfg)-[a-z0-9]{5}$/.exec(name)?.[1] === account;
}
