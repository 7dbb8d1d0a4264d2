// The entry points of one algorithm, such as "fleetkem/x-wing". They have the same classes, but their
// modules hold only the exchange, and so do these types.

import type { Algorithm } from "./algorithms.js";
import type { Bytes } from "./arguments.js";
import * as keys from "./keys.js";

export { type Algorithm, algorithm, algorithms, backend } from "./algorithms.js";
export type { Bytes } from "./arguments.js";
export { init } from "./engine.js";
export * from "./errors.js";
export type { Encapsulation } from "./parts.js";

/** A public key that has passed its checks. It is immutable, and needs no freeing. */
export interface PublicKey extends Pick<keys.PublicKey, "algorithm" | "encapsulate" | "toBytes"> {
  /** Whether the other key has the same bytes. */
  equals(other: PublicKey): boolean;
}

/** A private key that has passed its checks. It is wiped by `free()`, or after it is collected. */
export interface PrivateKey
  extends
    Pick<keys.PrivateKey, "algorithm" | "decapsulate" | "toBytes" | "toSeed" | "free">,
    Disposable {
  readonly publicKey: PublicKey;
}

export const PublicKey: (abstract new (...none: never) => PublicKey) & {
  /** Checks and copies the scheme's own byte string. Throws `LengthError` or `InvalidKeyError`. */
  fromBytes(algorithm: string | Algorithm, bytes: Bytes): PublicKey;
} = keys.PublicKey as never;

export const PrivateKey: (abstract new (...none: never) => PrivateKey) & {
  /** Makes a new key, with Web Crypto's randomness. */
  generate(algorithm?: string | Algorithm): PrivateKey;
  /** Makes the key of a seed, which is as secret as the key. Throws `LengthError`. */
  fromSeed(algorithm: string | Algorithm, seed: Bytes): PrivateKey;
  /** Checks and loads the scheme's own byte string. Throws `LengthError` or `InvalidKeyError`. */
  fromBytes(algorithm: string | Algorithm, bytes: Bytes): PrivateKey;
} = keys.PrivateKey as never;
