import { OBJECT_LABEL } from "../kubernetes/keys.ts";
import { isOpenShift, isPlatformObject, typeOf } from "../kubernetes/platform-objects.ts";
import type { ObjectRef } from "../observed.ts";
import { listOf } from "../words.ts";
import type { Config } from "../settings.ts";
import { leave, type Decision } from "./decision.ts";

/** What a contents check found in a namespace, or why it failed. */
export type Contents = readonly ObjectRef[] | { readonly failure: string };

/** Guard 8. Undefined where the namespace holds only what the platform puts into every one. */
export function emptinessGuard(contents: Contents, config: Config): Decision | undefined {
  if ("failure" in contents) return leave("contents-unknown", contents.failure);
  const onOpenShift = isOpenShift(contents);
  const users = contents.filter(
    (object) => !isPlatformObject(object, { onOpenShift }) && !isIgnored(object, config),
  );
  if (users.length === 0) return undefined;
  return leave("not-empty", `It holds ${listOf(users.map(idOf).sort())}.`);
}

/**
 * Whether an object fails guard 8 whatever else the namespace holds, so that a listing may stop
 * there. One with our label may be a baseline's, which only the caller can tell.
 */
export function isUsersObject(object: ObjectRef, config: Config): boolean {
  return (
    object.labels?.[OBJECT_LABEL] === undefined &&
    !isPlatformObject(object, { onOpenShift: true }) &&
    !isIgnored(object, config)
  );
}

function isIgnored(object: ObjectRef, { ignoreContents }: Config): boolean {
  return ignoreContents.some(
    ({ kind, group, name }) => kind === object.kind && group === object.group && name(object.name),
  );
}

function idOf(object: ObjectRef): string {
  return `${typeOf(object)}/${object.name}`;
}
