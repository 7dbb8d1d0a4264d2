// The keys.

import { type Algorithm, algorithm as named, defaultName, rowOf } from "./algorithms.js";
import {
  type Bytes,
  OWN,
  bytesOf,
  countOf,
  exactBytes,
  kindOf,
  optionsOf,
  textOrBytes,
} from "./arguments.js";
import { Handle, Wipeable, call } from "./engine.js";
import { FleetkemError } from "./errors.js";
import { Decryptor, Encryptor, type MessageOptions, type SuiteOptions, suiteOf } from "./hpke.js";
import { type Encapsulation, ciphertextsOf, encapsulation, grouped, inParts } from "./parts.js";

type Output = Uint8Array<ArrayBuffer>;

// In the order of the lists in `src/key_files.rs`.
const [PEM, DER, AGE] = [0, 1, 2];
const FORMS = [undefined, "seed", "expanded", "both"];

/** How a private key is written as PKCS#8. */
export interface ExportOptions {
  /** Encrypts the key. If the option is there it must not be `undefined`, as an unset variable is. */
  password?: string | Bytes;
  /** By default the file holds the seed, or the expanded key if there is no seed. */
  form?: "seed" | "expanded" | "both";
}

let serials = 0;

function lacking(): FleetkemError {
  return new FleetkemError('this entry point has only the exchange: import from "fleetkem"');
}

/**
 * A public key that has passed its checks. It is immutable, and needs no freeing.
 *
 * Get one from `PrivateKey.publicKey`, `PublicKey.fromBytes` or `loadPublicKey`.
 */
export class PublicKey {
  readonly algorithm: Algorithm;
  readonly #bytes: Output;
  /** Names its prepared form in the module. It is 0 until the key has been used. */
  #serial = 0;

  private constructor(own: typeof OWN, algorithm: Algorithm, bytes: Output) {
    if (own !== OWN) throw new TypeError("use PublicKey.fromBytes() or loadPublicKey()");
    this.algorithm = algorithm;
    this.#bytes = bytes;
    Object.freeze(this);
  }

  /** @internal */
  static checked(algorithm: Algorithm, bytes: Output): PublicKey {
    return new PublicKey(OWN, algorithm, bytes);
  }

  /** @internal */
  static bytesOf(key: PublicKey): Uint8Array {
    if (#bytes in Object(key)) return key.#bytes;
    throw new TypeError(`a PublicKey of this entry point is needed, not ${kindOf(key)}`);
  }

  /** Checks and copies the scheme's own byte string. Throws `LengthError` or `InvalidKeyError`. */
  static fromBytes(algorithm: string | Algorithm, bytes: Bytes): PublicKey {
    const found = named(algorithm);
    const copy = new Uint8Array(exactBytes(bytes, "public key", found.publicKeyLen));
    call("check_public", [rowOf(found)], [copy]);
    return new PublicKey(OWN, found, copy);
  }

  /** Returns a new shared secret, and the ciphertext that carries it. */
  encapsulate(): Encapsulation {
    const results = call<[Output, Output]>("encapsulate", this.#nextUse(), [this.#bytes]);
    return encapsulation(...results);
  }

  /** Returns what `count` calls of `encapsulate` would, and sooner. */
  encapsulateMany(count: number): Encapsulation[] {
    if (!FULL) throw lacking();
    this.#serial ||= ++serials;
    return inParts(countOf(count, "count"), (start, end) => {
      const results = call("encapsulate_many", [...this.#nextUse(), end - start], [this.#bytes]);
      return grouped(results, 2, encapsulation);
    });
  }

  /**
   * Returns one message for `PrivateKey.decrypt`: the KEM's ciphertext, then the cipher's.
   *
   * This is HPKE (RFC 9180), for ML-KEM and the hybrids. It authenticates the sender only under a `psk`.
   */
  encrypt(plaintext: Bytes, options: SuiteOptions & MessageOptions = {}): Output {
    if (!FULL) throw lacking();
    const [hasPsk, inputs, aad] = suiteOf(options, "aad");
    inputs.push(this.#bytes, aad, bytesOf(plaintext, "plaintext"));
    return call<[Output]>("encrypt", [...this.#nextUse(), hasPsk], inputs)[0];
  }

  /** Begins an HPKE context, for many messages under one encapsulation. */
  encryptor(options: SuiteOptions = {}): Encryptor {
    if (!FULL) throw lacking();
    const [hasPsk, inputs] = suiteOf(options);
    const parameters = [...this.#nextUse(), hasPsk];
    return new Encryptor(
      OWN,
      ...call<[number, Output]>("encryptor", parameters, [...inputs, this.#bytes]),
    );
  }

  /** Returns the scheme's own byte string, which `fromBytes` reads. */
  toBytes(): Output {
    return this.#bytes.slice();
  }

  /** Returns the key as SubjectPublicKeyInfo, in PEM. */
  toPem(): string {
    return this.#export(PEM);
  }

  /** Returns the key as SubjectPublicKeyInfo, in DER. */
  toDer(): Output {
    return this.#export(DER);
  }

  /** Returns the key as a recipient of age. */
  toAge(): string {
    return this.#export(AGE);
  }

  /** Returns the SHA-256 of the key's DER in hex, which `fleetkem inspect` shows too. */
  fingerprint(): string {
    if (!FULL) throw lacking();
    const [digest] = call<[Output]>("fingerprint", [rowOf(this.algorithm)], [this.#bytes]);
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Whether the other key has the same algorithm and bytes. */
  equals(other: PublicKey): boolean {
    const bytes = PublicKey.bytesOf(other);
    return other.algorithm === this.algorithm && this.#bytes.every((byte, i) => byte === bytes[i]);
  }

  /** The row and the serial number. A key that is used once never pays for being prepared. */
  #nextUse(): [number, number] {
    const serial = this.#serial;
    this.#serial ||= ++serials;
    return [rowOf(this.algorithm), serial];
  }

  #export<File extends string | Output>(format: number): File {
    if (!FULL) throw lacking();
    return call<[File]>("export_public", [rowOf(this.algorithm), format], [this.#bytes])[0];
  }
}

/**
 * A private key that has passed its checks. It lies in the module's memory, and is wiped by `free()`
 * or some time after it is collected.
 *
 * Get one from `generate`, `fromSeed`, `fromBytes` or `loadPrivateKey`.
 */
export class PrivateKey extends Wipeable {
  readonly algorithm: Algorithm;
  readonly publicKey: PublicKey;
  readonly #handle: Handle;

  private constructor(own: typeof OWN, algorithm: Algorithm, address: number, publicBytes: Output) {
    if (own !== OWN) throw new TypeError("use PrivateKey.generate() or loadPrivateKey()");
    super();
    this.algorithm = algorithm;
    this.publicKey = PublicKey.checked(algorithm, publicBytes);
    this.#handle = new Handle(address, "free_key");
    Object.freeze(this);
  }

  /** @internal */
  static adopt(algorithm: Algorithm, address: number, publicBytes: Output): PrivateKey {
    return new PrivateKey(OWN, algorithm, address, publicBytes);
  }

  /** @internal */
  static handleOf(key: PrivateKey): Handle {
    if (#handle in Object(key)) return key.#handle;
    throw new TypeError(`a PrivateKey of this entry point is needed, not ${kindOf(key)}`);
  }

  static #make(how: string, algorithm: Algorithm, ...inputs: Uint8Array[]): PrivateKey {
    return PrivateKey.adopt(algorithm, ...call<[number, Output]>(how, [rowOf(algorithm)], inputs));
  }

  /** Makes a new key, with Web Crypto's randomness. The default is ML-KEM-768, or a small entry point's own. */
  static generate(algorithm: string | Algorithm = defaultName()): PrivateKey {
    return PrivateKey.#make("generate", named(algorithm));
  }

  /**
   * Makes the key of a seed: d followed by z for the lattice schemes. Throws `LengthError`.
   *
   * A seed is as secret as its key, and belongs to one algorithm: under two, it can give the same
   * secret vector.
   */
  static fromSeed(algorithm: string | Algorithm, seed: Bytes): PrivateKey {
    const found = named(algorithm);
    return PrivateKey.#make("from_seed", found, exactBytes(seed, "seed", found.seedLen));
  }

  /**
   * Checks and loads the scheme's own byte string, such as FIPS 203's expanded dk. The checks
   * include a trial exchange. Throws `LengthError` or `InvalidKeyError`.
   */
  static fromBytes(algorithm: string | Algorithm, bytes: Bytes): PrivateKey {
    const found = named(algorithm);
    return PrivateKey.#make(
      "from_bytes",
      found,
      exactBytes(bytes, "private key", found.privateKeyLen),
    );
  }

  /**
   * HPKE's DeriveKeyPair: the key that `ikm` gives in every implementation. `ikm` must be secret and
   * random, and have at least 32 bytes. A password will not do.
   */
  static derive(algorithm: string | Algorithm, ikm: Bytes): PrivateKey {
    if (!FULL) throw lacking();
    return PrivateKey.#make("derive", named(algorithm), bytesOf(ikm, "ikm"));
  }

  /**
   * Returns a ciphertext's shared secret.
   *
   * A wrong length throws `LengthError`, and a hybrid's bad point `InvalidCiphertextError`. Any other
   * wrong ciphertext is not an error: it gives a secret that its sender cannot know.
   */
  decapsulate(ciphertext: Bytes): Output {
    const bytes = exactBytes(ciphertext, "ciphertext", this.algorithm.ciphertextLen);
    return call<[Output]>("decapsulate", [this.#handle], [bytes])[0];
  }

  /** Returns what `decapsulate` would for each, and sooner. A bad one is the error's `index`. */
  decapsulateMany(ciphertexts: Iterable<Bytes>): Output[] {
    if (!FULL) throw lacking();
    const all = ciphertextsOf(ciphertexts, this.algorithm.ciphertextLen);
    return inParts(all.length, (start, end) =>
      call<Output[]>("decapsulate_many", [this.#handle, end - start], all.slice(start, end)),
    );
  }

  /**
   * Returns the plaintext of a message from `PublicKey.encrypt`. A wrong key, a wrong option and a
   * changed byte are all one `DecryptionError`.
   */
  decrypt(message: Bytes, options: SuiteOptions & MessageOptions = {}): Output {
    if (!FULL) throw lacking();
    const [hasPsk, inputs, aad] = suiteOf(options, "aad");
    const [bytes, encLen] = [bytesOf(message, "message"), this.algorithm.ciphertextLen];
    inputs.push(bytes.subarray(0, encLen), aad, bytes.subarray(encLen));
    return call<[Output]>("decrypt", [this.#handle, hasPsk], inputs)[0];
  }

  /** Joins the context whose `Encryptor.enc` this is. A wrong key or option shows only when a message does not open. */
  decryptor(enc: Bytes, options: SuiteOptions = {}): Decryptor {
    if (!FULL) throw lacking();
    const [hasPsk, inputs] = suiteOf(options);
    inputs.push(exactBytes(enc, "enc", this.algorithm.ciphertextLen));
    return new Decryptor(OWN, ...call<[number]>("decryptor", [this.#handle, hasPsk], inputs));
  }

  /** Returns a copy of the scheme's own byte string, which `fromBytes` reads. It is secret. */
  toBytes(): Output {
    return call<[Output]>("to_bytes", [this.#handle])[0];
  }

  /** Returns a copy of the seed, which is secret. A key loaded in expanded form throws `NoSeedError`. */
  toSeed(): Output {
    return call<[Output]>("to_seed", [this.#handle])[0];
  }

  /** Returns the key as PKCS#8, in PEM. */
  toPem(options: ExportOptions = {}): string {
    return this.#export(PEM, options);
  }

  /** Returns the key as PKCS#8, in DER. */
  toDer(options: ExportOptions = {}): Output {
    return this.#export(DER, options);
  }

  /** Returns the key as an identity of age. It takes no password. */
  toAge(): string;
  toAge(...refused: unknown[]): string {
    if (refused.length > 0) throw new TypeError("an identity has no options, and no password");
    return this.#export(AGE, {});
  }

  /** Wipes the key. Any later use throws `FreedError`, but `publicKey` stays usable. */
  free(): void {
    this.#handle.free();
  }

  #export<File extends string | Output>(format: number, options: ExportOptions): File {
    if (!FULL) throw lacking();
    const form = FORMS.indexOf(optionsOf(options, "password", "form").form);
    if (form < 0) throw new TypeError('the form must be "seed", "expanded" or "both"');
    const password = "password" in options ? [textOrBytes(options.password, "password")] : [];
    return call<[File]>(
      "export_private",
      [this.#handle, format, form, password.length],
      password,
    )[0];
  }
}
