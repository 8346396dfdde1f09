import * as z from "zod/mini";
import { EXPIRES_ANNOTATION } from "../kubernetes/keys.ts";
import {
  labelKeyProblem,
  namespaceLabelProblem,
  namespaceNameProblem,
} from "../kubernetes/syntax.ts";
import type { DeclaredNamespace, Origin, StringMap } from "../model.ts";
import { readKarmadaAnnotations } from "../peers/karmada/annotations.ts";
import { annotations, metadataFields, rule, text, textMap, unread } from "./fields.ts";
import { parseTime, timeProblem } from "./time.ts";
import { validate, type Checked } from "./validate.ts";

const validExpiry = rule<StringMap>(
  ({ [EXPIRES_ANNOTATION]: time }) => (typeof time === "string" ? timeProblem(time) : undefined),
  EXPIRES_ANNOTATION,
);

export const namespaceSchema = z.strictObject({
  apiVersion: z.literal("v1"),
  kind: z.literal("Namespace"),
  metadata: z.strictObject({
    name: text(namespaceNameProblem),
    ...metadataFields,
    labels: z.nullish(textMap({ key: labelKeyProblem, value: namespaceLabelProblem })),
    annotations: z.nullish(annotations.check(validExpiry)),
  }),
  spec: z.nullish(z.strictObject({ finalizers: unread })),
  status: unread,
});

/** With what a hub's reader knows of it. No file may say this, since it allows auto-propagation. */
const hubNamespaceSchema = z.extend(namespaceSchema, {
  hubState: z.optional(
    z.object({ tooNew: z.optional(z.boolean()), createdSinceStart: z.optional(z.boolean()) }),
  ),
});

/** A Kubernetes Namespace: its name, labels and annotations are what is copied. */
export type NamespaceManifest = z.input<typeof namespaceSchema>;

export function readNamespace(object: unknown, origin: Origin): Checked<DeclaredNamespace> {
  const schema = origin.line === undefined ? hubNamespaceSchema : namespaceSchema;
  return validate<z.output<typeof hubNamespaceSchema>, DeclaredNamespace>(
    schema,
    object,
    ({ metadata, hubState }) => {
      const expires = metadata.annotations?.[EXPIRES_ANNOTATION];
      return {
        name: metadata.name,
        labels: metadata.labels ?? {},
        annotations: metadata.annotations ?? {},
        ...readKarmadaAnnotations(metadata.annotations ?? {}),
        ...(expires && { expiresAt: parseTime(expires) }),
        ...(hubState?.tooNew && { tooNew: true }),
        ...(hubState?.createdSinceStart && { createdSinceStart: true }),
        origin,
      };
    },
  );
}
