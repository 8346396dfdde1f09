import type { ObjectBody } from "namespread";
import { z } from "zod";
import { badRequest } from "../simulated/refusals.ts";
import { unsupported, type Exchange } from "./exchange.ts";
import { decodeNamespace } from "./protobuf.ts";
import { NAMESPACE_TYPE, type TypeMeta } from "./wire.ts";

type Decoders = Readonly<Record<string, (body: Buffer) => unknown>>;

const json = (body: Buffer): unknown => JSON.parse(body.toString());

const keys = z.record(z.string(), z.string().nullable()).nullish();
const preconditions = z.object({
  uid: z.string().nullish(),
  resourceVersion: z.string().nullish(),
});

const Sent = z.looseObject({
  apiVersion: z.string().nullish(),
  kind: z.string().nullish(),
  metadata: preconditions
    .extend({
      name: z.string().nullish(),
      namespace: z.string().nullish(),
      labels: keys,
      annotations: keys,
    })
    .prefault({}),
});
const DeleteOptions = z.object({
  preconditions: preconditions.nullish(),
  dryRun: z.array(z.string()).nullish(),
});

export type SentMetadata = z.infer<typeof Sent>["metadata"];

interface SentObject {
  readonly metadata: SentMetadata;
  readonly body: ObjectBody;
}

export const readCreate = (exchange: Exchange, type: TypeMeta): SentObject =>
  readObject(exchange, type, {
    "application/json": json,
    ...(type === NAMESPACE_TYPE && { "application/vnd.kubernetes.protobuf": decodeNamespace }),
  });

/** A strategic merge patch is read as a merge patch. On maps, the two mean the same. */
export const readPatch = (exchange: Exchange, type: TypeMeta): SentObject =>
  readObject(exchange, type, {
    "application/merge-patch+json": json,
    "application/strategic-merge-patch+json": json,
  });

export const readDeleteOptions = (exchange: Exchange): z.infer<typeof DeleteOptions> =>
  exchange.body.length === 0 ? {} : read(exchange, DeleteOptions, { "application/json": json });

function readObject(exchange: Exchange, type: TypeMeta, decoders: Decoders): SentObject {
  const { apiVersion, kind, metadata, status: _, ...body } = read(exchange, Sent, decoders);
  if ((apiVersion && apiVersion !== type.apiVersion) || (kind && kind !== type.kind)) {
    throw badRequest(`the body is not a ${type.kind} of ${type.apiVersion}`);
  }
  return { metadata, body };
}

function read<Body>(
  { contentType, body }: Exchange,
  schema: z.ZodType<Body>,
  decoders: Decoders,
): Body {
  if (!Object.hasOwn(decoders, contentType)) {
    const what = `"${contentType}" here: send ${Object.keys(decoders).join(" or ")}`;
    throw unsupported(what, 415, "UnsupportedMediaType");
  }
  try {
    return schema.parse(decoders[contentType]!(body));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    throw badRequest(`the body cannot be read: ${problem}`);
  }
}
