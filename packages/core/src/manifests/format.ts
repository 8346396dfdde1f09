/** The seam where one tool's manifests are translated into the model. */

import type { Diagnostic } from "../diagnostics.ts";
import type { DeclaredNamespace, Member, Origin, Rules, SecretRef } from "../model.ts";
import type { Fields } from "./values.ts";
import type { Checked } from "./validate.ts";

/** What an object says that it is. A part that it lacks is empty. */
export interface Identity {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export interface Kind<Value> {
  readonly group: string;
  readonly kind: string;
  /** Then `metadata.namespace` is no part of an object's identity. */
  readonly clusterScoped: boolean;
  /** Narrows a kind that many tools share, such as Secret. */
  concerns?(object: Fields): boolean;
  /**
   * Validates one object and keeps only its meaning, as plain data: equal values are no change.
   * A credential goes behind a function, so that nothing prints it.
   */
  read(object: Fields): Checked<Value>;
}

export interface Read<Value> {
  readonly id: Identity;
  readonly origin: Origin;
  readonly value: Value;
}

export interface Context {
  /** Those of the formats that were translated before this one. */
  readonly members: readonly Member[];
  /** One value of a Secret, if that is among the inputs. A faulty Secret is reported here. */
  secretValue(
    secret: SecretRef,
    key: string,
    wantedBy: Origin,
    need?: "optional",
  ): (() => string) | undefined;
  report(diagnostic: Diagnostic): void;
  /** The files of a Git repository, if the user said where it is on disk. */
  checkout(url: string): Checkout | undefined;
}

/** The files of one Git repository. Paths are relative to its root, with `/` between the parts. */
export interface Checkout {
  /** Every file, sorted, without `.git` and without links that lead outside the repository. */
  files(): readonly string[];
  /** The text of one of `files`. Throws an `InputError` if it cannot be read. */
  read(path: string): string;
}

export interface Translation extends Partial<Rules> {
  /** Namespaces that the objects imply. Each yields to a declared one of the same name. */
  readonly namespaces?: readonly DeclaredNamespace[];
}

export interface Format<Value = unknown> {
  readonly kinds: readonly Kind<Value>[];
  /** Gets all of the format's valid objects at once, in an order that does not depend on input. */
  translate(objects: readonly Read<Value>[], context: Context): Translation;
}
