import type { Ref } from "namespread";

const SERIAL_LENGTH = 11;

/**
 * A UID is the cluster's prefix, one hex digit for the kind, and the version that created the item.
 * That makes it unique and repeatable, and spares a million namespaces a field each. The short
 * parts are joined first, so that V8 keeps two strings for it rather than three.
 */
export const uidOf = (prefix: string, kindDigit: number, version: string): string =>
  prefix + (kindDigit.toString(16) + version.padStart(SERIAL_LENGTH, "0"));

export const creationVersion = (uid: string): string => String(Number(uid.slice(-SERIAL_LENGTH)));

export const isFirstVersion = ({ uid, version }: Ref): boolean => creationVersion(uid) === version;
