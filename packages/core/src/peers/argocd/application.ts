import * as z from "zod/mini";
import { namespaceNameProblem } from "../../kubernetes/syntax.ts";
import { unread } from "../../manifests/fields.ts";
import { fieldsOf, textOf, type Fields } from "../../manifests/values.ts";
import { METADATA_FIELDS, type Edit } from "../../model.ts";
import type { Unexpanded } from "../expansion.ts";
import { toOffers } from "../implied.ts";
import { normalServer } from "../inventory.ts";
import { anyTextMap, listIn, metadata, reader } from "../reading.ts";

export const CREATE_NAMESPACE = "CreateNamespace=true";

export const syncPolicy = z.nullish(
  z.object({
    syncOptions: z.nullish(z.array(z.string())),
    managedNamespaceMetadata: z.nullish(
      z.strictObject({ labels: z.nullish(anyTextMap), annotations: z.nullish(anyTextMap) }),
    ),
  }),
);

const applicationSchema = z.object({
  metadata: z.extend(metadata, { ownerReferences: unread }),
  spec: z.object({
    destination: z.strictObject({
      namespace: z.string(),
      name: z.nullish(z.string()),
      server: z.nullish(z.string()),
    }),
    syncPolicy,
  }),
});

export interface Application {
  readonly namespace: string;
  /** One of the two is empty. */
  readonly destination: { readonly name: string; readonly server: string };
  /** Without it, the application only uses its namespace. */
  readonly creates?: { readonly deletes: boolean; readonly edits: readonly Edit[] };
}

export interface ReadApplication extends Pick<Unexpanded, "generatedBy"> {
  readonly application?: Application;
}

export function hasNamespace({ spec }: Fields): boolean {
  return Boolean(fieldsOf(fieldsOf(spec)["destination"])["namespace"]);
}

export const readApplication = reader(
  applicationSchema,
  ({ metadata: { deletionTimestamp, ownerReferences }, spec }, notes): ReadApplication => {
    const owner = listIn(ownerReferences)
      .map(fieldsOf)
      .find(({ kind }) => kind === "ApplicationSet");
    const generatedBy = owner && `ApplicationSet/${textOf(owner["name"])}`;
    const { namespace, name, server } = spec.destination;
    const destination = { name: name ?? "", server: normalServer(server ?? "") };
    if (Boolean(name) === Boolean(server)) {
      notes.at("spec", "destination").invalid("needs exactly one of name and server");
    }
    const options = spec.syncPolicy?.syncOptions ?? [];
    const managed = spec.syncPolicy?.managedNamespaceMetadata;
    const managedNotes = notes.at("spec", "syncPolicy", "managedNamespaceMetadata");
    const creates = options.includes(CREATE_NAMESPACE);
    if (managed && !creates) managedNotes.ineffective("needs the sync option CreateNamespace=true");

    const problem = namespaceNameProblem(namespace);
    if (problem) {
      notes.at("spec", "destination", "namespace")[creates ? "invalid" : "ineffective"](problem);
      return { generatedBy };
    }
    // One that is being deleted asks for nothing more, but its resources may still be there.
    if (!creates || deletionTimestamp)
      return { generatedBy, application: { namespace, destination } };
    const edits = METADATA_FIELDS.flatMap((field) =>
      toOffers(field, managed?.[field], managedNotes.at(field)),
    );
    const deletes = options.includes("DeleteNamespace=true");
    return { generatedBy, application: { namespace, destination, creates: { deletes, edits } } };
  },
);
