/** Joins the `OwnerSettings` among the inputs with the settings that the caller gave. */

import { at, type Diagnostic } from "./diagnostics.ts";
import { same } from "./manifests/values.ts";
import type { Inputs, OwnerSettings, SharedSettings } from "./model.ts";
import { DEFAULT_OWNER, type Settings } from "./settings.ts";
import { listOf } from "./words.ts";

type WithSettings = Pick<Inputs, "ownerSettings" | "hubId">;

/**
 * The owner that a run has: the given one, or that of the only `OwnerSettings` in files. A hub may
 * serve many owners, so its objects never choose.
 */
export function ownerOf({ ownerSettings, hubId }: WithSettings, given?: string): string {
  const [only, second] = hubId === undefined ? ownerSettings : [];
  return given ?? (only && !second ? only.name : DEFAULT_OWNER);
}

/** The settings in force. What the caller gave wins, and the diagnostics say where it did. */
export function resolveSettings(
  inputs: WithSettings,
  given: Settings,
): { settings: Settings; diagnostics: Diagnostic[] } {
  const owner = ownerOf(inputs, given.owner);
  const declared = inputs.ownerSettings.find(({ name }) => name === owner);
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings = { ...declared?.settings, ...Object.fromEntries(defined), owner };
  const diagnostics = declared ? overridden(declared, given) : unused(inputs, owner);
  return { settings, diagnostics };
}

function overridden({ settings, origin }: OwnerSettings, given: Settings): Diagnostic[] {
  return (Object.keys(settings) as (keyof SharedSettings)[])
    .filter((key) => given[key] !== undefined && !same(given[key], settings[key]))
    .map((key) => ({
      severity: "warning",
      code: "setting-overridden",
      message: `is overridden by \`${key}\`, so this run may decide differently from others`,
      ...at(origin),
      field: `spec.${key}`,
    }));
}

function unused({ ownerSettings, hubId }: WithSettings, owner: string): Diagnostic[] {
  if (ownerSettings.length === 0) return [];
  const names = listOf(ownerSettings.map(({ name }) => name));
  const message = `The inputs have OwnerSettings for ${names}, but none for the owner ${owner}. Set \`owner\` to use one.`;
  const isLikelyMistake = hubId === undefined || owner === DEFAULT_OWNER;
  return [{ severity: isLikelyMistake ? "warning" : "info", code: "settings-unused", message }];
}
