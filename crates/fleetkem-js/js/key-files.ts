// Loading keys from files.

import { type Algorithm, algorithm as named, rowOf } from "./algorithms.js";
import { type Bytes, optionsOf, textOrBytes } from "./arguments.js";
import { call } from "./engine.js";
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

function loadPrivate(file: unknown, options: LoadPrivateOptions, isList: boolean): PrivateKey[] {
  const { algorithm, password } = optionsOf(options, "algorithm", "password");
  const words = password === undefined ? [] : [textOrBytes(password, "password")];
  const inputs = [textOrBytes(file, "key file"), ...words];
  return grouped(
    call("load_private", [wantedRow(algorithm), Number(isList), words.length], inputs),
    3,
    (name: string, address: number, bytes: Uint8Array<ArrayBuffer>) =>
      PrivateKey.adopt(named(name), address, bytes),
  );
}

function loadPublic(file: unknown, options: LoadOptions, isList: boolean): PublicKey[] {
  const { algorithm } = optionsOf(options, "algorithm");
  return grouped(
    call("load_public", [wantedRow(algorithm), Number(isList)], [textOrBytes(file, "key file")]),
    2,
    (name: string, bytes: Uint8Array<ArrayBuffer>) => PublicKey.checked(named(name), bytes),
  );
}

/**
 * Checks and loads a key in PEM or DER, an age identity, or raw bytes, which may be in hex or base64.
 * Throws `KeyFileError`, `WrongPasswordError` or `InvalidKeyError`.
 */
export function loadPrivateKey(file: string | Bytes, options: LoadPrivateOptions = {}): PrivateKey {
  return loadPrivate(file, options, false)[0];
}

/**
 * Does as `loadPrivateKey` does, for a public key, an age recipient or a certificate. A certificate
 * is not verified: not its signature, its dates or its names.
 */
export function loadPublicKey(file: string | Bytes, options: LoadOptions = {}): PublicKey {
  return loadPublic(file, options, false)[0];
}

/**
 * Returns every key of a list, which has PEM blocks and age identities in any order, and `#`
 * comments. Whatever looks like a key and cannot be used throws an error that names its line.
 */
export function loadPrivateKeys(
  file: string | Bytes,
  options: LoadPrivateOptions = {},
): PrivateKey[] {
  return loadPrivate(file, options, true);
}

/** Does as `loadPrivateKeys` does, for public keys, age recipients and certificates. */
export function loadPublicKeys(file: string | Bytes, options: LoadOptions = {}): PublicKey[] {
  return loadPublic(file, options, true);
}
