// Searches the whole of a module's memory, its stack included, for pieces of secrets.
import assert from "node:assert/strict";
import { createHash, createHmac, pbkdf2Sync } from "node:crypto";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as fleetkem from "fleetkem";

import { SMALL, bytes, flipped, initWithMemory, same, utf8, withRandom } from "./common.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const { PrivateKey } = fleetkem;
const memory = await initWithMemory(fleetkem);

const hash = (name, outputLength, ...parts) =>
  createHash(name, { outputLength }).update(Buffer.concat(parts)).digest();

/** The names of the secrets of which an aligned 8 bytes lie anywhere in the memory. */
function found(secrets, within = memory) {
  const all = Buffer.from(within.buffer);
  const hasPiece = (secret) => {
    for (let at = 0; at + 8 <= secret.length; at += 8) {
      if (all.includes(secret.subarray(at, at + 8))) return true;
    }
    return false;
  };
  return Object.keys(secrets).filter((name) => hasPiece(secrets[name]));
}

/** Runs `work`, and adds the randomness that it draws to `secrets`. */
function recording(secrets, work) {
  const draw = (place) => {
    const name = `draw ${Object.keys(secrets).length}`;
    // HQC's coins end in a salt, which is public.
    secrets[name] = bytes(String(Math.random()), place.length);
    place.set(secrets[name]);
    secrets[name] = secrets[name].subarray(0, place.length === 48 ? 32 : place.length);
  };
  return withRandom(draw, work);
}

/** The seed, the start of the secret vector, and what ML-KEM and X-Wing derive from their seeds. */
function secretsOf(key) {
  const { name, family } = key.algorithm;
  const secrets = { seed: key.toSeed() };
  let d = secrets.seed.subarray(0, 32);
  if (name === "X-Wing") {
    secrets.stretched = hash("shake256", 96, secrets.seed);
    d = secrets.stretched.subarray(0, 32);
  }
  if (name === "X-Wing" || family === "ML-KEM") {
    const rank = Math.floor(key.algorithm.publicKeyLen / 384);
    secrets.sigma = hash("sha3-512", 64, d, Uint8Array.of(rank)).subarray(32);
    secrets.noise = hash("shake256", 32, secrets.sigma, Uint8Array.of(2 * rank - 1));
  }
  // A key of small coefficients has pieces that could be anything's.
  if (family === "ML-KEM") secrets.vector = key.toBytes().subarray(0, 64);
  return secrets;
}

function checkExchange(entry, name, within) {
  const secrets = {};
  const key = recording(secrets, () => entry.PrivateKey.generate(name));
  const ofKey = secretsOf(key);
  assert.ok(found(ofKey, within).includes("seed"), "the search cannot see a living key");
  const copies = [
    entry.PrivateKey.fromSeed(name, ofKey.seed),
    entry.PrivateKey.fromBytes(name, key.toBytes()),
  ];

  // One operation may write over what another left, so each is followed by a search.
  const passing = {};
  const leavesNothing = (what) => assert.deepEqual(found(passing, within), [], what);
  const { ciphertext, secret } = recording(passing, () => key.publicKey.encapsulate());
  if (key.algorithm.family === "ML-KEM") {
    const [message] = Object.values(passing);
    passing.r = hash("sha3-512", 64, message, hash("sha3-256", 32, key.publicKey.toBytes()));
  }
  passing.secret = secret;
  leavesNothing("encapsulation");
  same(key.decapsulate(ciphertext), secret);
  leavesNothing("decapsulation");
  passing.rejection = key.decapsulate(flipped(ciphertext, 0));
  leavesNothing("rejection");

  for (const it of [key, ...copies]) it.free();
  assert.deepEqual(found({ ...secrets, ...ofKey }, within), []);
  for (const make of [
    () => entry.PrivateKey.fromSeed(name, ofKey.seed),
    () =>
      withRandom(
        (place) => place.set(ofKey.seed),
        () => entry.PrivateKey.generate(name),
      ),
  ]) {
    make().free();
    assert.deepEqual(found(ofKey, within), [], "a key that was never used");
  }
}

for (const { name } of fleetkem.algorithms()) {
  test(`an exchange of ${name} leaves nothing`, () => checkExchange(fleetkem, name, memory));
}

for (const [specifier, name] of SMALL) {
  test(`nor does one in ${specifier}`, async () => {
    const entry = await import(specifier);
    checkExchange(entry, name, await initWithMemory(entry));
  });
}

test("a key that is collected is wiped", async () => {
  const seed = bytes("collected", 64);
  PrivateKey.fromSeed("ML-KEM-768", seed);
  assert.deepEqual(found({ seed }), ["seed"]);
  for (let tries = 0; tries < 100 && found({ seed }).length > 0; tries++) {
    collect();
    await setImmediate();
  }
  assert.deepEqual(found({ seed }), []);
});

test("a refused key leaves nothing", () => {
  const key = PrivateKey.generate();
  const [secrets, damaged] = [
    secretsOf(key),
    [flipped(key.toBytes(), 2350), key.toBytes().fill(0, 384, 768)],
  ];
  key.free();
  for (const it of damaged) {
    assert.throws(() => PrivateKey.fromBytes("ML-KEM-768", it), fleetkem.InvalidKeyError);
    assert.deepEqual(found(secrets), []);
  }
});

for (const name of ["ML-KEM-768", "X-Wing", "Aigis-enc-2-SM3", "HQC-1-v5.1"]) {
  test(`batches of ${name} leave nothing`, () => {
    const keys = fleetkem.keygenMany(name, 4);
    const secrets = Object.assign({}, ...keys.map((key, i) => ({ [`seed ${i}`]: key.toSeed() })));
    for (const [send, open] of [
      [
        () => fleetkem.encapsulateMany(keys.map((it) => it.publicKey)),
        (all) => fleetkem.decapsulateMany(keys, all),
      ],
      [() => keys[0].publicKey.encapsulateMany(4), (all) => keys[0].decapsulateMany(all)],
    ]) {
      const sent = send();
      const shared = { ...sent.map((it) => it.secret) };
      assert.deepEqual(found(shared), []);
      open(sent.map((it) => it.ciphertext));
      assert.deepEqual(found(shared), []);
    }
    for (const key of keys) key.free();
    assert.deepEqual(found(secrets), []);
  });
}

test("key files leave nothing", () => {
  const key = PrivateKey.generate("X-Wing");
  const [secrets, password] = [secretsOf(key), "tr0ub4dor & three horses"];
  const [pem, identity] = [key.toPem(), key.toAge()];
  const passing = {
    password: utf8(password),
    pem: utf8(pem).subarray(64, 88),
    identity: utf8(identity).subarray(20),
  };
  const salted = {};
  const locked = recording(salted, () => key.toDer({ password }));
  passing.cipherKey = pbkdf2Sync(
    password,
    Object.values(salted)[0].subarray(0, 16),
    600_000,
    32,
    "sha256",
  );
  key.free();
  for (const file of [undefined, pem, identity, locked]) {
    if (file) fleetkem.loadPrivateKey(file, { password }).free();
    assert.deepEqual(found({ ...secrets, ...passing }), []);
  }
});

// Node's cipher takes the long text.
for (const [aead, id, length] of [
  ["AES-256-GCM", 2, 200],
  ["AES-256-GCM", 2, 1024],
  ["ChaCha20-Poly1305", 3, 200],
]) {
  test(`HPKE of ${length} bytes under ${aead} leaves nothing`, () => {
    const secrets = {
      ikm: bytes(`ikm ${id}`, 32),
      psk: bytes(`psk ${id}`, 32),
      text: bytes(`text ${id}`, length),
    };
    const key = PrivateKey.derive("ML-KEM-768", secrets.ikm);
    assert.deepEqual(found(secrets), []);
    const options = { aead, psk: secrets.psk, pskId: "id" };
    const learn = (enc) => {
      secrets.shared = key.decapsulate(enc.subarray(0, 1088));
      const labelled = [
        utf8("HPKE-v1HPKE"),
        Uint8Array.of(0, 0x41, 0, 1, 0, id),
        utf8("secret"),
        secrets.psk,
      ];
      secrets.extracted = createHmac("sha256", secrets.shared)
        .update(Buffer.concat(labelled))
        .digest();
    };
    /** Searches a copy from before `learn`, whose own call writes over the stack. */
    const leavesNothing = (work) => {
      const enc = work();
      const copy = { buffer: memory.buffer.slice(0) };
      learn(enc);
      assert.deepEqual(found(secrets, copy), []);
      return enc;
    };
    const message = leavesNothing(() => key.publicKey.encrypt(secrets.text, options));
    leavesNothing(() => key.decrypt(message, options) && message);
    leavesNothing(() => {
      const sender = key.publicKey.encryptor(options);
      const receiver = key.decryptor(sender.enc, options);
      receiver.decrypt(sender.encrypt(secrets.text));
      secrets.exported = receiver.export("label", 32);
      sender.free();
      receiver.free();
      return sender.enc;
    });
  });
}

test("keys that are never freed take little more than their own size", () => {
  const fill = () => Array.from({ length: 1000 }, () => PrivateKey.generate("ML-KEM-768"));
  const [first, before] = [fill(), memory.buffer.byteLength];
  const both = [...first, ...fill()];
  assert.ok(memory.buffer.byteLength - before < 1000 * 4000);
  for (const key of both) key.free();
});

test("if the module stops, its memory is wiped and a new instance takes over", async () => {
  const entry = await import(`${import.meta.resolve("fleetkem")}?stopped`);
  const own = await initWithMemory(entry);
  const key = entry.PrivateKey.generate();
  const seed = key.toSeed();
  // An exception passes through the module's frames as a trap does, and runs no destructor.
  const { slice } = Uint8Array.prototype;
  Uint8Array.prototype.slice = () => assert.fail("no room for a result");
  try {
    assert.throws(() => key.toBytes(), { name: "FleetkemError", message: /the module stopped/ });
  } finally {
    Uint8Array.prototype.slice = slice;
  }
  assert.deepEqual(found({ seed }, own), []);
  const again = entry.PrivateKey.fromSeed("ML-KEM-768", seed);
  assert.throws(() => key.toSeed(), { name: "FreedError", message: /stopped/ });
  key.free();
  const { ciphertext, secret } = key.publicKey.encapsulate();
  same(again.decapsulate(ciphertext), secret);
});
