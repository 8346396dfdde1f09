import * as z from "zod/mini";
import type { Path } from "../../../manifests/problem.ts";
import { isFields, type Fields } from "../../../manifests/values.ts";
import { ExpansionError, invalid, parseAt, within } from "../../expansion.ts";
import { firstDocument } from "../../go-yaml.ts";
import { isMap, type Parameters } from "../template/values.ts";
import { inSyntax, type Generate } from "./scope.ts";

const listSchema = z.strictObject({
  elements: z.nullish(z.array(z.unknown())),
  elementsYaml: z.nullish(z.string()),
  template: z.optional(z.unknown()),
});

export const generateList: Generate = (generator, path, scope) => {
  const { elements, elementsYaml } = parseAt(listSchema, generator, path);
  const listed = mappings(elements ?? [], [...path, "elements"]).map((element, index) => {
    if (!scope.renderer.isGo) checkText(element, [...path, "elements", index]);
    return inSyntax(element, scope);
  });
  if (!elementsYaml) return listed;
  const textPath = [...path, "elementsYaml"];
  const { value } = within(textPath, () => firstDocument(elementsYaml, scope.budget));
  return [...listed, ...mappings(value ?? [], textPath)];
};

function mappings(list: unknown, path: Path): Parameters[] {
  if (Array.isArray(list) && list.every(isFields)) return list;
  throw invalid("must be a list of mappings, such as [{cluster: eu-1}]", path);
}

function checkText({ values = {}, ...others }: Fields, path: Path): void {
  const isText = (value: unknown): boolean =>
    typeof value === "string" || value instanceof ExpansionError;
  if (isMap(values) && Object.values(values).concat(Object.values(others)).every(isText)) return;
  throw invalid("may hold only text, also under values: quote it, or set goTemplate: true", path);
}
