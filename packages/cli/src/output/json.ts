import { escapeControls } from "#core";

/** One JSON object in pieces, with a line for each item of its lists, so that any size fits. */
export function* jsonOf(document: object): Iterable<string> {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [name, value]] of fields.entries()) {
    yield `${index > 0 ? "," : ""}\n  ${stringify(name)}: `;
    if (Array.isArray(value) && value.length > 0) yield* listOf(value);
    else yield stringify(value);
  }
  yield "\n}\n";
}

function* listOf(items: readonly unknown[]): Iterable<string> {
  let separator = "[";
  for (const item of items) {
    yield `${separator}\n    ${stringify(item)}`;
    separator = ",";
  }
  yield "\n  ]";
}

/** JSON itself escapes only the first 32 controls. */
function stringify(value: unknown): string {
  return escapeControls(JSON.stringify(value));
}
