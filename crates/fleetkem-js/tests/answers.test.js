// Known answers, from the files that the library's and the firmware's tests keep.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import * as fleetkem from "fleetkem";

import { SMALL, bytes, data, encapsulateWith, flipped, inCheckout, same, unhex } from "./common.js";

const { PrivateKey, PublicKey } = fleetkem;
await fleetkem.init();

// The accumulated test of C2SP's CCTV over 100 cases, as in the firmware's tests.
const ACCUMULATED = {
  "ML-KEM-512": "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1",
  "ML-KEM-768": "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7",
  "ML-KEM-1024": "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df",
};

/** The two keys, the ciphertext and the secret, with the secret of one more ciphertext. */
function transcript(name, seed, coins, another) {
  const key = PrivateKey.fromSeed(name, seed);
  const { ciphertext, secret } = encapsulateWith(coins, key.publicKey);
  same(key.decapsulate(ciphertext), secret);
  const keys = [key.publicKey.toBytes(), key.toBytes()];
  return Buffer.concat([...keys, ciphertext, secret, key.decapsulate(another(ciphertext))]);
}

function checkStored(entry, name) {
  const stored = (kind) => data(`compatibility/${name}.${kind}`);
  const key = entry.PrivateKey.fromSeed(name, fleetkem.loadPrivateKey(stored("key")).toSeed());
  same(key.publicKey.toBytes(), fleetkem.loadPublicKey(stored("pub")).toBytes(), name);
  same(key.decapsulate(stored("ct")), stored("secret"), name);
  same(entry.PrivateKey.fromBytes(name, key.toBytes()).decapsulate(stored("ct")), stored("secret"));
  // The first use of a key, the one that keeps it prepared, and one that finds it so.
  for (let use = 0; use < 3; use++) {
    const { ciphertext, secret } = encapsulateWith(bytes(name, 256), key.publicKey);
    same(ciphertext, stored("ct"), name);
    same(secret, stored("secret"), name);
  }
}

test("the back end is simd128", () => assert.equal(fleetkem.backend(), "simd128"));

test("every algorithm gives its stored key, ciphertext and secret", () => {
  const files = readdirSync(`${process.env.ROOT}/crates/fleetkem/tests/data/compatibility`);
  const names = fleetkem.algorithms().map((it) => it.name);
  assert.deepEqual(names.toSorted(), files.flatMap((it) => it.match(/.*(?=\.key$)/) ?? []).sort());
  for (const name of names) checkStored(fleetkem, name);
});

for (const [specifier, name] of SMALL) {
  test(`so does ${specifier}`, async () => {
    const entry = await import(specifier);
    await entry.init();
    assert.deepEqual(entry.algorithms(), [fleetkem.algorithm(name)]);
    checkStored(entry, name);
  });
}

for (const file of [
  "crates/fleetkem/tests/data/lattice_answers.txt",
  "crates/fleetkem/tests/data/hqc_answers.txt",
]) {
  test(`the answers and rejections of ${file}`, () => {
    for (const line of String(inCheckout(file)).match(/^[^#\n].*/gm)) {
      const [name, seed, coins, offset, mask, digest] = line.split(" ");
      const all = transcript(name, unhex(seed), unhex(coins), (it) => flipped(it, +offset, +mask));
      assert.equal(createHash("sha3-256").update(all).digest("hex"), digest, name);
    }
  });
}

for (const [name, digest] of Object.entries(ACCUMULATED)) {
  test(`the accumulated answers of ${name}`, () => {
    const { seedLen, ciphertextLen } = fleetkem.algorithm(name);
    const source = bytes("", 100 * (seedLen + 32 + ciphertextLen));
    const sink = createHash("shake128", { outputLength: 32 });
    let at = 0;
    const take = (length) => source.subarray(at, (at += length));
    while (at < source.length) {
      sink.update(transcript(name, take(seedLen), take(32), () => take(ciphertextLen)));
    }
    assert.equal(sink.digest("hex"), digest);
  });
}

test("HPKE's vectors", () => {
  const folder = process.env.FLEETKEM_VECTORS;
  if (!folder) return console.log("NOT RUN: HPKE's vectors: FLEETKEM_VECTORS is not set");
  const kems = {
    64: "ML-KEM-512",
    65: "ML-KEM-768",
    66: "ML-KEM-1024",
    80: "MLKEM768-P256",
    81: "MLKEM1024-P384",
    25722: "X-Wing",
  };
  const kdfs = {
    1: "HKDF-SHA256",
    2: "HKDF-SHA384",
    16: "SHAKE128",
    17: "SHAKE256",
    19: "TurboSHAKE256",
  };
  const aeads = { 1: "AES-128-GCM", 2: "AES-256-GCM", 3: "ChaCha20-Poly1305" };
  const all = JSON.parse(readFileSync(`${folder}/hpke-pq/test-vectors.json`));
  const ours = all.filter((it) => it.kem_id in kems);
  assert.equal(ours.length, 9);
  for (const it of ours) {
    const key = PrivateKey.derive(kems[it.kem_id], unhex(it.ikmR));
    assert.ok(key.publicKey.equals(PublicKey.fromBytes(key.algorithm, unhex(it.pkRm))));
    const options = { info: unhex(it.info), kdf: kdfs[it.kdf_id], aead: aeads[it.aead_id] };
    const receiver = key.decryptor(unhex(it.enc), options);
    for (const { aad, ct, pt } of it.encryptions) {
      same(receiver.decrypt(unhex(ct), { aad: unhex(aad) }), unhex(pt));
    }
    for (const { exporter_context, L, exported_value } of it.exports) {
      same(receiver.export(unhex(exporter_context), L), unhex(exported_value));
    }
  }
});
