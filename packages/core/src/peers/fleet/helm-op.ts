/** A HelmOp holds all of the one Bundle that it generates. */

import * as z from "zod/mini";
import type { Fields } from "../../manifests/values.ts";
import { ExpansionError, parseAt, type Reporter } from "../expansion.ts";
import { DEFAULT_TARGET, readBundle, type Named } from "./bundle.ts";

const specSchema = z.looseObject({ targets: z.nullish(z.array(z.unknown())) });

/** Throws an `ExpansionError`. */
export function expandHelmOp(name: string, object: Fields, reporter: Reporter): Named[] {
  const spec = parseAt(specSchema, object["spec"], ["spec"]);
  const { value, problems: [problem] = [] } = readBundle({
    metadata: { name, labels: spec["labels"] },
    spec: spec.targets?.length ? spec : { ...spec, targets: [DEFAULT_TARGET] },
  });
  if (problem) throw new ExpansionError(problem);
  for (const warning of value?.warnings ?? []) reporter.warn(warning);
  return value?.bundle ? [{ name, bundle: value.bundle }] : [];
}
