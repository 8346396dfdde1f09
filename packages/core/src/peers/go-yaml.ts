/** YAML as Argo CD and Fleet read it: one document of YAML 1.1, in which `yes` and `on` are true. */

import { boolYaml11Tag, CORE_SCHEMA, intYaml11Tag, mergeTag } from "js-yaml";
import { documentsOf, type Document } from "../manifests/text/documents.ts";
import { ExpansionError, type Budget } from "./expansion.ts";

const SCHEMA = CORE_SCHEMA.withTags(mergeTag, boolYaml11Tag, intYaml11Tag);

/** Starting the parser costs about as much as this many characters do. */
const START_COST = 400;

/** Text without a document is an empty mapping. Without `file`, the text is that of a field. */
export function firstDocument(
  text: string,
  budget: Budget,
  file?: string,
): Pick<Document, "value" | "locate"> {
  budget.spendOnText(START_COST + text.length);
  const [document] = documentsOf(text, file, SCHEMA);
  const [error] = document?.errors ?? [];
  if (!error) return document ?? { value: {}, locate: () => ({ file, document: 1, line: 1 }) };
  const { code, message, line } = error;
  const position = file === undefined ? undefined : { file, document: 1, line };
  throw new ExpansionError({ code, message, path: [], position });
}
