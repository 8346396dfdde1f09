/** Node signs, but makes no certificate. This one is written out in DER, so that no package is needed. */

import { generateKeyPair, randomBytes, sign, X509Certificate } from "node:crypto";
import { promisify } from "node:util";

/** A certificate and its private key, in PEM. */
export interface Certificate {
  readonly cert: string;
  readonly key: string;
}

const DAY_MS = 86_400_000;

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const size = content.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.of(tag, ...length), content]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const set = (part: Buffer): Buffer => der(0x31, part);
const integer = (...bytes: number[]): Buffer => der(0x02, Buffer.from(bytes));
const oid = (hex: string): Buffer => der(0x06, Buffer.from(hex, "hex"));
const utf8 = (text: string): Buffer => der(0x0c, Buffer.from(text));
const bits = (bytes: Buffer): Buffer => der(0x03, Buffer.of(0), bytes);
const extension = (id: Buffer, value: Buffer): Buffer => sequence(id, der(0x04, value));

function utcTime(ms: number): Buffer {
  const digits = new Date(ms).toISOString().replace(/\D/g, "");
  return der(0x17, Buffer.from(`${digits.slice(2, 14)}Z`));
}

// The parts of a certificate, as RFC 5280 names them.
const VERSION_3 = der(0xa0, integer(2));
const ECDSA_WITH_SHA256 = sequence(oid("2a8648ce3d040302"));
const COMMON_NAME = oid("550403");
const BASIC_CONSTRAINTS_CA = extension(oid("551d13"), sequence(der(0x01, Buffer.of(255))));
const SUBJECT_ALT_NAMES = extension(
  oid("551d11"),
  sequence(der(0x82, Buffer.from("localhost")), der(0x87, Buffer.of(127, 0, 0, 1))),
);
const EXTENSIONS = der(0xa3, sequence(BASIC_CONSTRAINTS_CA, SUBJECT_ALT_NAMES));

/**
 * A fresh PEM pair for 127.0.0.1 and localhost that is its own authority. It serves a client as
 * well as a server, and Kubernetes then takes `commonName` as the user's name.
 */
export async function selfSignedCertificate(commonName = "localhost"): Promise<Certificate> {
  const { publicKey, privateKey } = await promisify(generateKeyPair)("ec", { namedCurve: "P-256" });
  const name = sequence(set(sequence(COMMON_NAME, utf8(commonName))));
  const serialNumber = integer(1, ...randomBytes(8));
  const validity = sequence(utcTime(Date.now() - DAY_MS), utcTime(Date.now() + 365 * DAY_MS));
  const key = publicKey.export({ type: "spki", format: "der" });
  const signed = sequence(
    VERSION_3,
    serialNumber,
    ECDSA_WITH_SHA256,
    name,
    validity,
    name,
    key,
    EXTENSIONS,
  );
  const certificate = sequence(signed, ECDSA_WITH_SHA256, bits(sign("sha256", signed, privateKey)));
  return {
    cert: new X509Certificate(certificate).toString(),
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  };
}
