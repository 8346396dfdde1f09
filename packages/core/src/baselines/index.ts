export type { FieldChange, ObjectEntry } from "./object-entry.ts";
