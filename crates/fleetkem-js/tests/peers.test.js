// Cross-checks with @noble/post-quantum, and with the Python package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import * as hybrid from "@noble/post-quantum/hybrid.js";
import * as lattice from "@noble/post-quantum/ml-kem.js";
import * as fleetkem from "fleetkem";

import { bytes, flipped, hex, same, unhex } from "./common.js";

const { PrivateKey, PublicKey } = fleetkem;
await fleetkem.init();

const NOBLE = {
  "ML-KEM-512": lattice.ml_kem512,
  "ML-KEM-768": lattice.ml_kem768,
  "ML-KEM-1024": lattice.ml_kem1024,
  "X-Wing": hybrid.ml_kem768_x25519,
  "MLKEM768-P256": hybrid.ml_kem768_p256,
  "MLKEM1024-P384": hybrid.ml_kem1024_p384,
};

for (const [name, noble] of Object.entries(NOBLE)) {
  test(`${name} agrees with noble's`, () => {
    for (let round = 0; round < (name.startsWith("ML-") ? 30 : 3); round++) {
      const seed = bytes(`${name} ${round}`, fleetkem.algorithm(name).seedLen);
      const [ours, theirs] = [PrivateKey.fromSeed(name, seed), noble.keygen(seed)];
      same(ours.publicKey.toBytes(), theirs.publicKey);
      same(ours.toBytes(), theirs.secretKey);

      const { cipherText, sharedSecret } = noble.encapsulate(theirs.publicKey);
      same(PrivateKey.fromBytes(name, theirs.secretKey).decapsulate(cipherText), sharedSecret);
      const { ciphertext, secret } = PublicKey.fromBytes(name, theirs.publicKey).encapsulate();
      same(noble.decapsulate(ciphertext, theirs.secretKey), secret);
      const changed = flipped(ciphertext, 25 * round);
      same(ours.decapsulate(changed), noble.decapsulate(changed, theirs.secretKey));
    }
  });
}

test("every algorithm agrees with the Python package's", () => {
  const names = fleetkem.algorithms().map((it) => it.name);
  const keys = names.flatMap((name) => fleetkem.keygenMany(name, 4));
  const text = bytes("text", 100);
  const cases = keys.map((key) => {
    const { ciphertext } = key.publicKey.encapsulate();
    const hasHpke = key.algorithm.name in NOBLE;
    return {
      private: key.toPem(),
      public: key.publicKey.toPem(),
      ciphertexts: [ciphertext, flipped(ciphertext, 100)].map(hex),
      message: hasHpke ? hex(key.publicKey.encrypt(text, { info: "there" })) : undefined,
    };
  });
  const peer = ["-B", fileURLToPath(new URL("peer.py", import.meta.url))];
  const options = { input: JSON.stringify(cases), maxBuffer: 2 ** 26 };
  const python = JSON.parse(execFileSync("python3", peer, options));
  assert.deepEqual(python.names, names);
  keys.forEach((key, i) => {
    const [sent, reply] = [cases[i], python.replies[i]];
    assert.equal(reply.private, sent.private);
    assert.equal(reply.fingerprint, key.publicKey.fingerprint());
    assert.equal(reply.expanded, hex(key.toBytes()));
    assert.deepEqual(
      reply.opened,
      sent.ciphertexts.map((it) => hex(key.decapsulate(unhex(it)))),
    );
    assert.equal(reply.secret, hex(key.decapsulate(unhex(reply.ciphertext))));
    if (sent.message)
      same(
        key.decrypt(unhex(reply.message), { aad: "back", kdf: "SHAKE256", psk: text, pskId: "id" }),
        text,
      );
  });
});
