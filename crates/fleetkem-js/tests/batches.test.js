// Batches give what single calls would.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as fleetkem from "fleetkem";

import { flipped } from "./common.js";

const { PrivateKey, decapsulateMany, encapsulateMany, keygenMany } = fleetkem;
await fleetkem.init();

const each = (items, field) => items.map((it) => it[field]);

for (const { name } of fleetkem.algorithms()) {
  // 67 is more than the module takes at once, and neither count fills the lanes.
  const count = name === "ML-KEM-512" ? 67 : 5;
  test(`${count} of ${name}`, () => {
    const keys = keygenMany(name, count);
    assert.equal(new Set(keys.map((it) => String(it.toSeed()))).size, count);
    for (const it of keys)
      assert.deepEqual(PrivateKey.fromSeed(name, it.toSeed()).toBytes(), it.toBytes());

    const [first] = keys;
    for (const [sent, owners, open] of [
      [encapsulateMany(each(keys, "publicKey")), keys, (all) => decapsulateMany(keys, all)],
      [
        first.publicKey.encapsulateMany(count),
        keys.map(() => first),
        (all) => first.decapsulateMany(all),
      ],
    ]) {
      const ciphertexts = each(sent, "ciphertext");
      assert.equal(new Set(ciphertexts.map(String)).size, count);
      assert.deepEqual(open(ciphertexts.values()), each(sent, "secret"));
      ciphertexts[1] = flipped(ciphertexts[1], 0);
      const rejected = open(ciphertexts);
      const singly = owners.map((it, i) => it.decapsulate(ciphertexts[i]));
      assert.deepEqual(rejected, singly);
      // Single calls have now prepared the keys.
      assert.deepEqual(open(ciphertexts), singly);
    }
  });
}

test("a batch may be empty", () => {
  const key = PrivateKey.generate();
  const all = [
    keygenMany("X-Wing", 0),
    encapsulateMany([]),
    decapsulateMany([], []),
    key.publicKey.encapsulateMany(0),
    key.decapsulateMany([]),
  ];
  assert.deepEqual(all, [[], [], [], [], []]);
});

test("a bad item refuses the call, and is named", () => {
  const [key, other, freed] = ["X-Wing", "ML-KEM-768", "X-Wing"].map((it) =>
    PrivateKey.generate(it),
  );
  freed.free();
  const { ciphertext } = key.publicKey.encapsulate();
  const endingIn = (good, last) => [...Array(65).fill(good), last];
  const [keys, ciphertexts] = [endingIn(key, key), endingIn(ciphertext, ciphertext)];
  const badPoint = endingIn(ciphertext, ciphertext.slice().fill(0, -32));
  for (const [name, work] of [
    ["InvalidCiphertextError", () => key.decapsulateMany(badPoint)],
    ["InvalidCiphertextError", () => decapsulateMany(keys, badPoint)],
    ["InvalidCiphertextError", () => decapsulateMany(keygenMany("X-Wing", 66), badPoint)],
    ["LengthError", () => key.decapsulateMany(endingIn(ciphertext, ciphertext.subarray(1)))],
    ["InvalidKeyError", () => decapsulateMany(endingIn(key, other), ciphertexts)],
    ["InvalidKeyError", () => encapsulateMany(endingIn(key.publicKey, other.publicKey))],
    ["FreedError", () => decapsulateMany(endingIn(key, freed), ciphertexts)],
    ["TypeError", () => encapsulateMany(endingIn(key.publicKey, key))],
    ["TypeError", () => decapsulateMany(endingIn(key, null), ciphertexts)],
  ]) {
    assert.throws(work, { name, index: 65, message: /^item 65 of the batch/ });
  }
  assert.throws(() => decapsulateMany([key], []), fleetkem.LengthError);
  assert.throws(() => key.decapsulateMany(ciphertext), TypeError);
  assert.throws(() => keygenMany("X-Wing", "1"), TypeError);
  for (const bad of [-1, 1.5, NaN, 2 ** 32])
    assert.throws(() => keygenMany("X-Wing", bad), RangeError);
});
