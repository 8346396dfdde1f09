import { carriedOut, entryOf, withWarnings } from "#core";
import type { Entry } from "namespread";
import type { Written } from "./step-runner.ts";

/** The entry for one write: its `changes` or `objects` hold just what that write did. */
export function writtenEntry({ situation, step, key, warnings, isPartial }: Written): Entry {
  const { objects, ...entry } = withWarnings(entryOf(situation, step), warnings);
  const object = objects?.find(
    ({ kind, name }) => kind === key.object?.kind && name === key.object.name,
  );
  const written = object
    ? { ...entry, changes: [], objects: [carriedOut(object)] }
    : { ...entry, changes: step.writtenChanges ?? entry.changes };
  return isPartial ? written : carriedOut(written);
}
