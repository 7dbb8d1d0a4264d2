// What the package's types must allow and forbid. It is only compiled.
import { FleetkemError, PrivateKey, PublicKey, encapsulateMany, loadPrivateKey } from "fleetkem";
import * as small from "fleetkem/x-wing";

using key: PrivateKey = loadPrivateKey("", { password: "words", algorithm: "X-Wing" });
const [{ ciphertext, secret }] = encapsulateMany([key.publicKey]);
// Web Crypto takes only views of an ArrayBuffer.
await crypto.subtle.importKey("raw", secret, "HKDF", false, ["deriveKey"]);
using sender = key.publicKey.encryptor({ psk: secret, pskId: "id" });
export const index: number | undefined = new FleetkemError().index;

using other: small.PrivateKey = small.PrivateKey.generate();
export const opened: Uint8Array = other.decapsulate(ciphertext);
export const isKey: boolean = other instanceof small.PrivateKey;

// @ts-expect-error A key is not constructed.
new PrivateKey();
// @ts-expect-error Nor is one of a small entry point.
new small.PrivateKey();
// @ts-expect-error Text is not bytes.
PublicKey.fromBytes("X-Wing", "text");
// @ts-expect-error The option is `password`.
key.toPem({ passphrase: "words" });
// @ts-expect-error A sender does not decrypt.
sender.decrypt(ciphertext);
// @ts-expect-error A small entry point has no key files.
other.toPem();
// @ts-expect-error The package's own parts do not show.
PrivateKey.handleOf(key);
