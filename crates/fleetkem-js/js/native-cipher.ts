// Long messages under `node:crypto`'s ciphers, which are synchronous and use the CPU's AES instructions.
// The text then never enters the module, which still decides each key and nonce, and every error.

/** Below this length, calling Node costs more than it saves. */
const SHORTEST = 1024;
/** What the module cannot hold is refused in every engine alike. */
const TOO_LONG = 2 ** 31;
/** Node returns each part in a new buffer, which at this size is copied out of the cache. */
const PART = 1 << 16;
const TAG_LEN = 16;

interface NodeCipher {
  setAAD(aad: Uint8Array): void;
  setAuthTag(tag: Uint8Array): void;
  update(part: Uint8Array): Uint8Array & { buffer: { transfer?(length: number): void } };
  final(): void;
  getAuthTag(): Uint8Array;
}
type NodeCrypto = Record<
  "createCipheriv" | "createDecipheriv",
  (name: string, key: Uint8Array, nonce: Uint8Array, options: object) => NodeCipher
>;
// A bundler would try to resolve an import.
declare const process: { getBuiltinModule?(name: "node:crypto"): NodeCrypto } | undefined;

/** All that one message needs but its text. The arrays are views of the module's memory. */
interface Message {
  isSealing: boolean;
  aead: Uint8Array;
  key: Uint8Array;
  nonce: Uint8Array;
  aad: Uint8Array;
  prefix: Uint8Array;
}

/**
 * Returns the prefix and then the text, sealed or opened. It returns nothing if the text is short, if
 * the engine lacks the cipher, or if anything fails, the tag included. The module then takes over.
 */
export function natively(message: Message, text: Uint8Array): Uint8Array | undefined {
  if (text.length < SHORTEST || text.length >= TOO_LONG || typeof process !== "object") return;
  const { isSealing, aead, key, nonce, aad, prefix } = message;
  const body = isSealing ? text : text.subarray(0, -TAG_LEN);
  let output: Uint8Array | undefined;
  try {
    const create =
      process.getBuiltinModule?.("node:crypto")[isSealing ? "createCipheriv" : "createDecipheriv"];
    if (!create) return;
    output = new Uint8Array(prefix.length + body.length + (isSealing ? TAG_LEN : 0));
    const name = String.fromCharCode(...aead).toLowerCase();
    const cipher = create(name, key, nonce, { authTagLength: TAG_LEN });
    if (!isSealing) cipher.setAuthTag(text.subarray(body.length));
    cipher.setAAD(aad);
    output.set(prefix);
    for (let start = 0; start < body.length; start += PART) {
      const part = cipher.update(body.subarray(start, start + PART));
      output.set(part, prefix.length + start);
      if (!isSealing) part.fill(0);
      // Freeing it now lets the next part reuse its pages, which saves a third of AES-GCM's time.
      if (part.length === part.buffer.byteLength) part.buffer.transfer?.(0);
    }
    // This checks the tag, and makes OpenSSL wipe its copy of the key.
    cipher.final();
    if (isSealing) output.set(cipher.getAuthTag(), output.length - TAG_LEN);
    return output;
  } catch {
    output?.fill(0);
  }
}
