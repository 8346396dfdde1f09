/** Kubernetes quantities, such as `500m`, `0.5Gi` and `1e9`. */

const QUANTITY =
  /^\+?(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?(?:[eE]([-+]?\d\d?)|([KMGTPE]i)|([numkMGTPE]?))$/;
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const MAX_THOUSANDTHS = (2n ** 63n - 1n) * 1000n;

export interface Quantity {
  /** Rounded up, as the server does in quotas and limit ranges. */
  readonly thousandths: bigint;
  readonly notation: "binary" | "decimal" | "exponent";
}

/** Undefined for what is no quantity, or is negative or too large. */
export function parseQuantity(value: string | number): Quantity | undefined {
  const match = QUANTITY.exec(String(value));
  if (!match) return undefined;
  const [, whole = "", fraction = "", exponent, binary, decimal = ""] = match;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ""));
  const tens = exponent ? Number(exponent) : 3 * (DECIMAL_SUFFIXES.indexOf(decimal) - 3);
  const shift = tens + 3 - fraction.length;
  const factor = 10n ** BigInt(Math.abs(shift));
  const thousandths = shift >= 0 ? digits * factor : (digits + factor - 1n) / factor;
  if (thousandths > MAX_THOUSANDTHS) return undefined;
  return { thousandths, notation: binary ? "binary" : exponent ? "exponent" : "decimal" };
}

/** The text that the server stores unchanged. What is no quantity stays as it is. */
export function canonicalQuantity(value: string | number): string {
  const quantity = parseQuantity(value);
  if (!quantity) return String(value);
  const { thousandths, notation } = quantity;
  if (thousandths === 0n) return "0";
  if (notation === "binary" && thousandths % 1_024_000n === 0n) {
    const { rest, power } = factorOut(thousandths / 1000n, 1024n);
    return `${rest}${BINARY_SUFFIXES[power]}`;
  }
  const { rest, power } = factorOut(thousandths, 1000n);
  if (notation === "exponent" && power !== 1) return `${rest}e${3 * (power - 1)}`;
  return `${rest}${DECIMAL_SUFFIXES[power + 2]}`;
}

function factorOut(value: bigint, base: bigint): { rest: bigint; power: number } {
  let [rest, power] = [value, 0];
  for (; rest % base === 0n; power++) rest /= base;
  return { rest, power };
}
