// Known answers on wasm32, from the files that the library's and the firmware's tests keep.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { algorithms } from "./probe.mjs";

const DATA = new URL("../../fleetkem/tests/data/", import.meta.url);
const STORED = new URL("compatibility/", DATA);
const ANSWER_FILES = [
  new URL("lattice_answers.txt", DATA),
  new URL("../../../firmware/tests/hqc_answers.txt", import.meta.url),
];
// The accumulated test of C2SP's CCTV over 100 cases, as in the firmware's tests.
const ACCUMULATED = {
  "ML-KEM-512": "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1",
  "ML-KEM-768": "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7",
  "ML-KEM-1024": "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df",
};

const named = (name) => algorithms.find((kem) => kem.name === name);
const shake128 = (outputLength) => createHash("shake128", { outputLength });
const der = (pem) => Buffer.from(pem.toString().replace(/-----.*-----/g, ""), "base64");

function exchange(kem, seed, coins) {
  const [pk, sk] = kem.keygen(seed);
  const [ct, ss] = kem.encapsulate(pk, coins);
  assert.deepEqual(kem.decapsulate(sk, ct), ss);
  return [pk, sk, ct, ss];
}

test("every algorithm gives its stored key, ciphertext and secret", () => {
  const names = readdirSync(STORED).flatMap((file) => file.match(/.*(?=\.key$)/) ?? []);
  assert.deepEqual(algorithms.map((kem) => kem.name).sort(), names.sort());
  for (const kem of algorithms) {
    const stored = (kind) => readFileSync(new URL(`${kem.name}.${kind}`, STORED));
    // A key file ends in the seed, or in the public key.
    const seed = der(stored("key")).subarray(-kem.seedLen);
    const [pk, , ct, ss] = exchange(kem, seed, shake128(kem.coinsLen).update(kem.name).digest());
    const expected = [der(stored("pub")).subarray(-pk.length), stored("ct"), stored("secret")];
    assert.deepEqual([pk, ct, ss], expected, kem.name);
  }
});

for (const file of ANSWER_FILES) {
  test(`the answers and rejections of ${file.pathname.split("/").pop()}`, () => {
    for (const line of readFileSync(file, "utf8").match(/^[^#\n].*/gm)) {
      const [name, seed, coins, offset, mask, digest] = line.split(" ");
      const kem = named(name);
      const [pk, sk, ct, ss] = exchange(kem, Buffer.from(seed, "hex"), Buffer.from(coins, "hex"));
      const changed = Buffer.from(ct);
      changed[offset] ^= mask;
      const all = Buffer.concat([pk, sk, ct, ss, kem.decapsulate(sk, changed)]);
      assert.equal(createHash("sha3-256").update(all).digest("hex"), digest, name);
    }
  });
}

for (const [name, digest] of Object.entries(ACCUMULATED)) {
  test(`the accumulated answers of ${name}`, () => {
    const kem = named(name);
    const step = kem.seedLen + kem.coinsLen + kem.ctLen;
    const [source, sink] = [shake128(100 * step).digest(), shake128(32)];
    let at = 0;
    const take = (length) => source.subarray(at, (at += length));
    while (at < source.length) {
      const [pk, sk, ct, ss] = exchange(kem, take(kem.seedLen), take(kem.coinsLen));
      sink.update(Buffer.concat([pk, sk, ct, ss, kem.decapsulate(sk, take(kem.ctLen))]));
    }
    assert.equal(sink.digest("hex"), digest);
  });
}
