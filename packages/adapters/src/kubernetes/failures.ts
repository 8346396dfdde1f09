import { UNPRINTABLE } from "#core";
import { ClusterError, type FailureKind } from "../contract.ts";

/** The parts that we read of the object with which Kubernetes explains a failure. */
export interface Status {
  readonly code?: number;
  readonly reason?: string;
  readonly message?: string;
  readonly details?: {
    readonly name?: string;
    readonly group?: string;
    /** In a 404, the plural name of the resource. */
    readonly kind?: string;
    readonly causes?: readonly { readonly reason?: string; readonly field?: string }[];
    readonly retryAfterSeconds?: number;
  };
}

const KIND_BY_CODE: Readonly<Record<number, FailureKind>> = {
  401: "denied",
  403: "denied",
  404: "not-found",
  407: "denied",
  408: "unavailable",
  409: "conflict",
  410: "expired",
  429: "throttled",
};

const MAX_MESSAGE_LENGTH = 2000;
const UNPRINTABLE_RUN = new RegExp(`${UNPRINTABLE.source}+`, "gu");

/** A server's refusal. */
export class HttpError extends ClusterError {
  readonly code: number;
  /** Kubernetes' own word for it. Absent where something else answered, such as a gateway. */
  readonly reason: string | undefined;
  readonly #details: Status["details"];

  constructor(code: number, status: Status | undefined, retryAfter?: string) {
    const kind = KIND_BY_CODE[code] ?? (code >= 300 && code < 500 ? "invalid" : "unavailable");
    const retryAfterMs = parseRetryAfter(retryAfter ?? String(status?.details?.retryAfterSeconds));
    super(kind, describe(code, status), {
      retryAfterMs: kind === "throttled" ? (retryAfterMs ?? 1000) : retryAfterMs,
    });
    this.code = code;
    this.reason = status?.reason;
    this.#details = status?.details;
  }

  /** A getter, so that printing the error does not show the values that a cause may quote. */
  get details(): NonNullable<Status["details"]> {
    return this.#details ?? {};
  }
}

/** Whether Kubernetes itself says that there is no object of this name. A gateway's 404 does not. */
export function isNotFound(error: unknown, name: string): boolean {
  return error instanceof HttpError && error.reason === "NotFound" && error.details.name === name;
}

function describe(code: number, status: Status | undefined): string {
  if (code === 401) return "The server does not accept the credentials (HTTP 401 Unauthorized).";
  if (code >= 300 && code < 400) {
    return `The server redirects (HTTP ${code}), which is not followed. Check its URL.`;
  }
  return typeof status?.message === "string"
    ? `${printable(status.message)} (HTTP ${code})`
    : `The server answered HTTP ${code}.`;
}

/** The header holds either seconds or a date. */
function parseRetryAfter(value: string): number | undefined {
  const ms = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

/** Keeps another party's words to one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.slice(0, MAX_MESSAGE_LENGTH).replaceAll(UNPRINTABLE_RUN, " ").trim();
}

export function redact(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}

export function redactStatus(status: Status, secrets: readonly string[]): Status {
  const { message } = status;
  return typeof message === "string" ? { ...status, message: redact(message, secrets) } : status;
}

/** Node's code for an error, which unlike some of its messages never quotes a value. */
export function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? "unknown error");
}

export function connectionFailure(error: unknown): ClusterError {
  if (error instanceof ClusterError) return error;
  const code = codeOf(error);
  if (/^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA)/.test(code)) {
    return new ClusterError("denied", `The server refuses the client certificate (${code}).`);
  }
  const detail = error instanceof Error ? printable(error.message) : "";
  const cause = detail.includes(code) || !(error as NodeJS.ErrnoException).code ? "" : ` (${code})`;
  return new ClusterError("unavailable", `The connection failed: ${detail}${cause}`);
}
