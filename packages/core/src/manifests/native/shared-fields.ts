/** Schemas for the fields that several of our kinds have. */

import * as z from "zod/mini";
import { DURATION_PATTERN, parseDuration } from "../../duration.ts";
import { namespaceNameProblem, objectNameProblem } from "../../kubernetes/syntax.ts";
import { globProblem, namespaceGlobProblem } from "../../placement/glob.ts";
import { labelKey, labelSelector, list, narrowing, text } from "../fields.ts";

export const namespaceName = text(namespaceNameProblem, {
  maxLength: 63,
  pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$",
});

export const objectName = text(objectNameProblem, {
  maxLength: 253,
  pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$",
});

export const contextName = text(
  (name) =>
    /^(?!\s)[^\p{Cc}\p{Cf}]{1,253}(?<!\s)$/u.test(name)
      ? undefined
      : "must be 1 to 253 printable characters, with no space at either end",
  { minLength: 1, maxLength: 253 },
);

const nameGlob = text(globProblem, {
  minLength: 1,
  maxLength: 253,
  pattern: String.raw`^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$`,
});

export const namespaceGlob = text(namespaceGlobProblem, {
  minLength: 1,
  maxLength: 253,
  pattern: String.raw`^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$`,
});

export const duration = text(
  (value) =>
    parseDuration(value) === undefined ? "must be a duration, such as 90s, 1h30m or 7d" : undefined,
  { minLength: 1, pattern: DURATION_PATTERN.source },
);

export const byNameOrLabel = {
  names: narrowing(list(nameGlob)),
  exclude: z.optional(list(nameGlob)),
  selector: narrowing(labelSelector),
};

export const selection = {
  namespaces: z.strictObject({
    names: narrowing(list(namespaceGlob)),
    exclude: z.optional(list(namespaceGlob)),
    selector: narrowing(labelSelector),
  }),
  clusters: z.strictObject({ ...byNameOrLabel, sameLabels: narrowing(list(labelKey)) }),
  priority: z.optional(z.int32()),
};

export const lifeCycle = {
  creation: z.optional(z.enum(["IfMissing", "Never"])),
  adoption: z.optional(z.enum(["Never", "IfCompatible", "Always"])),
  deletion: z.optional(z.enum(["Never", "IfEmpty", "Always"])),
  gracePeriod: z.optional(duration),
  paused: z.optional(z.boolean()),
};
