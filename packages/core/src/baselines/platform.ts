/** What the platform itself puts into a namespace. Each cluster makes its own, so none is copied. */

import { fieldsOf, textOf, type Fields } from "../manifests/values.ts";
import type { ObjectBody } from "../model.ts";
import { TOKEN_TYPE } from "./schemas.ts";

const PLATFORM_OBJECT =
  /^(?:ServiceAccount\/default|ConfigMap\/(?:kube-root-ca\.crt|openshift-service-ca\.crt|istio-ca-root-cert|istio-ca-crl)|RoleBinding\/system:(?:deployers|image-builders|image-pullers))$/;

const ACCOUNT_ANNOTATIONS: readonly string[] = [
  "kubernetes.io/service-account.name",
  "openshift.io/internal-registry-auth-token.service-account",
];

export function isPlatformObject(object: Fields): boolean {
  const kind = textOf(object["kind"]);
  const metadata = fieldsOf(object["metadata"]);
  const name = textOf(metadata["name"]);
  if (kind === "Secret") {
    const annotations = fieldsOf(metadata["annotations"]);
    return object["type"] === TOKEN_TYPE || ACCOUNT_ANNOTATIONS.some((key) => key in annotations);
  }
  // Only on OpenShift are these the platform's, and there each has a generated pull secret.
  if (kind === "ServiceAccount" && (name === "builder" || name === "deployer")) {
    return [object["imagePullSecrets"]].flat().some((secret) => isGenerated(name, secret));
  }
  return PLATFORM_OBJECT.test(`${kind}/${name}`);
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
