/** The `status` that the controller writes on our kinds. */

import type { OpenApi } from "./open-api.ts";

const TEXT = { type: "string" };
const TIME = { ...TEXT, format: "date-time" };
const COUNT = { type: "integer", format: "int64", minimum: 0 };

const objectOf = (properties: Record<string, OpenApi>): OpenApi => ({ type: "object", properties });
const arrayOf = (fields: Record<string, OpenApi>): OpenApi => ({
  type: "array",
  items: objectOf(fields),
});

export const READY_STATUS = objectOf({
  owner: TEXT,
  observedGeneration: COUNT,
  conditions: {
    type: "array",
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["type"],
    items: {
      required: ["type", "status", "lastTransitionTime", "reason", "message"],
      ...objectOf({
        type: { ...TEXT, maxLength: 316 },
        status: { ...TEXT, enum: ["True", "False", "Unknown"] },
        observedGeneration: COUNT,
        lastTransitionTime: TIME,
        reason: { ...TEXT, minLength: 1, maxLength: 1024 },
        message: { ...TEXT, maxLength: 32_768 },
      }),
    },
  },
  invalid: arrayOf({ object: TEXT, message: TEXT }),
});

export const FULL_STATUS = objectOf({
  ...READY_STATUS.properties,
  copies: objectOf({
    wanted: COUNT,
    ready: COUNT,
    pending: COUNT,
    waiting: COUNT,
    conflict: COUNT,
    failed: COUNT,
    kept: COUNT,
  }),
  failures: arrayOf({ cluster: TEXT, namespace: TEXT, reason: TEXT, message: TEXT }),
  deletions: objectOf({
    scheduled: COUNT,
    held: COUNT,
    nextDueAt: TIME,
    reasons: { type: "object", additionalProperties: COUNT },
  }),
  rollout: arrayOf({ stage: TEXT, waiting: COUNT, until: TIME }),
});
