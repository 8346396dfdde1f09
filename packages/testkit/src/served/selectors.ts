import type { StringMap } from "namespread";
import { badRequest } from "../simulated/refusals.ts";

export interface Selectable {
  readonly namespace?: string;
  readonly name: string;
  readonly labels?: StringMap;
}

type Filter = (object: Selectable) => boolean;

const COMMA_OUTSIDE_A_SET = /,(?![^()]*\))/;
const NAME_TERM = /^metadata\.name(!=|==?)(.*)$/;
const EXISTENCE_TERM = /^(!?)\s*([\w./-]+)$/;
const VALUE_TERM = /^([\w./-]+)\s*(?:(!=|==?)\s*([\w.-]*)|\s(in|notin)\s*\((.*)\))$/;

/** The `fieldSelector` and `labelSelector` of a list or watch. */
export function selectorOf(query: URLSearchParams): Filter {
  const terms = (parameter: string): string[] =>
    (query.get(parameter) ?? "")
      .split(COMMA_OUTSIDE_A_SET)
      .map((term) => term.trim())
      .filter(Boolean);
  const filters = [
    ...terms("fieldSelector").map(fieldFilter),
    ...terms("labelSelector").map(labelFilter),
  ];
  return (object) => filters.every((filter) => filter(object));
}

function fieldFilter(term: string): Filter {
  const [, operator, value] = NAME_TERM.exec(term) ?? [];
  if (!operator) throw badRequest(`field selector "${term}": only metadata.name is supported`);
  return ({ name }) => (name === value) !== (operator === "!=");
}

function labelFilter(term: string): Filter {
  const [, not, present] = EXISTENCE_TERM.exec(term) ?? [];
  if (present) return ({ labels = {} }) => Object.hasOwn(labels, present) !== (not === "!");

  const [, key, comparison, value, membership, set] = VALUE_TERM.exec(term) ?? [];
  if (!key) throw badRequest(`unable to parse requirement "${term}"`);
  const values: unknown[] = (value ?? set!).split(",").map((each) => each.trim());
  const negated = comparison === "!=" || membership === "notin";
  return ({ labels }) => values.includes(labels?.[key]) !== negated;
}
