// HPKE's options and contexts. Single messages are methods of the keys.

import { type Bytes, OWN, bytesOf, countOf, optionsOf, textOrBytes } from "./arguments.js";
import { Handle, type Input, Wipeable, call } from "./engine.js";

type Output = Uint8Array<ArrayBuffer>;

/** What both sides must give alike. Text stands for its UTF-8. */
export interface SuiteOptions {
  /** Binds the keys to their purpose. */
  info?: string | Bytes;
  /** "HKDF-SHA256" by default. The error for an unknown name lists the others. */
  kdf?: string;
  /** "AES-256-GCM" by default. The error for an unknown name lists the others. */
  aead?: string;
  /** A pre-shared key of at least 32 random bytes, which authenticates the sender. It needs `pskId`. */
  psk?: Bytes;
  /** The name of `psk`. */
  pskId?: string | Bytes;
}

/** What both sides must give alike for one message. */
export interface MessageOptions {
  /** Data that the message authenticates, but does not carry. */
  aad?: string | Bytes;
}

function nameOf(name: unknown, what: string): string {
  if (name === undefined) return "";
  if (typeof name !== "string" || name === "") throw new TypeError(`the ${what} must be a name`);
  return name;
}

/** @internal The `has_psk` and the first inputs of an export of `src/hpke.rs`, and `aad`. */
export function suiteOf(
  options: SuiteOptions & MessageOptions,
  ...more: "aad"[]
): [number, Input[], Input] {
  const {
    kdf,
    aead,
    info = "",
    aad = "",
  } = optionsOf(options, "info", "kdf", "aead", "psk", "pskId", ...more);
  const inputs = [nameOf(kdf, "kdf"), nameOf(aead, "aead"), textOrBytes(info, "info")];
  // An unset variable must not turn authentication off.
  const hasPsk = "psk" in options || "pskId" in options;
  if (hasPsk) inputs.push(bytesOf(options.psk, "psk"), textOrBytes(options.pskId, "pskId"));
  return [Number(hasPsk), inputs, textOrBytes(aad, "aad")];
}

/** One side of many messages under one encapsulation. It is wiped by `free()`, or after it is collected. */
export abstract class Context extends Wipeable {
  readonly #handle: Handle;

  /** @internal */
  constructor(own: typeof OWN, address: number) {
    if (own !== OWN) throw new TypeError("use PublicKey.encryptor() or PrivateKey.decryptor()");
    super();
    this.#handle = new Handle(address, "free_context");
  }

  /** Returns a secret that only the two sides can derive, and that differs for each context and length. */
  export(context: string | Bytes, length: number): Output {
    const parameters = [this.#handle, countOf(length, "length")];
    return call<[Output]>("export_secret", parameters, [textOrBytes(context, "context")])[0];
  }

  /** Wipes the context. Any later use throws `FreedError`. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  protected next(text: Uint8Array, options: MessageOptions): Output {
    const { aad = "" } = optionsOf(options, "aad");
    return call<[Output]>("next_message", [this.#handle], [textOrBytes(aad, "aad"), text])[0];
  }
}

/** Encrypts messages, which a `Decryptor` must open in the same order. Get one from `PublicKey.encryptor`. */
export class Encryptor extends Context {
  /** The KEM's ciphertext, which `PrivateKey.decryptor` needs. */
  readonly enc: Output;

  /** @internal */
  constructor(own: typeof OWN, address: number, enc: Output) {
    super(own, address);
    this.enc = enc;
    Object.freeze(this);
  }

  /** Returns the next message, which is 16 bytes longer than its plaintext. */
  encrypt(plaintext: Bytes, options: MessageOptions = {}): Output {
    return this.next(bytesOf(plaintext, "plaintext"), options);
  }
}

/** Decrypts an `Encryptor`'s messages, in order. Get one from `PrivateKey.decryptor`. */
export class Decryptor extends Context {
  /** @internal */
  constructor(own: typeof OWN, address: number) {
    super(own, address);
    Object.freeze(this);
  }

  /** Returns the next plaintext, or throws `DecryptionError` and goes on expecting it. */
  decrypt(ciphertext: Bytes, options: MessageOptions = {}): Output {
    return this.next(bytesOf(ciphertext, "ciphertext"), options);
  }
}
