// HPKE's messages and contexts.
import assert from "node:assert/strict";
import { Cipheriv, Decipheriv } from "node:crypto";
import { test } from "node:test";

import * as fleetkem from "fleetkem";

import { bytes, flipped, inCheckout, same, utf8 } from "./common.js";

const { DecryptionError, LengthError, PrivateKey, UnknownAlgorithmError } = fleetkem;
await fleetkem.init();

const key = PrivateKey.generate("ML-KEM-512");
const text = utf8("hello");

test("stored messages open", () => {
  const open = (recipient, file, options) => {
    const message = inCheckout(`crates/fleetkem-hpke/tests/stored/${file}.hpke`);
    same(
      recipient.decrypt(message, { info: "info", aad: "aad", ...options }),
      utf8("stored"),
      file,
    );
  };
  for (const [name, kdf, aead] of [
    ["ML-KEM-512", undefined, "AES-128-GCM"],
    ["ML-KEM-768", "HKDF-SHA384", "ChaCha20-Poly1305"],
    ["ML-KEM-1024", "HKDF-SHA384", "AES-256-GCM"],
    ["X-Wing"],
    ["MLKEM768-P256", "HKDF-SHA256", "ChaCha20-Poly1305"],
    ["MLKEM1024-P384", "HKDF-SHA384", "AES-128-GCM"],
  ]) {
    const seed = new Uint8Array(fleetkem.algorithm(name).seedLen).fill(1);
    open(PrivateKey.fromSeed(name, seed), name, { kdf, aead });
  }
  const derived = PrivateKey.derive("ML-KEM-512", new Uint8Array(32).fill(1));
  for (const kdf of ["HKDF-SHA512", "SHAKE128", "SHAKE256", "TurboSHAKE128", "TurboSHAKE256"]) {
    open(derived, kdf, {
      kdf,
      aead: "ChaCha20-Poly1305",
      psk: new Uint8Array(32).fill(2),
      pskId: "id",
    });
  }
});

test("every option and every part of a message must match", () => {
  const options = {
    info: "i",
    aad: "a",
    kdf: "SHAKE256",
    aead: "AES-128-GCM",
    psk: bytes("psk", 32),
    pskId: "p",
  };
  const message = key.publicKey.encrypt(text, options);
  same(key.decrypt(message, options), text);
  const others = {
    info: "j",
    aad: "b",
    kdf: "SHAKE128",
    aead: "AES-256-GCM",
    psk: bytes("other", 32),
    pskId: "q",
  };
  for (const [option, other] of Object.entries(others)) {
    assert.throws(() => key.decrypt(message, { ...options, [option]: other }), DecryptionError);
  }
  for (const bad of [
    flipped(message, 0),
    flipped(message, message.length - 1),
    message.subarray(0, 9),
  ]) {
    assert.throws(() => key.decrypt(bad, options), DecryptionError);
  }
});

test("a message may be empty, or larger than the memory was", () => {
  for (const plaintext of [new Uint8Array(), bytes("large", 3e6)]) {
    const options = { aead: "ChaCha20-Poly1305" };
    assert.deepEqual(key.decrypt(key.publicKey.encrypt(plaintext, options), options), plaintext);
  }
});

/** Runs `work` in an engine whose `node:crypto` has this function in place of both its ciphers. */
function withCiphers(t, create, work) {
  const ciphers = { createCipheriv: create, createDecipheriv: create };
  const { mock } = t.mock.method(process, "getBuiltinModule", () => ciphers);
  try {
    return work();
  } finally {
    mock.restore();
  }
}

for (const aead of ["AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"]) {
  test(`Node's ${aead} and the module's take turns in one context`, (t) => {
    const inNode = (work) => {
      const finals = [Cipheriv, Decipheriv].map((it) => t.mock.method(it.prototype, "final").mock);
      const result = work();
      assert.equal(finals[0].callCount() + finals[1].callCount(), 1);
      for (const it of finals) it.restore();
      return result;
    };
    const inModule = (work) => withCiphers(t, () => assert.fail("no such cipher"), work);
    const [options, aad] = [{ aead }, { aad: "header" }];
    const sender = key.publicKey.encryptor(options);
    const receiver = key.decryptor(sender.enc, options);
    for (const length of [1024, 2 ** 17, 2 ** 18 + 1]) {
      const plaintext = bytes("long", length + 3).subarray(3);
      for (const [sealing, opening] of [
        [inNode, inModule],
        [inModule, inNode],
      ]) {
        const next = sealing(() => sender.encrypt(plaintext, aad));
        for (const bad of [flipped(next, 0), flipped(next, length + 15), next.subarray(0, -1)]) {
          assert.throws(() => receiver.decrypt(bad, aad), DecryptionError);
        }
        assert.throws(() => receiver.decrypt(next), DecryptionError);
        const single = sealing(() => key.publicKey.encrypt(plaintext, options));
        for (const open of [
          () => receiver.decrypt(next, aad),
          () => key.decrypt(single, options),
        ]) {
          assert.deepEqual(opening(open), new Uint8Array(plaintext));
        }
      }
    }
  });
}

test("a context opens its messages in order, until it is freed", () => {
  const sender = key.publicKey.encryptor({ info: "i" });
  const receiver = key.decryptor(sender.enc, { info: utf8("i") });
  const [first, second] = [sender.encrypt(text, { aad: "1" }), sender.encrypt(text)];
  assert.throws(() => receiver.decrypt(second), DecryptionError);
  same(receiver.decrypt(first, { aad: "1" }), text);
  same(receiver.decrypt(second), text);
  assert.equal(sender.export("label", 45).length, 45);
  same(sender.export("label", 45), receiver.export("label", 45));
  assert.throws(() => sender.export("label", 2 ** 30), LengthError);
  sender.free();
  receiver[Symbol.dispose]();
  assert.throws(() => sender.encrypt(text), fleetkem.FreedError);
  assert.throws(() => receiver.export("label", 1), fleetkem.FreedError);
});

test("an export-only context has no messages", () => {
  const options = { aead: "export-only" };
  const sender = key.publicKey.encryptor(options);
  same(sender.export("", 32), key.decryptor(sender.enc, options).export("", 32));
  assert.throws(() => sender.encrypt(text), /export-only/);
  assert.throws(() => key.publicKey.encrypt(text, options), /export-only/);
  assert.throws(() => sender.encrypt(bytes("long", 5000)), /export-only/);
});

test("bad options are refused", () => {
  for (const [options, expected] of [
    [{ kdf: "MD5" }, { name: "UnknownAlgorithmError", message: /HKDF-SHA256 or/ }],
    [{ aead: "ROT13" }, UnknownAlgorithmError],
    [{ aead: "" }, TypeError],
    [{ psk: bytes("psk", 31), pskId: "p" }, LengthError],
    [{ psk: bytes("psk", 32) }, TypeError],
    [{ psk: undefined }, TypeError],
    [{ psk: "a password of over 32 characters!", pskId: "p" }, TypeError],
    [{ psk_id: "p" }, TypeError],
    [utf8("info"), TypeError],
  ]) {
    assert.throws(() => key.publicKey.encrypt(text, options), expected);
  }
  assert.throws(() => key.publicKey.encryptor({ aad: "belongs to a message" }), TypeError);
  assert.throws(() => key.decryptor(text), LengthError);
  assert.throws(() => PrivateKey.derive("X-Wing", text), LengthError);
  assert.throws(
    () => PrivateKey.generate("HQC-1-v5.1").publicKey.encrypt(text),
    UnknownAlgorithmError,
  );
});

test("an input that the memory cannot hold loses no key", () => {
  assert.throws(
    () => key.publicKey.encrypt(new Uint8Array(2 ** 31 + 5)),
    fleetkem.OutOfMemoryError,
  );
  same(key.decrypt(key.publicKey.encrypt(text)), text);
});
