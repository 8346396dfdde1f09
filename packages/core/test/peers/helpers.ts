import { explain, InputError, loadInputs, parseInputs, plan } from "../../src/index.ts";

export const object = (apiVersion, kind, metadata, rest = {}) => ({
  apiVersion,
  kind,
  metadata: typeof metadata === "string" ? { name: metadata } : metadata,
  ...rest,
});

export const secret = (namespace, name, stringData, metadata = {}) =>
  object("v1", "Secret", { namespace, name, ...metadata }, { stringData });

export const argoCluster = (name, data = {}, metadata = {}) =>
  secret(
    "argocd",
    `cluster-${name}`,
    { name, server: `https://${name}.example`, ...data },
    { ...metadata, labels: { "argocd.argoproj.io/secret-type": "cluster", ...metadata.labels } },
  );

export const REPO = "https://git.example.com/platform.git";

export const checkoutOf = (files) => ({
  files: () => Object.keys(files).sort(),
  read: (path) => (typeof files[path] === "string" ? files[path] : JSON.stringify(files[path])),
});

/** The objects, with a checkout of `REPO` that holds these files, as text or as values. */
export const withFiles = (files, objects, others = {}) =>
  parseInputs(objects.map((it) => JSON.stringify(it)).join("\n---\n"), {
    checkouts: { [REPO]: checkoutOf(files), ...others },
  });

export const planOf = (objects, options = {}) =>
  plan(Array.isArray(objects) ? loadInputs(objects) : objects, options);

/** The wanted copies, as `namespace@cluster`. */
export const copies = (objects, options) =>
  planOf(objects, options).entries.map(({ namespace, cluster }) => `${namespace}@${cluster}`);

export const labelsByCluster = (objects, options) =>
  Object.fromEntries(planOf(objects, options).entries.map((it) => [it.cluster, it.labels]));

/** What `explain` says of shop on one cluster. */
export const whyOn = (cluster, objects) =>
  explain(loadInputs(objects), "shop").clusters.find((it) => it.cluster === cluster).message;

const summary = ({ code, field }) => (field ? `${code} ${field}` : code);

export const warnings = (objects, options) =>
  planOf(objects, options)
    .diagnostics.filter(({ severity }) => severity === "warning")
    .map(summary);

export function failure(act) {
  try {
    act();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  throw new Error("The inputs were accepted.");
}

export const errorsOf = (act) => failure(act).diagnostics.map(summary);

export const errors = (objects) => errorsOf(() => loadInputs(objects));

export const standing = (name, labels = {}, annotations = {}) => ({
  name,
  uid: "u",
  version: "1",
  labels,
  annotations,
});

/** Plan options for clusters that hold these namespaces, all of them empty. */
export const holding = (itemsByCluster) => ({
  clusters: Object.fromEntries(
    Object.entries(itemsByCluster).map(([cluster, items]) => [
      cluster,
      {
        items: items.map((item) => withCopyMark(item, cluster)),
        contents: new Map(items.map(({ name }) => [name, []])),
      },
    ]),
  ),
});

function withCopyMark(item, member) {
  if (!item.annotations["namespread.dev/state"]) return item;
  const mark = JSON.stringify({ v: 1, name: item.name, cluster: `uid-${member}`, member });
  return { ...item, annotations: { ...item.annotations, "namespread.dev/copy": mark } };
}

/** A copy that we created, and whose grace period is over. */
export const ours = (name, policies, deletion = "IfEmpty") =>
  standing(
    name,
    { "namespread.dev/owner": "team" },
    {
      "namespread.dev/state": JSON.stringify({
        v: 1,
        origin: "created",
        policies,
        labels: {},
        annotations: {},
        deletion,
        gracePeriod: "10m",
        unwanted: { uid: "u", since: "2020-01-01T00:00:00.000Z" },
      }),
    },
  );

export const PRUNING = { owner: "team", prune: true, now: Date.parse("2021-01-01") };
