/** Expands an ApplicationSet into its Applications, as far as they concern namespaces. */

import * as z from "zod/mini";
import { platformReservation } from "../../kubernetes/reserved.ts";
import { printable, type Path } from "../../manifests/problem.ts";
import { fieldsOf, isFields, textOf, type Fields } from "../../manifests/values.ts";
import { valueOf } from "../../string-map.ts";
import { ExpansionError, invalid, parseAt, within, type Reporter } from "../expansion.ts";
import { firstDocument } from "../go-yaml.ts";
import { listIn } from "../reading.ts";
import {
  CREATE_NAMESPACE,
  hasNamespace,
  readApplication,
  syncPolicy,
  type Application,
} from "./application.ts";
import { generate, generatorsIn } from "./generators/generate.ts";
import type { Scope } from "./generators/scope.ts";
import { applyPatch, mayChangePlacement } from "./template-patch.ts";
import { Renderer, type MissingKey } from "./template/render.ts";
import { isTrue, type Parameters } from "./template/values.ts";

const optionalText = z.nullish(z.string());

/** It keeps only the fields that we use, so no other is rendered. */
const templateSchema = z.nullish(
  z.object({
    metadata: z.nullish(z.object({ name: optionalText })),
    spec: z.nullish(
      z.object({
        destination: z.nullish(
          z.strictObject({ namespace: optionalText, name: optionalText, server: optionalText }),
        ),
        syncPolicy,
      }),
    ),
  }),
);

const MISSING_KEY = {
  "missingkey=default": "default",
  "missingkey=invalid": "default",
  "missingkey=zero": "zero",
  "missingkey=error": "error",
} as const satisfies Record<string, MissingKey>;

const specSchema = z.object({
  generators: z.array(z.unknown()),
  template: templateSchema,
  templatePatch: optionalText,
  goTemplate: z.nullish(z.boolean()),
  goTemplateOptions: z.nullish(
    z.array(z.enum(Object.keys(MISSING_KEY) as (keyof typeof MISSING_KEY)[])),
  ),
});

const TEMPLATE: Path = ["spec", "template"];
const PATCH: Path = ["spec", "templatePatch"];

/** The set's own template, and those of its generators. */
function templatesOf({ spec }: Fields): Fields[] {
  const { template, generators } = fieldsOf(spec);
  const own = listIn(generators)
    .flatMap((item) => Object.values(fieldsOf(item)))
    .map((generator) => fieldsOf(generator)["template"]);
  return [template, ...own].map((it) => fieldsOf(fieldsOf(it)["spec"]));
}

const namespaceOf = ({ destination }: Fields): unknown => fieldsOf(destination)["namespace"];

/** Whether any of its applications could have a namespace that is not reserved. */
export function mayHaveNamespaces(set: Fields): boolean {
  const named = templatesOf(set).map(namespaceOf);
  return (
    named.some((name) => name && !platformReservation(textOf(name))) ||
    mayChangePlacement(textOf(fieldsOf(set["spec"])["templatePatch"]))
  );
}

/** The namespaces that it would create, as far as their names are known without any parameter. */
export function fixedNamespaces(set: Fields): string[] {
  const templates = templatesOf(set);
  const creates = templates.some((it) =>
    listIn(fieldsOf(it["syncPolicy"])["syncOptions"]).includes(CREATE_NAMESPACE),
  );
  const names = creates ? templates.map((it) => textOf(namespaceOf(it))) : [];
  return names.filter((name) => /^[a-z0-9-]+$/.test(name));
}

/** By name. Throws an `ExpansionError`. */
export function expandSet(set: Fields, sources: Omit<Scope, "renderer">): Map<string, Application> {
  const spec = parseAt(specSchema, set["spec"], ["spec"]);
  const missingKey = MISSING_KEY[spec.goTemplateOptions?.at(-1) ?? "missingkey=default"];
  const renderer = new Renderer(spec.goTemplate ?? false, missingKey, sources.budget);
  const scope = { ...sources, renderer };
  const patch = mayChangePlacement(spec.templatePatch ?? "") ? spec.templatePatch : undefined;

  const applications = new Map<string, Application>();
  const names = new Set<string>();
  for (const [index, item] of spec.generators.entries()) {
    const path = ["spec", "generators", index];
    const generators = generatorsIn(item);
    if (generators.length === 0) {
      throw invalid("has no generator: write one, such as clusters: {}", path);
    }
    for (const generator of generators) {
      const results = generate(fieldsOf(item), generator, path, scope);
      scope.budget.generate(results.length);
      const own = fieldsOf(fieldsOf(item)[generator])["template"];
      const template = fill(
        parseAt(templateSchema, own, [...path, generator, "template"]),
        spec.template,
      );
      for (const parameters of results) {
        const rendered = fieldsOf(renderApplication(template, patch, parameters, scope));
        if (!hasNamespace(rendered)) continue;
        const { name, application } = readRendered(rendered, set, scope.reporter);
        if (names.has(name)) {
          const message = `gives two applications the name ${name}: add a parameter that tells them apart`;
          throw invalid(message, [...TEMPLATE, "metadata", "name"]);
        }
        names.add(name);
        if (application) applications.set(name, application);
      }
    }
  }
  return applications;
}

/** Fills in what a generator's template leaves empty. Lists are not joined. */
function fill(own: unknown, base: unknown): unknown {
  if (!isFields(own) || !isFields(base)) return isTrue(own) ? own : base;
  const keys = Object.keys({ ...base, ...own });
  return Object.fromEntries(
    keys.map((key) => [key, fill(valueOf(own, key), valueOf(base, key)) ?? valueOf(own, key)]),
  );
}

function renderApplication(
  template: unknown,
  patch: string | null | undefined,
  parameters: Parameters,
  { renderer, budget }: Scope,
): unknown {
  const render = (value: unknown, path: Path): unknown => {
    if (typeof value === "string") return renderer.render(value, parameters, path);
    if (Array.isArray(value)) return value.map((item, index) => render(item, [...path, index]));
    if (!isFields(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [render(key, path), render(item, [...path, key])]),
    );
  };
  const application = render(template, TEMPLATE);
  if (!patch) return application;
  return within(PATCH, () => {
    const { value } = firstDocument(renderer.render(patch, parameters, PATCH), budget);
    const patched = applyPatch(application, value ?? {});
    return parseAt(templateSchema, patched, PATCH);
  });
}

function readRendered(
  rendered: Fields,
  set: Fields,
  reporter: Reporter,
): { name: string; application?: Application } {
  const name = textOf(fieldsOf(rendered["metadata"])["name"]);
  // The applications of a set that is being deleted go with it.
  const { deletionTimestamp } = fieldsOf(set["metadata"]);
  const { value, problems: [problem] = [] } = readApplication({
    ...rendered,
    metadata: { name, deletionTimestamp },
  });
  if (problem) {
    const text = textOf(
      problem.path.reduce<unknown>((it, key) => valueOf(fieldsOf(it), String(key)), rendered),
    );
    const [leftover] = /\{\{[^{}]*\}\}|<no value>/.exec(text) ?? [];
    const cause = leftover
      ? `renders with ${printable(leftover)}, since a parameter is missing: check its name, and goTemplate`
      : problem.message;
    const message = `in the application ${printable(JSON.stringify(name))}, ${cause}`;
    throw new ExpansionError({ ...problem, path: [...TEMPLATE, ...problem.path], message });
  }
  for (const warning of value?.warnings ?? []) {
    reporter.warn({ ...warning, path: [...TEMPLATE, ...warning.path] });
  }
  return { name, application: value?.application };
}
