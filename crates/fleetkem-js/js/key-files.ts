// Loading keys from files.

import { type Algorithm, algorithm as named, rowOf } from "./algorithms.js";
import { type Bytes, optionsOf, textOrBytes } from "./arguments.js";
import { call } from "./engine.js";
import { KeyFileError } from "./errors.js";
import { PrivateKey, PublicKey } from "./keys.js";
import { grouped } from "./parts.js";

/** How a public key is read. */
export interface LoadOptions {
  /** A key of any other algorithm is refused. A raw key names none, and so needs this. */
  algorithm?: string | Algorithm;
}

/** How a private key is read. */
export interface LoadPrivateOptions extends LoadOptions {
  /** A key that is not encrypted ignores it. */
  password?: string | Bytes;
}

function wantedRow(algorithm: LoadOptions["algorithm"]): number {
  return algorithm === undefined ? -1 : rowOf(named(algorithm));
}

/** Does as `loadPrivateKey` does, but returns every key of a list. */
export function loadPrivateKeys(
  file: string | Bytes,
  options: LoadPrivateOptions = {},
): PrivateKey[] {
  const { algorithm, password } = optionsOf(options, "algorithm", "password");
  const words = password === undefined ? [] : [textOrBytes(password, "password")];
  const inputs = [textOrBytes(file, "key file"), ...words];
  return grouped(
    call("load_private", [wantedRow(algorithm), words.length], inputs),
    3,
    (name: string, address: number, bytes: Uint8Array<ArrayBuffer>) =>
      PrivateKey.adopt(named(name), address, bytes),
  );
}

/** Does as `loadPublicKey` does, but returns every key of a list. */
export function loadPublicKeys(file: string | Bytes, options: LoadOptions = {}): PublicKey[] {
  const { algorithm } = optionsOf(options, "algorithm");
  return grouped(
    call("load_public", [wantedRow(algorithm)], [textOrBytes(file, "key file")]),
    2,
    (name: string, bytes: Uint8Array<ArrayBuffer>) => PublicKey.checked(named(name), bytes),
  );
}

/**
 * Checks and loads whatever the command takes: PEM, DER, an age identity, raw bytes, hex or base64.
 * Throws `KeyFileError`, `WrongPasswordError` or `InvalidKeyError`.
 */
export function loadPrivateKey(file: string | Bytes, options: LoadPrivateOptions = {}): PrivateKey {
  const keys = loadPrivateKeys(file, options);
  if (keys.length === 1) return keys[0];
  for (const key of keys) key.free();
  throw new KeyFileError("it holds several keys: loadPrivateKeys() gives all");
}

/**
 * Does as `loadPrivateKey` does, for a public key, an age recipient or a certificate. A certificate
 * is not verified: not its signature, its dates or its names.
 */
export function loadPublicKey(file: string | Bytes, options: LoadOptions = {}): PublicKey {
  const keys = loadPublicKeys(file, options);
  if (keys.length === 1) return keys[0];
  throw new KeyFileError("it holds several keys: loadPublicKeys() gives all");
}
