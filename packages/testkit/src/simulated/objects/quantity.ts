/** Kubernetes' quantities, such as `500m` and `1Gi`. */

const SYNTAX = /^([+-]?)0*(\d*)(?:\.(\d*))?(?:([KMGTPE])i|[eE]([+-]?\d{1,3})|([numkMGTPE]?))$/;
/** Each is a thousand times the one before. */
const DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY = ["", "K", "M", "G", "T", "P", "E"];
const MAX_BINARY_MILLIS = (2n ** 63n - 1n) * 1000n;

interface Quantity {
  readonly millis: bigint;
  readonly format: "decimal" | "binary" | "exponent";
  /** The server takes the text for canonical, and stores it as it was written, even `+1` or `1.500`. */
  readonly verbatim: boolean;
}

/** The text that the API server stores, or undefined where it is no quantity. */
export function normalizeQuantity(value: string | number): string | undefined {
  const text = String(value).trim();
  const quantity = parse(text);
  if (!quantity) return undefined;
  if (quantity.verbatim) return text;
  const canonical = format(quantity);
  // The server parses the text again when it reads it from storage.
  return canonical === text ? text : normalizeQuantity(canonical);
}

/** The value of a valid quantity, in thousandths. */
export const millisOf = (quantity: string): bigint => parse(quantity)!.millis;

function parse(text: string): Quantity | undefined {
  const match = text === "" ? null : SYNTAX.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", binary, exponent, decimal = ""] = match;
  const digits = (whole || "0") + fraction;
  const scale = Number(exponent ?? 3 * (DECIMAL.indexOf(decimal) - 3)) - fraction.length;
  const power = BINARY.indexOf(binary ?? "");
  const size = roundUp(BigInt(digits) * 1024n ** BigInt(power), scale + 3);
  const capped = binary && size > MAX_BINARY_MILLIS ? MAX_BINARY_MILLIS : size;
  return {
    millis: sign === "-" ? -capped : capped,
    format: binary ? "binary" : exponent ? "exponent" : "decimal",
    verbatim: binary
      ? fraction === "" && digits.length + 3 * power <= 14 && BigInt(digits) % 8n !== 0n
      : digits.length <= 18 && scale >= -3 && scale % 3 === 0 && !/^0|000$/.test(digits),
  };
}

/** `value` times ten to the `exponent`. */
function roundUp(value: bigint, exponent: number): bigint {
  const factor = 10n ** BigInt(Math.abs(exponent));
  return exponent >= 0 ? value * factor : (value + factor - 1n) / factor;
}

function format(quantity: Quantity): string {
  const { millis } = quantity;
  if (millis === 0n) return "0";
  if (quantity.format === "binary" && millis % 1000n === 0n) {
    const [mantissa, power] = divideOut(millis / 1000n, 1024n);
    return power === 0 ? String(mantissa) : `${mantissa}${BINARY[power]}i`;
  }
  const [mantissa, power] = divideOut(millis, 1000n);
  if (quantity.format !== "exponent") return `${mantissa}${DECIMAL[power + 2] ?? ""}`;
  return power === 1 ? String(mantissa) : `${mantissa}e${3 * (power - 1)}`;
}

function divideOut(value: bigint, base: bigint): [mantissa: bigint, power: number] {
  let power = 0;
  for (; value % base === 0n; value /= base) power++;
  return [value, power];
}
