/** Parses the part of Go's templates that we render: pipelines, and `if` with `else`. */

import { printable } from "../../../manifests/problem.ts";
import { invalid, overLimit, unsupported, type ExpansionError } from "../../expansion.ts";
import { FUNCTIONS } from "./functions.ts";

export type Node =
  | string
  | { readonly prints: Pipeline }
  | { readonly condition: Pipeline; readonly whenTrue: Node[]; readonly whenFalse: Node[] };

/** Each call gets the value before it as its last argument. */
export interface Pipeline {
  readonly first: Operand | Call;
  readonly calls: readonly Call[];
}

export interface Call {
  readonly name: string;
  readonly args: readonly Operand[];
}

export type Operand =
  | { readonly literal: string | bigint | boolean }
  /** Fields of a pipeline's value, or else of the parameters. */
  | { readonly of?: Pipeline; readonly fields: readonly string[] };

const MAX_DEPTH = 50;

const NAMES = [...Object.keys(FUNCTIONS), "and", "or"];

const SPACE = /[ \t\r\n]*/y;
const ACTION_END = /[ \t\r\n]+-\}\}[ \t\r\n]*|[ \t\r\n]*\}\}/y;
const OPERAND_END = /(?=[ \t\r\n|)]|\}\})/y;
const WORD = /[\p{L}_][\p{L}\p{Nd}_]*/uy;
const FIELDS = /(?:\.[\p{L}_][\p{L}\p{Nd}_]*)+/uy;

export function parseTemplate(source: string): Node[] {
  return new Parser(source).template();
}

class Parser {
  readonly #source: string;
  #offset = 0;

  constructor(source: string) {
    this.#source = source;
  }

  template(): Node[] {
    const nodes: Node[] = [];
    if (this.#block(nodes, 0)) throw this.#expected("an if before this");
    return nodes;
  }

  /** Reads up to the end of the text, or up to the keyword that closes the block. */
  #block(nodes: Node[], depth: number): "else" | "end" | undefined {
    for (;;) {
      const start = this.#source.indexOf("{{", this.#offset);
      const text = this.#source.slice(this.#offset, start < 0 ? undefined : start);
      this.#offset += text.length;
      const opening = this.#take(/\{\{(?:-[ \t\r\n])?/y);
      nodes.push(
        opening && opening !== "{{" ? text.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "") : text,
      );
      if (!opening) return undefined;
      if (this.#take(/\/\*.*?\*\/(?=\}\}|[ \t\r\n]-\}\})/sy)) {
        this.#closeAction();
        continue;
      }
      const keyword = this.#take(/[ \t\r\n]*(?:if|else|end)\b/y)?.trim();
      if (keyword === "else" || keyword === "end") return keyword;
      nodes.push(keyword ? this.#conditional(depth + 1) : { prints: this.#action(depth) });
    }
  }

  #conditional(depth: number): Node {
    const node = { condition: this.#action(depth), whenTrue: [], whenFalse: [] as Node[] };
    let closer = this.#block(node.whenTrue, depth);
    if (closer === "else") {
      if (this.#take(/[ \t\r\n]+if\b/y)) {
        node.whenFalse.push(this.#conditional(depth + 1));
        return node;
      }
      this.#closeAction();
      closer = this.#block(node.whenFalse, depth);
    }
    if (closer !== "end") throw this.#expected("{{end}}");
    this.#closeAction();
    return node;
  }

  #action(depth: number): Pipeline {
    const pipeline = this.#pipeline(depth);
    this.#closeAction();
    return pipeline;
  }

  #closeAction(): void {
    if (!this.#take(ACTION_END)) throw this.#expected("}}");
  }

  #pipeline(depth: number): Pipeline {
    if (depth > MAX_DEPTH) throw overLimit(`is nested more than ${MAX_DEPTH} deep: simplify it`);
    const first = this.#call(depth) ?? this.#operand(depth);
    const calls: Call[] = [];
    while (this.#take(/[ \t\r\n]*\|/y)) {
      const call = this.#call(depth);
      if (!call) throw this.#expected("a function");
      calls.push(call);
    }
    return { first, calls };
  }

  #call(depth: number): Call | undefined {
    this.#take(SPACE);
    const name = this.#peek(/(?:true|false)\b/y) ? undefined : this.#take(WORD);
    if (name === undefined) return undefined;
    if (!NAMES.includes(name)) throw notRendered(name);
    if (!this.#peek(OPERAND_END)) throw this.#expected("a space");
    const args: Operand[] = [];
    while (!this.#peek(ACTION_END) && !this.#peek(/[ \t\r\n]*[|)]/y)) {
      args.push(this.#operand(depth));
    }
    return { name, args };
  }

  #operand(depth: number): Operand {
    this.#take(SPACE);
    const operand = this.#literal() ?? this.#reference(depth);
    if (!this.#peek(OPERAND_END)) {
      throw this.#expected('a space or }}. A key with - or / is read as index .MAP "KEY"');
    }
    return operand;
  }

  #literal(): Operand | undefined {
    const raw = this.#take(/`[^`]*`/y);
    if (raw) return { literal: raw.slice(1, -1).replaceAll("\r", "") };
    const word = this.#take(/(?:true|false|-?[1-9]\d{0,15}|0)(?![\w.])/y);
    if (word) return { literal: /\d/.test(word) ? BigInt(word) : word === "true" };
    if (!this.#take(/"/y)) return undefined;
    let literal = "";
    for (let piece; (piece = this.#take(/[^"\\\n]+|\\["\\nt]/y));) {
      literal += piece.startsWith("\\") ? (JSON.parse(`"${piece}"`) as string) : piece;
    }
    if (this.#peek(/\\/y)) throw notRendered(`the escape ${this.#take(/\\.?/uy)}`);
    if (!this.#take(/"/y)) throw this.#expected("a closing quote");
    return { literal };
  }

  #reference(depth: number): Operand {
    const fields = (): string[] => this.#take(FIELDS)?.split(".").slice(1) ?? [];
    if (this.#take(/\(/y)) {
      const of = this.#pipeline(depth + 1);
      if (!this.#take(/[ \t\r\n]*\)/y)) throw this.#expected(")");
      return { of, fields: fields() };
    }
    const other = this.#take(/\$\w+|[-+]?\.?\d[\w.]*|'.?'?/uy) ?? this.#take(WORD);
    if (other) throw notRendered(other);
    // Without range and with, both $ and the dot are the parameters.
    if (this.#take(/\$/y) || this.#peek(FIELDS)) return { fields: fields() };
    if (this.#take(/\./y)) return { fields: [] };
    throw this.#expected("a parameter, such as .name");
  }

  #peek(pattern: RegExp): boolean {
    pattern.lastIndex = this.#offset;
    return pattern.test(this.#source);
  }

  #take(pattern: RegExp): string | undefined {
    if (!this.#peek(pattern)) return undefined;
    const start = this.#offset;
    this.#offset = pattern.lastIndex;
    return this.#source.slice(start, this.#offset);
  }

  #expected(what: string): ExpansionError {
    return invalid(
      `is not a valid Go template: at character ${this.#offset + 1}, it needs ${what}`,
    );
  }
}

function notRendered(word: string): ExpansionError {
  return unsupported(
    `uses ${printable(word)}, which namespread does not render: keep to parameters, pipes, if and the functions ${NAMES.join(", ")}`,
  );
}
