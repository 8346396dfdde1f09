/** Reads the public surface from the built declarations, which are what users compile against. */

import { fileURLToPath } from "node:url";
import {
  isExpressionWithTypeArguments,
  isImportTypeNode,
  isTypeReferenceNode,
} from "typescript/ast/is";
import { API, ModuleKind, SymbolFlags } from "typescript/sync";
import manifest from "../../package.json" with { type: "json" };

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

const ENTRY_POINTS = Object.entries(manifest.exports)
  .filter(([, file]) => file.endsWith(".js"))
  .map(([subpath, file]) => ({
    entryPoint: manifest.name + subpath.slice(1),
    file: ROOT + file.slice(2).replace(/\.js$/, ".d.ts"),
  }));

const KINDS = [
  ["class", SymbolFlags.Class],
  ["function", SymbolFlags.Function],
  ["const", SymbolFlags.Variable],
  ["type", SymbolFlags.Type],
];

/** Every export, with its members, its doc comment, and our types that it names but we do not export. */
export function readSurface() {
  const api = new API({ cwd: ROOT });
  try {
    const files = ENTRY_POINTS.map(({ file }) => file);
    const program = api.createProgram(files, { module: ModuleKind.NodeNext, types: ["node"] });
    const { checker } = program.getProject();
    const target = (symbol) =>
      symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

    const exports = ENTRY_POINTS.flatMap(({ entryPoint, file }) =>
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
        .map((symbol) => ({ entryPoint, name: symbol.name, symbol: target(symbol) }))
        .toSorted((a, b) => a.name.localeCompare(b.name, "en")),
    );
    const exported = new Set(exports.map(({ symbol }) => symbol.id));
    const isHidden = (symbol) =>
      !exported.has(symbol.id) &&
      !(symbol.flags & SymbolFlags.TypeParameter) &&
      symbol.declarations.some(({ path }) => path.startsWith(`${ROOT}dist/`));

    return exports.map(({ entryPoint, name, symbol }) => {
      const declarations = symbol.declarations.map((handle) => handle.resolve());
      const named = declarations
        .flatMap(typeNamesIn)
        .map((node) => target(checker.getSymbolAtLocation(node)));
      return {
        entryPoint,
        name,
        kind: KINDS.find(([, flags]) => symbol.flags & flags)[0],
        members: [...new Set<string>(declarations.flatMap(memberNamesOf))],
        doc: symbol.getDocumentationComment(checker),
        hiddenTypes: [...new Set<string>(named.filter(isHidden).map((type) => type.name))],
      };
    });
  } finally {
    api.close();
  }
}

function memberNamesOf({ members = [] }) {
  return [...members]
    .flatMap((member) => member.name?.getText() ?? [])
    .filter((name) => !name.startsWith("#"))
    .toSorted((a, b) => a.localeCompare(b, "en"));
}

function typeNamesIn(node) {
  const names = [];
  if (isTypeReferenceNode(node)) names.push(node.typeName);
  if (isExpressionWithTypeArguments(node)) names.push(node.expression);
  if (isImportTypeNode(node) && node.qualifier) names.push(node.qualifier);
  node.forEachChild((child) => void names.push(...typeNamesIn(child)));
  return names;
}
